package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var experienceKind = newKind("experience", "A game mode.",
	experience, func(f *def.Feature) *[]*def.Experience { return &f.Experiences }).noFieldType()

// An experience inherits the fields that are zero, so its numbers leave their defaults to the runtime.
var experience = record("Experience", func(e *def.Experience) []entry {
	return []entry{
		field("based_on", nameOf("experience"), &e.BasedOn,
			"Gives its features, its actions and the fields left out here.").unpatchable(),
		field("features", list(nameOf("feature")), &e.Features, "Activated along with this feature.").unpatchable(),
		field("pawn", nameOf("pawn"), &e.Pawn, "What players spawn as."),
		field("actions", actions, &e.Actions, ""),
		field("action_sets", list(nameOf("action_set")), &e.ActionSets, ""),
		field("map", nameOf("map"), &e.Map, "Left out, the ground is at zero."),
		field("tick_rate", count, &e.TickRate, "").runtimeDefault(float64(def.DefaultTickRate)),
		field("max_players", count, &e.MaxPlayers, "").runtimeDefault(float64(def.DefaultMaxPlayers)),
		field("view_distance", positive, &e.ViewDistance, "How far from its pawn a client is told of entities. Left out, any distance."),
		field("args", arguments, &e.Args, "Arguments with their defaults, for `--arg` and `world.args`."),
		field("title", text, &e.Title, ""),
		field("subtitle", text, &e.Subtitle, ""),
		field("description", text, &e.Description, ""),
		field("icon", text, &e.Icon, ""),
		field("loading_screen", dataUnder("text"), &e.LoadingScreen, "Text and colours for a client."),
		field("default", boolean, &e.Default, "Run when no experience is named.").or(false),
		field("listed", negated, &e.Unlisted, "Offered by a front end.").or(true),
		field("record", boolean, &e.Record, "Asks the host to record every run.").or(false),
	}
})

// arguments is a table of values that a command line could give.
var arguments = asTable(mapOf(text, either(number.Type, text.Type, boolean.Type)).Type)
