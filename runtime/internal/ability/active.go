package ability

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Active is one instance of a lasting effect on an actor. From, Level, By, Values, Payload and Item are those of its
// newest [Application].
//
// A crowd has so many of these that the fields are ordered to fit two cache lines, with those that a periodic execution
// reads in the first.
type Active struct {
	// rules is the version of the definition whose tags and modifiers it has given. Refit moves it to the next.
	rules  *EffectRules
	target *Actor
	*details
	From   def.Entity
	stacks int32

	// inhibited is set while the target's tags fail requires.ongoing: see inhibition.go.
	inhibited bool
	// removed is set once it is off its target, for code that was holding it while a script ran.
	removed bool
	// timed is set unless it is infinite.
	timed bool
	// soleClaim stands for a list of one claim, of one stack, by the feature of By. That saves most effects their details.
	soleClaim bool
	// period is due at the next periodic execution.
	period clock.Timer

	expiry clock.Timer
	// start is when the duration last began, in microseconds.
	start  int64
	serial uint64
	Level  float64
	By     *def.Origin
	// loans counts the applications that a giver will take back: see claim.go.
	loans int32
	// switching counts the calls of setInhibited that are under way.
	switching uint8
}

// details is the part of an active effect that most do without. Those share the system's empty one, which must stay
// empty: call [Active.own] to add to it.
type details struct {
	Values, Payload *plain.Table
	Item            *def.ItemHandle
	varying         []amount     // one for each modifier, unless the rules have fixedAmounts
	claims          []claim      // who applied the stacks that are not loans
	shown           *EffectRules // the rules whose cues are active, or nil
	owedCues        int          // how many executions under way have yet to send their cues
	grants          []*Grant     // the abilities that it has granted
	// newestDuration is what the newest application would have lasted alone. It is zero unless earlier ones
	// have a say in the end, which then cannot be worked out again from the definition.
	newestDuration int64
}

// own returns the effect's details, which from now on it shares with no other.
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

// setApplication makes an application the newest, with the amounts that were worked out for it.
func (e *Active) setApplication(app *Application, amounts []amount) {
	e.From = app.From
	e.Level = app.Level
	e.By = app.By
	if app.Values != e.Values || app.Payload != e.Payload || app.Item != e.Item {
		d := e.own()
		d.Values = app.Values
		d.Payload = app.Payload
		d.Item = app.Item
	}
	e.setAmounts(amounts)
}

// amounts returns one for each modifier. The list may be shared with other effects, so the caller must not change it.
func (e *Active) amounts() []amount {
	if e.rules.fixedAmounts != nil {
		return e.rules.fixedAmounts
	}
	return e.varying
}

// setAmounts keeps a copy of the amounts, unless the rules have them already.
func (e *Active) setAmounts(amounts []amount) {
	if e.rules.fixedAmounts == nil {
		e.own().varying = append(e.varying[:0], amounts...)
	}
}

// duration returns the microseconds from its start to its end, or forever.
func (e *Active) duration() int64 {
	if e.timed {
		return e.expiry.Deadline - e.start
	}
	return forever
}

// remaining returns the microseconds from now to its end, or forever.
func (e *Active) remaining() int64 {
	if e.timed {
		return max(0, e.expiry.Deadline-e.target.system.Clock.Now)
	}
	return forever
}

// setNewestDuration leaves shared details alone if the value is zero already.
func (e *Active) setNewestDuration(duration int64) {
	if duration != e.newestDuration {
		e.own().newestDuration = duration
	}
}

// running reports whether the effect gives its modifiers, tags, abilities and cues.
func (e *Active) running() bool { return !e.removed && !e.inhibited }

func (e *Active) describe() def.ActiveEffect {
	remaining := math.Inf(1)
	if e.timed {
		remaining = clock.Seconds(e.remaining())
	}
	return def.ActiveEffect{
		Handle:    def.EffectHandle{Target: e.target.Entity, Serial: e.serial},
		Effect:    e.rules.Slot.ID,
		Source:    e.From,
		Level:     e.Level,
		Stacks:    int(e.stacks),
		Remaining: remaining,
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
