package runtime

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
)

// Select returns the features, among those installed, that an experience activates: its own, those it
// lists, those that extend it, the extra ones, and all that these depend on. The same goes for the
// experiences that it is based on. The experience may be empty.
//
// The features come in the order of activation: dependencies first, ties by ID.
func Select(installed []*def.Feature, experience string, extra ...string) ([]*def.Feature, def.Faults) {
	experiences, fault := link.Lineage(installed, experience)
	if fault != nil {
		return nil, def.Faults{fault}
	}
	s := selection{installed: map[string]*def.Feature{}, missing: map[def.Origin]bool{}}
	for _, f := range installed {
		s.installed[f.ID] = f
	}

	for _, e := range experiences {
		owner := link.OwnerOf(installed, e.ID)
		s.choose(owner, def.Origin{})
		for i, id := range e.Features {
			s.choose(id, def.Origin{Feature: owner, Kind: "experience", ID: e.ID, Path: fmt.Sprint("features.", i+1)})
		}
		for _, f := range installed {
			if slices.Contains(f.Extends, e.ID) {
				s.choose(f.ID, def.Origin{})
			}
		}
	}
	for _, id := range extra {
		s.choose(id, def.Origin{})
	}

	// Ordering finds the missing dependencies again, and says less about them.
	ordered, orderFaults := link.Order(s.chosen)
	orderFaults = slices.DeleteFunc(orderFaults, func(f *def.Fault) bool { return s.missing[f.Origin] })
	return ordered, append(s.faults, orderFaults...)
}

// selection is the state of one call of Select.
type selection struct {
	installed map[string]*def.Feature
	chosen    []*def.Feature
	faults    def.Faults
	// missing holds the places that name a feature that is not installed.
	missing map[def.Origin]bool
}

// choose adds a feature that some place asks for, and all that it depends on.
func (s *selection) choose(id string, by def.Origin) {
	f := s.installed[id]
	if f == nil {
		s.faults = append(s.faults, s.notInstalled(id, by))
		s.missing[by] = true
		return
	}
	if slices.Contains(s.chosen, f) {
		return
	}
	s.chosen = append(s.chosen, f)
	for _, d := range f.Depends {
		s.choose(d.Feature, def.Origin{Feature: id, Kind: "feature", ID: id, Path: "depends." + d.Feature})
	}
}

func (s *selection) notInstalled(id string, by def.Origin) *def.Fault {
	hint := "put its folder among the features"
	if similar := def.Suggest(id, slices.Collect(maps.Keys(s.installed))); similar != "" {
		hint = fmt.Sprintf("did you mean %q?", similar)
	}
	return &def.Fault{Origin: by, Message: fmt.Sprintf("the feature %q is not installed", id), Word: id, Hint: hint}
}
