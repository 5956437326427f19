package kinds

// Walker is for world:path.
var Walker = table("Walker",
	option("size", vector, "Its box, as a pawn's. Default: `vec3(70, 70, 180)`."),
	option("step_height", notNegative, "As that of `lyrebird:movement`. Default: `45`."),
)

// DefaultWithin is how near to its goal an entity comes unless its options say otherwise.
const DefaultWithin = 10.0

// MoveOptions is for entity:move_to.
var MoveOptions = table("MoveOptions",
	option("within", notNegative,
		"How near will do. To a structure it counts from side to side, and otherwise from the feet.").or(DefaultWithin),
	option("face", boolean, "Turn the way that it walks."),
	option("partial", boolean, "Go as near as it can to a goal that is unreachable, and not stay where it is."),
)
