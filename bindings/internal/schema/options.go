package schema

import "slices"

var applyFields = []Field{
	field("source", entity, "Left out, the target."),
	field("level", number, "").or(1.0),
	field("values", payload, "Numbers for `{ value = … }` magnitudes."),
	field("item", &Type{Kind: Item}, "The item behind it, such as `ctx.item`."),
	field("payload", payload, "For callbacks. Its `location` and `normal` reach the cues."),
}

var waitFields = []Field{
	field("timeout", &Type{Kind: Number, NotNegative: true, Unbounded: true}, "Seconds after which the wait returns nil."),
}

var aimFrom = field("from", words("eye", "crosshair"), "What it aims with. A person expects the crosshair.").or("eye")

var targetFields = []Field{
	field("shape", words("self", "ray", "sphere", "ground"), "A ray along the aim, or a sphere or a ground point at its end.").required(),
	field("range", notNegative, "How far the aim reaches. A sphere without one is around the owner; other shapes reach 10,000."),
	field("radius", notNegative, "Of a sphere, or around a ground point.").or(0.0),
	field("requires", All, "Which entities count."),
	aimFrom,
}

// The tables that functions take and return in play.
var (
	SpawnOptions = record("SpawnOptions", spawnFields...)
	ApplyOptions = record("ApplyOptions", applyFields...)
	GrantOptions = record("GrantOptions", abilityGrant.Fields[1:]...)
	TraceOptions = record("TraceOptions", field("ignore", entity, "An entity to pass through."), field("only", All, "Pass through entities that fail this."))
	WaitOptions  = record("WaitOptions", waitFields...)
	WatchOptions = record("WatchOptions", append([]Field{field("entity", entity, "The entity to watch, if not the owner.")}, waitFields...)...)
	Targeting    = record("Targeting", targetFields...).short("shape")
	TargetWait   = record("TargetWait", slices.Concat(targetFields,
		[]Field{field("confirm", boolean, "Wait for `confirm_target`. False returns at once.").or(true)}, waitFields)...).short("shape")
	CueParams = &Type{Kind: Record, Title: "CueParams", Open: data, Fields: []Field{
		field("location", vector, "Left out, the entity's position."),
		field("normal", vector, ""),
		field("source", entity, ""),
		field("magnitude", number, "An effect gives that of its first modifier.").or(0.0),
		field("level", number, "").or(1.0),
		field("tag", tagName, "The cue that was sent. Handlers get it."),
	}}
	ViewOffset = record("ViewOffset",
		field("position", vector, ""), field("yaw", number, ""), field("pitch", number, ""), field("roll", number, ""), field("fov", number, ""))
	SheetOptions = record("SheetOptions",
		field("types", mapOf(text, words("string", "number", "boolean", "any")),
			"Fixes columns' types, so that an ID such as `007` stays text. In one of type `any`, each cell is a number or text by itself."),
		field("separator", text, "Between cells, where the file could mean more than one."),
		field("decimal", words(".", ","), "The decimal mark, where the file could mean either."),
		field("header", &Type{Kind: Number, Whole: true, NotNegative: true}, "The number of the row that names the columns, or 0 if none does. Rows above it are left out."),
		field("comment", text, "Lines that begin with this, such as `#`, are left out."),
		field("encoding", text, "Such as `windows-1252` or `shift_jis`, for a file that is not Unicode."),
	)
	UseWorld = record("WorldOptions",
		field("experience", text, "Its name or ID."),
		field("features", list(name("feature")), "Activated along with the spec's own."),
		field("seed", &Type{Kind: Union, Choices: []*Type{{Kind: Number, NotNegative: true}, text}}, "As text, if a number cannot hold all its digits.").or(1.0),
		field("tick_rate", count, ""),
		field("args", mapOf(text, &Type{Kind: Union, Choices: []*Type{number, text, boolean}}), "The experience's arguments."),
		field("vary", mapOf(text, &Type{Kind: Union, Choices: []*Type{number, text, boolean}}), "Values by `KIND.ID.FIELD`, set after all patches."),
		field("files", mapOf(text, mapOf(text, &Type{Kind: Union, Choices: []*Type{text, boolean}})),
			"Other contents for files from the start, by feature and then by name. False removes one."),
	)
	Sweep = record("SweepOptions", append([]Field{
		field("runs", &Type{Kind: Number, Whole: true, Positive: true}, "How many games to play, on the seeds from `seed`.").required(),
		field("seconds", notNegative, "The game time after which a run is stopped.").or(60.0),
	}, UseWorld.Fields...)...)
)

// Options lists those tables, for the editor's types.
var Options = []*Type{
	SpawnOptions, ApplyOptions, GrantOptions, TraceOptions, WaitOptions, WatchOptions, Targeting, TargetWait, CueParams, ViewOffset, UseWorld, Sweep,
	LootOptions, DropOptions, PlacementWait, Placement, StateOptions, SheetOptions, patchOperation, Manifest,
}
