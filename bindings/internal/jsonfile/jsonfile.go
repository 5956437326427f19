// Package jsonfile reads a JSON file with its keys in order, and tells its faults by line.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MostDepth is how many lists and objects may lie within one another.
const MostDepth = 100

// Document is a file that has been read.
type Document struct {
	// Root, like each value within it, is nil, a bool, a finite float64, a string, a []any or an [Object].
	Root any
	// Values counts them all.
	Values int
	// Warnings has the first of each sort.
	Warnings []*Problem
}

// Object has each key once, in the order of the file.
type Object []Member

// Member is one entry of an [Object].
type Member struct {
	Key   string
	Value any
}

// Problem is what is wrong at a line, and its cure.
type Problem struct {
	Line          int
	Message, Hint string
}

// reader reads text that is known to be JSON.
type reader struct {
	Document
	text    []byte
	decoder *json.Decoder

	hasRepeatedKey, hasLostDigits bool
}

// Read reads UTF-8, or the encoding that a byte order mark names.
func Read(data []byte) (*Document, *Problem) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these decoders never fail
	r := &reader{text: text, decoder: json.NewDecoder(bytes.NewReader(text))}
	problem := r.check()
	if problem != nil {
		return nil, problem
	}
	r.decoder.UseNumber()
	r.Root, problem = r.value(0)
	if problem != nil {
		return nil, problem
	}
	return &Document{Root: r.Root, Values: r.Values, Warnings: r.Warnings}, nil
}

// check returns the first problem of the encoding or the syntax. The errors of a json.Decoder's tokens have no exact place.
func (r *reader) check() *Problem {
	offset := 0
	for line := range bytes.Lines(r.text) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return r.problemAt(offset, "the text is not UTF-8", "save the file as UTF-8")
		}
		offset += len(line)
	}
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(r.text, new(json.RawMessage))); ok {
		return r.explain(fault)
	}
	return nil
}

func (r *reader) problemAt(offset int, message, hint string) *Problem {
	return &Problem{Line: 1 + bytes.Count(r.text[:offset], []byte("\n")), Message: message, Hint: hint}
}

// problem returns one at the token that was read last.
func (r *reader) problem(message, hint string) *Problem {
	return r.problemAt(int(r.decoder.InputOffset()), message, hint)
}

func (r *reader) token() json.Token {
	token, _ := r.decoder.Token() // check has found no fault
	return token
}

// value reads the next value, which lies within so many lists and objects.
func (r *reader) value(depth int) (any, *Problem) {
	r.Values++
	switch token := r.token().(type) {
	case json.Number:
		return r.number(token.String())
	case json.Delim:
		if depth == MostDepth {
			return nil, r.problem(tooDeep, flatten)
		}
		if token == '[' {
			return r.list(depth + 1)
		}
		return r.object(depth + 1)
	default:
		return token, nil
	}
}

func (r *reader) list(depth int) (any, *Problem) {
	list := []any{}
	for r.decoder.More() {
		item, problem := r.value(depth)
		if problem != nil {
			return nil, problem
		}
		list = append(list, item)
	}
	r.token() // the closing bracket
	return list, nil
}

// object gives a repeated key its first place and its last value, as JavaScript does.
func (r *reader) object(depth int) (any, *Problem) {
	object := Object{}
	places := map[string]int{}
	for r.decoder.More() {
		key, _ := r.token().(string)
		place, isRepeated := places[key]
		if !isRepeated {
			place = len(object)
			places[key] = place
			object = append(object, Member{Key: key})
		} else if !r.hasRepeatedKey {
			r.hasRepeatedKey = true
			r.Warnings = append(r.Warnings, r.problem(fmt.Sprintf("%.60q is given twice, and the last counts", key), "remove one of them"))
		}
		v, problem := r.value(depth)
		if problem != nil {
			return nil, problem
		}
		object[place].Value = v
	}
	r.token() // the closing brace
	return object, nil
}

// number returns the float64 that is nearest to a number's text.
func (r *reader) number(text string) (any, *Problem) {
	const asText = "put it in quotes, to read it as text"
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, r.problem(fmt.Sprintf("the number %.40s is too large", text), asText)
	}
	// A long whole number is likely an ID, which is another one once it is rounded.
	const exactBelow = 1 << 53
	if math.Abs(x) < exactBelow || r.hasLostDigits || strings.ContainsAny(text, ".eE") {
		return x, nil
	}
	if rounded := strconv.FormatFloat(x, 'f', 0, 64); rounded != text {
		r.hasLostDigits = true
		message := fmt.Sprintf("%.40s has more digits than a number can hold, and reads as %.40s", text, rounded)
		r.Warnings = append(r.Warnings, r.problem(message, asText))
	}
	return x, nil
}
