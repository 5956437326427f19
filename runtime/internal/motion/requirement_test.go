package motion

import (
	"math/rand/v2"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
	"pgregory.net/rapid"
)

// drawData returns plain data that is often a requirement, and often nearly one.
func drawData(t *rapid.T, depth int) any {
	if depth == 0 || rapid.Bool().Draw(t, "leaf") {
		return rapid.SampledFrom([]any{"A", "B", "A", "B", "", 1.0, true}).Draw(t, "value")
	}
	table := &plain.Table{}
	for range rapid.IntRange(0, 3).Draw(t, "size") {
		table.Set(rapid.SampledFrom([]any{1, 1, 2, "all", "any", "none", "exact", "other"}).Draw(t, "key"), drawData(t, depth-1))
	}
	return table
}

func countNames(data any) (names int) {
	table, isTable := data.(*plain.Table)
	if !isTable {
		if _, isName := data.(string); isName {
			return 1
		}
		return 0
	}
	for _, value := range table.All() {
		names += countNames(value)
	}
	return names
}

func FuzzARequirementKeepsEveryTagOrIsRefused(f *testing.F) {
	luck := rand.NewChaCha8([32]byte{})
	for range 200 {
		seed := make([]byte, 1024)
		_, _ = luck.Read(seed)
		f.Add(seed)
	}
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) {
		data := drawData(t, 3)
		r, ok := RequirementOf(data)
		kept := 0
		r.Compile(func(string) tag.ID {
			kept++
			return 1
		})
		if ok && kept != countNames(data) || !ok && kept != 0 {
			t.Fatalf("%v gives %+v, %v", data, r, ok)
		}
	}))
}
