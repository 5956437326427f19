package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// stepCost is what one step of a search for a path costs a script, in instructions.
const stepCost = 20

// worldNavigation lists the world's members for paths.
func worldNavigation() []*Member {
	return []*Member{
		Function("path(from: vec3, to: vec3, walker?: Walker|Entity): vec3[]?, string?",
			"The corners of a short walk, with both ends. Or nil and `unreachable`. It ignores pawns, and never jumps.",
			func(c Call) int {
				path := c.path()
				if path.Corners == nil {
					return c.refuse("unreachable")
				}
				return c.Return(value.List(path.Corners, value.Vector))
			}),
		Function("why_no_path(from: vec3, to: vec3, walker?: Walker|Entity): string?",
			"A sentence on why `path` finds none, or nil if it does.",
			func(c Call) int { return c.Return(optionalText(c.path().Blocked)) }),
	}
}

// path searches for the path that a call's arguments ask for.
func (c Call) path() runtime.Path {
	path, err := c.world().Path(c.vector(1), c.vector(2), c.walker(3))
	c.check(err)
	c.charge(spawnCost + stepCost*path.Steps)
	return path
}

// walker reads an argument that says whom a path is for.
func (c Call) walker(i int) runtime.Walker {
	if isHandle[def.Entity](c.Arg(i)) {
		who, err := c.world().WalkerOf(c.entity(i))
		c.check(err)
		return who
	}
	options := c.options(i, kinds.Walker)
	return runtime.Walker{Size: options.Vector("size"), StepHeight: options.Optional("step_height")}
}

// entityNavigation lists an entity's members for walking to a goal.
func entityNavigation() []*Member {
	return []*Member{
		Function("move_to(target: vec3|Entity, options?: MoveOptions)",
			"Walks to a position, or follows an entity, until it is near. `move`, a movement key or another `move_to` ends that.",
			func(c Call) int {
				to := def.Destination{Within: kinds.DefaultWithin}
				position, isPosition := schema.VectorOf(c.L, c.Arg(1))
				switch {
				case isPosition:
					to.Position = position
				case isHandle[def.Entity](c.Arg(1)):
					to.Target = c.entity(1)
				default:
					c.Reject(1, "a vec3 or an entity")
				}
				options := c.options(2, kinds.MoveOptions)
				to.Face = options.Is("face")
				to.Partial = options.Is("partial")
				if within := options.Optional("within"); within != nil {
					to.Within = *within
				}
				c.charge(spawnCost)
				return c.done(c.world().MoveTo(c.self(), to))
			}),
		Function("route(): Route?",
			"What is left of its `move_to`, or nil once that has ended.",
			func(c Call) int {
				c.info()
				route, ok := c.world().Route(c.self())
				if !ok {
					return c.Return(lua.LNil)
				}
				c.charge(changeCost + len(route.Corners))
				corners := value.List(route.Corners, value.Vector)
				return c.Return(c.record("goal", route.Goal, "corners", corners, "blocked", optionalText(route.Blocked)))
			}),
	}
}

func describeArrival() *Member {
	return waiter("arrival(options?: WatchOptions): true?, string?",
		"Until the owner's `move_to` has ended; at once if it has. Returns true, or nil and a reason, which may be `unreachable`.",
		func(c Call) def.Wait { return waitFor(def.WaitArrival, "", c.options(1, kinds.WatchOptions)) })
}
