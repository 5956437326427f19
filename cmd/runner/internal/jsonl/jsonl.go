// Package jsonl writes a world's plain data as JSON, one object a line.
//
// Build an [Object], and [Write] it. The protocol gives plain data the same form, and a test compares the two.
package jsonl

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A script's tables can be deep, or hold one table many times over. What lies past maxDepth levels or maxBytes bytes is
// written as cutMark.
const (
	maxDepth = 32
	maxBytes = term.LongestText
	cutMark  = term.CutMark
)

// Object is keys and values in turn, in the order to write them. Keys are strings. Values are plain
// data, an Object, or anything that encoding/json takes.
type Object []any

// List is an array of the values that an [Object] may hold. A nil one is empty.
type List []any

// Raw is JSON already.
type Raw string

// Each returns the list of what a function makes of some items.
func Each[T, U any](items []T, convert func(T) U) (list List) {
	for _, item := range items {
		list = append(list, convert(item))
	}
	return list
}

// Event returns the fields of an event.
func Event(e *event.Event) (o Object) {
	for key, value := range e.Fields() {
		o = append(o, key, value)
	}
	return o
}

// Write writes an object on a line of its own.
func Write(out *term.Output, o Object) { out.Printf("%s\n", Encode(o)) }

// Encode returns a value as JSON. Bytes that are not UTF-8 become U+FFFD, and what JSON cannot hold
// becomes null.
func Encode(value any) []byte { return appendValue(nil, value, 0) }

// Key returns the name that a table's key has in JSON.
func Key(key any) string {
	switch k := key.(type) {
	case string:
		return k
	case plain.Handle:
		if _, isEntity := k.(def.Entity); !isEntity {
			return handleName(k)
		}
	}
	return string(Encode(key))
}

func handleName(h plain.Handle) string {
	kind, serial := h.Identity()
	return fmt.Sprintf("%s#%d", kind, serial)
}

// appendValue adds a value. Depth is the number of objects and arrays around it.
func appendValue(b []byte, value any, depth int) []byte {
	switch v := value.(type) {
	case Object:
		b = append(b, '{')
		for i := 0; i < len(v); i += 2 {
			b = appendKey(b, v[i])
			b = appendValue(b, v[i+1], depth+1)
		}
		return append(b, '}')
	case List:
		b = append(b, '[')
		for _, item := range v {
			b = appendComma(b)
			b = appendValue(b, item, depth+1)
		}
		return append(b, ']')
	case Raw:
		return append(b, v...)
	case float64:
		return appendNumber(b, v)
	case string:
		return appendString(b, v)
	case *plain.Table:
		return appendTable(b, v, depth)
	case geom.Vec3:
		return appendValue(b, Object{"x", v.X, "y", v.Y, "z", v.Z}, depth)
	case def.Entity:
		return strconv.AppendUint(b, v.ID(), 10)
	case plain.Handle:
		return appendString(b, handleName(v))
	}
	return appendMarshalled(b, value)
}

// appendNumber writes what encoding/json would, and takes a quicker way where that has no exponent.
func appendNumber(b []byte, n float64) []byte {
	size := math.Abs(n)
	if n == 0 || size >= 1e-6 && size < 1e21 {
		return strconv.AppendFloat(b, n, 'f', -1, 64)
	}
	return appendMarshalled(b, n)
}

func appendString(b []byte, text string) []byte {
	text = term.Cut(text)
	if strings.ContainsFunc(text, mayNeedEscape) {
		return appendMarshalled(b, text)
	}
	b = append(b, '"')
	b = append(b, text...)
	return append(b, '"')
}

func mayNeedEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}

func appendMarshalled(b []byte, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		return append(b, "null"...)
	}
	return append(b, text...)
}

// appendTable adds an array if the table's keys are 1 to n, and otherwise an object.
func appendTable(b []byte, t *plain.Table, depth int) []byte {
	if depth > maxDepth {
		return appendString(b, cutMark)
	}
	isArray := t.Size() > 0 && t.Size() == t.Len()
	brackets := "{}"
	if isArray {
		brackets = "[]"
	}
	b = append(b, brackets[0])
	for key, value := range t.All() {
		full := len(b) > maxBytes
		if full {
			key, value = cutMark, cutMark
		}
		if isArray {
			b = appendComma(b)
		} else {
			b = appendKey(b, key)
		}
		b = appendValue(b, value, depth+1)
		if full {
			break
		}
	}
	return append(b, brackets[1])
}

// appendKey begins a member of the object that b ends in.
func appendKey(b []byte, key any) []byte {
	b = appendComma(b)
	b = appendString(b, Key(key))
	return append(b, ':')
}

// appendComma adds a comma, unless b ends in the opening bracket of an object or an array.
func appendComma(b []byte) []byte {
	if last := b[len(b)-1]; last == '{' || last == '[' {
		return b
	}
	return append(b, ',')
}
