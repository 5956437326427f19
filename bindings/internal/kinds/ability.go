package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var abilityKind = newKind("ability", "Something an entity can do.",
	ability, func(f *def.Feature) *[]*def.Ability { return &f.Abilities })

var ability = record("Ability", func(a *def.Ability) []entry {
	manualCommit := enum(word("start", false), word("manual", true))
	policy := enum(word("press", def.Press), word("hold", def.Hold), word("passive", def.Passive))
	sharing := enum(word("independent", def.Independent), word("replaceable", def.Replaceable), word("blocking", def.Blocking))
	perExecution := enum(word("owner", false), word("execution", true))
	canActivate := callback("fun(ctx: lyrebird.Context): boolean?, string?", Script.CanActivate)
	onEnd := callback("fun(ctx: lyrebird.Context, cancelled: boolean)", Script.OnEnd)
	return []entry{
		displayName(&a.Name),
		icon(&a.Icon),
		description(&a.Description),
		field("tags", tags, &a.Tags, "Describe the ability, for `blocks` and `cancels`."),
		field("grants_tags", tags, &a.GrantsTags, "On the owner during a cast."),
		field("requires", AllOf, &a.Requires, "Must hold on the owner to start."),
		field("interrupted_by", AnyOf, &a.InterruptedBy, "Owner's tags that refuse a start and cancel a cast."),
		field("blocks", AnyOf, &a.Blocks, "Abilities with these tags cannot start during a cast."),
		field("cancels", AnyOf, &a.Cancels, "Running abilities with these tags are cancelled on start."),
		field("cancellable", negated, &a.Uncancellable, "`cancels` and `entity:cancel` can end it.").or(true),
		field("cost", abilityCost, &a.Cost, "Taken from the bases, all or nothing."),
		field("cooldown", magnitude, &a.Cooldown, "Seconds for one charge to return.").runtimeDefault(0.0),
		field("cooldown_clock", tagName, &a.CooldownClock, "`cooldown` counts the events with this tag that reach the owner."),
		field("cooldown_tags", tags, &a.CooldownTags, "Held while no charge is left. Abilities that share one share the cooldown."),
		field("charges", count, &a.Charges, "").runtimeDefault(1.0),
		field("commit", manualCommit, &a.ManualCommit, "When the cost is paid and the cooldown starts.").or("start"),
		field("policy", policy, &a.Policy, "`hold` starts again while held; `passive` starts when granted.").or("press"),
		field("group", sharing, &a.Group, "").or("independent"),
		field("instancing", perExecution, &a.PerExecution, "`execution` allows several casts at once.").or("owner"),
		field("retrigger", boolean, &a.Retrigger, "A new start cancels the running cast.").or(false),
		field("trigger", list(trigger), &a.Triggers, "Starts it without input."),
		field("camera", nameOf("camera_mode"), &a.Camera, "The owner's camera mode during a cast."),
		field("can_activate", canActivate, &a.CanActivate, "A last check. The second result says why not."),
		custom("activate", task.Type, a, storeActivate, "The cast: it may wait, and ends when it returns."),
		field("on_end", onEnd, &a.OnEnd, "Runs once, however the cast ends."),
	}
})

func storeActivate(a *def.Ability, n *schema.Node) {
	a.Activate = task.Decode(n)
	a.SwitchedOff = adapted(n, Script.SwitchedOff)
}

var abilityCost = keyedList(attributeName, magnitude, func(attribute string, amount def.Magnitude) def.Cost {
	return def.Cost{Attribute: attribute, Amount: amount}
})

var trigger = record("Trigger", func(t *def.Trigger) []entry {
	return []entry{
		triggerOn("event", def.EventSent, t, "An event with this tag, or one below it, is sent to the owner."),
		triggerOn("tag_added", def.TagAdded, t, "The owner gains this tag."),
		triggerOn("tag_present", def.TagPresent, t, "The owner has this tag. The cast is cancelled when it goes."),
		field("priority", number, &t.Priority, "Its place among an event's listeners, highest first.").or(0.0),
	}
})

// triggerOn returns the field of a trigger that says what it waits for, and holds the tag.
func triggerOn(name string, kind def.TriggerKind, target *def.Trigger, doc string) entry {
	store := func(t *def.Trigger, n *schema.Node) {
		t.On = kind
		t.Tag = tagName.Decode(n)
	}
	return custom(name, tagName.Type, target, store, doc).exclusive()
}
