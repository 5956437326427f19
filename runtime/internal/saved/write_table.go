package saved

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Table refers to a table, which is written once however often it is held. Nil is the zero Ref.
func (w *Writer) Table(t *plain.Table) Ref {
	ref, begun := w.tables[t]
	switch {
	case t == nil || ref != 0:
		return ref
	case begun:
		w.fail("holds itself, and plain data cannot have a cycle")
		return 0
	case len(w.path) >= deepest:
		w.path = w.path[:0] // it is far too long for a message
		w.fail(fmt.Sprintf("has tables nested more than %d deep", deepest))
		return 0
	}
	w.tables[t] = 0

	var written Table
	depth := len(w.path)
	for key, value := range t.All() {
		w.path = append(w.path[:depth], key)
		if len(written.List) < t.Len() {
			written.List = append(written.List, w.value(value))
		} else {
			written.Pairs = append(written.Pairs, w.value(key), w.value(value))
		}
		if w.err != nil {
			return 0
		}
	}
	w.path = w.path[:depth]

	w.Tables = append(w.Tables, written)
	w.tables[t] = Ref(len(w.Tables))
	return w.tables[t]
}

// value returns a key or a value of a table in the form that [Table] describes.
func (w *Writer) value(value any) any {
	switch v := value.(type) {
	case bool, float64, string:
		return value
	case *plain.Table:
		return uint64(w.Table(v))
	case geom.Vec3:
		return []any{"vec3", v.X, v.Y, v.Z}
	case def.Entity:
		return []any{"entity", uint64(w.Entity(v))}
	case def.EffectHandle:
		return []any{"effect", uint64(w.Entity(v.Target)), v.Serial}
	case def.GrantHandle:
		return []any{"grant", uint64(w.Entity(v.Owner)), v.Serial}
	case def.ItemHandle:
		return []any{"item", v.Item, v.Serial}
	case def.BoxHandle:
		return []any{"box", uint64(v)}
	case def.TaskHandle:
		_, serial := v.Identity()
		return []any{"task", serial}
	}
	w.fail(fmt.Sprintf("is a %T, which a save cannot hold", value))
	return nil
}

// fail notes why the value at the current path cannot be written. Only the first failure is kept.
func (w *Writer) fail(problem string) {
	path := strings.Join(Map(w.path, func(key any) string { return fmt.Sprint(".", key) }), "")
	w.err = cmp.Or(w.err, fmt.Errorf("cannot save: %s%s %s", w.Subject(), path, problem))
}
