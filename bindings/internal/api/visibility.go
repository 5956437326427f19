package api

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// entityVisibility lists the members that say what clients may know.
func entityVisibility() []*Member {
	return []*Member{
		Function(`show_to(who: "all"|"owner"|Requirement)`,
			"Tells only these clients of it: all, its owner's, or those whose player and pawn together meet a requirement.",
			func(c Call) int {
				c.charge(changeCost)
				switch c.Arg(1) {
				case lua.LString("all"):
					return c.done(c.world().ShowTo(c.self(), nil))
				case lua.LString("owner"):
					return c.done(c.world().ShowToOwner(c.self()))
				case lua.LNil:
					c.Reject(1, `"all", "owner" or a requirement`)
				}
				err := c.world().ShowTo(c.self(), c.viewers(1))
				if fault, ok := errors.AsType[*def.Fault](err); ok && fault.Code == def.UnknownName && c.Arg(1).Type() == lua.LTString {
					fault.Hint += `; for no tag, give "all" or "owner"`
				}
				return c.done(err)
			}),
		Function("share_sight(viewers?: Requirement)",
			"Players who meet the requirement also see what is within `view_distance` of it. Nil ends that.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().ShareSight(c.self(), c.viewers(1)))
			}),
		Function("sees(other: Entity): boolean",
			"For a player, or its pawn: whether its client may know of an entity. It is not about lines of sight.",
			func(c Call) int {
				info := c.info()
				player := info.Player
				if info.Kind == "Player" {
					player = c.self()
				}
				if player == 0 {
					c.check(&def.Fault{Message: c.self().String() + " has no client", Hint: "ask a player, or a player's pawn"})
				}
				other := c.entity(1)
				vantage := c.world().Vantage(player)
				c.charge(changeCost + len(vantage.Eyes))
				visibility, _ := c.world().Visibility(other)
				return c.Return(lua.LBool(c.world().Exists(other) && vantage.Sees(&visibility)))
			}),
		Function("concealed(): { tags: string[], cues: string[], attributes: string[], items: boolean }",
			"What `action.conceal` keeps from every client but its owner's.",
			func(c Call) int {
				part, err := c.world().Concealed(c.self())
				c.check(err)
				return c.Return(c.record(
					"tags", value.Strings(part.Tags),
					"cues", value.Strings(part.Cues),
					"attributes", value.Strings(part.Attributes),
					"items", part.Items,
				))
			}),
	}
}

// viewers reads an optional requirement that the world keeps.
func (c Call) viewers(i int) *tag.Requirement {
	return kinds.Requirement(c.options(i, kinds.AllOf.Type))
}
