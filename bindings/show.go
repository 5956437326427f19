package bindings

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// ExpandedDefinition is a definition in its expanded form, as patches address it.
type ExpandedDefinition struct {
	Definition
	File   string
	Line   int
	Fields []Field
}

// Field is one value of a definition, and where it was set.
type Field struct {
	Path, Value string
	File        string
	Line        int
	Patches     []Patch
}

// Patch is one change that a feature made to a field.
type Patch struct {
	Feature, Change string
	File            string
	Line            int
}

// Show returns the definitions with an ID, which may be bare: several if kinds share it. They have the
// patches of the given game, or of the first experience that has them if it names none.
func (c *Catalog) Show(id string, in GameConfig) ([]ExpandedDefinition, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, faults
	}
	found, faults := c.features.Show(id, in.Experience, in.With)
	var all []ExpandedDefinition
	for _, d := range found {
		shown := ExpandedDefinition{Definition: Definition{d.Kind, d.ID}, File: d.At.File, Line: d.At.Line}
		d.Patched.Walk(func(path string, n *schema.Node) {
			if len(n.Children) > 0 && len(n.Patches) == 0 || path == "" && len(n.Patches) == 0 {
				return
			}
			field := Field{Path: path, Value: n.String(), File: n.At.File, Line: n.At.Line}
			if len(n.Children) > 0 {
				field.Value = "{ … }"
			}
			for _, p := range n.Patches {
				field.Patches = append(field.Patches, Patch{p.Feature, p.Change, p.At.File, p.At.Line})
			}
			shown.Fields = append(shown.Fields, field)
		})
		all = append(all, shown)
	}
	return all, faults
}
