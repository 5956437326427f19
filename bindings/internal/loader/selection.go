package loader

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// selection says which features a world has.
type selection struct {
	experience string
	// with must be installed. on was turned on in play, and off turned off.
	with, on, off []string
	// fixture is a spec file's own declarations, which come last.
	fixture *Declared
	vary    []*variation
}

// choose returns the selected features in the order of activation, without the fixture. Of what is wrong
// with them it reports only what is not installed: linking finds the rest.
func (sel selection) choose(c *Catalog) (ids []string, missing def.Faults) {
	features, faults := sel.resolve(c)
	for _, f := range features {
		if c.features[f.ID] != nil && !slices.Contains(sel.off, f.ID) {
			ids = append(ids, f.ID)
		}
	}
	for _, f := range faults {
		lacksDependency := strings.HasPrefix(f.Path, "depends.") && f.Word != "" && c.features[f.Word] == nil
		if f.Kind != "feature" || lacksDependency {
			missing = append(missing, f)
		}
	}
	return ids, missing
}

// resolve has the runtime find and order all the features that the selection needs.
func (sel selection) resolve(c *Catalog) ([]*def.Feature, def.Faults) {
	var installed []*def.Feature
	for _, id := range c.IDs() {
		installed = append(installed, c.features[id].feature)
	}
	roots := slices.Clone(sel.with)
	for _, id := range sel.on {
		if c.features[id] != nil {
			roots = append(roots, id)
		}
	}
	if sel.fixture != nil {
		installed = append(installed, sel.fixture.feature)
		roots = append(roots, sel.fixture.ID)
	}

	features, faults := runtime.Select(installed, sel.experience, roots...)
	owner := c.features[namespaceOf(sel.experience)]
	if features != nil || owner == nil {
		return features, faults
	}

	// The experience, or what it is based on, is missing. Its own feature is still chosen, to give that fault a line.
	features, _ = runtime.Select(installed, "", append(roots, owner.ID)...)
	if owner.crashed {
		return features, nil // the experience is missing only because its file did not run to its end
	}
	return features, faults
}

// assemble puts the chosen features together, with the fixture after them.
func (sel selection) assemble(c *Catalog, declared []*Declared, previous *assembly) *assembly {
	if sel.fixture == nil {
		return assemble(c, declared, sel.vary, previous)
	}
	a := assemble(c, append(declared, sel.fixture), sel.vary, previous)

	// The fixture comes after all the others, yet needs none of them, so that a test can turn any of them off.
	fixture := a.features[len(declared)]
	fixture.Depends = nil
	fixture.Optional = nil
	for _, d := range declared {
		fixture.Optional = append(fixture.Optional, def.Dependency{Feature: d.ID})
	}
	return a
}
