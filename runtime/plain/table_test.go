package plain_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// keys are in the order that a table promises.
var keys = []any{
	1.0, 2.0, 3.0, 4.0, 5.0, 1e20, -1.0, 0.0, 1.5, "", "1", "a", "b", "c", "d", "e", "f", "g", false, true,
	def.EffectHandle{Serial: 9}, def.Entity(1 << 24), def.Entity(2 << 24),
}

// model holds the value of each of the keys.
type model []any

func (m model) change(t *rapid.T, table *plain.Table) {
	i := rapid.IntRange(0, len(keys)-1).Draw(t, "key")
	m[i] = rapid.SampledFrom([]any{nil, 7.0, false, "x"}).Draw(t, "value")
	table.Set(keys[i], m[i])
}

func TestTableOrderDependsOnlyOnContents(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		table, m := &plain.Table{}, make(model, len(keys))
		for range 60 {
			m.change(t, table)
			var got, want []any
			for key, value := range table.All() {
				got = append(got, key, value)
			}
			for i, key := range keys {
				if table.Get(key) != m[i] {
					t.Fatalf("the value of %v is %v, want %v", key, table.Get(key), m[i])
				}
				if m[i] != nil {
					want = append(want, key, m[i])
				}
			}
			length := slices.Index(append(m[:5:5], nil), nil)
			if !slices.Equal(got, want) || table.Size() != len(want)/2 || table.Len() != length {
				t.Fatalf("the table is %v of length %d, want %v of length %d", got, table.Len(), want, length)
			}
		}
	})
}

func TestNextGoesOnWhileTheTableChanges(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		table, m := &plain.Table{}, make(model, len(keys))
		for range 30 {
			m.change(t, table)
		}
		var key any
		for at := range keys {
			if m[at] == nil {
				continue
			}
			key, _ = table.Next(key)
			if key != keys[at] {
				t.Fatalf("the next key is %v, want %v", key, keys[at])
			}
			if rapid.Bool().Draw(t, "delete it") {
				table.Set(key, nil)
			}
			m.change(t, table)
		}
		key, _ = table.Next(key)
		if key != nil {
			t.Fatalf("the walk goes on to %v", key)
		}
	})
}

func TestAnIntIsTheSameKeyAsItsFloat(t *testing.T) {
	table := plain.Of(1, "a", 2.0, "b")
	if _, next := table.Next(1); next != "b" || table.Get(2) != "b" || table.Get(1.0) != "a" {
		t.Errorf("after 1 comes %v, and the values are %v and %v", next, table.Get(1.0), table.Get(2))
	}
}
