package loader

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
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
		faults = slices.Concat(faults, c.entries[id].doubts(c), c.entries[id].quietWarnings(c))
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

// doubts returns warnings about code that is valid but probably mistaken.
func (d *Declared) doubts(c *Catalog) (faults def.Faults) {
	blank := c.Prepare(d.ID, d.ID, d.Source, api.NewHost(nil), c.Limits).Script.State.Globals()
	var globals []string
	for key := range value.Pairs(nil, blank) {
		globals = append(globals, key.String())
	}
	// A global that one file assigns is warned of there, and not again where another reads it.
	known := func(name string) bool { return slices.Contains(globals, name) }
	warnings, assigned := map[*File][]sandbox.Warning{}, map[string]bool{}
	for name, file := range d.Source.Files {
		if !strings.HasSuffix(name, ".lua") || strings.HasSuffix(name, "_spec.lua") {
			continue
		}
		if chunk, err := file.Compile(c.Limits); err == nil {
			warnings[file] = chunk.Warnings(known)
		} else if d.used[fileKey{name: name}] == nil {
			f := api.Fault(err)
			f.Feature, f.Warning = d.ID, true
			Quote(f, file)
			faults = append(faults, f)
		}
		for _, w := range warnings[file] {
			assigned[w.Name] = assigned[w.Name] || w.Kind == sandbox.AssignedGlobal
		}
	}
	for file, found := range warnings {
		for _, w := range found {
			if w.Kind == sandbox.UndefinedGlobal && (assigned[w.Name] || d.Script.State.Globals().RawGetString(w.Name) != lua.LNil) {
				continue
			}
			if slices.ContainsFunc(d.faults, func(f *def.Fault) bool { return f.File == w.File && f.Line == w.Line && f.Word == w.Name }) {
				continue
			}
			f := &def.Fault{Origin: def.Origin{Feature: d.ID, File: w.File, Line: w.Line}, Message: w.Message, Word: w.Name, Warning: true}
			if match := def.Suggest(w.Name, globals); match != "" && w.Kind == sandbox.UndefinedGlobal {
				f.Hint = fmt.Sprintf("did you mean %q?", match)
			}
			Quote(f, file)
			faults = append(faults, f)
		}
	}
	var experiences []string
	for _, e := range c.Experiences() {
		experiences = append(experiences, e.ID)
	}
	for _, n := range d.manifest.Get("extends").Items() {
		id := schema.As[string](n)
		if match := def.Suggest(id, experiences); match != "" && !slices.Contains(experiences, id) {
			f := &def.Fault{
				Origin: def.Origin{Kind: "feature", ID: d.ID, Path: "extends", File: n.At.File, Line: n.At.Line}, Word: id, Warning: true,
				Message: fmt.Sprintf("there is no experience %q, so this is ignored", id), Hint: fmt.Sprintf("did you mean %q?", match),
			}
			c.Annotate(f)
			faults = append(faults, f)
		}
	}
	return faults
}
