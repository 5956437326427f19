package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

var tooDeep = fmt.Sprintf("lists and objects are nested over %d deep", MostDepth)

const (
	flatten = "flatten the data"
	spaces  = " \t\r\n"
)

// explain turns the library's error into a problem with a cure. It gives the column too, since editors save a whole map
// on one line.
func (r *reader) explain(fault *json.SyntaxError) *Problem {
	end := len(bytes.TrimRight(r.text, spaces))
	switch {
	case end == 0:
		return r.problemAt(0, "the file is empty", "write {} for no data")
	// The library reads a space after the end, to find out whether the last value is whole.
	case strings.HasPrefix(fault.Error(), "unexpected end"), int(fault.Offset) == len(r.text) && strings.Contains(fault.Error(), "' '"):
		return r.problemAt(end, "the file ends too soon", "close each string, list and object, or save it again")
	}

	offset := int(fault.Offset) - 1
	if strings.Contains(fault.Error(), "max depth") {
		return r.problemAt(offset, tooDeep, flatten)
	}
	found, _ := utf8.DecodeRune(r.text[offset:])
	before := bytes.TrimRight(r.text[:offset], spaces)
	hint := cure(found, before, fault.Error())
	if (found == ']' || found == '}') && bytes.HasSuffix(before, []byte(",")) && !strings.Contains(fault.Error(), "string escape") {
		offset = len(before) - 1
		found = ','
		hint = "remove the comma after the last entry"
	}
	column := 1 + utf8.RuneCount(r.text[bytes.LastIndexByte(r.text[:offset], '\n')+1:offset])
	return r.problemAt(offset, fmt.Sprintf("this is not JSON: unexpected %q in column %d", found, column), hint)
}

// cure returns the hint for a character that cannot follow some text. The library's message tells what it was reading.
func cure(found rune, before []byte, message string) string {
	isReading := func(part string) bool { return strings.Contains(message, part) }
	switch {
	case isReading("string literal"):
		return `close the string, or write a line break in it as \n and a tab as \t`
	case isReading("escape"):
		return `write a backslash as \\`
	case found == '<' && len(before) == 0:
		return "it looks like XML, so export it as JSON"
	case found == '/' || found == '#':
		return "remove the comment, since JSON has none"
	case strings.ContainsRune("'‘’“”„", found):
		return `use plain double quotes: "`
	case unicode.IsSpace(found) && found >= utf8.RuneSelf, unicode.Is(unicode.Cf, found):
		return "remove this invisible character"
	case isReading("after top-level"):
		return "a file holds one value: remove what follows it, or put all in a list"
	case isReading("after object key:value"), isReading("after array element"):
		return "put a comma between entries, and close a list with ] and an object with }"
	case isReading("after object key"):
		return "put a colon after the key"
	case isReading("object key"):
		return "put a key in double quotes here"
	}
	return "a value is a number such as -0.5, a string in double quotes, true, false, null, a list or an object"
}
