package kinds

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

var componentKind = newKind("component", "Data on an entity, with callbacks.",
	component, func(f *def.Feature) *[]*def.Component { return &f.Components }).declaresNames(2)

var component = record("Component", func(c *def.Component) []entry {
	onChange := callback("fun(self: table, entity: lyrebird.Entity)", Script.OnChange)
	onTick := callback("fun(self: table, entity: lyrebird.Entity, dt: number)", Script.OnTick)
	return []entry{
		field("fields", dataTable, &c.Fields, "The defaults, copied for each entity."),
		field("every", positive, &c.Every, "Seconds between calls of `on_tick`. Left out, it runs every tick."),
		field("on_add", onChange, &c.OnAdd, ""),
		field("on_remove", onChange, &c.OnRemove, ""),
		field("on_tick", onTick, &c.OnTick, ""),
	}
})

// componentUses is a table of components, each with the fields to override, or a plain list of their names.
var componentUses = keyedList(nameOf("component"), dataTable, func(id string, fields *plain.Table) def.ComponentUse {
	return def.ComponentUse{Component: id, Fields: fields}
}).with(func(t *schema.Type) {
	t.Listed = true
	t.Special = builtInComponents
})

// builtInComponents has the types of the built-in components. Their fields stay plain data, which the runtime reads.
var builtInComponents = map[string]*schema.Type{
	"lyrebird:movement":   movementFields,
	"lyrebird:projectile": projectileFields,
	"lyrebird:loot": table("LootComponent",
		option("table", nameOf("loot"), ""),
		option("on", text,
			"The tag of an event sent to the entity, or `destroy`. The payload's `looter` or `source` is the looter.").or("destroy"),
		option("uses", either(notNegative.Type, words("infinite").Type), "How many more times it answers.").or(1.0),
		option("rolls", count, "Of the table, each time.").or(1.0),
		option("weights", mapOf(text, notNegative), "Other weights for entries, by their `key`, item, table or `any_item` tag."),
		option("level", positive, "Of the drops to which no entry gives one."),
		option("into", words("ground", "self", "looter"), "What does not fit goes on the ground.").or("ground"),
		option("pickup", nameOf("pickup"), "What carries each drop on the ground."),
		option("scatter", notNegative, "How far drops fly.").or(100.0),
		option("luck_attribute", text, "The looter's attribute that is its luck.").or("Luck"),
	),
	"lyrebird:inventory": table("InventoryComponent",
		option("capacity", countOrZero, "The most stacks. Left out, there is no limit."),
		option("quick_slots", countOrZero, "At most 100.").or(4.0),
	),
}

// The runtime checks the fields of these two. They are listed for their defaults, from which a patch starts.
var (
	movementFields = withDefaults(
		"speed", 600.0, "speed_attribute", "Speed", "gravity", 980.0, "step_height", 45.0, "braking", 4000.0, "pushes", false)
	projectileFields = withDefaults(
		"gravity", 0.0, "radius", 5.0, "lifetime", 5.0, "bounce", 0.0, "source", false,
		"only", nil, "pierce", 0.0, "homing", nil, "turn_rate", 360.0)
)

// withDefaults returns the type of a table of plain data, given the names and defaults of its fields in turn.
func withDefaults(namesAndDefaults ...any) *schema.Type {
	t := &schema.Type{Shape: schema.Data, TableOnly: true}
	for pair := range slices.Chunk(namesAndDefaults, 2) {
		t.Fields = append(t.Fields, schema.Field{Name: pair[0].(string), Type: anyData, Default: pair[1]})
	}
	return t
}

// MotionFields returns the type of the movement or the projectile component, or nil for any other.
func MotionFields(component string) *schema.Type {
	if t := builtInComponents[component]; t == movementFields || t == projectileFields {
		return t
	}
	return nil
}
