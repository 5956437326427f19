package schema

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// BasedOn is the field by which a definition, the heir, names its base.
const BasedOn = "based_on"

// takenAway is the type of a false that an heir gives in order not to inherit something. [Reader.Inherit] leaves none.
var takenAway = &Type{Shape: Boolean}

// IsHeir reports whether the node is a definition that names a base, or meant to.
func (n *Node) IsHeir() bool {
	return n.Type.Inherits && (n.Get(BasedOn) != nil || n.Lacks(BasedOn))
}

// namesBase reports whether a definition's table has the field [BasedOn], perhaps misspelled.
func (r *Reader) namesBase(t *Type, table *lua.LTable) bool {
	for key := range value.Pairs(nil, table) {
		name := key.String()
		if name == BasedOn || t.Field(name) == nil && def.Suggest(name, t.FieldNames()) == BasedOn {
			return true
		}
	}
	return false
}

// takesAway reports whether a false, at the place that is being read and in place of a type, keeps an heir from inheriting.
func (r *Reader) takesAway(t *Type) bool {
	if r.heir == nil || t.isSwitch() {
		return false
	}
	f := r.heir.Field(labelOf(r.path[0]))
	switch len(r.path) {
	case 1:
		return f != nil && !f.KeepsFalse && f.Name != BasedOn
	case 2:
		return f != nil && f.ByKey
	}
	return false
}

// isSwitch reports whether the type is a boolean, or has that among its choices.
func (t *Type) isSwitch() bool {
	return t.Shape == Boolean || slices.ContainsFunc(t.Choices, (*Type).isSwitch)
}

// Inherit returns an heir with what it takes from its base, which has an ID. It changes neither, and reports the fields
// that are still missing.
func (r *Reader) Inherit(heir, base *Node, baseID string) *Node {
	inherited := base.Clone()
	inherited.drop(inherited.Get(BasedOn))
	inherited.Walk(func(_ string, n *Node) {
		n.From = cmp.Or(n.From, baseID)
		for i := range n.Patches {
			n.Patches[i].Of = cmp.Or(n.Patches[i].Of, baseID)
		}
	})

	merged := heir.Clone()
	for _, own := range merged.Children {
		if own.isInheritedByKey(heir.Type) {
			given := inherited.Get(own.Label())
			r.warnOfIdleRemovals(own, given, baseID)
			own.merge(cmp.Or(given, &Node{}))
		}
	}
	merged.merge(inherited)

	given := slices.Clone(merged.Lost)
	for _, child := range merged.Children {
		given = append(given, child.Label())
	}
	r.path = nil
	if !r.checkComplete(merged, given) {
		merged.Lost = append(slices.Clip(merged.Lost), merged.missingFields()...)
	}
	return merged
}

func (n *Node) missingFields() (names []string) {
	for _, f := range n.Type.Fields {
		if f.Required && n.Get(f.Name) == nil {
			names = append(names, f.Name)
		}
	}
	return names
}

// Orphan returns an heir whose base cannot be found. All that it might have inherited counts as lost for that fault.
func Orphan(heir *Node) *Node {
	orphan := heir.Clone()
	for _, own := range orphan.Children {
		if own.isInheritedByKey(heir.Type) {
			own.merge(&Node{})
		}
	}
	orphan.merge(&Node{Lost: heir.Type.FieldNames()})
	return orphan
}

// isInheritedByKey reports whether the node, a field of a definition of some type, adds to that of the base.
func (n *Node) isInheritedByKey(definition *Type) bool {
	f := definition.Field(n.Label())
	return f != nil && f.ByKey && n.Type != takenAway
}

// merge adds to a table of an heir the entries of the base's that it leaves out. Those that both have keep the base's
// order, in which a pawn gets its components.
func (n *Node) merge(inherited *Node) {
	var children []*Node
	if basedOn := n.Get(BasedOn); basedOn != nil && n.Type.Inherits {
		children = append(children, basedOn)
	}
	for _, child := range inherited.Children {
		if !n.Lacks(child.Label()) {
			children = append(children, cmp.Or(n.Child(child.Key), child))
		}
	}
	for _, child := range n.Children {
		if !slices.Contains(children, child) {
			children = append(children, child)
		}
	}

	for _, name := range inherited.Lost {
		if n.Get(name) == nil {
			n.Lost = append(slices.Clip(n.Lost), name)
		}
	}
	n.Patches = inherited.Patches
	n.Children = slices.DeleteFunc(children, func(child *Node) bool { return child.Type == takenAway })
}

// warnOfIdleRemovals warns of the keys that an heir takes away, but that the base's table, which may be nil, lacks. No
// schema knows those keys, so nothing else would find one that is misspelled.
func (r *Reader) warnOfIdleRemovals(own, inherited *Node, baseID string) {
	var keys []string
	for _, child := range inherited.Items() {
		keys = append(keys, child.Label())
	}
	for _, child := range own.Children {
		key := child.Label()
		if child.Type != takenAway || slices.Contains(keys, key) || inherited.Lacks(key) {
			continue
		}
		f := &def.Fault{Message: fmt.Sprintf("%s has no %q to take away", baseID, key), Hint: "remove this", Word: key, Warning: true}
		if meant := def.Suggest(key, keys); meant != "" {
			f.Hint = didYouMean(meant)
		}
		r.path = []any{own.Key, child.Key}
		r.report(child.At, f)
	}
}
