package api

import (
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/runtime/def"
	lua "github.com/yuin/gopher-lua"
)

// worldBoxes lists the world's members that change the map.
func worldBoxes() []*Member {
	return []*Member{
		Function("add_box(box: Box): BoxHandle",
			"Adds a box to the map, until it is removed or this feature is turned off.",
			func(c Call) int {
				c.charge(spawnCost)
				box, err := c.world().AddBox(kinds.Box.Decode(c.read(1, kinds.Box.Type)), c.origin(c.L))
				c.check(err)
				return c.Return(c.Host.Bridge.Handle(box))
			}),
	}
}

func describeBoxHandle() *Object {
	return describeHandle[def.BoxHandle]("box", "BoxHandle", "A box that `world:add_box` added.",
		property("exists: boolean",
			"False once it is removed.",
			func(c Call) lua.LValue { return lua.LBool(c.world().HasBox(handle[def.BoxHandle](c))) }),

		Function("remove(): boolean",
			"Takes it out of the map. False if it was gone already.",
			func(c Call) int {
				c.charge(spawnCost)
				return c.answer(c.world().RemoveBox(handle[def.BoxHandle](c)))
			}),
	)
}
