package value

import (
	"slices"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// What a script stores in the world is on no Lua heap, so its size is estimated here.

const (
	entryBytes = 48
	tableBytes = 200
	// faceBytes is for the face and Lua table of one that a script has reached, and the collector's room for them.
	faceBytes = 600
	// heavyBytes is how much must be written to a home before it is worth weighing.
	heavyBytes = 512
)

// wrote notes that a script stored a value in a face's home.
func (f *face) wrote(L *lua.LState, key, item any) {
	root, ok := f.home.Binding.(*face)
	if !ok || root.written > heavyBytes {
		return
	}
	if root.written += weigh(key, nil) + weigh(item, nil); root.written > heavyBytes {
		b, writer := f.bridge, f.bridge.Writer(L)
		if b.heavy == nil {
			b.heavy = map[string][]weak.Pointer[plain.Table]{}
		}
		homes := b.heavy[writer]
		if len(homes) == cap(homes) {
			homes = slices.DeleteFunc(homes, func(home weak.Pointer[plain.Table]) bool { return home.Value() == nil })
			homes = slices.Grow(homes, len(homes))
		}
		b.heavy[writer] = append(homes, weak.Make(f.home))
	}
}

// Weight estimates the bytes of the tables that a feature has filled, and of all else that it has made a world keep.
// The world may be nil.
func (b *Bridge) Weight(feature string, w *runtime.World) (bytes int64) {
	seen := map[*plain.Table]bool{}
	if w != nil {
		var tables int64
		bytes = w.Kept(feature, func(t *plain.Table) {
			if t != nil {
				tables += weigh(t, seen)
			}
		})
		bytes += tables
	}
	for _, home := range b.heavy[feature] {
		if t := home.Value(); t != nil {
			bytes += weigh(t, seen)
		}
	}
	return bytes
}

// weigh estimates a value's bytes. Without seen, it does not look inside tables.
func weigh(v any, seen map[*plain.Table]bool) (bytes int64) {
	switch v := v.(type) {
	case string:
		return entryBytes/2 + int64(len(v))
	case *plain.Table:
		if seen == nil {
			return heavyBytes
		}
		if !seen[v] {
			seen[v], bytes = true, tableBytes
			if v.Binding != nil {
				bytes += faceBytes
			}
			for key, item := range v.All() {
				bytes += weigh(key, seen) + weigh(item, seen)
			}
		}
		return bytes
	}
	return entryBytes / 2
}
