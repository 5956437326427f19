package schema

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// AddCopyRules says how nodes are copied. Types are shared, and so is what has been sealed.
func AddCopyRules(r *clone.Rules) {
	clone.Share[Type](r)
	clone.ShareIf(r, func(n *Node) bool { return n.sealed })
	clone.ShareIf(r, func(t *plain.Table) bool { return t.Binding == sealedTable{} })
}

// sealedTable is the Binding of a table in a definition. Scripts only ever get copies of those, so it needs no other.
type sealedTable struct{}

// SealTable promises that a definition's table, which may be nil, will not change again. The copies of a game then share it.
func SealTable(t *plain.Table) {
	if t != nil && t.Binding == nil {
		t.Binding = sealedTable{}
	}
}

// Seal promises that a tree, which may be nil, will not change again. The copies of a game then share each part of it that
// leads to no script. It reports whether the whole tree is such a part.
func (n *Node) Seal() bool {
	if n == nil || n.sealed {
		return true
	}
	isAlone := true
	switch v := n.Value.(type) {
	case *Callback, lua.LValue:
		isAlone = false
	case *plain.Table:
		SealTable(v)
	}
	for _, child := range n.Children {
		isAlone = child.Seal() && isAlone
	}
	n.sealed = isAlone
	return isAlone
}
