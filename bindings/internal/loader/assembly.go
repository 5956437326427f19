package loader

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// assembly is some declared features with their patches applied, as the runtime takes them.
type assembly struct {
	_ struct{} `snapshot:"fixed"`

	catalog *Catalog
	// declared and features are in the order of activation.
	declared []*Declared
	features []*def.Feature
	byID     map[string]*Declared
	sections map[*Declared]*section
	// parts holds every definition, in feature order and then as written.
	parts []*part
	byKey map[definitionKey]*part
	// ownKinds holds the types of the kinds that features declare, by ID.
	ownKinds map[string]*schema.Type

	// faults begins with those that the features have by themselves.
	faults def.Faults
	// doubts are the quiet warnings: about patches whose order matters, and fields of kinds that look mistyped.
	doubts def.Faults
	// dependencies holds, for the features that [assembly.knows] was asked about, the IDs of all that they depend on.
	dependencies map[*Declared]map[string]bool
	// lostNames holds the names that faulty declarations may have meant to declare.
	lostNames map[string]bool
}

// part is a definition as it stands in one assembly.
type part struct {
	_ struct{} `snapshot:"fixed"`

	definitionKey
	owner   *Declared
	written *Definition
	// base is what it is based on, or nil. isOrphan is set if it or one of its bases names a base that it cannot have.
	base     *part
	isOrphan bool
	// node is the definition with what it inherits, after the operations in patched.
	node    *schema.Node
	patched []*schema.Operation
	add     kinds.Adder
}

// section is one feature's share of an assembly.
type section struct {
	_ struct{} `snapshot:"fixed"`

	parts   []*part
	feature *def.Feature
	// reusable is set if it is the feature's own work alone, so that a later assembly can take it as it is: nothing patches
	// it, it has no fault, it inherits nothing from others, and it neither declares nor may use a feature's own kind.
	reusable bool
}

// assemble reuses what comes out the same as in an earlier assembly, if one is given. A feature that is the same
// value as before costs the runtime no linking.
func assemble(c *Catalog, declared []*Declared, vary []*variation, previous *assembly) *assembly {
	a := &assembly{
		catalog:      c,
		declared:     declared,
		byID:         map[string]*Declared{},
		sections:     map[*Declared]*section{},
		byKey:        map[definitionKey]*part{},
		ownKinds:     map[string]*schema.Type{},
		dependencies: map[*Declared]map[string]bool{},
		lostNames:    map[string]bool{},
	}
	for _, d := range declared {
		a.byID[d.ID] = d
		a.report(d.Faults()...)
		maps.Copy(a.lostNames, d.lostNames)
	}

	a.reuseSections(previous, vary)
	fresh := only(declared, func(d *Declared) bool { return a.sections[d] == nil })
	a.addOwnKinds(fresh)
	for _, d := range declared {
		if a.sections[d] == nil {
			a.addSection(d)
		}
		a.parts = append(a.parts, a.sections[d].parts...)
	}

	a.complete(fresh, vary)

	for _, d := range fresh {
		a.decode(d, previous)
	}
	for _, d := range declared {
		a.features = append(a.features, a.sections[d].feature)
	}
	return a
}

func (a *assembly) report(faults ...*def.Fault) { a.faults = append(a.faults, faults...) }

// reuseSections takes over the reusable sections of an earlier assembly that nothing is about to patch.
func (a *assembly) reuseSections(previous *assembly, vary []*variation) {
	// A variation that has yet to find its definition may change any of them.
	if previous == nil || slices.ContainsFunc(vary, (*variation).isUnresolved) {
		return
	}
	patchedNamespaces := map[string]bool{}
	for _, v := range vary {
		patchedNamespaces[namespaceOf(v.target.id)] = true
	}
	for _, d := range a.declared {
		for _, p := range d.patches {
			patchedNamespaces[namespaceOf(p.id)] = true
		}
	}

	a.byKey = maps.Clone(previous.byKey)
	a.parts = make([]*part, 0, len(previous.parts))
	for d, s := range previous.sections {
		if s.reusable && a.byID[d.ID] == d && !patchedNamespaces[d.Script.Namespace] {
			a.sections[d] = s
			continue
		}
		for _, p := range s.parts {
			delete(a.byKey, p.definitionKey)
		}
	}
}

