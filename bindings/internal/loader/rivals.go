package loader

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// edit is one operation of a feature's patch.
type edit struct {
	by *Declared
	op *schema.Operation
	// area is the part of the definition that it may read or change.
	area schema.Area
	// anyOrder is set if it left a list that ends in an entry whose place means nothing.
	anyOrder bool
	// overrules holds the features whose set it has been reported to replace.
	overrules []string
}

// history is a definition before any patch, and the edits to it in the order that they apply.
type history struct {
	original *schema.Node
	edits    []*edit
}

// mostReplayed bounds the edits that are played again for one area of a definition. It is enough to compare twenty
// features each with each. Without it, two hundred mods of one field take seconds, and give thousands of warnings.
const mostReplayed = 10_000

// findRivalries warns where the result depends on the order of two features of which neither knows of the other.
func (a *assembly) findRivalries(p *part, h *history) {
	type contest struct {
		first, second *Declared
		area          schema.Area
	}
	tried := map[contest]bool{}
	replayed := map[schema.Area]int{}
	for i, later := range h.edits {
		var rivals []*Declared
		for _, earlier := range slices.Backward(h.edits[:i]) {
			area, overlap := earlier.area.Union(later.area)
			if !overlap || commute(earlier, later) || replayed[area] > mostReplayed || a.follows(later.by, earlier.by) {
				continue
			}
			pair := contest{earlier.by, later.by, area}
			if tried[pair] || slices.Contains(rivals, earlier.by) {
				continue
			}
			tried[pair] = true
			edits := h.within(area)
			replayed[area] += 2 * len(edits)
			if !alreadyReported(edits, earlier.by, later.by) && a.orderMatters(h.original, edits, earlier.by, later.by) {
				rivals = append(rivals, earlier.by)
				a.rivalries = append(a.rivalries, rivalry(p, earlier, later))
			}
		}
	}
}

// follows reports whether a feature is another, or has asked to come after it. Two that list each other as optional
// have chosen no order.
func (a *assembly) follows(d, other *Declared) bool {
	return d == other || d.manifest.Get("depends").Get(other.ID) != nil || a.knows(d, other) && !a.knows(other, d)
}

// knows reports whether a feature is another, or depends on it, directly or not.
func (a *assembly) knows(d, other *Declared) bool {
	if a.known[d] == nil {
		a.known[d] = map[string]bool{}
		a.reaches(d.ID, "", a.known[d]) // no feature has that ID, so it visits them all
	}
	return a.known[d][other.ID]
}

// commute reports whether two edits surely give the same in either order, but for rounding.
func commute(x, y *edit) bool {
	verb := x.op.Verb
	return verb == y.op.Verb && (verb == "add" || verb == "multiply" || verb == "append" && x.anyOrder && y.anyOrder)
}

func (h *history) within(area schema.Area) []*edit {
	return slices.DeleteFunc(slices.Clone(h.edits), func(e *edit) bool {
		_, overlap := e.area.Union(area)
		return !overlap
	})
}

// alreadyReported reports whether [assembly.warnOfRivalSet] has named the two features for one of some edits.
func alreadyReported(edits []*edit, first, second *Declared) bool {
	return slices.ContainsFunc(edits, func(e *edit) bool { return e.by == second && slices.Contains(e.overrules, first.ID) })
}

// orderMatters plays some edits with two features side by side, each of them first in turn. The other features go
// before or after both, as their dependencies allow, so one that settles the matter afterwards is heeded.
func (a *assembly) orderMatters(original *schema.Node, edits []*edit, first, second *Declared) bool {
	var before, firsts, seconds, after []*edit
	for _, e := range edits {
		switch {
		case e.by == first:
			firsts = append(firsts, e)
		case e.by == second:
			seconds = append(seconds, e)
		case seconds != nil || firsts != nil && a.knows(e.by, first):
			after = append(after, e)
		default:
			before = append(before, e)
		}
	}
	one := replay(original, slices.Concat(before, firsts, seconds, after))
	other := replay(original, slices.Concat(before, seconds, firsts, after))
	return !schema.Equivalent(one, other)
}

// replay returns the definition after some edits, or nil if one of them fails.
func replay(original *schema.Node, edits []*edit) *schema.Node {
	node := original.Clone()
	for _, e := range edits {
		if e.by.reader(nil).Patch(node, e.op, e.by.ID) == nil {
			return nil
		}
	}
	return node
}

func rivalry(p *part, earlier, later *edit) *def.Fault {
	verbs := map[string]string{"set": "sets", "add": "adds to", "multiply": "multiplies", "append": "appends to", "remove": "removes"}
	describe := func(e *edit) string {
		verb := verbs[e.op.Verb]
		if e.op.RemovesEntry() {
			verb = "removes from"
		}
		return fmt.Sprintf("%s %s %s at %v", e.by.ID, verb, e.op.Path, e.op.At)
	}
	at := later.op.At
	return &def.Fault{
		Origin:  def.Origin{Feature: later.by.ID, Kind: p.kind, ID: p.id, Path: later.op.Path, File: at.File, Line: at.Line},
		Message: fmt.Sprintf("%s, then %s, and the result depends on that order", describe(earlier), describe(later)),
		Hint:    "make one depend on the other, optionally if you like, to choose which goes last",
		Warning: true, Quiet: true,
	}
}
