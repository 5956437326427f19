package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// entityAbilities lists an entity's members for granting, starting and asking about abilities.
func entityAbilities() []*Member {
	return []*Member{
		Function("grant(ability: string, options?: GrantOptions): GrantHandle",
			"Grants an ability or an ability set, until it is revoked or this feature is turned off.",
			func(c Call) int {
				options := c.options(2, kinds.GrantOptions)
				grant := def.AbilityGrant{Ability: c.definition(1), Level: options.Optional("level"), Input: options.Text("input")}
				c.charge(spawnCost)
				granted, err := c.world().Grant(c.self(), grant, c.origin(c.L))
				c.check(err)
				return c.Return(c.Host.Bridge.Handle(granted))
			}),
		Function("abilities(): string[]",
			"The IDs of the abilities it is granted, sorted.",
			func(c Call) int {
				ids, err := c.world().Abilities(c.self())
				c.check(err)
				return c.Return(value.Strings(ids))
			}),
		Function("ability_level(ability: string): number?",
			"The level at which it would start the ability, or nil if it is not granted that.",
			func(c Call) int {
				level, granted, err := c.world().AbilityLevel(c.self(), c.definition(1))
				c.check(err)
				if !granted {
					return c.Return(lua.LNil)
				}
				return c.Return(lua.LNumber(level))
			}),
		Function("activate(ability: string, payload?: table): true?, string?, string[]?",
			"Starts an ability. A refusal gives the first reason, and a list of them all.",
			func(c Call) int {
				c.charge(changeCost)
				return c.outcome(c.world().Activate(c.self(), c.definition(1), c.payload(2)))
			}),
		Function("why_not(ability: string, payload?: table): Refusal[]",
			"Each reason why it cannot start now, with the tag or cost behind it and who granted that tag. Empty if it can.",
			func(c Call) int {
				c.charge(changeCost)
				refusals, err := c.world().WhyNot(c.self(), c.definition(1), c.payload(2))
				c.check(err)
				return c.Return(value.List(refusals, c.refusalValue))
			}),
		Function("is_active(ability: string): boolean",
			"Whether it is casting the ability.",
			func(c Call) int {
				return c.answer(c.world().IsActive(c.self(), c.definition(1)))
			}),
		Function("cancel(ability: string): boolean",
			"Ends its casts of the ability, if that is cancellable.",
			func(c Call) int {
				return c.answer(c.world().Cancel(c.self(), c.definition(1)))
			}),
		Function("cooldown(ability: string): number",
			"The seconds, or events of its `cooldown_clock`, until the ability is off cooldown: 0 while a charge is left.",
			func(c Call) int {
				seconds, _, err := c.world().Cooldown(c.self(), c.definition(1))
				c.check(err)
				return c.Return(lua.LNumber(seconds))
			}),
		Function("charges(ability: string): integer",
			"The charges that are left.",
			func(c Call) int {
				_, charges, err := c.world().Cooldown(c.self(), c.definition(1))
				c.check(err)
				return c.Return(lua.LNumber(charges))
			}),
		Function("adjust_cooldown(ability: string, seconds: number)",
			"Adds to the time until the next charge returns. If that leaves none, that one charge returns at once.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().AdjustCooldown(c.self(), c.definition(1), c.number(2), c.origin(c.L)))
			}),
		Function("reset_cooldown(ability: string)",
			"Returns all the charges.",
			func(c Call) int {
				return c.done(c.world().ResetCooldown(c.self(), c.definition(1)))
			}),
	}
}

func (s *Script) refusalValue(r def.Refusal) lua.LValue {
	return s.Host.Bridge.Record(
		"reason", r.Reason, "message", r.Message, "tag", r.Tag, "attribute", r.Attribute,
		"by", r.By, "source", r.Source, "at", r.At.String(),
	)
}

// entityInput lists the members that queue an input command, which is read on the next tick.
func entityInput() []*Member {
	// fill copies the arguments into the command. It is nil if there are none.
	command := func(signature, doc string, kind runtime.CommandKind, fill func(Call, *runtime.Command)) *Member {
		return Function(signature, doc+" Read on the next tick.", func(c Call) int {
			command := runtime.Command{Kind: kind, Entity: c.self()}
			if fill != nil {
				fill(c, &command)
			}
			c.charge(changeCost)
			return c.done(c.world().Input(command))
		})
	}
	named := func(c Call, command *runtime.Command) { command.Name = c.Text(1) }
	return []*Member{
		command("press(input_tag: string)", "Presses an input tag.", runtime.Press, named),
		command("release(input_tag: string)", "Releases an input tag.", runtime.Release, named),
		command("key_down(key: string)", "Presses a key.", runtime.KeyDown, named),
		command("key_up(key: string)", "Releases a key.", runtime.KeyUp, named),
		command("confirm_target()", "Ends its waits for a target or a placement.", runtime.ConfirmTarget, nil),
		command("cancel_target()", "Ends those waits with nil.", runtime.CancelTarget, nil),
		command("send_input(tag: string, payload?: table)",
			"Sends it an event as input, as a choice from a widget does.",
			runtime.Send,
			func(c Call, command *runtime.Command) {
				command.Name = c.Text(1)
				command.Payload = c.payload(2)
			}),
		command("aim(yaw: number, pitch?: number)",
			"Turns it.",
			runtime.Aim,
			func(c Call, command *runtime.Command) {
				command.Yaw = c.number(1)
				if c.given(2) {
					command.Pitch = c.number(2)
				}
			}),
		command("move(direction: vec3)",
			"Steers it until the next `move`, at full speed if the direction is 1 long or more.",
			runtime.Move,
			func(c Call, command *runtime.Command) { command.Direction = c.vector(1) }),
		command("point(position: vec3, entity?: Entity)",
			"Sets its `cursor` and `pointed`, as a free pointer does.",
			runtime.Point,
			func(c Call, command *runtime.Command) {
				command.Position = c.vector(1)
				if c.given(2) {
					command.Other = c.entity(2)
				}
			}),
	}
}
