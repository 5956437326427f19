package loader

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/decode"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// assembly is some declared features with their patches applied, as the runtime takes them.
type assembly struct {
	catalog  *Catalog
	declared []*Declared // in the order of activation
	byID     map[string]*Declared
	// parts holds every definition, in feature order and then as written.
	parts    []*part
	byKey    map[definitionKey]*part
	sections map[*Declared]*section
	kinds    map[string]*schema.Type
	features []*def.Feature
	faults   def.Faults
	// rivalries are the quiet warnings about patches whose order matters.
	rivalries def.Faults
	// known holds, for the features that [assembly.knows] was asked about, the IDs of all that they depend on.
	known map[*Declared]map[string]bool
	// lost holds the names that faulty declarations may have meant to declare.
	lost map[string]bool
}

// part is a definition as it stands in one assembly.
type part struct {
	definitionKey
	owner   *Declared
	source  *Definition
	node    *schema.Node
	patched []*schema.Operation
	add     decode.Adder
}

// section is one feature's share of an assembly.
type section struct {
	parts   []*part
	feature *def.Feature
	// plain is set if it is the feature's own work alone: nothing patches it, and it has no fault, nor a definition
	// of a feature's own kind.
	plain bool
}

// assemble reuses what comes out the same as in an earlier assembly, if one is given. A feature that is the same
// value as before costs the runtime no linking.
func assemble(c *Catalog, declared []*Declared, vary []*variation, previous *assembly) *assembly {
	a := &assembly{
		catalog: c, declared: declared, byID: map[string]*Declared{}, kinds: map[string]*schema.Type{}, lost: map[string]bool{},
		sections: map[*Declared]*section{},
	}
	for _, d := range declared {
		maps.Copy(a.lost, d.lost)
		a.byID[d.ID], a.faults = d, append(a.faults, d.Faults()...)
	}
	a.inherit(previous, vary)
	fresh := slices.DeleteFunc(slices.Clone(declared), func(d *Declared) bool { return a.sections[d] != nil })
	for _, d := range fresh {
		for _, definition := range d.Definitions {
			if definition.Kind == "kind" {
				a.addKind(d, definition)
			}
		}
	}
	for _, d := range declared {
		if a.sections[d] == nil {
			a.addSection(d)
		}
		a.parts = append(a.parts, a.sections[d].parts...)
	}
	a.applyPatches()
	a.applyVariations(vary)
	for _, d := range fresh {
		a.decode(d, previous)
	}
	for _, d := range declared {
		a.features = append(a.features, a.sections[d].feature)
	}
	return a
}

// inherit takes over the plain sections of an earlier assembly that nothing is about to patch.
func (a *assembly) inherit(previous *assembly, vary []*variation) {
	if previous == nil || slices.ContainsFunc(vary, func(v *variation) bool { return v.target.id == "" }) {
		a.byKey = map[definitionKey]*part{}
		return
	}
	targets := map[string]bool{}
	for _, v := range vary {
		targets[namespaceOf(v.target.id)] = true
	}
	for _, d := range a.declared {
		for _, p := range d.patches {
			targets[namespaceOf(p.id)] = true
		}
	}
	a.byKey, a.parts = maps.Clone(previous.byKey), make([]*part, 0, len(previous.parts))
	for d, s := range previous.sections {
		if s.plain && a.byID[d.ID] == d && !targets[d.Script.Namespace] {
			a.sections[d] = s
			continue
		}
		for _, p := range s.parts {
			delete(a.byKey, p.definitionKey)
		}
	}
}

func namespaceOf(id string) string {
	namespace, _, _ := strings.Cut(id, ":")
	return namespace
}

func (a *assembly) addSection(d *Declared) {
	s, faults := &section{}, len(a.faults)
	for _, definition := range d.Definitions {
		if p := a.addPart(d, definition); p != nil {
			s.parts = append(s.parts, p)
		}
	}
	// A spec's fixture takes its dependencies from the selection.
	a.sections[d], s.plain = s, len(a.faults) == faults && !d.Script.Spec
}

// decode gives a section its feature, once the patches have applied.
func (a *assembly) decode(d *Declared, previous *assembly) {
	s, f := a.sections[d], *d.feature
	if !d.native {
		f.Experiences = nil // they come from the parts, with their patches
	}
	same := previous != nil && previous.sections[d] != nil && len(previous.sections[d].parts) == len(s.parts) && !d.Script.Spec
	for _, p := range s.parts {
		if old := previous.part(p.definitionKey); old != nil && old.source == p.source && slices.Equal(old.patched, p.patched) {
			p.add = old.add
		} else if same = false; p.patched != nil {
			p.add = decode.Definition(p.kind, p.id, p.node)
		}
		if p.source.Node != nil {
			p.add(&f)
		} else {
			f.References = append(f.References, p.references()...)
		}
		s.plain = s.plain && p.patched == nil && p.source.Node != nil && p.kind != "kind"
	}
	if s.feature = &f; same && slices.Equal(f.References, previous.sections[d].feature.References) {
		s.feature = previous.sections[d].feature
	}
}

