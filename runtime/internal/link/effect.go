package link

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

func (p place) attributeSet(d *def.AttributeSet) *ability.SetRules {
	set := &ability.SetRules{Def: d, At: p.Origin, Attributes: make([]ability.AttributeRules, len(d.Attributes))}
	for i := range d.Attributes {
		a := &d.Attributes[i]
		at := p.in(a.Name)
		at.in("base").finite(a.Base)
		r := ability.AttributeRules{
			Def: a, At: at.Origin, Slot: p.Attributes.Slot(a.Name),
			Min: at.in("min").bound(a.Min, math.Inf(-1)), Max: at.in("max").bound(a.Max, math.Inf(1)),
		}
		if r.Min.Number > r.Max.Number {
			at.in("min").fail(fmt.Sprintf("min is %v, which is above the max of %v", r.Min.Number, r.Max.Number), "swap them")
		}
		if a.Meta && a.Base != 0 {
			at.in("base").fail("a meta attribute rests at zero", "remove its base")
		}
		if slices.ContainsFunc(d.Attributes[:i], func(b def.Attribute) bool { return b.Name == a.Name }) {
			at.fail("the attribute is in the set twice", "remove one")
		}
		set.Attributes[i] = r
	}
	return set
}

func (p place) bound(b *def.Bound, none float64) ability.Bound {
	switch {
	case b == nil:
		return ability.Bound{Number: none}
	case b.Attribute != "":
		return ability.Bound{Attribute: p.attribute(b.Attribute), Number: none}
	}
	p.finite(b.Number)
	return ability.Bound{Number: b.Number}
}

// checkBounds reports the attributes that bound each other within one set.
func (l *linker) checkBounds(f *def.Feature) {
	for _, d := range f.AttributeSets {
		l.checkBoundsOf(l.AttributeSets.Slot(d.ID).Staged)
	}
}

// checkBoundsOf reports the first cycle of bounds among some sets that one entity holds.
func (l *linker) checkBoundsOf(sets ...*ability.SetRules) {
	rules := map[ability.Attribute]*ability.AttributeRules{}
	for _, set := range sets {
		for i := range set.Attributes {
			rules[set.Attributes[i].Slot] = &set.Attributes[i]
		}
	}
	done := map[*ability.AttributeRules]bool{}
	var visit func(r *ability.AttributeRules, path []string)
	visit = func(r *ability.AttributeRules, path []string) {
		if r == nil || done[r] {
			return
		}
		if i := slices.Index(path, r.Def.Name); i >= 0 {
			l.placeOf(r.At).fail("bounds form a cycle: "+strings.Join(append(path[i:], r.Def.Name), " → "), "bound one of them by a number")
			return
		}
		path = append(path, r.Def.Name)
		visit(rules[r.Min.Attribute], path)
		visit(rules[r.Max.Attribute], path)
		done[r] = true
	}
	for _, set := range sets {
		for i := range set.Attributes {
			visit(&set.Attributes[i], nil)
		}
	}
}

func (p place) effect(d *def.Effect) *ability.EffectRules {
	r := &ability.EffectRules{
		Def: d, Slot: p.Effects.Slot(d.ID), At: p.Origin, PeriodMicros: p.in("period").period(d.Period), GrantsTags: p.in("grants_tags").tags(d.GrantsTags),
		GrantsAbilities: p.in("grants_abilities").grants(d.GrantsAbilities),
		RequiresToApply: p.in("requires.apply").query(d.RequiresToApply), RequiresOngoing: p.in("requires.ongoing").query(d.RequiresOngoing),
		RemovedBy: p.in("requires.remove").query(d.RemovedBy), Blocks: p.in("blocks").query(d.Blocks),
		ImmuneTo: p.in("immune_to").query(d.ImmuneTo), Removes: p.in("removes").query(d.Removes),
	}
	r.Identity = p.tagSet(p.in("tags").tags(d.Tags), r.GrantsTags)
	switch seconds, fixed := d.Duration.(def.Number); {
	case fixed && !(seconds > 0):
		p.in("duration").fail(fmt.Sprintf("a duration of %v s is too short", seconds), "give more than zero, or leave it out for an instant effect")
		fallthrough
	case fixed:
		r.Duration = &ability.Magnitude{Number: float64(seconds)}
	case d.Duration != nil:
		r.Duration = new(p.in("duration").magnitude(d.Duration))
	}
	if d.Chance != nil {
		r.Chance = new(p.in("chance").magnitude(d.Chance))
		p.in("chance").within(r.Chance.Number, 0, 1)
	}
	for i, m := range d.Modifiers {
		at := p.in("modifiers").entry(i)
		if m.Operation > def.Override {
			at.fail("unknown operation", "")
			continue
		}
		r.Modifiers = append(r.Modifiers, ability.Modifier{
			Attribute: at.in("attribute").attribute(m.Attribute), Operation: m.Operation, Channel: m.Channel,
			Strongest: m.Strongest, Magnitude: at.in(m.Operation.String()).magnitude(m.Magnitude),
		})
	}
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
	p.checkCompanions(d)
	return r
}

