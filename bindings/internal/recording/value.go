package recording

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Value is plain data.
type Value struct {
	Type    string    `cbor:"1,keyasint"`
	Text    string    `cbor:"2,keyasint,omitempty"`
	Numbers []float64 `cbor:"3,keyasint,omitempty"`
	Handle  [2]uint64 `cbor:"4,keyasint,omitzero"`
	// Pairs are a table's keys and values, in turn.
	Pairs []Value `cbor:"5,keyasint,omitempty"`
}

const deepestValue = 200

var errUnwieldy = errors.New("is too large or too deep")

// encodePayload returns a command's payload as an encoded [Value]. Its error completes "the payload of X".
func encodePayload(payload *plain.Table) ([]byte, error) {
	room := mostElements
	value, err := store(payload, 0, &room)
	encoded := must(encoding.Marshal(value))
	if len(encoded) > mostPayloadBytes {
		err = errUnwieldy
	}
	return encoded, err
}

// decodePayload is the inverse of encodePayload.
func decodePayload(encoded []byte) (*plain.Table, error) {
	if len(encoded) > mostPayloadBytes {
		return nil, fmt.Errorf("a payload %w", errUnwieldy)
	}
	var value Value
	if err := decoding.Unmarshal(encoded, &value); err != nil {
		return nil, err
	}
	payload, isTable := value.load().(*plain.Table)
	if !isTable {
		return nil, errors.New("a payload is no table of plain data")
	}
	return payload, nil
}

// store returns plain data as a Value. It takes one from room for each value within it.
func store(data any, depth int, room *int) (Value, error) {
	*room--
	if *room < 0 || depth > deepestValue {
		return Value{}, errUnwieldy
	}
	switch v := data.(type) {
	case bool:
		return Value{Type: fmt.Sprint(v)}, nil
	case string:
		return Value{Type: "string", Text: v}, nil
	case float64:
		return Value{Type: "number", Numbers: []float64{v}}, nil
	case geom.Vec3:
		return Value{Type: "vec3", Numbers: []float64{v.X, v.Y, v.Z}}, nil
	case def.Entity:
		return Value{Type: "entity", Handle: [2]uint64{uint64(v)}}, nil
	case def.TaskHandle:
		return Value{Type: "task", Handle: [2]uint64{uint64(v)}}, nil
	case def.BoxHandle:
		return Value{Type: "box", Handle: [2]uint64{uint64(v)}}, nil
	case def.ItemHandle:
		return Value{Type: "item", Text: v.Item, Handle: [2]uint64{v.Serial}}, nil
	case def.EffectHandle:
		return Value{Type: "effect", Handle: [2]uint64{v.Serial, uint64(v.Target)}}, nil
	case def.GrantHandle:
		return Value{Type: "grant", Handle: [2]uint64{v.Serial, uint64(v.Owner)}}, nil
	case *plain.Table:
		t := Value{Type: "table"}
		for key, value := range v.All() {
			for _, part := range [...]any{key, value} {
				stored, err := store(part, depth+1, room)
				if err != nil {
					return t, err
				}
				t.Pairs = append(t.Pairs, stored)
			}
		}
		return t, nil
	}
	return Value{}, fmt.Errorf("holds a %T, which cannot be stored", data)
}

// load returns the data, or nil if any of it is not plain.
func (v *Value) load() any {
	if slices.ContainsFunc(v.Numbers, func(n float64) bool { return !geom.IsFinite(n) }) {
		return nil
	}
	switch n := v.Numbers; {
	case v.Type == "true" || v.Type == "false":
		return v.Type == "true"
	case v.Type == "string":
		return v.Text
	case v.Type == "number" && len(n) == 1:
		return n[0]
	case v.Type == "vec3" && len(n) == 3:
		return geom.Vec3{X: n[0], Y: n[1], Z: n[2]}
	case v.Type == "entity":
		return def.Entity(v.Handle[0])
	case v.Type == "task":
		return def.TaskHandle(v.Handle[0])
	case v.Type == "box":
		return def.BoxHandle(v.Handle[0])
	case v.Type == "item":
		return def.ItemHandle{Item: v.Text, Serial: v.Handle[0]}
	case v.Type == "effect":
		return def.EffectHandle{Serial: v.Handle[0], Target: def.Entity(v.Handle[1])}
	case v.Type == "grant":
		return def.GrantHandle{Serial: v.Handle[0], Owner: def.Entity(v.Handle[1])}
	case v.Type == "table" && len(v.Pairs)%2 == 0:
		t := &plain.Table{}
		for pair := range slices.Chunk(v.Pairs, 2) {
			key, value := pair[0].load(), pair[1].load()
			if key == nil || value == nil || pair[0].Type == "table" || pair[0].Type == "vec3" {
				return nil
			}
			t.Set(key, value)
		}
		return t
	}
	return nil
}
