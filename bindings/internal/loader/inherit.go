package loader

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// mostBases bounds a chain of bases, each of which is copied into all that follow it.
const mostBases = 100

// completion is the state of one call of [assembly.complete].
type completion struct {
	*assembly
	patches    map[*part][]activePatch
	variations map[*part][]*variation
	// pending holds the parts that have yet to begin. Those of a reused section are complete already.
	pending map[*part]bool
	// waiting lists the heirs that wait for their bases, each of which is the next.
	waiting   []*part
	isWaiting map[*part]bool
}

// complete gives the definitions of some features their final nodes. Each takes what it inherits, then its patches, and
// then its variations. A base is complete before its heirs begin.
func (a *assembly) complete(fresh []*Declared, vary []*variation) {
	c := &completion{
		assembly:   a,
		patches:    a.patchesByTarget(),
		variations: a.variationsByTarget(vary),
		pending:    map[*part]bool{},
		isWaiting:  map[*part]bool{},
	}
	var parts []*part
	for _, d := range fresh {
		for _, p := range a.sections[d].parts {
			if p.node.IsHeir() || c.patches[p] != nil || c.variations[p] != nil {
				c.pending[p] = true
				parts = append(parts, p)
			}
		}
	}
	for _, p := range parts {
		c.completePart(p)
	}
	a.doubts = sortFaults(a.doubts)
}

func (c *completion) completePart(p *part) {
	if !c.pending[p] {
		return
	}
	delete(c.pending, p)
	if p.node.IsHeir() {
		faultsBefore := len(c.faults)
		c.inherit(p)
		if len(c.faults) > faultsBefore || p.isOrphan {
			c.sections[p.owner].reusable = false
		}
	}
	// The patches of an orphan would fail on the fields that it lacks.
	if !p.isOrphan {
		c.applyPatches(p, c.patches[p])
		c.applyVariations(p, c.variations[p])
	}
}

// inherit completes the base of an heir, and gives the heir its fields.
func (c *completion) inherit(p *part) {
	c.waiting = append(c.waiting, p)
	c.isWaiting[p] = true
	base, fault := c.findBase(p)
	if base != nil {
		c.completePart(base)
	}
	c.waiting = c.waiting[:len(c.waiting)-1]
	delete(c.isWaiting, p)

	if base != nil && len(base.bases()) >= mostBases {
		message := fmt.Sprintf("it is based on a chain of over %d definitions", mostBases)
		fault = &def.Fault{Message: message, Hint: "base it on an earlier one"}
	}
	if fault != nil {
		fault.Origin = p.owner.origin(p.node.Get(schema.BasedOn).At, p.kind, p.id)
		fault.Path = schema.BasedOn
		c.report(fault)
	}
	if base == nil || base.isOrphan || fault != nil {
		p.isOrphan = true
		p.node = schema.Orphan(p.node)
		return
	}

	r := p.owner.reader(nil)
	p.base = base
	p.node = r.Inherit(p.node, base.node, base.id)
	c.report(p.owner.about(p.kind, p.id, r.Faults)...)
}

// findBase returns what an heir is based on, or a fault that has no place yet. Both are nil after another fault.
func (c *completion) findBase(p *part) (*part, *def.Fault) {
	id := p.node.Text(schema.BasedOn)
	if id == "" {
		return nil, nil
	}
	base := c.byKey[definitionKey{kind: p.kind, id: id}]
	feature := namespaceOf(id)
	isStranger := c.catalog.features[feature] != nil && !p.owner.Script.Spec && !c.reaches(p.owner.ID, feature)
	switch {
	case isStranger && (p.owner.crashed || p.owner.lacksDependency(nil)):
		return nil, nil // its manifest may well have listed the feature
	case isStranger:
		return nil, &def.Fault{
			Message: fmt.Sprintf("%q is not a dependency of %s", feature, p.owner.ID),
			Hint:    fmt.Sprintf(`add depends = { %s = "*" } to the manifest`, feature),
		}
	case base == nil && c.byID[feature] != nil && c.byID[feature].native:
		message := feature + " is written in Go, and nothing can be based on its definitions"
		return nil, &def.Fault{Message: message, Hint: "write the fields out here", Word: id}
	case base == nil:
		return nil, c.unknownDefinition(p.kind, id, "define it, or depend on the feature that does", p)
	case c.isWaiting[base]:
		return nil, cycleFault(c.waiting[slices.Index(c.waiting, base):])
	}
	return base, nil
}

