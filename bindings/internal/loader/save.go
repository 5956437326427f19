package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Save saves the world, with its selection of features.
func (s *Session) Save() (*runtime.Save, error) {
	save, err := s.World.Save()
	if err != nil {
		return save, err
	}
	save.With = sortedSet(s.selection.with, s.selection.on)
	save.Without = sortedSet(s.selection.off)
	save.Vary = s.selection.varied()
	return save, nil
}

// resume returns the selection with that of a save. Its features need not be installed any more, and one that
// was off stays so unless it is asked for or needed now.
func (sel selection) resume(c *Catalog, save *runtime.Save) selection {
	sel.on = save.With
	sel.off = save.Without
	// A feature that comes back on may need another that is off.
	for {
		chosen, _ := sel.choose(c)
		isNeeded := func(id string) bool {
			if slices.Contains(sel.with, id) || strings.HasPrefix(sel.experience, id+":") {
				return true
			}
			return slices.ContainsFunc(chosen, func(other string) bool { return c.features[other].dependsOn(id) })
		}
		if !slices.ContainsFunc(sel.off, isNeeded) {
			return sel
		}
		sel.off = without(sel.off, isNeeded)
	}
}

// ChooseSavedExperience is ChooseExperience for a game that goes on from a save. That keeps its own experience,
// unless it is gone and another is named.
func (c *Catalog) ChooseSavedExperience(name string, save *runtime.Save) (string, def.Faults) {
	saved, missing := c.ChooseExperience(save.Experience())
	if name == "" {
		if missing.Failed() && saved == "" {
			missing = append(missing, &def.Fault{
				Message: "the save is of the experience " + save.Experience(),
				Hint:    "install its feature, or name the experience that has taken its place",
			})
		}
		return saved, missing
	}

	id, faults := c.ChooseExperience(name)
	if !faults.Failed() && saved != "" && id != saved {
		faults = append(faults, &def.Fault{
			Message: fmt.Sprintf("the save is of %s, not of %s", saved, id),
			Hint:    "leave the experience out",
		})
	}
	return id, faults
}
