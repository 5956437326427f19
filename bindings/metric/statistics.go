package metric

import (
	"math"
	"slices"
)

// Estimate is a mean, and how far it can be trusted. All its numbers are finite.
type Estimate struct {
	// N is how many values it is the mean of.
	N    int
	Mean float64
	// Interval is the 95% confidence interval of the mean, or nil if one value cannot give any.
	Interval *Interval
}

// Interval is a range of numbers, with its ends.
type Interval struct{ Low, High float64 }

// Fields returns names and values in turn, as JSON, CSV and specs have them. What is unknown is nil.
func (e *Estimate) Fields() []any {
	var mean, low, high any
	if e.N > 0 {
		mean = e.Mean
	}
	if e.Interval != nil {
		low, high = e.Interval.Low, e.Interval.High
	}
	return []any{"n", e.N, "mean", mean, "low", low, "high", high}
}

// Fields is [Estimate.Fields] for a whole metric, without its name and its difference.
func (m *Metric) Fields() []any {
	spread := []any{
		"deviation", m.Deviation, "min", m.Min, "p5", m.P5, "p25", m.P25, "p50", m.P50, "p75", m.P75, "p95", m.P95, "max", m.Max,
		"min_seed", m.MinSeed, "max_seed", m.MaxSeed,
	}
	if m.N == 0 {
		for i := 1; i < len(spread); i += 2 {
			spread[i] = nil
		}
	}
	return slices.Concat([]any{"kind", m.Kind, "recorded", m.Recorded}, m.Estimate.Fields(), spread)
}

// describe fills in the statistics. Binary says that every value of every variant is 0 or 1.
func (m *Metric) describe(binary bool) {
	if len(m.Values) == 0 {
		return
	}
	m.Estimate, m.Deviation = estimate(m.Values)
	if binary {
		m.Interval = wilson(m.Mean, m.N)
	}
	sorted := slices.Sorted(slices.Values(m.Values))
	m.Min, m.Max = sorted[0], sorted[len(sorted)-1]
	m.MinSeed = m.seeds[slices.Index(m.Values, m.Min)]
	m.MaxSeed = m.seeds[slices.Index(m.Values, m.Max)]
	m.P5 = percentile(sorted, 5)
	m.P25 = percentile(sorted, 25)
	m.P50 = percentile(sorted, 50)
	m.P75 = percentile(sorted, 75)
	m.P95 = percentile(sorted, 95)
}

// estimate returns the mean of one value or more, with Student's interval, and their standard deviation.
func estimate(values []float64) (e Estimate, deviation float64) {
	// Scaling by a power of two is exact, and keeps sums and squares of extreme values in range.
	least, most := slices.Min(values), slices.Max(values)
	_, scale := math.Frexp(max(-least, most))

	n := float64(len(values))
	sum := 0.0
	for _, x := range values {
		sum += math.Ldexp(x, -scale)
	}
	// Rounding must not put the mean outside the values.
	mean := min(max(sum/n, math.Ldexp(least, -scale)), math.Ldexp(most, -scale))
	unscaled := func(x float64) float64 { return bounded(math.Ldexp(x, scale)) }
	e = Estimate{N: len(values), Mean: unscaled(mean)}
	if e.N == 1 {
		return e, 0
	}

	squares := 0.0
	for _, x := range values {
		d := math.Ldexp(x, -scale) - mean
		squares += float64(d * d)
	}
	deviation = math.Sqrt(squares / (n - 1))
	margin := student(e.N-1) * deviation / math.Sqrt(n)
	e.Interval = &Interval{Low: unscaled(mean - margin), High: unscaled(mean + margin)}
	return e, unscaled(deviation)
}

// percentile interpolates between the two nearest ranks, as a spreadsheet does.
func percentile(sorted []float64, percent int) float64 {
	place := (len(sorted) - 1) * percent
	below := sorted[place/100]
	part := float64(place%100) / 100
	if part == 0 {
		return below
	}
	return below + float64(part*bounded(sorted[place/100+1]-below))
}

// bounded turns an infinity into the nearest finite number.
func bounded(x float64) float64 { return min(max(x, -math.MaxFloat64), math.MaxFloat64) }
