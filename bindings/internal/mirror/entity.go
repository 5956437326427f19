package mirror

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// entity is what the clients know of one.
type entity struct {
	handle def.Entity
	// partner is a player's pawn, or a pawn's player.
	partner def.Entity
	// opening is its JSON up to the end of its shape, and idBytes the length of that up to the end of its id.
	opening []byte
	idBytes int
	state   protocol.Tracker[protocol.EntityState]
}

// appendDelta reads an entity that exists, and adds an object with what is news about it. If nothing is, it adds nothing.
func (m *Mirror) appendDelta(b []byte, h def.Entity) []byte {
	start := len(b)
	info, _ := m.world.Info(h)
	e := m.entities[h.ID()]
	if e == nil {
		e = m.addEntity(h, &info)
		b = append(b, e.opening...)
	} else {
		b = append(b, e.opening[:e.idBytes]...)
	}
	e.partner = cmp.Or(info.Pawn, info.Player)
	b = e.state.AppendChanges(b, m.stateOf(h, &info))
	if len(b) == start+e.idBytes {
		return b[:start]
	}
	return append(b, '}')
}

// whole returns all that the clients know of the entity.
func (e *entity) whole() protocol.Encoded[protocol.Entity] {
	b := e.state.AppendAll(slices.Clone(e.opening))
	return append(b, '}')
}

func (m *Mirror) addEntity(h def.Entity, info *runtime.Info) *entity {
	m.addLook(info.Kind, info.Definition, info.Look) // its definition may be gone
	e := &entity{handle: h}
	e.opening = protocol.AppendMembers([]byte("{"), &protocol.EntityID{ID: h})
	e.idBytes = len(e.opening)
	e.opening = protocol.AppendMembers(e.opening, &protocol.EntityShape{
		Kind:       kindOf(info),
		Definition: info.Definition,
		Size:       info.Size,
		Steps:      m.structure(info.Definition).Steps,
		Bars:       overheadBars(info.Widgets),
	})
	m.entities[h.ID()] = e
	return e
}

func kindOf(info *runtime.Info) protocol.EntityKind {
	return protocol.EntityKind(strings.ToLower(info.Kind))
}

// stateOf reads an entity that exists. A pickup is given by its motion, so that it need not be sent as it bobs and spins.
func (m *Mirror) stateOf(h def.Entity, info *runtime.Info) *protocol.EntityState {
	state := &protocol.EntityState{Name: info.Name, Away: info.Away, Player: info.Player, Pawn: info.Pawn, Owner: info.Owner}
	stacks, _ := m.world.Inventory(h)
	if motion := info.Motion; motion != nil {
		state.Position = new(roundVector(motion.Position))
		state.Yaw = new(round(motion.Yaw))
		state.Motion = describeMotion(motion)
		if len(stacks) > 0 {
			state.Item = new(m.itemEntry(stacks[0]).Entry)
		}
	} else if info.Definition != "" {
		pose, _ := m.world.Pose(h)
		state.Position = new(roundVector(pose.Position))
		state.Yaw = new(round(pose.Yaw))
		state.Pitch = new(round(pose.Pitch))
		state.Solid = new(info.Solid)
	}
	state.Tags, _ = m.world.Tags(h)
	state.Attributes = m.attributes(h)
	state.Cues = m.cues(h)
	state.Equipped = equipped(stacks)
	return state
}

func describeMotion(motion *def.PickupMotion) *protocol.Motion {
	return &protocol.Motion{
		Spin:      motion.Spin,
		SpunAt:    motion.SpunAt,
		Amplitude: motion.Amplitude,
		Rate:      motion.Rate,
		BobbedAt:  motion.BobbedAt,
		From:      roundVector(motion.From),
		LandsAt:   motion.LandsAt,
	}
}

func overheadBars(widgets []def.Widget) (bars []protocol.Bar) {
	for _, w := range widgets {
		if w.Overhead {
			bars = append(bars, protocol.Bar{Attribute: w.Attribute, Max: w.Max, Color: w.Color})
		}
	}
	return bars
}

func (m *Mirror) attributes(h def.Entity) protocol.ByName[float64] {
	names, _ := m.world.Attributes(h)
	return protocol.Each(names, func(name string) protocol.Named[float64] {
		current, _, _ := m.world.Attribute(h, name)
		return protocol.Named[float64]{Name: name, Value: current}
	})
}

// cues lists each active cue once, however many effects hold it.
func (m *Mirror) cues(h def.Entity) (cues []protocol.ActiveCue) {
	tags, _ := m.world.ActiveCues(h)
	for i, tag := range tags {
		if slices.Index(tags, tag) == i {
			cues = append(cues, protocol.ActiveCue{Tag: tag, Look: m.world.CueLook(tag)})
		}
	}
	return cues
}

func equipped(stacks []def.Stack) (items []protocol.EquippedItem) {
	for _, s := range stacks {
		if s.Equipped && s.Definition != nil && s.Definition.Equippable != nil {
			worn := s.Definition.Equippable
			items = append(items, protocol.EquippedItem{Item: s.Handle.Item, Slot: s.Slot, Look: worn.Look, Color: rarityColor(s)})
		}
	}
	return items
}

func rarityColor(s def.Stack) string {
	if s.Definition == nil || s.Definition.Stats == nil {
		return ""
	}
	for _, rarity := range s.Definition.Stats.Rarities {
		if rarity.Name == s.Rarity {
			return rarity.Color
		}
	}
	return ""
}
