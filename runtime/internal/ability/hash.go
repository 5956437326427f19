package ability

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/internal/digest"
)

// Hash adds an actor's tags, grants, cooldowns, attributes and effects. It goes by names and leaves out serials, so it
// does not depend on the order in which definitions were loaded. Recordings hold hashes, so what it adds must not change.
func (s *System) Hash(d *digest.Digest, a *Actor) {
	lines := s.hashedLines(a)
	d.Int(int64(len(lines)), int64(len(a.attributes)), int64(len(a.effects)))
	d.String(lines...)
	for _, name := range a.AttributeNames() {
		base, current, _ := a.Values(name)
		d.String(name)
		d.Float(base, current)
	}
	for _, e := range a.effects {
		e.hash(d)
	}
}

// hashedLines returns a line for each of an actor's tags, grants and cooldowns, sorted.
func (s *System) hashedLines(a *Actor) (lines []string) {
	for id, count := range a.Tags.All() {
		lines = append(lines, fmt.Sprint(strings.ToLower(s.Tags.Name(id)), " ", count))
	}
	for _, g := range a.grants {
		lines = append(lines, fmt.Sprint(g.Slot.ID, " ", g.Level, " ", strings.ToLower(s.Tags.Name(g.Input))))
	}
	for _, c := range a.cooldowns {
		lines = append(lines, fmt.Sprint(c.slot.ID, " ", c.spent, " ", c.length, " ", c.timer.Deadline))
		if c.clock != 0 {
			lines = append(lines, fmt.Sprint(c.slot.ID, " counted ", c.count))
		}
	}
	slices.Sort(lines)
	return lines
}

// hash adds an active effect. Its claims and loans are left out.
func (e *Active) hash(d *digest.Digest) {
	d.String(e.rules.Slot.ID)
	d.Int(int64(e.From.ID()), int64(e.stacks), e.start, e.duration())
	if e.newestDuration != 0 {
		d.Int(e.newestDuration)
	}
	if e.rules.isPeriodic() {
		d.Int(e.period.Deadline)
	}
	if e.rules.Clock != 0 || e.rules.PeriodMicros == Computed {
		d.Int(e.count, e.periodLength())
	}
	if e.data.Size() > 0 {
		d.Value(e.data)
	}
	d.Float(e.Level)
	d.Value(e.inhibited)
	d.Value(e.Values)
	d.Value(e.Payload)
	for _, amount := range e.amounts() {
		d.Float(amount.value)
	}
}
