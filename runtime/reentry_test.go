package runtime_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// lab completes a feature with a pawn that has its abilities and components, some tags and some attributes.
func lab(f def.Feature) *def.Feature {
	f.ID, f.Tags = "lab", []string{"A", "B", "C", "D"}
	f.AttributeSets = append(f.AttributeSets, &def.AttributeSet{
		ID:         "lab:set",
		Attributes: []def.Attribute{{Name: "X", Base: 100}, {Name: "Y", Base: 10}},
	})
	kit := &def.AbilitySet{ID: "lab:kit"}
	pawn := &def.Pawn{ID: "lab:pawn", Attributes: []string{"lab:set"}, AbilitySets: []string{"lab:kit"}}
	for _, a := range f.Abilities {
		kit.Abilities = append(kit.Abilities, def.AbilityGrant{Ability: a.ID})
	}
	for _, c := range f.Components {
		pawn.Components = append(pawn.Components, def.ComponentUse{Component: c.ID})
	}
	f.AbilitySets, f.Pawns = append(f.AbilitySets, kit), []*def.Pawn{pawn}
	return &f
}

// open starts a world of a lab feature and some others, and spawns its pawn.
func (g *game) open(t *testing.T, f def.Feature, others ...*def.Feature) def.Entity {
	t.Helper()
	g.start(t, runtime.Config{Features: append(others, lab(f))})
	return g.spawn("lab:pawn", geom.Vec3{})
}

func (g *game) expectFault(id, words string) {
	g.t.Helper()
	faults := g.faults()
	if !slices.ContainsFunc(faults, func(f *def.Fault) bool { return f.ID == id && strings.Contains(f.Message, words) }) {
		g.t.Errorf("no fault of %s says %q among:\n%v", id, words, faults)
	}
}

func (g *game) effects(e def.Entity) (ids []string) {
	g.t.Helper()
	list, err := g.Effects(e)
	g.ok(err)
	for _, x := range list {
		ids = append(ids, x.Effect)
	}
	return ids
}

func forever(*def.Task) (def.Wait, error) { return def.Wait{For: def.WaitForever}, nil }

