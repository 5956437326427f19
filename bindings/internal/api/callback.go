package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The methods in this file adapt a Lua function to the Go type that a definition has for it. Each returns a method value
// and no closure, so that a copy of the game can have one that calls its own script.

// callback is a Lua function with its script.
type callback struct {
	_ struct{} `snapshot:"fixed"`

	*Script
	fn lua.LValue
}

func (s *Script) bind(fn lua.LValue) *callback { return &callback{Script: s, fn: fn} }

// first returns a callback's first result, or lua.LNil.
func first(results []lua.LValue) lua.LValue {
	if len(results) == 0 {
		return lua.LNil
	}
	return results[0]
}

// badResult returns the fault of a callback that returned the wrong thing, at its first line.
func (s *Script) badResult(fn lua.LValue, problem error) error {
	at := s.Site(fn)
	fault := &def.Fault{Origin: def.Origin{Feature: s.Feature, File: at.File, Line: at.Line}, Message: problem.Error()}
	s.Host.tellDebugger(fault, nil)
	return fault
}

func (s *Script) entity(e def.Entity) lua.LValue { return s.Host.Bridge.Entity(e) }

// Formula adapts a magnitude's function.
func (s *Script) Formula(fn lua.LValue) def.Formula { return s.bind(fn).formula }

func (c *callback) formula(x *def.Execution) (float64, error) {
	results, err := c.call(c.fn, executionValue(x))
	if err != nil {
		return 0, err
	}
	if n, ok := first(results).(lua.LNumber); ok && geom.IsFinite(float64(n)) {
		return float64(n), nil
	}
	returned := value.Describe(first(results))
	return 0, c.badResult(c.fn, fmt.Errorf("a function of %s returned %s; it must return a finite number", x.Effect, returned))
}

// Execute adapts an effect's execute.
func (s *Script) Execute(fn lua.LValue) func(*def.Execution) error { return s.bind(fn).execute }

func (c *callback) execute(x *def.Execution) error { return c.notify(c.fn, executionValue(x)) }

// OnExecute adapts an attribute's on_execute.
func (s *Script) OnExecute(fn lua.LValue) func(def.Entity, float64, *def.Execution) error {
	return s.bind(fn).onExecute
}

func (c *callback) onExecute(e def.Entity, amount float64, x *def.Execution) error {
	return c.notify(c.fn, c.entity(e), lua.LNumber(amount), executionValue(x))
}

// CanActivate adapts an ability's can_activate.
func (s *Script) CanActivate(fn lua.LValue) func(*def.Task) (bool, string, error) {
	return s.bind(fn).canActivate
}

func (c *callback) canActivate(t *def.Task) (bool, string, error) {
	results, err := c.call(c.fn, &c.contextOf(t).value)
	var why lua.LString
	if len(results) > 1 {
		why, _ = results[1].(lua.LString)
	}
	return lua.LVAsBool(first(results)), string(why), err
}

// SwitchedOff lets an ability ask whether its activate is switched off.
func (s *Script) SwitchedOff(fn lua.LValue) func() error { return s.bind(fn).whySwitchedOff }

func (c *callback) whySwitchedOff() error { return c.switchedOff(c.fn) }

// OnEnd adapts an ability's on_end.
func (s *Script) OnEnd(fn lua.LValue) func(*def.Task, bool) error { return s.bind(fn).onEnd }

func (c *callback) onEnd(t *def.Task, cancelled bool) error {
	return c.notify(c.fn, &c.contextOf(t).value, lua.LBool(cancelled))
}

// OnChange adapts a component's on_add or on_remove.
func (s *Script) OnChange(fn lua.LValue) func(*plain.Table, def.Entity) error {
	return s.bind(fn).onChange
}

func (c *callback) onChange(self *plain.Table, e def.Entity) error {
	return c.notify(c.fn, c.Host.Bridge.Live(self, "self"), c.entity(e))
}

// OnTick adapts a component's on_tick.
func (s *Script) OnTick(fn lua.LValue) func(*plain.Table, def.Entity, float64) error {
	return s.bind(fn).onTick
}

func (c *callback) onTick(self *plain.Table, e def.Entity, dt float64) error {
	return c.notify(c.fn, c.Host.Bridge.Live(self, "self"), c.entity(e), lua.LNumber(dt))
}

// OnEntity adapts a custom action's apply or undo, or an attribute's on_empty.
func (s *Script) OnEntity(fn lua.LValue) func(def.Entity) error { return s.bind(fn).onEntity }

func (c *callback) onEntity(e def.Entity) error { return c.notify(c.fn, c.entity(e)) }

// OnJoin adapts a listener of players who join.
func (s *Script) OnJoin(fn lua.LValue) func(def.Entity, def.Joining) error { return s.bind(fn).onJoin }

func (c *callback) onJoin(player def.Entity, how def.Joining) error {
	return c.notify(c.fn, c.entity(player), c.Host.Bridge.Record("behind", how.Behind))
}

// OnLeave adapts a listener of players who leave.
func (s *Script) OnLeave(fn lua.LValue) func(def.Entity, def.Leaving) error {
	return s.bind(fn).onLeave
}

func (c *callback) onLeave(player def.Entity, how def.Leaving) error {
	return c.notify(c.fn, c.entity(player), c.Host.Bridge.Record("reason", how.Reason))
}

