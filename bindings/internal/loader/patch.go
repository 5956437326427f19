package loader

import (
	"fmt"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// patch is one call of define.patch.
type patch struct {
	kind, id   string
	at         sandbox.Position
	operations []*schema.Operation
}

// patchSubject is the Kind of a fault in a patch. With the ID, it reads "patch of hero:dash".
const patchSubject = "patch of"

// activePatch is a patch with the feature that makes it.
type activePatch struct {
	by *Declared
	*patch
}

// patchesByTarget returns the patches of each definition, in the order of activation and then as written.
func (a *assembly) patchesByTarget() map[*part][]activePatch {
	patches := map[*part][]activePatch{}
	for _, d := range a.declared {
		for _, change := range d.patches {
			if p := a.patchTarget(d, change); p != nil {
				patches[p] = append(patches[p], activePatch{by: d, patch: change})
			}
		}
	}
	return patches
}

// applyPatches applies all those of one definition.
func (a *assembly) applyPatches(p *part, patches []activePatch) {
	if len(patches) == 0 {
		return
	}
	h := &history{original: p.node}
	for _, change := range patches {
		a.applyPatch(change.by, change.patch, p, h)
	}
	a.checkPatchOrder(p, h)
}

// patchTarget returns the definition that a patch changes, or nil. A missing one is a fault, unless it is of an optional
// dependency that is not active.
func (a *assembly) patchTarget(d *Declared, change *patch) *part {
	feature := namespaceOf(change.id)
	if a.byID[feature] == nil && feature != d.Script.Namespace && d.listsAsOptional(feature) {
		return nil
	}
	kind, ok := a.resolveKind(d, change.kind, change.at)
	if !ok {
		return nil
	}
	p := a.byKey[definitionKey{kind: kind, id: change.id}]
	if p == nil {
		a.reportMissingTarget(d, change, kind)
	}
	return p
}

func (a *assembly) reportMissingTarget(d *Declared, change *patch, kind string) {
	f := a.unknownDefinition(kind, change.id, "depend on its feature, or list that as optional to skip the patch without it", nil)
	f.Origin = d.origin(change.at, patchSubject, change.id)
	a.report(f)
}

// applyPatch works on a copy, so a patch that fails leaves nothing half done for the linker to stumble over.
func (a *assembly) applyPatch(d *Declared, change *patch, p *part, h *history) {
	r := d.reader(nil)
	node := p.node.Clone()
	for _, op := range change.operations {
		e := &edit{by: d, op: op, area: op.Area(h.original)}
		if !d.Script.Spec { // a spec's own patches are meant to have the last word
			h.edits = append(h.edits, e)
		}
		if op.IsForbidden(node) {
			a.report(&def.Fault{
				Origin:  d.origin(op.At, patchSubject, p.id),
				Message: fmt.Sprintf("%q cannot be patched", op.Field()),
				Hint:    p.unpatchableHint(op, "to join an experience, list it in extends"),
				Word:    op.Field(),
			})
			continue
		}

		changed := r.Patch(node, op, d.ID)
		if changed != nil {
			e.anyOrder = changed.EndsInAnyOrder()
			e.overrules = a.warnOfSecondSet(d, p, op, changed)
		}
	}

	if len(r.Faults) == 0 {
		r.CheckPatched(node, change.at)
	}
	if len(r.Faults) > 0 {
		a.report(d.about(patchSubject, p.id, r.Faults)...)
		return
	}
	p.node = node
	p.patched = append(p.patched, change.operations...)
}

// unpatchableHint returns the hint for an operation on a field that cannot be changed. The usual one is for experiences.
func (p *part) unpatchableHint(op *schema.Operation, usual string) string {
	if p.node.Type.Inherits && op.Field() == schema.BasedOn {
		return "change the fields themselves, here or in the base"
	}
	return usual
}

// warnOfSecondSet warns when a feature sets a node that others have set, on which it does not depend. It returns those.
func (a *assembly) warnOfSecondSet(d *Declared, p *part, op *schema.Operation, n *schema.Node) (overruled []string) {
	if op.Verb != schema.Set || d.Script.Spec {
		return nil
	}
	for _, earlier := range n.Patches[:len(n.Patches)-1] {
		if earlier.Verb != schema.Set || earlier.Of != "" || a.reaches(d.ID, earlier.Feature) {
			continue
		}
		origin := d.origin(op.At, p.kind, p.id)
		origin.Path = op.Path
		a.report(&def.Fault{
			Origin:  origin,
			Message: fmt.Sprintf("%s sets this at %v, and %s sets it again at %v", earlier.Feature, earlier.At, d.ID, op.At),
			Hint:    "the later one wins; make one depend on the other, optionally if you like, to choose which",
			Warning: true,
		})
		overruled = append(overruled, earlier.Feature)
	}
	return overruled
}
