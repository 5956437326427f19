package api

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// exports is a sandbox.Proxy for a feature's exports, or for a table or function within them, as one other script sees it.
// It looks the feature up at each use, so one that is kept in a local follows reloads.
type exports struct {
	viewer  *Script
	feature string
	path    []any              // the keys that lead to it from the feature's exports
	members map[any]lua.LValue // its functions, and its tables that hold some, so that each stays one Lua value
}

// exportsOf returns nil while the feature is not active.
func (s *Script) exportsOf(feature string) lua.LValue {
	if _, active := s.Host.Features.Exports(feature); !active {
		return lua.LNil
	}
	if s.exports[feature] == nil {
		if s.exports == nil {
			s.exports = map[string]lua.LValue{}
		}
		s.exports[feature] = sandbox.NewProxy(&exports{viewer: s, feature: feature, members: map[any]lua.LValue{}})
	}
	return s.exports[feature]
}

// name is for messages, as in "combat.rules.damage".
func (x *exports) name() string {
	name := x.feature
	for _, key := range x.path {
		name += fmt.Sprint(".", key)
	}
	return name
}

// node returns nil if the feature no longer exports this.
func (x *exports) node(L *lua.LState) *schema.Node {
	n, active := x.viewer.Host.Features.Exports(x.feature)
	if !active && L != nil {
		sandbox.Raise(L, "the feature %s is not active; ask world:feature(%q) each time, and check for nil", x.feature, x.feature)
	}
	for _, key := range x.path {
		n = n.Child(key)
	}
	return n
}

// luaValue returns what the viewer gets for a child: a copy of plain data, and otherwise a function or a proxy.
func (x *exports) luaValue(n *schema.Node) lua.LValue {
	if n == nil {
		return lua.LNil
	}
	isFunction := schema.As[*schema.Callback](n) != nil
	if !isFunction && !n.HoldsCode() {
		return x.viewer.Host.Bridge.Fresh(n.Plain())
	}

	// A reload may have turned a function into a table, or a table into a function.
	v := x.members[n.Key]
	if v != nil && (v.Type() == lua.LTFunction) == isFunction {
		return v
	}
	member := &exports{
		viewer:  x.viewer,
		feature: x.feature,
		path:    append(slices.Clip(x.path), n.Key),
		members: map[any]lua.LValue{},
	}
	if isFunction {
		v = sandbox.Method(member.call)
	} else {
		v = sandbox.NewProxy(member)
	}
	x.members[n.Key] = v
	return v
}

// call runs an exported function in its own feature. Arguments and results cross as copies.
func (x *exports) call(L *lua.LState) int {
	callback := schema.As[*schema.Callback](x.node(L))
	if callback == nil {
		sandbox.Raise(L, "%s is no longer an exported function", x.name())
	}
	owner := callback.Owner.(*Script)

	cross := func(v lua.LValue, what string, i int) lua.LValue {
		copied, bad := x.viewer.Host.Bridge.Pass(L, v)
		if bad != nil {
			sandbox.Raise(L, "%s: %s %d%s %s", x.name(), what, i+1, bad.Path, bad.Problem)
		}
		return copied
	}
	args := make([]lua.LValue, L.GetTop())
	for i := range args {
		args[i] = cross(L.Get(i+1), "argument", i)
	}

	if err := owner.switchedOff(callback.Function); err != nil {
		sandbox.Raise(L, "%s: %s", x.name(), err)
	}
	sandbox.Charge(L, changeCost)
	watch := owner.Host.Profile.start()
	owner.begin(callback.Function)
	results, err := owner.State.Call(sandbox.CallBudget, callback.Function, args...)
	watch.stop(owner, callback.Function)
	owner.end()
	err = owner.containHalt(callback.Function, err)
	if failed, ok := errors.AsType[*sandbox.Error](err); ok {
		sandbox.Rethrow(L, failed)
	}

	for i, v := range results {
		L.Push(cross(v, "result", i))
	}
	return len(results)
}

// containHalt switches off an exported function that met a limit. It returns an ordinary error in place of the limit's,
// so that the caller is not switched off too.
func (s *Script) containHalt(fn lua.LValue, err error) error {
	failed, ok := errors.AsType[*sandbox.Error](err)
	if !ok || !failed.Halted && s.switchedOff(fn) == nil {
		return err // it is no fault yet, since the caller may catch it
	}
	fault := s.failure(fn, err)
	if fault == nil || s.switchedOff(fn) == nil {
		return err
	}
	ordinary := *failed
	ordinary.Limit = ""
	ordinary.Halted = false
	ordinary.Message += "; " + s.switchedOffHint()
	return &ordinary
}

func (x *exports) Get(L *lua.LState, k lua.LValue) lua.LValue {
	key, _ := x.viewer.Host.Bridge.Copy(L, k)
	return x.luaValue(x.node(L).Child(key))
}

func (x *exports) Set(L *lua.LState, _, _ lua.LValue) {
	sandbox.Raise(L, "the exports of %s cannot be changed; use define.patch, or an event", x.feature)
}

func (x *exports) Len(L *lua.LState) (length int) {
	n := x.node(L)
	for n.Child(float64(length+1)) != nil {
		length++
	}
	return length
}

func (x *exports) Next(L *lua.LState, k lua.LValue) (lua.LValue, lua.LValue) {
	key, _ := x.viewer.Host.Bridge.Copy(L, k)
	items := x.node(L).Items()
	next := slices.IndexFunc(items, func(n *schema.Node) bool { return n.Key == key }) + 1
	isUnknown := next == 0 && key != nil
	if next == len(items) || isUnknown {
		return lua.LNil, lua.LNil
	}
	return x.viewer.Host.Bridge.Fresh(items[next].Key), x.luaValue(items[next])
}
