package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Node is a value that was read against a type. Its methods may be called on nil, which is an absent field.
type Node struct {
	// implied marks a list that its author did not write, around the one record that they did.
	implied bool

	// Key is its name in its parent, or its place in a list from 1.
	Key  any
	Type *Type
	At   sandbox.Position
	// Value is plain data or a *Callback. It is nil for a table, whose parts are the Children.
	Value    any
	Children []*Node
	// Lost names the fields or places that were written, perhaps misspelled, but are left out for a fault.
	Lost []string
	// Patches are the changes that other features made here, in order.
	Patches []Applied
}

// Callback is a Lua function, with the script that it must run in.
type Callback struct {
	Owner    any
	Function lua.LValue
}

// Get returns a child by its name.
func (n *Node) Get(name string) *Node {
	for _, child := range n.Items() {
		if child.Key == name {
			return child
		}
	}
	return nil
}

// Child returns a child by a key of any type.
func (n *Node) Child(key any) *Node {
	for _, child := range n.Items() {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// HoldsCode reports whether the node is a function, or has one below it.
func (n *Node) HoldsCode() bool {
	return As[*Callback](n) != nil || slices.ContainsFunc(n.Items(), (*Node).HoldsCode)
}

// Items returns the children.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Label returns its key as text.
func (n *Node) Label() string {
	if x, ok := n.Key.(float64); ok {
		return sandbox.FormatNumber(x)
	}
	return fmt.Sprint(n.Key)
}

// As returns a node's value, or the zero value if it is absent or of another type.
func As[T any](n *Node) (v T) {
	if n != nil {
		v, _ = n.Value.(T)
	}
	return v
}

// Text returns a field that is a string or a name.
func (n *Node) Text(field string) string { return As[string](n.Get(field)) }

// Number returns a field that is a number.
func (n *Node) Number(field string) float64 { return As[float64](n.Get(field)) }

// Int returns a field that is a whole number.
func (n *Node) Int(field string) int { return int(n.Number(field)) }

// Optional returns a field that is a number, or nil.
func (n *Node) Optional(field string) *float64 {
	if n.Get(field) == nil {
		return nil
	}
	return new(n.Number(field))
}

// Is reports whether a field is true.
func (n *Node) Is(field string) bool { return As[bool](n.Get(field)) }

// IsFalse reports whether a field is given, and false.
func (n *Node) IsFalse(field string) bool { return n.Get(field) != nil && n.Get(field).Value == false }

// Vector returns a field that is a vector.
func (n *Node) Vector(field string) geom.Vec3 { return As[geom.Vec3](n.Get(field)) }

// Choice returns the place of a field's word among those that it allows, or 0.
func (n *Node) Choice(field string) int {
	if child := n.Get(field); child != nil {
		return max(0, slices.Index(child.Type.Words, As[string](child)))
	}
	return 0
}

// Texts returns the items of a list of strings or names.
func (n *Node) Texts() (list []string) {
	for _, child := range n.Items() {
		list = append(list, As[string](child))
	}
	return list
}

// Plain returns the node as plain data, without its functions.
func (n *Node) Plain() any {
	if n == nil {
		return nil
	}
	if _, isCode := n.Value.(*Callback); isCode {
		return nil
	}
	if x, isNumber := n.Value.(float64); isNumber && !geom.IsFinite(x) {
		return "infinite"
	}
	if n.Value != nil {
		return n.Value
	}
	// A large table fills far faster in the order of its keys.
	t, children := &plain.Table{}, n.Children
	if len(children) > 100 {
		children = slices.SortedStableFunc(slices.Values(children), func(a, b *Node) int {
			x, _ := a.Key.(string)
			y, _ := b.Key.(string)
			return strings.Compare(x, y)
		})
	}
	for _, child := range children {
		t.Set(child.Key, child.Plain())
	}
	return t
}

// Table returns a field as a table of plain data, or nil.
func (n *Node) Table(field string) *plain.Table {
	t, _ := n.Get(field).Plain().(*plain.Table)
	return t
}

// Clone returns a deep copy.
func (n *Node) Clone() *Node {
	c := *n
	c.Patches, c.Children = slices.Clone(n.Patches), slices.Clone(n.Children)
	for i, child := range c.Children {
		c.Children[i] = child.Clone()
	}
	return &c
}

// Walk visits the node and all below it, parents first, each with its path from this one.
func (n *Node) Walk(visit func(path string, n *Node)) { n.walk("", visit) }

func (n *Node) walk(path string, visit func(string, *Node)) {
	if n == nil {
		return
	}
	visit(path, n)
	for _, child := range n.Children {
		child.walk(join(path, child.Label()), visit)
	}
}

func join(path, step string) string {
	if path == "" {
		return step
	}
	return path + "." + step
}

// Trail returns this node and those along a path from it, as far as they exist. It also returns the path
// as it was written, before faulty entries left its lists.
func (n *Node) Trail(path string) (trail []*Node, written string) {
	for {
		// A key may hold dots, as a tag does, so the longest one that fits is taken.
		var best *Node
		for _, child := range n.Children {
			if label := child.Label(); (path == label || strings.HasPrefix(path, label+".")) && (best == nil || len(label) > len(best.Label())) {
				best = child
			}
		}
		if trail = append(trail, n); best == nil || path == "" {
			return trail, strings.TrimSuffix(join(written, path), ".")
		}
		label := best.Label()
		path = strings.TrimPrefix(path[len(label):], ".")
		if place, ok := best.Key.(float64); ok && n.Type.Kind == List {
			for _, lost := range n.Lost {
				if gap, _ := strconv.ParseFloat(lost, 64); gap <= place {
					place++
				}
			}
			label = sandbox.FormatNumber(place)
		}
		if unwritten := best.implied && len(best.Children) == 1 || n.implied && len(n.Children) == 1; !unwritten {
			written = join(written, label)
		}
		n = best
	}
}

// Spelling returns the first node at or below this one whose key or value is a word, or else this one.
func (n *Node) Spelling(word string) *Node {
	var spelled *Node
	n.Walk(func(_ string, below *Node) {
		if word != "" && spelled == nil && (below.Value == word || below.Key == word) {
			spelled = below
		}
	})
	return cmp.Or(spelled, n)
}

// Lacks reports whether a field was written, but is left out for a fault.
func (n *Node) Lacks(field string) bool { return n != nil && slices.Contains(n.Lost, field) }

// String writes the node much as Lua would.
func (n *Node) String() string {
	switch v := n.Value.(type) {
	case nil:
		parts := make([]string, len(n.Children))
		for i, child := range n.Children {
			if parts[i] = child.String(); child.Key != float64(i+1) {
				parts[i] = child.Label() + " = " + parts[i]
			}
		}
		if len(parts) == 0 {
			return "{}"
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case float64:
		return sandbox.FormatNumber(v)
	case string:
		return strconv.Quote(v)
	case geom.Vec3:
		return value.FormatVector(v)
	case *Callback:
		return "function"
	}
	return fmt.Sprint(n.Value)
}
