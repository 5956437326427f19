package debugger

import (
	"cmp"
	"slices"
)

// Going back takes two replays. The first plays the stretch before the present stop, to find the last point that suits. The
// second plays up to that point, and stops there. From then on the editor drives that copy as it would the game, until the copy
// catches up with the real game, which has stood still all along, and goes on.

// search is a move back, to the last point before a count of the clock that has a reason to stop.
type search struct {
	before   int64
	reasonAt func(*Track, *point) *Reason
}

// destination is a point by its count, with why to stop there.
type destination struct {
	clock  int64
	reason *Reason
}

// searchFor returns the search that an order asks for at a point.
func (t *Track) searchFor(o order, p *point) *search {
	if o.move == ReverseContinue {
		return &search{before: t.clock, reasonAt: (*Track).anyStopAt}
	}
	return &search{before: t.clock, reasonAt: t.stepBack(o, p).endsBackAt}
}

// travel has the editor visit the past of a game that has stopped. It returns once that is back at the present, with why it stops
// there again, or nil.
func (t *Track) travel(back *search) (reason *Reason) {
	for back != nil && !t.debugger.isDetached.Load() {
		back, reason = t.visit(t.find(back))
	}
	return reason
}

// find plays the stretches between keyframes, the latest first, until one has a point that suits a search. Failing that,
// it gives the first line of all.
func (t *Track) find(s *search) destination {
	earliest := destination{clock: s.before, reason: &Reason{Kind: Entry, Text: "the recording begins here"}}
	end := s.before - 1
	for _, k := range slices.Backward(t.history.keyframes) {
		if k.clock >= end {
			continue
		}
		var found destination
		isFaithful := t.replay(k, func(past *Track, p *point) bool {
			if p.kind == atLine {
				earliest.clock = min(earliest.clock, past.clock)
			}
			if reason := s.reasonAt(past, p); reason != nil {
				found = destination{clock: past.clock, reason: reason}
			}
			return past.clock < end && !t.debugger.wantsPause.Load()
		})
		switch {
		case !isFaithful:
			return destination{clock: t.clock, reason: strayed()}
		case t.debugger.wantsPause.Load():
			return destination{clock: s.before, reason: &Reason{Kind: Paused}}
		case found.reason != nil:
			return found
		}
		end = k.clock
	}
	return earliest
}

// visit plays a copy of the game to a destination, and stops there. It returns when the editor goes back again, with that search,
// or when the copy reaches the present, with any reason to stop there.
func (t *Track) visit(to destination) (back *search, atPresent *Reason) {
	if to.clock == t.clock {
		return nil, to.reason
	}
	keyframes := t.history.keyframes
	after, _ := slices.BinarySearchFunc(keyframes, to.clock, func(k keyframe, clock int64) int { return cmp.Compare(k.clock, clock) })

	atPresent = strayed()
	t.replay(keyframes[after-1], func(past *Track, p *point) bool {
		var reason *Reason
		switch {
		case past.clock == to.clock:
			reason = to.reason
			past.isOnShow = true
		case past.clock > to.clock:
			reason = past.judge(p)
		}
		if past.clock == t.clock {
			atPresent = reason
			return false
		}
		if reason != nil {
			past.offTheClock(func() { back = past.stop(p, reason) })
		}
		return back == nil
	})
	return back, atPresent
}

// strayed is the reason to stop at the present when the past cannot be had.
func strayed() *Reason {
	return &Reason{Kind: Stepped, Text: "the replay went another way than the game, as it may once a script has met the limit " +
		"on time or memory; this is the present again"}
}
