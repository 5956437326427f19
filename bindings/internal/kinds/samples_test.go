package kinds_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
)

// pair is two valid Lua values of one type that differ in one place.
type pair struct {
	// path leads to that place, and field is the innermost field on the way, as in "Effect.period".
	path, field string
	a, b        lua.LValue
}

// sampler makes Lua values from the schema alone. Each of its records has every field that it may have, so a field
// whose value another overwrites shows too.
type sampler struct {
	t      *testing.T
	script *api.Script
	// inside counts how often each record is being sampled, since a requirement holds requirements.
	inside map[*schema.Type]int
	// sampledActions is set once a list has had the pairs of all actions. They are many, and the same in any list.
	sampledActions bool
}

func newSampler(t *testing.T) *sampler {
	script := api.NewScript("mod", "mod", api.NewHost(nil), sandbox.Limits{})
	return &sampler{t: t, script: script, inside: map[*schema.Type]int{}}
}

// Go cannot compare functions. So a callback is compared with its absence, for which omitted stands until it is read.
var (
	callback = sandbox.Func(func(*lua.LState) int { return 0 })
	omitted  = sandbox.Func(func(*lua.LState) int { return 0 })
)

// read reads a sample as the loader would.
func (s *sampler) read(t *schema.Type, v lua.LValue) *schema.Node {
	s.t.Helper()
	r := schema.Reader{Feature: "mod", Owner: s.script}
	n := r.Read(t, v, sandbox.Position{})
	if len(r.Faults) > 0 {
		s.t.Fatalf("A sample of %s is not valid, so sampler.value must learn of a new rule: %v", t.LuaType(), r.Faults)
	}
	dropOmitted(n)
	return n
}

func dropOmitted(n *schema.Node) {
	n.Children = slices.DeleteFunc(n.Children, func(child *schema.Node) bool {
		c := schema.As[*schema.Callback](child)
		return c != nil && c.Function == omitted
	})
	for _, child := range n.Children {
		dropOmitted(child)
	}
}

func listOf(items ...lua.LValue) *lua.LTable {
	return value.List(items, func(v lua.LValue) lua.LValue { return v })
}

func tableOf(key string, v lua.LValue) *lua.LTable {
	t := value.NewTable(0, 1)
	t.RawSetString(key, v)
	return t
}

// sampleNames are like no field's name, so they are never taken for a misspelling.
var sampleNames = [2]string{"xyzzy", "plugh"}

// value returns a valid value of a type. Variant, which is 0 or 1, chooses between two.
func (s *sampler) value(t *schema.Type, variant int) lua.LValue {
	switch t.Shape {
	case schema.Number:
		return lua.LNumber(2 + variant)
	case schema.String, schema.Name:
		if t.Shape == schema.String && t.Words != nil {
			return lua.LString(t.Words[variant%len(t.Words)])
		}
		return lua.LString(sampleNames[variant])
	case schema.Boolean:
		return lua.LBool(variant == 0)
	case schema.Vector:
		return listOf(lua.LNumber(2+variant), lua.LNumber(4), lua.LNumber(5))
	case schema.Function:
		return callback
	case schema.Data:
		return tableOf("x", lua.LNumber(2+variant))
	case schema.List:
		return listOf(slices.Repeat([]lua.LValue{s.value(t.Item, variant)}, max(t.Length, 1))...)
	case schema.Map:
		return tableOf(sampleNames[0], s.value(t.Item, variant))
	case schema.Record:
		return s.record(t, variant, "", lua.LNil)
	case schema.Union:
		return s.value(t.Choices[0], variant)
	case schema.Action:
		first := kinds.Actions[0].Type
		return s.action(first, s.value(first, variant))
	}
	s.t.Fatalf("sampler.value has no value for the type %s", t.LuaType())
	return nil
}

// record returns a record with all its fields, of which the named one has a given value.
func (s *sampler) record(t *schema.Type, variant int, name string, given lua.LValue) lua.LValue {
	chosen := name
	if t.OneOf != nil && !slices.Contains(t.OneOf, name) {
		chosen = t.OneOf[0]
	}
	table := value.NewTable(0, len(t.Fields))
	for _, f := range t.Fields {
		if f.Name == chosen || !slices.Contains(t.OneOf, f.Name) {
			table.RawSetString(f.Name, s.value(f.Type, variant))
		}
	}
	if name != "" {
		table.RawSetString(name, given)
	}
	return table
}

// action returns what an action function would for these fields.
func (s *sampler) action(t *schema.Type, fields lua.LValue) lua.LValue {
	return &lua.LUserData{Value: &schema.ActionValue{Node: s.read(t, fields)}, Metatable: lua.LNil}
}

