package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var magnitude = magnitudeOr(convert(number, fixedMagnitude)).
	titled("Magnitude").
	expecting("a number, " + computedMagnitudes)

// duration is a magnitude that may also be infinite.
var duration = magnitudeOr(
	convert(unbounded, fixedMagnitude),
	enum(word("infinite", def.Infinite())),
).titled("Duration").expecting(`seconds, "infinite", ` + computedMagnitudes)

// period is a magnitude that is more than zero.
var period = magnitudeOr(convert(positive, fixedMagnitude)).titled("Period").expecting("seconds, " + computedMagnitudes)

const computedMagnitudes = "{ curve }, { value }, { attribute } or a function"

// magnitudeOr returns the union of some fixed magnitudes and all the computed ones.
func magnitudeOr(fixed ...Decoder[def.Magnitude]) Decoder[def.Magnitude] {
	return union(append(fixed, asMagnitude(curve), asMagnitude(callerValue), asMagnitude(capture), asMagnitude(formula))...)
}

func fixedMagnitude(x float64) def.Magnitude { return def.Number(x) }

func asMagnitude[M def.Magnitude](d Decoder[M]) Decoder[def.Magnitude] {
	return convert(d, func(m M) def.Magnitude { return m })
}

var curve = record("Curve", func(c *def.Curve) []entry {
	keys := convert(list(curveKey), func(keys []def.CurveKey) def.Curve { return keys })
	return []entry{
		field("curve", keys, c, "Pairs of level and value: linear between them, flat outside.").required(),
	}
})

var curveKey = decoder(
	&schema.Type{Shape: schema.List, Item: number.Type, Length: 2, Expects: "{ level, value }"},
	func(n *schema.Node) def.CurveKey {
		return def.CurveKey{Level: number.Decode(n.Child(1.0)), Value: number.Decode(n.Child(2.0))}
	},
)

var callerValue = record("CallerValue", func(c *def.CallerValue) []entry {
	return []entry{
		field("value", text, &c.Name, "The name of a number in the caller's `values`.").required(),
		field("default", pointer(number), &c.Default, "Used when the caller gives none. Without it, that is an error."),
	}
})

var capture = record("Capture", func(c *def.Capture) []entry {
	return []entry{
		field("attribute", attributeName, &c.Attribute, "Gives `coefficient × (value + pre) + post`.").required(),
		field("from", enum(word("source", false), word("target", true)), &c.FromTarget, "Whose attribute.").or("source"),
		field("snapshot", boolean, &c.Snapshot, "Read it once, and do not follow it.").or(false),
		field("coefficient", pointer(number), &c.Coefficient, "").runtimeDefault(1.0),
		field("pre", number, &c.Pre, "").or(0.0),
		field("post", number, &c.Post, "").or(0.0),
	}
})

var formula = callback("fun(ctx: lyrebird.Execution): number", Script.Formula)
