package api

import (
	"cmp"
	"errors"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// What a call costs a script, in instructions, beyond the callbacks it sets off.
const (
	spawnCost  = 50
	changeCost = 10
)

// describeWorld gathers the members of the global world, some of which are in the file of their topic.
func describeWorld() *Object {
	o := &Object{
		Name:  "world",
		Class: "World",
		Doc:   "The running game.",
		Colon: true,
		Members: slices.Concat(
			worldState(),
			timers("`world.game`", func(c Call) def.Entity { return c.world().Game() }),
			worldEntities(),
			worldLoot(), worldPickups(),
			worldBoxes(),
			worldNavigation(),
			worldBuilding(),
			worldFeatures(),
			specMembers(),
			specPlayers(),
		),
	}
	o.is = func(v lua.LValue) bool {
		t, ok := v.(*lua.LTable)
		return ok && t.Metatable == o.metatable
	}
	return o.Build(nil)
}

// worldState lists the world's members for time, tasks, phases and the run as a whole.
func worldState() []*Member {
	return []*Member{
		property("time: number",
			"Seconds since the start.",
			func(c Call) lua.LValue { return lua.LNumber(c.world().Time()) }),
		property("tick: integer",
			"Ticks since the start.",
			func(c Call) lua.LValue { return lua.LNumber(c.world().Tick()) }),
		property("tick_rate: integer",
			"Ticks a second.",
			func(c Call) lua.LValue { return lua.LNumber(c.world().TickRate()) }),
		property("game: Entity",
			"Holds the match's rules and phases.",
			func(c Call) lua.LValue { return c.entityValue(c.world().Game()) }),
		property("args: table<string, any>",
			"A copy of the experience's arguments.",
			func(c Call) lua.LValue { return c.Host.Bridge.Fresh(c.world().Args()) }),
		property("finished: boolean",
			"Whether `finish` was called.",
			func(c Call) lua.LValue { return lua.LBool(c.world().Finished()) }),
		Function("run(task: fun(ctx: Context)): TaskHandle",
			"Starts a task, and runs it up to its first wait.",
			func(c Call) int {
				c.charge(spawnCost)
				task, err := c.world().StartTask(c.Body(c.function(1)), c.origin(c.L))
				c.check(err)
				return c.Return(c.Host.Bridge.Handle(task))
			}),
		Function("broadcast(tag: string, payload?: table): table",
			"Sends an event to every entity, and returns the payload as they left it.",
			func(c Call) int {
				payload := cmp.Or(c.payload(2), &plain.Table{})
				c.charge(spawnCost)
				c.check(c.world().Broadcast(c.Text(1), payload))
				return c.Return(c.Host.Bridge.Live(payload, "payload"))
			}),
		Function("start_phase(tag: string)",
			"Puts the tag on `world.game`, and ends the phases that are not it or above it.",
			func(c Call) int {
				return c.done(c.world().StartPhase(c.Text(1)))
			}),
		Function("end_phase(tag: string)",
			"Ends a phase, and those below it.",
			func(c Call) int {
				return c.done(c.world().EndPhase(c.Text(1)))
			}),
		Function("phases(): string[]",
			"The running phases, oldest first.",
			func(c Call) int {
				return c.Return(value.Strings(c.world().Phases()))
			}),
		Function("record(metric: string, value: number)",
			"Adds a sample to a metric of the run's summary.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().Record(c.Text(1), c.number(2)))
			}),
		Function("announce(message: string)",
			"Tells players and spectators something: a line of the timeline.",
			func(c Call) int {
				if c.isPure() {
					c.check(errors.New(c.Host.Bridge.Frozen()))
				}
				sandbox.Spend(c.L, logCost)
				c.charge(len(c.Text(1)) / 8)
				c.world().Emit(event.Event{Kind: event.Announce, Text: c.Text(1)})
				return 0
			}),
		Function("finish()",
			"Ends the run after this tick.",
			func(c Call) int {
				return c.done(c.world().Finish())
			}),
		Function("hash(): string",
			"A hash of the world's state.",
			func(c Call) int {
				sandbox.Spend(c.L, 1000)
				return c.Return(lua.LString(c.world().Hash()))
			}),
	}
}

