package indexed_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// habits choose the index to set at a step, and the one to remove, or 0.
var habits = map[string]func(r *rand.Rand, step int) (set, remove int){
	"a few small ones": func(r *rand.Rand, _ int) (int, int) { return 1 + r.IntN(12), r.IntN(12) },
	"mostly full":      func(r *rand.Rand, _ int) (int, int) { return 1 + r.IntN(300), r.IntN(900) },
	"scattered":        func(r *rand.Rand, _ int) (int, int) { return 1 + r.IntN(lua.MaxArrayIndex-1), 0 },
	"from the top":     func(_ *rand.Rand, step int) (int, int) { return 601 - step, 0 },
	"from two":         func(_ *rand.Rand, step int) (int, int) { return step + 1, 0 },
	"powers of two":    func(_ *rand.Rand, step int) (int, int) { return 1 << (step % 26), 0 },
	"a queue":          func(_ *rand.Rand, step int) (int, int) { return step, max(step-5, 0) },
	"a leaky queue":    func(r *rand.Rand, step int) (int, int) { return step, max(step-1-r.IntN(30)/29, 0) },
}

func TestATableAgreesWithAMap(t *testing.T) {
	for name, habit := range habits {
		for seed := range uint64(5) {
			r := rand.New(rand.NewPCG(seed, 0))
			table := &peek.Table{}
			model := map[int]lua.LValue{}
			most := 0
			for step := 1; step <= 600; step++ {
				set, remove := habit(r, step)
				indexed.Set(table, set, lua.LNumber(step))
				model[set] = lua.LNumber(step)
				if remove > 0 {
					indexed.Set(table, remove, lua.LNil)
					delete(model, remove)
				}

				visited := map[int]lua.LValue{}
				var order []int
				for index, _ := indexed.Next(table, 0); index > 0; index, _ = indexed.Next(table, index) {
					visited[index] = indexed.Get(table, index)
					order = append(order, index)
				}
				if !maps.Equal(visited, model) || !slices.IsSorted(order) || len(order) != len(model) {
					t.Fatalf("%s, seed %d, step %d: visited %v, want %v", name, seed, step, order, slices.Sorted(maps.Keys(model)))
				}
				length := indexed.Length(table)
				if length > 0 && model[length] == nil || model[length+1] != nil {
					t.Fatalf("%s, seed %d, step %d: the length %d is no border of %v", name, seed, step, length, order)
				}
				most = max(most, len(model))
				if room := cap(table.Array) + len(table.Dict); room > 10*most+100 {
					t.Fatalf("%s, seed %d, step %d: it has room for %d values, and has never had over %d", name, seed, step, room, most)
				}
			}
		}
	}
}

func TestAQueueKeepsItsLengthWhenItIsThinned(t *testing.T) {
	table := &peek.Table{}
	for last := 1; last <= 1000; last++ {
		indexed.Set(table, indexed.Length(table)+1, lua.LTrue)
		if last > 3 {
			indexed.Set(table, last-3, lua.LNil)
		}
	}
	if length := indexed.Length(table); length != 1000 || len(table.Array) > 0 {
		t.Errorf("its length is %d, with %d slots in its array", length, len(table.Array))
	}
	indexed.Set(table, 5_000_000, lua.LTrue)
	if length := indexed.Length(table); length > 1000 {
		t.Errorf("a far index has made its length %d", length)
	}
}
