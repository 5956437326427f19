package ability

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// An application first meets immunity, the requirements and its chance, and then the handlers of features (see terms.go).
// Then all of its magnitudes are worked out, which
// may run scripts or fail. Only then does anything change: an instant effect executes, and a lasting one becomes an
// Active or adds a stack to one. Last, the effects that it removes go, and its cues are sent.

// Application is one application of an effect.
type Application struct {
	// From is the source, which may be gone. Zero means the target.
	From  def.Entity
	Level float64
	// Values holds the numbers for caller values. Payload is for the effect's scripts and cues. Either may be nil.
	Values, Payload *plain.Table
	// By is where a script applied it, or nil if none did.
	By *def.Origin
	// Item is the stack that it came of, or nil.
	Item *def.ItemHandle
	// Terms is nil unless the caller gives a duration or stacks. The application may change it.
	Terms *Terms

	target *Actor
	// serial is that of the lasting effect that it has become, or zero.
	serial uint64
}

// forScript returns what a formula, an execute or an on_execute is told, for the definition with this ID and these tags.
func (app *Application) forScript(id string, tags []string, stacks int) *def.Execution {
	x := &def.Execution{
		Target:  app.target.Entity,
		Source:  app.From,
		Effect:  id,
		Tags:    tags,
		Level:   app.Level,
		Stacks:  stacks,
		Values:  app.Values,
		Payload: app.Payload,
		Item:    itemOf(app.Item),
	}
	if app.serial != 0 {
		x.Handle = def.EffectHandle{Target: x.Target, Serial: app.serial}
	}
	return x
}

// Apply applies an effect. It returns the serial of the active effect, or a fresh one for an instant effect, or else the
// reason for a refusal. After an error nothing has changed.
func (s *System) Apply(target *Actor, slot *EffectSlot, app *Application) (serial uint64, refusal string, err error) {
	return s.apply(target, slot, app, false)
}

// apply is Apply, or Lend if loan is set. It sets the application's target, and its source if it has none.
func (s *System) apply(target *Actor, slot *EffectSlot, app *Application, loan bool) (serial uint64, refusal string, err error) {
	if s.effectDepth >= maxEffectDepth {
		return 0, "", s.Overrun(fmt.Sprintf("effects are nested more than %d deep at %s", maxEffectDepth, slot.ID))
	}
	if err := s.Enter(); err != nil {
		return 0, "", err
	}
	s.effectDepth++
	s.Work.Add(int64(len(target.effects))) // it reads each of them several times

	app.target = target
	if app.From == 0 {
		app.From = target.Entity
	}

	r := slot.Current
	refusal = target.refusalOf(r)
	switch {
	case refusal != "":
	case r.hasConditions || app.Terms != nil || len(s.Listeners.Effects) > 0 || s.Swap.Restores:
		serial, refusal, err = s.applyIfAgreed(slot, app, loan)
	case r.Duration != nil:
		serial, refusal, err = s.applyLasting(slot, app, loan)
	default:
		serial, refusal, err = s.applyInstant(r, app)
	}
	if refusal != "" {
		refused := s.Journal.Add(event.EffectRefused, target.Entity, slot.ID)
		refused.Text = refusal
		refused.Source = app.From
	}

	s.effectDepth--
	s.Leave()
	return serial, refusal, err
}

// applyIfAgreed is the rest of apply where the source's tags, chance, a caller or handlers have a say.
func (s *System) applyIfAgreed(slot *EffectSlot, app *Application, loan bool) (serial uint64, refusal string, err error) {
	r := slot.Current
	if r.RequiresOfSource != nil && !r.RequiresOfSource.Matches(s.tagsOf(app.From)) {
		return 0, "requires", nil
	}
	if r.Chance != nil {
		refusal, err = s.rollChance(r, app)
	}
	if refusal == "" && err == nil {
		refusal, err = s.agreeTerms(r, app, loan)
	}
	if refusal != "" || err != nil {
		return 0, refusal, err
	}

	owed := len(s.notices)
	if r.Duration != nil {
		serial, refusal, err = s.applyLasting(slot, app, loan)
	} else {
		serial, refusal, err = s.applyInstant(r, app)
	}
	if len(s.notices) > owed {
		s.tellHandlers(owed)
		s.dropNotice()
	}
	return serial, refusal, err
}

