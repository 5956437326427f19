package main

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

var abilityWorkloads = []workload{
	{"tags", "Three tags present and two absent, with parents, on 8 held of 1,000", 3, 0.6, matchTags, 100},
	{"instant", "Apply an instant effect with one modifier", 17, 4, applyInstant(false), 100},
	{"instant-buffed", "The same on an attribute that a lasting effect modifies", 0, 0, applyInstant(true), 100},
	{"timed", "Apply a timed effect (two modifiers, one tag) beside five others, read a value, remove it", 120, 24, applyTimed, 100},
	{"ability", "Ability with tag rules, cost and cooldown: start, end, let the cooldown expire; Go body", 200, 40, castInGo, 100},
}

func abilityRows() (list []row) {
	for _, l := range abilityWorkloads {
		list = append(list, l.row())
	}
	return list
}

// batch is how many operations come to one tick. The tick, and reading its events, are part of the work.
const batch = 256

func tagName(i int) string { return fmt.Sprintf("Kind%d.Family%d.Tag%d", i/100, i/10%10, i%10) }

func modifier(attribute string, operation def.Operation, value float64) def.Modifier {
	return def.Modifier{Attribute: attribute, Operation: operation, Magnitude: def.Number(value)}
}

// game declares 1,000 tags and their parents, and a pawn with 8 attributes.
func game() *def.Feature {
	const plenty = 1e15
	f := &def.Feature{
		Manifest: def.Manifest{ID: "bench"},
		AttributeSets: []*def.AttributeSet{{ID: "bench:body", Attributes: []def.Attribute{
			{Name: "Strength", Base: 10},
			{Name: "Agility", Base: 10},
			{Name: "Armour", Base: 5},
			{Name: "Speed", Base: 600},
			{Name: "MaxHealth", Base: plenty},
			{Name: "Health", Base: plenty, Min: &def.Bound{}, Max: &def.Bound{Attribute: "MaxHealth"}},
			{Name: "Mana", Base: plenty, Min: &def.Bound{}},
			{Name: "Stamina", Base: plenty, Min: &def.Bound{}},
		}}},
		Pawns: []*def.Pawn{{ID: "bench:unit", Attributes: []string{"bench:body"}}},
	}
	for i := range 1000 {
		f.Tags = append(f.Tags, tagName(i))
	}
	return f
}

// populate returns a world of one feature, with some of its pawns.
func populate(f *def.Feature, pawns int) (*runtime.World, []def.Entity) {
	w, faults := runtime.New(runtime.Config{Features: []*def.Feature{f}})
	expect(len(faults) == 0, "%v", faults)
	units := make([]def.Entity, pawns)
	for i := range units {
		units[i] = must(w.Spawn("bench:unit", def.Spawn{}))
	}
	step(w, 0)
	return w, units
}

func apply(w *runtime.World, e def.Entity, effect string) def.EffectHandle {
	handle, refusal, err := w.Apply(e, effect, def.Application{})
	if refusal != "" || err != nil {
		expect(false, "%s is refused: %s %v", effect, refusal, err)
	}
	return handle
}

// step plays a tick, reads its events as a host would, and returns how many were of a kind.
func step(w *runtime.World, kind event.Kind) (count int) {
	w.Step()
	events := w.Events()
	for i := range events {
		if events[i].Kind == kind {
			count++
		}
	}
	if w.FaultCount() > 0 {
		expect(false, "a fault among %v", events)
	}
	return count
}

// ticks returns a work that plays a tick after each batch, and wants one event of a kind for each operation.
func ticks(w *runtime.World, kind event.Kind, operate func()) (work, int) {
	return func(n int) {
		for range n {
			operate()
			if count := step(w, kind); count != batch {
				expect(false, "%d %v events for %d operations", count, kind, batch)
			}
		}
	}, batch
}

func matchTags() (work, int) {
	f := game()
	for _, i := range []int{7, 123, 256, 389, 512, 645, 778, 901} {
		f.Pawns[0].Tags = append(f.Pawns[0].Tags, tagName(i))
	}
	w, units := populate(f, 1)
	q := must(w.Query(tag.Requirement{
		All:  tag.AllOf("Kind1.Family2", tagName(512), "Kind9").All,
		None: tag.NoneOf(tagName(124), "Kind4").None,
	}))
	return func(n int) {
		for range n {
			if ok, err := w.Matches(units[0], q); !ok || err != nil {
				expect(false, "the tags do not match")
			}
		}
	}, 1
}

func applyInstant(buffed bool) func() (work, int) {
	return func() (work, int) {
		f := game()
		f.Effects = []*def.Effect{
			{ID: "bench:hit", Modifiers: []def.Modifier{modifier("Health", def.Add, -1)}},
			{ID: "bench:frail", Duration: def.Infinite(), Modifiers: []def.Modifier{modifier("Health", def.Add, -10)}},
		}
		w, units := populate(f, 1)
		if buffed {
			apply(w, units[0], "bench:frail")
		}
		return ticks(w, event.Attribute, func() {
			for range batch {
				apply(w, units[0], "bench:hit")
			}
		})
	}
}

func applyTimed() (work, int) {
	f := game()
	for i, attribute := range []string{"Speed", "Armour", "Speed", "Strength", "Agility"} {
		f.Effects = append(f.Effects, &def.Effect{
			ID:         fmt.Sprint("bench:other", i),
			Duration:   def.Number(1e8),
			Modifiers:  []def.Modifier{modifier(attribute, def.Add, 10)},
			GrantsTags: []string{tagName(111 * i)},
		})
	}
	f.Effects = append(f.Effects, &def.Effect{
		ID:         "bench:haste",
		Duration:   def.Number(5),
		GrantsTags: []string{tagName(765)},
		Modifiers:  []def.Modifier{modifier("Speed", def.Percent, 50), modifier("Armour", def.Add, -2)},
	})
	w, units := populate(f, 1)
	for _, other := range f.Effects[:5] {
		apply(w, units[0], other.ID)
	}
	return ticks(w, event.EffectRemoved, func() {
		for range batch {
			handle := apply(w, units[0], "bench:haste")
			speed, _, _ := w.Attribute(units[0], "Speed")
			removed, _ := w.RemoveEffect(handle, 0)
			if !removed || speed != 930 {
				expect(false, "the speed is %v", speed)
			}
		}
	})
}

// castInGo has a batch of entities cast once a tick, so each cooldown must have expired in between.
func castInGo() (work, int) {
	f := game()
	f.Pawns[0].Tags = []string{tagName(7), tagName(512)}
	f.Abilities = []*def.Ability{{
		ID:         "bench:cast",
		Tags:       []string{tagName(300)},
		GrantsTags: []string{tagName(301)},
		Requires:   &tag.Requirement{All: tag.AllOf(tagName(7)).All, None: tag.NoneOf("Kind4", tagName(901)).None},
		Cost:       []def.Cost{{Attribute: "Mana", Amount: def.Number(1)}},
		Cooldown:   def.Number(0.01),
		Activate: func(*def.Task) (def.Wait, error) {
			Sink++
			return def.Wait{}, nil
		},
	}}
	f.Actions = []def.Action{&def.GrantAbilities{Abilities: []def.AbilityGrant{{Ability: "bench:cast"}}}}
	w, units := populate(f, batch)
	return ticks(w, event.AbilityEnded, func() { castAll(w, units) })
}

func castAll(w *runtime.World, units []def.Entity) {
	for _, e := range units {
		if refusals, err := w.Activate(e, "bench:cast", nil); refusals != nil || err != nil {
			expect(false, "the cast is refused: %v %v", refusals, err)
		}
	}
}
