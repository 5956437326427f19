package ability

import (
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// An effect or a cooldown with a clock counts events, such as turns, in place of seconds. It then has a time of its own, its
// count, which each such event moves on by what stands for one second elsewhere. So all lengths, starts and deadlines mean
// what they do for the others, but its timers are on no wheel: the delivery of an event looks at their deadlines itself.

// now returns the time by which the effect's start and deadlines go.
func (e *Active) now() int64 {
	if e.rules.Clock != 0 {
		return e.count
	}
	return e.target.system.Clock.Now
}

// lengthOn converts seconds, or events of a clock, to a length. Events are whole, so their number is rounded up.
func lengthOn(counts tag.ID, seconds float64) int64 {
	if counts != 0 && seconds > 0 {
		return clock.RoundUp(max(1, clock.Micros(seconds)))
	}
	return clock.Micros(seconds)
}

// counted is what one event has moved on.
type counted struct {
	effects   []*Active
	cooldowns []*cooldown
}

// countEvent moves on all that counts an event, on the actors that it reaches. No script runs, so whatever is applied or
// spent during the event does not count it.
func (s *System) countEvent(to []*Actor, id tag.ID) (moved counted) {
	for _, a := range to {
		s.Work.Add(work.Scan(len(a.effects)))
		for _, e := range a.effects {
			if e.rules.Clock != 0 && s.Tags.Under(id, e.rules.Clock) {
				e.own().count += clock.Second
				moved.effects = append(moved.effects, e)
			}
		}
		for _, c := range a.cooldowns {
			if c.clock != 0 && s.Tags.Under(id, c.clock) {
				c.count += clock.Second
				moved.cooldowns = append(moved.cooldowns, c)
			}
		}
	}
	return moved
}

// beforeListeners returns the charges and runs the executions that an event has made due. Cooldowns come first, as they do in
// a tick, so that a listener can start an ability on the turn on which it is ready.
func (s *System) beforeListeners(moved counted) {
	for _, c := range moved.cooldowns {
		// A script may have ended it, and another may have taken its place in the pool. Then that is not due either.
		if c.spent > 0 && c.clock != 0 && c.timer.Deadline <= c.count && !c.owner.Dying {
			c.Fire(clock.Expiry)
		}
	}
	for _, e := range moved.effects {
		// An event that a listener sends may find an effect whose time is up, and that only waits to expire.
		isOver := e.timed && e.expiry.Deadline < e.period.Deadline
		if !e.removed && e.rules.isPeriodic() && e.period.Deadline <= e.count && !isOver {
			s.endPeriod(e)
		}
	}
}

// afterListeners ends the effects whose count is up, unless a listener has given them more.
func (s *System) afterListeners(moved counted) {
	for _, e := range moved.effects {
		if !e.removed && e.timed && e.expiry.Deadline <= e.count {
			s.expire(e)
		}
	}
}
