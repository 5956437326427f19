package mirror

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// entity is what the clients know of one. Its fixed fields change only with the features.
type entity struct {
	handle, partner def.Entity
	fixed, changing record
}

// refresh reads an entity, and returns the fields that are news. It exists, so no question about it can fail.
func (m *Mirror) refresh(h def.Entity) (changed jsonl.Object) {
	info, _ := m.world.Info(h)
	e := m.entities[h.ID()]
	if e == nil {
		e = &entity{handle: h}
		m.entities[h.ID()] = e
		m.addLook(info.Kind, info.Definition, info.Look) // its definition may be gone
		changed = e.fixed.update(
			"kind", strings.ToLower(info.Kind), "definition", unlessZero(info.Definition), "size", unlessZero(info.Size),
			"steps", unlessZero(m.structure(info.Definition).Steps), "bars", some(bars(info.Widgets)),
		)
	}
	e.partner = cmp.Or(info.Pawn, info.Player)

	var position, yaw, pitch, solid, motion, item any
	stacks, _ := m.world.Inventory(h)
	if p := info.Motion; p != nil {
		position, yaw = roundVector(p.Position), round(p.Yaw)
		motion = jsonl.Object{
			"spin", p.Spin, "spun_at", p.SpunAt, "amplitude", p.Amplitude, "rate", p.Rate, "bobbed_at", p.BobbedAt,
			"from", roundVector(p.From), "lands_at", p.LandsAt,
		}
		if len(stacks) > 0 {
			item = m.itemEntry(stacks[0]).fields
		}
	} else if info.Definition != "" {
		pose, _ := m.world.Pose(h)
		position, yaw, pitch, solid = roundVector(pose.Position), round(pose.Yaw), round(pose.Pitch), info.Solid
	}
	tags, _ := m.world.Tags(h)
	return append(changed, e.changing.update(
		"name", info.Name, "away", unlessZero(info.Away),
		"position", position, "yaw", yaw, "pitch", pitch, "solid", solid, "motion", motion, "item", item,
		"player", unlessZero(info.Player), "pawn", unlessZero(info.Pawn), "owner", unlessZero(info.Owner),
		"tags", jsonl.Each(tags, func(tag string) any { return tag }), "attributes", some(attributes(m.world, h)),
		"cues", some(m.cues(h)), "equipped", some(equipped(stacks)),
	)...)
}

func bars(widgets []def.Widget) (list jsonl.List) {
	for _, w := range widgets {
		if w.Overhead {
			list = append(list, present("attribute", w.Attribute, "max", w.Max, "color", w.Color))
		}
	}
	return list
}

func attributes(w *runtime.World, h def.Entity) (values jsonl.Object) {
	names, _ := w.Attributes(h)
	for _, name := range names {
		current, _, _ := w.Attribute(h, name)
		values = append(values, name, current)
	}
	return values
}

func (m *Mirror) cues(h def.Entity) (list jsonl.List) {
	tags, _ := m.world.ActiveCues(h)
	for i, tag := range tags {
		if slices.Index(tags, tag) == i {
			list = append(list, present("tag", tag, "look", table(m.world.CueLook(tag))))
		}
	}
	return list
}

func equipped(stacks []def.Stack) (list jsonl.List) {
	for _, s := range stacks {
		if s.Equipped && s.Definition != nil && s.Definition.Equippable != nil {
			worn := s.Definition.Equippable
			list = append(list, present("item", s.Handle.Item, "slot", worn.Slot, "look", table(worn.Look), "color", rarityColor(s)))
		}
	}
	return list
}

func rarityColor(s def.Stack) string {
	if s.Definition != nil && s.Definition.Stats != nil {
		for _, r := range s.Definition.Stats.Rarities {
			if r.Name == s.Rarity {
				return r.Color
			}
		}
	}
	return ""
}
