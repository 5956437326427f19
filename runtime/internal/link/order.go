package link

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// OwnerOf returns the feature that defines an experience, an action set or a map.
func OwnerOf(features []*def.Feature, id string) string {
	for _, f := range features {
		if slices.ContainsFunc(f.Experiences, func(d *def.Experience) bool { return d.ID == id }) ||
			slices.ContainsFunc(f.ActionSets, func(d *def.ActionSet) bool { return d.ID == id }) ||
			slices.ContainsFunc(f.Maps, func(d *def.Map) bool { return d.ID == id }) {
			return f.ID
		}
	}
	return ""
}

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
			faults = append(faults, manifestFault(f, "name", fmt.Sprintf("there is already a feature called %q", f.ID), "rename this one"))
			continue
		}
		byID[f.ID], left = f, append(left, f)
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

// sort takes, again and again, the first feature that waits for no other. It reports each cycle, and goes on.
func (n needs) sort(features []*def.Feature) (ordered []*def.Feature, cycles def.Faults) {
	placed := make(map[*def.Feature]bool, len(features))
	awaited := func(f *def.Feature) *def.Feature {
		for _, first := range n[f] {
			if !placed[first.feature] {
				return first.feature
			}
		}
		return nil
	}
	left := slices.Clone(features)
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(f *def.Feature) bool { return awaited(f) == nil })
		if i < 0 {
			var path []string
			f := left[0]
			for !slices.Contains(path, f.ID) {
				path = append(path, f.ID)
				f = awaited(f)
			}
			cycle := append(path[slices.Index(path, f.ID):], f.ID)
			message := "dependencies form a cycle: " + strings.Join(cycle, " → ")
			cycles = append(cycles, manifestFault(f, "depends."+cycle[1], message, "move what they share into a feature of its own"))
			i = slices.Index(left, f)
		}
		ordered = append(ordered, left[i])
		placed[left[i]] = true
		left = slices.Delete(left, i, i+1)
	}
	return ordered, cycles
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
	if from == to || visited[from] {
		return from == to
	}
	visited[from] = true
	return slices.ContainsFunc(n[from], func(next need) bool { return n.leads(next.feature, to, visited) })
}

// Lineage returns an experience after those it is based on.
func Lineage(features []*def.Feature, id string) ([]*def.Experience, *def.Fault) {
	all := map[string]*def.Experience{}
	for _, f := range features {
		for _, e := range f.Experiences {
			all[e.ID] = e
		}
	}
	var lineage []*def.Experience
	var path []string
	for id != "" {
		var fault *def.Fault
		if all[id] == nil {
			fault = names.Unknown("experience", id, slices.Collect(maps.Keys(all)))
		} else if slices.Contains(path, id) {
			fault = &def.Fault{Message: "experiences are based on each other: " + strings.Join(append(path, id), " → "), Hint: "remove one based_on"}
		}
		if fault != nil {
			if len(lineage) > 0 {
				fault.Origin = def.Origin{Feature: OwnerOf(features, lineage[0].ID), Kind: "experience", ID: lineage[0].ID, Path: "based_on"}
			}
			return nil, fault
		}
		lineage, path, id = slices.Insert(lineage, 0, all[id]), append(path, id), all[id].BasedOn
	}
	return lineage, nil
}
