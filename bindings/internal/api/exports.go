package api

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
)

// exports is a feature's exports, or a table within them, as one other script sees it. It looks the
// feature up at each use, so one that is kept in a local follows reloads.
type exports struct {
	viewer  *Script
	feature string
	path    []any
	members map[any]lua.LValue // the functions, and the tables that hold some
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

func (x *exports) show(n *schema.Node) lua.LValue {
	if n == nil {
		return lua.LNil
	}
	isFunction := schema.As[*schema.Callback](n) != nil
	if !isFunction && !n.HoldsCode() {
		return x.viewer.Host.Bridge.Fresh(n.Plain())
	}
	if v := x.members[n.Key]; v == nil || (v.Type() == lua.LTFunction) != isFunction {
		member := &exports{viewer: x.viewer, feature: x.feature, path: append(slices.Clip(x.path), n.Key), members: map[any]lua.LValue{}}
		if x.members[n.Key] = sandbox.NewProxy(member); isFunction {
			x.members[n.Key] = sandbox.Func(member.call)
		}
	}
	return x.members[n.Key]
}

// call runs an exported function in its own feature. Arguments and results cross as copies.
func (x *exports) call(L *lua.LState) int {
	callback := schema.As[*schema.Callback](x.node(L))
	if callback == nil {
		sandbox.Raise(L, "%s is no longer an exported function", x.name())
	}
	owner, bridge := callback.Owner.(*Script), x.viewer.Host.Bridge
	cross := func(v lua.LValue, what string, i int) lua.LValue {
		copied, bad := bridge.Pass(L, v)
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
	owner.begin(callback.Function)
	results, err := owner.State.Call(sandbox.CallBudget, callback.Function, args...)
	owner.end()
	if failed, ok := errors.AsType[*sandbox.Error](owner.blame(callback.Function, err)); ok {
		sandbox.Rethrow(L, failed)
	}
	for i, v := range results {
		L.Push(cross(v, "result", i))
	}
	return len(results)
}

// blame switches off an exported function that spent its budget, and keeps its caller from being switched off too.
func (s *Script) blame(fn lua.LValue, err error) error {
	if failed, ok := errors.AsType[*sandbox.Error](err); ok && s.failure(fn, err) != nil && s.switchedOff(fn) != nil {
		plainly := *failed
		plainly.Limit, plainly.Halted, plainly.Message = "", false, failed.Message+"; "+s.switchedOffHint()
		return &plainly
	}
	return err
}

func (x *exports) Get(L *lua.LState, k lua.LValue) lua.LValue {
	key, _ := x.viewer.Host.Bridge.Copy(L, k)
	return x.show(x.node(L).Child(key))
}

func (x *exports) Set(L *lua.LState, _, _ lua.LValue) {
	sandbox.Raise(L, "the exports of %s cannot be changed; use define.patch, or an event", x.feature)
}

func (x *exports) Len(L *lua.LState) (length int) {
	for n := x.node(L); n.Child(float64(length+1)) != nil; {
		length++
	}
	return length
}

func (x *exports) Next(L *lua.LState, k lua.LValue) (lua.LValue, lua.LValue) {
	key, _ := x.viewer.Host.Bridge.Copy(L, k)
	items := x.node(L).Items()
	next := slices.IndexFunc(items, func(n *schema.Node) bool { return n.Key == key }) + 1
	if next == len(items) || next == 0 && key != nil {
		return lua.LNil, lua.LNil
	}
	return x.viewer.Host.Bridge.Fresh(items[next].Key), x.show(items[next])
}