func TestLoopsEndInALocatedFault(t *testing.T) {
	var g game
	twice := func(deed func() error) error {
		_ = deed()
		return deed()
	}
	for name, loop := range map[string]struct {
		feature      def.Feature
		start        func(def.Entity)
		blamed, says string
	}{
		"an effect that applies itself": {
			def.Feature{Effects: []*def.Effect{{ID: "lab:e", Execute: func(x *def.Execution) error {
				return twice(func() error { _, _, err := g.Apply(x.Target, "lab:e", def.Application{}); return err })
			}}}},
			func(e def.Entity) { g.apply(e, "lab:e") }, "lab:e", "more than 16 deep",
		},
		"an overflow into itself": {
			def.Feature{Effects: []*def.Effect{{
				ID:       "lab:e",
				Duration: def.Infinite(),
				Stacking: &def.Stacking{Limit: 1, OverflowEffects: []string{"lab:e", "lab:e"}},
			}}},
			func(e def.Entity) { g.apply(e, "lab:e"); g.apply(e, "lab:e") }, "lab:e", "more than 16 deep",
		},
		"an execution that resumes its own effect": {
			def.Feature{Effects: []*def.Effect{{
				ID:              "lab:e",
				Duration:        def.Infinite(),
				Period:          1,
				ExecuteOnApply:  true,
				OnResume:        def.ExecuteAndRestart,
				RequiresOngoing: new(tag.NoneOf("A")),
				Execute: func(x *def.Execution) error {
					return twice(func() error {
						g.ok(g.AddTag(x.Target, "A", nil))
						_, err := g.RemoveTag(x.Target, "A", nil)
						return err
					})
				},
			}}},
			func(e def.Entity) { g.apply(e, "lab:e") }, "lab:e", "without end",
		},
		"a listener that brings back an effect as it ends": {
			def.Feature{
				Effects: []*def.Effect{
					{ID: "lab:e", Duration: def.Infinite(), GrantsTags: []string{"C"}, RemovedBy: new(tag.AllOf("B"))},
					{ID: "lab:first", Duration: def.Infinite(), GrantsTags: []string{"A", "B"}},
					{ID: "lab:next", Duration: def.Infinite(), GrantsTags: []string{"B"}},
					{ID: "lab:cleanse", Removes: new(tag.AllOf("B"))},
				},
				Actions: []def.Action{&def.OnTag{Tag: "C", Handle: func(e def.Entity, present bool) (err error) {
					for _, effect := range []string{"lab:cleanse", "lab:e", "lab:next"} {
						if !present && err == nil {
							_, _, err = g.Apply(e, effect, def.Application{})
						}
					}
					return err
				}}},
			},
			func(e def.Entity) { g.apply(e, "lab:e"); g.apply(e, "lab:first") }, "lab:e", "removed and applied again",
		},
		"a listener that flips its tag": {
			def.Feature{Actions: []def.Action{&def.OnTag{Tag: "A", Handle: func(e def.Entity, present bool) error {
				if present {
					_, err := g.RemoveTag(e, "A", nil)
					return err
				}
				return g.AddTag(e, "A", nil)
			}}}},
			func(e def.Entity) { g.ok(g.AddTag(e, "A", nil)) }, "lab", "more than 100 deep",
		},
		"an on_end that starts its ability": {
			def.Feature{Abilities: []*def.Ability{{ID: "lab:a", OnEnd: func(t *def.Task, _ bool) error {
				return twice(func() error { _, err := g.Activate(t.Owner, "lab:a", nil); return err })
			}}}},
			func(e def.Entity) { g.activate(e, "lab:a") }, "lab:a", "more than 100 deep",
		},
		"a cooldown that commits its cast": {
			def.Feature{Abilities: []*def.Ability{{
				ID: "lab:a", ManualCommit: true,
				Cooldown: def.Formula(func(x *def.Execution) (float64, error) {
					_, err := g.Commit(x.Payload.Field("cast").(def.TaskHandle))
					return 1, err
				}),
				Activate: func(t *def.Task) (def.Wait, error) {
					t.Payload = plain.Of("cast", t.Handle)
					_, err := g.Commit(t.Handle)
					return def.Wait{}, err
				},
			}}},
			func(e def.Entity) { g.activate(e, "lab:a") }, "lab:a", "more than 100 deep",
		},
		"an on_add that spawns its pawn": {
			def.Feature{Components: []*def.Component{{ID: "lab:c", OnAdd: func(*plain.Table, def.Entity) error {
				return twice(func() error { _, err := g.Spawn("lab:pawn", def.Spawn{}); return err })
			}}}},
			func(def.Entity) {}, "lab:c", "more than 100 deep",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g = game{}
			loop.start(g.open(t, loop.feature))
			g.expectFault(loop.blamed, loop.says)
			g.same("being busy", g.Busy(), false)
			g.ok(g.Send(g.Game(), "B", nil))
		})
	}
}

func TestASelfInhibitingEffectGoesAndBystandersStay(t *testing.T) {
	var g game
	e := g.open(t, def.Feature{Effects: []*def.Effect{
		{ID: "lab:bystander", Duration: def.Infinite(), RequiresOngoing: new(tag.AllOf("A")), GrantsTags: []string{"B"}},
		{ID: "lab:loop", Duration: def.Infinite(), RequiresOngoing: new(tag.NoneOf("A")), GrantsTags: []string{"A"}},
	}})
	g.apply(e, "lab:bystander")
	g.apply(e, "lab:loop")
	g.expectFault("lab:loop", "without end")
	g.same("the effects", g.effects(e), []string{"lab:bystander"})
	g.same("B", g.count(e, "B"), 0)
}

func TestASelfInhibitingEffectEndsWhileItsTagAwaitsItsTurn(t *testing.T) {
	var g game
	e := g.open(t, def.Feature{
		Effects: []*def.Effect{
			{ID: "lab:loop", Duration: def.Infinite(), RequiresOngoing: new(tag.NoneOf("A", "B")), GrantsTags: []string{"A"}},
			{ID: "lab:lid", Duration: def.Infinite(), GrantsTags: []string{"B", "A"}},
		},
	})
	lid := g.apply(e, "lab:lid")
	g.apply(e, "lab:loop")
	_, err := g.RemoveEffect(lid, 0)
	g.ok(err)
	g.expectFault("lab:loop", "without end")
}

