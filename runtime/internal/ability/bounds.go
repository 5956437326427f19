package ability

// An attribute's minimum and maximum are each a number or the current value of another attribute. They hold both its
// base and its current value, so a base that a falling maximum has pushed down stays down. Two things widen them: a
// transition (see transition.go), and overdraw (see overdraw.go).

// bound returns the value of a minimum or maximum. It is infinite if the definition gives none.
func (a *Actor) bound(b *Bound) float64 {
	if b.Attribute != nil {
		if at := a.attribute(b.Attribute); at != nil {
			return at.current
		}
	}
	return b.Number
}

// boundedBy reports whether another attribute is this one's minimum or maximum.
func (at *attribute) boundedBy(name Attribute) bool {
	return at.rules.Min.Attribute == name || at.rules.Max.Attribute == name
}

// clamp keeps a value within an attribute's bounds. Where they cross, the minimum wins.
func (a *Actor) clamp(at *attribute, value float64) float64 {
	r := at.rules
	ceiling := r.Max.Number
	if r.Max.Attribute != nil {
		ceiling = a.bound(&r.Max)
		if a.transition != nil {
			ceiling = max(ceiling, a.transition.boundAtStart(&r.Max, ceiling))
		}
	}
	floor := r.Min.Number
	if r.Min.Attribute != nil {
		floor = a.bound(&r.Min)
		if a.transition != nil {
			floor = min(floor, a.transition.boundAtStart(&r.Min, floor))
		}
	}

	if value > ceiling {
		value = ceiling
	}
	if value < floor {
		value = floor
	}
	return withoutNegativeZero(value)
}
