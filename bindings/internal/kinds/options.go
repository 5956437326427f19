package kinds

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Options lists the tables that functions take and return, in the order of the reference. Whoever implements such a
// function reads the options from the node, and applies their defaults.
var Options = slices.Concat([]*schema.Type{
	SpawnOptions.Type,
	ApplyOptions,
	EffectFilter,
	GrantOptions,
	TraceOptions,
	WaitOptions,
	WatchOptions,
	Alternative,
	Walker,
	MoveOptions,
	TrialOptions,
	Targeting,
	TargetWait,
	CueParams,
	ViewOffset,
	UseWorld,
	Sweep,
	LootOptions,
}, itemOptions, []*schema.Type{
	PlacementWait,
	Placement,
	StateOptions.Type,
	JoinOptions,
	SheetOptions,
	schema.PatchOperation,
})

// The types that only exist in play.
var (
	entity     = scalar[def.Entity](schema.Type{Shape: schema.Entity})
	itemHandle = scalar[def.ItemHandle](schema.Type{Shape: schema.Item})
	payload    = scalar[*plain.Table](schema.Type{Shape: schema.Payload})
)

// The options that several tables have.
var (
	timeout = option("timeout", scalar[float64](schema.Type{Shape: schema.Number, NotNegative: true, Unbounded: true}),
		"Seconds after which the wait returns nil.")
	aimFrom    = option("from", words("eye", "crosshair"), "What it aims with. A person expects the crosshair.").or("eye")
	buildRange = option("range", notNegative, "How far the builder reaches.").or(1000.0)
)

// ApplyOptions says how an effect is applied.
var ApplyOptions = table("ApplyOptions",
	option("source", entity, "Left out, the target."),
	option("level", number, "").or(1.0),
	option("values", payload, "Numbers for `{ value = … }` magnitudes."),
	option("item", itemHandle, "The item behind it, such as `ctx.item`."),
	option("payload", payload, "For callbacks. Its `location` and `normal` reach the cues."),
	option("duration", either(unbounded.Type, words("infinite").Type).expecting(`seconds, or "infinite"`),
		"In place of a lasting effect's own. Zero or less is refused."),
	option("stacks", count, "How many it adds, up to the limit.").or(1.0),
)

var unbounded = scalar[float64](schema.Type{Shape: schema.Number, Unbounded: true})

// EffectFilter picks among an entity's effects.
var EffectFilter = table("EffectFilter",
	option("effect", nameOf("effect"), ""),
	option("tags", AnyOf, "Matches own and granted tags, as `removes` does."),
	option("source", entity, ""),
)

// GrantOptions says how an ability is granted. It is a grant without the ability.
var GrantOptions = &schema.Type{Shape: schema.Record, Title: "GrantOptions", Fields: abilityGrant.Type.Fields[1:]}

// TraceOptions says what a ray passes through, and how thick it is.
var TraceOptions = table("TraceOptions",
	option("ignore", entity, "An entity to pass through."),
	option("only", AllOf, "Pass through entities that fail this."),
	option("radius", notNegative, "Sweeps a ball. The hit's `position` and `distance` are those of its centre.").or(0.0),
)

// WaitOptions is for any wait, and WatchOptions for one that watches an entity.
var (
	WaitOptions  = table("WaitOptions", timeout)
	WatchOptions = table("WatchOptions", option("entity", entity, "The entity to watch, if not the owner."), timeout)
)

// Alternative is one of the waits of wait.any.
var Alternative = table("Alternative",
	option("event", tagName, "As `wait.event`.").exclusive(),
	option("tag", tagName, "As `wait.tag`.").exclusive(),
	option("tag_removed", tagName, "As `wait.tag_removed`.").exclusive(),
	option("attribute", attributeName, "As `wait.attribute`.").exclusive(),
	option("press", boolean, "True, as `wait.press`.").exclusive(),
	option("release", boolean, "True, as `wait.release`.").exclusive(),
	option("arrival", boolean, "True, as `wait.arrival`.").exclusive(),
	option("entity", entity, "The entity to watch, if not the owner. Not for a press or a release."),
)

// Alternatives is all of them, by name.
var Alternatives = &schema.Type{Shape: schema.Map, Key: text.Type, Item: Alternative}

// TrialOptions is for wait.trials.
var TrialOptions = table("TrialOptions",
	option("seconds", notNegative, "How long each trial may take in the game's time.").or(DefaultTrialSeconds),
)

// DefaultTrialSeconds is how long a trial may take unless its options say otherwise.
const DefaultTrialSeconds = 10.0

// DefaultConeAngle is the opening of a cone unless its targeting says otherwise.
const DefaultConeAngle = 90.0

