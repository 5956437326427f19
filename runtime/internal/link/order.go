package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

func manifestFault(f *def.Feature, path, message, hint string) *def.Fault {
	return &def.Fault{Origin: def.Origin{Feature: f.ID, Kind: "feature", ID: f.ID, Path: path}, Message: message, Hint: hint}
}

// Order sorts features for activation: dependencies first, ties by ID. It reports missing
// dependencies, versions out of range, conflicts and cycles of Depends. A cycle with an optional
// dependency in it is no fault: that dependency does not come first.
func Order(features []*def.Feature) (ordered []*def.Feature, faults def.Faults) {
	byID := map[string]*def.Feature{}
	var left []*def.Feature
	for _, f := range features {
		if byID[f.ID] != nil || f.ID == BuiltIn {
			message := fmt.Sprintf("there is already a feature called %q", f.ID)
			faults = append(faults, manifestFault(f, "name", message, "rename this one"))
			continue
		}
		byID[f.ID] = f
		left = append(left, f)
	}
	slices.SortFunc(left, func(a, b *def.Feature) int { return strings.Compare(a.ID, b.ID) })
	for _, f := range left {
		faults = append(faults, checkManifest(f, byID)...)
	}

	needs := needsOf(left)
	ordered, cycles := needs.sort(left)
	if cycles != nil {
		needs.dropOptionalCycles(left)
		ordered, cycles = needs.sort(left)
	}
	return ordered, append(faults, cycles...)
}

// need is a feature that must come before another.
type need struct {
	feature  *def.Feature
	optional bool
}

// needs holds what must come before each feature.
type needs map[*def.Feature][]need

// needsOf leaves out the dependencies that are not among the features.
func needsOf(features []*def.Feature) needs {
	byID := make(map[string]*def.Feature, len(features))
	for _, f := range features {
		byID[f.ID] = f
	}
	all := make(needs, len(features))
	for _, f := range features {
		for i, d := range slices.Concat(f.Depends, f.Optional) {
			if other := byID[d.Feature]; other != nil {
				all[f] = append(all[f], need{feature: other, optional: i >= len(f.Depends)})
			}
		}
	}
	return all
}

// sort takes, again and again, the first feature that waits for no other. If all wait, it reports a cycle, and goes
// on with a feature of that cycle.
func (n needs) sort(features []*def.Feature) (ordered []*def.Feature, cycles def.Faults) {
	placed := make(map[*def.Feature]bool, len(features))
	left := slices.Clone(features)
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(f *def.Feature) bool { return n.awaited(f, placed) == nil })
		if i < 0 {
			member, fault := n.findCycle(left[0], placed)
			cycles = append(cycles, fault)
			i = slices.Index(left, member)
		}
		ordered = append(ordered, left[i])
		placed[left[i]] = true
		left = slices.Delete(left, i, i+1)
	}
	return ordered, cycles
}

// awaited returns the first feature that f needs and that is not placed, or nil.
func (n needs) awaited(f *def.Feature, placed map[*def.Feature]bool) *def.Feature {
	for _, first := range n[f] {
		if !placed[first.feature] {
			return first.feature
		}
	}
	return nil
}

// findCycle follows what features wait for until one comes again. It returns that one, and the fault of its cycle.
// Every feature that is not placed must wait for another.
func (n needs) findCycle(f *def.Feature, placed map[*def.Feature]bool) (*def.Feature, *def.Fault) {
	var path []string
	for !slices.Contains(path, f.ID) {
		path = append(path, f.ID)
		f = n.awaited(f, placed)
	}
	message := "dependencies form a cycle: " + cycleText(path[slices.Index(path, f.ID):], f.ID)
	field := "depends." + n.awaited(f, placed).ID
	return f, manifestFault(f, field, message, "move what they share into a feature of its own")
}

// dropOptionalCycles forgets each optional need that leads back to its own feature. The earlier features give
// way first, so two that list each other go by ID. Any cycle that is left is of depends alone.
func (n needs) dropOptionalCycles(features []*def.Feature) {
	for _, f := range features {
		n[f] = slices.DeleteFunc(slices.Clone(n[f]), func(first need) bool {
			return first.optional && n.leads(first.feature, f, map[*def.Feature]bool{})
		})
	}
}

// leads reports whether one feature is another, or needs it, directly or not.
func (n needs) leads(from, to *def.Feature, visited map[*def.Feature]bool) bool {
	if from == to {
		return true
	}
	if visited[from] {
		return false
	}
	visited[from] = true
	return slices.ContainsFunc(n[from], func(next need) bool { return n.leads(next.feature, to, visited) })
}
