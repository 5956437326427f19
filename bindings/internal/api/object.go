package api

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
)

// Object describes a global table, or a kind of userdata, and its members.
type Object struct {
	// Name is the global's name, or the word for the value in messages.
	Name string
	// Class is its name in the editor's types.
	Class string
	Doc   string
	// Members are in the order of the reference.
	Members []*Member
	// Call is what calling the object itself does.
	Call *Member
	// Colon is set when its functions are methods.
	Colon bool

	// is reports whether a value is one of these objects.
	is func(lua.LValue) bool
	// Other, if set, gives the members that are not listed. It returns nil for an unknown one.
	Other     func(c Call, name string) lua.LValue
	setOther  func(c Call, name string, v lua.LValue)
	byName    map[string]*Member
	metatable *lua.LTable
}

// Member is a function or a property.
type Member struct {
	// Signature is "name(parameter: type, other?: type): results" for a function, and "name: type" otherwise.
	Signature string
	Doc       string

	// Name and Results are parts of the signature.
	Name, Results string

	label    string // as in "entity:apply"
	params   []string
	most     int // values that it takes, with any self
	variadic bool
	run      func(Call) int
	waits    bool
	get      func(Call) lua.LValue
	set      func(Call)
	function *lua.LFunction
	bound    sync.Once
}

// IsFunction reports whether the member is called, and not read.
func (m *Member) IsFunction() bool { return m.run != nil }

// Assignable reports whether a property can be set.
func (m *Member) Assignable() bool { return m.set != nil }

// Function describes a function that returns the number of results it has pushed.
func Function(signature, doc string, run func(Call) int) *Member {
	m := &Member{Signature: signature, Doc: doc, run: run}
	name, rest, _ := strings.Cut(signature, "(")
	m.Name, m.label = name, name
	depth, start := 0, 0
	for i, c := range rest {
		if c == '(' || c == '{' || c == '<' {
			depth++
		} else if depth > 0 && (c == ')' || c == '}' || c == '>') {
			depth--
		} else if depth == 0 && (c == ',' || c == ')') {
			if param := strings.TrimSpace(rest[start:i]); param != "" {
				m.params = append(m.params, param)
			}
			if start = i + 1; c == ')' {
				m.Results = strings.TrimPrefix(rest[start:], ": ")
				break
			}
		}
	}
	return m
}

// Params returns each parameter as "name: type" or "name?: type".
func (m *Member) Params() []string { return m.params }

func property(signature, doc string, get func(Call) lua.LValue) *Member {
	name, results, _ := strings.Cut(signature, ": ")
	return &Member{Signature: signature, Doc: doc, Name: name, Results: results, params: []string{signature}, get: get}
}

func (m *Member) assignable(set func(Call)) *Member { m.set = set; return m }

// Variadic marks a function that reads more arguments than its signature lists.
func (m *Member) Variadic() *Member {
	m.variadic = true
	return m
}

// Bind returns the Lua value of a function that belongs to no object.
func (m *Member) Bind() *lua.LFunction {
	m.bound.Do(func() { m.bind(nil, 0) })
	return m.function
}

// bind makes the member's Lua function. The first `skip` arguments are not parameters.
func (m *Member) bind(o *Object, skip int) *Member {
	m.most = skip + len(m.params)
	if m.variadic {
		m.most = math.MaxInt
	}
	run := func(L *lua.LState) int {
		if o != nil && o.Colon && !o.is(L.Get(1)) {
			sandbox.Raise(L, "call %s with a colon, as in %s(…)", m.Name, m.label)
		}
		c := Call{L, Of(L), m, skip}
		if L.GetTop() > m.most {
			c.noteSurplus()
		}
		return m.run(c)
	}
	if m.function = sandbox.Func(run); m.waits {
		m.function = sandbox.Waiter(run)
	}
	return m
}

// Build finishes an object. Its metatable also gets the given events.
func (o *Object) Build(events map[string]lua.LGFunction) *Object {
	skip, joint := 0, "."
	if o.Colon {
		skip, joint = 1, ":"
	}
	o.byName = map[string]*Member{}
	functions := value.NewTable(0, len(o.Members))
	for _, m := range o.Members {
		if o.byName[m.Name], m.label = m, o.Name+"."+m.Name; m.IsFunction() {
			m.label = o.Name + joint + m.Name
			functions.RawSetString(m.Name, m.bind(o, skip).function)
		}
	}
	all := map[string]lua.LGFunction{"__index": o.index}
	if o.is != nil {
		all["__newindex"] = o.assign
	}
	maps.Copy(all, events)
	o.metatable = value.Protected(o.Name, all)
	sandbox.Foretell(o.metatable, functions)
	if o.Call != nil {
		o.metatable.RawSetString("__call", o.Call.bind(nil, 1).function)
	}
	return o
}

// NewTable returns an empty table through which the members are reached.
func (o *Object) NewTable() *lua.LTable {
	t := value.NewTable(0, 0)
	t.Metatable = o.metatable
	return t
}

// Names returns the names of the members.
func (o *Object) Names() []string { return slices.Collect(maps.Keys(o.byName)) }

func (o *Object) index(L *lua.LState) int {
	name, _ := L.Get(2).(lua.LString)
	m := o.byName[string(name)]
	var v lua.LValue
	switch {
	case m != nil && m.function != nil:
		v = m.function
	case m != nil:
		v = m.get(Call{L, Of(L), m, 1})
	case o.Other != nil:
		v = o.Other(Call{L: L, Script: Of(L)}, L.Get(2).String())
	}
	if v == nil {
		sandbox.Raise(L, "%s has no member %q%s", o.Name, L.Get(2).String(), value.DidYouMean(string(name), o.Names()))
	}
	L.Push(v)
	return 1
}

func (o *Object) assign(L *lua.LState) int {
	name := L.Get(2).String()
	switch m := o.byName[name]; {
	case m != nil && m.set != nil:
		m.set(Call{L, Of(L), m, 2})
	case m != nil:
		sandbox.Raise(L, "%s.%s cannot be assigned", o.Name, name)
	case o.setOther != nil:
		o.setOther(Call{L: L, Script: Of(L)}, name, L.Get(3))
	default:
		hint := cmp.Or(value.DidYouMean(name, o.Names()), "; keep data of your own in a component or in state")
		sandbox.Raise(L, "%s has no member %q to assign%s", o.Name, name, hint)
	}
	return 0
}

// Objects lists what scripts use in play, for the editor's types and the reference.
func Objects() []*Object {
	return []*Object{
		worldObject, entityObject, waitObject, contextObject, executionObject, effectObject, grantObject, taskObject, itemObject, vectorObject, logObject,
	}
}

// Vec3 describes the global function that makes vectors.
func Vec3() *Member { return newVector }

// The objects refer to each other through their members, so they are put together here.
var worldObject, entityObject, waitObject, contextObject, executionObject, effectObject, grantObject, taskObject, itemObject, vectorObject, logObject *Object

func init() {
	worldObject, entityObject, waitObject = describeWorld(), describeEntity(), describeWait()
	contextObject, executionObject = describeContext(), describeExecution()
	effectObject, grantObject, taskObject = describeEffectHandle(), describeGrantHandle(), describeTaskHandle()
	itemObject, vectorObject, logObject = describeItemHandle(), describeVector(), describeLog()
}