// refusalOf returns why the actor refuses an effect, or "". It runs no script and draws no random number.
func (a *Actor) refusalOf(r *EffectRules) string {
	if a.Dying {
		return "destroyed"
	}
	if a.immunities > 0 && a.isImmuneTo(r) {
		return "immune"
	}
	if !r.RequiresToApply.Matches(&a.Tags) || r.RemovedBy != nil && r.RemovedBy.Matches(&a.Tags) {
		return "requires"
	}
	return ""
}

func (a *Actor) isImmuneTo(r *EffectRules) bool {
	return slices.ContainsFunc(a.effects, func(e *Active) bool {
		return e.rules.ImmuneTo != nil && !e.inhibited && e.rules.ImmuneTo.Matches(&r.Identity)
	})
}

// tagsOf returns the tags of an entity, which may be gone.
func (s *System) tagsOf(e def.Entity) *tag.Set {
	if a := s.host.Actor(e); a != nil {
		return &a.Tags
	}
	return s.host.LastTags(e)
}

// rollChance returns "chance" if an effect's odds go against it. Odds that leave no doubt draw no random number.
func (s *System) rollChance(r *EffectRules, app *Application) (refusal string, err error) {
	odds, err := app.evaluate(r.Chance, r.Def.ID, r.Def.Tags, 1)
	if err != nil || odds.value >= 1 {
		return "", err
	}
	if odds.value <= 0 {
		return "chance", nil
	}
	roll := stream.Float(s.Streams.Get("chance " + r.Def.ID))
	if roll >= odds.value {
		return "chance", nil
	}
	return "", nil
}

// applyInstant executes an effect that has no duration, once.
func (s *System) applyInstant(r *EffectRules, app *Application) (serial uint64, refusal string, err error) {
	var room [4]amount
	stacks := app.stacks()
	amounts, err := app.evaluateModifiers(r, stacks, room[:0])
	if err != nil {
		return 0, "", err
	}
	if app.target.Dying { // a formula destroyed it
		return 0, "destroyed", nil
	}

	if len(s.Listeners.Effects) > 0 {
		serial = s.Serial() // the handlers may need it before the end
		s.oweApplied(r, app, serial)
	}
	s.journalApplied(r, app, stacks)
	s.execute(r, app, amounts, stacks)
	if r.hasSequel {
		s.removeOthers(r, app.target, nil)
		s.sendCues(r, app, cue.Execute, amounts, stacks)
	}
	if serial == 0 {
		serial = s.Serial()
	}
	return serial, "", nil
}

// applyLasting gives the target an instance of an effect that has a duration, or adds a stack to the one that it has.
func (s *System) applyLasting(slot *EffectSlot, app *Application, loan bool) (serial uint64, refusal string, err error) {
	r := slot.Current
	stacks := 1
	if r.canStack || app.Terms != nil {
		stacks = app.stacksAfter(slot)
	}
	var room [4]amount
	amounts, err := app.evaluateModifiers(r, stacks, room[:0])
	if err != nil {
		return 0, "", err
	}
	times := r.fixedTimes
	if times.duration == 0 || app.Terms != nil {
		times, err = app.evaluateTimes(r, stacks)
	}
	if err != nil {
		return 0, "", err
	}

	// A formula may have destroyed the target, or added or removed the instance.
	if app.target.Dying {
		return 0, "destroyed", nil
	}
	var e *Active
	if r.canStack {
		e = app.stacksOn(slot)
	}
	if r.hasLiveCapture {
		if err := app.checkCycle(r, e); err != nil {
			return 0, "", err
		}
	}

	mark := len(s.pending)
	next := sequel{executes: r.Def.ExecuteOnApply}
	if e == nil {
		e = s.addEffect(r, app, amounts, times, loan)
	} else {
		if e.atLimit() && app.bequest() == nil {
			refused := s.overflow(e, app)
			if refused {
				return 0, "overflow", nil
			}
		}
		next = sequel{executes: r.Def.Stacking.ExecuteOnStack, stacked: !e.atLimit()}
		s.addStack(e, app, amounts, times)
		e.noteGiver(app, loan)
	}
	app.serial = e.serial
	if app.Terms != nil || e.adjustments != nil || e.sway != 0 {
		e.noteTerms(app.Terms)
	}
	if b := app.bequest(); b != nil {
		s.succeed(e, b)
	}
	if len(s.Listeners.Effects) > 0 {
		s.oweApplied(r, app, e.serial)
	}
	s.journalApplied(r, app, int(e.stacks))
	s.settle(mark)

	next.executes = next.executes && r.isPeriodic()
	if r.hasSequel || next.executes {
		s.finishLasting(e, r, app, amounts, next)
	}
	return e.serial, "", nil
}

