package link

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"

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
// dependencies, versions out of range, conflicts and cycles.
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

	// awaited returns a feature that must come before f and has not been placed.
	awaited := func(f *def.Feature) (*def.Feature, string) {
		for _, d := range f.Depends {
			if byID[d.Feature] != nil {
				return byID[d.Feature], "depends." + d.Feature
			}
		}
		for _, d := range f.Optional {
			if byID[d.Feature] != nil {
				return byID[d.Feature], "optional." + d.Feature
			}
		}
		return nil, ""
	}
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(f *def.Feature) bool { first, _ := awaited(f); return first == nil })
		if i < 0 {
			var path []string
			f := left[0]
			for ; !slices.Contains(path, f.ID); f, _ = awaited(f) {
				path = append(path, f.ID)
			}
			_, field := awaited(f)
			cycle := strings.Join(append(path[slices.Index(path, f.ID):], f.ID), " → ")
			faults = append(faults, manifestFault(f, field, "dependencies form a cycle: "+cycle, "move what they share into a feature of its own"))
			i = slices.Index(left, f)
		}
		ordered = append(ordered, left[i])
		delete(byID, left[i].ID)
		left = slices.Delete(left, i, i+1)
	}
	return ordered, faults
}

func checkManifest(f *def.Feature, active map[string]*def.Feature) (faults def.Faults) {
	if _, err := version(f); err != nil {
		faults = append(faults, manifestFault(f, "version", fmt.Sprintf("%q is not a version", f.Version), `write it like "1.2.0"`))
	}
	for _, group := range []struct {
		field string
		list  []def.Dependency
	}{{"depends", f.Depends}, {"optional", f.Optional}, {"conflicts", f.Conflicts}} {
		for _, d := range group.list {
			if message, hint := checkDependency(group.field, d, active[d.Feature]); message != "" {
				fault := manifestFault(f, group.field+"."+d.Feature, message, hint)
				fault.Word = d.Feature
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// Features are ordered several times in each reload, and parsing would be most of that.
var parseVersion, parseRange = remembering(semver.NewVersion), remembering(semver.NewConstraint)

// remembering returns a parser that keeps its latest results, which callers must not change.
func remembering[T any](parse func(string) (*T, error)) func(string) (*T, error) {
	const most = 1000
	var mutex sync.Mutex
	known := map[string]*T{}
	return func(text string) (*T, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if result := known[text]; result != nil {
			return result, nil
		}
		if len(known) >= most {
			clear(known)
		}
		result, err := parse(text)
		if err == nil {
			known[text] = result
		}
		return result, err
	}
}

func version(f *def.Feature) (*semver.Version, error) {
	return parseVersion(cmp.Or(f.Version, def.DefaultVersion))
}

func checkDependency(field string, d def.Dependency, other *def.Feature) (message, hint string) {
	anyVersion := d.Versions == "" || d.Versions == "*"
	versions, err := parseRange(cmp.Or(d.Versions, "*"))
	if err != nil {
		return fmt.Sprintf("%q is not a range of versions", d.Versions), `write it like "^1.0", ">=1.2, <2" or "*"`
	}
	if other == nil {
		if field == "depends" {
			return fmt.Sprintf("it needs the feature %q, which is not active", d.Feature), "install that feature, and keep it active"
		}
		return "", ""
	}
	v, err := version(other)
	if err != nil {
		return "", ""
	}
	switch inRange := anyVersion || versions.Check(v); {
	case field == "conflicts" && inRange:
		return fmt.Sprintf("it conflicts with %s %v, which is active too", d.Feature, v), "leave one of them out"
	case field != "conflicts" && !inRange:
		return fmt.Sprintf("it needs %s %s, but the version here is %v", d.Feature, d.Versions, v),
			fmt.Sprintf("install a version in that range, or ask for \"^%d.%d\"", v.Major(), v.Minor())
	}
	return "", ""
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
