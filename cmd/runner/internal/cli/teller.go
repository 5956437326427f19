package cli

import (
	"os/signal"
	"syscall"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// tellFlags say how to tell a game.
type tellFlags struct {
	JSON    bool `help:"Print one JSON event a line, and last a summary."`
	Quiet   bool `xor:"detail" help:"Print only logs, faults, reloads and the summary."`
	Verbose bool `xor:"detail" help:"Tell every event, including refusals, costs, messages and cues."`
}

// tellStart tells the faults of starting a game, and fails if they kept it from starting.
func (t *tellFlags) tellStart(in *invocation, faults def.Faults) error {
	in.log.Faults(faults...)
	for _, f := range faults {
		if t.JSON && !f.Warning {
			jsonl.Write(in.out, append(jsonl.Object{"tick", 0, "kind", "fault"}, diagnostic.Fields(f)...))
		}
	}
	if faults.Failed() {
		return errReported
	}
	return nil
}

// teller tells a game as it is played.
type teller struct {
	*tellFlags
	*invocation
	world   *runtime.World
	story   *timeline.Timeline
	summary *timeline.Summary
}

func (t *tellFlags) teller(in *invocation, world *runtime.World, seed uint64) *teller {
	// A reader that has seen enough, as head has, ends the game by a failed write and not by a signal.
	signal.Ignore(syscall.SIGPIPE)
	return &teller{t, in, world, timeline.New(in.out, world, t.Verbose), timeline.NewSummary(world, seed)}
}

// report tells the events since it was last called.
func (r *teller) report() {
	events := r.world.Events()
	r.summary.Add(events)
	if !r.JSON && !r.Quiet {
		r.story.Tell(events)
	}
	for i := range events {
		e := &events[i]
		essential := e.Kind == event.Log || e.Kind == event.Fault || e.Kind == event.Reload
		switch {
		case r.JSON && (essential || !r.Quiet):
			jsonl.Write(r.out, jsonl.Event(e))
		case r.Quiet && e.Kind == event.Reload:
			r.story.Write(e)
		}
		// Flushing first keeps the two streams in order where they share a terminal.
		if f, ok := e.Detail.(*def.Fault); ok {
			r.out.Flush()
			r.log.Faults(f)
		} else if e.Kind == event.Log {
			r.out.Flush()
			r.log.Script(e)
		}
	}
}

func (r *teller) conclude() {
	if r.JSON {
		jsonl.Write(r.out, r.summary.Fields())
		return
	}
	if !r.Quiet {
		r.out.Printf("\n")
	}
	r.summary.Write(r.out)
}
