// Package metric turns what scripts record in seeded runs into statistics.
//
// [Play] steps a world to its end and keeps a [Run]. [Measure] takes the runs of one or more variants of a game,
// and gives each [Metric] with its interval and its difference from the first variant. The same runs give the
// same bits on every processor.
package metric

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Run is what is kept of one game. It survives JSON exactly.
type Run struct {
	Seed uint64 `json:"seed"`
	// TimedOut is set if the time limit ended it, and not a script.
	TimedOut bool `json:"timed_out,omitempty"`
	// Records are sorted by name.
	Records []Record `json:"records,omitempty"`
	// Fault is the text of the first fault that it had, cut to about 2,000 bytes, or "".
	Fault string `json:"fault,omitempty"`
}

// Record is the samples of one metric in one run.
type Record struct {
	Name  string  `json:"name"`
	Count int     `json:"count"`
	Sum   float64 `json:"sum"`
	// Varies is set if a sample was not 1.
	Varies bool `json:"varies,omitempty"`
}

// Play steps a new world until it finishes or some seconds of its time are over. The seed only labels the run, so
// give the one that the world was made with. It fails only if the context ends: a fault goes into the run.
func Play(ctx context.Context, world *runtime.World, seed uint64, seconds float64) (Run, error) {
	run := Run{Seed: seed}
	records := map[string]Record{}
	lastTick := math.Round(seconds * float64(world.TickRate()))
	for {
		events := world.Events()
		for i := range events {
			e := &events[i]
			if e.Kind == event.Record {
				run.add(records, validText(e.Name), e.Value)
			} else if f, ok := e.Detail.(*def.Fault); ok {
				run.fail(f.Error())
			}
		}
		if world.Finished() || float64(world.Tick()) >= lastTick {
			break
		}
		if err := ctx.Err(); err != nil {
			return Run{}, err
		}
		world.Step()
	}
	run.TimedOut = !world.Finished()
	run.Records = slices.Grow(run.Records, len(records))
	for _, name := range slices.Sorted(maps.Keys(records)) {
		run.Records = append(run.Records, records[name])
	}
	return run, nil
}

// Unstarted returns the run of a game that some faults kept from starting.
func Unstarted(seed uint64, faults def.Faults) Run {
	run := Run{Seed: seed}
	for _, f := range faults {
		if !f.Warning {
			run.fail(f.Error())
		}
	}
	return run
}

// add counts a sample in the record of its metric.
func (r *Run) add(records map[string]Record, name string, sample float64) {
	old := records[name]
	sum := old.Sum + sample
	if !geom.IsFinite(sum) {
		r.fail(fmt.Sprintf("the samples of the metric %q add up to more than a number holds; record smaller ones", name))
		return
	}
	records[name] = Record{Name: name, Count: old.Count + 1, Sum: sum, Varies: old.Varies || sample != 1}
}

// record returns the record of a metric, or the zero value, and whether the run has one.
func (r *Run) record(name string) (Record, bool) {
	i, found := slices.BinarySearchFunc(r.Records, name, func(r Record, name string) int { return strings.Compare(r.Name, name) })
	if !found {
		return Record{}, false
	}
	return r.Records[i], true
}

// fail notes a fault, unless the run has one already.
func (r *Run) fail(message string) {
	const longest = 2000
	if r.Fault == "" {
		r.Fault = strings.Clone(validText(message[:min(len(message), longest)]))
	}
}

// validText replaces what is not UTF-8, which would not survive JSON.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
