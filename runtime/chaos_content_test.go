package runtime_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// The names that random content is made of. An attribute follows only those before it, so there is no
// cycle, and an entity has the last one only while a mod gives it.
var (
	mods       = []string{"m1", "m2", "m3"}
	attributes = []string{"Z", "Y", "Max", "X", "Damage", "Extra"}
	stateTags  = []string{"T", "T.A", "T.A.X", "T.B", "U", "V"}
	eventTags  = []string{"Ev", "Ev.A", "Ev.B"}
	inputTags  = []string{"In.A", "In.B"}
)

const (
	effectsPerMod   = 6
	abilitiesPerMod = 4
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, list ...T) T { return list[d.IntN(len(list))] }

// sometimes returns a value once in n times, and otherwise the zero value.
func sometimes[T any](d dice, n int, value T) (zero T) {
	if d.oneIn(n) {
		return value
	}
	return zero
}

func (d dice) tags(from []string) (list []string) {
	for range d.IntN(3) {
		list = append(list, pick(d, from...))
	}
	return list
}

func (d dice) requirement(n int) *tag.Requirement {
	a, b := pick(d, stateTags...), pick(d, stateTags...)
	return sometimes(d, n, new(pick(d, tag.AnyOf(a, b), tag.NoneOf(a), tag.AllOf(a, b), tag.Requirement{Tag: a, Exact: true})))
}

func (d dice) wait() def.Wait {
	w := pick(d,
		def.Wait{}, def.Wait{For: def.WaitTime}, def.Wait{For: def.WaitTime}, def.Wait{For: def.WaitForever},
		def.Wait{For: def.WaitEvent, Name: pick(d, eventTags...)}, def.Wait{For: def.WaitAttribute, Name: "X"},
		def.Wait{For: pick(d, def.WaitTag, def.WaitTagRemoved), Name: pick(d, stateTags...)},
		def.Wait{For: pick(d, def.WaitPress, def.WaitRelease, def.WaitTarget), Targeting: &def.Targeting{Confirm: true}},
	)
	if d.oneIn(5) {
		w = def.Wait{For: def.WaitAny, Any: &def.Alternatives{
			{For: def.WaitAttribute, Name: "X"},
			{For: def.WaitEvent, Name: pick(d, eventTags...)},
			{For: pick(d, def.WaitTag, def.WaitTagRemoved, def.WaitRelease, def.WaitPress), Name: pick(d, stateTags...)},
		}}
	}
	w.Seconds, w.HasTimeout = pick(d, 0, 0.1, 0.5), d.oneIn(3)
	return w
}

// base declares the shared names, and runs no script.
func base(d dice) *def.Feature {
	f := &def.Feature{
		Manifest: def.Manifest{ID: "base"}, Tags: []string{"GameplayCue.A.B"},
		AttributeSets: []*def.AttributeSet{
			{ID: "base:set", Attributes: []def.Attribute{
				{Name: "X", Base: pick(d, 50.0, 80), Min: &def.Bound{}, Max: &def.Bound{Attribute: "Max"}},
				{Name: "Max", Base: pick(d, 60.0, 100)},
				{Name: "Y", Base: 3, Max: sometimes(d, 2, &def.Bound{Number: 40})},
				{Name: "Z", Base: pick(d, 1.0, 2)},
			}},
			{ID: "base:extra", Attributes: []def.Attribute{{Name: "Extra", Base: 70, Max: &def.Bound{Attribute: "Max"}}}},
			{ID: "base:meta", Attributes: []def.Attribute{{Name: "Damage", Meta: true}}},
		},
		CameraModes: []*def.CameraMode{{ID: "base:view", BlendTime: 0.2}},
		Pawns:       []*def.Pawn{{ID: "base:pawn", Attributes: []string{"base:set", "base:meta"}, Camera: "base:view"}},
		Experiences: []*def.Experience{{ID: "base:game", Pawn: "base:pawn", TickRate: 20, MaxPlayers: 2}},
	}
	f.Tags = append(append(append(f.Tags, stateTags...), eventTags...), inputTags...)
	return f
}

// author writes one version of a mod. The first effect and ability are in every version, and are the
// only ones that the definitions name.
type author struct {
	dice
	*chaos
	id string
}

