package ability

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Active is a lasting effect on an actor. It is kept to two cache lines, since a crowd has so many.
type Active struct {
	rules  *EffectRules
	target *Actor
	*details
	From   def.Entity
	stacks int32

	inhibited, removed bool
	// timed is set if it expires. soleClaim stands for one claim, by the feature of By, until it gets a second stack.
	timed, soleClaim bool
	pulse            clock.Timer

	expiry    clock.Timer
	start     int64
	serial    uint64
	Level     float64
	By        *def.Origin
	loans     int32 // stacks that a giver will take back
	switching uint8 // how many calls of setInhibited are under way
}

// details is what most effects do without. Those share the system's empty one, so whoever adds to it goes through own.
type details struct {
	Values, Payload *plain.Table
	Item            *def.ItemHandle
	varying         []amount     // one per modifier, unless the rules fix them
	claims          []claim      // the stacks that are no loans
	shown           *EffectRules // the rules whose cues are active, or nil
	owedCues        int          // executions under way whose cues are yet to be sent
	grants          []*Grant
	// newestDuration is what the newest application would have lasted alone. It is zero unless earlier ones
	// have a say in the end, which then cannot be worked out again from the definition.
	newestDuration int64
}

func (e *Active) own() *details {
	if e.details == &e.target.system.noDetails {
		e.details = &details{}
	}
	return e.details
}

// application returns the newest application.
func (e *Active) application() Application {
	return Application{From: e.From, Level: e.Level, Values: e.Values, Payload: e.Payload, By: e.By, Item: e.Item, target: e.target}
}

// take makes an application the newest.
func (e *Active) take(app *Application, amounts []amount) {
	e.From, e.Level, e.By = app.From, app.Level, app.By
	if app.Values != e.Values || app.Payload != e.Payload || app.Item != e.Item {
		d := e.own()
		d.Values, d.Payload, d.Item = app.Values, app.Payload, app.Item
	}
	e.setAmounts(amounts)
}

// amounts holds one for each modifier. Only those of captures and formulas may be changed.
func (e *Active) amounts() []amount {
	if e.rules.fixed != nil {
		return e.rules.fixed
	}
	return e.varying
}

func (e *Active) setAmounts(amounts []amount) {
	if e.rules.fixed == nil {
		e.own().varying = append(e.varying[:0], amounts...)
	}
}

func (e *Active) duration() int64 {
	if e.timed {
		return e.expiry.Deadline - e.start
	}
	return forever
}

func (e *Active) remaining() int64 {
	if e.timed {
		return max(0, e.expiry.Deadline-e.target.system.Clock.Now)
	}
	return forever
}

func (e *Active) setNewestDuration(duration int64) {
	if duration != e.newestDuration {
		e.own().newestDuration = duration
	}
}

func (e *Active) holder(m *Magnitude) *Actor { return holder(m, e.target, e.From) }

func (e *Active) running() bool { return !e.removed && !e.inhibited }

func (e *Active) describe() def.ActiveEffect {
	remaining := math.Inf(1)
	if e.timed {
		remaining = clock.Seconds(e.remaining())
	}
	return def.ActiveEffect{
		Handle: def.EffectHandle{Target: e.target.Entity, Serial: e.serial}, Effect: e.rules.Slot.ID, Source: e.From,
		Level: e.Level, Stacks: int(e.stacks), Remaining: remaining, Inhibited: e.inhibited,
	}
}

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

// HasEffects reports whether the actor has a lasting effect.
func (a *Actor) HasEffects() bool { return len(a.effects) > 0 }

// Cues returns the tags of the cues that are active on the actor, oldest first, once for each effect.
func (a *Actor) Cues() (ids []tag.ID) {
	for _, e := range a.effects {
		if e.shown != nil {
			ids = append(ids, e.shown.Cues...)
		}
	}
	return ids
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
