package schema

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// place is where the path of an operation leads.
type place struct {
	parent, node *Node
	// declared is the type that a new value there must have. It may be a union, of which the node has one choice.
	declared *Type
}

// resolve follows the path of an operation, and reports a step that leads nowhere. It makes the fields along the path
// that are allowed but absent.
func (r *Reader) resolve(root *Node, op *Operation) (target place, found bool) {
	target.node = root
	for steps := strings.Split(op.Path, "."); len(steps) > 0; steps = steps[1:] {
		parent := r.skipSingles(target.node, steps[0])
		steps = parent.joinDottedKey(steps)
		target = r.step(parent, steps[0], op, len(steps) == 1)
		if target.node == nil {
			return place{}, false
		}
	}
	return target, true
}

// skipSingles returns the node that a step applies to. A path may leave out a list that has only one record, as the
// author of the definition could.
func (r *Reader) skipSingles(n *Node, step string) *Node {
	wrapped := n.Get(n.Type.Wraps)
	if wrapped != nil && n.Type.Field(step) == nil && len(wrapped.Children) == 1 {
		n = wrapped
	}
	isSingle := n.Type.Shape == List && len(n.Children) == 1
	if isSingle && n.Type.Item.Field(step) != nil && n.find(step, r.Feature) == nil {
		return n.Children[0]
	}
	return n
}

// joinDottedKey makes one step of the first few, if together they are the key of a child, such as a tag.
func (n *Node) joinDottedKey(steps []string) []string {
	for joined := len(steps); joined > 1; joined-- {
		key := strings.Join(steps[:joined], ".")
		if n.Get(key) != nil {
			return append([]string{key}, steps[joined:]...)
		}
	}
	return steps
}

// step goes from a node to one of its children. After a fault, the place has no node.
func (r *Reader) step(parent *Node, step string, op *Operation, isLast bool) place {
	t := parent.Type
	field := t.Field(step)
	declared := cmp.Or(t.Item, anyData)
	if field != nil {
		declared = field.Type
	}

	n := parent.find(step, r.Feature)
	if n == nil {
		return place{parent: parent, node: r.addAbsent(parent, step, declared, op, isLast), declared: declared}
	}
	if field == nil && t.Open != nil {
		declared = t.Open
	}
	if declared.Shape == Action || t.Special[n.Label()] != nil {
		declared = n.Type
	}
	return place{parent: parent, node: n, declared: declared}
}

// addAbsent adds the child that a step names, if the operation may make it. Otherwise it reports the step, and
// returns nil.
func (r *Reader) addAbsent(parent *Node, step string, declared *Type, op *Operation, isLast bool) *Node {
	t := parent.Type
	field := t.Field(step)
	known := t.FieldNames()
	for _, child := range parent.Children {
		known = append(known, cmp.Or(child.Text(EntryKey), child.Label()))
	}
	meant := def.Suggest(step, known)

	isTable := declared.Shape == Record || declared.Shape == Map || declared.Shape == List || declared.TableOnly
	switch {
	case op.Verb == Remove || parent.Value != nil:
	case field != nil && (isLast || isTable):
		return parent.ensureChild(step, declared, field.Default, op.At)
	case t.Shape == Map && op.Verb == Set && (isLast || isTable):
		if key, ok := r.scalar(t.Key, lua.LString(step)).(string); ok {
			return parent.ensureChild(key, declared, nil, op.At)
		}
	case t.Shape == Data && op.Verb == Set && isLast && meant == "":
		return parent.ensureChild(step, declared, nil, op.At)
	}

	slices.Sort(known)
	hint := "it has " + cmp.Or(strings.Join(slices.Compact(known), ", "), "no parts")
	if field != nil {
		hint = "it is not set"
	} else if meant != "" {
		hint = didYouMean(meant)
	}
	return r.fail(op.At, step, hint, "there is no %q to patch", step)
}

// find returns the child that a step of a feature's patch names, or nil. A label or an [EntryKey] comes first. Failing
// that, a step may be an ID without its feature, or what an entry of a list names.
func (n *Node) find(step, feature string) *Node {
	isList := n.Type.Shape == List
	for _, child := range n.Children {
		if child.Label() == step || isList && child.Text(EntryKey) == step {
			return child
		}
	}
	for _, child := range n.Children {
		name := child.Label()
		if isList {
			name = child.entryName()
		}
		if isList && strings.EqualFold(name, step) || name == ID(feature, step) || strings.HasSuffix(name, ":"+step) {
			return child
		}
	}
	return nil
}

// entryName returns what an entry of a list names: itself, its short field, or the item or table of a loot entry.
func (n *Node) entryName() string {
	return cmp.Or(As[string](n), n.Text(n.Type.Short), n.Text("item"), n.Text("table"))
}

// ensureChild returns a field, which it adds with its default if it is absent.
func (n *Node) ensureChild(key string, t *Type, fallback any, at sandbox.Position) *Node {
	if n.Get(key) == nil {
		n.Children = append(n.Children, &Node{Key: key, Type: t, At: at, Value: fallback})
	}
	return n.Get(key)
}
