package loader

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Idle returns a warning for each feature on disk that whoever runs this game may wrongly think is part
// of it: one that is broken, one that does something yet is in no experience, and a folder that is no feature.
func (s *Session) Idle() (warnings def.Faults) {
	c := s.running.catalog
	var inOtherGames []string
	for _, experience := range c.experienceIDs() {
		if experience != s.selection.experience {
			ids, _ := selection{experience: experience}.choose(c)
			inOtherGames = append(inOtherGames, ids...)
		}
	}

	for _, id := range c.IDs() {
		if s.running.byID[id] != nil {
			continue
		}
		d := c.features[id]
		faults := d.Faults().WithoutWarnings()
		doesSomething := len(d.feature.Actions)+len(d.patches) > 0
		if len(faults) > 0 {
			warnings = append(warnings, leftOut(id, faults[0]))
		} else if doesSomething && !d.Source.BuiltIn && !slices.Contains(inOtherGames, id) {
			warnings = append(warnings, s.notActive(d))
		}
	}

	for _, stray := range c.strays {
		w := *stray
		w.Warning = true
		warnings = append(warnings, &w)
	}
	return warnings
}

// leftOut returns the warning for an inactive feature that has a fault.
func leftOut(id string, fault *def.Fault) *def.Fault {
	w := *fault
	w.Message = fmt.Sprintf("the feature %s is left out: %s", id, fault.Message)
	w.Trace = nil
	w.Warning = true
	return &w
}

func (s *Session) notActive(d *Declared) *def.Fault {
	return &def.Fault{
		Origin:  def.Origin{Feature: d.ID, File: d.Source.pathOf(EntryFile)},
		Message: fmt.Sprintf("the feature %s is installed, but not active", d.ID),
		Hint:    fmt.Sprintf(`run with --with %s, or add extends = { %q } to its manifest`, d.ID, s.selection.experience),
		Warning: true,
	}
}