func (a *assembly) part(key definitionKey) *part {
	if a == nil {
		return nil
	}
	return a.byKey[key]
}

func (a *assembly) fail(d *Declared, at sandbox.Position, kind, id, word, message, hint string) *recorded {
	f := &def.Fault{Origin: def.Origin{Feature: d.ID, Kind: kind, ID: id, File: at.File, Line: at.Line}, Message: message, Hint: hint, Word: word}
	a.faults = append(a.faults, f)
	return (*recorded)(f)
}

func (a *assembly) addKind(d *Declared, definition *Definition) {
	t, faults := schema.OwnKind(definition.Node)
	a.kinds[definition.ID], a.faults = t, append(a.faults, d.own(faults, "kind", definition.ID)...)
	if name := bare(definition.ID); slices.Contains(defineNames(), name) {
		a.fail(d, definition.At, "kind", definition.ID, name, fmt.Sprintf("define.%s already exists", name), "give the kind another name")
	}
}

// kindOf returns the full name of a kind that a feature uses: a built-in one, its own, or else that of
// the one active feature that has it.
func (a *assembly) kindOf(feature, name string) (kind string, err error) {
	if schema.Declared(name) != nil {
		return name, nil
	}
	if id := schema.ID(feature, name); a.kinds[id] != nil {
		return id, nil
	}
	all := slices.Sorted(maps.Keys(a.kinds))
	switch matches := slices.DeleteFunc(slices.Clone(all), func(id string) bool { return bare(id) != name }); len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		hint := "declare it with define.kind, or depend on the feature that does"
		match := def.Suggest(name, append(all, defineNames()...))
		if match != "" {
			hint = fmt.Sprintf("did you mean %q?", match)
		}
		message := fmt.Sprintf("unknown kind of definition %q", name)
		return "", &def.Fault{Code: def.UnknownName, Message: message, Hint: hint, Word: name, Suggestion: match}
	default:
		return "", &def.Fault{Message: fmt.Sprintf("%q could be %s", name, strings.Join(matches, " or ")), Hint: "give the full ID", Word: name}
	}
}

func bare(id string) string { return id[strings.IndexByte(id, ':')+1:] }

func (a *assembly) resolveKind(d *Declared, name string, at sandbox.Position) (string, bool) {
	kind, err := a.kindOf(d.Script.Namespace, name)
	if f, ok := errors.AsType[*def.Fault](err); ok {
		placed := a.fail(d, at, "", "", f.Word, f.Message, f.Hint)
		placed.Code = f.Code
		placed.Suggestion = f.Suggestion
	}
	return kind, err == nil
}

// addPart returns nil after a fault.
func (a *assembly) addPart(d *Declared, definition *Definition) *part {
	kind, ok := a.resolveKind(d, definition.Kind, definition.At)
	if !ok {
		a.lost[definition.ID] = true
		addNames(a.lost, definition.raw, 1)
		return nil
	}
	p := &part{definitionKey: definitionKey{kind, definition.ID}, owner: d, source: definition, node: definition.Node, add: definition.add}
	if p.node == nil {
		r := d.reader(nil)
		p.node = cmp.Or(r.Read(a.kinds[kind], definition.raw, definition.At), &schema.Node{Type: a.kinds[kind], At: definition.At})
		a.faults = append(a.faults, d.own(r.Faults, kind, p.id)...)
	}
	if first := a.byKey[p.definitionKey]; first != nil {
		a.fail(d, definition.At, kind, p.id, bare(p.id), "it is already defined at "+first.source.At.String(), "rename one of them, or use define.patch")
		return nil
	}
	a.byKey[p.definitionKey] = p
	return p
}

// references returns the names in a definition of a feature's own kind, for the linker to check.
func (p *part) references() (list []def.Reference) {
	p.node.Walk(func(path string, n *schema.Node) {
		if n.Type.Kind == schema.Name {
			at := def.Origin{Feature: p.owner.ID, Kind: p.kind, ID: p.id, Path: path}
			list = append(list, def.Reference{At: at, Kind: n.Type.Of, Name: schema.As[string](n)})
		}
	})
	return list
}

// definitions returns those of one kind as plain data. A feature's own kinds have their defaults filled in.
func (a *assembly) definitions(feature, name string) ([]*plain.Table, error) {
	kind, err := a.kindOf(feature, name)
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
	return list, err
}
