package debugger

import (
	"errors"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Stop is a game that stands still. The editor's goroutine may use it until it calls [Stop.Go].
type Stop struct {
	Reason Reason

	track  *Track
	point  *point
	orders chan order

	// These are made as the editor asks, and their numbers are never used again, so a stale one is an error.
	tasks  []Thread
	frames map[int]*Frame
	stacks map[int][]*Frame
	nodes  map[int]*node
}

// order is what ends a stop. The task is nil unless the editor steps one that waits.
type order struct {
	move Move
	task *sandbox.Task
}

// stop blocks until the editor has the game go on. If that is backward, it returns what to look for.
func (t *Track) stop(p *point, reason *Reason) *search {
	d := t.debugger
	s := t.newStop(p)
	s.Reason = *reason
	d.step = nil
	d.ticksSincePause = 0

	d.stopMutex.Lock()
	isDetached := d.isDetached.Load()
	if !isDetached {
		d.stop = s
	}
	d.wantsPause.Store(false)
	d.stopMutex.Unlock()
	if isDetached {
		return nil
	}

	d.editor.Stopped(s.Reason)
	o := <-s.orders
	t.readChanges() // so that data breakpoints that were just set start from now
	switch {
	case o.move == StepBack || o.move == ReverseContinue:
		return t.searchFor(o, p)
	case o.move == Continue:
	case o.task != nil:
		d.step = t.stepOfWaiting(o.move, o.task)
	case p.kind == atFault:
		d.step = t.stepOnOutside(o.move)
	default:
		d.step = t.stepFromHere(o.move)
	}
	return nil
}

func (t *Track) newStop(p *point) *Stop {
	return &Stop{track: t, point: p, orders: make(chan order, 1)}
}

// Go checks a move of a thread, and returns the function that makes it. So the editor can be answered before it hears of the next stop.
func (s *Stop) Go(move Move, thread int) (start func(), err error) {
	o := order{move: move}
	if move != Continue && move != ReverseContinue {
		o.task, err = s.taskOf(thread)
	}
	if err == nil && (move == StepBack || move == ReverseContinue) {
		err = s.whyNotBack()
	}
	return func() { s.resume(o) }, err
}

func (s *Stop) whyNotBack() error {
	switch t := s.track; {
	case t.history == nil && !t.isPast():
		return errors.New("there is no going back here, since only a game is recorded; run the spec or load the file again")
	case t.isObserving:
		return errors.New("this code runs for a display, and so is not recorded; go back from a line of the game's own")
	}
	return nil
}

func (s *Stop) resume(o order) {
	d := s.track.debugger
	d.stopMutex.Lock()
	defer d.stopMutex.Unlock()
	if d.stop == s {
		d.stop = nil
		s.orders <- o
	}
}
