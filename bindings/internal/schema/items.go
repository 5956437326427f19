package schema

func span(title string, end *Type) *Type {
	ends := record(title, field("min", end, "").required(), field("max", end, "").required())
	ends.Positional = true
	return &Type{Kind: Union, Choices: []*Type{end, ends}, Expects: end.Expectation() + ", or { min, max }"}
}

var (
	wholeSpan = span("WholeRange", &Type{Kind: Number, Whole: true, NotNegative: true})
	statSpan  = span("Range", number)
)

var stats = &Type{Kind: Record, Title: "Stats", Open: statSpan, Fields: []Field{
	field("rarities", list(record("Rarity",
		field("name", text, "").required(),
		field("weight", notNegative, "").or(1.0),
		field("affixes", &Type{Kind: Number, Whole: true, NotNegative: true}, "How many an instance of this rarity gets.").or(0.0),
		field("color", text, "A CSS colour."),
	)), "One is picked by weight."),
	field("affixes", list(record("Affix",
		field("name", text, "").required(),
		field("weight", notNegative, "").or(1.0),
		field("group", text, "An instance gets at most one affix of a group."),
		field("rarities", list(text), "The only rarities that can have it."),
		field("stats", mapOf(text, statSpan), "Added to the instance's stats."),
	)), "Picked by weight, as many as the rarity says."),
}}

var fragments = &Type{Kind: Record, Title: "Fragments", Open: dataTable, OpenIsDefinition: true, Fields: []Field{
	field("equippable", record("Equippable",
		field("slot", text, "Holds one item at a time. Left out, any number can be worn."),
		field("ability_sets", list(name("ability_set")), "Granted while it is worn."),
		look,
	), "It can be worn."),
	field("stats", stats, "Each stat is a number or `{ min, max }`. Those named after attributes are added while it is worn."),
	field("consumable", record("Consumable",
		field("effect", name("effect"), "Applied to the user, with the item's stats as its `values`."),
		field("effects", list(effectGrant), "More of them."),
		field("on_use", callback("fun(entity: lyrebird.Entity, item: lyrebird.Item)"), "Runs after the effects."),
	).short("effect"), "It can be used up."),
	field("icon", data, "Plain data for a client."),
}}

var description = field("description", text, "Tells players what it does.")

var item = record("ItemDefinition",
	field("name", text, "What players call it."),
	description,
	field("tags", tags, "For `any_item` to match."),
	field("max_stack", count, "").or(1.0),
	field("drop_weight", notNegative, "Its share in an `any_item` pick.").or(1.0),
	field("fragments", fragments, "What it does: the built-in fragments, and features' own by name."),
)

var fragment = record("Fragment",
	field("fields", dataTable, "The defaults, which an item overrides and each instance copies."),
	field("on_create", callback("fun(self: table, item: lyrebird.Item)"), "Sets up a new instance."),
)

var pickup = record("Pickup",
	field("effect", name("effect"), "Applied to the pawn that takes it."),
	field("item", name("item"), "Given to that pawn."),
	field("count", count, "").or(1.0),
	field("radius", notNegative, "From its resting place to a pawn's box.").or(50.0),
	field("requires", All, "Must hold on the pawn."),
	field("can_take", callback("fun(pawn: lyrebird.Entity, pickup: lyrebird.Entity): boolean?"), "A last check, on each tick that a pawn is in reach."),
	field("spin", number, "Degrees a second.").or(45.0),
	field("bob", record("Bob", field("amplitude", number, "").or(10.0), field("rate", number, "Radians a second.").or(4.0)), "Left out, it does not bob."),
	field("lifetime", positive, "Seconds until it goes."),
	field("respawn", positive, "Seconds after it is taken until another appears."),
	field("tags", tags, "Spawn tags, beside `Pickup`."),
	look,
)

var dropFields = []Field{
	field("position", vector, "Where it rests."),
	field("yaw", number, "").or(0.0),
	field("item", name("item"), "In place of the definition's."),
	field("count", count, "In place of the definition's."),
}

var lootEntry = record("LootEntry",
	field("item", name("item"), ""),
	field("table", name("loot"), "Rolled `count` times."),
	field("any_item", All, "One of the items with these tags, by their `drop_weight`."),
	field("nothing", boolean, ""),
	field("count", wholeSpan, "").or(1.0),
	field("when", All, "Must hold on the looter."),
	field("weight", number, "Its share of each pick.").or(1.0),
	field("quality", number, "What one point of luck adds to the weight.").or(0.0),
	field("chance", number, "From 0 to 1. It rolls on its own, and so must the pool's other entries."),
	field("smooth", boolean, "Evens out the gaps between successes.").or(false),
	field("pity", record("Pity",
		field("after", whole, "Tries before the chance starts to rise.").or(0.0),
		field("step", number, "What each further try adds.").or(0.0),
		field("guarantee", count, "The try that is certain."),
	), "Raises the chance after bad luck."),
).oneOf("item", "table", "any_item", "nothing")

var lootPool = record("LootPool",
	field("rolls", wholeSpan, "").or(1.0),
	field("bonus_rolls", number, "Times luck, rounded down.").or(0.0),
	field("unique", boolean, "No entry comes up twice.").or(false),
	field("when", All, "Must hold on the looter."),
	field("entries", list(lootEntry), "").required(),
)

var lootTable = &Type{Kind: Record, Title: "Loot", Wraps: "pools", Fields: []Field{
	field("pools", list(lootPool), "Each rolls by itself. The fields of a single pool may stand in place of this."),
}}

// builtInComponents has the types of the built-in components whose fields hold names.
var builtInComponents = map[string]*Type{
	"lyrebird:loot": record("LootComponent",
		field("table", name("loot"), ""),
		field("on", text, "The tag of an event sent to the entity, or `destroy`. The payload's `looter` or `source` is the looter.").or("destroy"),
		field("uses", &Type{Kind: Union, Choices: []*Type{notNegative, words("infinite")}}, "How many more times it answers.").or(1.0),
		field("rolls", count, "Of the table, each time.").or(1.0),
		field("weights", mapOf(text, notNegative), "Other weights for entries, by their `key`, item, table or `any_item` tag."),
		field("into", words("ground", "self", "looter"), "What does not fit goes on the ground.").or("ground"),
		field("pickup", name("pickup"), "What carries each drop on the ground."),
		field("scatter", notNegative, "How far drops fly.").or(100.0),
		field("luck_attribute", text, "The looter's attribute that is its luck.").or("Luck"),
	),
	"lyrebird:inventory": record("InventoryComponent",
		field("capacity", &Type{Kind: Number, Whole: true, NotNegative: true}, "The most stacks. Left out, there is no limit."),
		field("quick_slots", &Type{Kind: Number, Whole: true, NotNegative: true}, "At most 100.").or(4.0),
	),
}

// The tables that the functions of loot and pickups take.
var (
	LootOptions = record("LootOptions", field("luck", number, "").or(0.0), field("looter", entity, "Has the tags for `when`, and keeps the pity counters."))
	DropOptions = record("DropOptions", dropFields...)
)
