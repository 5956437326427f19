package specgen

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// number writes a number so that it reads back exactly.
func number(x float64) string {
	if text := strconv.FormatFloat(x, 'f', -1, 64); len(text) <= 24 {
		return text
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

func vector(v geom.Vec3) string {
	return fmt.Sprintf("vec3(%s, %s, %s)", number(v.X), number(v.Y), number(v.Z))
}

// quote writes a string of any bytes as Lua 5.1 reads it.
func quote(text string) string {
	mark := '"'
	if strings.Contains(text, `"`) && !strings.Contains(text, "'") {
		mark = '\''
	}
	var b strings.Builder
	b.WriteRune(mark)
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case unprintable(r):
			for _, c := range []byte(text[:size]) {
				fmt.Fprintf(&b, `\%03d`, c)
			}
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String() + string(mark)
}

func unprintable(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) }

// longString writes the text of a file, as it stands if long brackets can hold it.
func longString(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && unprintable(r) }) {
		return quote(text)
	}
	level := "="
	for strings.Contains(text+"]", "]"+level+"]") {
		level += "="
	}
	return "[" + level + "[\n" + text + "]" + level + "]"
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords   = strings.Fields(`
		and break do else elseif end false for function if in local nil not or repeat return then true until while`)
)

// key writes a name as the key of a table's field.
func key(name string) string {
	if identifier.MatchString(name) && !slices.Contains(keywords, name) {
		return name
	}
	return "[" + quote(name) + "]"
}

func table(items []string) string {
	if len(items) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

// fields writes a map as a table, on one line if that is short, and else for a line with an indent.
func fields[V any](m map[string]V, indent string, value func(V) string) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(m)) {
		items = append(items, key(name)+" = "+value(m[name]))
	}
	if line := table(items); len(line) <= 80 && !strings.Contains(line, "\n") {
		return line
	}
	return "{\n" + indent + "  " + strings.Join(items, ",\n"+indent+"  ") + ",\n" + indent + "}"
}

// files writes the files of several features, as use_world and world:reload take them.
func files(byFeature edits, indent string) string {
	return fields(byFeature, indent, func(files map[string][]byte) string { return folder(files, indent+"  ") })
}

// folder writes the files of one feature. One that is to be removed is false.
func folder(files map[string][]byte, indent string) string {
	return fields(files, indent, func(text []byte) string {
		if text == nil {
			return "false"
		}
		return longString(string(text))
	})
}

// argument writes an argument of an experience, which use_world turns back into text.
func argument(text string) string {
	x, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil && geom.IsFinite(x) && fmt.Sprint(x) == text
	if isNumber || text == "true" || text == "false" {
		return text
	}
	return quote(text)
}
