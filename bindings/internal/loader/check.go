package loader

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// link links a selection of the catalog's own declarations, without running anything.
func (c *Catalog) link(sel selection) (*assembly, def.Faults) {
	a, _, faults := c.linkWorld(sel)
	return a, faults
}

// linkWorld also returns the world, which cannot be started.
func (c *Catalog) linkWorld(sel selection) (*assembly, *runtime.World, def.Faults) {
	ids, missing := sel.choose(c)
	declared := make([]*Declared, len(ids))
	for i, id := range ids {
		declared[i] = c.entries[id]
	}
	a := assemble(c, declared, nil, nil)
	world, faults := runtime.New(runtime.Config{Features: a.features, Experience: sel.experience})
	for _, w := range a.rivalries {
		a.locate(w)
	}
	return a, world, a.explain(missing, faults)
}

// Check links every experience, and every feature with only what it depends on. It returns all faults
// and warnings, sorted by place.
func (c *Catalog) Check() def.Faults {
	faults := slices.Clone(c.strays)
	inGame, whole := map[string]bool{}, map[string]bool{}
	experiences := c.Experiences()
	for i, e := range experiences {
		a, found := c.link(selection{experience: e.ID})
		faults = slices.Concat(faults, found, a.rivalries)
		for _, d := range a.declared {
			// A feature that defines or extends an experience may count on all the rest of it.
			inGame[d.ID] = true
			whole[d.ID] = whole[d.ID] || len(d.feature.Experiences) > 0 || slices.Contains(d.feature.Extends, e.ID)
		}
		if first := experiences[0]; i > 0 && e.Default && first.Default && c.isBuiltIn(e.ID) == c.isBuiltIn(first.ID) {
			f := &def.Fault{
				Origin: def.Origin{Kind: "experience", ID: e.ID, Path: "default"}, Warning: true,
				Message: first.ID + " is a default too, and is the one that runs", Hint: "keep one default",
			}
			a.locate(f)
			faults = append(faults, f)
		}
	}
	for _, id := range c.IDs() {
		d := c.entries[id]
		doubts := slices.Concat(d.doubts(c), d.quietWarnings(c))
		faults = slices.Concat(faults, slices.DeleteFunc(doubts, c.isAboutThirdParty), d.unknownExperiences(c), d.unknownThirdParty(c))
		if !whole[id] {
			faults = append(faults, c.checkAlone(id, inGame[id])...)
		}
	}
	return tidy(faults)
}

// checkAlone links a feature with its dependencies, and then with the optional ones too. What fails
// only because it is alone is a mere warning if the feature is part of an experience.
func (c *Catalog) checkAlone(id string, inGame bool) def.Faults {
	alone, faults := c.link(selection{with: []string{id}})
	faults = slices.DeleteFunc(faults, func(f *def.Fault) bool { return f.Feature != id && !strings.HasPrefix(f.Path, "conflicts.") })
	for _, f := range faults {
		f.Warning = f.Warning || inGame
	}
	faults = append(faults, alone.rivalries...)
	with := []string{id}
	for _, optional := range c.entries[id].feature.Optional {
		if c.entries[optional.Feature] != nil {
			with = append(with, optional.Feature)
		}
	}
	if len(with) > 1 {
		together, more := c.link(selection{with: with})
		faults = append(faults, together.rivalries...)
		for _, f := range slices.DeleteFunc(more, func(f *def.Fault) bool { return f.Feature != id }) {
			f.Warning = f.Warning || inGame
			faults = append(faults, f)
		}
	}
	return faults
}
