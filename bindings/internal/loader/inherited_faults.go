package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// The linker sees an heir as a whole definition, so it finds each fault of a base again in all its heirs.

// explainInherited takes faults that have no lines yet. It leaves out those that an heir merely shares with a base. One
// that only the heir has, in a field that it inherits, goes to the heir's based_on, since the base is sound by itself.
func (a *assembly) explainInherited(faults def.Faults) def.Faults {
	byDefinition := map[definitionKey]def.Faults{}
	for _, f := range faults {
		key := definitionKey{kind: f.Kind, id: f.ID}
		if f.File == "" {
			byDefinition[key] = append(byDefinition[key], f)
		}
	}
	faults = without(faults, func(f *def.Fault) bool {
		p := a.heirOf(f)
		return p != nil && slices.ContainsFunc(p.bases(), func(base *part) bool {
			return slices.ContainsFunc(byDefinition[base.definitionKey], func(first *def.Fault) bool { return p.repeats(f, base, first) })
		})
	})
	for _, f := range faults {
		if p := a.heirOf(f); p != nil {
			p.placeInherited(f)
		}
	}
	return faults
}

// heirOf returns the definition that a fault without a line is about, if that has a base.
func (a *assembly) heirOf(f *def.Fault) *part {
	p := a.byKey[definitionKey{kind: f.Kind, id: f.ID}]
	if p == nil || p.base == nil || f.File != "" {
		return nil
	}
	return p
}

// repeats reports whether a fault of an heir is the same as one of a base.
func (p *part) repeats(f *def.Fault, base *part, first *def.Fault) bool {
	if strings.ReplaceAll(f.Message, p.id, base.id) != first.Message && f.Message != first.Message {
		return false
	}
	n, _ := faultyNode(p.node, f)
	original, _ := faultyNode(base.node, first)
	if n.From != "" {
		return n.At == original.At
	}
	// The heir's own node is to blame, unless it is a table that has entries of the base's too.
	isInherited := func(child *schema.Node) bool { return child.From != "" }
	return f.Path == first.Path && slices.ContainsFunc(n.Children, isInherited)
}

// placeInherited gives a fault its line if it is in a field that is inherited, and that no patch of the heir has changed.
func (p *part) placeInherited(f *def.Fault) {
	n, written := faultyNode(p.node, f)
	isPatched := len(n.Patches) > 0 && n.Patches[len(n.Patches)-1].Of == ""
	if n.From == "" || isPatched {
		return
	}

	trail, _ := p.node.Trail(f.Path)
	cure := ""
	if len(trail) > 1 {
		cure = "; give " + trail[1].Label() + " here" + takingAway(p.node.Type, trail[1:])
	}
	at := p.node.Get(schema.BasedOn).At
	f.File = at.File
	f.Line = at.Line
	f.Path = written
	f.Hint = strings.TrimPrefix(f.Hint+fmt.Sprintf(" (it is inherited from %s, at %v%s)", n.From, lastChange(n), cure), " ")
}

// takingAway says how an heir of a type does without the field that a trail of nodes begins with.
func takingAway(t *schema.Type, trail []*schema.Node) string {
	field := t.Field(trail[0].Label())
	switch {
	case field == nil || field.Required || field.KeepsFalse || field.Type.Shape == schema.Boolean:
		return ""
	case field.ByKey && len(trail) > 1:
		return fmt.Sprintf(", or take it away with %s = { [%q] = false }", field.Name, trail[1].Label())
	}
	return fmt.Sprintf(", or take it away with %s = false", field.Name)
}
