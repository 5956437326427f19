package api

import (
	"errors"
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Call is one use of a member by a script. Its methods unpack the arguments, counted from 1 without
// any self, and raise an error that names the function and the parameter.
type Call struct {
	L *lua.LState
	*Script
	member *Member
	// skip is how many values on the stack come before the first argument: a method's self, or an assignment's object and key.
	skip int
}

// Arg returns an argument as it is.
func (c Call) Arg(i int) lua.LValue { return c.L.Get(c.skip + i) }

// given reports whether an argument is there and is not nil.
func (c Call) given(i int) bool { return c.Arg(i) != lua.LNil }

// param returns the name that the signature gives an argument.
func (c Call) param(i int) string {
	name, _, _ := strings.Cut(c.member.params[i-1], ":")
	return strings.TrimSuffix(name, "?")
}

// Reject raises the error of an argument that is not what was expected.
func (c Call) Reject(i int, expected string) {
	subject := c.member.label
	if c.member.IsFunction() {
		subject += ": " + c.param(i)
	}

	// A call such as log:info(…) passes the global table itself as the first argument.
	hint := ""
	t, isTable := c.Arg(i).(*lua.LTable)
	if isTable && c.skip == 0 && i == 1 && t.Metatable != lua.LNil && sandbox.ProxyOf(t) == nil {
		hint = "; call it with a dot, not a colon"
	}
	sandbox.Raise(c.L, "%s must be %s, but it is %s%s%s", subject, expected, value.Describe(c.Arg(i)), c.nilSource(i), hint)
}

// nilSource ends a message with the variable or field that a nil argument came from, if there is one.
func (c Call) nilSource(i int) string {
	// The source lists a method's self among the arguments, but not an object that is itself called.
	written := i
	if strings.Contains(c.member.label, ":") {
		written += c.skip
	}
	if name := sandbox.ArgumentName(c.L, written); name != "" && !c.given(i) {
		return ": " + name + " is nil"
	}
	return ""
}

// Text returns a string argument.
func (c Call) Text(i int) string {
	s, ok := c.Arg(i).(lua.LString)
	if !ok {
		c.Reject(i, "a string")
	}
	return string(s)
}

// definition returns the full ID of the definition that an argument names.
func (c Call) definition(i int) string { return c.id(c.Text(i)) }

func (c Call) number(i int) float64 {
	x, ok := c.Arg(i).(lua.LNumber)
	if !ok {
		c.Reject(i, "a number")
	}
	return float64(x)
}

// count returns a whole number of at least `least`, or a fallback if none was given.
func (c Call) count(i, least, fallback int) int {
	if !c.given(i) {
		return fallback
	}
	x := c.number(i)
	if x != math.Floor(x) || x < float64(least) {
		c.Reject(i, fmt.Sprintf("a whole number of %d or more", least))
	}
	return int(min(x, math.MaxInt32))
}

func (c Call) vector(i int) geom.Vec3 {
	v, ok := schema.VectorOf(c.L, c.Arg(i))
	if !ok {
		c.Reject(i, "a vec3")
	}
	return v
}

func (c Call) function(i int) lua.LValue {
	if !schema.Callable(c.Arg(i)) {
		c.Reject(i, "a function")
	}
	return c.Arg(i)
}

func (c Call) entity(i int) def.Entity {
	return schema.As[def.Entity](c.read(i, &schema.Type{Shape: schema.Entity}))
}

// payload returns a copy of a table of plain data, or nil.
func (c Call) payload(i int) *plain.Table {
	if !c.given(i) {
		return nil
	}
	if c.Arg(i).Type() != lua.LTTable {
		c.Reject(i, "a table")
	}
	copied, bad := c.Host.Bridge.Copy(c.L, c.Arg(i))
	if bad != nil {
		sandbox.Raise(c.L, "%s: %s%s %s", c.member.label, c.param(i), bad.Path, bad.Problem)
	}
	return copied.(*plain.Table)
}

// options reads an optional argument against a type. It returns nil if none was given.
func (c Call) options(i int, t *schema.Type) *schema.Node {
	if !c.given(i) {
		return nil
	}
	return c.read(i, t)
}

// read reads an argument against a type, and raises its first fault.
func (c Call) read(i int, t *schema.Type) *schema.Node {
	n, err := c.readValue(c.L, t, c.Arg(i), func() string { return c.member.label + ": " + c.param(i) })
	if err != nil {
		sandbox.Raise(c.L, "%s%s", err, c.nilSource(i))
	}
	return n
}

// ReadOrRaise reads a value against a type in play, and raises its first fault under a subject.
func (s *Script) ReadOrRaise(L *lua.LState, t *schema.Type, v lua.LValue, subject func() string) *schema.Node {
	n, err := s.readValue(L, t, v, subject)
	if err != nil {
		sandbox.Raise(L, "%s", err)
	}
	return n
}

// readValue reads a value against a type, and returns its first fault. The subject, which starts the message, is a function
// so that a good value costs no string.
func (s *Script) readValue(L *lua.LState, t *schema.Type, v lua.LValue, subject func() string) (*schema.Node, error) {
	r := schema.Reader{Thread: L, Bridge: s.Host.Bridge, Feature: s.Namespace, Owner: s}
	n := r.Read(t, v, sandbox.Position{})
	if len(r.Faults) == 0 {
		return n, nil
	}
	f := r.Faults[0]
	return nil, &def.Fault{Message: strings.TrimSuffix(subject()+"."+f.Path, ".") + ": " + f.Message, Hint: f.Hint}
}

// world returns the world, or raises an error if the script may not use it now.
func (c Call) world() *runtime.World {
	if c.inPlay() && !c.isStopped() {
		return c.Host.World
	}
	return c.worldFor(c.L, c.member.label)
}

// handle returns the handle that a member was reached through.
func handle[T plain.Handle](c Call) T {
	ref := value.RefOf(c.L.Get(1))
	if ref.Bridge != c.Host.Bridge {
		sandbox.Raise(c.L, "%s: this belongs to another world; each test has a world of its own, so make it in before_each",
			c.member.label)
	}
	return ref.Handle.(T)
}

// self returns the entity that a member was reached through.
func (c Call) self() def.Entity { return handle[def.Entity](c) }

// check raises an error of the world in the script, unless it is nil.
func (c Call) check(err error) {
	if err != nil {
		c.raise(err)
	}
}

// raise raises an error of the world in the script. One that a script caused keeps its own line.
func (c Call) raise(err error) {
	f, isFault := errors.AsType[*def.Fault](err)
	if isFault && f.File != "" {
		at := sandbox.Position{File: f.File, Line: f.Line}
		sandbox.Rethrow(c.L, &sandbox.Error{Position: at, Message: f.Message, Trace: []sandbox.Frame{{Position: at}}})
	}
	if isFault && f.Code == def.UnknownName {
		if feature := c.Host.Features.Provider(f.Word); feature != "" {
			cure := fmt.Sprintf(`add depends = { %s = "*" }`, feature)
			if c.Spec {
				cure = fmt.Sprintf("add use_world({ features = { %q } })", feature)
			}
			err = fmt.Errorf("%s; the feature %s has it, but is not active: %s", f.Message, feature, cure)
		}
	}
	sandbox.Raise(c.L, "%s: %s", c.member.label, err)
}

// charge spends instructions for work that the world does.
func (c Call) charge(instructions int) { sandbox.Charge(c.L, int64(instructions)) }

// Return pushes results, and returns their number. Like the helpers below, it ends a member's function.
func (c Call) Return(results ...lua.LValue) int {
	for _, v := range results {
		c.L.Push(v)
	}
	return len(results)
}

// done raises an error, or returns no results.
func (c Call) done(err error) int {
	c.check(err)
	return 0
}

// answer raises an error, or returns a boolean.
func (c Call) answer(yes bool, err error) int {
	c.check(err)
	return c.Return(lua.LBool(yes))
}

// refuse returns nil and a reason.
func (c Call) refuse(reason string) int { return c.Return(lua.LNil, lua.LString(reason)) }

// accepted raises an error, or returns true, or nil and the reason for a refusal. It charges spawnCost.
func (c Call) accepted(refusal string, err error) int {
	c.charge(spawnCost)
	c.check(err)
	if refusal != "" {
		return c.refuse(refusal)
	}
	return c.Return(lua.LTrue)
}

// outcome returns true, or nil with the first reason and a list of them all.
func (c Call) outcome(refusals []def.Refusal, err error) int {
	c.check(err)
	if len(refusals) == 0 {
		return c.Return(lua.LTrue)
	}
	reason := func(r def.Refusal) lua.LValue { return lua.LString(r.Reason) }
	return c.Return(lua.LNil, reason(refusals[0]), value.List(refusals, reason))
}

// record is [value.Bridge.Record].
func (c Call) record(namesAndValues ...any) *lua.LTable {
	return c.Host.Bridge.Record(namesAndValues...)
}

func (c Call) entityValue(e def.Entity) lua.LValue { return c.Host.Bridge.Entity(e) }

// entities returns a list of entities, and charges for each.
func (c Call) entities(list []def.Entity) int {
	c.charge(len(list))
	return c.Return(c.Host.Bridge.Entities(list))
}
