// Package contract holds the protocol's other descriptions to the Go types of package protocol.
//
// [JavaScript] makes the playground's types, [Names] the list of what is promised, and [CheckManual] finds what the
// manual lacks. The package's tests write the first two to their files, and fail if anything is out of step.
package contract

import (
	"fmt"
	"reflect"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// kind is a kind of JSON value, as the list of names words it.
type kind string

const (
	boolean    kind = "boolean"
	number     kind = "number"
	text       kind = "string"
	vector     kind = "vector"
	requestID  kind = "number or string"
	data       kind = "table" // a feature's own, which is never null
	anything   kind = "any"
	nothing    kind = "null"
	gameEvent  kind = "event"
	object     kind = "object"
	list       kind = "array"
	dictionary kind = "dictionary"
)

// shape is the JSON that a Go type is written as.
type shape struct {
	kind     kind
	nullable bool
	// values are those that a string may have, or nil for any.
	values []string
	// item is what a list or a dictionary holds.
	item *shape
	// goType and fields are an object's. In a partial one, any field may be absent or null.
	goType  reflect.Type
	fields  []field
	partial bool
}

type field struct {
	name     string
	optional bool
	shape    *shape
}

// simpleKinds has the types that are not written as their Go kind suggests.
var simpleKinds = map[reflect.Type]kind{
	reflect.TypeFor[def.Entity]():         number,
	reflect.TypeFor[geom.Vec3]():          vector,
	reflect.TypeFor[*plain.Table]():       anything,
	reflect.TypeFor[protocol.Data]():      data,
	reflect.TypeFor[protocol.RequestID](): requestID,
	reflect.TypeFor[protocol.NoResult]():  nothing,
	reflect.TypeFor[protocol.Event]():     gameEvent,
}

// shapeOf panics for a type that the protocol has no form for.
func shapeOf(t reflect.Type) *shape {
	if simple, ok := simpleKinds[t]; ok {
		return &shape{kind: simple}
	}
	if t.Kind() == reflect.Pointer {
		s := shapeOf(t.Elem())
		s.nullable = true
		return s
	}
	switch zero := reflect.Zero(t).Interface().(type) {
	case protocol.Enum:
		return &shape{kind: text, values: zero.Values()}
	case protocol.Dictionary:
		return &shape{kind: dictionary, item: shapeOf(zero.ValueType())}
	case protocol.Fragment:
		held, partial := zero.Holds()
		s := shapeOf(held)
		s.partial = partial
		return s
	}
	switch t.Kind() {
	case reflect.Bool:
		return &shape{kind: boolean}
	case reflect.Int, reflect.Int64, reflect.Uint64, reflect.Float64:
		return &shape{kind: number}
	case reflect.String:
		return &shape{kind: text}
	case reflect.Interface:
		return &shape{kind: anything}
	case reflect.Slice:
		return &shape{kind: list, item: shapeOf(t.Elem())}
	case reflect.Map:
		return &shape{kind: dictionary, item: shapeOf(t.Elem())}
	case reflect.Struct:
		return &shape{kind: object, goType: t, fields: protocol.Each(protocol.FieldsOf(t), fieldOf)}
	}
	panic(fmt.Sprintf("the protocol has no form for a %v", t))
}

func fieldOf(f protocol.Field) field {
	s := shapeOf(f.Type)
	if f.Optional {
		s.nullable = false // a nil pointer is left out
	}
	return field{name: f.Name, optional: f.Optional, shape: s}
}

// innermost returns the shape itself, or what it holds if it is a list or a dictionary.
func (s *shape) innermost() *shape {
	for s.item != nil {
		s = s.item
	}
	return s
}

// marked returns the field's name, with a question mark if it is optional.
func (f field) marked() string {
	if f.optional {
		return f.name + "?"
	}
	return f.name
}
