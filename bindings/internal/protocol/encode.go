package protocol

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Encode returns the JSON of a message, with its "type". It panics if M is not in [Messages].
//
// The package has an encoder of its own because encoding/json fails on an infinite number, writes a nil slice as null,
// and knows nothing of plain data and its bounds.
func Encode[M any](message *M) []byte { return AppendMessage(nil, message) }

// AppendMessage is [Encode] into an empty buffer, for a caller that knows about how large the message will be.
func AppendMessage[M any](buffer []byte, message *M) []byte {
	b := appendType[M](buffer)
	b = AppendMembers(b, message)
	return append(b, '}')
}

// appendType opens the object of a message.
func appendType[M any](b []byte) []byte {
	body := reflect.TypeFor[M]()
	i := slices.IndexFunc(Messages, func(m MessageType) bool { return m.Body == body })
	if i < 0 {
		panic(fmt.Sprintf("protocol: %v is no message; add it to protocol.Messages", body))
	}
	return appendString(append(b, `{"type":`...), Messages[i].Name)
}

// EncodeValue returns the JSON of something that is less than a message.
func EncodeValue[T any](value *T) Encoded[T] {
	return encoderOf(reflect.TypeFor[T]())(nil, reflect.ValueOf(value).Elem(), 0)
}

// AppendMembers adds a struct's fields to the open object that b ends in. So one object can be put together from parts.
func AppendMembers[T any](b []byte, part *T) []byte {
	return appendMembers(b, membersOf(reflect.TypeFor[T]()), reflect.ValueOf(part).Elem(), 0)
}

// encoder appends a value of one type. Depth counts the objects and arrays around it, toward the bound on plain data.
type encoder func(b []byte, v reflect.Value, depth int) []byte

// member is a struct's field, ready to be written.
type member struct {
	Field
	key    string // quoted, and with its colon
	encode encoder
}

// Reflection works out once for each type how to write it.
var (
	encoders sync.Map // of reflect.Type to encoder
	members  sync.Map // of reflect.Type to []member
)

func encoderOf(t reflect.Type) encoder {
	known, ok := encoders.Load(t)
	if !ok {
		known, _ = encoders.LoadOrStore(t, newEncoder(t))
	}
	return known.(encoder)
}

func membersOf(t reflect.Type) []member {
	known, ok := members.Load(t)
	if !ok {
		known, _ = members.LoadOrStore(t, Each(FieldsOf(t), func(f Field) member {
			return member{Field: f, key: strconv.Quote(f.Name) + ":", encode: encoderOf(f.Type)}
		}))
	}
	return known.([]member)
}

// newEncoder panics for a type that the protocol has no form for.
func newEncoder(t reflect.Type) encoder {
	switch reflect.Zero(t).Interface().(type) {
	case def.Entity:
		return func(b []byte, v reflect.Value, _ int) []byte {
			return strconv.AppendUint(b, def.Entity(v.Uint()).ID(), 10)
		}
	case geom.Vec3:
		return func(b []byte, v reflect.Value, _ int) []byte {
			return appendVector(b, geom.Vec3{X: v.Field(0).Float(), Y: v.Field(1).Float(), Z: v.Field(2).Float()})
		}
	case *plain.Table:
		return func(b []byte, v reflect.Value, depth int) []byte {
			return appendTableOrNull(b, v.Interface().(*plain.Table), depth)
		}
	case Data:
		return func(b []byte, v reflect.Value, depth int) []byte {
			return appendPlain(b, v.Field(0).Interface(), depth)
		}
	case RequestID:
		return func(b []byte, v reflect.Value, depth int) []byte {
			return appendPlain(b, json.RawMessage(v.Bytes()), depth)
		}
	case NoResult:
		return func(b []byte, _ reflect.Value, _ int) []byte { return append(b, null...) }
	}
	switch t.Kind() {
	case reflect.Bool:
		return func(b []byte, v reflect.Value, _ int) []byte { return strconv.AppendBool(b, v.Bool()) }
	case reflect.Int, reflect.Int64:
		return func(b []byte, v reflect.Value, _ int) []byte { return strconv.AppendInt(b, v.Int(), 10) }
	case reflect.Uint64:
		return func(b []byte, v reflect.Value, _ int) []byte { return strconv.AppendUint(b, v.Uint(), 10) }
	case reflect.Float64:
		return func(b []byte, v reflect.Value, _ int) []byte { return appendNumber(b, v.Float()) }
	case reflect.String:
		return func(b []byte, v reflect.Value, _ int) []byte { return appendString(b, v.String()) }
	case reflect.Interface:
		return appendAny
	case reflect.Pointer:
		return pointerEncoder(encoderOf(t.Elem()))
	case reflect.Slice:
		return sliceEncoder(t)
	case reflect.Struct:
		return structEncoder(membersOf(t))
	}
	panic(fmt.Sprintf("protocol: a message cannot hold a %v; for a map, use ByName", t))
}

const null = "null"

func appendTableOrNull(b []byte, t *plain.Table, depth int) []byte {
	if t == nil {
		return append(b, null...)
	}
	return appendPlain(b, t, depth)
}

func appendAny(b []byte, v reflect.Value, depth int) []byte {
	if v.IsNil() {
		return append(b, null...)
	}
	return encoderOf(v.Elem().Type())(b, v.Elem(), depth)
}

func pointerEncoder(encodeTarget encoder) encoder {
	return func(b []byte, v reflect.Value, depth int) []byte {
		if v.IsNil() {
			return append(b, null...)
		}
		return encodeTarget(b, v.Elem(), depth)
	}
}

// sliceEncoder writes an array, except for a [Fragment] or a [ByName].
func sliceEncoder(t reflect.Type) encoder {
	if t.Elem().Kind() == reflect.Uint8 {
		// Bytes are JSON already.
		return func(b []byte, v reflect.Value, _ int) []byte { return append(b, v.Bytes()...) }
	}
	if dictionary, ok := reflect.Zero(t).Interface().(Dictionary); ok {
		return dictionaryEncoder(encoderOf(dictionary.ValueType()))
	}
	encodeItem := encoderOf(t.Elem())
	return func(b []byte, v reflect.Value, depth int) []byte {
		b = append(b, '[')
		for i := range v.Len() {
			b = appendComma(b)
			b = encodeItem(b, v.Index(i), depth+1)
		}
		return append(b, ']')
	}
}

func dictionaryEncoder(encodeValue encoder) encoder {
	return func(b []byte, v reflect.Value, depth int) []byte {
		b = append(b, '{')
		for i := range v.Len() {
			named := v.Index(i)
			b = appendKey(b, named.Field(0).String())
			b = encodeValue(b, named.Field(1), depth+1)
		}
		return append(b, '}')
	}
}

func structEncoder(members []member) encoder {
	return func(b []byte, v reflect.Value, depth int) []byte {
		b = append(b, '{')
		b = appendMembers(b, members, v, depth)
		return append(b, '}')
	}
}

func appendMembers(b []byte, members []member, v reflect.Value, depth int) []byte {
	for i := range members {
		m := &members[i]
		value := v.FieldByIndex(m.Index)
		if !m.omits(value) {
			b = m.appendKey(b)
			b = m.encode(b, value, depth+1)
		}
	}
	return b
}

func (m *member) appendKey(b []byte) []byte { return append(appendComma(b), m.key...) }

func (m *member) omits(value reflect.Value) bool {
	if !m.Optional {
		return false
	}
	if value.Kind() == reflect.Slice {
		return value.Len() == 0
	}
	return value.IsZero()
}
