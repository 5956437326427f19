package runtime_test

import (
	"encoding/json"
	"fmt"
	"maps"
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

// affixBonus is what an affix's effect adds for each level of its item.
const affixBonus = 1000

var wornSlots = map[string][]string{"lab:sword": {"hand"}, "lab:bow": {"hand", "back"}}

// armoury defines all the items but one, which may have a successor. Each that can be worn grants an ability of its own name.
func armoury(without, successor string, maxStack int) *def.Feature {
	perLevel := def.Curve{{Level: 0, Value: 0}, {Level: 8, Value: 8 * affixBonus}}
	might := []def.Modifier{{Attribute: "X", Magnitude: perLevel}}
	f := &def.Feature{
		Manifest:      def.Manifest{ID: "lab"},
		AttributeSets: []*def.AttributeSet{{ID: "lab:body", Attributes: []def.Attribute{{Name: "X"}, {Name: "Y"}}}},
		Effects:       []*def.Effect{{ID: "lab:might", Duration: def.Infinite(), Modifiers: might}},
		Fragments:     []*def.Fragment{{ID: "lab:mark", Fields: plain.Of("at", geom.Vec3{X: 1}, 7, true)}},
		Pickups:       []*def.Pickup{{ID: "lab:drop"}, {ID: "lab:heap", Partial: true}},
		Pawns: []*def.Pawn{{ID: "lab:hero", Attributes: []string{"lab:body"}, Components: []def.ComponentUse{
			{Component: "lyrebird:inventory", Fields: plain.Of("capacity", bagCapacity)},
		}}},
	}
	if without != "" && successor != "" && successor != without {
		f.ItemRedirects = []def.Redirect{{From: without, To: successor}}
	}
	for _, id := range itemIDs {
		it := &def.Item{ID: id, MaxStack: maxStack, Consumable: &def.Consumable{}, Fragments: []def.FragmentUse{{Fragment: "lab:mark"}}}
		if bonus := wornBonus[id]; bonus > 0 {
			it.MaxStack = 1
			it.Stats = &def.Stats{
				Ranges:   []def.StatRange{{Name: "X", Min: bonus, Max: bonus}},
				Rarities: []def.Rarity{{Name: "Plain", Weight: 1}, {Name: "Fine", Weight: 1, Affixes: 1, MinLevel: 2}},
				Affixes:  []def.Affix{{Name: "Mighty", Weight: 1, Effects: []def.EffectGrant{{Effect: "lab:might"}}}},
			}
			it.Equippable = &def.Equippable{AbilitySets: []string{id}, Slots: wornSlots[id]}
			f.Abilities = append(f.Abilities, &def.Ability{ID: id})
			f.AbilitySets = append(f.AbilitySets, &def.AbilitySet{ID: id, Abilities: []def.AbilityGrant{{Ability: id}}})
		}
		if id != without {
			f.Items = append(f.Items, it)
		}
	}
	return f
}

// throughJSON returns some data as a program would read it back from JSON.
func throughJSON(t testing.TB, data *plain.Table) *plain.Table {
	t.Helper()
	text, err := json.Marshal(data)
	if err != nil {
		t.Fatal(err)
	}
	var decoded any
	if err := json.Unmarshal(text, &decoded); err != nil {
		t.Fatal(err)
	}
	return plainOf(decoded).(*plain.Table)
}

func plainOf(decoded any) any {
	table := &plain.Table{}
	switch decoded := decoded.(type) {
	case []any:
		for i, value := range decoded {
			table.Set(i+1, plainOf(value))
		}
	case map[string]any:
		for key, value := range decoded {
			table.Set(key, plainOf(value))
		}
	default:
		return decoded
	}
	return table
}

// market is a world of random item operations, with a ledger of what should exist.
type market struct {
	game
	random *rand.Rand
	// heroes holds IDs, which outlast a load.
	heroes  []uint64
	ledger  map[string]int
	feature *def.Feature
	dormant string
	// did counts the operations that were not refused, over all games.
	did map[string]int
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

// deal is the random arguments of one operation.
type deal struct {
	hero  def.Entity
	count int
	// named is an item by name, stack is any in the world and own one of the hero's. Either is named or own.
	named, stack, own, either def.ItemHandle
}

func oneOf[T any](m *market, list ...T) T { return list[m.random.IntN(len(list))] }

func (m *market) anyOf(fallback def.ItemHandle, holders ...def.Entity) def.ItemHandle {
	if all := m.stacks(holders...); len(all) > 0 {
		return oneOf(m, all...).Handle
	}
	return fallback
}

func (m *market) deal() deal {
	d := deal{hero: m.Entity(oneOf(m, m.heroes...)), count: 1 + m.random.IntN(4), named: def.ItemHandle{Item: oneOf(m, itemIDs...)}}
	d.stack = m.anyOf(d.named, m.Find(nil)...)
	d.own = m.anyOf(d.named, d.hero)
	d.either = oneOf(m, d.named, d.own)
	return d
}

// book adds to the ledger if an operation was not refused, and reports that.
func (m *market) book(item string, count int, done bool) bool {
	if done {
		m.ledger[item] += count
	}
	return done
}

func withoutResult[T any](_ T, refusal string, err error) (string, error) { return refusal, err }

// operations returns what may be done, by name. Each reports whether it was.
func (m *market) operations(d deal) map[string]func() bool {
	options := def.ItemOptions{Level: oneOf(m, 1.0, 1, 2, 4)}
	return map[string]func() bool{
		"give": func() bool {
			return d.named.Item != m.dormant && m.book(d.named.Item, d.count, m.done(withoutResult(m.Give(d.hero, d.named, d.count))))
		},
		"give with options": func() bool {
			id := d.named.Item
			return id != m.dormant && m.book(id, d.count, m.done(withoutResult(m.GiveWith(d.hero, id, d.count, options))))
		},
		"take":      func() bool { return m.book(d.either.Item, -d.count, m.done(m.Take(d.hero, d.either, d.count))) },
		"use":       func() bool { return m.book(d.either.Item, -1, m.done(m.Use(d.hero, d.either))) },
		"move":      func() bool { return d.stack.Serial != 0 && m.done(withoutResult(m.Give(d.hero, d.stack, 1))) },
		"move some": func() bool { return m.done(withoutResult(m.GiveSome(d.hero, d.stack, d.count))) },
		"drop some": func() bool { return m.done(withoutResult(m.DropSome(d.hero, d.either, d.count, "lab:heap"))) },
		"split":     func() bool { return m.done(withoutResult(m.SplitStack(d.stack, 1+d.count/4))) },
		"merge": func() bool {
			total := 0
			for _, other := range m.stacks(d.hero) {
				moved, _, err := m.MergeStacks(d.own, other.Handle)
				m.ok(err)
				total += moved
			}
			return total > 0
		},
		"set a stat": func() bool { return m.done(m.SetStat(d.own, oneOf(m, "X", "Y"), float64(d.count), nil)) },
		"rename":     func() bool { return m.done(m.RenameStack(d.own, oneOf(m, "", "", "Pride"))) },
		"equip":      func() bool { return m.done(m.Equip(d.hero, d.either)) },
		"equip in a slot": func() bool {
			slots := wornSlots[d.own.Item]
			return slots != nil && m.done(m.EquipIn(d.hero, d.own, oneOf(m, slots...)))
		},
		"unequip":     func() bool { return m.done(m.Unequip(d.hero, d.either)) },
		"fill a slot": func() bool { return m.done(m.SetQuickSlot(d.hero, d.count, d.either)) },
		"select":      func() bool { return m.done(m.SelectQuickSlot(d.hero, d.count)) },
		"cycle":       func() bool { return m.done(m.CycleQuickBar(d.hero, d.count > 2)) },
		"spawn": func() bool {
			if d.named.Item == m.dormant || m.random.IntN(3) > 0 {
				return false
			}
			spawn := def.PickupSpawn{Item: d.named.Item, Count: d.count, Options: &options}
			_, err := m.SpawnPickup(oneOf(m, "lab:drop", "lab:heap"), spawn)
			return m.book(d.named.Item, d.count, m.done("", err))
		},
		"step":          func() bool { m.Step(); return true },
		"copy a stack":  func() bool { return m.copyStack(d) },
		"copy a bag":    func() bool { return m.copyBag(d.hero) },
		"reload":        func() bool { return m.random.IntN(3) == 0 && m.reload(d) },
		"save and load": func() bool { return m.random.IntN(3) == 0 && m.saveAndLoad() },
	}
}

func (m *market) act() {
	operations := m.operations(m.deal())
	name := oneOf(m, slices.Sorted(maps.Keys(operations))...)
	if operations[name]() {
		m.did[name]++
	}
}

func (m *market) copyStack(d deal) bool {
	data, refusal, err := m.ExportItem(d.stack)
	if !m.done(refusal, err) {
		return false
	}
	original, _ := m.Stack(d.stack)
	return m.book(d.stack.Item, original.Count, m.done(withoutResult(m.ImportItem(d.hero, throughJSON(m.t, data)))))
}

// copyBag imports a hero's bag into a new hero, who must then export the same.
func (m *market) copyBag(hero def.Entity) bool {
	isOversized := func(s def.Stack) bool { return s.Definition != nil && s.Count > s.Definition.MaxStack }
	if slices.ContainsFunc(m.stacks(hero), isOversized) {
		return false
	}
	data, err := m.ExportBag(hero)
	m.ok(err)
	twin := m.spawn("lab:hero", geom.Vec3{})
	m.same("whether a copy fits", m.done(m.ImportBag(twin, throughJSON(m.t, data))), true)
	again, err := m.ExportBag(twin)
	m.ok(err)
	m.same("whether a copy exports the same", plain.Equal(data, again), true)
	m.auditWearer(twin)
	m.ok(m.Destroy(twin))
	return true
}

func (m *market) reload(d deal) bool {
	m.dormant = oneOf(m, "", d.named.Item)
	m.feature = armoury(m.dormant, oneOf(m, "", "", d.stack.Item), 1+d.count)
	for _, r := range m.feature.ItemRedirects {
		m.ledger[r.To] += m.ledger[r.From]
		m.ledger[r.From] = 0
		m.did["redirect"]++
	}
	m.swap(m.feature)
	return true
}

func (m *market) saveAndLoad() bool {
	loaded, _ := runtime.New(runtime.Config{Features: []*def.Feature{m.feature}})
	m.survivesASave(loaded)
	m.same("the hash after a load", loaded.Hash(), m.Hash())
	m.events = append(m.events, m.Events()...)
	m.World = loaded
	return true
}

func (m *market) audit() {
	counts := map[string]int{}
	for _, s := range m.stacks(m.Find(nil)...) {
		counts[s.Handle.Item] += s.Count
		m.same("whether a stack is empty", s.Count < 1, false)
	}
	for _, id := range itemIDs {
		m.same("the number of "+id, counts[id], m.ledger[id])
	}
	for _, hero := range m.heroes {
		m.auditWearer(m.Entity(hero))
	}
}

// auditWearer checks that a hero has just what its equipment grants.
func (m *market) auditWearer(hero def.Entity) {
	bonus := map[string]float64{}
	slots := map[string]int{}
	worn := []string{}
	for _, s := range m.stacks(hero) {
		if !s.Equipped || s.Definition == nil {
			continue
		}
		for name, value := range s.Stats.All() {
			bonus[name.(string)] += value.(float64)
		}
		bonus["X"] += float64(len(s.Affixes)) * s.Level * affixBonus
		worn = append(worn, s.Handle.Item)
		if allowed := wornSlots[s.Handle.Item]; allowed != nil {
			slots[s.Slot]++
			m.same("whether a stack is alone in a slot of its own", slots[s.Slot] == 1 && slices.Contains(allowed, s.Slot), true)
		}
	}
	slices.Sort(worn)
	granted, err := m.Abilities(hero)
	m.ok(err)
	m.same("the grants", fmt.Sprint(granted), fmt.Sprint(slices.Compact(worn)))
	m.same("X", m.value(hero, "X"), bonus["X"])
	m.same("Y", m.value(hero, "Y"), bonus["Y"])
	m.same("whether a bag is overfull", len(m.stacks(hero)) > bagCapacity, false)
}

func newMarket(t *testing.T, seed uint64, did map[string]int) *market {
	m := &market{random: rand.New(rand.NewPCG(seed, 0)), ledger: map[string]int{}, feature: armoury("", "", 3), did: did}
	m.start(t, runtime.Config{Features: []*def.Feature{m.feature}})
	for range 3 {
		m.heroes = append(m.heroes, m.spawn("lab:hero", geom.Vec3{}).ID())
	}
	return m
}

func TestItemsAreConservedAndGrantsEqualWhatIsWorn(t *testing.T) {
	did := map[string]int{}
	var m *market
	for seed := range uint64(30) {
		m = newMarket(t, seed, did)
		for step := range 600 {
			m.act()
			m.audit()
			if t.Failed() {
				t.Fatalf("with seed %d, at step %d", seed, step)
			}
		}
	}
	for _, name := range append(slices.Collect(maps.Keys(m.operations(deal{}))), "redirect") {
		if did[name] < 10 {
			t.Errorf("the games too seldom %s: %d times", name, did[name])
		}
	}
}
