package sandbox

import (
	"maps"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// library lists values by name. A slice keeps the order of pairs fixed.
type library []struct {
	name  string
	value lua.LValue
}

func (l library) addTo(t *lua.LTable) *lua.LTable {
	for _, entry := range l {
		t.RawSetString(entry.name, entry.value)
	}
	return t
}

var osLibrary = library{
	{"clock", Func(osClock)},
	{"time", Func(osTime)},
}

var (
	newCoroutineTable = coroutineLibrary.maker()
	newMathTable      = mathLibrary.maker()
	newOSTable        = osLibrary.maker()
	newStringTable    = stringLibrary.maker()
	newTableTable     = tableLibrary.maker()
)

// maker returns what copies a table of the library, which is quicker than filling one.
func (l library) maker() func() *lua.LTable {
	model := peek.Storage(l.addTo(new(lua.LState).CreateTable(0, len(l))))
	return func() *lua.LTable { return newOrdered(maps.Clone(model.Strdict), model.Keys, model.K2i) }
}

func (s *State) openLibraries() {
	globals, text := baseLibrary.addTo(s.Globals()), newStringTable()
	library{
		{"_G", globals}, {"coroutine", newCoroutineTable()}, {"math", newMathTable()}, {"os", newOSTable()}, {"string", text}, {"table", newTableTable()},
	}.addTo(globals)
	meta := stringArithmetic.addTo(s.root.CreateTable(0, len(stringArithmetic)+1))
	meta.RawSetString("__index", text)
	s.root.SetMetatable(lua.LString(""), meta)
}

// IsStringMethod reports whether strings have a method of this name.
func IsStringMethod(name string) bool { return newStringTable().RawGetString(name) != lua.LNil }

func osClock(L *lua.LState) int {
	t := threadOf(L)
	return t.give(lua.LNumber(t.state.config.Clock()))
}

func osTime(L *lua.LState) int {
	t := threadOf(L)
	if !t.omitted(1) {
		t.badArgument(1, "there is no calendar here; os.time() gives whole seconds of game time")
	}
	return t.give(lua.LNumber(math.Floor(t.state.config.Clock())))
}
