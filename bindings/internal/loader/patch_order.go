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

// checkPatchOrder warns where a definition depends on the order of two features of which neither knows of the other.
// It finds out by playing their edits in both orders.
func (a *assembly) checkPatchOrder(p *part, h *history) {
	type trial struct {
		first, second *Declared
		area          schema.Area
	}
	tried := map[trial]bool{}
	replayed := map[schema.Area]int{}
	for i, later := range h.edits {
		var warnedOf []*Declared
		for _, earlier := range slices.Backward(h.edits[:i]) {
			area, overlap := earlier.area.Union(later.area)
			if !overlap || commute(earlier, later) || replayed[area] > mostReplayed || a.follows(later.by, earlier.by) {
				continue
			}
			pair := trial{first: earlier.by, second: later.by, area: area}
			if tried[pair] || slices.Contains(warnedOf, earlier.by) {
				continue
			}
			tried[pair] = true

			edits := h.within(area)
			replayed[area] += 2 * len(edits)
			if !alreadyReported(edits, earlier.by, later.by) && a.orderMatters(h.original, edits, earlier.by, later.by) {
				warnedOf = append(warnedOf, earlier.by)
				a.doubts = append(a.doubts, orderWarning(p, earlier, later))
			}
		}
	}
}

// follows reports whether a feature is another, or has asked to come after it. Two that list each other as optional
// have chosen no order.
func (a *assembly) follows(d, other *Declared) bool {
	return d == other || d.dependsOn(other.ID) || a.knows(d, other) && !a.knows(other, d)
}

// knows is [assembly.reaches] with its answers kept.
func (a *assembly) knows(d, other *Declared) bool {
	if a.dependencies[d] == nil {
		a.dependencies[d] = map[string]bool{}
		a.search(d.ID, "", a.dependencies[d]) // no feature has that ID, so it visits them all
	}
	return a.dependencies[d][other.ID]
}

// commute reports whether two edits surely give the same in either order, but for rounding.
func commute(x, y *edit) bool {
	verb := x.op.Verb
	if verb != y.op.Verb {
		return false
	}
	return verb == schema.Add || verb == schema.Multiply || verb == schema.Append && x.anyOrder && y.anyOrder
}

// within returns the edits that overlap an area.
func (h *history) within(area schema.Area) []*edit {
	return only(h.edits, func(e *edit) bool {
		_, overlap := e.area.Union(area)
		return overlap
	})
}

// alreadyReported reports whether [assembly.warnOfSecondSet] has named the two features for one of some edits.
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
		changed := e.by.reader(nil).Patch(node, e.op, e.by.ID)
		if changed == nil {
			return nil
		}
	}
	return node
}

func orderWarning(p *part, earlier, later *edit) *def.Fault {
	origin := later.by.origin(later.op.At, p.kind, p.id)
	origin.Path = later.op.Path
	return &def.Fault{
		Origin:  origin,
		Message: fmt.Sprintf("%s, then %s, and the result depends on that order", earlier, later),
		Hint:    "make one depend on the other, optionally if you like, to choose which goes last",
		Warning: true,
		Quiet:   true,
	}
}

var verbPhrases = map[string]string{
	schema.Set:      "sets",
	schema.Add:      "adds to",
	schema.Multiply: "multiplies",
	schema.Append:   "appends to",
	schema.Remove:   "removes",
}

// String says who does what, and where.
func (e *edit) String() string {
	verb := verbPhrases[e.op.Verb]
	if e.op.RemovesEntry() {
		verb = "removes from"
	}
	return fmt.Sprintf("%s %s %s at %v", e.by.ID, verb, e.op.Path, e.op.At)
}
