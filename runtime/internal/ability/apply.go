package ability

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
)

// Apply applies an effect. It returns the serial of the application, or the reason for a refusal.
// After an error nothing has changed.
func (s *System) Apply(target *Actor, slot *EffectSlot, app *Application) (serial uint64, refusal string, err error) {
	return s.apply(target, slot, app, false)
}

// Lend is Apply for a giver that will take its stack back with Return.
func (s *System) Lend(target *Actor, slot *EffectSlot, app *Application) (serial uint64, refusal string, err error) {
	return s.apply(target, slot, app, true)
}

func (s *System) apply(target *Actor, slot *EffectSlot, app *Application, loan bool) (serial uint64, refusal string, err error) {
	if s.effectDepth >= maxEffectDepth {
		return 0, "", s.Overrun(fmt.Sprintf("effects are nested more than %d deep at %s", maxEffectDepth, slot.ID))
	}
	if err := s.Enter(); err != nil {
		return 0, "", err
	}
	s.effectDepth++
	s.Work.Add(int64(len(target.effects))) // it reads each of them several times
	if app.target = target; app.From == 0 {
		app.From = target.Entity
	}

	r := slot.Current
	if refusal = target.objection(r); refusal == "" && r.Chance != nil {
		refusal, err = s.rollChance(r, app)
	}
	switch {
	case refusal != "" || err != nil:
	case r.Duration != nil:
		serial, refusal, err = s.applyLasting(slot, app, loan)
	default:
		serial, refusal, err = s.applyInstant(r, app)
	}
	if refusal != "" {
		e := s.Journal.Add(event.EffectRefused, target.Entity, slot.ID)
		e.Text, e.Source = refusal, app.From
	}
	s.effectDepth--
	s.Leave()
	return serial, refusal, err
}

// objection returns the reason for a refusal that needs no script and no random number, or "".
func (a *Actor) objection(r *EffectRules) string {
	if a.Dying {
		return "destroyed"
	}
	for _, e := range a.effects {
		if e.rules.ImmuneTo != nil && !e.inhibited && e.rules.ImmuneTo.Matches(&r.Identity) {
			return "immune"
		}
	}
	if !r.RequiresToApply.Matches(&a.Tags) || r.RemovedBy != nil && r.RemovedBy.Matches(&a.Tags) {
		return "requires"
	}
	return ""
}

// Accepts reports whether an effect is of use to the actor: it would not be refused outright, and if all
// it does is modify attributes, the actor has one of them.
func (a *Actor) Accepts(r *EffectRules) bool {
	if a.objection(r) != "" {
		return false
	}
	isHeld := func(m Modifier) bool { return a.attribute(m.Attribute) != nil }
	return len(r.Modifiers) == 0 || slices.ContainsFunc(r.Modifiers, isHeld) || hasOtherUse(r.Def)
}

// noUseAlone lists the fields of an effect that do not make it worth taking when its modifiers would do nothing.
// Any other field does, so a pickup is never left lying for want of an entry here.
var noUseAlone = []string{
	"ID", "Name", "Description", "Icon", "Tags", "Cues", "Modifiers",
	"Duration", "Period", "ExecuteOnApply", "OnResume", "Chance", "Stacking",
	"RequiresToApply", "RequiresOngoing", "RemovedBy", "Blocks", "ImmuneTo", "Removes",
}

func hasOtherUse(d *def.Effect) bool {
	for field, value := range reflect.ValueOf(d).Elem().Fields() {
		isEmpty := value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
		if !isEmpty && !slices.Contains(noUseAlone, field.Name) {
			return true
		}
	}
	return false
}

// rollChance returns "chance" if an effect's odds go against it.
func (s *System) rollChance(r *EffectRules, app *Application) (refusal string, err error) {
	odds, err := app.evaluate(r.Chance, r.Def.ID, r.Def.Tags, 1)
	if err == nil && (odds.value <= 0 || odds.value < 1 && stream.Float(s.Streams.Get("chance "+r.Def.ID)) >= odds.value) {
		refusal = "chance"
	}
	return refusal, err
}

func (s *System) applyInstant(r *EffectRules, app *Application) (uint64, string, error) {
	var room [4]amount
	amounts, err := app.evaluateAll(r, 1, room[:0])
	if err != nil {
		return 0, "", err
	}
	if app.target.Dying {
		return 0, "destroyed", nil
	}
	s.announce(r, app, 1)
	s.execute(r, app, amounts, 1)
	s.applyRemoval(r, app.target, nil)
	s.sendCues(r, app, cue.Execute, amounts, 1)
	return s.Serial(), "", nil
}

func (s *System) announce(r *EffectRules, app *Application, stacks int) {
	e := s.Journal.Add(event.EffectApplied, app.target.Entity, r.Def.ID)
	if e.Source, e.Value, e.Text = app.From, float64(stacks), "instant"; r.Duration != nil {
		e.Text = "lasting"
	}
}

func (s *System) applyLasting(slot *EffectSlot, app *Application, loan bool) (uint64, string, error) {
	r := slot.Current
	stacks := 1
	if e := app.instance(slot); e != nil {
		stacks = e.stacksAfterOneMore()
	}
	var room [4]amount
	amounts, err := app.evaluateAll(r, stacks, room[:0])
	if err != nil {
		return 0, "", err
	}
	duration, err := app.duration(r, stacks)
	if err != nil {
		return 0, "", err
	}
	if app.target.Dying {
		return 0, "destroyed", nil
	}
	e := app.instance(slot)
	if r.follows {
		if err := app.cycle(r, e); err != nil {
			return 0, "", err
		}
	}

	mark := len(s.pending)
	executes := r.Def.ExecuteOnApply
	if e == nil {
		e = s.insert(r, app, amounts, duration, loan)
	} else {
		if int(e.stacks) == e.stacksAfterOneMore() && !s.overflow(e, app) {
			return 0, "overflow", nil
		}
		s.restack(e, app, amounts, duration)
		e.claim(app.By, loan)
		executes = r.Def.Stacking.ExecuteOnStack
	}
	s.announce(r, app, int(e.stacks))
	s.settle(mark)
	if r.RemovedBy != nil {
		s.reviewEffects(app.target)
	}
	if len(r.GrantsAbilities) > 0 {
		s.syncGrants(e)
	}

	executes = executes && r.PeriodMicros != 0 && e.running()
	stacks = int(e.stacks)
	if executes {
		e.oweCues()
		s.execute(r, app, amounts, stacks)
	}
	if r.Removes != nil {
		s.applyRemoval(r, app.target, e)
	}
	s.syncCues(e)
	if executes && e.payCues() {
		s.sendCues(r, app, cue.Execute, amounts, stacks)
	}
	return e.serial, "", nil
}

func (s *System) applyRemoval(r *EffectRules, a *Actor, keep *Active) {
	if r.Removes == nil || keep != nil && keep.inhibited {
		return
	}
	kernel.Each(a.effects, func(e *Active) {
		if e != keep && r.Removes.Matches(&e.rules.Identity) {
			s.remove(e, "removed")
		}
	})
}
