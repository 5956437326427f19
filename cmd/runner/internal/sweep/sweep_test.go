package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/metric"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/features"
)

const dice = `
define.experience("dice", { args = { sides = 6 }, actions = { action.run(function()
  local roll = math.random()
  world:record("roll", math.floor(roll * world.args.sides) + 1)
  world:record("fraction", roll)
  world:record("won", math.random() < 1 / world.args.sides and 1 or 0)
  world:finish()
end) } })
return {}`

func open(t testing.TB) *bindings.Catalog {
	t.Helper()
	files := fstest.MapFS{"dice/feature.lua": {Data: []byte(dice)}}
	catalog, err := bindings.Open(bindings.Config{BuiltIn: features.FS, FS: []fs.FS{files}})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func dicePlan(runs int) *Plan {
	variants := []Variant{{{"arg.sides", "6"}}, {{"arg.sides", "3"}}}
	return &Plan{Experience: "dice", Variants: variants, FirstSeed: 1, Runs: runs, Length: time.Second}
}

func collect(t testing.TB, execute Executor, plan *Plan) *Collector {
	t.Helper()
	c := NewCollector(plan)
	if err := execute(t.Context(), plan, c.Add); err != nil {
		t.Fatal(err)
	}
	return c
}

func outputs(r *Report) string {
	var b bytes.Buffer
	out := term.New(&b)
	r.WriteTable(out)
	r.WriteJSON(out)
	r.WriteCSV(out)
	out.Flush()
	return b.String()
}

func TestTheReportDoesNotDependOnDelivery(t *testing.T) {
	catalog, plan := open(t), dicePlan(203)
	backwardsTwiceByJSON := func(ctx context.Context, plan *Plan, deliver func(Result) error) error {
		for _, job := range slices.Backward(plan.Jobs()) {
			runs, err := Play(ctx, catalog, plan, job)
			data, encoding := json.Marshal(Result{job.ID, runs})
			var result Result
			if err := errors.Join(err, encoding, json.Unmarshal(data, &result), deliver(result), deliver(result)); err != nil {
				return err
			}
		}
		return nil
	}
	want := outputs(collect(t, Local(catalog, 1), plan).Report())
	for _, execute := range []Executor{Local(catalog, 2), backwardsTwiceByJSON} {
		if got := outputs(collect(t, execute, plan).Report()); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAResultMustFitItsJob(t *testing.T) {
	for _, result := range []Result{{Job: -1}, {Job: 2}, {Job: 0}, {0, []Run{{Seed: 9}}}} {
		if NewCollector(dicePlan(1)).Add(result) == nil {
			t.Errorf("%+v is accepted", result)
		}
	}
}

func TestIntervalsCoverKnownOdds(t *testing.T) {
	const sweeps, size = 200, 20
	runs := collect(t, Local(open(t), 2), dicePlan(sweeps*size)).runs()
	truth := map[string][2]float64{"fraction": {0.5, 0}, "roll": {3.5, -1.5}, "won": {1.0 / 6, 1.0 / 6}}
	covered := map[string]int{}
	count := func(name string, i *metric.Interval, want float64) {
		if i.Low <= want && want <= i.High {
			covered[name]++
		}
	}
	for from := 0; from < sweeps*size; from += size {
		metrics := metric.Measure([][]Run{runs[0][from : from+size], runs[1][from : from+size]})
		for i, m := range metrics[0] {
			count(m.Name, m.Interval, truth[m.Name][0])
			if m.Name != "fraction" {
				count("difference of "+m.Name, metrics[1][i].Difference.Interval, truth[m.Name][1])
			}
		}
	}
	t.Log(covered)
	for name, n := range covered {
		// Three standard errors around 95%.
		if n < 181 || n > 199 || len(covered) != 5 {
			t.Errorf("%s: %d of %d intervals hold the true value", name, n, sweeps)
		}
	}
}

// BenchmarkCores gives the speed of a sweep of the arena on two cores, relative to one.
func BenchmarkCores(b *testing.B) {
	catalog, plan := open(b), &Plan{Experience: "arena", Variants: []Variant{{}}, FirstSeed: 1, Runs: 40, Length: time.Minute}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	took := map[int]time.Duration{}
	for b.Loop() {
		for cores := 1; cores <= 2; cores++ {
			runtime.GOMAXPROCS(cores)
			began := time.Now()
			collect(b, Local(catalog, cores), plan).Report()
			took[cores] += time.Since(began)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[2]), "speedup")
}

// BenchmarkMemory gives the live heap that a sweep keeps for each run, of three metrics.
func BenchmarkMemory(b *testing.B) {
	catalog := open(b)
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	collect(b, Local(catalog, 2), dicePlan(10))
	for _, runs := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			for b.Loop() {
				before := live()
				c := collect(b, Local(catalog, 2), dicePlan(runs/2))
				b.ReportMetric((live()-before)/float64(runs), "live-B/run")
				runtime.KeepAlive(c)
			}
		})
	}
}
