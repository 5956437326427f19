package link

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// author writes features whose definitions each name their own feature's, or now and then another's.
type author struct {
	*rand.Rand
	id string
	// others are the features that it may name.
	others []string
}

func (a author) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a author) someone() string {
	if len(a.others) > 0 && a.oneIn(12) {
		return a.others[a.IntN(len(a.others))]
	}
	return a.id
}

func (a author) any(name string) string { return a.someone() + ":" + name }
func (a author) tag() string            { return "T." + a.someone() }
func (a author) number() float64        { return float64(1 + a.IntN(2)) }

func rarely[T any](a author, value T) (list []T) {
	if a.oneIn(8) {
		return []T{value}
	}
	return nil
}

func (a author) feature() *def.Feature {
	id, to := a.id, &tag.Requirement{Tag: a.tag()}
	// A field that one version lacks breaks those who override it.
	fields := plain.Of("n", a.number(), fmt.Sprint("extra", a.IntN(8)/7), true)
	f := &def.Feature{
		Manifest: def.Manifest{ID: id},
		Tags:     append([]string{"T." + id, "GameplayCue." + id}, rarely(a, "T.Spare")...),
		AttributeSets: []*def.AttributeSet{{ID: id + ":set", Attributes: []def.Attribute{
			{Name: "Power" + id, Base: a.number()}, {Name: "Rage" + id, Meta: a.oneIn(3)}, {Name: fmt.Sprint("Shared", a.IntN(4))},
		}}},
		Effects:   []*def.Effect{{ID: id + ":effect", Modifiers: []def.Modifier{{Attribute: "Power" + a.someone(), Magnitude: def.Number(a.number())}}}},
		Abilities: []*def.Ability{{ID: id + ":ability", Tags: []string{a.tag()}, Camera: a.any("view"), Charges: 2 * (a.IntN(12) / 11)}},
		AbilitySets: []*def.AbilitySet{{
			ID: id + ":kit", Abilities: []def.AbilityGrant{{Ability: a.any("ability"), Level: new(a.number())}}, Effects: []def.EffectGrant{{Effect: a.any("effect")}},
		}},
		Relationships: []*def.Relationships{{ID: id + ":rules", Rows: []def.Relationship{{Ability: a.tag()}}}},
		Inputs: []*def.Input{{ID: id + ":keys", Bindings: def.Bindings{
			Keys: map[string]string{"F": "use" + a.someone()}, Tags: map[string]string{"use" + id: a.tag()},
		}}},
		CameraModes: []*def.CameraMode{{ID: id + ":view"}},
		Components:  []*def.Component{{ID: id + ":part", Fields: fields}},
		Fragments:   []*def.Fragment{{ID: id + ":fragment", Fields: fields}},
		Items: []*def.Item{{
			ID: id + ":item", Tags: []string{a.tag()}, DropWeight: new(a.number()), Equippable: &def.Equippable{AbilitySets: []string{a.any("kit")}},
			Fragments: []def.FragmentUse{{Fragment: a.any("fragment")}},
		}},
		Pickups: []*def.Pickup{{ID: id + ":pickup", Item: a.any("item")}},
		Loot: []*def.Loot{
			{ID: id + ":inner", Pools: []def.LootPool{{Entries: []def.LootEntry{{Key: fmt.Sprint("key", a.IntN(8)/7), Item: a.any("item"), Weight: a.number()}}}}},
			{ID: id + ":loot", Pools: []def.LootPool{{Entries: append(
				rarely(a, def.LootEntry{AnyItem: &tag.Requirement{Tag: "T"}, Weight: 1}), def.LootEntry{Table: a.any("inner"), Weight: 1},
			)}}},
		},
		Pawns: []*def.Pawn{{
			ID: id + ":pawn", Tags: []string{"T." + id}, Attributes: []string{a.any("set")}, AbilitySets: []string{a.any("kit")},
			Relationships: []string{a.any("rules")}, Inputs: []string{a.any("keys")},
			Components: append(
				rarely(a, def.ComponentUse{Component: item.LootComponent, Fields: plain.Of("table", "a:inner", "weights", plain.Of("key0", 2.0))}),
				def.ComponentUse{Component: a.any("part"), Fields: plain.Of("extra0", false)},
			),
		}},
		StructureTypes: rarely(a, "Wall"),
		Structures:     rarely(a, &def.Structure{Pawn: def.Pawn{ID: id + ":wall", Size: geom.Vec3{X: 1, Y: 1, Z: 1}}, Type: "Wall"}),
		References:     []def.Reference{{At: def.Origin{Feature: id}, Kind: "pickup", Name: a.any("pickup")}},
		Actions: slices.Concat(
			rarely[def.Action](a, &def.GrantAbilities{Attributes: []string{a.any("set")}}),
			rarely[def.Action](a, &def.AddComponents{Components: []def.ComponentUse{{Component: id + ":part"}}}),
			rarely[def.Action](a, &def.GrantAbilities{Abilities: []def.AbilityGrant{{Ability: a.any("ability")}}}),
			[]def.Action{
				&def.GrantAbilities{To: to, Effects: []def.EffectGrant{{Effect: a.any("effect")}}},
				&def.AddComponents{To: to, Components: []def.ComponentUse{{Component: a.any("part")}}},
				&def.DefineCues{Handlers: []def.CueHandler{{Tag: "GameplayCue." + a.someone()}}},
			},
		),
	}
	if a.oneIn(2) {
		f.Effects[0].Duration = def.Infinite()
	}
	if a.oneIn(4) {
		f.Items[0].Stats = &def.Stats{Ranges: []def.StatRange{{Name: []string{"Ragea", "Rageb", "Shared0"}[a.IntN(3)]}}}
	}
	// Old.a is T.a, unless some feature declares it.
	if f.Tags = append(f.Tags, rarely(a, "Old.a")...); id == "a" {
		f.Redirects = []def.Redirect{{From: "Old", To: "T"}}
	}
	if slices.Contains(a.others, "a") && a.oneIn(3) {
		f.Effects[0].Tags, f.Abilities[0].GrantsTags = []string{"Old.a"}, []string{"Old.a"}
	}
	if a.oneIn(30) {
		f.Redirects = append(f.Redirects, def.Redirect{From: "T." + id, To: "GameplayCue." + id})
	}
	if len(a.others) > 0 && a.oneIn(2) {
		f.Optional = []def.Dependency{{Feature: a.others[a.IntN(len(a.others))]}}
	}
	return f
}

