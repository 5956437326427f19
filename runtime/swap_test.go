package runtime_test

import (
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func TestAReloadThatDropsARequirementResumesTheEffect(t *testing.T) {
	var g game
	version := func(ongoing *tag.Requirement) def.Feature {
		return def.Feature{Effects: []*def.Effect{
			{ID: "lab:e", Duration: def.Infinite(), RequiresOngoing: ongoing, Modifiers: add("X", 1)},
		}}
	}
	e := g.open(t, version(new(tag.AllOf("A"))))
	g.apply(e, "lab:e")
	g.swap(lab(version(nil)))
	g.same("X", g.value(e, "X"), 101.0)
}

func TestCooldownTagsFollowAReloadOfTheCharges(t *testing.T) {
	var g game
	version := func(charges int) def.Feature {
		return def.Feature{Abilities: []*def.Ability{{ID: "lab:a", Cooldown: def.Number(1), Charges: charges, CooldownTags: []string{"A"}}}}
	}
	e := g.open(t, version(1))
	g.activate(e, "lab:a")
	g.swap(lab(version(2)))
	g.same("the refusal", g.activate(e, "lab:a"), []string(nil))
	g.swap(lab(version(1)))
	g.run(1)
	g.same("A, with one of two charges back", g.count(e, "A"), 1)
	g.run(1)
	g.same("A", g.count(e, "A"), 0)
}

func TestAPassiveThatRestartsItselfStillMovesToNewCode(t *testing.T) {
	var g game
	running := ""
	version := func(name string) def.Feature {
		return def.Feature{Abilities: []*def.Ability{{
			ID: "lab:a", Policy: def.Passive,
			Activate: func(t *def.Task) (def.Wait, error) { running = name; return forever(t) },
			OnEnd:    func(t *def.Task, _ bool) error { g.activate(t.Owner, "lab:a"); return nil },
		}}}
	}
	g.open(t, version("old"))
	g.swap(lab(version("new")))
	g.same("the code that runs", running, "new")
}

func TestAMigrationRestartsTasksWhateverTheRevision(t *testing.T) {
	var g game
	version := func(n int) def.Feature {
		keep := func(old *plain.Table, _ int) (*plain.Table, error) { return old, nil }
		return def.Feature{Revision: 7, State: &def.State{Version: n, Migrate: keep}, Actions: []def.Action{&def.Run{Body: forever}}}
	}
	g.open(t, version(1))
	g.swap(lab(version(2)))
	_, tasks := g.Pending()
	g.same("the number of tasks", tasks, 1)
}

func TestACycleThatAReloadClosesIsAFault(t *testing.T) {
	var g game
	version := func(limit *def.Bound) def.Feature {
		return def.Feature{
			AttributeSets: []*def.AttributeSet{{ID: "lab:more", Attributes: []def.Attribute{{Name: "Z", Max: limit}}}},
			Actions:       []def.Action{&def.GrantAbilities{Attributes: []string{"lab:more"}}},
		}
	}
	mod := &def.Feature{Manifest: def.Manifest{ID: "mod"}, Effects: []*def.Effect{{
		ID:       "mod:e",
		Duration: def.Infinite(),
		Modifiers: []def.Modifier{
			{Attribute: "X", Magnitude: def.Capture{Attribute: "Z", Coefficient: new(-1.0)}},
			{Attribute: "Z", Magnitude: def.Number(500)},
		},
	}}}
	g.apply(g.open(t, version(nil), mod), "mod:e")
	g.swap(lab(version(&def.Bound{Attribute: "X"})), mod)
	g.expectFault("lab:set", "depends on itself")
}

func TestAFeatureTakesAlongTheEffectsThatWouldNeverEnd(t *testing.T) {
	var g game
	version := func(stacking *def.Stacking) def.Feature {
		return def.Feature{Effects: []*def.Effect{
			{ID: "lab:infinite", Duration: def.Infinite(), Stacking: stacking, Modifiers: add("X", 1)},
			{ID: "lab:renewed", Duration: def.Number(1), Stacking: &def.Stacking{Expire: def.ExpireRefresh}},
			{ID: "lab:timed", Duration: def.Number(1)},
		}}
	}
	mod := &def.Feature{Manifest: def.Manifest{ID: "mod"}}
	e := g.open(t, version(nil), mod)
	for _, effect := range version(nil).Effects {
		_, _, err := g.Apply(e, effect.ID, def.Application{By: &def.Origin{Feature: "mod"}})
		g.ok(err)
	}
	stacking := lab(version(&def.Stacking{}))
	g.swap(stacking, mod)
	g.apply(e, "lab:infinite")
	g.swap(stacking)
	g.same("the effects", g.effects(e), []string{"lab:infinite", "lab:timed"})
	g.same("X, with the host's stack", g.value(e, "X"), 101.0)
}

func TestInputIsReleasedWhileItsFeatureIsOff(t *testing.T) {
	var g game
	starts := 0
	mod := &def.Feature{
		Manifest: def.Manifest{ID: "mod"}, Tags: []string{"Fire"},
		Abilities: []*def.Ability{{ID: "mod:a", Policy: def.Hold, OnEnd: func(*def.Task, bool) error { starts++; return nil }}},
		Actions:   []def.Action{&def.GrantAbilities{Abilities: []def.AbilityGrant{{Ability: "mod:a", Input: "Fire"}}}},
	}
	e := g.open(t, def.Feature{}, mod)
	g.Submit(runtime.Command{Kind: runtime.Press, Entity: e, Name: "Fire"})
	g.run(0)
	g.swap(lab(def.Feature{}))
	g.Submit(runtime.Command{Kind: runtime.Release, Entity: e, Name: "Fire"})
	g.run(0)
	g.swap(lab(def.Feature{}), mod)
	g.run(1)
	g.same("the number of starts", starts, 1)
}
