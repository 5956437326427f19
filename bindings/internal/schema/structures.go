package schema

import "slices"

// StructureTypes is what define.structure_types takes.
var StructureTypes = list(text)

var structure = record("Structure", slices.Concat([]Field{
	field("name", text, "What players call it."),
	field("icon", data, "Plain data for a client."),
	field("type", text, "It snaps to the sockets of this type."),
	field("size", vector, "Its box, whose centre is its position.").required(),
	field("free_placement", boolean, "It can go where there is no socket.").or(false),
	field("floating", boolean, "Placed freely, it needs no surface.").or(false),
	field("anchor", boolean, "It stands alone, wherever it is.").or(false),
	field("steps", count, "Characters walk up it as stairs of this many steps, which rise along its X."),
	field("sockets", mapOf(text, record("Socket",
		field("position", vector, "Of the piece that snaps there, relative to this one."), field("yaw", number, "").or(0.0),
	).short("position")), "Each name is a type, followed by digits, or by `_` and any text."),
	field("cost", mapOf(name("item"), &Type{Kind: Number, Whole: true, NotNegative: true}), "Items that the builder pays."),
}, slices.DeleteFunc(slices.Clone(pawn.Fields), func(f Field) bool {
	return !slices.Contains([]string{"tags", "attributes", "base", "ability_sets", "components", "look"}, f.Name)
}))...)

var buildRange = field("range", notNegative, "How far the builder reaches.").or(1000.0)

// The tables that the functions of building take.
var (
	PlacementWait = record("PlacementWait", append([]Field{
		buildRange,
		aimFrom,
		field("snap", boolean, "False ignores sockets.").or(true),
	}, waitFields...)...)
	Placement = record("Placement",
		field("position", vector, "The centre of the piece. With a host it may be left out."),
		field("yaw", number, "").or(0.0),
		field("host", entity, "The piece that it snaps to."),
		field("socket", text, "The name of the host's socket."),
		field("bytes", text, "The compact form of those four. They are read from it if none is given, and then a builder is needed."),
		field("builder", entity, "Pays, owns the piece, and must have it within range and in sight."),
		buildRange,
		field("owner", entity, "Owns it in place of the builder."),
	)
)
