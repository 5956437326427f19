package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Body turns a Lua function into the body of a task. The runtime calls that to start the task, and again after each wait.
func (s *Script) Body(fn lua.LValue) def.Body { return s.bind(fn).body }

func (c *callback) body(t *def.Task) (def.Wait, error) {
	s, fn := c.Script, c.fn
	if s.isOutOfMemory(fn) {
		return def.Wait{}, s.switchedOff(fn)
	}
	if why := s.activity.overworked; why != nil {
		if t.Ability == "" {
			return def.Wait{}, nil // there may be thousands, and the fault is already reported
		}
		return def.Wait{}, why
	}

	ctx := s.contextOf(t)
	ctx.live = t
	if ctx.answer != nil && ctx.answer.values == nil {
		return def.Wait{For: def.WaitForever}, nil // this is a trial's copy of the task that asked for it
	}

	var room [3]lua.LValue // keeps the arguments off the heap
	args := room[:0]
	if ctx.coroutine == nil {
		if err := s.switchedOff(fn); err != nil {
			return def.Wait{}, err
		}
		ctx.coroutine = s.State.NewTask(fn)
		ctx.coroutine.Host = ctx
		args = append(args, &ctx.value)
	} else {
		args = ctx.results(args)
	}

	watch := s.Host.Profile.start()
	s.begin(fn)
	done, err := ctx.coroutine.Resume(args...)
	watch.stop(s, fn)
	s.end()
	if done || err != nil {
		return def.Wait{}, s.failure(fn, err)
	}
	return ctx.wait, nil
}

// results appends what the wait that has just ended returns.
func (c *context) results(list []lua.LValue) []lua.LValue {
	if a := c.answer; a != nil {
		c.answer = nil
		return append(list, a.values...)
	}

	woken := &c.live.Woken
	bridge := c.script.Host.Bridge
	kind := c.wait.For
	if woken.Which > 0 {
		list = append(list, lua.LString(c.names[woken.Which-1]))
		kind = (*c.wait.Any)[woken.Which-1].For
	}
	if woken.Missed != "" {
		return append(list, lua.LNil, lua.LString(woken.Missed))
	}
	switch kind {
	case def.WaitTime:
		return list
	case def.WaitEvent:
		return append(list, bridge.Live(woken.Payload, "payload"), bridge.Entity(woken.Entity), lua.LString(woken.Tag))
	case def.WaitAttribute:
		return append(list, lua.LNumber(woken.Value), lua.LNumber(woken.Old))
	case def.WaitRelease, def.WaitPress:
		return append(list, lua.LNumber(woken.Value))
	case def.WaitPlacement:
		return append(list, c.script.placementValue(woken.Order))
	case def.WaitTarget:
		return append(list, c.script.targetValue(woken.Target))
	default:
		return append(list, lua.LTrue)
	}
}

// waiter describes a function that suspends the running task, unless its wait is over at once.
func waiter(signature, doc string, read func(Call) def.Wait) *Member {
	m := Function(signature, doc, func(c Call) int {
		ctx := sandbox.TaskOf(c.L).Host.(*context)
		ctx.wait = read(c)
		isOver, err := c.world().Poll(ctx.Handle, ctx.wait)
		c.check(err)
		if !isOver {
			return sandbox.Suspend
		}
		return c.Return(ctx.results(nil)...)
	})
	m.waits = true
	return m
}

// waitFor returns a wait with the options that all kinds share. The options may be nil.
func waitFor(kind def.WaitKind, name string, options *schema.Node) def.Wait {
	return def.Wait{
		For:        kind,
		Name:       name,
		On:         schema.As[def.Entity](options.Get("entity")),
		Seconds:    options.Number("timeout"),
		HasTimeout: options.Get("timeout") != nil,
	}
}

// describeWait describes the global wait. A new kind of wait needs a member here, and a case in context.results.
func describeWait() *Object {
	named := func(kind def.WaitKind) func(Call) def.Wait {
		return func(c Call) def.Wait { return waitFor(kind, c.Text(1), c.options(2, kinds.WatchOptions)) }
	}
	unnamed := func(kind def.WaitKind) func(Call) def.Wait {
		return func(c Call) def.Wait { return waitFor(kind, "", c.options(1, kinds.WaitOptions)) }
	}
	o := &Object{
		Name:  "wait",
		Class: "Wait",
		Doc:   "Suspends a task. A wait that does not come to pass returns nil and `timeout`, `cancelled` or `destroyed`.",
		Call: waiter("wait(seconds: number)", "Until the first later tick at or after that time.", func(c Call) def.Wait {
			return def.Wait{For: def.WaitTime, Seconds: c.number(1)}
		}),
		Members: []*Member{
			waiter("event(tag: string, options?: WatchOptions): table?, Entity?, string?",
				"Until an event is sent to the owner; a task that is no cast hears every entity. "+
					"Returns its payload, entity and tag.",
				named(def.WaitEvent)),
			waiter("tag(tag: string, options?: WatchOptions): true?",
				"Until the owner holds the tag; at once if it does.",
				named(def.WaitTag)),
			waiter("tag_removed(tag: string, options?: WatchOptions): true?",
				"Until the owner lacks the tag; at once if it does.",
				named(def.WaitTagRemoved)),
			waiter("attribute(name: string, options?: WatchOptions): number?, number?",
				"Until the current value changes. Returns the new value and the old.",
				named(def.WaitAttribute)),
			waiter("release(options?: WaitOptions): number?",
				"Until the ability's input is released; at once if it was during this cast. "+
					"Returns the seconds since the cast began.",
				unnamed(def.WaitRelease)),
			waiter("press(options?: WaitOptions): number?",
				"Until the ability's input is pressed again.",
				unnamed(def.WaitPress)),
			waiter("target(targeting: TargetWait): Target?, string?",
				"Until the owner confirms or cancels. Returns what it aims at then.",
				func(c Call) def.Wait {
					n := c.read(1, kinds.TargetWait)
					w := waitFor(def.WaitTarget, "", n)
					w.Targeting = new(c.targeting(n))
					return w
				}),
			waiter("placement(structure: string, options?: PlacementWait): Placement?, string?",
				"Shows a preview until the owner confirms a valid one, or cancels. Returns what `world:place` takes.",
				func(c Call) def.Wait {
					options := c.options(2, kinds.PlacementWait)
					w := waitFor(def.WaitPlacement, c.definition(1), options)
					w.Range = options.Optional("range")
					w.FromCrosshair = options.Text("from") == "crosshair"
					w.NoSnap = options.IsFalse("snap")
					return w
				}),
			describeArrival(),
			describeAny(),
			describeTrials(),
			waiter("forever(options?: WaitOptions)", "Until the task is cancelled.", unnamed(def.WaitForever)),
		},
	}
	return o.Build(nil)
}
