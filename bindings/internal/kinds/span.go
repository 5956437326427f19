package kinds

// span is a range with both its ends.
type span[V any] struct{ Min, Max V }

// spanOf returns the type of a range, which is written as { min, max }, or as one number for both ends.
func spanOf[V any](title string, end Decoder[V]) Decoder[span[V]] {
	single := convert(end, func(x V) span[V] { return span[V]{Min: x, Max: x} })
	both := record(title, func(s *span[V]) []entry {
		return []entry{
			field("min", end, &s.Min, "").required(),
			field("max", end, &s.Max, "").required(),
		}
	})
	both.Type.Positional = true
	return union(single, both).expecting(end.Type.Expectation() + ", or { min, max }")
}
