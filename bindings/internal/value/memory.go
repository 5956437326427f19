package value

import (
	"slices"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// What a script stores in the world is on no Lua heap, so its size is estimated here for the memory limit.

const (
	scalarBytes = 24 // for a key or a value, without a string's text
	tableBytes  = 200
	// liveBytes is for the Lua side of a table that a script has reached, and the collector's room for that.
	liveBytes = 600
	// largeRootBytes is how much must be written within a root before it is worth measuring.
	largeRootBytes = 512
)

// noteWrite counts a value that a script has stored. The root goes to the feature whose write makes it large.
func (l *liveTable) noteWrite(L *lua.LState, key, item any) {
	root, ok := l.root.Binding.(*liveTable)
	if !ok || root.written > largeRootBytes || root.keeper != nil { // the world counts what outlasts it
		return
	}
	root.written += estimate(key, nil) + estimate(item, nil)
	if root.written > largeRootBytes {
		root.filledBy = l.bridge.Writer(L)
		l.bridge.addLargeRoot(root.filledBy, l.root)
	}
}

func (b *Bridge) addLargeRoot(feature string, root *plain.Table) {
	if b.largeRoots == nil {
		b.largeRoots = map[string][]weak.Pointer[plain.Table]{}
	}
	roots := b.largeRoots[feature]
	if len(roots) == cap(roots) {
		// Leaving as much room again keeps these sweeps rare.
		roots = slices.DeleteFunc(roots, func(old weak.Pointer[plain.Table]) bool { return old.Value() == nil })
		roots = slices.Grow(roots, len(roots))
	}
	b.largeRoots[feature] = append(roots, weak.Make(root))
}

// HeldBytes estimates the bytes of the tables that a feature has filled, and of all else that it has made a world keep.
// The world may be nil.
func (b *Bridge) HeldBytes(feature string, w *runtime.World) int64 {
	seen := map[*plain.Table]bool{}
	var tables, others int64
	addTable := func(t *plain.Table) {
		if t != nil {
			tables += estimate(t, seen)
		}
	}
	if w != nil {
		others = w.Kept(feature, addTable)
	}
	for _, root := range b.largeRoots[feature] {
		addTable(root.Value())
	}
	return tables + others
}

// Bytes returns roughly how many bytes some plain data takes.
func Bytes(data any) int64 { return estimate(data, map[*plain.Table]bool{}) }

// estimate returns roughly how many bytes a value takes. A table that is in seen counts nothing. If seen is nil it does
// not look inside a table, and takes it to be large.
func estimate(v any, seen map[*plain.Table]bool) int64 {
	switch v := v.(type) {
	case string:
		return scalarBytes + int64(len(v))
	case *plain.Table:
		if seen == nil {
			return largeRootBytes
		}
		if seen[v] {
			return 0
		}
		seen[v] = true
		bytes := int64(tableBytes)
		if v.Binding != nil {
			bytes += liveBytes
		}
		for key, item := range v.All() {
			bytes += estimate(key, seen) + estimate(item, seen)
		}
		return bytes
	}
	return scalarBytes
}
