package plain

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// A table that is held twice is written twice, so a script can make a few small tables whose JSON would fill any
// memory. These bounds make that an error.
const (
	maxJSONBytes = 64 << 20
	maxJSONDepth = 1000
)

// MarshalJSON writes a table whose keys are just 1, 2, 3… as an array. Any other table, even an empty one, is an object
// in the table's order. A vector is {"x":1,"y":2,"z":3}, an entity is its ID, and any other handle is a string such as
// "effect#7". A key that is not a string is named as it would be written, so 2 becomes "2". Bytes that are not UTF-8
// become U+FFFD. This is the form that the command line's JSON has.
//
// It fails if two keys of one table get the same name, as 1 and "1" do, and if a table holds itself. It also fails
// beyond 1,000 levels or 64 MiB. The receiver is a value so that both a Table and a *Table marshal; [json.Marshal]
// writes a nil *Table as null.
func (t Table) MarshalJSON() ([]byte, error) {
	var w jsonWriter
	if err := w.table(&t); err != nil {
		return nil, err
	}
	return w.out, nil
}

// jsonWriter is the state of one call of MarshalJSON.
type jsonWriter struct {
	out []byte
	// open holds the tables that are being written, outermost first, and path the key that is being written in each.
	open []*Table
	path []any
}

// table writes a table as an array or an object.
func (w *jsonWriter) table(t *Table) error {
	if slices.Contains(w.open, t) {
		return w.errorHere("holds itself")
	}
	if len(w.open) == maxJSONDepth {
		return fmt.Errorf("plain: cannot write JSON: tables are nested more than %d deep", maxJSONDepth)
	}

	write := w.object
	if len(t.list) > 0 && len(t.entries) == 0 {
		write = w.array
	}
	w.open = append(w.open, t)
	err := write(t)
	w.open = w.open[:len(w.open)-1]
	return err
}

func (w *jsonWriter) array(t *Table) error {
	w.out = append(w.out, '[')
	for i, value := range t.list {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		if err := w.member(float64(i+1), value); err != nil {
			return err
		}
	}
	w.out = append(w.out, ']')
	return nil
}

func (w *jsonWriter) object(t *Table) error {
	w.out = append(w.out, '{')
	written := make(map[string]bool, t.Size())
	for key, value := range t.All() {
		name := jsonOf(keyName(key))
		if written[name] {
			return w.errorHere("has two keys that are both written as " + name)
		}
		if len(written) > 0 {
			w.out = append(w.out, ',')
		}
		written[name] = true

		w.out = append(w.out, name+":"...)
		if err := w.member(key, value); err != nil {
			return err
		}
	}
	w.out = append(w.out, '}')
	return nil
}

// member writes the value of one key of the innermost open table.
func (w *jsonWriter) member(key, value any) error {
	if inner, ok := value.(*Table); ok {
		w.path = append(w.path, key)
		if err := w.table(inner); err != nil {
			return err
		}
		w.path = w.path[:len(w.path)-1]
	} else {
		w.out = append(w.out, jsonOf(value)...)
	}
	if len(w.out) > maxJSONBytes {
		return fmt.Errorf("plain: cannot write JSON: it would be longer than %d MiB", maxJSONBytes>>20)
	}
	return nil
}

// errorHere returns an error that names the table which the path leads to.
func (w *jsonWriter) errorHere(problem string) error {
	if len(w.path) == 0 {
		return fmt.Errorf("plain: cannot write JSON: the table %s", problem)
	}
	names := make([]string, len(w.path))
	for i, key := range w.path {
		names[i] = keyName(key)
	}
	return fmt.Errorf("plain: cannot write JSON: the table at %s %s", strings.Join(names, "."), problem)
}

// keyName returns the name that a key has in an object.
func keyName(key any) string {
	if name, ok := key.(string); ok {
		return name
	}
	if h, ok := key.(Handle); ok {
		return fmt.Sprint(handleValue(h))
	}
	return jsonOf(key)
}

// handleValue returns the number or the string that stands for a handle.
func handleValue(h Handle) any {
	kind, serial := h.Identity()
	if kind == "entity" {
		return serial
	}
	return fmt.Sprintf("%s#%d", kind, serial)
}

// jsonOf returns the JSON of any plain value but a table.
func jsonOf(value any) string {
	switch v := value.(type) {
	case geom.Vec3:
		return fmt.Sprintf(`{"x":%s,"y":%s,"z":%s}`, jsonOf(v.X), jsonOf(v.Y), jsonOf(v.Z))
	case Handle:
		value = handleValue(v)
	}
	text, _ := json.Marshal(value) // Only a number that is not finite could fail, and Set refuses those.
	return string(text)
}
