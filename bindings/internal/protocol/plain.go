package protocol

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// This file writes a world's plain data. Nothing in it fails: bytes that are not UTF-8 become U+FFFD, and what JSON
// cannot hold becomes null. The command line's package jsonl writes the same form, and a test there compares the two.

// A script's text can be of any size, and its tables can be deep or hold one table many times over. What lies past
// maxDepth levels or maxBytes bytes is written as cutMark.
const (
	maxDepth = 32
	maxBytes = 1 << 20
	cutMark  = "…"
)

// appendPlain adds a value, which is plain data or anything that encoding/json takes. Depth is the number of objects and
// arrays around it. What b holds already counts toward maxBytes.
func appendPlain(b []byte, value any, depth int) []byte {
	switch v := value.(type) {
	case float64:
		return appendNumber(b, v)
	case string:
		return appendString(b, v)
	case bool:
		return strconv.AppendBool(b, v)
	case *plain.Table:
		return appendTable(b, v, depth)
	case geom.Vec3:
		return appendVector(b, v)
	case def.Entity:
		return strconv.AppendUint(b, v.ID(), 10)
	case plain.Handle:
		return appendString(b, handleName(v))
	}
	return appendMarshalled(b, value)
}

// appendNumber adds a number as encoding/json writes it, or null if it is not finite.
func appendNumber(b []byte, n float64) []byte {
	size := math.Abs(n)
	// Nearly all are whole or have been rounded, and finding the shortest digits of any number is slow.
	if thousandths := math.Round(size * 1000); size < 1e9 && thousandths/1000 == size {
		return appendThousandths(b, math.Signbit(n), uint64(thousandths))
	}
	needsNoExponent := n == 0 || size >= 1e-6 && size < 1e21
	if needsNoExponent {
		return strconv.AppendFloat(b, n, 'f', -1, 64)
	}
	return appendMarshalled(b, n)
}

func appendThousandths(b []byte, isNegative bool, count uint64) []byte {
	if isNegative {
		b = append(b, '-')
	}
	b = strconv.AppendUint(b, count/1000, 10)
	rest := count % 1000
	if rest > 0 {
		b = append(b, '.')
	}
	for unit := uint64(100); rest > 0; unit /= 10 {
		b = append(b, '0'+byte(rest/unit))
		rest %= unit
	}
	return b
}

// appendString adds a text, after cutText.
func appendString(b []byte, text string) []byte {
	text = cutText(text)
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

// appendVector adds a vector, as an object with x, y and z.
func appendVector(b []byte, v geom.Vec3) []byte {
	b = appendNumber(append(b, `{"x":`...), v.X)
	b = appendNumber(append(b, `,"y":`...), v.Y)
	b = appendNumber(append(b, `,"z":`...), v.Z)
	return append(b, '}')
}

func appendMarshalled(b []byte, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		return append(b, null...)
	}
	return append(b, text...)
}

// appendTable adds an array if the table's keys are 1 to n, and otherwise an object. A nil table is an empty object.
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
			b = appendKey(b, keyName(key))
		}
		b = appendPlain(b, value, depth+1)
		if full {
			break
		}
	}
	return append(b, brackets[1])
}

// appendKey begins a member of the object that b ends in.
func appendKey(b []byte, key string) []byte {
	b = appendString(appendComma(b), key)
	return append(b, ':')
}

// appendComma adds a comma, unless b ends in the opening bracket of an object or an array.
func appendComma(b []byte) []byte {
	if len(b) > 0 && (b[len(b)-1] == '{' || b[len(b)-1] == '[') {
		return b
	}
	return append(b, ',')
}

// keyName returns the name that a table's key has in JSON.
func keyName(key any) string {
	switch k := key.(type) {
	case string:
		return k
	case def.Entity:
		return strconv.FormatUint(k.ID(), 10)
	case plain.Handle:
		return handleName(k)
	}
	return string(appendPlain(nil, key, 0))
}

func handleName(h plain.Handle) string {
	kind, serial := h.Identity()
	return fmt.Sprintf("%s#%d", kind, serial)
}

// cutText shortens a text of over maxBytes between two characters, and ends it with cutMark.
func cutText(text string) string {
	if len(text) <= maxBytes {
		return text
	}
	end := maxBytes
	for end > maxBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + cutMark
}
