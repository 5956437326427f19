package debugger

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// stepBack returns the step that an order asks for at a point. It is a step over, run backward: it stays in its call or task, and
// passes over the functions that were called. From the middle of a line it goes to that line's start.
func (t *Track) stepBack(o order, p *point) *step {
	switch {
	case o.task != nil:
		return t.stepOfWaiting(StepBack, o.task)
	case len(p.failed) > 0:
		return t.stepFromFault(p.failed)
	}

	for i, c := range slices.Backward(t.calls) {
		earlierLines := c.lines
		if i == len(t.calls)-1 && p.kind == atLine {
			earlierLines--
		}
		if earlierLines > 0 || c.isResumed {
			return &step{move: StepBack, owner: c.owner, depth: t.stackAt(i).Depth(), reason: Reason{Kind: Stepped}}
		}
	}

	last := &step{move: anyLine, reason: Reason{Kind: Stepped}}
	if p.kind != afterTick {
		last.reason.Text = "no line of a script led there, so this is the last line that ran before it"
	}
	return last
}

// stepFromFault returns the step back to the start of the line at fault. Its call is over, and so is not among the track's.
func (t *Track) stepFromFault(failed []sandbox.Activation) *step {
	depth, calls, task := sandbox.Whereabouts(failed[slices.IndexFunc(failed, t.debugger.isShown):])
	s := &step{move: StepBack, owner: owner{began: unknown, level: len(t.calls) + calls}, depth: depth, reason: Reason{Kind: Stepped}}
	if task != nil {
		s.owner = owner{task: api.TaskOf(task).Handle}
	}
	return s
}

// unknown stands for the beginning of the latest call at a level.
const unknown = -1

// endsBackAt returns a reason if a step back may end at a point of the past. The last such point is the one.
func (s *step) endsBackAt(past *Track, p *point) *Reason {
	if p.kind != atLine || s.move == anyLine {
		return reasonIf(p.kind == atLine, &s.reason)
	}
	c := past.innermost()
	isSameCall := c.owner == s.owner || s.began == unknown && c.level == s.level
	return reasonIf(isSameCall && c.state.Stack().Depth() <= s.depth, &s.reason)
}
