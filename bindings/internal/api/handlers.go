package api

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	lua "github.com/yuin/gopher-lua"
)

// These adapt the hooks of effects, and the handlers of action.on_effect and action.on_ability, as in callback.go.

// OnRemove adapts an effect's on_remove.
func (s *Script) OnRemove(fn lua.LValue) func(*def.Execution, string) error {
	return s.bind(fn).onRemove
}

func (c *callback) onRemove(x *def.Execution, reason string) error {
	return c.notify(c.fn, executionValue(x), lua.LString(reason))
}

// Applied adapts the handler applied.
func (s *Script) Applied(fn lua.LValue) func(def.Entity, def.EffectHandle) error {
	return s.bind(fn).onApplied
}

func (c *callback) onApplied(target def.Entity, h def.EffectHandle) error {
	return c.notify(c.fn, c.entity(target), c.Host.Bridge.Handle(h))
}

// Removed adapts the handler removed.
func (s *Script) Removed(fn lua.LValue) func(def.Entity, string, string) error {
	return s.bind(fn).onRemoved
}

func (c *callback) onRemoved(target def.Entity, effect, reason string) error {
	return c.notify(c.fn, c.entity(target), lua.LString(effect), lua.LString(reason))
}

// Started adapts the handler started.
func (s *Script) Started(fn lua.LValue) func(def.Entity, string) error { return s.bind(fn).onStarted }

func (c *callback) onStarted(owner def.Entity, ability string) error {
	return c.notify(c.fn, c.entity(owner), lua.LString(ability))
}

// Ended adapts the handler ended.
func (s *Script) Ended(fn lua.LValue) func(def.Entity, string, bool) error { return s.bind(fn).onEnded }

func (c *callback) onEnded(owner def.Entity, ability string, cancelled bool) error {
	return c.notify(c.fn, c.entity(owner), lua.LString(ability), lua.LBool(cancelled))
}

// Applying adapts the handler applying. Its spec is an ordinary table, which is read back once it returns.
func (s *Script) Applying(fn lua.LValue) func(def.Entity, *def.EffectSpec) (bool, error) {
	return s.bind(fn).applying
}

func (c *callback) applying(target def.Entity, spec *def.EffectSpec) (bool, error) {
	if c.switchedOff(c.fn) != nil {
		return true, nil
	}
	t := c.Host.Bridge.Record(
		"effect", spec.Effect, "tags", value.Strings(spec.Tags), "source", spec.Source,
		"level", spec.Level, "stacks", spec.Stacks, "values", spec.Values,
	)
	if spec.Duration != nil {
		t.RawSetString("duration", lua.LNumber(*spec.Duration))
	}

	results, err := c.call(c.fn, c.entity(target), t)
	if err != nil || first(results) == lua.LFalse {
		return false, err
	}
	if err := c.readEffectSpec(t, spec); err != nil {
		return false, c.badResult(c.fn, err)
	}
	return true, nil
}

// readEffectSpec takes the fields that count from the table that a handler was given.
func (c *callback) readEffectSpec(t *lua.LTable, spec *def.EffectSpec) error {
	r := specReader{table: t, bridge: c.Host.Bridge}
	r.allow("effect", "tags", "source", "level", "stacks", "values", "duration")
	spec.Level = r.finite("level")
	spec.Values = r.data("values")

	stacks := r.finite("stacks")
	if stacks != math.Floor(stacks) {
		r.fail("stacks", "a whole number; round it with math.ceil or math.floor")
	}
	spec.Stacks = int(max(0, min(stacks, math.MaxInt32)))

	switch duration := t.RawGetString("duration"); {
	case duration == lua.LString("infinite"):
		spec.Duration = new(math.Inf(1))
	case duration != lua.LNil || spec.Duration != nil:
		spec.Duration = new(r.number("duration"))
	}
	return r.err
}

// Price adapts the handler price.
func (s *Script) Price(fn lua.LValue) func(def.Entity, *def.AbilitySpec) error {
	return s.bind(fn).price
}

func (c *callback) price(owner def.Entity, spec *def.AbilitySpec) error {
	cost := numbersValue(spec.Cost)
	t := c.Host.Bridge.Record("ability", spec.Ability, "level", spec.Level, "cost", cost, "cooldown", spec.Cooldown)
	if err := c.notifyPurely(spec.ForDisplay, c.fn, c.entity(owner), t); err != nil {
		return err
	}

	r := specReader{table: t, bridge: c.Host.Bridge}
	r.allow("ability", "level", "cost", "cooldown")
	spec.Cooldown = r.number("cooldown")
	clear(spec.Cost)
	for key, v := range r.data("cost").All() {
		amount, isNumber := v.(float64)
		if !isNumber {
			r.fail("cost", "a table of numbers, by attribute")
		}
		spec.Cost[fmt.Sprint(key)] = amount
	}
	if r.err != nil {
		return c.badResult(c.fn, r.err)
	}
	return nil
}

// numbersValue returns a table of numbers by name, which pairs walks in the order of the names.
func numbersValue(numbers map[string]float64) *lua.LTable {
	t := value.NewTable(0, len(numbers))
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		t.RawSetString(name, lua.LNumber(numbers[name]))
	}
	return t
}

// specReader reads a spec as a handler has left it, and keeps the first fault.
type specReader struct {
	table  *lua.LTable
	bridge *value.Bridge
	err    error
}

func (r *specReader) fail(field, expected string) {
	found := value.Describe(r.table.RawGetString(field))
	r.err = cmp.Or(r.err, fmt.Errorf("the handler left spec.%s as %s; it must be %s", field, found, expected))
}

// allow finds any other field, since setting a misspelt one would do nothing.
func (r *specReader) allow(fields ...string) {
	if sandbox.ProxyOf(r.table) != nil {
		r.err = errors.New("the handler stored its spec in the world; store the fields that you need")
		return
	}
	for key := range value.Pairs(nil, r.table) {
		if name := key.String(); !slices.Contains(fields, name) {
			r.err = cmp.Or(r.err, fmt.Errorf("the handler set spec.%s, which is no field%s", name, value.DidYouMean(name, fields)))
		}
	}
}

// number returns a field that may be infinite.
func (r *specReader) number(field string) float64 {
	n, isNumber := r.table.RawGetString(field).(lua.LNumber)
	if !isNumber || math.IsNaN(float64(n)) {
		r.fail(field, "a number")
	}
	return float64(n)
}

func (r *specReader) finite(field string) float64 {
	n := r.number(field)
	if math.IsInf(n, 0) {
		r.fail(field, "a finite number")
	}
	return n
}

// data returns a copy of a field that is a table of plain data.
func (r *specReader) data(field string) *plain.Table {
	copied, bad := r.bridge.Copy(nil, r.table.RawGetString(field))
	if bad != nil {
		r.err = cmp.Or(r.err, fmt.Errorf("as the handler left it, spec.%s%s %s", field, bad.Path, bad.Problem))
	}
	t, isTable := copied.(*plain.Table)
	if !isTable {
		r.fail(field, "a table")
	}
	return t
}
