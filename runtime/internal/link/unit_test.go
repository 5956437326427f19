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

// feature returns a new version of the author's feature.
func (a author) feature() *def.Feature {
	id := a.id
	// A field that one version lacks breaks those who override it.
	fields := plain.Of("n", a.number(), fmt.Sprint("extra", a.IntN(8)/7), true)
	f := &def.Feature{
		Manifest:    def.Manifest{ID: id},
		Tags:        append([]string{"T." + id, "GameplayCue." + id}, rarely(a, "T.Spare")...),
		CameraModes: []*def.CameraMode{{ID: id + ":view"}},
		Components:  []*def.Component{{ID: id + ":part", Fields: fields}},
		Fragments:   []*def.Fragment{{ID: id + ":fragment", Fields: fields}},
		References:  []def.Reference{{At: def.Origin{Feature: id}, Kind: "pickup", Name: a.any("pickup")}},
		Actions:     a.actions(),
	}
	a.addAbilities(f)
	a.addItems(f)
	a.addPawns(f)
	a.vary(f)
	return f
}

func (a author) addAbilities(f *def.Feature) {
	f.AttributeSets = []*def.AttributeSet{{ID: a.id + ":set", Attributes: []def.Attribute{
		{Name: "Power" + a.id, Base: a.number()},
		{Name: "Rage" + a.id, Meta: a.oneIn(3)},
		{Name: fmt.Sprint("Shared", a.IntN(4))},
	}}}
	f.Effects = []*def.Effect{{
		ID:        a.id + ":effect",
		Modifiers: []def.Modifier{{Attribute: "Power" + a.someone(), Magnitude: def.Number(a.number())}},
	}}
	f.Abilities = []*def.Ability{{
		ID:      a.id + ":ability",
		Tags:    []string{a.tag()},
		Camera:  a.any("view"),
		Charges: 2 * (a.IntN(12) / 11), // which gives a warning now and then
	}}
	f.AbilitySets = []*def.AbilitySet{{
		ID:        a.id + ":kit",
		Abilities: []def.AbilityGrant{{Ability: a.any("ability"), Level: new(a.number())}},
		Effects:   []def.EffectGrant{{Effect: a.any("effect")}},
	}}
	f.Relationships = []*def.Relationships{{ID: a.id + ":rules", Rows: []def.Relationship{{Ability: a.tag()}}}}
	f.Inputs = []*def.Input{{ID: a.id + ":keys", Bindings: def.Bindings{
		Keys: map[string]string{"F": "use" + a.someone()},
		Tags: map[string]string{"use" + a.id: a.tag()},
	}}}
}

func (a author) addItems(f *def.Feature) {
	f.Items = []*def.Item{{
		ID:         a.id + ":item",
		Tags:       []string{a.tag()},
		DropWeight: new(a.number()),
		Equippable: &def.Equippable{AbilitySets: []string{a.any("kit")}},
		Fragments:  []def.FragmentUse{{Fragment: a.any("fragment")}},
	}}
	f.Pickups = []*def.Pickup{{ID: a.id + ":pickup", Item: a.any("item")}}

	inner := []def.LootEntry{{Key: fmt.Sprint("key", a.IntN(8)/7), Item: a.any("item"), Weight: a.number()}}
	outer := rarely(a, def.LootEntry{AnyItem: &tag.Requirement{Tag: "T"}, Weight: 1})
	outer = append(outer, def.LootEntry{Table: a.any("inner"), Weight: 1})
	f.Loot = []*def.Loot{
		{ID: a.id + ":inner", Pools: []def.LootPool{{Entries: inner}}},
		{ID: a.id + ":loot", Pools: []def.LootPool{{Entries: outer}}},
	}
}

func (a author) addPawns(f *def.Feature) {
	lootFields := plain.Of("table", "a:inner", "weights", plain.Of("key0", 2.0))
	components := rarely(a, def.ComponentUse{Component: item.LootComponent, Fields: lootFields})
	components = append(components, def.ComponentUse{Component: a.any("part"), Fields: plain.Of("extra0", false)})
	f.Pawns = []*def.Pawn{{
		ID:            a.id + ":pawn",
		Tags:          []string{"T." + a.id},
		Attributes:    []string{a.any("set")},
		AbilitySets:   []string{a.any("kit")},
		Relationships: []string{a.any("rules")},
		Inputs:        []string{a.any("keys")},
		Components:    components,
	}}
	f.StructureTypes = rarely(a, "Wall")
	f.Structures = rarely(a, &def.Structure{Pawn: def.Pawn{ID: a.id + ":wall", Size: geom.Vec3{X: 1, Y: 1, Z: 1}}, Type: "Wall"})
}

