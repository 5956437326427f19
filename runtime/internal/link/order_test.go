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
		needs, depends := map[string][]string{}, map[string][]string{}
		shuffled := rapid.Permutation(ids).Draw(t, "features")
		mayCycle := rapid.Bool().Draw(t, "may cycle")
		for i, id := range shuffled {
			f := &def.Feature{Manifest: def.Manifest{ID: id, Optional: []def.Dependency{{Feature: "absent"}}}}
			for j, other := range shuffled {
				if (j > i || mayCycle) && rapid.IntRange(0, 4).Draw(t, "needs") == 4 {
					list := rapid.SampledFrom([]*[]def.Dependency{&f.Depends, &f.Optional}).Draw(t, "how")
					*list = append(*list, def.Dependency{Feature: other})
					needs[id] = append(needs[id], other)
				}
			}
			for _, d := range f.Depends {
				depends[id] = append(depends[id], d.Feature)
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
		_, acyclic := firstOrder("", depends, ids)
		if len(got) != len(ids) || acyclic == strings.Contains(faults.Error(), "form a cycle") {
			t.Fatalf("%v, of which %v are not optional, gave the order %s and the faults %v", needs, depends, got, faults)
		}
		for id, others := range needs {
			for _, other := range others {
				mayWait := !slices.Contains(depends[id], other) && leadsTo(needs, other, id, len(ids))
				if acyclic && !mayWait && strings.Index(got, other) > strings.Index(got, id) {
					t.Fatalf("the order of %v is %s, but %s must come before %s", needs, got, other, id)
				}
			}
		}
	})
}

func leadsTo(needs map[string][]string, from, to string, steps int) bool {
	onward := func(next string) bool { return leadsTo(needs, next, to, steps-1) }
	return from == to || steps > 0 && slices.ContainsFunc(needs[from], onward)
}
