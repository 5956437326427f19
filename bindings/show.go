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
	// Bases are the IDs of the definition that it is based on, of that one's base, and so on.
	Bases []string
}

// Field is one value of a definition, and where it was set.
type Field struct {
	Path, Value string
	File        string
	Line        int
	Patches     []Patch
	// InheritedFrom is the ID of the base that has the value as its own, or empty if it is not inherited.
	InheritedFrom string
}

// Patch is one change that a feature made to a field.
type Patch struct {
	Feature, Change string
	File            string
	Line            int
	// Base is the ID of the base that was patched, if the change is inherited, or else empty.
	Base string
}

// Show returns the definitions with an ID, which may be bare: several if kinds share it. They have the
// patches of the given game. If the config names no experience, the game is the first experience that has them.
func (c *Catalog) Show(id string, in GameConfig) ([]ExpandedDefinition, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, faults
	}

	found, faults := c.features.Show(id, in.Experience, in.With)
	var expanded []ExpandedDefinition
	for _, d := range found {
		expanded = append(expanded, ExpandedDefinition{
			Definition: Definition{Kind: d.Kind, ID: d.ID},
			File:       d.At.File,
			Line:       d.At.Line,
			Fields:     listFields(d.Patched),
			Bases:      d.Bases,
		})
	}
	return expanded, faults
}

// listFields lists the values of a definition. A table that has fields of its own is listed only if it was patched.
func listFields(definition *schema.Node) (fields []Field) {
	definition.Walk(func(path string, n *schema.Node) {
		isValue := path != "" && len(n.Children) == 0
		if isValue || len(n.Patches) > 0 {
			fields = append(fields, describeField(path, n))
		}
	})
	return fields
}

func describeField(path string, n *schema.Node) Field {
	field := Field{Path: path, Value: n.String(), File: n.At.File, Line: n.At.Line, InheritedFrom: n.From}
	if len(n.Children) > 0 {
		field.Value = "{ … }"
	}
	for _, p := range n.Patches {
		field.Patches = append(field.Patches, Patch{Feature: p.Feature, Change: p.Change, File: p.At.File, Line: p.At.Line, Base: p.Of})
	}
	return field
}
