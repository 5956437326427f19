package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var attributesKind = newKind("attributes", "A set of attributes that an entity gains together.",
	attributeSet, func(f *def.Feature) *[]*def.AttributeSet { return &f.AttributeSets }).declaresNames(1)

var attributeSet = convert(keyedList(attributeName, attribute, nameAttribute), func(all []def.Attribute) def.AttributeSet {
	return def.AttributeSet{Attributes: all}
})

func nameAttribute(name string, a def.Attribute) def.Attribute {
	a.Name = name
	return a
}

var attribute = record("Attribute", func(a *def.Attribute) []entry {
	onExecute := callback("fun(entity: lyrebird.Entity, amount: number, ctx: lyrebird.Execution)", Script.OnExecute)
	return []entry{
		field("base", number, &a.Base, "The starting value. A bare number stands for this.").or(0.0).short(),
		field("min", bound, &a.Min, "A number, or another attribute."),
		field("max", bound, &a.Max, "A number, or another attribute."),
		field("overdraw", boolean, &a.Overdraw,
			"Lets the base go below `min` while lasting modifiers hold the current value above it.").or(false),
		field("meta", boolean, &a.Meta, "Scratch space, which returns to zero after each execution.").or(false),
		field("on_execute", onExecute, &a.OnExecute,
			"Runs after an execution that touched it, with a meta attribute's value or else the change of the base."),
		field("on_empty", entityCallback, &a.OnEmpty,
			"Runs when the current value falls to `min`, or to zero without one, by whatever cause. It follows any `on_execute`."),
	}
})

var bound = union(
	convert(number, func(x float64) *def.Bound { return &def.Bound{Number: x} }),
	convert(attributeName, func(name string) *def.Bound { return &def.Bound{Attribute: name} }),
)
