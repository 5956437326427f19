package loader

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// linked is a selection of the catalog's own declarations that was linked without running anything.
type linked struct {
	*assembly
	// world cannot be started, and is nil if linking failed.
	world *runtime.World
}

func (c *Catalog) link(sel selection) (linked, def.Faults) {
	ids, missing := sel.choose(c)
	declared := make([]*Declared, len(ids))
	for i, id := range ids {
		declared[i] = c.features[id]
	}

	a := assemble(c, declared, nil, nil)
	world, faults := runtime.New(runtime.Config{Features: a.features, Experience: sel.experience})
	for _, w := range a.doubts {
		a.locate(w)
	}
	return linked{assembly: a, world: world}, a.explain(missing, faults)
}

// Check links every experience, and every feature with only what it depends on. It returns all faults
// and warnings, sorted by place.
func (c *Catalog) Check() def.Faults {
	faults := slices.Clone(c.strays)
	looks := newLookLinter(c)
	names := newDeclaredNames()
	inspect := func(a *assembly) {
		looks.lint(a)
		names.addAssembly(a)
	}

	// A feature that defines or extends an experience may count on all the rest of it, so it is not checked alone.
	inGame := map[string]bool{}
	reliesOnGame := map[string]bool{}
	experiences := c.Experiences()
	for i, e := range experiences {
		game, found := c.link(selection{experience: e.ID})
		faults = slices.Concat(faults, found, game.doubts)
		inspect(game.assembly)
		for _, d := range game.declared {
			inGame[d.ID] = true
			if len(d.feature.Experiences) > 0 || slices.Contains(d.feature.Extends, e.ID) {
				reliesOnGame[d.ID] = true
			}
		}

		first := experiences[0]
		if i > 0 && e.Default && first.Default && c.isBuiltIn(e.ID) == c.isBuiltIn(first.ID) {
			faults = append(faults, game.secondDefault(e.ID, first.ID))
		}
	}

	for _, id := range c.IDs() {
		faults = append(faults, c.features[id].lint(c)...)
		if !reliesOnGame[id] {
			faults = append(faults, c.checkAlone(id, inGame[id], inspect)...)
		}
	}

	// Only now has each feature been in an assembly, and are all the names known.
	for _, id := range c.IDs() {
		faults = append(faults, c.features[id].lintNames(c, names)...)
	}
	return sortFaults(append(faults, looks.warnings...))
}

// secondDefault returns the warning for a default experience that another comes before.
func (a *assembly) secondDefault(id, first string) *def.Fault {
	f := &def.Fault{
		Origin:  def.Origin{Kind: "experience", ID: id, Path: "default"},
		Message: first + " is a default too, and is the one that runs",
		Hint:    "keep one default",
		Warning: true,
	}
	a.locate(f)
	return f
}

// checkAlone links a feature with its dependencies, and then with the optional ones too. What fails
// only because it is alone is a mere warning if the feature is part of an experience. Inspect is shown each assembly.
func (c *Catalog) checkAlone(id string, inGame bool, inspect func(*assembly)) (faults def.Faults) {
	keep := func(found def.Faults, concernsIt func(*def.Fault) bool) {
		for _, f := range only(found, concernsIt) {
			f.Warning = f.Warning || inGame
			faults = append(faults, f)
		}
	}

	alone, found := c.link(selection{with: []string{id}})
	keep(found, func(f *def.Fault) bool { return f.Feature == id || isConflict(f) })
	faults = append(faults, alone.doubts...)
	inspect(alone.assembly)

	with := []string{id}
	for _, optional := range c.features[id].feature.Optional {
		if c.features[optional.Feature] != nil {
			with = append(with, optional.Feature)
		}
	}
	if len(with) > 1 {
		together, found := c.link(selection{with: with})
		faults = append(faults, together.doubts...)
		inspect(together.assembly)
		keep(found, func(f *def.Fault) bool { return f.Feature == id })
	}
	return faults
}
