package metric

import (
	"maps"
	"slices"
	"strings"
)

// The kinds of metric.
const (
	total   = "total"
	single  = "single"
	average = "average"
)

// Metric is one metric over the runs of one variant.
type Metric struct {
	Name string
	// Kind says how a run gets its one value:
	//   - "total" is the sum of its samples, and 0 without any. It is for a metric whose samples are all 1, or
	//     that some run recorded more than once.
	//   - "single" is its one sample. A run without it is left out.
	//   - "average" is the mean of its samples. A run without any is left out. It comes beside a total whose
	//     samples are not all 1.
	Kind string
	// Recorded counts the runs that had a sample.
	Recorded int
	// Values has one for each run that counts, in seed order. Without any, the statistics are zero.
	Values []float64
	Estimate
	// Deviation is the sample's standard deviation.
	Deviation float64
	Min, Max  float64
	// P5 to P95 are percentiles, interpolated between the two nearest values.
	P5, P25, P50, P75, P95 float64
	// MinSeed and MaxSeed are the lowest seeds that gave the extremes.
	MinSeed, MaxSeed uint64
	// Difference is this variant minus the first, seed by seed. It is nil for the first, and if no seed has a value
	// in both.
	Difference *Estimate

	// seeds holds the seed of each of the values.
	seeds []uint64
}

// Measure returns the metrics of each variant, given its runs in seed order. Every variant gets the same
// metrics, sorted by name.
func Measure(variants [][]Run) [][]Metric {
	all := make([][]Metric, len(variants))
	for _, c := range columns(variants) {
		metrics := make([]Metric, len(variants))
		binary := true
		for i, runs := range variants {
			metrics[i] = c.gather(runs)
			binary = binary && !slices.ContainsFunc(metrics[i].Values, func(x float64) bool { return x != 0 && x != 1 })
		}
		for i, m := range metrics {
			m.describe(binary)
			if i > 0 {
				m.Difference = difference(&metrics[0], &m, binary)
			}
			all[i] = append(all[i], m)
		}
	}
	return all
}

// column is a metric of the results, and the recorded one that it comes from.
type column struct {
	name, source string
	kind         string
}

// usage is how the runs record one name.
type usage struct {
	// varies is set if some sample was not 1, and repeats if some run had several samples.
	varies, repeats bool
}

// columns returns, sorted, the metrics that the records of some runs call for. See [Metric.Kind].
func columns(variants [][]Run) (list []column) {
	usages := map[string]usage{}
	for _, runs := range variants {
		for _, run := range runs {
			for _, r := range run.Records {
				u := usages[r.Name]
				usages[r.Name] = usage{varies: u.varies || r.Varies, repeats: u.repeats || r.Count > 1}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(usages)) {
		u := usages[name]
		if u.varies && !u.repeats {
			list = append(list, column{name: name, source: name, kind: single})
			continue
		}
		list = append(list, column{name: name, source: name, kind: total})
		if _, taken := usages[name+".average"]; u.varies && !taken {
			list = append(list, column{name: name + ".average", source: name, kind: average})
		}
	}
	slices.SortFunc(list, func(a, b column) int { return strings.Compare(a.name, b.name) })
	return list
}

// gather returns the column's metric with its values, but without statistics.
func (c column) gather(runs []Run) Metric {
	m := Metric{Name: c.name, Kind: c.kind}
	for _, run := range runs {
		record, found := run.record(c.source)
		if found {
			m.Recorded++
		} else if c.kind != total {
			continue
		}
		value := record.Sum
		if c.kind == average {
			value /= float64(record.Count)
		}
		m.Values = append(m.Values, value)
		m.seeds = append(m.seeds, run.Seed)
	}
	return m
}

// difference estimates how a metric differs from its base, over the seeds that both have. It is nil if there are none.
func difference(base, m *Metric, binary bool) *Estimate {
	var changes []float64
	for i, seed := range m.seeds {
		if j, found := slices.BinarySearch(base.seeds, seed); found {
			changes = append(changes, bounded(m.Values[i]-base.Values[j]))
		}
	}
	if changes == nil {
		return nil
	}
	e, _ := estimate(changes)
	if binary {
		e.Interval = pairedShares(changes)
	}
	return &e
}
