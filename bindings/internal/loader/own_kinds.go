package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// addOwnKinds notes the kinds that some features declare with define.kind.
func (a *assembly) addOwnKinds(features []*Declared) {
	// A field may name any kind, so all have their names before the first is read.
	for _, d := range features {
		for _, definition := range d.Definitions {
			if definition.Kind == "kind" {
				a.ownKinds[definition.ID] = &schema.Type{}
			}
		}
	}
	for _, d := range features {
		for _, definition := range d.Definitions {
			if definition.Kind == "kind" {
				a.readOwnKind(d, definition)
			}
		}
	}
}

// readOwnKind gives a kind that a feature declares its type.
func (a *assembly) readOwnKind(d *Declared, definition *Definition) {
	t, found := kinds.OwnType(definition.ID, definition.Node, a.scopeOf(d))
	a.ownKinds[definition.ID] = t
	a.reportOfFields(d.about("kind", definition.ID, found))

	name := bare(definition.ID)
	if slices.Contains(defineObject.Names(), name) && !isShared(name) {
		a.report(&def.Fault{
			Origin:  d.origin(definition.At, "kind", definition.ID),
			Message: fmt.Sprintf("define.%s already exists", name),
			Hint:    "give the kind another name",
			Word:    name,
		})
	}
}

// scopeOf returns what the fields of a feature's kinds and messages can name.
func (a *assembly) scopeOf(d *Declared) kinds.Scope {
	return kinds.Scope{
		FindKind:     func(name string) (string, *def.Fault) { return a.findKind(d.Script.Namespace, name) },
		GivesRuntime: d.feature.Runtime != "",
	}
}

// reportOfFields takes what reading such fields has found, of which some is only in doubt.
func (a *assembly) reportOfFields(found def.Faults) {
	faults, quiet := splitQuiet(found)
	a.report(faults...)
	a.doubts = append(a.doubts, quiet...)
}

// findKind returns the full name of a kind that a feature uses: a built-in one, its own, or else that of
// the one active feature that has it. The fault has no place yet.
func (a *assembly) findKind(feature, name string) (string, *def.Fault) {
	builtIn := kinds.Named(strings.TrimPrefix(name, builtInPrefix))
	if builtIn != nil && !isShared(name) {
		return builtIn.Name, nil
	}
	matches := a.ownKindsNamed(feature, name)
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) == 0 && builtIn != nil:
		return builtIn.Name, nil
	}

	f := ambiguousName(name, matches)
	if len(matches) == 0 {
		const hint = "declare it with define.kind, or depend on the feature that does"
		f = unknownName("kind of definition", name, append(sortedKeys(a.ownKinds), defineObject.Names()...), hint)
	}
	f.Word = name
	return "", f
}

// ownKindsNamed returns the IDs of the features' own kinds that a name may stand for in a feature.
func (a *assembly) ownKindsNamed(feature, name string) []string {
	if id := schema.ID(feature, name); a.ownKinds[id] != nil {
		return []string{id}
	}
	matches := only(sortedKeys(a.ownKinds), func(id string) bool { return bare(id) == name })
	if !isShared(name) {
		return matches
	}
	ofDependencies := only(matches, func(id string) bool { return a.reaches(feature, namespaceOf(id)) })
	d := a.byID[feature]
	if len(ofDependencies) > 0 || d != nil && d.feature.Runtime != "" {
		return ofDependencies
	}
	return matches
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
func (p *part) isOfOwnKind() bool { return strings.Contains(p.kind, ":") }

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

// references returns the names in a definition of a feature's own kind, for the linker to check. It checks those itself
// that are of a kind for which the linker has no table.
func (a *assembly) references(p *part) (list []def.Reference) {
	p.node.Walk(func(path string, n *schema.Node) {
		if n.Type.Shape != schema.Name || path == schema.BasedOn && p.node.Type.Inherits {
			return
		}
		at := def.Origin{Feature: p.owner.ID, Kind: p.kind, ID: p.id, Path: path}
		r := def.Reference{At: at, Kind: n.Type.Of, Name: schema.As[string](n)}
		if a.isKnownToRuntime(r.Kind) {
			list = append(list, r)
		} else if !a.defines(r.Kind, r.Name) {
			f := a.unknownDefinition(r.Kind, r.Name, "define it, or depend on the feature that does", nil)
			f.Origin = r.At
			a.report(f)
		}
	})
	return list
}

// isKnownToRuntime reports whether the linker can check the names of a kind.
func (a *assembly) isKnownToRuntime(kind string) bool {
	return a.ownKinds[kind] == nil && kind != "kind" && kind != "experience"
}

// defines reports whether an active feature has a definition. One that is written in Go has no parts for its experiences.
func (a *assembly) defines(kind, id string) bool {
	if d := a.byID[namespaceOf(id)]; d != nil && d.native && kind == "experience" {
		return slices.ContainsFunc(d.feature.Experiences, func(e *def.Experience) bool { return e.ID == id })
	}
	return a.byKey[definitionKey{kind: kind, id: id}] != nil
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
