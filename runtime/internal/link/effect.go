package link

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func linkEffect(p place, d *def.Effect) *ability.EffectRules {
	source := func(r *ability.EffectRules) (def.Origin, *def.Effect) { return r.At, r.Def }
	return linkOrKeep(p, &p.Effects, d, p.reuse, place.effect, source)
}

// effect checks an effect, and returns new rules for it. The rules hold the definition, so a field needs a line here
// only if it has a range to check, or names a tag or another definition.
func (p place) effect(d *def.Effect) *ability.EffectRules {
	r := &ability.EffectRules{
		Def:              d,
		Slot:             p.Effects.Slot(d.ID),
		At:               p.Origin,
		PeriodMicros:     p.in("period").period(d.Period),
		GrantsTags:       p.in("grants_tags").tags(d.GrantsTags),
		GrantsAbilities:  p.in("grants_abilities").abilityGrants(d.GrantsAbilities),
		RequiresToApply:  p.in("requires.apply").query(d.RequiresToApply),
		RequiresOngoing:  p.in("requires.ongoing").query(d.RequiresOngoing),
		RemovedBy:        p.in("requires.remove").query(d.RemovedBy),
		RequiresOfSource: p.in("requires.source").query(d.RequiresOfSource),
		Clock:            p.in("clock").optionalTag(d.Clock),
		Blocks:           p.in("blocks").query(d.Blocks),
		ImmuneTo:         p.in("immune_to").query(d.ImmuneTo),
		Removes:          p.in("removes").query(d.Removes),
	}
	r.Identity = p.tagSet(p.in("tags").tags(d.Tags), r.GrantsTags)
	r.Duration = p.in("duration").duration(d.Duration)
	p.in("period").computedPeriod(d, r)
	if d.Chance != nil {
		r.Chance = new(p.in("chance").magnitude(d.Chance))
		p.in("chance").within(r.Chance.Number, 0, 1)
	}
	r.Modifiers = p.in("modifiers").modifiers(d.Modifiers)
	for i, name := range d.Cues {
		r.Cues = append(r.Cues, p.in("cues").entry(i).cueTag(name))
	}
	if d.Stacking != nil {
		p.in("stacking.limit").atLeast(float64(d.Stacking.Limit), 0)
		for i, id := range d.Stacking.OverflowEffects {
			r.OverflowEffects = append(r.OverflowEffects, find(p.in("stacking.overflow.effects").entry(i), &p.Effects, id))
		}
	}
	r.Prepare()
	p.checkLifetime(d)
	p.checkDependentFields(d)
	return r
}

// computedPeriod finishes the period of an effect that has a clock, or a magnitude for it.
func (p place) computedPeriod(d *def.Effect, r *ability.EffectRules) {
	switch period := d.ComputedPeriod.(type) {
	case nil:
	case def.Number:
		r.PeriodMicros = p.period(float64(period))
	default:
		r.Period = new(p.magnitude(period))
		r.PeriodMicros = ability.Computed
	}
	if r.Clock != 0 && r.PeriodMicros > 0 {
		r.PeriodMicros = clock.RoundUp(r.PeriodMicros)
	}
}

func hasPeriod(d *def.Effect) bool { return d.Period != 0 || d.ComputedPeriod != nil }

// optionalTag returns zero for an empty name.
func (p place) optionalTag(name string) tag.ID {
	if name == "" {
		return 0
	}
	return p.tag(name)
}

// duration returns nil for an instant effect. Unlike any other magnitude, a duration may be infinite.
func (p place) duration(d def.Magnitude) *ability.Magnitude {
	if d == nil {
		return nil
	}
	seconds, isNumber := d.(def.Number)
	if !isNumber {
		return new(p.magnitude(d))
	}
	if !(seconds > 0) { // which NaN is not
		const hint = "give more than zero, or leave it out for an instant effect"
		p.fail(fmt.Sprintf("a duration of %v s is too short", seconds), hint)
	}
	return &ability.Magnitude{Number: float64(seconds)}
}

// modifiers links an effect's modifiers. It leaves out those whose operation is unknown.
func (p place) modifiers(list []def.Modifier) (modifiers []ability.Modifier) {
	for i, d := range list {
		at := p.entry(i)
		if d.Operation > def.Override {
			at.fail("unknown operation", "")
			continue
		}
		modifiers = append(modifiers, ability.Modifier{
			Attribute: at.in("attribute").attribute(d.Attribute),
			Operation: d.Operation,
			Channel:   d.Channel,
			Strongest: d.Strongest,
			When:      at.in("when").query(d.When),
			Magnitude: at.in(d.Operation.String()).magnitude(d.Magnitude),
		})
	}
	return modifiers
}

// checkLifetime reports the fields that can do nothing, given how long an effect lasts.
func (p place) checkLifetime(d *def.Effect) {
	if d.Duration != nil {
		if d.Execute != nil && !hasPeriod(d) {
			p.in("execute").warn("a lasting effect without a period never executes", "give it a period, or remove its duration")
		}
		return
	}
	const hint = `give the effect a duration in seconds, or "infinite"`
	if hasPeriod(d) {
		p.in("period").fail("an instant effect cannot have a period", hint)
	}
	const message = "this does nothing on an instant effect"
	p.in("grants_tags").warnIf(len(d.GrantsTags) > 0, message, hint)
	p.in("grants_abilities").warnIf(len(d.GrantsAbilities) > 0, message, hint)
	p.in("blocks").warnIf(d.Blocks != nil, message, hint)
	p.in("immune_to").warnIf(d.ImmuneTo != nil, message, hint)
	p.in("requires.ongoing").warnIf(d.RequiresOngoing != nil, message, hint)
	p.in("stacking").warnIf(d.Stacking != nil, message, hint)
	p.in("clock").warnIf(d.Clock != "", message, hint)
	p.in("on_apply").warnIf(d.OnApply != nil, message, "use execute, or "+hint)
	p.in("on_stack").warnIf(d.OnStack != nil, message, hint)
	p.in("on_remove").warnIf(d.OnRemove != nil, message, hint)
}

// checkDependentFields reports the fields that can do nothing without another.
func (p place) checkDependentFields(d *def.Effect) {
	const noPeriod = "this does nothing without a period"
	const addPeriod = "give the effect a period, or remove this"
	executes := d.Duration == nil || hasPeriod(d)
	p.in("execute_on_apply").warnIf(d.ExecuteOnApply && !executes, noPeriod, addPeriod)
	p.in("on_resume").warnIf(d.OnResume != def.KeepRhythm && !hasPeriod(d), noPeriod, addPeriod)
	if s := d.Stacking; s != nil && d.Duration != nil {
		p.in("stacking.execute_on_stack").warnIf(s.ExecuteOnStack && !executes, noPeriod, addPeriod)
		handlesOverflow := s.DenyOverflow || s.ClearOnOverflow || len(s.OverflowEffects) > 0
		if handlesOverflow && s.Limit == 0 {
			p.in("stacking.overflow").warn("a stack without a limit never overflows", "give stacking a limit")
		}
	}
	if !executes {
		return
	}
	const onBase = "this does nothing on an instant or periodic effect, whose modifiers change the base one after another"
	for i, m := range d.Modifiers {
		at := p.in("modifiers").entry(i)
		at.in("strongest").warnIf(m.Strongest != "", onBase, "to keep one of several effects, use stacking or removes")
		at.in("channel").warnIf(m.Channel != 0, onBase, "list the modifiers in the order they should run")
	}
}
