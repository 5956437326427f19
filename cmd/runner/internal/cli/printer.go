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

// outputFlags say how to print a game.
type outputFlags struct {
	JSON    bool `help:"Print one JSON event a line, and last a summary."`
	Quiet   bool `xor:"detail" help:"Print only logs, faults, reloads and the summary."`
	Verbose bool `xor:"detail" help:"Tell every event, including refusals, costs, messages and cues."`
}

// printStartFaults prints the faults of starting a game, and fails if they kept it from starting.
func (o *outputFlags) printStartFaults(in *invocation, faults def.Faults) error {
	in.log.Faults(faults...)
	for _, f := range faults {
		if o.JSON && !f.Warning {
			jsonl.Write(in.out, append(jsonl.Object{"tick", 0, "kind", "fault"}, diagnostic.Fields(f)...))
		}
	}
	if faults.Failed() {
		return errReported
	}
	return nil
}

// printer prints a game as it is played: events to stdout, and faults and scripts' logs to stderr.
type printer struct {
	*outputFlags
	*invocation
	world    *runtime.World
	timeline *timeline.Timeline
	summary  *timeline.Summary
}

func (o *outputFlags) newPrinter(in *invocation, world *runtime.World, seed uint64) *printer {
	// A reader that has seen enough, as head has, ends the game by a failed write and not by a signal.
	signal.Ignore(syscall.SIGPIPE)
	return &printer{
		outputFlags: o,
		invocation:  in,
		world:       world,
		timeline:    timeline.New(in.out, world, o.Verbose),
		summary:     timeline.NewSummary(world, seed),
	}
}

// printEvents prints the events since it was last called.
func (p *printer) printEvents() {
	events := p.world.Events()
	p.summary.Add(events)
	if !p.JSON && !p.Quiet {
		p.timeline.Tell(events)
	}
	for i := range events {
		e := &events[i]
		essential := e.Kind == event.Log || e.Kind == event.Fault || e.Kind == event.Reload
		switch {
		case p.JSON && (essential || !p.Quiet):
			jsonl.Write(p.out, jsonl.Event(e))
		case p.Quiet && e.Kind == event.Reload:
			p.timeline.Write(e)
		}
		// Flushing first keeps the two streams in order where they share a terminal.
		if f, ok := e.Detail.(*def.Fault); ok {
			p.out.Flush()
			p.log.Faults(f)
		} else if e.Kind == event.Log {
			p.out.Flush()
			p.log.Script(e)
		}
	}
}

func (p *printer) printSummary() {
	if p.JSON {
		jsonl.Write(p.out, p.summary.Fields())
		return
	}
	if !p.Quiet {
		p.out.Printf("\n")
	}
	p.summary.Write(p.out)
}