// withOneField returns a copy of a feature with one field of another.
func withOneField(f, from *def.Feature, field string) *def.Feature {
	mixed := *f
	reflect.ValueOf(&mixed).Elem().FieldByName(field).Set(reflect.ValueOf(from).Elem().FieldByName(field))
	return &mixed
}

func contents[T any](t *names.Table[T]) map[string]*T {
	staged := map[string]*T{}
	for _, id := range t.IDs((*names.Slot[T]).IsStaged) {
		staged[id] = t.Slot(id).Staged
	}
	return staged
}

// outcome is all that a link makes, by name.
func outcome(t *Tables, c *Content, faults def.Faults) map[string]any {
	var texts []string
	for _, f := range faults {
		texts = append(texts, f.Error())
	}
	if slices.Sort(texts); faults.Failed() {
		return map[string]any{"faults": texts}
	}
	plans := map[string]*Plan{}
	for key, plan := range c.plans {
		plans[key.kind+pawnID(key.pawn)] = plan
	}
	return map[string]any{
		"faults": texts, "actions": c.actions, "plans": plans, "attributes": contents(&t.Attributes), "sets": contents(&t.AttributeSets),
		"effects": contents(&t.Effects), "abilities": contents(&t.Abilities), "bundles": contents(&t.AbilitySets), "modes": contents(&t.CameraModes),
		"components": contents(&t.Components), "pawns": contents(&t.Pawns), "items": contents(&t.Items), "fragments": contents(&t.Fragments),
		"pickups": contents(&t.Pickups), "loot": contents(&t.Loot), "structures": contents(&t.Structures), "bodies": contents(&t.Bodies),
		"relations": contents(&t.relationships), "inputs": contents(&t.inputs),
	}
}

func pawnID(p *Pawn) string {
	if p == nil {
		return ""
	}
	return p.Def.ID
}

func TestKeepingUnitsAndPlansChangesNothing(t *testing.T) {
	var links, kept, keptPlans int
	for seed := range uint64(80) {
		random, tables, features := rand.New(rand.NewPCG(seed, 0)), NewTables(), map[string]*def.Feature{}
		content, _ := tables.Link(nil, "", nil)
		tables.Commit()
		content.Tags.Commit(nil)
		for step := range 60 {
			id, edited := string(rune('a'+random.IntN(5))), maps.Clone(features)
			if delete(edited, id); random.IntN(8) > 0 {
				edited[id] = author{random, id, slices.Sorted(maps.Keys(edited))}.feature()
			}
			if old := features[id]; old != nil && edited[id] != nil && random.IntN(2) == 0 {
				edited[id] = withOneField(old, edited[id], []string{"Optional", "Components", "AttributeSets", "Effects"}[random.IntN(4)])
			}
			list := slices.Collect(maps.Values(edited))
			whole, faults := tables.link(list, "", content, false)
			want := outcome(tables, whole, faults)
			tables.Revert()
			next, faults := tables.Link(list, "", content)
			for name, got := range outcome(tables, next, faults) {
				if !reflect.DeepEqual(got, want[name]) {
					t.Fatalf("seed %d, step %d: the %s are %v, but %v when all is linked again", seed, step, name, got, want[name])
				}
			}
			if faults.Failed() {
				tables.Revert()
				continue
			}
			for _, f := range list {
				if links++; next.units[f] == content.units[f] {
					kept++
				}
			}
			for key, plan := range next.plans {
				if key.pawn != nil && content.plans[key] == plan {
					keptPlans++
				}
			}
			tables.Commit()
			next.Tags.Commit(content.Tags)
			content, features = next, edited
		}
	}
	if kept < links/10 || keptPlans < links/20 {
		t.Errorf("of %d features linked, only %d kept their units and %d their plans", links, kept, keptPlans)
	}
}
