package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// printCost keeps a printing loop from flooding the host.
const printCost = 100

// basePrint makes its line twice. The text that tostring gives is what the script pays for, and what takes serial
// numbers. The one that people read is free, so no game depends on how values are shown.
func basePrint(L *lua.LState) int {
	t := threadOf(L)
	t.spend(printCost)
	line := builder{thread: t}
	var shown []string
	for n := 1; n <= L.GetTop(); n++ {
		if n > 1 {
			line.write("\t")
		}
		text := ToString(L, L.Get(n))
		line.write(text)
		shown = append(shown, Readable(L, L.Get(n), text))
	}
	t.finishLine(string(line.result()), strings.Join(shown, "\t"))
	return 0
}

// FullWidth is about the most characters of one value that a person can read.
const FullWidth = 8 << 10

// Showing is free, so these keep a loop that prints within the limits on time and memory. Once a call has had
// plentyOfShowing, its values are cut to shortWidth. After mostShowing they are as tostring gives them.
const (
	plentyOfShowing = 1 << 20
	mostShowing     = 8 << 20
	shortWidth      = 120
)

// Readable returns a value as print shows it, given the text that tostring has made of it. It charges nothing.
func Readable(L *lua.LState, v lua.LValue, text string) string {
	s := Of(L)
	isObject := v.Type() == lua.LTTable || v.Type() == lua.LTUserData
	saysItself := v.Type() == lua.LTTable && HasToString(v)
	if !isObject || saysItself || s.config.Show == nil || s.meter.showing > mostShowing {
		return text
	}

	width := FullWidth
	if s.meter.showing > plentyOfShowing {
		width = shortWidth
	}
	shown, work := s.config.Show(L, v, width)
	s.meter.showing += work
	return shown
}

// HasToString reports whether a value is a table whose metatable has a __tostring.
func HasToString(v lua.LValue) bool { return !isNil(toStringOf(v)) }

func toStringOf(v lua.LValue) lua.LValue {
	if table, ok := v.(*lua.LTable); ok {
		if meta, ok := table.Metatable.(*lua.LTable); ok {
			return meta.RawGetString("__tostring")
		}
	}
	return lua.LNil
}
