package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

var effectKind = newKind("effect", "A change to attributes, which while it lasts may also grant tags and abilities.",
	effect, func(f *def.Feature) *[]*def.Effect { return &f.Effects })

var effect = record("Effect", func(e *def.Effect) []entry {
	resumeRule := enum(word("keep", def.KeepRhythm), word("restart", def.RestartPeriod), word("execute", def.ExecuteAndRestart))
	execute := callback("fun(ctx: lyrebird.Execution)", Script.Execute)
	onRemove := callback(`fun(ctx: lyrebird.Execution, reason: "expired"|"removed")`, Script.OnRemove)
	return []entry{
		field("name", text, &e.Name, "What players call it. An `effects` widget shows those that have a name or an icon."),
		icon(&e.Icon),
		description(&e.Description),
		field("duration", duration, &e.Duration, "Left out, the effect is instant."),
		custom("period", period.Type, e, storePeriod, "Seconds between executions, which change the base. Worked out on application."),
		field("clock", tagName, &e.Clock, "`duration` and `period` count the events with this tag that reach the target."),
		field("execute_on_apply", boolean, &e.ExecuteOnApply, "A periodic effect also executes at once.").or(false),
		field("on_resume", resumeRule, &e.OnResume, "What the period does when inhibition ends.").or("keep"),
		field("modifiers", list(modifier), &e.Modifiers, ""),
		field("execute", execute, &e.Execute, "Runs in each execution, after the modifiers."),
		field("on_apply", execute, &e.OnApply, "Runs once a lasting effect is on its target."),
		field("on_stack", execute, &e.OnStack, "Runs after each later change of its stacks."),
		field("on_remove", onRemove, &e.OnRemove, "Runs once it is off, however it went."),
		field("tags", tags, &e.Tags, "Describe the effect, for `immune_to` and `removes`."),
		field("grants_tags", tags, &e.GrantsTags, "On the target while it lasts."),
		field("grants_abilities", list(abilityGrant), &e.GrantsAbilities,
			"Granted while it lasts, at its level unless one is given."),
		field("blocks", AnyOf, &e.Blocks, "Abilities with these tags cannot start."),
		group("requires", "EffectRequirements", "Conditions on tags.",
			field("apply", AllOf, &e.RequiresToApply, "Must hold on the target to apply."),
			field("ongoing", AllOf, &e.RequiresOngoing, "The effect is inhibited while this fails."),
			field("remove", convert(AllOf, unlessEmpty), &e.RemovedBy, "The effect ends once this holds."),
			field("source", AllOf, &e.RequiresOfSource, "Must hold on the source to apply."),
		),
		field("immune_to", AnyOf, &e.ImmuneTo, "Refuses effects with these tags or granted tags."),
		field("removes", AnyOf, &e.Removes, "Removes effects with these tags or granted tags."),
		field("chance", magnitude, &e.Chance, "From 0 to 1.").runtimeDefault(1.0),
		field("cues", tags, &e.Cues, "Sent on each execution, and when it becomes active or is removed."),
		field("stacking", pointer(stacking), &e.Stacking, "Left out, applications are independent."),
	}
})

func storePeriod(e *def.Effect, n *schema.Node) {
	decoded := period.Decode(n)
	if seconds, isNumber := decoded.(def.Number); isNumber {
		e.Period = float64(seconds)
	} else {
		e.ComputedPeriod = decoded
	}
}

// unlessEmpty drops a requirement that names no tag, so that `{}` means that there is no such rule.
func unlessEmpty(r *tag.Requirement) *tag.Requirement {
	if len(r.All)+len(r.Any)+len(r.None) == 0 {
		return nil
	}
	return r
}

var modifier = record("Modifier", func(m *def.Modifier) []entry {
	return []entry{
		field("attribute", attributeName, &m.Attribute, "What it changes.").required(),
		operation(def.Add, m, "Added to the base."),
		operation(def.Percent, m, "Summed with other percentages, then applied."),
		operation(def.Divide, m, "Divisors add up: two of 2 divide by 3."),
		operation(def.Multiply, m, "Factors multiply."),
		operation(def.AddFinal, m, "Added after the factors."),
		operation(def.Override, m, "Replaces the channel's result. The newest wins."),
		field("channel", whole, &m.Channel, "Each channel feeds the next higher one.").or(0.0),
		field("strongest", text, &m.Strongest, "A group in which only the largest effect counts."),
		field("when", AllOf, &m.When, "It counts only while this holds on the target."),
	}
}).with(func(t *schema.Type) {
	t.AnyOrder = func(n *schema.Node) bool { return n.Get(def.Add.String()) != nil }
})

// operation returns the field of a modifier that is named for an operation, and holds its magnitude.
func operation(op def.Operation, target *def.Modifier, doc string) entry {
	store := func(m *def.Modifier, n *schema.Node) {
		m.Operation = op
		m.Magnitude = magnitude.Decode(n)
	}
	return custom(op.String(), magnitude.Type, target, store, doc).exclusive()
}

var stacking = record("Stacking", func(s *def.Stacking) []entry {
	bySource := enum(word("target", false), word("source", true))
	refresh := either(boolean.Type, refreshRule.Type).expecting(`true, false, "longest" or "add"`)
	expiry := enum(word("all", def.ExpireAll), word("one", def.ExpireOne), word("refresh", def.ExpireRefresh))
	return []entry{
		field("by", bySource, &s.BySource, "One instance for each of these.").or("target"),
		field("limit", count, &s.Limit, "The most stacks."),
		custom("refresh_duration", refresh.Type, s, storeRefresh, "A new application restarts the duration. "+
			"`longest` keeps the later end, and `add` adds its duration to what remains.").or(true),
		field("reset_period", negated, &s.KeepPeriod, "A new application restarts the period.").or(true),
		field("execute_on_stack", boolean, &s.ExecuteOnStack, "A new application executes at once.").or(false),
		field("expire", expiry, &s.Expire, "What goes when the duration is up.").or("all"),
		group("overflow", "Overflow", "What an application at the limit does.",
			field("deny", boolean, &s.DenyOverflow, "Refuse the application.").or(false),
			field("clear", boolean, &s.ClearOnOverflow, "Remove the whole stack.").or(false),
			field("effects", list(nameOf("effect")), &s.OverflowEffects, "Applied by each overflow."),
		),
	}
})

var refreshRule = enum(word("longest", def.RefreshLongest), word("add", def.RefreshAdd))

func storeRefresh(s *def.Stacking, n *schema.Node) {
	if restarts, isBoolean := n.Value.(bool); isBoolean {
		s.KeepDuration = !restarts
	} else {
		s.Refresh = refreshRule.Decode(n)
	}
}