// OnEvent adapts a listener of events.
func (s *Script) OnEvent(fn lua.LValue) func(def.Entity, *plain.Table, string) error {
	return s.bind(fn).onEvent
}

func (c *callback) onEvent(e def.Entity, payload *plain.Table, tag string) error {
	defer value.Detach(payload)
	return c.notify(c.fn, c.entity(e), c.Host.Bridge.Live(payload, "payload"), lua.LString(tag))
}

// OnTag adapts a listener of a tag.
func (s *Script) OnTag(fn lua.LValue) func(def.Entity, bool) error { return s.bind(fn).onTag }

func (c *callback) onTag(e def.Entity, present bool) error {
	return c.notify(c.fn, c.entity(e), lua.LBool(present))
}

// OnAttribute adapts a listener of an attribute.
func (s *Script) OnAttribute(fn lua.LValue) func(def.Entity, float64, float64) error {
	return s.bind(fn).onAttribute
}

func (c *callback) onAttribute(e def.Entity, now, old float64) error {
	return c.notify(c.fn, c.entity(e), lua.LNumber(now), lua.LNumber(old))
}

// OnCue adapts a cue's handler, which gets parameters of its own.
func (s *Script) OnCue(fn lua.LValue) def.CueFunc { return s.bind(fn).onCue }

func (c *callback) onCue(e def.Entity, tag string, cue *def.Cue) error {
	params := c.Host.Bridge.Record(
		"tag", tag, "location", *cue.Location, "source", cue.Source, "magnitude", cue.Magnitude, "level", cue.Level,
	)
	if cue.Normal != nil {
		params.RawSetString("normal", value.Vector(*cue.Normal))
	}
	for name, v := range cue.Extra.All() {
		params.RawSetString(fmt.Sprint(name), c.Host.Bridge.Fresh(v))
	}
	return c.notify(c.fn, c.entity(e), params)
}

// CameraOffset adapts a camera effect's offset.
func (s *Script) CameraOffset(fn lua.LValue) func(u, intensity, amount float64, direction geom.Vec3) (def.View, error) {
	return s.bind(fn).cameraOffset
}

func (c *callback) cameraOffset(u, intensity, amount float64, direction geom.Vec3) (def.View, error) {
	params := c.Host.Bridge.Record("intensity", intensity, "amount", amount, "direction", direction)
	results, err := c.call(c.fn, lua.LNumber(u), params)
	if err != nil || first(results) == lua.LNil {
		return def.View{}, err
	}
	n, err := c.readValue(nil, kinds.ViewOffset, results[0], func() string { return "the result" })
	if err != nil {
		return def.View{}, c.badResult(c.fn, err)
	}
	return def.View{
		Position: n.Vector("position"),
		Yaw:      n.Number("yaw"),
		Pitch:    n.Number("pitch"),
		Roll:     n.Number("roll"),
		FOV:      n.Number("fov"),
	}, nil
}

// Migrate adapts the migrate of a state or a profile, which sees only the data that it is given.
func (s *Script) Migrate(fn lua.LValue) func(*plain.Table, int) (*plain.Table, error) {
	return s.bind(fn).migrate
}

func (c *callback) migrate(old *plain.Table, version int) (*plain.Table, error) {
	phase := c.Phase
	c.Phase = Migrating
	defer func() { c.Phase = phase }()

	results, err := c.State.Call(sandbox.LoadBudget, c.fn, c.Host.Bridge.Fresh(old), lua.LNumber(version))
	if err != nil {
		return nil, c.Fault(err)
	}
	if first(results).Type() != lua.LTTable {
		returned := value.Describe(first(results))
		return nil, c.badResult(c.fn, fmt.Errorf("migrate returned %s; it must return the new table", returned))
	}
	fresh, bad := c.Host.Bridge.Copy(nil, results[0])
	if bad != nil {
		return nil, c.badResult(c.fn, fmt.Errorf("in what migrate returned, state%s %s", bad.Path, bad.Problem))
	}
	return fresh.(*plain.Table), nil
}

// OnUse adapts a consumable's on_use.
func (s *Script) OnUse(fn lua.LValue) func(def.Entity, def.ItemHandle) error { return s.bind(fn).onUse }

func (c *callback) onUse(e def.Entity, item def.ItemHandle) error {
	return c.notify(c.fn, c.entity(e), c.itemValue(item))
}

// OnCreate adapts a fragment's on_create.
func (s *Script) OnCreate(fn lua.LValue) func(*plain.Table, def.ItemHandle) error {
	return s.bind(fn).onCreate
}

func (c *callback) onCreate(self *plain.Table, item def.ItemHandle) error {
	return c.notify(c.fn, c.Host.Bridge.Live(self, "self"), c.itemValue(item))
}

// CanTake adapts a pickup's can_take.
func (s *Script) CanTake(fn lua.LValue) func(pawn, pickup def.Entity) (bool, error) {
	return s.bind(fn).canTake
}

func (c *callback) canTake(pawn, pickup def.Entity) (bool, error) {
	results, err := c.call(c.fn, c.entity(pawn), c.entity(pickup))
	return lua.LVAsBool(first(results)), err
}
