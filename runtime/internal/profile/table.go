package profile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/portable"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The bounds of one feature's data for one account.
const (
	MostBytes = 256 << 10
	deepest   = 100
)

// EncodeTable returns the stored form of some data, or a fault that has the path of what a profile cannot hold.
// A table is two lists: its values at 1, 2, 3…, and its other keys and values in turn. A vector is a list of three.
func EncodeTable(data *plain.Table) ([]byte, error) {
	var f flattener
	flat, err := f.table(data)
	if err != nil {
		return nil, err
	}
	encoded := must(encoding.Marshal(flat))
	if len(encoded) > MostBytes {
		return nil, tooLarge(pathOf(heaviestKey(data)))
	}
	return encoded, nil
}

// flattener turns a table into lists.
type flattener struct {
	// path holds the keys that lead to the current value, and open the tables that they are in.
	path []any
	open []*plain.Table
	// leastBytes is less than the encoding will take. It stops the walk early, since a table that is held twice is
	// stored twice, and a few small ones could so fill any memory.
	leastBytes int
}

func (f *flattener) table(t *plain.Table) (any, error) {
	if slices.Contains(f.open, t) {
		return nil, pathOf(f.path).Fault("holds itself", "plain data cannot have a cycle")
	}
	if len(f.open) == deepest {
		return nil, pathOf(f.path[:1]).Fault(fmt.Sprintf("has tables nested more than %d deep", deepest), "keep flatter data")
	}

	f.open = append(f.open, t)
	list := make([]any, 0, t.Len())
	pairs := make([]any, 0, 2*(t.Size()-t.Len()))
	for key, value := range t.All() {
		isListed := len(list) < t.Len()
		if !isListed {
			flatKey, err := f.value(key)
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, flatKey)
		}

		f.path = append(f.path, key)
		flat, err := f.value(value)
		if err != nil {
			return nil, err
		}
		f.path = f.path[:len(f.path)-1]

		if isListed {
			list = append(list, flat)
		} else {
			pairs = append(pairs, flat)
		}
	}
	f.open = f.open[:len(f.open)-1]
	return []any{list, pairs}, nil
}

func (f *flattener) value(value any) (any, error) {
	text, _ := value.(string)
	f.leastBytes += 1 + len(text)
	if f.leastBytes > MostBytes {
		return nil, tooLarge(pathOf(f.path[:min(1, len(f.path))]))
	}

	// Adding zero makes the two zeros one, so that equal data has equal bytes.
	switch v := value.(type) {
	case float64:
		return v + 0, nil
	case geom.Vec3:
		return []any{v.X + 0, v.Y + 0, v.Z + 0}, nil
	case *plain.Table:
		return f.table(v)
	case plain.Handle:
		return nil, portable.HandleFault(v, pathOf(f.path))
	}
	return value, nil
}

func pathOf(keys []any) *portable.Path {
	path := portable.Root("profile")
	for _, key := range keys {
		path = path.In(key)
	}
	return path
}

func tooLarge(at *portable.Path) error {
	return at.Fault(fmt.Sprintf("takes the profile past its limit of %d KiB", MostBytes>>10), "keep less data")
}

// heaviestKey returns the path of the largest value in a table that can be flattened.
func heaviestKey(data *plain.Table) (path []any) {
	most := 0
	for key, value := range data.All() {
		var f flattener
		_, _ = f.value(value)
		if f.leastBytes > most {
			most = f.leastBytes
			path = []any{key}
		}
	}
	return path
}

var errMalformed = errors.New("a table is malformed")

// DecodeTable is the inverse of EncodeTable.
func DecodeTable(encoded []byte) (*plain.Table, error) {
	if len(encoded) > MostBytes {
		return nil, fmt.Errorf("a table is larger than %d KiB", MostBytes>>10)
	}
	var flat []any
	err := decoding.Unmarshal(encoded, &flat)
	if err != nil {
		return nil, err
	}
	return tableOf(flat, 1)
}

// tableOf returns the table of two lists, which is the last of depth tables that hold each other.
func tableOf(flat []any, depth int) (*plain.Table, error) {
	if len(flat) != 2 || depth > deepest {
		return nil, errMalformed
	}
	list, hasList := flat[0].([]any)
	pairs, hasPairs := flat[1].([]any)
	if !hasList || !hasPairs || len(pairs)%2 != 0 {
		return nil, errMalformed
	}

	t := &plain.Table{}
	for i, item := range list {
		value, err := valueOf(item, depth)
		if err != nil {
			return nil, err
		}
		t.Set(i+1, value)
	}
	for pair := range slices.Chunk(pairs, 2) {
		value, err := valueOf(pair[1], depth)
		if err != nil {
			return nil, err
		}
		if !isScalar(pair[0]) || t.Get(pair[0]) != nil {
			return nil, errMalformed
		}
		t.Set(pair[0], value)
	}
	return t, nil
}

func valueOf(flat any, depth int) (any, error) {
	if isScalar(flat) {
		return flat, nil
	}
	parts, _ := flat.([]any)
	if len(parts) != 3 {
		return tableOf(parts, depth+1)
	}
	x, hasX := parts[0].(float64)
	y, hasY := parts[1].(float64)
	z, hasZ := parts[2].(float64)
	if !hasX || !hasY || !hasZ {
		return nil, errMalformed
	}
	return geom.Vec3{X: x, Y: y, Z: z}, nil
}

func isScalar(flat any) bool {
	switch flat.(type) {
	case bool, float64, string:
		return true
	}
	return false
}
