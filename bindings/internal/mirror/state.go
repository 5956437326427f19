package mirror

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func kindOf(info *runtime.Info) protocol.EntityKind {
	return protocol.EntityKind(strings.ToLower(info.Kind))
}

// stateOf reads an entity that exists. A pickup is given by its motion, so that it need not be sent as it bobs and spins.
func (m *Mirror) stateOf(h def.Entity, info *runtime.Info) *protocol.EntityState {
	state := &protocol.EntityState{Name: info.Name, Away: info.Away, Player: info.Player, Pawn: info.Pawn, Owner: info.Owner}
	state.Bars = overheadBars(info.Widgets)
	stacks, _ := m.world.Inventory(h)
	if motion := info.Motion; motion != nil {
		state.Position = new(roundVector(motion.Position))
		state.Yaw = new(round(motion.Yaw))
		state.Motion = describeMotion(motion)
		if len(stacks) > 0 {
			state.Item = new(m.itemEntry(stacks[0]).Entry)
		}
	} else {
		m.fillBody(state, h, info)
	}
	state.Tags, _ = m.world.Tags(h)
	state.Attributes = m.attributes(h)
	state.Cues = m.cues(h)
	state.Equipped = equipped(stacks)
	return state
}

// fillBody does nothing for the game and for players, which have none.
func (m *Mirror) fillBody(state *protocol.EntityState, h def.Entity, info *runtime.Info) {
	if info.Definition == "" {
		return
	}
	pose, _ := m.world.Pose(h)
	state.Position = new(roundVector(pose.Position))
	state.Yaw = new(round(pose.Yaw))
	state.Pitch = new(round(pose.Pitch))
	state.Solid = new(info.Solid)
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

// conceal takes out of an entity's state what only its owner may know. Definition is the entity's.
func conceal(state *protocol.EntityState, part *def.Concealed, definition string) {
	hidesAttribute := func(name string) bool { return slices.Contains(part.Attributes, name) }
	state.Tags = slices.DeleteFunc(state.Tags, func(tag string) bool { return slices.Contains(part.Tags, tag) })
	state.Cues = slices.DeleteFunc(state.Cues, func(cue protocol.ActiveCue) bool { return slices.Contains(part.Cues, cue.Tag) })
	state.Attributes = slices.DeleteFunc(state.Attributes, func(a protocol.Named[float64]) bool { return hidesAttribute(a.Name) })
	state.Bars = slices.DeleteFunc(state.Bars, func(bar protocol.Bar) bool { return hidesAttribute(bar.Attribute) })
	for i := range state.Bars {
		if hidesAttribute(state.Bars[i].Max) {
			state.Bars[i].Max = ""
		}
	}
	if !part.Items {
		return
	}
	state.Equipped = nil
	state.Item = nil
	if state.Motion != nil {
		state.Name = nameOrID("", definition) // a pickup is named after what it holds
	}
}
