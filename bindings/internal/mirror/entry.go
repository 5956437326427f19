package mirror

import (
	"cmp"
	"math"
	"strconv"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// entry is something that a widget lists.
type entry struct {
	protocol.Entry
	// Choosing it sends the widget's event, with a payload of this one field.
	payloadKey   string
	payloadValue any
}

func describeEntries(entries []entry) []protocol.Entry {
	return protocol.Each(entries, func(e entry) protocol.Entry { return e.Entry })
}

func (m *Mirror) entries(w widget) []entry {
	switch w.Type {
	case "inventory":
		return m.inventoryEntries(w.entity)
	case "quick_bar":
		return m.quickBarEntries(w.entity)
	case "effects":
		return m.effectEntries(w.entity)
	case "build_menu":
		return protocol.Each(m.structures, func(s *def.Structure) entry { return m.structureEntry(w.entity, s) })
	}
	return nil
}

func (m *Mirror) inventoryEntries(h def.Entity) []entry {
	stacks, _ := m.world.Inventory(h)
	return protocol.Each(stacks, m.itemEntry)
}

func (m *Mirror) itemEntry(s def.Stack) entry {
	e := entry{Entry: m.describeItem(s), payloadKey: "item", payloadValue: s.Handle}
	e.Key = strconv.FormatUint(s.Handle.Serial, 10)
	return e
}

// quickBarEntries has an entry for each slot, even an empty one. Slots count from 1.
func (m *Mirror) quickBarEntries(h def.Entity) []entry {
	items, selected, _ := m.world.QuickBar(h)
	list := make([]entry, len(items))
	for i, item := range items {
		slot := i + 1
		e := entry{payloadKey: "slot", payloadValue: slot}
		if item.Serial != 0 {
			stack, _ := m.world.Stack(item)
			e.Entry = m.describeItem(stack)
		}
		e.Key = strconv.Itoa(slot)
		e.Selected = new(slot == selected)
		list[i] = e
	}
	return list
}

// describeItem returns an entry without a key.
func (m *Mirror) describeItem(s def.Stack) protocol.Entry {
	e := protocol.Entry{
		ID:       s.Handle.Item,
		Name:     cmp.Or(s.Name, m.itemName(s.Handle.Item)),
		Count:    new(s.Count),
		Equipped: new(s.Equipped),
		Rarity:   s.Rarity,
		Color:    rarityColor(s),
		Affixes:  s.Affixes,
	}
	if s.Definition != nil {
		e.Icon = icon(s.Definition.Icon)
		e.Description = s.Definition.Description
	}
	if s.Level != 1 {
		e.Level = s.Level
	}
	if s.Stats.Size() > 0 {
		e.Stats = &protocol.Data{Table: s.Stats}
	}
	return e
}

// structureEntry describes a structure, and whether a builder holds all that it costs.
func (m *Mirror) structureEntry(builder def.Entity, s *def.Structure) entry {
	affordable := true
	var costs []protocol.Cost
	for _, cost := range s.Cost {
		held, _ := m.world.Count(builder, def.ItemHandle{Item: cost.Item})
		if held < cost.Count {
			affordable = false
		}
		costs = append(costs, protocol.Cost{Item: cost.Item, Name: m.itemName(cost.Item), Count: cost.Count})
	}
	described := protocol.Entry{
		Key:        s.ID,
		ID:         s.ID,
		Name:       nameOrID(s.Name, s.ID),
		Icon:       icon(s.Icon),
		Affordable: &affordable,
		Cost:       &costs,
	}
	return entry{Entry: described, payloadKey: "structure", payloadValue: s.ID}
}

// effectEntries lists the lasting effects that count now and have a name or an icon, oldest first.
func (m *Mirror) effectEntries(h def.Entity) (list []entry) {
	effects, _ := m.world.Effects(h)
	for _, effect := range effects {
		definition := m.shownEffects[effect.Effect]
		if definition == nil || effect.Inhibited {
			continue
		}
		described := protocol.Entry{
			Key:         strconv.FormatUint(effect.Handle.Serial, 10),
			ID:          effect.Effect,
			Name:        nameOrID(definition.Name, effect.Effect),
			Icon:        icon(definition.Icon),
			Description: definition.Description,
			Count:       new(effect.Stacks),
		}
		switch {
		case math.IsInf(effect.Remaining, 1):
		case definition.Clock != "":
			described.Remaining = &effect.Remaining
		default:
			described.EndsAt = new(round(m.world.Time() + effect.Remaining))
		}
		list = append(list, entry{Entry: described})
	}
	return list
}
