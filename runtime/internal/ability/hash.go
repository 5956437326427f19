package ability

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/internal/digest"
)

// Hash adds the lasting state of an actor, by name.
func (s *System) Hash(d *digest.Digest, a *Actor) {
	var lines []string
	for id, count := range a.Tags.All() {
		lines = append(lines, fmt.Sprint(strings.ToLower(s.Tags.Name(id)), " ", count))
	}
	for _, g := range a.grants {
		lines = append(lines, fmt.Sprint(g.Slot.ID, " ", g.Level, " ", strings.ToLower(s.Tags.Name(g.Input))))
	}
	for _, c := range a.cooldowns {
		lines = append(lines, fmt.Sprint(c.slot.ID, " ", c.spent, " ", c.length, " ", c.timer.Deadline))
	}
	slices.Sort(lines)
	d.Int(int64(len(lines)), int64(len(a.attributes)), int64(len(a.effects)))
	d.String(lines...)
	for _, name := range a.AttributeNames() {
		base, current, _ := a.Values(name)
		d.String(name)
		d.Float(base, current)
	}
	for _, e := range a.effects {
		d.String(e.rules.Slot.ID)
		d.Int(int64(e.From.ID()), int64(e.stacks), e.start, e.duration())
		if e.newestDuration != 0 {
			d.Int(e.newestDuration)
		}
		if e.pulse.IsSet() {
			d.Int(e.pulse.Deadline)
		}
		d.Float(e.Level)
		d.Value(e.inhibited)
		d.Value(e.Values)
		d.Value(e.Payload)
		for _, amount := range e.amounts() {
			d.Float(amount.value)
		}
	}
}