func (c *chaos) mod(id string, seed uint64) *def.Feature {
	a := author{newDice(seed), c, id}
	f := &def.Feature{Manifest: def.Manifest{ID: id, Depends: []def.Dependency{{Feature: "base"}}}, Tags: []string{"T." + id}}
	for i := range effectsPerMod {
		if i == 0 || !a.oneIn(8) {
			f.Effects = append(f.Effects, a.effect(i))
		}
	}
	for i := range abilitiesPerMod {
		if i == 0 || !a.oneIn(8) {
			f.Abilities = append(f.Abilities, a.ability(i))
		}
	}
	f.AbilitySets = []*def.AbilitySet{{
		ID:         id + ":set",
		Attributes: sometimes(a.dice, 2, []string{"base:extra"}),
		Abilities:  a.grants(),
		Effects:    []def.EffectGrant{{Effect: id + ":e0"}},
	}}
	f.Components = []*def.Component{{
		ID: id + ":part", Fields: plain.Of("n", a.IntN(3)), Every: pick(a.dice, 0.3, 0.5),
		OnAdd:    func(_ *plain.Table, e def.Entity) error { c.parts++; return c.script(id, e, 0) },
		OnRemove: func(_ *plain.Table, e def.Entity) error { c.parts--; return c.script(id, e, 0) },
		OnTick:   func(_ *plain.Table, e def.Entity, _ float64) error { return c.script(id, e, 0) },
	}}
	f.Actions = a.actions(f)
	return f
}

func (a author) grants() []def.AbilityGrant {
	return []def.AbilityGrant{{Ability: a.id + ":a0", Input: pick(a.dice, inputTags...), Level: sometimes(a.dice, 2, new(2.0))}}
}

func (a author) actions(f *def.Feature) (list []def.Action) {
	script := func(e def.Entity) error { return a.script(a.id, e, 0) }
	var all []def.AbilityGrant
	for _, ability := range f.Abilities {
		all = append(all, def.AbilityGrant{Ability: ability.ID, Input: pick(a.dice, inputTags...)})
	}
	for _, action := range []def.Action{
		&def.GrantAbilities{Abilities: all},
		&def.GrantAbilities{AbilitySets: []string{a.id + ":set"}},
		&def.AddComponents{Components: []def.ComponentUse{{Component: a.id + ":part"}}},
		&def.OnEvent{Tag: pick(a.dice, eventTags...), Handle: func(e def.Entity, _ *plain.Table, _ string) error { return script(e) }},
		&def.OnTag{Tag: pick(a.dice, stateTags...), Handle: func(e def.Entity, _ bool) error { return script(e) }},
		&def.OnAttribute{Attribute: pick(a.dice, attributes...), Handle: func(e def.Entity, _, _ float64) error { return script(e) }},
		&def.Custom{Apply: script, Undo: script},
		&def.Run{Body: a.body(a.id)},
		a.effectHandlers(),
		a.abilityHandlers(),
		&def.OnSpawn{Handle: script},
		&def.OnDestroy{Handle: script},
	} {
		if !a.oneIn(3) {
			list = append(list, action)
		}
	}
	if a.cosmetics {
		list = append(list, &def.DefineCues{Handlers: []def.CueHandler{{
			Tag: "GameplayCue.A", OnExecute: a.handleCue, OnActive: a.handleCue, OnRemoved: a.handleCue,
			Camera: []def.CameraEffect{{Type: "shake", Radius: 100}},
		}}})
	}
	return list
}

// formula runs a script, and gives a number that the model can know.
func (a author) formula(value float64) def.Magnitude {
	return def.Formula(func(x *def.Execution) (float64, error) {
		if x == nil {
			return value, nil
		}
		return value, a.script(a.id, x.Target, 0)
	})
}

func (a author) number(values ...float64) def.Magnitude {
	value := pick(a.dice, values...)
	if a.oneIn(5) {
		return a.formula(value)
	}
	return def.Number(value)
}

func (a author) modifier() def.Modifier {
	d, index := a.dice, a.IntN(len(attributes))
	m := def.Modifier{
		Attribute: attributes[index],
		Operation: pick(d, def.Add, def.Add, def.Percent, def.Divide, def.Multiply, def.AddFinal, def.Override),
		Magnitude: a.number(-20, -1, 0, 0.5, 2, 10, 30),
		Channel:   sometimes(d, 4, 1),
		When:      d.requirement(4),
	}
	switch {
	case a.oneIn(60):
		m.Magnitude = def.Number(pick(d, math.MaxFloat64, -math.MaxFloat64))
	case a.oneIn(6):
		m.Magnitude = def.Curve{{Level: 1, Value: 4}, {Level: 3, Value: 8}}
	case a.oneIn(3) && index > 0:
		m.Magnitude = def.Capture{Attribute: attributes[a.IntN(min(index, 4))], FromTarget: a.oneIn(2), Coefficient: new(0.5), Post: 1}
	case a.oneIn(4):
		m.Operation = def.Add
		m.Channel = 0
		m.Strongest = "group"
		m.Magnitude = def.Number(pick(d, -8, 4, 16))
	}
	return m
}