// worldEntities lists the world's members that make and find entities.
func worldEntities() []*Member {
	return []*Member{
		Function("spawn(pawn: string, options?: SpawnOptions): Entity",
			"Makes an entity, with all that the active features give it.",
			func(c Call) int {
				c.charge(spawnCost)
				spawned, err := c.world().Spawn(c.definition(1), kinds.SpawnOptions.Decode(c.options(2, kinds.SpawnOptions.Type)))
				c.check(err)
				return c.Return(c.entityValue(spawned))
			}),
		Function("join(name: string, options?: JoinOptions): Entity?, string?",
			"Adds a player, with the experience's pawn. The refusal is `full`. Only a spec may give options.",
			Call.join),
		Function("players(): Entity[]",
			"In the order they joined.",
			func(c Call) int {
				return c.entities(c.world().Players())
			}),
		Function("find(requirement?: Requirement): Entity[]",
			"The entities whose tags match, oldest first.",
			func(c Call) int {
				return c.entities(c.world().Find(c.requirement(1)))
			}),
		Function("near(position: vec3, radius: number, requirement?: Requirement, limit?: integer): Entity[]",
			"The entities whose position is within the radius, nearest first. In a crowd, a limit on their number saves time.",
			func(c Call) int {
				found, err := c.world().Nearest(c.vector(1), c.number(2), c.requirement(3), c.count(4, 0, math.MaxInt))
				c.check(err)
				return c.entities(found)
			}),
		Function("trace(origin: vec3, direction: vec3, range: number, options?: TraceOptions): Hit?",
			"The first pawn, box or ground that a ray, or a ball, meets. It passes out of a box that it starts in.",
			func(c Call) int {
				ray := runtime.Ray{Origin: c.vector(1), Direction: c.vector(2), Range: c.number(3)}
				c.traceOptions(4, &ray)
				c.charge(changeCost)
				if ray.Radius > 0 {
					c.charge(changeCost)
				}
				return c.returnHit(c.world().Trace(ray))
			}),
	}
}

// returnHit raises an error, or returns what a ray met, or nil.
func (c Call) returnHit(hit def.Hit, met bool, err error) int {
	c.check(err)
	if !met {
		return c.Return(lua.LNil)
	}
	return c.Return(c.record("entity", hit.Entity, "position", hit.Position, "normal", hit.Normal, "distance", hit.Distance))
}

// worldFeatures lists the world's members for other features.
func worldFeatures() []*Member {
	toggle := func(on bool) func(Call) int {
		return func(c Call) int {
			if c.world().Cosmetic() {
				c.check(errors.New(c.Host.Bridge.Frozen()))
			}
			sandbox.Spend(c.L, 1000)
			reason, message, err := c.Host.Features.Toggle(c.Text(1), on)
			c.check(err)
			if reason != "" {
				return c.Return(lua.LNil, lua.LString(reason), lua.LString(message))
			}
			return c.Return(lua.LTrue)
		}
	}
	return []*Member{
		Function("feature(id: string): table?",
			"A feature's exports, or nil while it is not active.",
			func(c Call) int {
				c.world() // raises an error outside play
				return c.Return(c.exportsOf(c.Text(1)))
			}),
		Function("activate_feature(id: string): true?, string?, string?",
			"Turns a feature on, with its dependencies. From a callback it waits for the tick's end. "+
				"The refusal is `conflict` or `broken`.",
			toggle(true)),
		Function("deactivate_feature(id: string): true?, string?, string?",
			"Turns a feature off, and takes back all it gave. The refusal is `needed`.",
			toggle(false)),
		Function("definitions(kind: string): table[]",
			"The definitions of a kind in the active features, each with its `id`.",
			func(c Call) int {
				c.world() // raises an error outside play
				list, err := c.Host.Features.Definitions(c.Namespace, c.Text(1))
				c.check(err)
				c.charge(changeCost * len(list))
				return c.Return(value.List(list, func(t *plain.Table) lua.LValue { return c.Host.Bridge.Fresh(t) }))
			}),
	}
}
