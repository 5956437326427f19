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

// standardLibraries lists those that are a table of their own, in the order of the globals.
var standardLibraries = []struct {
	name     string
	newTable func() *lua.LTable
}{
	{"coroutine", coroutineLibrary.maker()},
	{"debug", debugLibrary.maker()},
	{"io", ioLibrary.maker()},
	{"math", mathLibrary.maker()},
	{"os", osLibrary.maker()},
	{"package", packageLibrary.maker()},
	{"string", newStringTable},
	{"table", tableLibrary.maker()},
}

var newStringTable = stringLibrary.maker()

// standardNames names each standard function. It is filled once the libraries, which need it, exist.
var standardNames = map[*lua.LFunction]string{}

func init() {
	name := func(prefix string, table *lua.LTable) {
		for k, v := RawNext(table, lua.LNil); !isNil(k); k, v = RawNext(table, k) {
			if fn, ok := v.(*lua.LFunction); ok {
				standardNames[fn] = prefix + k.String()
			}
		}
	}
	name("", baseLibrary.maker()())
	for _, l := range standardLibraries {
		name(l.name+".", l.newTable())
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

// maker returns what copies a table of the library, which is quicker than filling one.
func (l library) maker() func() *lua.LTable {
	model := peek.Storage(l.addTo(new(lua.LState).CreateTable(0, len(l))))
	return func() *lua.LTable { return newOrdered(maps.Clone(model.Strdict), model.Keys, model.K2i) }
}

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
