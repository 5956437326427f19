package protocol

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Field is a field of one of this package's structs, as JSON has it.
type Field struct {
	Name string
	Type reflect.Type
	// Optional is set by omitempty.
	Optional bool
	// Index leads to it through any embedded structs, as for [reflect.Value.FieldByIndex].
	Index []int
}

// FieldsOf lists a struct's fields in their order. It panics if one has no json tag.
func FieldsOf(t reflect.Type) (fields []Field) {
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous {
			continue
		}
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" {
			panic(fmt.Sprintf("protocol: %v.%s needs a json tag", t, f.Name))
		}
		fields = append(fields, Field{Name: name, Type: f.Type, Optional: options == "omitempty", Index: slices.Clone(f.Index)})
	}
	return fields
}

// Encoded is the JSON of a T, made ahead so that several messages can share it.
type Encoded[T any] []byte

// Delta is the JSON of those fields of a T that have changed. Each replaces the old value whole, and null removes it.
type Delta[T any] []byte

// Fragment is an [Encoded] or a [Delta].
type Fragment interface {
	// Holds returns T, and whether only some of its fields may be there.
	Holds() (t reflect.Type, partial bool)
}

// Holds implements [Fragment].
func (Encoded[T]) Holds() (reflect.Type, bool) { return reflect.TypeFor[T](), false }

// Holds implements [Fragment].
func (Delta[T]) Holds() (reflect.Type, bool) { return reflect.TypeFor[T](), true }

// ByName is an object whose keys are not fixed, in the order to write them.
type ByName[T any] []Named[T]

// Named is a member of a [ByName].
type Named[T any] struct {
	Name  string
	Value T
}

// Dictionary is a [ByName].
type Dictionary interface {
	// ValueType returns T.
	ValueType() reflect.Type
}

// ValueType implements [Dictionary].
func (ByName[T]) ValueType() reflect.Type { return reflect.TypeFor[T]() }
