package tag_test

import (
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/tag"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

var names = []string{"A", "A.B", "A.B.C", "A.BC", "AB", "D", "D.E"}

// registry holds the names, far enough apart for their IDs to fall in different words of a set.
func registry() (r *tag.Registry, id func(string) tag.ID) {
	r = &tag.Registry{}
	for i, name := range names {
		_, _ = r.Add(strings.Repeat("x.", 20) + string(rune('a'+i)) + strings.Repeat(".x", 11))
		_, _ = r.Add(name)
	}
	return r, func(name string) tag.ID {
		id, _ := r.Find(strings.ToLower(name))
		return id
	}
}

// counts is the model of a set.
type counts map[string]int

func (c counts) total(name string) (n int) {
	for held, count := range c {
		if strings.HasPrefix(held+".", name+".") {
			n += count
		}
	}
	return n
}

func (c counts) present() (n int) {
	for _, name := range names {
		n += min(1, c.total(name))
	}
	return n
}

func TestSetAgreesWithCountingNames(t *testing.T) {
	r, id := registry()
	testenv.Property(t, func(t *rapid.T) {
		var set tag.Set
		model := counts{}
		for range 40 {
			name, present := rapid.SampledFrom(names).Draw(t, "tag"), model.present()
			if rapid.Bool().Draw(t, "add") {
				present += set.Add(r, id(name))
				model[name]++
			} else {
				present -= set.Remove(r, id(name))
				model[name]--
				if model[name] <= 0 {
					delete(model, name)
				}
			}
			listed := counts{}
			for id, n := range set.All() {
				listed[r.Name(id)] = n
			}
			if !maps.Equal(listed, model) || present != model.present() {
				t.Fatalf("the set lists %v with %d present, want %v with %d", listed, present, model, model.present())
			}
			for _, name := range names {
				id := id(name)
				total := model.total(name)
				exact := model[name]
				if set.Count(id) != total || set.CountExact(id) != exact || set.Has(id) != (total > 0) || set.HasExact(id) != (exact > 0) {
					t.Fatalf("%s counts %d, exactly %d, in %v", name, set.Count(id), set.CountExact(id), model)
				}
			}
		}
	})
}
