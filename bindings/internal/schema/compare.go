package schema

import (
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Area is a part of a definition: the steps that lead to it, each followed by a dot. The empty one is the whole.
type Area string

// Area returns a part of a definition outside which the operation has no effect. It stops at a list, since
// a change to one entry can move the others.
func (op *Operation) Area(root *Node) (area Area) {
	n := root
	for step := range strings.SplitSeq(op.Path, ".") {
		if n == nil || n.Type.Wraps != "" || n.isList() && (n != root || n.Children != nil) {
			break
		}
		// A step may name a definition with or without its feature.
		bare := step[strings.IndexByte(step, ':')+1:]
		area += Area(bare + ".")
		n = n.Get(step)
	}
	return area
}

// Union returns the wider of two areas, if one is within the other.
func (a Area) Union(b Area) (wider Area, overlap bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a, strings.HasPrefix(string(b), string(a))
}

// Equivalent reports whether two trees mean the same. Rounding does not count, nor the order of named fields or of tags.
func Equivalent(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Value != nil || b.Value != nil {
		return sameValue(a.Value, b.Value)
	}
	if len(a.Children) != len(b.Children) || a.Type.Title != b.Type.Title {
		return false
	}
	if a.listsTags() && b.listsTags() {
		return slices.Equal(a.sortedItems(), b.sortedItems())
	}

	for i, child := range a.Children {
		other := b.Children[i]
		if other.Key != child.Key {
			other = b.Child(child.Key)
		}
		if !Equivalent(child, other) {
			return false
		}
	}
	return true
}

// EndsInAnyOrder reports whether the node is a list whose last entry means the same before or after others of its
// sort: a tag, or a record of which [Type.AnyOrder] says so.
func (n *Node) EndsInAnyOrder() bool {
	if n.Type.Shape != List || len(n.Children) == 0 {
		return false
	}
	last := n.Children[len(n.Children)-1]
	if last.Type.AnyOrder != nil {
		return last.Type.AnyOrder(last)
	}
	return n.listsTags()
}

// listsTags reports whether the node is a list of tags, or of the terms of a requirement.
func (n *Node) listsTags() bool {
	return n.Type.Shape == List && (n.Type.Item.isTag() || slices.ContainsFunc(n.Type.Item.Choices, (*Type).isTag))
}

func (n *Node) sortedItems() (items []string) {
	for _, child := range n.Children {
		items = append(items, child.String())
	}
	slices.Sort(items)
	return items
}

func sameValue(a, b any) bool {
	switch x := a.(type) {
	case float64:
		const rounding = 1e-12
		y, ok := b.(float64)
		return ok && (x == y || math.Abs(x-y) <= rounding*min(math.Abs(x), math.Abs(y)))
	case *Callback:
		y, ok := b.(*Callback)
		return ok && x.Function == y.Function
	}
	return plain.Equal(a, b)
}
