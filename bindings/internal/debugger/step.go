package debugger

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Move is how the game goes on from a stop.
type Move uint8

// The moves.
const (
	Continue Move = iota
	StepOver
	StepInto
	StepOut
	StepBack
	ReverseContinue
	// anyLine ends at the next line of any script. A step comes to that once its own call is over.
	anyLine
)

// step is a move that ends by itself. It follows one call or task, and passes over whatever else runs meanwhile.
type step struct {
	move Move
	game int
	// owner is the call or task, and depth counts the functions that it was inside.
	owner
	depth  int
	reason Reason
}

// stepFromHere returns a step in the innermost call.
func (t *Track) stepFromHere(move Move) *step {
	c := t.innermost()
	if c == nil {
		return &step{move: anyLine, reason: Reason{Kind: Stepped}}
	}
	return &step{move: move, game: t.game, owner: c.owner, depth: c.state.Stack().Depth(), reason: Reason{Kind: Stepped}}
}

// stepOfWaiting returns a step in a task that is suspended.
func (t *Track) stepOfWaiting(move Move, task *sandbox.Task) *step {
	return &step{move: move, game: t.game, owner: owner{task: api.TaskOf(task).Handle}, depth: task.Depth(), reason: Reason{Kind: Stepped}}
}

// stepOnOutside returns the rest of a step whose call has just ended, as if that had been a function of the call around it.
func (t *Track) stepOnOutside(move Move) *step {
	if move != StepInto {
		move = StepOut
	}
	rest := t.stepFromHere(move)
	rest.depth++
	return rest
}

// stepEndAt returns a reason if the step that is under way ends at a point.
func (t *Track) stepEndAt(p *point) *Reason {
	s := t.debugger.step
	if s == nil || p.kind != atLine && p.kind != afterCall {
		return nil
	}
	if s.move == anyLine || s.game != t.game {
		return reasonIf(p.kind == atLine, &s.reason)
	}

	isWithin := slices.ContainsFunc(t.calls, func(c call) bool { return c.owner == s.owner })
	switch {
	case !isWithin && s.task != 0 && !t.host.World.Running(s.task):
		const why = "the task was cancelled while it waited, so this is the next line to run"
		return reasonIf(p.kind == atLine, &Reason{Kind: Stepped, Text: why})
	case !isWithin:
		return nil
	case s.move == StepInto && p.kind == atLine:
		return &s.reason
	case t.innermost().owner != s.owner:
		return nil
	}
	depth := t.innermost().state.Stack().Depth()
	return reasonIf(depth < s.depth || depth == s.depth && p.kind == atLine && s.move == StepOver, &s.reason)
}

func reasonIf(holds bool, reason *Reason) *Reason {
	if holds {
		return reason
	}
	return nil
}
