package loader

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Shown is a definition with the patches of some selection of features.
type Shown struct {
	*Definition
	Patched *schema.Node
	// Bases are the IDs of what it is based on, nearest first.
	Bases []string
}

// Show returns the definitions that a name stands for: several if kinds share it. The patches are those of
// an experience and some more features; without one, of the first experience that has the definition.
func (c *Catalog) Show(name, experience string, with []string) ([]Shown, def.Faults) {
	id, game, faults := c.linkFor("", name, experience, with)
	if faults.Failed() {
		return nil, faults
	}
	var shown []Shown
	for _, p := range game.parts {
		if p.id != id {
			continue
		}
		s := Shown{Definition: p.written, Patched: p.node}
		for _, base := range p.bases() {
			s.Bases = append(s.Bases, base.id)
		}
		shown = append(shown, s)
	}
	return shown, faults
}

// Loot returns the loot table that a name stands for, as it is linked in an experience with some more
// features; without one, in the first experience that has it.
func (c *Catalog) Loot(name, experience string, with []string) (*loot.Table, def.Faults) {
	id, game, faults := c.linkFor("loot", name, experience, with)
	if faults.Failed() {
		return nil, faults
	}
	table, _ := game.world.LootTable(id) // its feature is selected, and has linked
	return table, faults
}

// linkFor returns the ID that a name of some kind, or of any, stands for, and links a game that has that definition.
func (c *Catalog) linkFor(kind, name, experience string, with []string) (id string, game linked, faults def.Faults) {
	id, fault := c.findDefinition(kind, name)
	if fault != nil {
		return "", linked{}, sortFaults(append(c.crashFaults(), fault))
	}

	owner := namespaceOf(id)
	sel := selection{with: append(slices.Clone(with), owner)}
	if experience == "" {
		sel.experience = c.firstExperienceWith(owner)
	} else {
		sel.experience, faults = c.ChooseExperience(experience)
		if faults.Failed() {
			return "", linked{}, faults
		}
	}
	game, faults = c.link(sel)
	return id, game, faults
}

// findDefinition returns the ID that a name stands for among the definitions of a kind, or of any for "".
func (c *Catalog) findDefinition(kind, name string) (string, *def.Fault) {
	var ids []string
	for _, d := range c.features {
		for _, definition := range d.Definitions {
			if kind == "" || definition.Kind == kind {
				ids = append(ids, definition.ID)
			}
		}
	}

	id, fault := c.Resolve(cmp.Or(kinds.Noun(kind), "definition"), name, ids)
	if d := c.features[name]; fault != nil && d != nil {
		fault.Hint = "that is a feature; runner list shows its definitions"
		if d.Source.BuiltIn {
			fault.Hint += ", and runner new " + name + " copies it, with a README of what it offers"
		}
	}
	return id, fault
}

// firstExperienceWith returns the first experience in which a feature is active, or "".
func (c *Catalog) firstExperienceWith(feature string) string {
	for _, id := range c.experienceIDs() {
		active, _ := selection{experience: id}.choose(c)
		if slices.Contains(active, feature) {
			return id
		}
	}
	return ""
}
