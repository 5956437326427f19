package schema

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Vary is [Reader.Patch] for an operation that sets a field to some text, as --vary does. The text is read as the type
// that the field takes. Plain data has no schema to catch a slip, so there the field must exist, and keeps its type.
func (r *Reader) Vary(root *Node, op *Operation, feature string) *Node {
	r.path = []any{op.Path}
	target, found := r.resolve(root.Clone(), op)
	if !found {
		return nil
	}

	old := target.node
	shape := target.declared.Shape
	_, wasText := old.Value.(string)
	if shape == String || shape == Name || shape == Data && wasText {
		return r.Patch(root, op, feature)
	}

	text := op.Value.String()
	typed := *op
	typed.Value = literalOf(text)
	switch {
	case shape != Data:
	case old.Value == nil && len(old.Children) == 0:
		return r.fail(op.At, old.Label(), "it has "+target.siblings(), "there is no %q to patch", old.Label())
	case old.Value == nil || old.HoldsCode() || plain.TypeName(old.Value) != typed.Value.Type().String():
		return r.fail(op.At, text, fmt.Sprintf("it is %v now", old), "%s is of another type than the field", value.Describe(typed.Value))
	}
	return r.Patch(root, &typed, feature)
}

// siblings lists the other children of the place's parent, for a hint.
func (p place) siblings() string {
	var labels []string
	for _, child := range p.parent.Children {
		if child != p.node {
			labels = append(labels, child.Label())
		}
	}
	return cmp.Or(strings.Join(labels, ", "), "no parts")
}
