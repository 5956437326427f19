package link

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// firstOrder tries every order, alphabetically, and returns the first that has dependencies first.
func firstOrder(placed string, needs map[string][]string, ids []string) (string, bool) {
	for _, id := range ids {
		waits := slices.ContainsFunc(needs[id], func(other string) bool { return !strings.Contains(placed, other) })
		if waits || strings.Contains(placed, id) {
			continue
		}
		if order, ok := firstOrder(placed+id, needs, ids); ok {
			return order, true
		}
	}
	return placed, len(placed) == len(ids)
}

func TestOrderIsTheFirstThatPutsDependenciesFirst(t *testing.T) {
	ids := []string{"a", "b", "c", "d", "e"}
	testenv.Property(t, func(t *rapid.T) {
		var features []*def.Feature
		needs := map[string][]string{}
		shuffled, mayCycle := rapid.Permutation(ids).Draw(t, "features"), rapid.Bool().Draw(t, "may cycle")
		for i, id := range shuffled {
			f := &def.Feature{Manifest: def.Manifest{ID: id, Optional: []def.Dependency{{Feature: "absent"}}}}
			for j, other := range shuffled {
				if (j > i || mayCycle) && rapid.IntRange(0, 4).Draw(t, "needs") == 4 {
					list := rapid.SampledFrom([]*[]def.Dependency{&f.Depends, &f.Optional}).Draw(t, "how")
					*list, needs[id] = append(*list, def.Dependency{Feature: other}), append(needs[id], other)
				}
			}
			features = append(features, f)
		}
		ordered, faults := Order(features)
		got := ""
		for _, f := range ordered {
			got += f.ID
		}
		want, possible := firstOrder("", needs, ids)
		if possible && (got != want || len(faults) > 0) {
			t.Fatalf("the order of %v is %s with the faults %v, want %s", needs, got, faults, want)
		}
		if !possible && (len(got) != len(ids) || !strings.Contains(faults.Error(), "form a cycle")) {
			t.Fatalf("the cycle in %v gave the order %s and the faults %v", needs, got, faults)
		}
	})
}
