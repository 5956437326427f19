package schema

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
)

// The verbs of an [Operation], as Lua spells them.
const (
	Set      = "set"
	Add      = "add"
	Multiply = "multiply"
	Append   = "append"
	Remove   = "remove"
)

var raw = &Type{Shape: Raw}

// PatchOperation is the type of an entry in the list that define.patch takes.
var PatchOperation = &Type{
	Shape: Record,
	Title: "PatchOperation",
	OneOf: []string{Set, Add, Multiply, Append, Remove},
	Fields: []Field{
		{
			Name:     "path",
			Type:     anyString,
			Doc:      "A field of the expanded form, as `runner show` prints it. A list's entry goes by position or by its `key`.",
			Required: true,
		},
		{Name: Set, Type: raw, Doc: "The new value."},
		{Name: Add, Type: raw, Doc: "Added to a number."},
		{Name: Multiply, Type: raw, Doc: "Multiplies a number."},
		{Name: Append, Type: raw, Doc: "An entry, or several, for the end of a list."},
		{Name: Remove, Type: raw, Doc: "True removes the field; a name, key or position removes that entry of it."},
	},
}

// Operation is one change of a patch. Its value is read once the type of its place is known.
type Operation struct {
	Path, Verb string
	Value      lua.LValue
	At         sandbox.Position
}

// Field returns the first step of the operation's path, which is a field of the definition itself.
func (op *Operation) Field() string {
	field, _, _ := strings.Cut(op.Path, ".")
	return field
}

// IsForbidden reports whether the operation is on a field of a definition that no patch may change.
func (op *Operation) IsForbidden(root *Node) bool {
	f := root.Type.Field(op.Field())
	return f != nil && f.Unpatchable
}

// RemovesEntry reports whether the operation removes an entry of its field, and not the field.
func (op *Operation) RemovesEntry() bool { return op.Verb == Remove && op.Value != lua.LTrue }

// Applied tells of an operation that changed a node.
type Applied struct {
	Feature, Verb string
	// Change is the operation as `runner show` prints it.
	Change string
	At     sandbox.Position
	// Of is the ID of the base that was patched, if the node is inherited with the change. Otherwise it is empty.
	Of string
}

// Operations reads the list of a patch, or a single operation.
func (r *Reader) Operations(v lua.LValue, at sandbox.Position) (operations []*Operation) {
	table, keys := r.tableOf(v)
	if table == nil {
		r.mismatch(&Type{Expects: `a list such as { { path = "cooldown", set = 1 } }`}, v, at)
		return nil
	}
	if keys.named && !keys.listed {
		table = value.List([]lua.LValue{v}, func(v lua.LValue) lua.LValue { return v })
	}

	for _, n := range r.Read(&Type{Shape: List, Item: PatchOperation}, table, at).Items() {
		for _, verb := range PatchOperation.OneOf {
			if given := n.Get(verb); given != nil {
				op := &Operation{Path: WithDots(n.Text("path")), Verb: verb, Value: As[lua.LValue](given), At: n.At}
				operations = append(operations, op)
			}
		}
	}
	return operations
}

// Patch applies an operation to a definition. It returns the node that it changed, or nil after a fault.
// The reader is that of the patching feature, whose ID goes into the node's history.
func (r *Reader) Patch(root *Node, op *Operation, feature string) *Node {
	r.path = []any{op.Path}
	target, found := r.resolve(root, op)
	if !found {
		return nil
	}
	if op.isForShortField(target.declared) {
		short := target.declared.Short
		declared := target.declared.Field(short).Type
		child := target.node.ensureChild(short, declared, target.node.Type.Field(short).Default, op.At)
		target = place{parent: target.node, node: child, declared: declared}
	}

	changed := target.node
	var change string
	switch {
	case op.Verb == Set:
		change = r.set(target, op)
	case op.Verb == Add, op.Verb == Multiply:
		change = r.calculate(target.node, op)
	case op.Verb == Append:
		change = r.appendTo(target.node, op)
	case op.RemovesEntry():
		change = r.removeFrom(target.node, op)
	default:
		change = "remove " + target.node.Label()
		target.parent.drop(target.node)
		changed = target.parent
	}
	if change == "" {
		return nil
	}
	changed.Patches = append(changed.Patches, Applied{Feature: feature, Verb: op.Verb, Change: change, At: op.At})
	return changed
}

