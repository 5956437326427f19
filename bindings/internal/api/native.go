package api

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// nativeTypes holds the types that a host's functions may take and return, with the words for them.
var nativeTypes = map[reflect.Type]string{
	reflect.TypeFor[bool]():             "a boolean",
	reflect.TypeFor[float64]():          "a number",
	reflect.TypeFor[int]():              "a whole number",
	reflect.TypeFor[string]():           "a string",
	reflect.TypeFor[geom.Vec3]():        "a vec3",
	reflect.TypeFor[def.Entity]():       "an entity",
	reflect.TypeFor[def.ItemHandle]():   "an item",
	reflect.TypeFor[def.EffectHandle](): "an effect's handle",
	reflect.TypeFor[*plain.Table]():     "a table",
	reflect.TypeFor[any]():              "any plain data",
}

// Native makes a Lua function of a Go one, whose name is for messages. It fails if Lua has no value for
// one of its parameters or results.
func Native(name string, function any) (*lua.LFunction, error) {
	f := reflect.ValueOf(function)
	if f.Kind() != reflect.Func || f.IsNil() || f.Type().IsVariadic() {
		return nil, fmt.Errorf("%s is a %T; it must be a function with a fixed number of parameters", name, function)
	}
	n := &native{name: name, function: function, results: f.Type().NumOut()}
	if n.results > 0 && f.Type().Out(n.results-1) == reflect.TypeFor[error]() {
		n.results--
	}
	if t := n.unsupportedType(); t != nil {
		return nil, fmt.Errorf("%s uses the type %v, which Lua has no value for; "+
			"use bool, int, float64, string, geom.Vec3, def.Entity, *plain.Table or any", name, t)
	}
	return sandbox.Method(n.run), nil
}

// native is a function of the host that scripts can call.
type native struct {
	name     string
	function any
	// results counts those that Lua gets, and so leaves out a last error.
	results int
}

// unsupportedType returns the first type in the signature that is not among nativeTypes, or nil. A result may be a slice.
func (n *native) unsupportedType() reflect.Type {
	signature := reflect.TypeOf(n.function)
	for i := range signature.NumIn() {
		if t := signature.In(i); nativeTypes[t] == "" {
			return t
		}
	}
	for i := range n.results {
		t := signature.Out(i)
		if t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if nativeTypes[t] == "" {
			return t
		}
	}
	return nil
}

// run is the Lua function.
func (n *native) run(L *lua.LState) int {
	bridge := Of(L).Host.Bridge
	out := n.call(L, n.arguments(L, bridge))
	if len(out) > n.results && !out[n.results].IsNil() {
		sandbox.Raise(L, "%s: %v", n.name, out[n.results].Interface())
	}

	for i, result := range out[:n.results] {
		data, ok := nativeResult(result)
		if !ok {
			sandbox.Raise(L, "%s: result %d is %v, which is not plain data", n.name, i+1, result)
		}
		L.Push(bridge.Fresh(data))
	}
	return n.results
}

// arguments converts what a script passed, or raises an error.
func (n *native) arguments(L *lua.LState, bridge *value.Bridge) []reflect.Value {
	signature := reflect.TypeOf(n.function)
	args := make([]reflect.Value, signature.NumIn())
	if L.GetTop() > len(args) {
		sandbox.Raise(L, "%s takes %d arguments, but was given %d", n.name, len(args), L.GetTop())
	}
	for i := range args {
		wanted := signature.In(i)
		given, _ := bridge.Copy(L, L.Get(i+1)) // it crossed from another feature, so it is plain
		args[i] = nativeArgument(given, wanted)
		if !args[i].IsValid() {
			found := value.Describe(L.Get(i + 1))
			sandbox.Raise(L, "%s: argument %d must be %s, but it is %s", n.name, i+1, nativeTypes[wanted], found)
		}
	}
	return args
}

// call calls the function. If that panics, it raises an error in the script, with the place in Go.
func (n *native) call(L *lua.LState, args []reflect.Value) []reflect.Value {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *sandbox.Error:
			panic(cause)
		default:
			sandbox.Raise(L, "%s panicked: %v, at %s", n.name, cause, panicSite())
		}
	}()
	return reflect.ValueOf(n.function).Call(args)
}

// panicSite returns the file and line of the panic that its caller, a deferred function, has recovered.
func panicSite() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for {
		frame, more := frames.Next()
		inGoRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/")
		if !more || !inGoRuntime {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}

// nativeArgument returns the zero Value if plain data does not fit a type.
func nativeArgument(given any, wanted reflect.Type) reflect.Value {
	n, isNumber := given.(float64)
	kind := wanted.Kind()
	switch {
	case given == nil && (kind == reflect.Interface || kind == reflect.Pointer):
		return reflect.Zero(wanted)
	case kind == reflect.Int && isNumber && n == math.Floor(n) && math.Abs(n) <= 1<<53:
		return reflect.ValueOf(int(n))
	case given != nil && reflect.TypeOf(given).AssignableTo(wanted):
		return reflect.ValueOf(given)
	}
	return reflect.Value{}
}

// nativeResult returns a result as plain data, if it is any. A slice becomes a list.
func nativeResult(result reflect.Value) (data any, ok bool) {
	switch v := result.Interface().(type) {
	case int:
		return float64(v), true
	case float64:
		return v, geom.IsFinite(v)
	case geom.Vec3:
		return v, v.IsFinite()
	case nil, bool, string, *plain.Table, def.Entity, def.ItemHandle, def.EffectHandle:
		return v, true
	}

	result = reflect.ValueOf(result.Interface()) // the slice may be inside an any
	if result.Kind() != reflect.Slice {
		return nil, false
	}
	list := &plain.Table{}
	for i := range result.Len() {
		item, ok := nativeResult(result.Index(i))
		if !ok {
			return nil, false
		}
		list.Set(i+1, item)
	}
	return list, true
}
