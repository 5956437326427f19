package ability

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func (e *Active) handle() def.EffectHandle {
	return def.EffectHandle{Target: e.target.Entity, Serial: e.serial}
}

// secondsOf converts a length that may be forever.
func secondsOf(micros int64) float64 {
	if micros == forever {
		return math.Inf(1)
	}
	return clock.Seconds(micros)
}

func (e *Active) describe() def.ActiveEffect {
	return def.ActiveEffect{
		Handle:    e.handle(),
		Effect:    e.rules.Slot.ID,
		Source:    e.From,
		Level:     e.Level,
		Stacks:    int(e.stacks),
		Remaining: secondsOf(e.remaining()),
		Inhibited: e.inhibited,
	}
}

// effect returns the actor's lasting effect with a serial, or nil. It looks at the newest first.
func (a *Actor) effect(serial uint64) *Active {
	for i := len(a.effects) - 1; i >= 0; i-- {
		if a.effects[i].serial == serial {
			return a.effects[i]
		}
	}
	return nil
}

// Effect describes one of the actor's lasting effects, if it is still there.
func (a *Actor) Effect(serial uint64) (def.ActiveEffect, bool) {
	if e := a.effect(serial); e != nil {
		return e.describe(), true
	}
	return def.ActiveEffect{}, false
}

// Effects describes the actor's lasting effects, oldest first.
func (a *Actor) Effects() []def.ActiveEffect {
	list := make([]def.ActiveEffect, len(a.effects))
	for i, e := range a.effects {
		list[i] = e.describe()
	}
	return list
}

// Matching returns the handles of those that are of an effect, match a query and have a source. Each may be left out.
func (a *Actor) Matching(slot *EffectSlot, q *tag.Query, source def.Entity) (found []def.EffectHandle) {
	for _, e := range a.effects {
		if (slot == nil || e.rules.Slot == slot) && (source == 0 || e.From == source) && q.Matches(&e.rules.Identity) {
			found = append(found, e.handle())
		}
	}
	return found
}

// readable returns the effect of a handle if it is on its target or its OnRemove is running, and otherwise nil.
func (s *System) readable(h def.EffectHandle) *Active {
	for _, e := range s.leaving {
		if e.handle() == h {
			return e
		}
	}
	if a := s.host.Actor(h.Target); a != nil {
		return a.effect(h.Serial)
	}
	return nil
}

// Details tells more of an effect, until its handlers have heard that it has gone. It tells of an instant one while they hear of that.
func (s *System) Details(h def.EffectHandle) (def.EffectDetails, bool) {
	e := s.readable(h)
	if e == nil {
		return s.detailsOfNotice(h)
	}
	return def.EffectDetails{
		Effect:      e.rules.Slot.ID,
		Source:      e.From,
		Level:       e.Level,
		Item:        itemOf(e.Item),
		Tags:        e.rules.Def.Tags,
		Values:      e.Values,
		Duration:    secondsOf(e.duration()),
		Clock:       s.Tags.Name(e.rules.Clock),
		Adjustments: s.locate(e.adjustments),
	}, true
}

func (s *System) detailsOfNotice(h def.EffectHandle) (def.EffectDetails, bool) {
	for _, n := range s.notices {
		if n.reason == "" && n.handle() == h {
			return def.EffectDetails{Effect: n.rules.Slot.ID, Source: n.source, Level: n.level, Tags: n.rules.Def.Tags, Values: n.values}, true
		}
	}
	return def.EffectDetails{}, false
}

// Data returns the table that belongs to an effect, or nil once its OnRemove is over. An empty one counts as none in
// hashes and saves, so that asking changes nothing.
func (s *System) Data(h def.EffectHandle) *plain.Table {
	e := s.readable(h)
	if e == nil {
		return nil
	}
	if e.data == nil {
		e.own().data = &plain.Table{}
	}
	return e.data
}

// HasEffects reports whether the actor has a lasting effect.
func (a *Actor) HasEffects() bool { return len(a.effects) > 0 }

// Cues returns the tags of the cues that are active on the actor, oldest first, once for each effect.
func (a *Actor) Cues() []tag.ID {
	return a.CuesOf(func(*EffectRules) bool { return true })
}

// Stacks returns the stacks of an effect over all its instances.
func (a *Actor) Stacks(slot *EffectSlot) (stacks int) {
	for _, e := range a.effects {
		if e.rules.Slot == slot {
			stacks += int(e.stacks)
		}
	}
	return stacks
}
