package metric

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func runsOf(values ...float64) (runs []Run) {
	for i, x := range values {
		runs = append(runs, Run{Seed: uint64(i + 1), Records: []Record{{"x", 1, x, x != 1}}})
	}
	return runs
}

func TestStudentAgreesWithGonum(t *testing.T) {
	for _, freedom := range []int{1, 2, 3, 4, 9, 30, 199, 500, 501, 5000} {
		want := distuv.StudentsT{Sigma: 1, Nu: float64(freedom)}.Quantile(0.975)
		if got := student(freedom); math.Abs(got-want) > 1e-8 {
			t.Errorf("with %d degrees of freedom: %v, want %v", freedom, got, want)
		}
	}
}

func TestMeanAndDeviationAgreeWithGonum(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1000, 1000), 2, 50).Draw(t, "values")
		m := Measure([][]Run{runsOf(values...)})[0][0]
		if mean, deviation := stat.MeanStdDev(values, nil); math.Abs(m.Mean-mean) > 1e-9 || math.Abs(m.Deviation-deviation) > 1e-9 {
			t.Fatalf("%v ± %v, want %v ± %v", m.Mean, m.Deviation, mean, deviation)
		}
	})
}

func TestExtremeValuesGiveFiniteStatistics(t *testing.T) {
	const most = math.MaxFloat64
	m := Measure([][]Run{runsOf(most, most, -most), runsOf(-most, 5e-324, most)})[1][0]
	for _, field := range append(m.Fields(), m.Difference.Fields()...) {
		if x, ok := field.(float64); ok && !(math.Abs(x) <= most) {
			t.Fatalf("%v", m.Fields())
		}
	}
}

func TestPercentilesInterpolate(t *testing.T) {
	m := Measure([][]Run{runsOf(40, 0, 20, 10, 30)})[0][0]
	got := []float64{m.P5, m.P25, m.P50, m.P75, m.P95}
	if !slices.Equal(got, []float64{2, 10, 20, 30, 38}) || m.MinSeed != 2 || m.MaxSeed != 1 {
		t.Errorf("%+v", m)
	}
}

func TestAShareOfNoneStillHasAnInterval(t *testing.T) {
	none := runsOf(make([]float64, 20)...)
	m := Measure([][]Run{none, none})[1][0]
	if m.Interval.Low != 0 || math.Abs(m.Interval.High-0.16113) > 1e-5 || m.Difference.Interval.High < 0.1 {
		t.Errorf("%v, and a difference of %v", m.Interval, m.Difference.Interval)
	}
}

func TestARunGetsOneValueOfEachMetric(t *testing.T) {
	metrics := Measure([][]Run{{
		{Seed: 1, Records: []Record{{"kills", 3, 3, false}, {"seconds", 1, 12, true}, {"wood", 2, 10, true}}},
		{Seed: 2},
	}})[0]
	want := map[string][]float64{"kills": {3, 0}, "seconds": {12}, "wood": {10, 0}, "wood.average": {5}}
	for _, m := range metrics {
		if !slices.Equal(m.Values, want[m.Name]) || m.Recorded != 1 || len(metrics) != len(want) {
			t.Errorf("%s: %v, recorded in %d", m.Name, m.Values, m.Recorded)
		}
	}
}

func TestDifferencesTakeOnlySharedSeeds(t *testing.T) {
	d := Measure([][]Run{runsOf(10, 200, 3000, 7)[1:], runsOf(99, 202, 3002)})[1][0].Difference
	if d.N != 2 || d.Mean != 2 || *d.Interval != (Interval{2, 2}) {
		t.Errorf("%+v", d)
	}
}
