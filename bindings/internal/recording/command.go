package recording

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

var commandKinds = []runtime.CommandKind{
	KeyDown: runtime.KeyDown, KeyUp: runtime.KeyUp, Press: runtime.Press, Release: runtime.Release,
	ConfirmTarget: runtime.ConfirmTarget, CancelTarget: runtime.CancelTarget, Aim: runtime.Aim, Move: runtime.Move,
	Send: runtime.Send, Join: runtime.Join, Leave: runtime.Leave, ScaleCamera: runtime.ScaleCamera,
	GoAway: runtime.GoAway, ComeBack: runtime.ComeBack,
}

// numbers returns the fields of a command that its kind reads.
func numbers(c *runtime.Command) []*float64 {
	switch c.Kind {
	case runtime.Aim:
		return []*float64{&c.Yaw, &c.Pitch}
	case runtime.Move:
		return []*float64{&c.Direction.X, &c.Direction.Y, &c.Direction.Z}
	case runtime.ScaleCamera:
		return []*float64{&c.Scale}
	}
	return nil
}

// FromCommand returns a command as an input, without its tick and target. One of an unknown kind has Kind 0.
func FromCommand(c runtime.Command) (Input, error) {
	in := Input{Kind: Kind(max(slices.Index(commandKinds, c.Kind), 0)), Name: c.Name, Account: c.Account, SecretHash: c.SecretHash}
	in.On = (c.Kind == runtime.Join || c.Kind == runtime.ComeBack) && c.Joined != nil
	for _, n := range numbers(&c) {
		in.Numbers = append(in.Numbers, *n)
	}
	if c.Kind == runtime.Send && c.Payload != nil {
		room := mostElements
		value, err := store(c.Payload, 0, &room)
		if in.Payload = must(encoding.Marshal(value)); len(in.Payload) > mostPayloadBytes {
			err = errUnwieldy
		}
		if err != nil {
			return in, fmt.Errorf("the payload of %s %w", c.Name, err)
		}
	}
	return in, nil
}

// Command returns the command that an input is. It must be of such a kind.
func (in *Input) Command() (runtime.Command, error) {
	c := runtime.Command{
		Kind: commandKinds[in.Kind], Entity: def.Entity(in.Target.Entity), Name: in.Name, Account: in.Account, SecretHash: in.SecretHash,
	}
	fields := numbers(&c)
	if len(fields) != len(in.Numbers) {
		return c, errors.New("a command has the wrong count of numbers")
	}
	for i, field := range fields {
		*field = in.Numbers[i]
	}
	if in.Payload != nil {
		var value Value
		if len(in.Payload) > mostPayloadBytes {
			return c, fmt.Errorf("a payload %w", errUnwieldy)
		} else if err := decoding.Unmarshal(in.Payload, &value); err != nil {
			return c, err
		}
		if c.Payload, _ = value.load().(*plain.Table); c.Payload == nil {
			return c, errors.New("a payload is no table of plain data")
		}
	}
	return c, nil
}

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

// store takes one from room for each value.
func store(data any, depth int, room *int) (Value, error) {
	if *room--; *room < 0 || depth > deepestValue {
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