// isForShortField reports whether an operation on a record with a short form is meant for that field, and not for the
// record as a whole. So adding 5 to an attribute adds 5 to its base.
func (op *Operation) isForShortField(t *Type) bool {
	if t.Short == "" || op.Value == lua.LTrue {
		return false
	}
	setsWhole := op.Verb == Set && (t.ShortList || op.Value.Type() == lua.LTTable)
	return !setsWhole
}

// CheckPatched reports the records that patches have left without a field they need.
func (r *Reader) CheckPatched(root *Node, at sandbox.Position) {
	root.Walk(func(path string, n *Node) {
		if n.Type.Shape != Record {
			return
		}
		var given []string
		for _, child := range n.Children {
			given = append(given, child.Label())
		}
		r.path = []any{path}
		r.checkComplete(&Node{Type: n.Type, At: at, Children: n.Children}, given)
	})
}

// Each of the following carries out one verb. It returns the text for [Applied.Change], or "" if nothing changed.

func (r *Reader) set(target place, op *Operation) (change string) {
	fresh := r.Read(target.declared, op.Value, op.At)
	if fresh == nil {
		return ""
	}
	target.node.Type = fresh.Type
	target.node.Value = fresh.Value
	target.node.Children = fresh.Children
	return "set " + fresh.String()
}

// calculate adds or multiplies. The result must still be in the field's range.
func (r *Reader) calculate(n *Node, op *Operation) (change string) {
	operand := r.Read(anyNumber, op.Value, op.At)
	if operand == nil {
		return ""
	}
	old, isNumber := n.Value.(float64)
	if !isNumber {
		r.fail(op.At, "", "set it, or lead the path on to a number", "cannot %s: the field is %s", op.Verb, n)
		return ""
	}

	result := old + As[float64](operand)
	if op.Verb == Multiply {
		result = float64(old * As[float64](operand))
	}
	fresh := r.Read(n.Type, lua.LNumber(result), op.At)
	if fresh == nil {
		return ""
	}
	n.Type = fresh.Type
	n.Value = result
	return op.Verb + " " + operand.String()
}

// appendTo adds entries to a list or a map. In a map, they replace those with the same keys.
func (r *Reader) appendTo(n *Node, op *Operation) (change string) {
	added := r.readAppended(n, op)
	if len(added) == 0 {
		return ""
	}

	change = "append"
	for _, item := range added {
		if key, isName := item.Key.(string); isName {
			n.drop(n.Get(key))
		}
		n.Children = append(n.Children, item)
		change += " " + item.String()
	}
	if n.Type.Shape != Map {
		n.renumber()
	}
	return change
}

// readAppended returns the entries that an operation appends. For a list of lists or of plain data, a table is one entry.
func (r *Reader) readAppended(n *Node, op *Operation) []*Node {
	t := n.Type
	switch {
	case t.Shape == Map, t.Shape == List && (t.Item.Shape != List || op.Value.Type() != lua.LTTable):
		return r.Read(t, op.Value, op.At).Items()
	case n.isList():
		if item := r.Read(cmp.Or(t.Item, anyData), op.Value, op.At); item != nil {
			return []*Node{item}
		}
	default:
		r.fail(op.At, "", "use set", "cannot append: the field is %s, and not a list", n)
	}
	return nil
}

func (r *Reader) removeFrom(n *Node, op *Operation) (change string) {
	if op.Value.Type() != lua.LTString && op.Value.Type() != lua.LTNumber {
		r.mismatch(&Type{Expects: "true to remove the field, or the name, key or position of one of its entries"}, op.Value, op.At)
		return ""
	}
	step := op.Value.String()
	entry := n.find(step, r.Feature)
	if entry == nil {
		r.fail(op.At, step, "it is "+n.String(), "there is no entry %q to remove", step)
		return ""
	}
	n.drop(entry)
	return "remove " + entry.String()
}

func (n *Node) drop(child *Node) {
	n.Children = slices.DeleteFunc(n.Children, func(c *Node) bool { return c == child })
	if n.isList() {
		n.renumber()
	}
}

// isList reports whether the node is a List, or a table of plain data whose keys are all numbers.
func (n *Node) isList() bool {
	isNamed := func(child *Node) bool {
		_, isIndex := child.Key.(float64)
		return !isIndex
	}
	return n.Type.Shape == List || n.Type.Shape == Data && n.Value == nil && !slices.ContainsFunc(n.Children, isNamed)
}
