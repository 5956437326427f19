package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const bagCapacity = 4

var (
	itemIDs   = []string{"lab:coin", "lab:potion", "lab:sword", "lab:bow", "lab:ring"}
	wornBonus = map[string]float64{"lab:sword": 1, "lab:bow": 10, "lab:ring": 100}
)

// armoury defines all the items but one. Each that can be worn grants an ability of its own name.
func armoury(without string, maxStack int) *def.Feature {
	f := &def.Feature{
		Manifest:      def.Manifest{ID: "lab"},
		AttributeSets: []*def.AttributeSet{{ID: "lab:body", Attributes: []def.Attribute{{Name: "X"}}}},
		Pickups:       []*def.Pickup{{ID: "lab:drop"}},
		Pawns: []*def.Pawn{{ID: "lab:hero", Attributes: []string{"lab:body"}, Components: []def.ComponentUse{
			{Component: "lyrebird:inventory", Fields: plain.Of("capacity", bagCapacity)},
		}}},
	}
	for _, id := range itemIDs {
		it := &def.Item{ID: id, MaxStack: maxStack, Consumable: &def.Consumable{}}
		if bonus := wornBonus[id]; bonus > 0 {
			it.MaxStack, it.Stats = 1, &def.Stats{Ranges: []def.StatRange{{Name: "X", Min: bonus, Max: bonus}}}
			it.Equippable = &def.Equippable{AbilitySets: []string{id}, Slot: map[bool]string{true: "hand"}[id != "lab:ring"]}
			f.Abilities = append(f.Abilities, &def.Ability{ID: id})
			f.AbilitySets = append(f.AbilitySets, &def.AbilitySet{ID: id, Abilities: []def.AbilityGrant{{Ability: id}}})
		}
		if id != without {
			f.Items = append(f.Items, it)
		}
	}
	return f
}

// market is a world of random item operations, with a ledger of what should exist.
type market struct {
	game
	random          *rand.Rand
	heroes, pickups []def.Entity
	ledger          map[string]int
	dormant         string
}

func (m *market) stacks(holders ...def.Entity) (all []def.Stack) {
	for _, e := range holders {
		if m.Exists(e) {
			stacks, err := m.Inventory(e)
			m.ok(err)
			all = append(all, stacks...)
		}
	}
	return all
}

func (m *market) done(refusal string, err error) bool {
	m.t.Helper()
	m.ok(err)
	return refusal == ""
}

func (m *market) act() {
	n := m.random.IntN
	hero := m.heroes[n(len(m.heroes))]
	id := itemIDs[n(len(itemIDs))]
	count := 1 + n(4)
	named, stack := def.ItemHandle{Item: id}, def.ItemHandle{Item: id}
	if all := m.stacks(slices.Concat(m.heroes, m.pickups)...); len(all) > 0 {
		stack = all[n(len(all))].Handle
	}
	either := []def.ItemHandle{named, stack}[n(2)]
	switch op := n(13); {
	case op < 2 && id != m.dormant:
		if _, refusal, err := m.Give(hero, named, count); m.done(refusal, err) {
			m.ledger[id] += count
		}
	case op == 2 && m.done(m.Take(hero, either, count)):
		m.ledger[either.Item] -= count
	case op == 3 && m.done(m.Use(hero, either)):
		m.ledger[either.Item]--
	case op == 4 && stack.Serial != 0:
		_, _, err := m.Give(hero, stack, 1)
		m.ok(err)
	case op == 5:
		m.done(m.Equip(hero, either))
	case op == 6:
		m.done(m.Unequip(hero, either))
	case op == 7:
		m.done(m.SetQuickSlot(hero, count, either))
	case op == 8:
		m.done(m.SelectQuickSlot(hero, count))
	case op == 9:
		m.done(m.CycleQuickBar(hero, count > 2))
	case op == 10 && id != m.dormant && n(3) == 0:
		e, err := m.SpawnPickup("lab:drop", def.PickupSpawn{Item: id, Count: count})
		m.ok(err)
		m.pickups, m.ledger[id] = append(m.pickups, e), m.ledger[id]+count
	case op == 11:
		m.Step()
	case op == 12 && n(3) == 0:
		m.dormant = []string{"", id}[n(2)]
		m.swap(armoury(m.dormant, 1+count))
	}
}

func (m *market) audit() {
	counts := map[string]int{}
	for _, s := range m.stacks(slices.Concat(m.heroes, m.pickups)...) {
		counts[s.Handle.Item] += s.Count
		m.same("whether a stack is empty", s.Count < 1, false)
	}
	for _, id := range itemIDs {
		m.same("the number of "+id, counts[id], m.ledger[id])
	}
	for _, hero := range m.heroes {
		bonus := 0.0
		hands := 0
		worn := []string{}
		for _, s := range m.stacks(hero) {
			if s.Equipped && s.Definition != nil {
				bonus, worn = bonus+wornBonus[s.Handle.Item], append(worn, s.Handle.Item)
				if s.Definition.Equippable.Slot != "" {
					hands++
				}
			}
		}
		slices.Sort(worn)
		granted, err := m.Abilities(hero)
		m.ok(err)
		m.same("the grants", fmt.Sprint(granted), fmt.Sprint(slices.Compact(worn)))
		m.same("X", m.value(hero, "X"), bonus)
		m.same("whether a slot holds two", hands > 1, false)
		m.same("whether a bag is overfull", len(m.stacks(hero)) > bagCapacity, false)
	}
}

func TestItemsAreConservedAndGrantsEqualWhatIsWorn(t *testing.T) {
	for seed := range uint64(20) {
		m := &market{random: rand.New(rand.NewPCG(seed, 0)), ledger: map[string]int{}}
		m.start(t, runtime.Config{Features: []*def.Feature{armoury("", 3)}})
		for range 3 {
			m.heroes = append(m.heroes, m.spawn("lab:hero", geom.Vec3{}))
		}
		for step := range 500 {
			m.act()
			m.audit()
			if t.Failed() {
				t.Fatalf("with seed %d, at step %d", seed, step)
			}
		}
	}
}
