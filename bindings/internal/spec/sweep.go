package spec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/bindings/metric"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// sweep is the global of that name. Its runs cost the test no instructions.
func (f *file) sweep(L *lua.LState) int {
	if f.session == nil || f.session.World.Busy() {
		sandbox.Raise(L, "sweep cannot be called here; call it from a test, or from setup")
	}
	options := f.declared.Script.ReadOrRaise(L, kinds.Sweep, L.Get(1), func() string { return "sweep: options" })
	runs, err := f.playRuns(options)
	if err != nil {
		sandbox.Raise(L, "sweep: %v", err)
	}

	timedOut := 0
	for _, run := range runs {
		if run.TimedOut {
			timedOut++
		}
	}
	metrics := value.NewTable(0, 0)
	for _, m := range metric.Measure([][]metric.Run{runs})[0] {
		metrics.RawSetString(m.Name, tableOf(m.Fields()...))
	}
	L.Push(tableOf("runs", len(runs), "timed_out", timedOut, "metrics", metrics))
	return 1
}

// playRuns plays a sweep's runs, each on the next seed. It fails if any has a fault.
func (f *file) playRuns(options *schema.Node) ([]metric.Run, error) {
	const mostRuns, usualSeconds = 100_000, 60.0

	// The sweep's options override those of use_world, and its seeds start at 1 unless it says otherwise.
	firstSeed := &block{world: &schema.Node{Children: []*schema.Node{{Key: "seed", Value: 1.0}}}}
	catalog, o, faults := f.options(append(slices.Clip(f.blocks), firstSeed, &block{world: options}))
	count := options.Int("runs")
	switch {
	case faults != nil:
		return nil, faults
	case count > mostRuns:
		return nil, fmt.Errorf("a spec may have %d runs, not %d; runner sweep takes more", mostRuns, count)
	case o.Seed > math.MaxUint64-uint64(count-1):
		return nil, errors.New("the seeds go past the largest; give a lower one")
	}
	seconds := *cmp.Or(options.Optional("seconds"), new(usualSeconds))

	runs := make([]metric.Run, count)
	warnings := make([]def.Faults, count)
	inParallel(f.workers(), count, func(i int) {
		own := o
		own.Warn = func(_ int64, warning *def.Fault) { warnings[i] = append(warnings[i], warning) }
		runs[i] = f.playRun(catalog, own, o.Seed+uint64(i), seconds)
	})
	f.warnings = append(f.warnings, slices.Concat(warnings...)...)

	faulted := slices.DeleteFunc(slices.Clone(runs), func(r metric.Run) bool { return r.Fault == "" })
	if len(faulted) > 0 {
		first := faulted[0]
		return nil, fmt.Errorf("%d of %d runs had a fault, the first on seed %d: %s", len(faulted), count, first.Seed, first.Fault)
	}
	return runs, nil
}

// inParallel calls work with each number below count, and waits. A panic is repeated on the caller's goroutine.
func inParallel(workers, count int, work func(i int)) {
	var taken atomic.Int64
	var pool sync.WaitGroup
	var panicked atomic.Pointer[any]
	for range workers {
		pool.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(&cause)
				}
			}()
			for i := taken.Add(1); i <= int64(count); i = taken.Add(1) {
				work(int(i - 1))
			}
		})
	}
	pool.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
}

// playRun loads the spec file again, since its declarations belong to one world at a time.
func (f *file) playRun(catalog *loader.Catalog, o loader.Options, seed uint64, seconds float64) metric.Run {
	twin := &file{Runner: f.Runner, File: f.File}
	_, faults := twin.load()
	if faults.Failed() {
		return metric.Unstarted(seed, faults)
	}

	t := &trial{file: twin}
	o.Seed = seed
	o.Fixture = twin.declared
	o.Harness = t
	o.Coverage = nil
	t.session, faults = catalog.Start(o)
	if t.session == nil {
		return metric.Unstarted(seed, faults)
	}
	run, _ := metric.Play(context.Background(), t.session.World, seed, seconds) // that context never ends
	return run
}

// tableOf returns a table of the given names and values, in turn.
func tableOf(fields ...any) *lua.LTable {
	t := value.NewTable(0, len(fields)/2)
	for ; len(fields) > 0; fields = fields[2:] {
		name := fields[0].(string)
		switch v := fields[1].(type) {
		case lua.LValue:
			t.RawSetString(name, v)
		case string:
			t.RawSetString(name, lua.LString(v))
		case float64:
			t.RawSetString(name, lua.LNumber(v))
		case int:
			t.RawSetString(name, lua.LNumber(v))
		case uint64:
			t.RawSetString(name, lua.LNumber(v))
		}
	}
	return t
}
