package ability

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Terms is how an application differs from what its definition alone would make of it. A caller may give some, and the
// Applying handlers of features change them. Most applications have none.
type Terms struct {
	// Stacks is how many it adds. Zero means 1.
	Stacks int
	// Duration is in seconds or events, and may be infinite. It is nil unless a script has had a say in it.
	Duration *float64

	// worked is the definition's duration in microseconds if that has been worked out for the handlers, and otherwise zero.
	worked int64
	// silent is set if no hook or handler is to hear of the application.
	silent bool
	// data is what a new instance inherits, or nil.
	data *plain.Table
	// bequest is set if it takes the place of another: see succession.go.
	bequest     *bequest
	sway        sway
	adjustments adjustments
	// joinsUpTo, if set, is the serial of the newest instance that it may add stacks to. The effects of one import all get the
	// same source, and would otherwise overwrite each other.
	joinsUpTo uint64
	// loan is the serial of the large loan that it has become, or zero.
	loan uint64
}

// stacks returns how many the application adds.
func (app *Application) stacks() int {
	if app.Terms == nil {
		return 1
	}
	return max(1, min(app.Terms.Stacks, mostCounted))
}

func (t *Terms) mayJoin(e *Active) bool {
	return t == nil || t.joinsUpTo == 0 || e.serial <= t.joinsUpTo
}

func (app *Application) isSilent() bool { return app.Terms != nil && app.Terms.silent }

// givesDuration reports whether its duration is not simply the definition's.
func (app *Application) givesDuration() bool { return app.Terms != nil && app.Terms.Duration != nil }

// audience is what a feature's handlers of effects or abilities hear of.
type audience struct {
	At def.Origin
	// To is what an actor's spawn tags must match, and Tags those of the effect or ability. Either may be nil.
	To, Tags *tag.Query
}

func (h *audience) hears(a *Actor, tags *tag.Set) bool {
	return h.Tags.Matches(tags) && h.To.Matches(&a.Profile.SpawnTags)
}

// EffectHandlers is a linked action.on_effect.
type EffectHandlers struct {
	_ struct{} `snapshot:"fixed"`

	audience
	Def *def.OnEffect
}

// agreeTerms shows an application to the Applying handlers. It may refuse it, for "script" or for its "duration".
func (s *System) agreeTerms(r *EffectRules, app *Application, loan bool) (refusal string, err error) {
	if s.Swap.Restores {
		app.Terms = cmp.Or(app.Terms, &Terms{})
		s.inherit(r.Slot, app, loan)
	}

	a := app.target
	for _, h := range s.Listeners.Effects {
		if h.Def.Applying == nil || app.isSilent() || !h.hears(a, &r.Identity) {
			continue
		}
		if err := app.prepareTerms(r); err != nil {
			return "", err
		}
		allowed := a.Dying || s.askHandler(h, r, app)
		if a.Dying {
			return "destroyed", nil
		}
		if !allowed {
			return "script", nil
		}
	}
	if app.givesDuration() && *app.Terms.Duration <= 0 {
		return "duration", nil
	}
	return "", nil
}

// prepareTerms gives an application terms for handlers to change, and works out its duration once.
func (app *Application) prepareTerms(r *EffectRules) (err error) {
	if app.Terms == nil {
		app.Terms = &Terms{}
	}
	if r.Duration != nil && app.Terms.Duration == nil && app.Terms.worked == 0 {
		app.Terms.worked, err = app.evaluateDuration(r, app.stacksAfter(r.Slot))
	}
	return err
}

// spec returns what a handler is shown.
func (app *Application) spec(r *EffectRules) def.EffectSpec {
	spec := def.EffectSpec{
		Effect: r.Def.ID,
		Tags:   r.Def.Tags,
		Source: app.From,
		Level:  app.Level,
		Stacks: app.stacks(),
		Values: cmp.Or(app.Values.Copy(), &plain.Table{}),
	}
	if duration := app.Terms.seconds(); r.Duration != nil && !math.IsInf(duration, 1) {
		spec.Duration = &duration
	}
	return spec
}

// seconds returns the duration so far of a lasting effect whose terms have been prepared.
func (t *Terms) seconds() float64 {
	if t.Duration != nil {
		return *t.Duration
	}
	return secondsOf(t.worked)
}

// askHandler runs one Applying handler, and takes its changes. One that fails changes nothing, and refuses nothing.
func (s *System) askHandler(h *EffectHandlers, r *EffectRules, app *Application) (allowed bool) {
	spec := app.spec(r)
	target := app.target.Entity
	var err error
	s.beginNaming(app.From)
	failed := true
	s.Run(&h.At, "handlers.applying", func() error {
		allowed, err = h.Def.Applying(target, &spec)
		if err == nil && allowed {
			err = checkSpec(&spec, r)
		}
		failed = err != nil
		return err
	})
	s.endNaming()

	if failed {
		return true
	}
	if !allowed || spec.Stacks <= 0 {
		return false
	}
	app.adopt(&spec, r, &h.At)
	return true
}

// checkSpec returns the fault in what a handler has made of an application, or nil.
func checkSpec(spec *def.EffectSpec, r *EffectRules) error {
	if err := valid.Finite("spec.level", spec.Level); err != nil {
		return err
	}
	if spec.Duration == nil {
		return nil
	}
	if r.Duration == nil {
		return &def.Fault{
			Message: r.Def.ID + " is instant, so it cannot be given a duration",
			Hint:    "change spec.duration only if it is not nil",
		}
	}
	return CheckLength("spec.duration", *spec.Duration)
}

// CheckLength returns the fault of a length of time that is NaN. Any other has a meaning, or is held to one that has.
func CheckLength(what string, seconds float64) error {
	if math.IsNaN(seconds) {
		return &def.Fault{Message: what + " is NaN", Hint: "give a number; 0 / 0 and math.huge * 0 are none"}
	}
	return nil
}

// adopt takes what a handler has changed.
func (app *Application) adopt(spec *def.EffectSpec, r *EffectRules, by *def.Origin) {
	t := app.Terms
	changed := t.adjustments.note(swayedLevel, "level", app.Level, spec.Level, by)
	changed |= t.adjustments.note(swayedStacks, "stacks", float64(app.stacks()), float64(spec.Stacks), by)
	for name, value := range spec.Values.All() {
		if to, isNumber := value.(float64); isNumber {
			changed |= t.adjustments.note(swayedValues, fmt.Sprint("values.", name), r.valueIn(app.Values, name), to, by)
		}
	}
	t.sway |= changed
	app.Level = spec.Level
	t.Stacks = spec.Stacks
	if spec.Values.Size() > 0 || app.Values != nil {
		app.Values = spec.Values
	}
	if r.Duration == nil {
		return
	}

	from := t.seconds()
	to := *cmp.Or(spec.Duration, new(math.Inf(1)))
	t.sway |= t.adjustments.note(swayedEnd, "duration", from, to, by)
	// A reload would work a computed duration out from the new level or values, and not from those that it came of.
	if to != from || changed != 0 && r.Duration.Source != nil {
		t.Duration = &to
	}
}

// noteTerms keeps what an effect must know of the terms of its newest application, which may have none.
func (e *Active) noteTerms(t *Terms) {
	d := e.own()
	d.adjustments = nil
	d.sway = 0
	if t == nil {
		return
	}

	d.adjustments = t.adjustments
	d.sway = t.sway
	if d.data == nil {
		d.data = t.data
	}
}
