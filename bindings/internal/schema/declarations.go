package schema

import "github.com/lyrebird/lyrebird/runtime/def"

// Declaration is one of the named define functions.
type Declaration struct {
	Kind string
	Type *Type
	Doc  string
}

// Declarations lists the kinds of named definition.
var Declarations = []Declaration{
	{"attributes", attributeSet, "A set of attributes that an entity gains together."},
	{"effect", effect, "A change to attributes, which while it lasts may also grant tags and abilities."},
	{"ability", ability, "Something an entity can do."},
	{"ability_set", record("AbilitySet", grantFields...), "Attributes, abilities and effects that are granted and taken back together."},
	{"relationships", relationships, "Tag rules for the abilities of the pawns that use them."},
	{"input", record("Input", bindingFields...), "Bindings from keys to input actions to input tags."},
	{"camera_mode", cameraMode, "A way of looking from a pawn's eye."},
	{"camera_effect", cameraEffectType, "A type of camera effect, beside shake, zoom and push."},
	{"component", component, "Data on an entity, with callbacks."},
	{"pawn", pawn, "A kind of entity to spawn."},
	{"map", level, "The static world, and what stands in it at the start."},
	{"item", item, "Something that an inventory can hold."},
	{"fragment", fragment, "A type of item fragment of your own."},
	{"loot", lootTable, "A loot table."},
	{"pickup", pickup, "Something that lies in the world until a pawn comes near."},
	{"structure", structure, "A kind of building piece."},
	{"action_set", actions, "Actions that experiences share."},
	{"experience", experience, "A game mode."},
	{"kind", ownKind, "A kind of definition of your own. Define one with `define.NAME(name, fields)`."},
}

// Declared returns the declaration of a kind, or nil.
func Declared(kind string) *Declaration {
	for i := range Declarations {
		if Declarations[i].Kind == kind {
			return &Declarations[i]
		}
	}
	return nil
}

// The types of the declarations that have no name.
var (
	Tags          = tags
	Redirects     = mapOf(tagName, tagName)
	StateDefaults = dataTable
	StateOptions  = record("StateOptions",
		field("version", &Type{Kind: Number, Whole: true, NotNegative: true}, "Raise it when the data changes shape.").or(1.0),
		field("migrate", callback("fun(old: table, old_version: integer): table"), "Returns the data for this version."),
	)
)

var dependencies = &Type{Kind: Map, Key: name("feature"), Item: text, Listed: true}

// Manifest is what a feature's file returns.
var Manifest = record("Manifest",
	field("name", text, "The feature's ID, if not its folder's name."),
	field("version", text, "A semantic version.").or(def.DefaultVersion),
	field("description", text, ""),
	field("depends", dependencies, `Features that must be active, with ranges of versions such as "^1.0".`),
	field("optional", dependencies, "Features that come first if they are active."),
	field("conflicts", dependencies, "Features that must not be active."),
	field("extends", list(name("experience")), "Experiences that it joins whenever it is installed."),
	field("third_party", list(text), "Folders and files of other people's code, of which `runner check` and a game give no warnings."),
	field("exports", &Type{Kind: Data, TableOnly: true, Code: true}, "Functions and data for `world:feature`."),
	field("actions", actions, "What it does while it is active."),
)

var cameraMode = record("CameraMode",
	field("fov", positive, "").or(80.0),
	field("offset", vector, "From the eye, in the frame of the view."),
	field("yaw", number, "Added to the aim.").or(0.0), field("pitch", number, "Added to the aim.").or(0.0), field("roll", number, "").or(0.0),
	field("blend_time", notNegative, "").or(0.0),
	field("blend", words("linear", "ease_in", "ease_out", "ease_in_out"), "").or("linear"),
)

var cameraEffectType = record("CameraEffectType",
	field("offset", callback("fun(u: number, effect: { intensity: number, amount: number, direction: lyrebird.vec3 }): lyrebird.ViewOffset?"),
		"Returns what to add to the view when the fraction `u` of the duration has passed.").required(),
)

var component = record("Component",
	field("fields", dataTable, "The defaults, copied for each entity."),
	field("every", positive, "Seconds between calls of `on_tick`. Left out, it runs every tick."),
	field("on_add", callback("fun(self: table, entity: lyrebird.Entity)"), ""),
	field("on_remove", callback("fun(self: table, entity: lyrebird.Entity)"), ""),
	field("on_tick", callback("fun(self: table, entity: lyrebird.Entity, dt: number)"), ""),
)

var components = &Type{Kind: Map, Key: name("component"), Item: dataTable, Listed: true, Special: builtInComponents}

var look = field("look", data, "Plain data for a client.")

var pawn = record("Pawn",
	field("tags", tags, "Spawn tags, which the `to` of actions tests."),
	field("attributes", list(name("attributes")), "Attribute sets."),
	field("base", mapOf(attribute, number), "Overrides the attributes' defaults."),
	field("ability_sets", list(name("ability_set")), ""),
	field("relationships", list(name("relationships")), ""),
	field("input", list(name("input")), ""),
	field("camera", name("camera_mode"), ""),
	field("components", components, "Components, each with the fields to override."),
	field("size", vector, "Its box, which stands on its position: 70 × 70 × 180 unless given."),
	field("eye", number, "The height of its eye.").or(160.0),
	look,
)

var spawnFields = []Field{
	field("position", vector, "Its feet."),
	field("yaw", number, "").or(0.0), field("pitch", number, "").or(0.0),
	field("velocity", vector, ""),
	field("name", text, "What logs and clients call it."),
	field("base", mapOf(attribute, number), "Starting values of attributes."),
	field("tags", tags, "More spawn tags."),
	field("components", components, "Overrides fields of its components."),
}

var level = record("Map",
	field("ground", &Type{Kind: Union, Choices: []*Type{number, boolean}}, "The height of the ground, or false for none.").or(0.0),
	field("boxes", list(record("Box",
		field("position", vector, "Its centre.").required(), field("size", vector, "").required(), field("yaw", number, "").or(0.0), look,
	)), "Solid and static."),
	field("spawn_points", list(record("SpawnPoint", field("position", vector, "").required(), field("yaw", number, "").or(0.0)).short("position")),
		"Players' pawns use them in turn."),
	field("entities", list(record("MapEntity", append([]Field{field("pawn", name("pawn"), "").required()}, spawnFields...)...).short("pawn")),
		"Spawned when the world starts."),
	field("pickups", list(record("MapPickup", append([]Field{field("pickup", name("pickup"), "").required()}, dropFields...)...)), "So are these."),
	look,
)

var experience = record("Experience",
	field("based_on", name("experience"), "Gives its features, its actions and the fields left out here."),
	field("features", list(name("feature")), "Activated along with this feature."),
	field("pawn", name("pawn"), "What players spawn as."),
	field("actions", actions, ""),
	field("action_sets", list(name("action_set")), ""),
	field("map", name("map"), "Left out, the ground is at zero."),
	field("tick_rate", count, "").or(float64(def.DefaultTickRate)),
	field("max_players", count, "").or(float64(def.DefaultMaxPlayers)),
	field("args", mapOf(text, &Type{Kind: Union, Choices: []*Type{number, text, boolean}}), "Arguments with their defaults, for `--arg` and `world.args`."),
	field("title", text, ""), field("subtitle", text, ""), field("description", text, ""), field("icon", text, ""),
	field("loading_screen", data, "Text and colours for a client."),
	field("default", boolean, "Run when no experience is named.").or(false),
	field("listed", boolean, "Offered by a front end.").or(true),
	field("record", boolean, "Asks the host to record every run.").or(false),
)