func TestAComponentMayDestroyItsEntityAsItIsAdded(t *testing.T) {
	var g game
	destroy := func(_ *plain.Table, e def.Entity) error { return g.Destroy(e) }
	e := g.open(t, def.Feature{Components: []*def.Component{{ID: "lab:c", OnAdd: destroy}}})
	g.same("its existence", g.Exists(e), false)
}

func TestAStartIsCheckedAgainAfterItsScripts(t *testing.T) {
	var g game
	draws := 0
	e := g.open(t, def.Feature{Abilities: []*def.Ability{
		{ID: "lab:wall", Group: def.Blocking, Activate: forever},
		{ID: "lab:late", Group: def.Blocking, Activate: forever, Cooldown: def.Formula(func(x *def.Execution) (float64, error) {
			g.activate(x.Target, "lab:wall")
			return 1, nil
		})},
		{ID: "lab:dear", Cost: []def.Cost{{Attribute: "X", Amount: def.Formula(func(*def.Execution) (float64, error) {
			draws++
			return 30, nil
		})}}},
	}})
	g.same("the refusal", g.activate(e, "lab:late"), []string{"group"})
	g.activate(e, "lab:dear")
	g.same("the calls of the cost's formula", draws, 1)
	g.same("X", g.value(e, "X"), 70.0)
}

func TestAListenerNeverHearsOfAChangeThatWasUndone(t *testing.T) {
	var g game
	var present bool
	var value float64
	e := g.open(t, def.Feature{Actions: []def.Action{
		&def.OnTag{Tag: "A", Handle: func(e def.Entity, _ bool) error { _, err := g.RemoveTag(e, "A", nil); return err }},
		&def.OnTag{Tag: "A", Handle: func(_ def.Entity, now bool) error { present = now; return nil }},
		&def.OnAttribute{Attribute: "X", Handle: func(e def.Entity, now, _ float64) error { return g.SetBase(e, "X", max(1, now)) }},
		&def.OnAttribute{Attribute: "X", Handle: func(_ def.Entity, now, _ float64) error { value = now; return nil }},
	}})
	g.ok(g.AddTag(e, "A", nil))
	g.ok(g.SetBase(e, "X", 0))
	g.same("the last presence heard", present, false)
	g.same("the last value heard", value, 1.0)
}

func TestANestedExecutionHandsOnOnlyItsOwnAmount(t *testing.T) {
	var g game
	handed := map[string]float64{}
	e := g.open(t, def.Feature{
		AttributeSets: []*def.AttributeSet{{ID: "lab:meta", Attributes: []def.Attribute{{
			Name: "Damage",
			Meta: true,
			OnExecute: func(_ def.Entity, amount float64, x *def.Execution) error {
				handed[x.Effect] += amount
				return nil
			},
		}}}},
		Effects: []*def.Effect{
			{ID: "lab:spark", Modifiers: add("Damage", 5)},
			{ID: "lab:blow", Modifiers: add("Damage", 30), Execute: func(x *def.Execution) error {
				g.apply(x.Target, "lab:spark")
				return nil
			}},
		},
		Actions: []def.Action{&def.GrantAbilities{Attributes: []string{"lab:meta"}}},
	})
	g.apply(e, "lab:blow")
	g.same("the amounts", handed, map[string]float64{"lab:blow": 30, "lab:spark": 5})
}

func TestACaptureKeepsWhatItsSourceHadBeforeItWasDestroyed(t *testing.T) {
	var g game
	e := g.open(t, def.Feature{Effects: []*def.Effect{
		{ID: "lab:buff", Duration: def.Infinite(), Modifiers: add("Y", 5)},
		{ID: "lab:aura", Duration: def.Infinite(), Modifiers: []def.Modifier{{Attribute: "X", Magnitude: def.Capture{Attribute: "Y"}}}},
	}})
	source := g.spawn("lab:pawn", geom.Vec3{})
	g.apply(source, "lab:buff")
	_, _, err := g.Apply(e, "lab:aura", def.Application{Source: source})
	g.ok(err)
	g.ok(g.Destroy(source))
	g.same("X", g.value(e, "X"), 115.0)
}

func TestAnAttributeIsNeverANegativeZero(t *testing.T) {
	var g game
	e := g.open(t, def.Feature{})
	g.ok(g.SetBase(e, "X", math.Copysign(0, -1)))
	g.same("the sign", math.Signbit(g.value(e, "X")), false)
}
