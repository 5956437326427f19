package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

const (
	// previewWidth is for a value in a list, and consoleWidth for one that was asked for.
	previewWidth = 120
	consoleWidth = 2000
	// pageSize is how many entries of a table are shown before one that opens into the rest.
	pageSize = 1000
)

// Variable is a value with a name, or a group of them such as a scope.
type Variable struct {
	Name, Value, Type string
	// Expression gives the value in its frame, or is empty.
	Expression string
	// Reference is for [Stop.Variables], or 0 if it has nothing inside.
	Reference int
}

// node is what a reference stands for.
type node struct {
	children func() []Variable
	script   *api.Script
	// entity is set for an entity, and for its attributes and its tags.
	entity def.Entity
}

func (s *Stop) addNode(n *node) (reference int) {
	if s.nodes == nil {
		s.nodes = map[int]*node{}
	}
	reference = s.newReference()
	s.nodes[reference] = n
	return reference
}

func (s *Stop) node(reference int) (*node, error) {
	if s.nodes[reference] == nil {
		return nil, fmt.Errorf("there are no variables with the reference %d at this stop; ask for the scopes again", reference)
	}
	return s.nodes[reference], nil
}

// Variables returns what is inside a scope or a value.
func (s *Stop) Variables(reference int) ([]Variable, error) {
	n, err := s.node(reference)
	if err != nil {
		return nil, err
	}
	return n.children(), nil
}

// Scopes returns those of a frame: its locals, its upvalues, its feature's state, what a data breakpoint has seen, and the world.
func (s *Stop) Scopes(frame int) ([]Variable, error) {
	f, err := s.frame(frame)
	if err != nil || f.script == nil {
		return nil, err
	}
	scope := func(name string, children func() []Variable) Variable {
		return Variable{Name: name, Reference: s.addNode(&node{children: children})}
	}
	var scopes []Variable
	if f.call != nil {
		scopes = append(scopes, scope("Locals", f.locals), scope("Upvalues", func() []Variable { return f.show(f.call.Upvalues()) }))
	}
	scopes = append(scopes, scope("state", func() []Variable { return s.entriesOf(f.script, "state", f.script.StateTable().(*lua.LTable)) }))
	if changes := s.point.changes; len(changes) > 0 {
		entity := s.variableOf(f.script, "entity", "", f.script.Host.Bridge.Entity(changes[0].breakpoint.datum.Entity))
		scopes = append(scopes, scope("Change", func() []Variable { return append(f.show(changes[0].variables()), entity) }))
	}
	return append(scopes, scope("World", func() []Variable { return s.worldOf(f.script) })), nil
}

func (f *Frame) locals() []Variable {
	locals := f.show(f.call.Locals())
	if varargs := f.call.Varargs(); len(varargs) > 0 {
		list := value.List(varargs, func(v lua.LValue) lua.LValue { return v })
		locals = append(locals, f.stop.variableOf(f.script, "...", "({ ... })", list))
	}
	return locals
}

func (f *Frame) show(variables []sandbox.Variable) (shown []Variable) {
	for _, v := range variables {
		shown = append(shown, f.stop.variableOf(f.script, v.Name, v.Name, v.Value))
	}
	return shown
}

// variableOf shows one of a script's values. The expression may be empty.
func (s *Stop) variableOf(script *api.Script, name, expression string, v lua.LValue) Variable {
	shown := Variable{Name: name, Value: script.Preview(v, previewWidth), Type: sandbox.TypeName(v), Expression: expression}
	n := &node{script: script, entity: entityOf(v)}
	table, isTable := v.(*lua.LTable)
	switch {
	case isTable:
		n.children = func() []Variable { return s.entriesOf(script, expression, table) }
	case n.entity != 0:
		shown.Type = "entity"
		n.children = func() []Variable { return s.partsOfEntity(script, expression, v) }
	case len(api.Properties(v)) > 0:
		n.children = func() []Variable { return append(s.tagsOfItem(script, v), s.propertiesOf(script, expression, v)...) }
	default:
		return shown
	}
	shown.Reference = s.addNode(n)
	return shown
}

// field is a key with its value.
type field struct{ key, value lua.LValue }

// entriesOf lists a table without its metamethods: numbers in order, then names in order, then the rest, and last its metatable.
func (s *Stop) entriesOf(script *api.Script, expression string, table *lua.LTable) []Variable {
	var fields []field
	// A live table needs a thread to be read on. One that cannot be read, as state while its feature loads, is empty.
	_, _, _ = script.Look(sandbox.Func(func(L *lua.LState) int {
		for key, v := range value.Pairs(L, table) {
			fields = append(fields, field{key, v})
		}
		return 0
	}))
	slices.SortStableFunc(fields, func(a, b field) int { return compareKeys(a.key, b.key) })

	shown := s.pageOf(script, expression, fields)
	if meta, ok := table.Metatable.(*lua.LTable); ok && meta.RawGetString("__metatable") == lua.LNil {
		shown = append(shown, s.variableOf(script, "(metatable)", within(expression, "getmetatable(", ")"), meta))
	}
	return shown
}

func (s *Stop) pageOf(script *api.Script, expression string, fields []field) (shown []Variable) {
	for _, f := range fields[:min(len(fields), pageSize)] {
		name := "[" + script.Preview(f.key, previewWidth) + "]"
		inner := ""
		switch key := f.key.(type) {
		case lua.LNumber, lua.LBool:
			inner = within(expression, "", name)
		case lua.LString:
			inner = within(expression, "", "["+strconv.Quote(string(key))+"]")
			if syntax.IsName(string(key)) {
				name, inner = string(key), within(expression, "", "."+string(key))
			}
		}
		shown = append(shown, s.variableOf(script, name, inner, f.value))
	}
	if rest := fields[len(shown):]; len(rest) > 0 {
		more := &node{children: func() []Variable { return s.pageOf(script, expression, rest) }}
		shown = append(shown, Variable{Name: "(more)", Value: fmt.Sprintf("%d entries", len(rest)), Reference: s.addNode(more)})
	}
	return shown
}

// within puts text round an expression, unless there is none.
func within(expression, before, after string) string {
	if expression == "" {
		return ""
	}
	return before + expression + after
}

func compareKeys(a, b lua.LValue) int {
	rank := func(key lua.LValue) (int, lua.LNumber, lua.LString) {
		switch key := key.(type) {
		case lua.LNumber:
			return 0, key, ""
		case lua.LString:
			return 1, 0, key
		}
		return 2, 0, ""
	}
	rankA, numberA, textA := rank(a)
	rankB, numberB, textB := rank(b)
	return cmp.Or(cmp.Compare(rankA, rankB), cmp.Compare(numberA, numberB), cmp.Compare(textA, textB))
}

// propertiesOf lists those of an object of the API that it has a value for just now.
func (s *Stop) propertiesOf(script *api.Script, expression string, object lua.LValue) (shown []Variable) {
	read := sandbox.Func(func(L *lua.LState) int {
		L.Push(L.GetTable(object, L.Get(1)))
		return 1
	})
	for _, name := range api.Properties(object) {
		if results, _, err := script.Look(read, lua.LString(name)); err == nil && results[0] != lua.LNil {
			shown = append(shown, s.variableOf(script, name, within(expression, "", "."+name), results[0]))
		}
	}
	return shown
}