func (a author) effect(i int) *def.Effect {
	d := a.dice
	e := &def.Effect{
		ID: fmt.Sprint(a.id, ":e", i), Tags: d.tags(stateTags), RequiresToApply: d.requirement(10), Removes: d.requirement(8),
		Chance: sometimes(d, 6, a.number(0.7)), Cues: sometimes(d, 2, []string{"GameplayCue.A.B"}),
	}
	for range d.IntN(4) {
		e.Modifiers = append(e.Modifiers, a.modifier())
	}
	execute := sometimes(d, 2, func(x *def.Execution) error { return a.script(a.id, x.Target, 0) })
	if d.oneIn(5) {
		e.Execute = execute
		return e
	}
	e.Duration = pick(d, def.Infinite(), a.number(0.01, 0.3, 2))
	e.GrantsTags = d.tags(append([]string{"T." + a.id}, stateTags...))
	e.RequiresOngoing = d.requirement(3)
	e.RemovedBy = d.requirement(8)
	e.ImmuneTo = d.requirement(12)
	e.Blocks = d.requirement(10)
	e.GrantsAbilities = sometimes(d, 4, a.grants())
	e.Clock = sometimes(d, 4, pick(d, eventTags...))
	e.RequiresOfSource = d.requirement(12)
	if i%3 != 2 {
		a.hook(e)
	}
	if d.oneIn(3) {
		e.Period = pick(d, 0.04, 0.25)
		e.ComputedPeriod = sometimes(d, 3, pick[def.Magnitude](d, a.formula(0.1), def.Curve{{Level: 1, Value: 0.1}, {Level: 3, Value: 1.5}}))
		e.Execute = execute
		e.ExecuteOnApply = d.oneIn(2)
		e.OnResume = def.ResumeRule(d.IntN(3))
	}
	e.Stacking = sometimes(d, 2, &def.Stacking{
		BySource: d.oneIn(2), Limit: d.IntN(4), KeepDuration: d.oneIn(2), KeepPeriod: d.oneIn(2), ExecuteOnStack: d.oneIn(2),
		Refresh:         def.RefreshRule(d.IntN(3)),
		Expire:          def.Expiry(d.IntN(3)),
		OverflowEffects: sometimes(d, 3, []string{a.id + ":e0"}),
		DenyOverflow:    d.oneIn(3),
		ClearOnOverflow: d.oneIn(4),
	})
	return e
}

func (a author) ability(i int) *def.Ability {
	d := a.dice
	ability := &def.Ability{
		ID: fmt.Sprint(a.id, ":a", i), Tags: d.tags(stateTags), GrantsTags: d.tags(stateTags),
		Requires: d.requirement(8), InterruptedBy: d.requirement(5), Blocks: d.requirement(8), Cancels: d.requirement(4),
		Cost: sometimes(d, 3, []def.Cost{{Attribute: "X", Amount: a.number(1, 5)}}), ManualCommit: d.oneIn(4), Uncancellable: d.oneIn(6),
		Policy: def.Policy(d.IntN(3)), Group: def.Group(sometimes(d, 2, d.IntN(3))), PerExecution: d.oneIn(4), Retrigger: d.oneIn(3),
		Camera: sometimes(d, 4, "base:view"),
		Triggers: sometimes(d, 2, []def.Trigger{pick(d,
			def.Trigger{On: def.EventSent, Tag: pick(d, eventTags...)},
			def.Trigger{On: pick(d, def.TagAdded, def.TagPresent), Tag: pick(d, stateTags...)},
		)}),
		CanActivate: sometimes(d, 6, func(t *def.Task) (bool, string, error) { return true, "", a.script(a.id, t.Owner, 0) }),
	}
	if d.oneIn(2) {
		ability.Cooldown = a.number(0.1, 1)
		ability.CooldownClock = sometimes(d, 3, pick(d, eventTags...))
		ability.Charges = d.IntN(3)
		ability.CooldownTags = d.tags(stateTags)
	}
	body := a.body(a.id)
	ability.Activate = sometimes(d, 1+sometimes(d, 6, 1), func(t *def.Task) (def.Wait, error) {
		if t.Waits == 0 {
			a.casts = append(a.casts, cast{t.Handle, t.Owner, ability})
		}
		return body(t)
	})
	ability.OnEnd = func(t *def.Task, _ bool) error {
		a.ends[t.Handle]++
		return a.script(a.id, t.Owner, t.Handle)
	}
	return ability
}
