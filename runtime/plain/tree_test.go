package plain_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// tree is the model of a table with named fields. A value may also be a number or a list.
type tree = map[string]any

var fields = []string{"a", "b", "list"}

func drawTree(t *rapid.T, depth int) tree {
	m := tree{}
	for _, name := range fields {
		switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
		case kind == 0:
		case kind <= 2 || depth == 0:
			m[name] = float64(kind)
		case name == "list":
			m[name] = rapid.SampledFrom([][]float64{{1}, {1, 2}, {3}}).Draw(t, "list")
		default:
			m[name] = drawTree(t, depth-1)
		}
	}
	return m
}

func toPlain(value any) any {
	table := &plain.Table{}
	switch v := value.(type) {
	case tree:
		for name, field := range v {
			table.Set(name, toPlain(field))
		}
	case []float64:
		for i, item := range v {
			table.Set(i+1, item)
		}
	default:
		return value
	}
	return table
}

func toTable(m tree) *plain.Table { return toPlain(m).(*plain.Table) }

// rebased merges three ways: where the held value and the defaults both moved, the held one wins.
func rebased(held, old, fresh any) any {
	if reflect.DeepEqual(held, old) {
		return fresh
	}
	h, _ := held.(tree)
	o, _ := old.(tree)
	f, _ := fresh.(tree)
	if h == nil || o == nil || f == nil {
		return held
	}
	merged := tree{}
	for _, name := range fields {
		merged[name] = rebased(h[name], o[name], f[name])
	}
	return merged
}

func TestRebaseIsAThreeWayMerge(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		old := drawTree(t, 2)
		fresh := drawTree(t, 2)
		held := drawTree(t, 2)
		for _, name := range fields {
			if old[name] != nil && rapid.Bool().Draw(t, "untouched") {
				held[name] = old[name]
			}
		}
		table, defaults := toTable(held), toTable(fresh)
		table.Rebase(toTable(old), defaults)
		if want := rebased(held, old, fresh); !plain.Equal(table, toPlain(want)) {
			t.Fatalf("%v, from the defaults %v to %v, is not %v", held, old, fresh, want)
		}
		scribble(table)
		if !plain.Equal(defaults, toTable(fresh)) {
			t.Fatalf("the table shares a part with its defaults %v", fresh)
		}
	})
}

func scribble(table *plain.Table) {
	for _, value := range table.All() {
		if child, ok := value.(*plain.Table); ok {
			scribble(child)
		}
	}
	table.Set("scribble", true)
}

func TestACopyIsEqualAndSharesNothing(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		m := drawTree(t, 2)
		table := toTable(m)
		c := table.Copy()
		if !plain.Equal(c, table) {
			t.Fatalf("a copy of %v differs from it", m)
		}
		scribble(c)
		if plain.Equal(c, table) || !plain.Equal(table, toTable(m)) {
			t.Fatalf("a copy of %v shares a part with it", m)
		}
	})
}
