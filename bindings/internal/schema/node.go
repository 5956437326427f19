package schema

import (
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

// Node is a value that was read against a type. Its getters may be called on nil, which is an absent field.
type Node struct {
	_ struct{} `snapshot:"fixed"`

	// implied marks a list that its author did not write, around the one record that they did.
	implied bool
	// sealed is set by [Node.Seal].
	sealed bool

	// Key is its name in its parent, or its place in a list as a float64 from 1.
	Key any
	// Type is never a union, but the choice that the value was read as.
	Type *Type
	At   sandbox.Position
	// From is the ID of the definition that it is inherited from, through any others. It is empty for a definition's own.
	From string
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
	_ struct{} `snapshot:"fixed"`

	Owner    any
	Function lua.LValue
}

// Get returns a child by its name, or nil.
func (n *Node) Get(name string) *Node {
	for _, child := range n.Items() {
		if child.Key == name {
			return child
		}
	}
	return nil
}

// Child returns a child by a key of any type, or nil.
func (n *Node) Child(key any) *Node {
	for _, child := range n.Items() {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Items returns the children.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// HoldsCode reports whether the node is a function, or has one below it.
func (n *Node) HoldsCode() bool {
	return As[*Callback](n) != nil || slices.ContainsFunc(n.Items(), (*Node).HoldsCode)
}

// Lacks reports whether a field was written, but is left out for a fault.
func (n *Node) Lacks(field string) bool { return n != nil && slices.Contains(n.Lost, field) }

// Label returns its key as text.
func (n *Node) Label() string { return labelOf(n.Key) }

func labelOf(key any) string {
	switch key := key.(type) {
	case string:
		return key
	case float64:
		return sandbox.FormatNumber(key)
	}
	return fmt.Sprint(key)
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

// Plain returns the node as plain data, without its functions. Plain data has no infinity, so that becomes "infinite".
func (n *Node) Plain() any {
	if n == nil {
		return nil
	}
	switch v := n.Value.(type) {
	case nil:
		return n.plainTable()
	case *Callback:
		return nil
	case float64:
		if !geom.IsFinite(v) {
			return "infinite"
		}
	}
	return n.Value
}

// plainTable returns the children as a table of plain data.
func (n *Node) plainTable() *plain.Table {
	// A large table fills far faster in the order of its keys.
	const large = 100
	children := n.Children
	if len(children) > large {
		children = slices.SortedStableFunc(slices.Values(children), func(a, b *Node) int {
			x, _ := a.Key.(string)
			y, _ := b.Key.(string)
			return strings.Compare(x, y)
		})
	}

	t := &plain.Table{}
	for _, child := range children {
		t.Set(child.Key, child.Plain())
	}
	return t
}

// Clone returns a deep copy, which is not sealed.
func (n *Node) Clone() *Node {
	c := *n
	c.sealed = false
	c.Patches = slices.Clone(n.Patches)
	c.Children = slices.Clone(n.Children)
	for i, child := range c.Children {
		c.Children[i] = child.Clone()
	}
	return &c
}

// renumber makes the keys of a list's entries their places again.
func (n *Node) renumber() {
	for i, child := range n.Children {
		child.Key = float64(i + 1)
	}
}

// String writes the node much as Lua would.
func (n *Node) String() string {
	switch v := n.Value.(type) {
	case nil:
		return n.tableString()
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

func (n *Node) tableString() string {
	if len(n.Children) == 0 {
		return "{}"
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		parts[i] = child.String()
		if child.Key != float64(i+1) {
			parts[i] = child.Label() + " = " + parts[i]
		}
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
