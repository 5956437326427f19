package loader

import (
	"cmp"
	"fmt"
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
func (sel selection) choose(c *Catalog) (ids []string, faults def.Faults) {
	installed, roots := c.installed(), slices.Clone(sel.with)
	for _, id := range sel.on {
		if c.entries[id] != nil {
			roots = append(roots, id)
		}
	}
	if sel.fixture != nil {
		installed, roots = append(installed, sel.fixture.feature), append(roots, sel.fixture.ID)
	}
	features, all := runtime.Select(installed, sel.experience, roots...)
	if owner, _, _ := strings.Cut(sel.experience, ":"); features == nil && c.entries[owner] != nil {
		if c.entries[owner].crashed {
			all = nil // the experience is missing only because its file did not run to its end
		}
		// What an experience is based on is faulty. Its own feature gives that fault a line.
		features, _ = runtime.Select(installed, "", append(roots, owner)...)
	}
	for _, f := range features {
		if c.entries[f.ID] != nil && !slices.Contains(sel.off, f.ID) {
			ids = append(ids, f.ID)
		}
	}
	for _, f := range all {
		if f.Kind != "feature" || strings.HasPrefix(f.Path, "depends.") && f.Word != "" && c.entries[f.Word] == nil {
			faults = append(faults, f)
		}
	}
	return ids, faults
}

// assemble puts the chosen features together, with the fixture after them.
func (sel selection) assemble(c *Catalog, declared []*Declared, previous *assembly) *assembly {
	if sel.fixture == nil {
		return assemble(c, declared, sel.vary, previous)
	}
	a := assemble(c, append(declared, sel.fixture), sel.vary, previous)
	last := a.features[len(declared)]
	last.Depends, last.Optional = nil, nil
	for _, d := range declared {
		last.Optional = append(last.Optional, def.Dependency{Feature: d.ID})
	}
	return a
}

// explain locates and sorts the faults of an assembly, its selection and its link. It leaves out those
// that merely follow from others.
func (a *assembly) explain(selecting, linking def.Faults) def.Faults {
	var faults def.Faults
	echo := func(f *def.Fault) bool { return a.followsFromMissing(f, selecting) || a.followsFromFaulty(f) }
	own := 0
	for _, d := range a.declared {
		own += len(d.Faults())
	}
	faults = slices.Concat(a.faults[:own], selecting, slices.DeleteFunc(slices.Concat(a.faults[own:], linking), echo))
	for _, f := range faults {
		a.suggestDependency(f)
		a.locate(f)
	}
	return tidy(faults)
}

// suggestDependency names the inactive feature that has what is unknown.
func (a *assembly) suggestDependency(f *def.Fault) {
	if f.Code != def.UnknownName || f.Word == "" || f.Suggestion != "" && !strings.Contains(f.Word, ":") {
		return
	}
	if id := a.provider(f.Word); id != "" {
		f.Hint = fmt.Sprintf(`the feature %s has it, but is not active: add depends = { %s = "*" }`, id, id)
	}
}

// provider returns the inactive feature that declares a name, or "". A built-in one counts only for its IDs.
func (a *assembly) provider(name string) string {
	for _, id := range a.catalog.IDs() {
		if d := a.catalog.entries[id]; a.byID[id] == nil && d.provides(name) && (!d.Source.BuiltIn || strings.Contains(name, ":")) {
			return id
		}
	}
	return ""
}

// provides reports whether the feature declares an ID, a tag or an attribute.
func (d *Declared) provides(name string) bool {
	return slices.ContainsFunc(d.feature.Tags, func(tag string) bool { return strings.EqualFold(tag, name) }) ||
		slices.ContainsFunc(d.Definitions, func(x *Definition) bool { return x.ID == name || x.Kind == "attributes" && x.Node.Get(name) != nil })
}

// tidy sorts faults by place, and drops repeats. Of a fault and a warning that say the same, the fault stays.
func tidy(faults def.Faults) def.Faults {
	place := func(a, b *def.Fault) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Subject(), b.Subject()), strings.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(faults, func(a, b *def.Fault) int { return cmp.Or(place(a, b), falseFirst(a.Warning, b.Warning)) })
	return slices.CompactFunc(faults, func(a, b *def.Fault) bool { return place(a, b) == 0 })
}

// falseFirst compares two booleans for a sort.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