// pairs returns a pair for each place in a type, and for each two variants that a place takes.
func (s *sampler) pairs(t *schema.Type) []pair {
	switch {
	case t.Shape == schema.String && t.Words != nil:
		return s.variantPairs([]*schema.Type{t})
	case t.Shape == schema.Function:
		return []pair{{a: callback, b: omitted}}
	case t.Shape == schema.List:
		return s.listPairs(t)
	case t.Shape == schema.Map:
		return s.mapPairs(t)
	case t.Shape == schema.Record:
		return s.recordPairs(t)
	case t.Shape == schema.Union:
		return s.unionPairs(t)
	case t.Shape == schema.Action && !s.sampledActions:
		return s.actionPairs()
	case t.Shape == schema.Data && !t.TableOnly:
		return []pair{{a: s.value(t, 0), b: s.value(t, 1)}, {a: lua.LString(sampleNames[0]), b: lua.LString(sampleNames[1])}}
	}
	return []pair{{a: s.value(t, 0), b: s.value(t, 1)}}
}

// wrapped returns some pairs as parts of larger values, in which step leads to them.
func wrapped(pairs []pair, step string, wrap func(lua.LValue) lua.LValue) []pair {
	for i, p := range pairs {
		pairs[i] = pair{path: "." + step + p.path, field: p.field, a: wrap(p.a), b: wrap(p.b)}
	}
	return pairs
}

func (s *sampler) listPairs(t *schema.Type) (pairs []pair) {
	length := max(t.Length, 1)
	for i := range length {
		pairs = append(pairs, wrapped(s.pairs(t.Item), fmt.Sprint(i+1), func(v lua.LValue) lua.LValue {
			items := slices.Repeat([]lua.LValue{s.value(t.Item, 0)}, length)
			items[i] = v
			return listOf(items...)
		})...)
	}
	return pairs
}

func (s *sampler) mapPairs(t *schema.Type) []pair {
	under := func(key string, item *schema.Type) []pair {
		return wrapped(s.pairs(item), key, func(v lua.LValue) lua.LValue { return tableOf(key, v) })
	}
	item := s.value(t.Item, 0)
	pairs := []pair{{path: ".(key)", a: tableOf(sampleNames[0], item), b: tableOf(sampleNames[1], item)}}
	pairs = append(pairs, under(sampleNames[0], t.Item)...)
	for _, key := range slices.Sorted(maps.Keys(t.Special)) {
		pairs = append(pairs, under(key, t.Special[key])...)
	}
	return pairs
}

func (s *sampler) recordPairs(t *schema.Type) (pairs []pair) {
	if s.inside[t] == 2 {
		return nil
	}
	s.inside[t]++
	defer func() { s.inside[t]-- }()

	fields := slices.Clone(t.Fields)
	if t.Open != nil {
		fields = append(fields, schema.Field{Name: sampleNames[0], Type: t.Open})
	}
	for _, f := range fields {
		for _, p := range wrapped(s.pairs(f.Type), f.Name, func(v lua.LValue) lua.LValue { return s.record(t, 0, f.Name, v) }) {
			if p.field == "" {
				p.field = t.Title + "." + f.Name
			}
			pairs = append(pairs, p)
		}
	}

	// It must also matter which of the exclusive fields is given.
	only := func(name string) lua.LValue { return s.record(t, 0, name, s.value(t.Field(name).Type, 0)) }
	for i, first := range t.OneOf {
		for _, second := range t.OneOf[i+1:] {
			pairs = append(pairs, pair{path: fmt.Sprintf(".(%s or %s)", first, second), field: t.Title, a: only(first), b: only(second)})
		}
	}
	return pairs
}

func (s *sampler) unionPairs(t *schema.Type) []pair {
	pairs := s.variantPairs(t.Choices)
	for _, choice := range t.Choices {
		pairs = append(pairs, s.pairs(choice)...)
	}
	return pairs
}

// variantPairs sets each of some types, and each of their words, against each other.
func (s *sampler) variantPairs(types []*schema.Type) (pairs []pair) {
	var variants []*schema.Type
	for _, t := range types {
		if t.Words == nil {
			variants = append(variants, t)
		}
		for _, word := range t.Words {
			variants = append(variants, &schema.Type{Shape: schema.String, Words: []string{word}})
		}
	}
	for i, first := range variants {
		for _, second := range variants[i+1:] {
			path := fmt.Sprintf(" (%s or %s)", first.LuaType(), second.LuaType())
			pairs = append(pairs, pair{path: path, a: s.value(first, 0), b: s.value(second, 1)})
		}
	}
	return pairs
}

func (s *sampler) actionPairs() (pairs []pair) {
	s.sampledActions = true
	for _, action := range kinds.Actions {
		t := action.Type
		pairs = append(pairs, wrapped(s.pairs(t), t.Title, func(v lua.LValue) lua.LValue { return s.action(t, v) })...)
	}
	return pairs
}
