package loader

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Experiences returns every experience with what it inherits. The default one is first.
func (c *Catalog) Experiences() []def.Experience {
	all := map[string]*def.Experience{}
	for _, d := range c.entries {
		for _, e := range d.feature.Experiences {
			all[e.ID] = e
		}
	}
	var list []def.Experience
	for _, e := range all {
		whole := e
		for base, steps := all[e.BasedOn], 0; base != nil && steps < len(all); base, steps = all[base.BasedOn], steps+1 {
			whole = whole.Inherit(base)
		}
		list = append(list, *whole)
	}
	slices.SortFunc(list, func(a, b def.Experience) int {
		return cmp.Or(falseFirst(c.isBuiltIn(a.ID), c.isBuiltIn(b.ID)), falseFirst(!a.Default, !b.Default), falseFirst(a.Unlisted, b.Unlisted),
			strings.Compare(a.ID, b.ID))
	})
	return list
}

func (c *Catalog) isBuiltIn(id string) bool {
	feature, _, _ := strings.Cut(id, ":")
	return c.entries[feature] != nil && c.entries[feature].Source.BuiltIn
}

// Resolve returns the one ID that a name, bare or full, stands for. Features on disk come before built-in ones.
func (c *Catalog) Resolve(noun, name string, ids []string) (string, *def.Fault) {
	matches := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id != name && bare(id) != name })
	if onDisk := slices.DeleteFunc(slices.Clone(matches), c.isBuiltIn); len(onDisk) > 0 {
		matches = onDisk
	}
	switch matches = slices.Compact(slices.Sorted(slices.Values(matches))); len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		hint := "runner list shows what there is"
		match := def.Suggest(name, ids)
		if match != "" {
			hint = fmt.Sprintf("did you mean %q?", match)
		}
		return "", &def.Fault{Code: def.UnknownName, Message: fmt.Sprintf("unknown %s %q", noun, name), Hint: hint, Suggestion: match}
	}
	return "", &def.Fault{Message: fmt.Sprintf("%q could be %s", name, strings.Join(matches, " or ")), Hint: "give the full ID"}
}

// ChooseExperience returns the ID of the experience that a name stands for, or of the default one for "".
// The choice is refused if a feature on disk that cannot be loaded might have changed it, or
// seems to extend the experience.
func (c *Catalog) ChooseExperience(name string) (string, def.Faults) {
	var ids []string
	for _, e := range c.Experiences() {
		ids = append(ids, e.ID)
	}
	id, fault := c.Resolve("experience", name, ids)
	if name == "" && len(ids) > 0 {
		id, fault = ids[0], nil
	} else if name == "" {
		fault = &def.Fault{Message: "there is no experience to run", Hint: "add one with define.experience"}
	}
	if owner, _, _ := strings.Cut(name, ":"); fault != nil && c.entries[owner] != nil && c.entries[owner].crashed {
		return "", c.entries[owner].Faults()
	} else if fault != nil && c.entries[name] != nil {
		fault.Hint = fmt.Sprintf("that is a feature; add it to a game with --with %s", name)
	}
	var faults def.Faults
	for _, feature := range c.IDs() {
		d := c.entries[feature]
		rival := d.mentions("define.experience") && (name == "" || d.mentions(`"`+name+`"`) || d.mentions(`'`+name+`'`))
		joins := d.mentions("extends") && (d.mentions(`"`+id+`"`) || d.mentions(`'`+id+`'`))
		if d.crashed && (fault != nil || joins || rival && c.isBuiltIn(id)) {
			faults = append(faults, d.Faults()...)
		}
	}
	if fault != nil {
		faults = append(faults, fault)
	}
	return id, faults
}

// LinkExperience returns the faults that keep an experience from starting with some more features.
func (c *Catalog) LinkExperience(id string, with []string) def.Faults {
	ids, missing := selection{experience: id, with: with}.choose(c)
	// Patches mark the actions that they use, so the catalog's own declarations cannot be linked on several goroutines.
	unstarted := &Session{host: api.NewHost(nil)}
	a := assemble(c, unstarted.declare(c, ids), nil, nil)
	_, faults := runtime.New(runtime.Config{Features: a.features, Experience: id})
	return a.explain(missing, faults).WithoutWarnings()
}

// IsEmpty reports whether the script declared nothing that a feature could rely on.
func (d *Declared) IsEmpty() bool {
	return d.manifest == nil && len(d.Definitions)+len(d.patches)+len(d.tags.Children)+len(d.redirects.Children)+len(d.structureTypes) == 0
}

func (d *Declared) mentions(text string) bool {
	for name, f := range d.Source.Files {
		if !strings.HasSuffix(name, SpecSuffix) && !isText(name) && bytes.Contains(f.Data, []byte(text)) {
			return true
		}
	}
	return false
}
