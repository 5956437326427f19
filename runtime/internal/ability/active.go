package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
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
	// loans counts the stacks that a giver will take back: see claim.go.
	loans int32
	// switching counts the calls of setInhibited that are under way.
	switching uint8
	// owesOnApply is set from its coming until its OnApply begins: see hooks.go.
	owesOnApply bool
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
	// keepsDuration and keepsPeriod are set if a reload must not work that length out again, since a script has had a say in it.
	keepsDuration, keepsPeriod bool
	sway                       sway
	// computedPeriod is its period in microseconds, if the rules leave that to each application.
	computedPeriod int64
	// count is the time on its own clock, if it counts events: see counter.go.
	count int64
	// data is for the scripts. It is nil until one asks for it.
	data        *plain.Table
	largeLoans  []largeLoan
	adjustments adjustments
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
	return Application{
		From:    e.From,
		Level:   e.Level,
		Values:  e.Values,
		Payload: e.Payload,
		By:      e.By,
		Item:    e.Item,
		target:  e.target,
		serial:  e.serial,
	}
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
		return max(0, e.expiry.Deadline-e.now())
	}
	return forever
}

// setNewestDuration leaves shared details alone if the value is zero already.
func (e *Active) setNewestDuration(duration int64) {
	if duration != e.newestDuration {
		e.own().newestDuration = duration
	}
}

// setKeepsDuration leaves shared details alone if there is no change.
func (e *Active) setKeepsDuration(keeps bool) {
	if keeps != e.keepsDuration {
		e.own().keepsDuration = keeps
	}
}

// running reports whether the effect gives its modifiers, tags, abilities and cues.
func (e *Active) running() bool { return !e.removed && !e.inhibited }
