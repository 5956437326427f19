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

	// Other, if set, gives the members that are not listed. It returns nil for an unknown one.
	Other func(c Call, name string) lua.LValue

	// setOther, if set, takes assignments to names that are not listed.
	setOther func(c Call, name string, v lua.LValue)
	// is reports whether a value is one of these objects. An object with methods or assignable properties needs it.
	is func(lua.LValue) bool

	// Build fills in these.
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

	label  string // as in "entity:apply"
	params []string

	// These are a function's.
	run      func(Call) int
	most     int // how many values it takes, with any self
	variadic bool
	waits    bool // it may suspend its task
	function *lua.LFunction
	bound    sync.Once

	// These are a property's.
	get func(Call) lua.LValue
	set func(Call)
}

// IsFunction reports whether the member is called, and not read.
func (m *Member) IsFunction() bool { return m.run != nil }

// Assignable reports whether a property can be set.
func (m *Member) Assignable() bool { return m.set != nil }

// Function describes a function that returns the number of results it has pushed.
func Function(signature, doc string, run func(Call) int) *Member {
	name, rest, _ := strings.Cut(signature, "(")
	params, results := splitSignature(rest)
	return &Member{Signature: signature, Doc: doc, Name: name, Results: results, label: name, params: params, run: run}
}

// splitSignature takes apart what follows the opening parenthesis of a signature. A type may have brackets and commas
// of its own, as in table<string, any>.
func splitSignature(text string) (params []string, results string) {
	depth := 0
	start := 0
	for i, c := range text {
		switch {
		case c == '(' || c == '{' || c == '<':
			depth++
		case depth > 0 && (c == ')' || c == '}' || c == '>'):
			depth--
		case depth == 0 && (c == ',' || c == ')'):
			if param := strings.TrimSpace(text[start:i]); param != "" {
				params = append(params, param)
			}
			start = i + 1
			if c == ')' {
				return params, strings.TrimPrefix(text[start:], ": ")
			}
		}
	}
	return params, ""
}

// Params returns each parameter as "name: type" or "name?: type".
func (m *Member) Params() []string { return m.params }

// property describes a member that is read. It is read-only unless it is made assignable.
func property(signature, doc string, get func(Call) lua.LValue) *Member {
	name, results, _ := strings.Cut(signature, ": ")
	return &Member{Signature: signature, Doc: doc, Name: name, Results: results, params: []string{signature}, get: get}
}

// assignable gives a property a setter, whose argument 1 is the new value.
func (m *Member) assignable(set func(Call)) *Member {
	m.set = set
	return m
}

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
		c := Call{L: L, Script: Of(L), member: m, skip: skip}
		if L.GetTop() > m.most {
			c.noteSurplus()
		}
		return m.run(c)
	}
	if m.waits {
		m.function = sandbox.Waiter(run)
	} else {
		m.function = sandbox.Func(run)
	}
	return m
}

// Build finishes an object. Its metatable also gets the given events.
func (o *Object) Build(events map[string]lua.LGFunction) *Object {
	skip := 0
	separator := "."
	if o.Colon {
		skip = 1
		separator = ":"
	}

	o.byName = map[string]*Member{}
	functions := value.NewTable(0, len(o.Members))
	for _, m := range o.Members {
		o.byName[m.Name] = m
		if !m.IsFunction() {
			m.label = o.Name + "." + m.Name
			continue
		}
		m.label = o.Name + separator + m.Name
		m.bind(o, skip)
		functions.RawSetString(m.Name, m.function)
	}

	all := map[string]lua.LGFunction{"__index": o.index}
	if o.is != nil {
		all["__newindex"] = o.assign
	}
	maps.Copy(all, events)
	o.metatable = value.Protected(o.Name, all)
	sandbox.SetFixedFields(o.metatable, functions)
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

// index is the object's __index. An unknown name is an error, so that a typo does not read as nil.
func (o *Object) index(L *lua.LState) int {
	name, _ := L.Get(2).(lua.LString)
	m := o.byName[string(name)]
	var v lua.LValue
	switch {
	case m != nil && m.function != nil:
		v = m.function
	case m != nil:
		v = m.get(Call{L: L, Script: Of(L), member: m, skip: 1})
	case o.Other != nil:
		v = o.Other(Call{L: L, Script: Of(L)}, L.Get(2).String())
	}
	if v == nil {
		sandbox.Raise(L, "%s has no member %q%s", o.Name, L.Get(2).String(), value.DidYouMean(string(name), o.Names()))
	}
	L.Push(v)
	return 1
}

// assign is the object's __newindex.
func (o *Object) assign(L *lua.LState) int {
	name := L.Get(2).String()
	m := o.byName[name]
	switch {
	case m != nil && m.set != nil:
		m.set(Call{L: L, Script: Of(L), member: m, skip: 2})
	case m != nil && o.byName["set_"+name] != nil:
		sandbox.Raise(L, "%s.%s cannot be assigned; call %s", o.Name, name, o.byName["set_"+name].label)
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
		worldObject, entityObject, waitObject, contextObject, executionObject,
		effectObject, grantObject, taskObject, itemObject, boxObject, vectorObject, logObject,
	}
}

// Vec3 describes the global function that makes vectors.
func Vec3() *Member { return newVector }

// The objects refer to each other through their members, which Go does not allow in initializers, so init makes them.
var (
	worldObject, entityObject, waitObject, logObject        *Object
	contextObject, executionObject, vectorObject, boxObject *Object
	effectObject, grantObject, taskObject, itemObject       *Object
)

func init() {
	worldObject = describeWorld()
	entityObject = describeEntity()
	waitObject = describeWait()
	contextObject = describeContext()
	executionObject = describeExecution()
	effectObject = describeEffectHandle()
	grantObject = describeGrantHandle()
	taskObject = describeTaskHandle()
	itemObject = describeItemHandle()
	boxObject = describeBoxHandle()
	vectorObject = describeVector()
	logObject = describeLog()
}
