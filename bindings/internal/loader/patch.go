package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// unpatchable lists what is needed before any patch applies, to decide which features are active.
var unpatchable = map[string][]string{"experience": {"features", "based_on"}, "kind": {"fields"}}

func (a *assembly) applyPatches() {
	histories := map[*part]*history{}
	a.known = map[*Declared]map[string]bool{}
	for _, d := range a.declared {
		for _, change := range d.patches {
			a.applyPatch(d, change, histories)
		}
	}
	for p, h := range histories {
		a.findRivalries(p, h)
	}
	a.rivalries = tidy(a.rivalries)
}

func (a *assembly) applyPatch(d *Declared, change *patch, histories map[*part]*history) {
	target := namespaceOf(change.id)
	if a.byID[target] == nil && target != d.Script.Namespace && d.manifest.Get("optional").Get(target) != nil {
		return
	}
	kind, ok := a.resolveKind(d, change.kind, change.at)
	if !ok {
		return
	}
	p := a.byKey[definitionKey{kind, change.id}]
	if p == nil {
		a.reportMissingTarget(d, change, kind)
		return
	}

	if histories[p] == nil {
		histories[p] = &history{original: p.node}
	}
	h := histories[p]

	// A patch that fails leaves nothing half done for the linker to stumble over.
	r, node := d.reader(nil), p.node.Clone()
	for _, op := range change.operations {
		e := &edit{by: d, op: op, area: op.Area(h.original)}
		if !d.Script.Spec { // a spec's own patches are meant to have the last word
			h.edits = append(h.edits, e)
		}
		if field, _, _ := strings.Cut(op.Path, "."); slices.Contains(unpatchable[kind], field) {
			a.fail(d, op.At, "patch of", p.id, field, fmt.Sprintf("%q cannot be patched", field), "to join an experience, list it in extends")
		} else if n := r.Patch(node, op, d.ID); n != nil {
			e.anyOrder = n.EndsInAnyOrder()
			e.overrules = a.warnOfRivalSet(d, p, op, n)
		}
	}
	if len(r.Faults) == 0 {
		r.CheckPatched(node, change.at)
	}
	if a.faults = append(a.faults, d.own(r.Faults, "patch of", p.id)...); len(r.Faults) == 0 {
		p.node, p.patched = node, append(p.patched, change.operations...)
	}
}

func (a *assembly) reportMissingTarget(d *Declared, change *patch, kind string) {
	var known []string
	hint := "depend on its feature, or list that as optional to skip the patch without it"
	for _, p := range a.parts {
		if p.kind == kind {
			known = append(known, p.id)
		} else if p.id == change.id {
			hint = fmt.Sprintf("it is of the kind %q", p.kind)
		}
	}
	match := def.Suggest(change.id, known)
	if match != "" {
		hint = fmt.Sprintf("did you mean %q?", match)
	}
	f := a.fail(d, change.at, "patch of", change.id, change.id, fmt.Sprintf("unknown %s %q", schema.Noun(kind), change.id), hint)
	f.Code = def.UnknownName
	f.Suggestion = match
}

// warnOfRivalSet warns when two features set one field and neither knows of the other. It returns the earlier ones.
func (a *assembly) warnOfRivalSet(d *Declared, p *part, op *schema.Operation, n *schema.Node) (rivals []string) {
	for _, earlier := range n.Patches[:len(n.Patches)-1] {
		if op.Verb == "set" && earlier.Verb == "set" && earlier.Feature != d.ID && !d.Script.Spec && !a.reaches(d.ID, earlier.Feature, map[string]bool{}) {
			f := a.fail(d, op.At, p.kind, p.id, "", fmt.Sprintf("%s sets this at %v, and %s sets it again at %v", earlier.Feature, earlier.At, d.ID, op.At),
				"the later one wins; make one depend on the other, optionally if you like, to choose which")
			f.Path, f.Warning = op.Path, true
			rivals = append(rivals, earlier.Feature)
		}
	}
	return rivals
}

// reaches reports whether one feature depends on another, directly or not.
func (a *assembly) reaches(from, to string, visited map[string]bool) bool {
	d := a.byID[from]
	if from == to || d == nil || visited[from] {
		return from == to
	}
	visited[from] = true
	return slices.ContainsFunc(slices.Concat(d.feature.Depends, d.feature.Optional), func(next def.Dependency) bool { return a.reaches(next.Feature, to, visited) })
}
