package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Experiences returns every experience with what it inherits. The default one is first: those on disk come before
// built-in ones, then those marked as a default, then the listed ones.
func (c *Catalog) Experiences() []def.Experience {
	all := map[string]*def.Experience{}
	for _, d := range c.features {
		for _, e := range d.feature.Experiences {
			all[e.ID] = e
		}
	}

	var list []def.Experience
	for _, e := range all {
		list = append(list, *withInherited(e, all))
	}
	slices.SortFunc(list, func(a, b def.Experience) int {
		return cmp.Or(
			falseFirst(c.isBuiltIn(a.ID), c.isBuiltIn(b.ID)),
			falseFirst(!a.Default, !b.Default),
			falseFirst(a.Unlisted, b.Unlisted),
			strings.Compare(a.ID, b.ID),
		)
	})
	return list
}

// withInherited follows the chain of what an experience is based on. It bounds the steps, since the chain may be a loop.
func withInherited(e *def.Experience, all map[string]*def.Experience) *def.Experience {
	base := all[e.BasedOn]
	for steps := 0; base != nil && steps < len(all); steps++ {
		e = e.Inherit(base)
		base = all[base.BasedOn]
	}
	return e
}

func (c *Catalog) experienceIDs() (ids []string) {
	for _, e := range c.Experiences() {
		ids = append(ids, e.ID)
	}
	return ids
}

// ChooseExperience returns the ID of the experience that a name stands for, or of the default one for "".
// The choice is refused if a feature on disk that cannot be loaded might have changed it, or
// seems to extend the experience.
func (c *Catalog) ChooseExperience(name string) (string, def.Faults) {
	id, fault := c.findExperience(name)
	if fault != nil {
		if owner := c.features[namespaceOf(name)]; owner != nil && owner.crashed {
			return "", owner.Faults()
		}
		if c.features[name] != nil {
			fault.Hint = fmt.Sprintf("that is a feature; add it to a game with --with %s", name)
		}
	}

	var faults def.Faults
	for _, feature := range c.IDs() {
		d := c.features[feature]
		if !d.crashed {
			continue
		}
		mayDefine := d.mentions("define.experience") && (name == "" || d.mentionsString(name))
		mayExtend := d.mentions("extends") && d.mentionsString(id)
		if fault != nil || mayExtend || mayDefine && c.isBuiltIn(id) {
			faults = append(faults, d.Faults()...)
		}
	}
	if fault != nil {
		faults = append(faults, fault)
	}
	return id, faults
}

func (c *Catalog) findExperience(name string) (string, *def.Fault) {
	ids := c.experienceIDs()
	switch {
	case name != "":
		return c.Resolve("experience", name, ids)
	case len(ids) == 0:
		return "", &def.Fault{Message: "there is no experience to run", Hint: "add one with define.experience"}
	}
	return ids[0], nil
}

// mentionsString is [Declared.mentions] for a text between quotes.
func (d *Declared) mentionsString(text string) bool {
	return d.mentions(`"`+text+`"`) || d.mentions(`'`+text+`'`)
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
