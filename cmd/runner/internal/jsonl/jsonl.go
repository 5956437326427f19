// Package jsonl writes a world's plain data as JSON, one object a line.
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

// A script's tables can be deep, or hold one table many times over. What lies past these bounds is
// written as [cut].
const (
	deepest     = 32
	longestLine = term.LongestText
	cut         = term.CutMark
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

func appendValue(b []byte, value any, depth int) []byte {
	switch v := value.(type) {
	case Object:
		b = append(b, '{')
		for i := 0; i < len(v); i += 2 {
			b = appendValue(appendKey(b, v[i]), v[i+1], depth+1)
		}
		return append(b, '}')
	case List:
		b = append(b, '[')
		for _, item := range v {
			b = appendValue(appendComma(b), item, depth+1)
		}
		return append(b, ']')
	case Raw:
		return append(b, v...)
	case float64:
		// Outside this range encoding/json writes an exponent.
		if size := math.Abs(v); v == 0 || size >= 1e-6 && size < 1e21 {
			return strconv.AppendFloat(b, v, 'f', -1, 64)
		}
	case *plain.Table:
		return appendTable(b, v, depth)
	case geom.Vec3:
		return appendValue(b, Object{"x", v.X, "y", v.Y, "z", v.Z}, depth)
	case def.Entity:
		return strconv.AppendUint(b, v.ID(), 10)
	case plain.Handle:
		value = handleName(v)
	case string:
		if len(v) > longestLine {
			value = term.Cut(v)
		} else if !strings.ContainsFunc(v, needsCare) {
			return append(append(append(b, '"'), v...), '"')
		}
	}
	text, err := json.Marshal(value)
	if err != nil {
		return append(b, "null"...)
	}
	return append(b, text...)
}

func needsCare(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}

func appendTable(b []byte, t *plain.Table, depth int) []byte {
	if depth > deepest {
		return appendValue(b, cut, depth)
	}
	isList := t.Size() > 0 && t.Size() == t.Len()
	brackets := "{}"
	if isList {
		brackets = "[]"
	}
	b = append(b, brackets[0])
	for key, value := range t.All() {
		full := len(b) > longestLine
		if full {
			key, value = cut, cut
		}
		if isList {
			b = appendComma(b)
		} else {
			b = appendKey(b, key)
		}
		if b = appendValue(b, value, depth+1); full {
			break
		}
	}
	return append(b, brackets[1])
}

func appendKey(b []byte, key any) []byte {
	return append(appendValue(appendComma(b), Key(key), 0), ':')
}

func appendComma(b []byte) []byte {
	if last := b[len(b)-1]; last == '{' || last == '[' {
		return b
	}
	return append(b, ',')
}