// cycleFault returns the fault of the last of some heirs, each of which is based on the next, and the last on the first.
func cycleFault(cycle []*part) *def.Fault {
	ids := []string{cycle[len(cycle)-1].id}
	for _, p := range cycle {
		ids = append(ids, p.id)
	}
	return &def.Fault{Message: "based_on forms a cycle: " + strings.Join(ids, " → "), Hint: "remove based_on from one of them"}
}

// unknownDefinition returns the fault of an ID that no definition of a kind has. It never suggests the one that asks,
// which may be nil. The hint is for when there is nothing to suggest.
func (a *assembly) unknownDefinition(kind, id, hint string, asker *part) *def.Fault {
	var known []string
	for _, p := range a.parts {
		if p.kind == kind && p != asker {
			known = append(known, p.id)
		} else if p.kind != kind && p.id == id {
			hint = fmt.Sprintf("it is of the kind %q", p.kind)
		}
	}
	f := unknownName(kinds.Noun(kind), id, known, hint)
	f.Word = id
	return f
}

// bases returns what the definition is based on, what that is based on, and so on.
func (p *part) bases() (bases []*part) {
	for base := p.base; base != nil; base = base.base {
		bases = append(bases, base)
	}
	return bases
}

// followLenders makes a feature count as reloaded whenever one does whose lasting code it inherits, in a running game
// and against a save. The runtime restarts a passive ability, and works out a saved magnitude again, by the feature of
// the definition alone.
func (s *section) followLenders(f *def.Feature, d *Declared) {
	var lenders []*Declared
	for _, p := range s.parts {
		for _, field := range p.lastingFields() {
			field.Walk(func(_ string, n *schema.Node) {
				callback := schema.As[*schema.Callback](n)
				if callback == nil || n.From == "" {
					return
				}
				lender := callback.Owner.(*api.Script).Declarer.(*Declared)
				if lender.ID != d.ID && !slices.Contains(lenders, lender) {
					lenders = append(lenders, lender)
				}
			})
		}
	}
	if lenders == nil {
		return
	}

	revisions := fnv.New64a()
	_, _ = fmt.Fprintln(revisions, f.Revision) // a hash cannot fail
	for _, lender := range lenders {
		_, _ = fmt.Fprintln(revisions, lender.feature.Revision)
		f.Fingerprint += "+" + lender.feature.Fingerprint
	}
	f.Revision = max(revisions.Sum64(), 1)
}

// noteInheritedCode tells an ability that has just been decoded whose code it casts, if it inherits another feature's.
func (p *part) noteInheritedCode() {
	activate := p.node.Get("activate")
	if p.kind != "ability" || activate == nil || activate.From == "" {
		return
	}
	feature := schema.As[*schema.Callback](activate).Owner.(*api.Script).Feature
	if feature != p.owner.ID {
		var holder def.Feature
		p.add.AddTo(&holder)
		holder.Abilities[0].InheritsCodeOf = feature
	}
}

// lastingFields returns the fields of an heir whose functions leave something behind that a reload renews. Some may be nil.
func (p *part) lastingFields() []*schema.Node {
	switch {
	case p.base == nil:
		return nil
	case p.kind == "ability" && p.node.Text("policy") == "passive":
		return []*schema.Node{p.node.Get("activate")}
	case p.kind == "effect":
		return []*schema.Node{p.node.Get("duration"), p.node.Get("period"), p.node.Get("modifiers")}
	}
	return nil
}
