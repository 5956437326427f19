package mirror

import (
	"cmp"
	"math"
	"strconv"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// entry is something that a widget lists. Choosing it sends a payload with one field.
type entry struct {
	key    string
	fields jsonl.Object
	field  string
	value  any
}

func describeEntries(entries []entry) jsonl.List {
	return jsonl.Each(entries, func(e entry) jsonl.Object { return e.fields })
}

func (m *Mirror) entries(w widget) (list []entry) {
	switch w.Type {
	case "inventory":
		stacks, _ := m.world.Inventory(w.of)
		for _, s := range stacks {
			list = append(list, m.itemEntry(s))
		}
	case "quick_bar":
		items, selected, _ := m.world.QuickBar(w.of)
		for i, h := range items {
			e := entry{key: strconv.Itoa(i + 1), field: "slot", value: i + 1}
			if e.fields = (jsonl.Object{"key", e.key, "selected", selected == i+1}); h.Serial != 0 {
				s, _ := m.world.Stack(h)
				e.fields = append(e.fields, m.itemFields(s)...)
			}
			list = append(list, e)
		}
	case "effects":
		list = m.effectEntries(w.of)
	case "build_menu":
		for _, s := range m.structures {
			list = append(list, m.structureEntry(w.of, s))
		}
	}
	return list
}

func (m *Mirror) itemEntry(s def.Stack) entry {
	key := strconv.FormatUint(s.Handle.Serial, 10)
	return entry{key, append(jsonl.Object{"key", key}, m.itemFields(s)...), "item", s.Handle}
}

func (m *Mirror) itemFields(s def.Stack) jsonl.Object {
	var stats any
	if s.Stats.Size() > 0 {
		stats = s.Stats
	}
	d := cmp.Or(s.Definition, &def.Item{})
	affixes := jsonl.Each(s.Affixes, func(name string) any { return name })
	return present(
		"id", s.Handle.Item, "name", m.itemName(s.Handle.Item), "icon", icon(d.Icon), "description", d.Description, "count", s.Count,
		"equipped", s.Equipped, "rarity", s.Rarity, "color", rarityColor(s), "affixes", some(affixes), "stats", stats,
	)
}

func (m *Mirror) structureEntry(builder def.Entity, s *def.Structure) entry {
	affordable := true
	cost := jsonl.Each(s.Cost, func(c def.ItemCost) jsonl.Object {
		held, _ := m.world.Count(builder, def.ItemHandle{Item: c.Item})
		affordable = affordable && held >= c.Count
		return jsonl.Object{"item", c.Item, "name", m.itemName(c.Item), "count", c.Count}
	})
	fields := present("key", s.ID, "id", s.ID, "name", nameOr(s.Name, s.ID), "icon", icon(s.Icon), "affordable", affordable, "cost", cost)
	return entry{s.ID, fields, "structure", s.ID}
}

// effectEntries lists the lasting effects that count now and have a name or an icon, oldest first.
func (m *Mirror) effectEntries(h def.Entity) (list []entry) {
	effects, _ := m.world.Effects(h)
	for _, e := range effects {
		d := m.namedEffects[e.Effect]
		if d == nil || e.Inhibited {
			continue
		}
		var endsAt any
		if !math.IsInf(e.Remaining, 1) {
			endsAt = round(m.world.Time() + e.Remaining)
		}
		key := strconv.FormatUint(e.Handle.Serial, 10)
		list = append(list, entry{key: key, fields: present(
			"key", key, "id", e.Effect, "name", nameOr(d.Name, e.Effect), "icon", icon(d.Icon), "description", d.Description,
			"count", e.Stacks, "ends_at", endsAt,
		)})
	}
	return list
}
