package schema

// All and Any are requirements in which a bare list means all, or any, of its entries.
var All, Any = requirement("all"), requirement("any")

func requirement(bare string) *Type {
	t := &Type{Kind: Record, Title: "Requirement", Short: bare, ShortList: true, Expects: "a tag, a list of tags, or { all, any, none }"}
	terms := list(&Type{Kind: Union, Choices: []*Type{tagName, t}, Expects: "a tag or a nested requirement"})
	t.Fields = []Field{
		field("all", terms, "Each must hold."),
		field("any", terms, "One must hold."),
		field("none", terms, "None may hold."),
		field("exact", boolean, "Ignore implied parents.").or(false),
	}
	return t
}

var magnitudes = []*Type{
	record("Curve", field("curve", list(&Type{Kind: List, Item: number, Length: 2, Expects: "{ level, value }"}),
		"Pairs of level and value: linear between them, flat outside.").required()),
	record("CallerValue",
		field("value", text, "The name of a number in the caller's `values`.").required(),
		field("default", number, "Used when the caller gives none. Without it, that is an error.")),
	record("Capture",
		field("attribute", attribute, "Gives `coefficient × (value + pre) + post`.").required(),
		field("from", words("source", "target"), "Whose attribute.").or("source"),
		field("snapshot", boolean, "Read it once, and do not follow it.").or(false),
		field("coefficient", number, "").or(1.0), field("pre", number, "").or(0.0), field("post", number, "").or(0.0)),
	callback("fun(ctx: lyrebird.Execution): number"),
}

const otherMagnitudes = "{ curve }, { value }, { attribute } or a function"

var magnitude = &Type{Kind: Union, Title: "Magnitude", Choices: append([]*Type{number}, magnitudes...), Expects: "a number, " + otherMagnitudes}

var duration = &Type{
	Kind: Union, Title: "Duration", Expects: `seconds, "infinite", ` + otherMagnitudes,
	Choices: append([]*Type{{Kind: Number, Unbounded: true}, words("infinite")}, magnitudes...),
}

var bound = &Type{Kind: Union, Choices: []*Type{number, attribute}}

var attributeSet = mapOf(attribute, record("Attribute",
	field("base", number, "The starting value. A bare number stands for this.").or(0.0),
	field("min", bound, "A number, or another attribute."),
	field("max", bound, "A number, or another attribute."),
	field("overdraw", boolean, "Lets the base go below `min` while lasting modifiers hold the current value above it.").or(false),
	field("meta", boolean, "Scratch space, which returns to zero after each execution.").or(false),
	field("on_execute", callback("fun(entity: lyrebird.Entity, amount: number, ctx: lyrebird.Execution)"),
		"Runs after an execution that touched it, with a meta attribute's value or else the change of the base."),
	field("on_empty", callback("fun(entity: lyrebird.Entity)"),
		"Runs when the current value falls to `min`, or to zero without one, by whatever cause. It follows any `on_execute`."),
).short("base"))

// Operations are the fields of a modifier, in the order of def.Operation.
var Operations = []string{"add", "percent", "divide", "multiply", "add_final", "override"}

var modifier = record("Modifier",
	field("attribute", attribute, "What it changes.").required(),
	field("add", magnitude, "Added to the base."),
	field("percent", magnitude, "Summed with other percentages, then applied."),
	field("divide", magnitude, "Divisors add up: two of 2 divide by 3."),
	field("multiply", magnitude, "Factors multiply."),
	field("add_final", magnitude, "Added after the factors."),
	field("override", magnitude, "Replaces the channel's result. The newest wins."),
	field("channel", whole, "Each channel feeds the next higher one.").or(0.0),
	field("strongest", text, "A group in which only the largest effect counts."),
).oneOf(Operations...)

var refresh = &Type{Kind: Union, Choices: []*Type{boolean, words("longest", "add")}, Expects: `true, false, "longest" or "add"`}

var stacking = record("Stacking",
	field("by", words("target", "source"), "One instance for each of these.").or("target"),
	field("limit", count, "The most stacks."),
	field("refresh_duration", refresh,
		"A new application restarts the duration. `longest` keeps the later end, and `add` adds its duration to what remains.").or(true),
	field("reset_period", boolean, "A new application restarts the period.").or(true),
	field("execute_on_stack", boolean, "A new application executes at once.").or(false),
	field("expire", words("all", "one", "refresh"), "What goes when the duration is up.").or("all"),
	field("overflow", record("Overflow",
		field("deny", boolean, "Refuse the application.").or(false),
		field("clear", boolean, "Remove the whole stack.").or(false),
		field("effects", list(name("effect")), "Applied by each overflow."),
	), "What an application at the limit does."),
)

var effect = record("Effect",
	field("name", text, "What players call it. An `effects` widget shows those that have a name or an icon."),
	field("icon", data, "Plain data for a client."),
	description,
	field("duration", duration, "Left out, the effect is instant."),
	field("period", positive, "Seconds between executions, which change the base."),
	field("execute_on_apply", boolean, "A periodic effect also executes at once.").or(false),
	field("on_resume", words("keep", "restart", "execute"), "What the period does when inhibition ends.").or("keep"),
	field("modifiers", list(modifier), ""),
	field("execute", callback("fun(ctx: lyrebird.Execution)"), "Runs in each execution, after the modifiers."),
	field("tags", tags, "Describe the effect, for `immune_to` and `removes`."),
	field("grants_tags", tags, "On the target while it lasts."),
	field("grants_abilities", list(abilityGrant), "Granted while it lasts, at its level unless one is given."),
	field("blocks", Any, "Abilities with these tags cannot start."),
	field("requires", record("EffectRequirements",
		field("apply", All, "Must hold on the target to apply."),
		field("ongoing", All, "The effect is inhibited while this fails."),
		field("remove", All, "The effect ends once this holds."),
	), "Conditions on the target's tags."),
	field("immune_to", Any, "Refuses effects with these tags or granted tags."),
	field("removes", Any, "Removes effects with these tags or granted tags."),
	field("chance", magnitude, "From 0 to 1.").or(1.0),
	field("cues", tags, "Sent on each execution, and when it becomes active or is removed."),
	field("stacking", stacking, "Left out, applications are independent."),
)
