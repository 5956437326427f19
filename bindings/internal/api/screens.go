package api

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// playerScreens lists a player's members for screens.
func playerScreens() []*Member {
	return []*Member{
		Function("show(screen: string, props?: table)",
			"Opens a screen for a player, with a copy of the props. One that is open already gets the new props.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().Show(c.self(), c.definition(1), c.payload(2), c.origin(c.L)))
			}),
		Function("hide(screen: string)",
			"Undoes `show`, without running `on_close`.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().Hide(c.self(), c.definition(1)))
			}),
		Function("screen(screen: string): ScreenNode?",
			"The tree that a screen shows a player now, or nil if it is not open.",
			func(c Call) int {
				tree, err := c.world().Screen(c.self(), c.definition(1))
				c.check(err)
				c.charge(changeCost + int(tree.Work))
				return c.Return(c.Host.Bridge.Fresh(tree.Root))
			}),
		Function("screens(): string[]",
			"The IDs of a player's open screens. The last modal one is on top.",
			func(c Call) int {
				open, err := c.world().OpenScreens(c.self())
				c.check(err)
				c.charge(len(open))
				return c.Return(value.List(open, func(s def.OpenScreen) lua.LValue { return lua.LString(s.ID) }))
			}),
		Function("click(screen: string, key: string|number, value?: boolean|number|string)",
			"Works a node of a player's screen, as its client does. Read on the next tick.",
			func(c Call) int {
				screen := c.definition(1)
				if c.Arg(2).Type() != lua.LTString && c.Arg(2).Type() != lua.LTNumber {
					c.Reject(2, "a string or a number")
				}
				click := plain.Of("key", c.single(2), "value", c.single(3))
				c.charge(changeCost)
				return c.done(c.world().Input(runtime.Command{Kind: runtime.Click, Entity: c.self(), Name: screen, Payload: click}))
			}),
		Function("close(screen: string)",
			"Closes a player's modal screen, as Escape does, and runs its `on_close`. Read on the next tick.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().Input(runtime.Command{Kind: runtime.Close, Entity: c.self(), Name: c.definition(1)}))
			}),
	}
}

// single returns an argument as plain data. One that no client could send, such as NaN or an entity, is a value that no node allows.
func (c Call) single(i int) any {
	data, bad := c.Host.Bridge.Copy(c.L, c.Arg(i))
	if _, isHandle := data.(def.ItemHandle); isHandle {
		c.Reject(i, "the stack's key, as in item.key")
	}
	if bad != nil {
		return &plain.Table{}
	}
	return data
}

// playerMessages lists a player's members for what passes between the game and its client alone.
func playerMessages() []*Member {
	return []*Member{
		Function("tell(text: string)",
			"Is `world:announce` for one player.",
			func(c Call) int {
				sandbox.Spend(c.L, logCost)
				c.charge(len(c.Text(1)) / 8)
				return c.done(c.world().Tell(c.self(), c.Text(1)))
			}),
		Function("notify(name: string, payload?: table)",
			"Sends a player's client alone an event of the kind `notice`.",
			func(c Call) int {
				sandbox.Spend(c.L, logCost)
				c.charge(len(c.Text(1)) / 8)
				return c.done(c.world().Notify(c.self(), c.Text(1), c.payload(2)))
			}),
		Function("send_message(message: string, fields?: table)",
			"Gives a player a message, as its client does. Fields that do not fit are an error. Read on the next tick.",
			func(c Call) int {
				c.charge(changeCost)
				input, err := c.world().ReadMessage(c.self(), c.definition(1), c.payload(2))
				c.check(err)
				return c.done(c.world().Input(input))
			}),
	}
}

// IgnoresPlayer reports whether a screen's render is sure not to look at its player.
func (s *Script) IgnoresPlayer(render lua.LValue) bool { return sandbox.IgnoresFirstArgument(render) }

// renderer is a screen's render.
type renderer struct {
	_ struct{} `snapshot:"fixed"`

	*callback
	// ignoresPlayer keeps the player from it. So a tree that is shared cannot hold anything of one player's, even through debug.
	ignoresPlayer bool
}

// Render adapts a screen's render.
func (s *Script) Render(fn lua.LValue) func(*def.ScreenCall) (*plain.Table, error) {
	return (&renderer{callback: s.bind(fn), ignoresPlayer: s.IgnoresPlayer(fn)}).render
}

func (r *renderer) render(call *def.ScreenCall) (*plain.Table, error) {
	player := lua.LNil
	if !r.ignoresPlayer {
		player = r.entity(call.Player)
	}
	props := r.Host.Bridge.Fresh(cmp.Or(call.Props, &plain.Table{}))
	results, err := r.callPurely(call.ForDisplay, r.fn, player, props)
	if err != nil || first(results) == lua.LFalse {
		return nil, err
	}
	if first(results).Type() != lua.LTTable {
		const format = "render returned %s; it must return a node, or false while there is nothing to draw"
		return nil, r.badResult(r.fn, fmt.Errorf(format, value.Describe(first(results))))
	}
	tree, bad := r.Host.Bridge.Copy(nil, results[0])
	if bad != nil {
		problem := bad.Problem
		if strings.HasPrefix(problem, "is a function") {
			problem = "is a function, which a tree cannot hold; give the node a key and an event, and listen with action.on_event"
		}
		return nil, r.badResult(r.fn, errors.New("tree"+shortPath(bad.Path)+" "+problem))
	}
	return tree.(*plain.Table), nil
}

// shortPath cuts the path into a tree that is hundreds of levels deep.
func shortPath(path string) string {
	const most = 100
	if letters := []rune(path); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return path
}
