package loader

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// addOwnKinds notes the kinds that a feature declares with define.kind.
func (a *assembly) addOwnKinds(d *Declared) {
	for _, definition := range d.Definitions {
		if definition.Kind != "kind" {
			continue
		}
		t, faults := kinds.OwnType(definition.Node)
		a.ownKinds[definition.ID] = t
		a.report(d.about("kind", definition.ID, faults)...)

		name := bare(definition.ID)
		if slices.Contains(defineObject.Names(), name) {
			a.report(&def.Fault{
				Origin:  d.origin(definition.At, "kind", definition.ID),
				Message: fmt.Sprintf("define.%s already exists", name),
				Hint:    "give the kind another name",
				Word:    name,
			})
		}
	}
}

// findKind returns the full name of a kind that a feature uses: a built-in one, its own, or else that of
// the one active feature that has it. The fault has no place yet.
func (a *assembly) findKind(feature, name string) (string, *def.Fault) {
	if kinds.Named(name) != nil {
		return name, nil
	}
	if id := schema.ID(feature, name); a.ownKinds[id] != nil {
		return id, nil
	}

	all := sortedKeys(a.ownKinds)
	matches := only(all, func(id string) bool { return bare(id) == name })
	if len(matches) == 1 {
		return matches[0], nil
	}
	f := ambiguousName(name, matches)
	if len(matches) == 0 {
		const hint = "declare it with define.kind, or depend on the feature that does"
		f = unknownName("kind of definition", name, append(all, defineObject.Names()...), hint)
	}
	f.Word = name
	return "", f
}

// resolveKind is [assembly.findKind] for a line of a feature, at which it reports the fault.
func (a *assembly) resolveKind(d *Declared, name string, at sandbox.Position) (kind string, ok bool) {
	kind, f := a.findKind(d.Script.Namespace, name)
	if f != nil {
		f.Origin = d.origin(at, "", "")
		a.report(f)
	}
	return kind, f == nil
}

// isOfOwnKind reports whether the definition's kind is one that a feature declares.
func (p *part) isOfOwnKind() bool { return p.written.Node == nil }

// readOwn gives a definition of a feature's own kind its node.
func (a *assembly) readOwn(p *part) {
	t := a.ownKinds[p.kind]
	r := p.owner.reader(nil)
	p.node = r.Read(t, p.written.raw, p.written.At)
	if p.node == nil {
		p.node = &schema.Node{Type: t, At: p.written.At}
	}
	a.report(p.owner.about(p.kind, p.id, r.Faults)...)
}

// references returns the names in a definition of a feature's own kind, for the linker to check.
func (p *part) references() (list []def.Reference) {
	p.node.Walk(func(path string, n *schema.Node) {
		if n.Type.Shape == schema.Name {
			at := def.Origin{Feature: p.owner.ID, Kind: p.kind, ID: p.id, Path: path}
			list = append(list, def.Reference{At: at, Kind: n.Type.Of, Name: schema.As[string](n)})
		}
	})
	return list
}

// definitions returns those of a kind that a feature names, as plain data with their IDs and defaults filled in.
func (a *assembly) definitions(feature, kindName string) ([]*plain.Table, error) {
	kind, fault := a.findKind(feature, kindName)
	if fault != nil {
		return nil, fault
	}

	var list []*plain.Table
	for _, p := range a.parts {
		if p.kind != kind {
			continue
		}
		t := p.node.Plain().(*plain.Table)
		for _, f := range p.node.Type.Fields {
			if t.Field(f.Name) == nil {
				t.Set(f.Name, f.Default)
			}
		}
		t.Set("id", p.id)
		list = append(list, t)
	}
	return list, nil
}
