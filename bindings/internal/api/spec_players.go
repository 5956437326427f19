package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// specPlayers lists what a spec may do in place of a server.
func specPlayers() []*Member {
	return []*Member{
		Function("join_as_client(name: string, account?: string, options?: JoinOptions): Entity?, string?",
			"Specs only. Is `join` for a player that has an `account`, as those of a server do.",
			func(c Call) int {
				join := runtime.Command{Kind: runtime.Join, Name: c.Text(1), Profile: c.storedProfile(3)}
				if c.given(2) {
					join.Account = c.Text(2)
				}
				player, refusal := c.asServer(join)
				if refusal != "" {
					return c.refuse(refusal)
				}
				c.keepProfiles(player)
				return c.Return(c.entityValue(player))
			}),
		Function("set_away(player: Entity, away: boolean): true?, string?",
			"Specs only. Sends a player away, as a server does under `--save`, or brings it back. The refusal is `full`.",
			func(c Call) int {
				command := runtime.Command{Kind: runtime.ComeBack, Entity: c.player(1)}
				if c.Arg(2).Type() != lua.LTBool {
					c.Reject(2, "true or false")
				}
				if c.Arg(2) == lua.LTrue {
					command.Kind = runtime.GoAway
				}
				_, refusal := c.asServer(command)
				return c.accepted(refusal, nil)
			}),
		Function("sign_off(player: Entity, reason?: string)",
			"Specs only. Ends a player's stay, as a server does that stops. The reason is `stopped`, unless it is `replaced`.",
			func(c Call) int {
				command := runtime.Command{Kind: runtime.SignOff, Entity: c.player(1)}
				if c.given(2) {
					command.Name = c.Text(2)
				}
				c.asServer(command)
				return 0
			}),
		Function("catch_up(player: Entity, options: JoinOptions): true?, string?",
			"Specs only. Replaces a player's profiles, as a server does for one that is behind the store. The refusal is `profile`.",
			func(c Call) int {
				_, refusal := c.asServer(runtime.Command{Kind: runtime.CatchUp, Entity: c.player(1), Profile: c.storedProfile(2)})
				return c.accepted(refusal, nil)
			}),
	}
}

// player returns an argument that must be a player.
func (c Call) player(i int) def.Entity {
	player := c.entity(i)
	if !slices.Contains(c.world().Players(), player) {
		c.check(fmt.Errorf("%v is not a player; use the player of a pawn, or one that joined", player))
	}
	return player
}

// asServer runs a command about a player at once, as a server would.
func (c Call) asServer(command runtime.Command) (player def.Entity, refusal string) {
	c.idleHarness() // raises an error outside a spec, and in a callback
	command.Joined = func(e def.Entity, why string) {
		player = e
		refusal = why
	}
	c.world().Submit(command)
	c.world().Flush()
	return player, refusal
}
