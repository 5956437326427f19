package ability

import (
	"errors"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// An actor's part of an export is plain data that names definitions, so that any world can take it:
//
//	bases     = { Health = 80 }
//	cooldowns = { ["mod:dash"] = { spent = 1, remaining = 2, length = 3 } }
//	effects   = { { effect = "mod:burn", level = 1, stacks = 2, remaining = 4, duration = 5, next_execution = 0.5 } }
//
// An effect may also have the other effectFields. import.go reads all of this.

// ExportFields are the fields of an entity's export that hold its actor.
var ExportFields = []string{"bases", "cooldowns", "effects"}

var (
	cooldownFields = []string{"spent", "remaining", "length", "clock"}
	effectFields   = []string{
		"effect", "level", "stacks", "remaining", "duration", "renewal", "period", "next_execution",
		"clock", "values", "payload", "data", "captured",
	}
)

// Export sets the ExportFields of a table, which messages name by a path. It fails for an effect that holds a handle.
func (s *System) Export(a *Actor, into *plain.Table, at *portable.Path) error {
	bases := &plain.Table{}
	for i := range a.attributes {
		if one := &a.attributes[i]; !one.rules.Def.Meta {
			bases.Set(one.name().ID, one.base)
		}
	}
	into.Set("bases", bases)

	cooldowns := &plain.Table{}
	for _, c := range a.cooldowns {
		remaining := clock.Seconds(max(1, c.remaining()))
		data := plain.Of("spent", c.spent, "remaining", remaining, "length", clock.Seconds(c.length))
		s.exportClock(data, c.clock)
		cooldowns.Set(c.slot.ID, data)
	}
	into.Set("cooldowns", cooldowns)

	var copier portable.Copier
	effects := &plain.Table{}
	for _, e := range a.effects {
		if e.exportedStacks() == 0 {
			continue
		}
		place := effects.Len() + 1
		data, err := e.export(&copier, at.In("effects").In(place))
		if f, isFault := errors.AsType[*def.Fault](err); isFault {
			return &def.Fault{Message: fmt.Sprintf("in %s, %s", e.rules.Slot.ID, f.Message), Hint: f.Hint}
		}
		s.exportClock(data, e.rules.Clock)
		effects.Set(place, data)
	}
	into.Set("effects", effects)
	return nil
}

// exportClock says what the times in some data count, unless that is seconds.
func (s *System) exportClock(data *plain.Table, counts tag.ID) {
	if counts != 0 {
		data.Set("clock", s.Tags.Name(counts))
	}
}

// exportedStacks returns those that would end by themselves, and that no giver would give again.
func (e *Active) exportedStacks() int {
	if !e.timed || e.remaining() == 0 || e.claimedStacks() == 0 && e.loans > 0 {
		return 0
	}
	return max(1, int(e.stacks-e.loans))
}

func (e *Active) export(copier *portable.Copier, at *portable.Path) (*plain.Table, error) {
	data := plain.Of(
		"effect", e.rules.Slot.ID,
		"level", e.Level,
		"stacks", e.exportedStacks(),
		"remaining", clock.Seconds(e.remaining()),
		"duration", clock.Seconds(e.duration()),
	)
	if e.newestDuration != 0 {
		data.Set("renewal", clock.Seconds(e.newestDuration))
	}
	if e.rules.isPeriodic() {
		data.Set("next_execution", clock.Seconds(max(1, e.period.Deadline-e.now())))
	}
	if e.rules.PeriodMicros == Computed {
		data.Set("period", clock.Seconds(e.computedPeriod))
	}

	for field, table := range plain.Of("values", e.Values, "payload", e.Payload, "data", e.data, "captured", e.captures()).All() {
		if table.(*plain.Table).Size() == 0 {
			continue
		}
		copied, err := copier.Export(table, at.In(field))
		if err != nil {
			return nil, err
		}
		data.Set(field, copied)
	}
	return data, nil
}

// captures returns what the effect last read of each attribute that it captures, by captureName.
func (e *Active) captures() *plain.Table {
	captured := &plain.Table{}
	for i := range e.rules.Modifiers {
		if m := &e.rules.Modifiers[i].Magnitude; m.Captured != nil {
			value, _ := e.lastCaptured(m)
			captured.Set(captureName(m), value)
		}
	}
	return captured
}

// captureName names what a capture reads, as in "source.Power" or "target.Armour.snapshot".
func captureName(m *Magnitude) string {
	name := "source." + m.Captured.ID
	if m.Capture.FromTarget {
		name = "target." + m.Captured.ID
	}
	if m.Capture.Snapshot {
		name += ".snapshot"
	}
	return name
}