func (a author) actions() []def.Action {
	to := &tag.Requirement{Tag: a.tag()}
	return slices.Concat(
		rarely[def.Action](a, &def.GrantAbilities{Attributes: []string{a.any("set")}}),
		rarely[def.Action](a, &def.AddComponents{Components: []def.ComponentUse{{Component: a.id + ":part"}}}),
		rarely[def.Action](a, &def.GrantAbilities{Abilities: []def.AbilityGrant{{Ability: a.any("ability")}}}),
		[]def.Action{
			&def.GrantAbilities{To: to, Effects: []def.EffectGrant{{Effect: a.any("effect")}}},
			&def.AddComponents{To: to, Components: []def.ComponentUse{{Component: a.any("part")}}},
			&def.DefineCues{Handlers: []def.CueHandler{{Tag: "GameplayCue." + a.someone()}}},
		},
	)
}

// vary adds what only some versions have: durations, stats, redirects and dependencies.
func (a author) vary(f *def.Feature) {
	id := a.id
	if a.oneIn(2) {
		f.Effects[0].Duration = def.Infinite()
	}
	if a.oneIn(4) {
		f.Items[0].Stats = &def.Stats{Ranges: []def.StatRange{{Name: []string{"Ragea", "Rageb", "Shared0"}[a.IntN(3)]}}}
	}
	// Old.a is T.a, unless some feature declares it.
	f.Tags = append(f.Tags, rarely(a, "Old.a")...)
	if id == "a" {
		f.Redirects = []def.Redirect{{From: "Old", To: "T"}}
	}
	if slices.Contains(a.others, "a") && a.oneIn(3) {
		f.Effects[0].Tags = []string{"Old.a"}
		f.Abilities[0].GrantsTags = []string{"Old.a"}
	}
	if a.oneIn(30) {
		f.Redirects = append(f.Redirects, def.Redirect{From: "T." + id, To: "GameplayCue." + id})
	}
	if len(a.others) > 0 && a.oneIn(2) {
		f.Optional = []def.Dependency{{Feature: a.others[a.IntN(len(a.others))]}}
	}
}

// withOneField returns a copy of a feature with one field of another.
func withOneField(f, from *def.Feature, field string) *def.Feature {
	mixed := *f
	reflect.ValueOf(&mixed).Elem().FieldByName(field).Set(reflect.ValueOf(from).Elem().FieldByName(field))
	return &mixed
}

// contents returns what is staged in a table, by ID.
func (f tableField) contents() map[string]any {
	staged := map[string]any{}
	for _, slot := range f.pointer.Elem().FieldByName("list").Seq2() {
		slot = reflect.NewAt(slot.Type().Elem(), slot.UnsafePointer()).Elem() // The list is not exported.
		if rules := slot.FieldByName("Staged"); !rules.IsNil() {
			staged[slot.FieldByName("ID").String()] = rules.Interface()
		}
	}
	return staged
}

// outcome is all that a link makes, by name.
func outcome(t *Tables, c *Content, faults def.Faults) map[string]any {
	var texts []string
	for _, f := range faults {
		texts = append(texts, f.Error())
	}
	slices.Sort(texts)
	if faults.Failed() {
		return map[string]any{"faults": texts}
	}
	plans := map[string]*Plan{}
	for key, plan := range c.plans {
		plans[key.kind+pawnID(key.pawn)] = plan
	}
	all := map[string]any{"faults": texts, "actions": c.actions, "plans": plans}
	for _, table := range tableFields(t) {
		all[table.name] = table.contents()
	}
	return all
}

func pawnID(p *Pawn) string {
	if p == nil {
		return ""
	}
	return p.Def.ID
}

// edit returns some features with one of them gone, rewritten, or changed in a single field.
func edit(random *rand.Rand, features map[string]*def.Feature) map[string]*def.Feature {
	id := string(rune('a' + random.IntN(5)))
	edited := maps.Clone(features)
	delete(edited, id)
	if random.IntN(8) == 0 {
		return edited
	}
	edited[id] = author{Rand: random, id: id, others: slices.Sorted(maps.Keys(edited))}.feature()
	if old := features[id]; old != nil && random.IntN(2) == 0 {
		field := []string{"Optional", "Components", "AttributeSets", "Effects"}[random.IntN(4)]
		edited[id] = withOneField(old, edited[id], field)
	}
	return edited
}

func TestKeepingUnitsAndPlansChangesNothing(t *testing.T) {
	var links, kept, keptPlans int
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 0))
		tables := NewTables()
		features := map[string]*def.Feature{}
		content, _ := tables.Link(nil, "", nil)
		tables.Commit()
		content.Tags.Commit(nil)
		for step := range 60 {
			edited := edit(random, features)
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
				links++
				if next.units[f] == content.units[f] {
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
			content = next
			features = edited
		}
	}
	if kept < links/10 || keptPlans < links/20 {
		t.Errorf("of %d features linked, only %d kept their units and %d their plans", links, kept, keptPlans)
	}
}