// sequel is what is to follow an application of a lasting effect.
type sequel struct {
	executes bool
	// stacked is set if it has added stacks to an instance that was there.
	stacked bool
}

// finishLasting does what follows once a lasting effect is on its target and the watchers have heard: its abilities, its
// OnApply or OnStack, its first execution, its removals and its cues. Any of these may end or inhibit it.
func (s *System) finishLasting(e *Active, r *EffectRules, app *Application, amounts []amount, next sequel) {
	if r.RemovedBy != nil {
		s.reviewEffects(app.target)
	}
	if len(r.GrantsAbilities) > 0 {
		s.syncGrants(e)
	}

	if r.hasHooks && !app.isSilent() {
		s.runOwedOnApply(e)
		if next.stacked {
			s.tellStacked(e)
		}
		// The hook may have changed the effect.
		app.Level = e.Level
		app.Values = e.Values
		amounts = slices.Clone(e.amounts())
	}
	executes := next.executes && e.running()
	stacks := int(e.stacks)
	if executes {
		e.oweCues()
		s.execute(r, app, amounts, stacks)
	}
	if r.Removes != nil {
		s.removeOthers(r, app.target, e)
	}

	s.syncCues(e)
	if executes && e.owedCues > 0 {
		s.sendOwedCues(e, r, app, amounts, stacks)
	}
}

func (s *System) journalApplied(r *EffectRules, app *Application, stacks int) {
	applied := s.Journal.Add(event.EffectApplied, app.target.Entity, r.Def.ID)
	applied.Source = app.From
	applied.Value = float64(stacks)
	applied.Text = "instant"
	if r.Duration != nil {
		applied.Text = "lasting"
	}
}

// removeOthers carries out an effect's "removes". Self is its own instance, or nil if it is instant. That is spared, and
// removes nothing if it is inhibited.
func (s *System) removeOthers(r *EffectRules, a *Actor, self *Active) {
	if r.Removes == nil || self != nil && self.inhibited {
		return
	}
	kernel.Each(a.effects, func(e *Active) {
		if e != self && r.Removes.Matches(&e.rules.Identity) {
			s.remove(e, "removed")
		}
	})
}

// Accepts reports whether an effect is of use to the actor: it would not be refused outright, and if all
// it does is modify attributes, the actor has one of them. Pickups ask before they are taken.
func (a *Actor) Accepts(r *EffectRules) bool {
	if a.refusalOf(r) != "" {
		return false
	}
	isHeld := func(m Modifier) bool {
		return a.attribute(m.Attribute) != nil && (r.Duration != nil || m.When.Matches(&a.Tags))
	}
	doesMore := r.Def.Execute != nil || r.hasHooks || len(r.GrantsTags) > 0 || len(r.GrantsAbilities) > 0
	return len(r.Modifiers) == 0 || doesMore || slices.ContainsFunc(r.Modifiers, isHeld)
}
