package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/syntax"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Preview returns any of the script's values as one line of at most width characters, with a string in quotes. It runs
// no script code and changes nothing, so it may be called at any point of a call, or between two.
func (s *Script) Preview(v lua.LValue, width int) string {
	f := formatter{script: s, width: width}
	text := f.format(v)
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	if width < 1 {
		return ""
	}
	return fmt.Sprintf("%.*s…", width-1, text)
}

// Show is the sandbox's Config.Show, for a script or for plain Lua. A table inside the value is shown by its
// __tostring, unless that would change anything.
func Show(L *lua.LState, v lua.LValue, width int) (text string, work int) {
	state := sandbox.Of(L)
	script, _ := state.Host.(*Script)
	if script != nil && script.Host.pure.forDisplay && script.Host.pure.printed == nil {
		return "", 0 // what is printed for a display is dropped
	}
	f := formatter{script: script, state: state, width: width}
	text = f.format(v)
	return text, f.work + len(text)
}

// ShowResult returns a result of the console, given the text that tostring has made of it if it is no plain data.
func (s *Script) ShowResult(v lua.LValue, text string) string {
	// Only its number tells one function or coroutine from another.
	isNumbered := v.Type() == lua.LTFunction || v.Type() == lua.LTThread
	if text != "" && (isNumbered || sandbox.HasToString(v)) {
		return text
	}
	f := formatter{script: s, state: s.State, width: sandbox.FullWidth, brief: true}
	return f.format(v)
}

const (
	// deepest is how many tables within each other are opened.
	deepest = 12
	// workPerCharacter bounds the keys passed over and the instructions run, for each character of the width.
	workPerCharacter = 16
	// leastWork lets a narrow preview sort a table of ordinary size, and so begin as a wide one does.
	leastWork = 2048
	// longestToString is how many instructions one __tostring may take.
	longestToString = 10_000
)

// formatter writes one value much as Lua would be written. It passes its width only to close what it has opened.
type formatter struct {
	// script is nil in plain Lua, which has no world.
	script *Script
	// state runs __tostring, unless it is nil.
	state *sandbox.State
	width int
	// brief gives entities as in "Ada#3", and vectors to six digits.
	brief bool

	text strings.Builder
	used int // characters of text
	work int
	open []any // the tables that it is inside
}

func (f *formatter) format(v lua.LValue) string {
	f.value(f.unwrap(v))
	return f.text.String()
}

func (f *formatter) write(text string) {
	f.text.WriteString(text)
	f.used += utf8.RuneCountInString(text)
}

func (f *formatter) room() int { return max(f.width-f.used, 0) }

func (f *formatter) workLeft() int { return leastWork + workPerCharacter*f.width - f.work }

// value writes what [formatter.unwrap] has returned.
func (f *formatter) value(v any) {
	switch v := v.(type) {
	case nil:
		f.write("nil")
	case bool:
		f.write(strconv.FormatBool(v))
	case float64:
		f.write(sandbox.FormatNumber(v))
	case string:
		f.quote(v)
	case geom.Vec3:
		f.vector(v)
	case plain.Handle:
		f.write(f.handleText(v))
	case opaque:
		f.write(string(v))
	default:
		f.table(v)
	}
}

func (f *formatter) quote(text string) {
	start := fmt.Sprintf("%.*s", f.room(), text)
	if len(start) < len(text) {
		start += "…"
	}
	f.write(strconv.Quote(start))
}

func (f *formatter) vector(v geom.Vec3) {
	if f.brief {
		f.write(fmt.Sprintf("vec3(%.6g, %.6g, %.6g)", v.X, v.Y, v.Z))
	} else {
		f.write(value.FormatVector(v))
	}
}

func (f *formatter) table(t any) {
	switch {
	case slices.Contains(f.open, t):
		f.write("<cycle>")
	case f.ownText(t):
	case len(f.open) == deepest:
		f.write("{ … }")
	default:
		f.open = append(f.open, t)
		f.contents(t)
		f.open = f.open[:len(f.open)-1]
	}
}

// ownText writes what a table's __tostring gives, and reports whether it could.
func (f *formatter) ownText(t any) bool {
	table, isLua := t.(*lua.LTable)
	if !isLua || f.state == nil || f.workLeft() <= 0 || !sandbox.HasToString(table) {
		return false
	}
	text, cost, ok := f.state.TryToString(table, min(longestToString, f.workLeft()))
	f.work += cost
	if !ok {
		return false
	}
	start := fmt.Sprintf("%.*s", f.room(), text)
	f.write(start)
	if len(start) < len(text) {
		f.write("…")
	}
	return true
}

func (f *formatter) contents(t any) {
	list, keyed, hasMore := f.entries(t)
	entries := slices.Concat(list, keyed)
	if len(entries) == 0 && !hasMore {
		f.write("{}")
		return
	}

	separator := "{ "
	for i, e := range entries {
		if f.room() == 0 {
			hasMore = true
			break
		}
		f.write(separator)
		separator = ", "
		if i >= len(list) {
			f.key(e.key)
		}
		f.value(f.unwrap(e.value))
	}
	if hasMore {
		f.write(separator + "…")
	}
	f.write(" }")
}

func (f *formatter) key(key any) {
	if name, ok := key.(string); ok && len(name) <= f.width && syntax.IsName(name) {
		f.write(name + " = ")
		return
	}
	f.write("[")
	f.value(key)
	f.write("] = ")
}
