package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// timers lists the members for named timers. They act on the entity that holder returns, and their docs call it whom.
func timers(whom string, holder func(Call) def.Entity) []*Member {
	name := func(c Call) runtime.Timer {
		return runtime.Timer{Entity: holder(c), Feature: c.Feature, Name: c.Text(1)}
	}
	return []*Member{
		Function("start_timer(name: string, seconds: number, event: string, payload?: table)",
			"Sends "+whom+" an event later, in place of this feature's timer of that name. Unlike a task, it outlasts reloads and saves.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().StartTimer(name(c), c.number(2), c.Text(3), c.payload(4)))
			}),
		Function("stop_timer(name: string): boolean",
			"Keeps one of this feature's timers from firing. Whether it was running.",
			func(c Call) int {
				return c.answer(c.world().StopTimer(name(c)))
			}),
		Function("timer(name: string): number?",
			"The seconds until one of this feature's timers fires, or nil.",
			func(c Call) int {
				seconds, running, err := c.world().TimeLeft(name(c))
				c.check(err)
				if !running {
					return c.Return(lua.LNil)
				}
				return c.Return(lua.LNumber(seconds))
			}),
	}
}