// addSection gives a feature its parts, before any patch.
func (a *assembly) addSection(d *Declared) {
	faultsBefore := len(a.faults)
	s := &section{}
	for _, definition := range d.Definitions {
		if p := a.newPart(d, definition); p != nil {
			a.byKey[p.definitionKey] = p
			s.parts = append(s.parts, p)
		}
	}
	a.checkSharedCalls(d)
	// A spec's fixture takes its dependencies from the selection, which may change.
	s.reusable = len(a.faults) == faultsBefore && !d.Script.Spec && !d.usesSharedName()
	a.sections[d] = s
}

// newPart returns nil, after a fault, if the definition's kind is unknown or its ID is taken.
func (a *assembly) newPart(d *Declared, definition *Definition) *part {
	kind, ok := a.kindOf(d, definition)
	if !ok {
		a.lostNames[definition.ID] = true
		addNames(a.lostNames, definition.raw, 1)
		return nil
	}
	p := &part{
		definitionKey: definitionKey{kind: kind, id: definition.ID},
		owner:         d,
		written:       definition,
		node:          definition.Node,
		add:           definition.add,
	}
	if p.isOfOwnKind() {
		a.readOwn(p)
	} else if definition.ifBuiltIn != nil {
		a.report(copies(definition.ifBuiltIn)...)
		addNames(a.lostNames, definition.raw, nameDepth(kind))
	}

	if first := a.byKey[p.definitionKey]; first != nil {
		a.report(&def.Fault{
			Origin:  d.origin(definition.At, kind, p.id),
			Message: "it is already defined at " + first.written.At.String(),
			Hint:    "rename one of them, or use define.patch",
			Word:    bare(p.id),
		})
		return nil
	}
	return p
}

// decode gives a section its feature, once the patches have applied. Each definition, and the feature too, is the same
// pointer as in the earlier assembly if nothing in it has changed.
func (a *assembly) decode(d *Declared, previous *assembly) {
	s := a.sections[d]
	f := *d.feature
	if !d.native {
		f.Experiences = nil // they come from the parts, with their patches
	}
	var before *section
	if previous != nil {
		before = previous.sections[d]
	}

	same := before != nil && len(before.parts) == len(s.parts) && !d.Script.Spec
	for _, p := range s.parts {
		if twin := previous.twinOf(p); twin != nil {
			p.add = twin.add
		} else {
			same = false
			p.decodeChanges()
		}
		if p.node != p.written.Node { // which may be a catalog's, and in use on other goroutines
			p.node.Seal()
		}

		switch {
		case p.isOfOwnKind():
			f.References = append(f.References, a.references(p)...)
		case p.kind == "message":
			message, isSame := a.readMessage(p, before)
			f.Messages = append(f.Messages, message)
			same = same && isSame
		default:
			p.add.AddTo(&f)
		}
		usesOwnKinds := p.isOfOwnKind() || p.kind == "kind" || p.kind == "message"
		if p.patched != nil || usesOwnKinds || p.base != nil && p.base.owner != d {
			s.reusable = false
		}
	}
	s.followLenders(&f, d)

	s.feature = &f
	if same && slices.Equal(f.References, before.feature.References) {
		s.feature = before.feature
	}
}

// twinOf returns this assembly's part that comes out the same as one of another, or nil. It may be called on nil.
func (a *assembly) twinOf(p *part) *part {
	if a == nil {
		return nil
	}
	twin := a.byKey[p.definitionKey]
	if !areTwins(twin, p) {
		return nil
	}
	return twin
}

// areTwins reports whether two parts, which may be nil, have the same definition and patches, and so do their bases.
func areTwins(p, q *part) bool {
	for p != q {
		if p == nil || q == nil || p.written != q.written || !slices.Equal(p.patched, q.patched) {
			return false
		}
		p = p.base
		q = q.base
	}
	return true
}

// decodeChanges decodes the definition if it has inherited, or if patches have changed it.
func (p *part) decodeChanges() {
	if p.node != p.written.Node && !p.isOfOwnKind() {
		p.add = kinds.Named(p.kind).Decode(p.id, p.node)
		p.noteInheritedCode()
	}
}

// reaches reports whether one feature is another, or depends on it, directly or not. Optional dependencies count.
func (a *assembly) reaches(from, to string) bool { return a.search(from, to, map[string]bool{}) }

// search is [assembly.reaches], and notes each active feature that it passes.
func (a *assembly) search(from, to string, visited map[string]bool) bool {
	if from == to {
		return true
	}
	d := a.byID[from]
	if d == nil || visited[from] {
		return false
	}
	visited[from] = true
	for _, next := range slices.Concat(d.feature.Depends, d.feature.Optional) {
		if a.search(next.Feature, to, visited) {
			return true
		}
	}
	return false
}
