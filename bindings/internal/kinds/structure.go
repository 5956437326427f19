package kinds

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

var structureKind = newKind("structure", "A kind of building piece.",
	structure, func(f *def.Feature) *[]*def.Structure { return &f.Structures })

// StructureTypes is what define.structure_types takes.
var StructureTypes = list(text)

var structure = record("Structure", func(s *def.Structure) []entry {
	own := []entry{
		displayName(&s.Name),
		icon(&s.Icon),
		field("type", text, &s.Type, "It snaps to the sockets of this type."),
		field("size", vector, &s.Size, "Its box, whose centre is its position.").required(),
		field("free_placement", boolean, &s.FreePlacement, "It can go where there is no socket.").or(false),
		field("floating", boolean, &s.Floating, "Placed freely, it needs no surface.").or(false),
		field("anchor", boolean, &s.Anchor, "It stands alone, wherever it is.").or(false),
		field("steps", count, &s.Steps, "Characters walk up it as stairs of this many steps, which rise along its X."),
		field("sockets", sockets, &s.Sockets, "Each name is a type, followed by digits, or by `_` and any text."),
		field("cost", itemCost, &s.Cost, "Items that the builder pays."),
	}
	asForPawns := []string{"tags", "attributes", "base", "ability_sets", "components", "look"}
	shared := slices.DeleteFunc(pawnEntries(&s.Pawn), func(e entry) bool { return !slices.Contains(asForPawns, e.Name) })
	return append(own, shared...)
})

var sockets = keyedList(text, socket, func(name string, s def.Socket) def.Socket {
	s.Name = name
	return s
})

var socket = record("Socket", func(s *def.Socket) []entry {
	return []entry{
		field("position", vector, &s.Position, "Of the piece that snaps there, relative to this one.").short(),
		field("yaw", number, &s.Yaw, "").or(0.0),
	}
})

var itemCost = keyedList(nameOf("item"), countOrZero, func(item string, count int) def.ItemCost {
	return def.ItemCost{Item: item, Count: count}
})
