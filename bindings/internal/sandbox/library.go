package sandbox

import (
	"maps"
	"math"
	"sync"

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

// table returns a new table of the library's values.
func (l library) table() *lua.LTable { return l.addTo(NewTable(0, len(l))) }

var osLibrary = library{
	{"clock", Func(osClock)},
	{"time", Func(osTime)},
}

// standardLibrary is a library that scripts see as a table of its own.
type standardLibrary struct {
	name    string
	members library
	// model is built at its first use, which is after Verify. Copying it is quicker than filling a table.
	model func() *peek.Table
}

func newStandardLibrary(name string, members library) standardLibrary {
	model := sync.OnceValue(func() *peek.Table { return peek.Storage(members.table()) })
	return standardLibrary{name: name, members: members, model: model}
}

func (l standardLibrary) newTable() *lua.LTable {
	model := l.model()
	return newOrdered(maps.Clone(model.Strdict), model.Keys, model.K2i)
}

// standardLibraries is in the order of the globals.
var standardLibraries = []standardLibrary{
	newStandardLibrary("coroutine", coroutineLibrary),
	newStandardLibrary("debug", debugLibrary),
	newStandardLibrary("io", ioLibrary),
	newStandardLibrary("math", mathLibrary),
	newStandardLibrary("os", osLibrary),
	newStandardLibrary("package", packageLibrary),
	newStandardLibrary("string", stringLibrary),
	newStandardLibrary("table", tableLibrary),
}

// standardNames names each standard function. The libraries' functions refer to it, so an initializer would be a cycle.
var standardNames = map[*lua.LFunction]string{}

func init() {
	baseLibrary.recordNames("")
	for _, l := range standardLibraries {
		l.members.recordNames(l.name + ".")
	}
}

func (l library) recordNames(prefix string) {
	for _, entry := range l {
		if fn, ok := entry.value.(*lua.LFunction); ok {
			standardNames[fn] = prefix + entry.name
		}
	}
}

// StandardName returns the name of a standard function, such as "table.sort", or "" for any other.
func StandardName(fn *lua.LFunction) string { return standardNames[fn] }

// IsLibrary reports whether a name is one that package.loaded has from the start.
func IsLibrary(name string) bool {
	for _, l := range standardLibraries {
		if l.name == name {
			return true
		}
	}
	return name == "_G"
}

// openLibraries gives the State its own tables of the standard libraries, and its own metatable for strings.
func (s *State) openLibraries() {
	globals := baseLibrary.addTo(s.Globals())
	loaded := s.root.CreateTable(0, len(standardLibraries)+1)
	open := func(name string, table *lua.LTable) {
		globals.RawSetString(name, table)
		loaded.RawSetString(name, table)
	}
	open("_G", globals)
	for _, l := range standardLibraries {
		open(l.name, l.newTable())
	}

	s.packages = Packages{library: globals.RawGetString("package").(*lua.LTable), loaded: loaded}
	s.packages.library.RawSetString("loaded", loaded)
	s.packages.library.RawSetString("preload", s.root.CreateTable(0, 0))

	meta := stringArithmetic.addTo(s.root.CreateTable(0, len(stringArithmetic)+1))
	meta.RawSetString("__index", globals.RawGetString("string"))
	s.root.SetMetatable(lua.LString(""), meta)
}

// IsStringMethod reports whether strings have a method of this name.
func IsStringMethod(name string) bool {
	for _, entry := range stringLibrary {
		if entry.name == name {
			return true
		}
	}
	return false
}

func osClock(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(lua.LNumber(t.state.config.Clock()))
}

func osTime(L *lua.LState) int {
	t := threadOf(L)
	if !t.omitted(1) {
		t.badArgument(1, "there is no calendar here; os.time() gives whole seconds of game time")
	}
	return t.pushResults(lua.LNumber(math.Floor(t.state.config.Clock())))
}