// checkLifetime reports the fields that can do nothing, given how long an effect lasts.
func (p place) checkLifetime(d *def.Effect) {
	if d.Duration != nil {
		if d.Execute != nil && d.Period == 0 {
			p.in("execute").warn("a lasting effect without a period never executes", "give it a period, or remove its duration")
		}
		return
	}
	const cure = `give the effect a duration in seconds, or "infinite"`
	if d.Period != 0 {
		p.in("period").fail("an instant effect cannot have a period", cure)
	}
	for _, field := range []struct {
		name string
		set  bool
	}{
		{"grants_tags", len(d.GrantsTags) > 0}, {"grants_abilities", len(d.GrantsAbilities) > 0}, {"blocks", d.Blocks != nil},
		{"immune_to", d.ImmuneTo != nil}, {"requires.ongoing", d.RequiresOngoing != nil}, {"stacking", d.Stacking != nil},
	} {
		if field.set {
			p.in(field.name).warn("this does nothing on an instant effect", cure)
		}
	}
}

// checkCompanions reports the fields that can do nothing without another.
func (p place) checkCompanions(d *def.Effect) {
	executes := d.Duration == nil || d.Period != 0
	idle := func(at place, set bool, message, hint string) {
		if set {
			at.warn(message, hint)
		}
	}
	const noPeriod, addPeriod = "this does nothing without a period", "give the effect a period, or remove this"
	idle(p.in("execute_on_apply"), d.ExecuteOnApply && !executes, noPeriod, addPeriod)
	idle(p.in("on_resume"), d.OnResume != def.KeepRhythm && d.Period == 0, noPeriod, addPeriod)
	if s := d.Stacking; s != nil && d.Duration != nil {
		idle(p.in("stacking.execute_on_stack"), s.ExecuteOnStack && !executes, noPeriod, addPeriod)
		idle(p.in("stacking.overflow"), s.Limit == 0 && (s.DenyOverflow || s.ClearOnOverflow || len(s.OverflowEffects) > 0),
			"a stack without a limit never overflows", "give stacking a limit")
	}
	const onBase = "this does nothing on an instant or periodic effect, whose modifiers change the base one after another"
	for i, m := range d.Modifiers {
		at := p.in("modifiers").entry(i)
		idle(at.in("strongest"), executes && m.Strongest != "", onBase, "to keep one of several effects, use stacking or removes")
		idle(at.in("channel"), executes && m.Channel != 0, onBase, "list the modifiers in the order they should run")
	}
}

func (p place) magnitude(m def.Magnitude) ability.Magnitude {
	switch m := m.(type) {
	case def.Number:
		p.finite(float64(m))
		return ability.Magnitude{Number: float64(m)}
	case def.Curve:
		if len(m) == 0 {
			p.in("curve").fail("a curve needs a key", "write it as { {1, 10}, {2, 20} }")
		}
		for i, key := range m {
			at := p.in("curve").entry(i)
			if at.finite(key.Level, key.Value); i > 0 && key.Level <= m[i-1].Level {
				at.fail(fmt.Sprintf("level %v comes after level %v", key.Level, m[i-1].Level), "put the levels in ascending order")
			}
		}
	case def.CallerValue:
		p.in("default").finite(ability.Level(m.Default))
	case def.Capture:
		p.finite(ability.Level(m.Coefficient), m.Pre, m.Post)
		return ability.Magnitude{Source: m, Captured: p.in("attribute").attribute(m.Attribute), Capture: m}
	case def.Formula:
	default:
		p.fail("the magnitude is missing", "")
	}
	return ability.Magnitude{Source: m}
}
