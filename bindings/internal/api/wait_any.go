package api

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// alternativeKinds has the kind of wait that each exclusive field of kinds.Alternative stands for.
var alternativeKinds = map[string]def.WaitKind{
	"event":       def.WaitEvent,
	"tag":         def.WaitTag,
	"tag_removed": def.WaitTagRemoved,
	"attribute":   def.WaitAttribute,
	"press":       def.WaitPress,
	"release":     def.WaitRelease,
	"arrival":     def.WaitArrival,
}

func describeAny() *Member {
	return waiter("any(waits: table<string, Alternative>, options?: WaitOptions): string?, any, any, any",
		"Until one of several waits is over. Returns its name, and then its results. "+
			"Of several at once, the first name in sorted order wins.",
		func(c Call) def.Wait {
			named := slices.Clone(c.read(1, kinds.Alternatives).Items())
			slices.SortFunc(named, func(a, b *schema.Node) int { return strings.Compare(a.Label(), b.Label()) })
			c.charge(changeCost * len(named))

			w := waitFor(def.WaitAny, "", c.options(2, kinds.WaitOptions))
			w.Any = &def.Alternatives{}
			var names []string
			for _, n := range named {
				*w.Any = append(*w.Any, c.alternative(n))
				names = append(names, n.Label())
			}
			sandbox.TaskOf(c.L).Host.(*context).names = names
			return w
		})
}

// alternative returns the wait of a node of kinds.Alternative, which has exactly one of the fields that name a kind.
func (c Call) alternative(n *schema.Node) def.Wait {
	i := slices.IndexFunc(n.Items(), func(field *schema.Node) bool { return alternativeKinds[field.Label()] != 0 })
	field := n.Items()[i]
	w := waitFor(alternativeKinds[field.Label()], schema.As[string](field), n)

	isInput := w.For == def.WaitPress || w.For == def.WaitRelease
	switch {
	case (isInput || w.For == def.WaitArrival) && !schema.As[bool](field):
		sandbox.Raise(c.L, "wait.any: waits.%s.%s must be true; to do without that wait, leave it out", n.Label(), field.Label())
	case isInput && w.On != 0:
		sandbox.Raise(c.L, "wait.any: waits.%s takes no entity, since only the ability's own input ends it", n.Label())
	}
	return w
}