// The shapes are in the order of def.TargetShape.
var targetOptions = []entry{
	option("shape", words("self", "ray", "sphere", "ground", "cone", "box"),
		"A ray along the aim, or a sphere or a ground point at its end; or a level cone or box ahead.").required().short(),
	option("range", notNegative, "How far the aim or a cone reaches. A sphere without one is around the owner; other shapes reach 10,000."),
	option("radius", notNegative, "Of a sphere, or around a ground point.").or(0.0),
	option("angle", notNegative, "A cone's whole opening, in degrees up to 360.").or(DefaultConeAngle),
	option("size", vector, "A box's length, width and height. It begins at the owner's feet."),
	option("requires", AllOf, "Which entities count."),
	option("line_of_sight", boolean, "Leaves out those that the map or a structure hides from the eye.").or(false),
	aimFrom,
}

// Targeting says what an entity aims at, and TargetWait what a task waits for it to aim at.
var (
	Targeting  = table("Targeting", targetOptions...)
	TargetWait = table("TargetWait", slices.Concat(targetOptions, []entry{
		option("confirm", boolean, "Wait for `confirm_target`. False returns at once.").or(true),
		timeout,
	})...)
)

// CueParams is what a cue is sent with. It may have any other fields too.
var CueParams = &schema.Type{Shape: schema.Record, Title: "CueParams", Open: anyData, Fields: table("",
	option("location", vector, "Left out, the entity's position."),
	option("normal", vector, ""),
	option("source", entity, ""),
	option("magnitude", number, "An effect gives that of its first modifier.").or(0.0),
	option("level", number, "").or(1.0),
	option("tag", tagName, "The cue that was sent. Handlers get it."),
).Fields}

// ViewOffset is what the function of a camera effect returns.
var ViewOffset = table("ViewOffset",
	option("position", vector, ""),
	option("yaw", number, ""),
	option("pitch", number, ""),
	option("roll", number, ""),
	option("fov", number, ""),
)

// PlacementWait says how a builder's aim places a piece.
var PlacementWait = table("PlacementWait",
	buildRange,
	aimFrom,
	option("snap", boolean, "False ignores sockets.").or(true),
	timeout,
)

// Placement says where a piece is built, and by whom.
var Placement = table("Placement",
	option("position", vector, "The centre of the piece. With a host it may be left out."),
	option("yaw", number, "").or(0.0),
	option("host", entity, "The piece that it snaps to."),
	option("socket", text, "The name of the host's socket."),
	option("bytes", text, "The compact form of those four. They are read from it if none is given, and then a builder is needed."),
	option("builder", entity, "Pays, owns the piece, and must have it within range and in sight."),
	buildRange,
	option("owner", entity, "Owns it in place of the builder."),
)

// SheetOptions says how data.csv reads a file.
var SheetOptions = table("SheetOptions",
	option("types", mapOf(text, words("string", "number", "boolean", "any")),
		"Fixes columns' types, so that an ID such as `007` stays text. In one of type `any`, each cell is a number or text by itself."),
	option("separator", text, "Between cells, where the file could mean more than one."),
	option("decimal", words(".", ","), "The decimal mark, where the file could mean either."),
	option("header", countOrZero, "The number of the row that names the columns, or 0 if none does. Rows above it are left out."),
	option("comment", text, "Lines that begin with this, such as `#`, are left out."),
	option("encoding", text, "Such as `windows-1252` or `shift_jis`, for a file that is not Unicode."),
)

var worldOptions = []entry{
	option("experience", text, "Its name or ID."),
	option("features", list(nameOf("feature")), "Activated along with the spec's own."),
	option("seed", either(notNegative.Type, text.Type), "As text, if a number cannot hold all its digits.").or(1.0),
	option("tick_rate", count, ""),
	option("args", arguments, "The experience's arguments."),
	option("vary", arguments, "Values by `KIND.ID.FIELD`, set after all patches."),
	option("files", mapOf(text, mapOf(text, either(text.Type, boolean.Type))),
		"Other contents for files from the start, by feature and then by name. False removes one."),
}

// UseWorld chooses the world of a spec's tests, and Sweep that of many seeded runs.
var (
	UseWorld = table("WorldOptions", worldOptions...)
	Sweep    = table("SweepOptions", append([]entry{
		option("runs", count, "How many games to play, on the seeds from `seed`.").required(),
		option("seconds", notNegative, "The game time after which a run is stopped.").or(60.0),
	}, worldOptions...)...)
)

// JoinOptions says what a store has for a player that a spec joins.
var JoinOptions = table("JoinOptions",
	option("profiles", payload, "The stored data of each feature, by its ID."),
	option("versions", payload, "The version of each feature's data, where that is not the feature's own."),
)
