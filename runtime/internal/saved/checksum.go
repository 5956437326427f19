package saved

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Checksum returns a hash of all that a save holds, as 16 hex digits. It walks the types, so a field counts as soon as
// it exists, unless it is tagged `checksum:"-"`. A field at its zero is left out, and fields go by name, so neither a
// new field that a game does not use nor a new order of fields changes the result.
//
// Recordings hold checksums, so a change to the result takes a new ChecksumVersion in bindings/internal/recording.
func (w *World) Checksum() string {
	s := &summer{counted: map[reflect.Type][]countedField{}, hash: sha256.New()}
	s.hash.Write(s.value(nil, reflect.ValueOf(w)))
	return fmt.Sprintf("%x", s.hash.Sum(nil)[:8])
}

// summer works out one checksum.
type summer struct {
	// counted holds, for each type of struct that it has met, the fields that count, sorted by name.
	counted map[reflect.Type][]countedField
	// hash takes the bytes as they come, since those of a large world would fill a hundred megabytes.
	hash hash.Hash
	// openMaps counts the maps that are being read, whose bytes must wait to be sorted.
	openMaps int
}

type countedField struct {
	name  string
	index int
}

// drain passes the bytes so far on to the hash, if they are many and in their final order. It returns those that are left.
func (s *summer) drain(pending []byte) []byte {
	const worthwhile = 16 << 10
	if len(pending) < worthwhile || s.openMaps > 0 {
		return pending
	}
	s.hash.Write(pending)
	return pending[:0]
}

// value appends a form of a value that no other value of its type has.
func (s *summer) value(to []byte, v reflect.Value) []byte {
	switch {
	case v.CanInt():
		return binary.AppendVarint(to, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(to, v.Uint())
	case v.CanFloat():
		return binary.BigEndian.AppendUint64(to, math.Float64bits(v.Float()+0)) // adding zero makes the two zeros one
	}
	switch v.Kind() {
	case reflect.Bool:
		return appendBool(to, v.Bool())
	case reflect.String:
		return appendString(to, v.String())
	case reflect.Pointer, reflect.Interface:
		return s.target(to, v)
	case reflect.Slice, reflect.Array:
		to = binary.AppendUvarint(to, uint64(v.Len()))
		for i := range v.Len() {
			to = s.drain(s.value(to, v.Index(i)))
		}
		return to
	case reflect.Map:
		return s.entries(to, v)
	case reflect.Struct:
		return s.fields(to, v)
	}
	panic(fmt.Sprintf("saved: a save cannot hold a %v", v.Type()))
}

// target appends what a pointer or an interface holds. A table's values may be of any kind, so that goes first.
func (s *summer) target(to []byte, v reflect.Value) []byte {
	to = appendString(to, v.Elem().Kind().String())
	if v.IsNil() {
		return to
	}
	return s.value(to, v.Elem())
}

// entries appends those of a map, in an order that does not depend on the map's.
func (s *summer) entries(to []byte, v reflect.Value) []byte {
	var entries [][]byte
	s.openMaps++
	for key, value := range v.Seq2() {
		entries = append(entries, s.value(s.value(nil, key), value))
	}
	s.openMaps--
	slices.SortFunc(entries, bytes.Compare)
	to = binary.AppendUvarint(to, uint64(len(entries)))
	return append(to, slices.Concat(entries...)...)
}

// fields appends the name and value of each field that counts, and then an empty name.
func (s *summer) fields(to []byte, v reflect.Value) []byte {
	for _, field := range s.countedIn(v.Type()) {
		if value := v.Field(field.index); !isEmpty(value) {
			to = appendString(to, field.name)
			to = s.value(to, value)
		}
	}
	return appendString(to, "")
}

func (s *summer) countedIn(t reflect.Type) []countedField {
	fields, known := s.counted[t]
	if !known {
		fields = countedFields(t)
		s.counted[t] = fields
	}
	return fields
}

func countedFields(t reflect.Type) (fields []countedField) {
	for field := range t.Fields() {
		if field.Tag.Get("checksum") != "-" {
			fields = append(fields, countedField{name: field.Name, index: field.Index[0]})
		}
	}
	slices.SortFunc(fields, func(a, b countedField) int { return strings.Compare(a.name, b.name) })
	return fields
}

// isEmpty reports whether a value is zero, a list or map with nothing in it, or a struct of such.
func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Struct:
		for i := range v.NumField() {
			if !isEmpty(v.Field(i)) {
				return false
			}
		}
		return true
	}
	return v.IsZero()
}

func appendString(to []byte, text string) []byte {
	to = binary.AppendUvarint(to, uint64(len(text)))
	return append(to, text...)
}

func appendBool(to []byte, set bool) []byte {
	if set {
		return append(to, 1)
	}
	return append(to, 0)
}
