package sweep

import (
	"fmt"

	"github.com/lyrebird/lyrebird/bindings/metric"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

// Report is the results of a sweep.
type Report struct {
	Plan *Plan
	// Partial is set if some runs were not played.
	Partial bool
	// Variants are in the plan's order. Differences are from the first.
	Variants []Outcome

	flags []string
}

// Outcome is the results of one variant.
type Outcome struct {
	Variant Variant
	// Runs counts those that were played, TimedOut those that the time limit ended, and Faulted those with a fault.
	Runs, TimedOut, Faulted int
	// Metrics has the same names in every variant, sorted.
	Metrics []metric.Metric
	// Faults are in the order of their first seeds.
	Faults []Fault
}

// Fault is a message, and the seeds of the runs whose first fault it was.
type Fault struct {
	Message string
	Seeds   []uint64
}

// Report returns the results so far. The flags are for [Report.Command].
func (c *Collector) Report(flags ...string) *Report {
	r := &Report{Plan: c.plan, flags: flags}
	runs := c.runs()
	for i, metrics := range metric.Measure(runs) {
		o := Outcome{Variant: c.plan.Variants[i], Metrics: metrics}
		o.count(runs[i])
		r.Variants = append(r.Variants, o)
		if o.Runs < c.plan.Runs {
			r.Partial = true
		}
	}
	return r
}

// count fills in how a variant's runs ended, and groups their faults by message.
func (o *Outcome) count(runs []Run) {
	o.Runs = len(runs)
	places := map[string]int{} // in o.Faults
	for _, run := range runs {
		if run.TimedOut {
			o.TimedOut++
		}
		if run.Fault == "" {
			continue
		}
		o.Faulted++
		if _, known := places[run.Fault]; !known {
			places[run.Fault] = len(o.Faults)
			o.Faults = append(o.Faults, Fault{Message: run.Fault})
		}
		f := &o.Faults[places[run.Fault]]
		f.Seeds = append(f.Seeds, run.Seed)
	}
}

// Command returns the command line that plays one run again.
func (r *Report) Command(variant Variant, seed uint64) string {
	return r.Plan.Command(variant, seed, r.flags...)
}

// Totals adds up the counts of the variants.
func (r *Report) Totals() (runs, timedOut, faulted int) {
	for _, o := range r.Variants {
		runs += o.Runs
		timedOut += o.TimedOut
		faulted += o.Faulted
	}
	return runs, timedOut, faulted
}

// NoMetrics is the advice for a report that lacks them.
const NoMetrics = `no run recorded a metric; call world:record(name, number) in a script, as in world:record("deaths", 1)`

// LacksMetrics reports whether runs were played, and none recorded anything.
func (r *Report) LacksMetrics() bool {
	runs, _, _ := r.Totals()
	return runs > 0 && len(r.Variants[0].Metrics) == 0
}

// Failure tells of the first run with a fault, or is nil.
func (r *Report) Failure() error {
	runs, _, faulted := r.Totals()
	for _, o := range r.Variants {
		if len(o.Faults) > 0 {
			first := o.Faults[0]
			return fmt.Errorf("%d of %s had a fault, the first on seed %d: %s; see it with: %s",
				faulted, term.Count(runs, "run"), first.Seeds[0], first.Message, r.Command(o.Variant, first.Seeds[0]))
		}
	}
	return nil
}
