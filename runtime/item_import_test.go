package runtime_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func parsed(t testing.TB, text string) *plain.Table {
	t.Helper()
	var decoded any
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Skip("it is not JSON")
	}
	data, _ := plainOf(decoded).(*plain.Table)
	return data
}

// worn lists a hero's equipment, as "slot item".
func (m *market) worn(hero def.Entity) (list []string) {
	for _, s := range m.stacks(hero) {
		if s.Equipped {
			list = append(list, s.Slot+" "+s.Handle.Item)
		}
	}
	return list
}

func TestAnImportedBagTakesTheSlotsThatItNames(t *testing.T) {
	m := newMarket(t, 0, nil)
	hero := m.Entity(m.heroes[0])
	ring, _, err := m.Give(hero, def.ItemHandle{Item: "lab:ring"}, 1)
	m.ok(err)
	m.done(m.SetQuickSlot(hero, 1, ring))
	m.done(m.SelectQuickSlot(hero, 1))

	// The first bow's slot is of another version, and the second's is one that the sword needs more.
	m.same("whether it fits", m.done(m.ImportBag(hero, parsed(t, `{"selected_quick_slot": 2, "items": [
		{"item": "lab:bow", "worn": true, "slot": "belt"},
		{"item": "lab:bow", "worn": true, "slot": "hip"},
		{"item": "lab:sword", "worn": true, "slot": "hand", "quick_slot": 2}
	]}`))), true)
	m.same("the equipment", m.worn(hero), []string{"back lab:bow", "hand lab:sword"})
	bar, selected, err := m.QuickBar(hero)
	m.ok(err)
	m.same("the quick bar", fmt.Sprintf("%s %s %d", bar[0].Item, bar[1].Item, selected), "lab:ring lab:sword 2")
	m.auditWearer(hero)
}

func TestAnUnknownItemThatWasWornIsWornOnceItIsDefined(t *testing.T) {
	var m market
	m.start(t, runtime.Config{Features: []*def.Feature{armoury("lab:bow", "", 3)}})
	hero := m.spawn("lab:hero", geom.Vec3{})
	m.done(m.ImportBag(hero, parsed(t, `{"items": [{"item": "lab:bow", "worn": true, "slot": "back", "stats": {"X": 7}}]}`)))
	m.same("X while it is dormant", m.value(hero, "X"), 0.0)
	m.swap(armoury("", "", 3))
	m.same("the equipment", m.worn(hero), []string{"back lab:bow"})
	m.same("X", m.value(hero, "X"), 7.0)
}

func TestTheFaultOfAnImportedBagNamesItsPath(t *testing.T) {
	m := newMarket(t, 0, nil)
	_, err := m.ImportBag(m.Entity(m.heroes[0]), parsed(t, `{"items": [{"item": "lab:coin"}, {"item": "lab:coin", "quick_slot": 101}]}`))
	if err == nil || !strings.Contains(err.Error(), "data.items[2].quick_slot must be a whole number from 1 to 100") {
		t.Errorf("got %v", err)
	}
}

// FuzzImportBag checks that data which is refused changes nothing, and that any other leaves a world that can be saved.
func FuzzImportBag(f *testing.F) {
	f.Add(`{"items": [{"item": "lab:coin", "count": 7, "quick_slot": 100}], "selected_quick_slot": 100}`)
	f.Add(`{"items": [{"item": "lab:coin", "count": 13}]}`)
	f.Add(`{"items": [{"item": "new:thing"}, {"item": "lab:coin", "count": 0}]}`)
	f.Add(`{"items": [{"item": "lab:bow", "count": 2, "worn": true, "level": 1e308, "name": "Ash", "rarity": "Fine",
		"affixes": ["Mighty", "Mighty"], "stats": {"X": 1e308, "Y": 1}, "added_stats": ["Y", "Y", "Z"]}]}`)
	f.Add(`{"items": [{"item": "a:b", "worn": true, "slot": "x",
		"fragments": {"a:c": {"#2": {"#vec3": [1, 2, 3]}, "t": {"#text": "\"a\""}}}}]}`)
	f.Add(`{"items": [{"item": "lab:coin", "worn": true, "fragments": {"#vec3": [1, 2, 3]}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		data := parsed(t, text)
		m := newMarket(t, 0, nil)
		before := m.checksum()
		refusal, err := m.ImportBag(m.Entity(m.heroes[0]), data)
		if refusal != "" || err != nil {
			m.same("the checksum after a refusal", m.checksum(), before)
			return
		}
		m.saveAndLoad()
	})
}
