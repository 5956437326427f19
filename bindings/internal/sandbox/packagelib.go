package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// defaultPath is what package.path starts as.
const defaultPath = "?.lua;?/init.lua"

var packageLibrary = library{
	{"config", lua.LString("/\n;\n?\n!\n-")},
	{"cpath", lua.LString("")},
	{"path", lua.LString(defaultPath)},
	{"seeall", Func(packageSeeAll)},
}

// Packages is the tables behind require. As in Lua, a script may change their contents, but assigning
// another table to package.loaded has no effect.
type Packages struct {
	library, loaded *lua.LTable
}

// Packages returns the State's own.
func (s *State) Packages() Packages { return s.packages }

// Loaded returns package.loaded[name], or a Go nil if that is nil or false.
func (p Packages) Loaded(name string) lua.LValue {
	v := p.loaded.RawGetString(name)
	if !isTrue(v) {
		return nil
	}
	return v
}

// SetLoaded sets package.loaded[name].
func (p Packages) SetLoaded(name string, v lua.LValue) { setEntry(p.loaded, lua.LString(name), v) }

// Path returns package.path, or its default if a script has made it something other than text.
func (p Packages) Path() string {
	path, ok := p.library.RawGetString("path").(lua.LString)
	if !ok {
		return defaultPath
	}
	return string(path)
}

// preloader returns the function in package.preload[name], or nil.
func (p Packages) preloader(name string) *lua.LFunction {
	preload, ok := p.library.RawGetString("preload").(*lua.LTable)
	if !ok {
		return nil
	}
	loader, _ := preload.RawGetString(name).(*lua.LFunction)
	return loader
}

// RunModule calls the function that makes a module, and returns the module: what the function returns, or else
// what it has put in package.loaded, or else true.
func RunModule(L *lua.LState, name string, loader *lua.LFunction) lua.LValue {
	RefuseLook(L, "be the first to require a module")
	packages := Of(L).packages
	before := packages.Loaded(name)
	L.Push(loader)
	L.Push(lua.LString(name))
	L.Call(1, 1)
	module := L.Get(-1)
	L.Pop(1)
	if !isNil(module) {
		return module
	}
	stored := packages.Loaded(name)
	if stored != nil && stored != before {
		return stored
	}
	return lua.LTrue
}

// RequireWithoutFile returns a module from package.loaded or package.preload, or a Go nil if neither has it.
func RequireWithoutFile(L *lua.LState, name string) lua.LValue {
	packages := Of(L).packages
	module := packages.Loaded(name)
	loader := packages.preloader(name)
	if module == nil && loader != nil {
		module = RunModule(L, name, loader)
		packages.SetLoaded(name, module)
	}
	return module
}

// baseRequire is for a State whose host gives it no files.
func baseRequire(L *lua.LState) int {
	t := threadOf(L)
	name := t.stringArg(1)
	module := RequireWithoutFile(L, name)
	if module == nil {
		t.raise("module '%s' not found; only a feature can require files", name)
	}
	return t.pushResults(module)
}

// baseModule is the older way to write a module: the rest of the file has the module's table as its globals.
func baseModule(L *lua.LState) int {
	t := threadOf(L)
	name := t.stringArg(1)
	packages := t.state.packages
	module, made := packages.Loaded(name).(*lua.LTable)
	if !made {
		module = t.globalTable(name)
		packages.SetLoaded(name, module)
	}
	if isNil(t.rawGet(module, lua.LString("_NAME"))) {
		t.rawSet(module, lua.LString("_M"), module)
		t.rawSet(module, lua.LString("_NAME"), lua.LString(name))
		t.rawSet(module, lua.LString("_PACKAGE"), lua.LString(name[:strings.LastIndex(name, ".")+1]))
	}
	caller, exact := t.frameAt(1)
	if caller == nil || !exact || caller.Fn.IsG {
		t.raise("'module' not called from a Lua function")
	}
	caller.Fn.Env = module
	for n := 2; n <= L.GetTop(); n++ {
		t.call(L.Get(n), module)
	}
	return 0
}

// globalTable returns the table at a path such as "a.b", and makes those on the way that are missing.
func (t *thread) globalTable(path string) *lua.LTable {
	table := t.state.Globals()
	for part := range strings.SplitSeq(path, ".") {
		t.charge(callCost)
		if isNil(t.rawGet(table, lua.LString(part))) {
			t.rawSet(table, lua.LString(part), t.L.CreateTable(0, 1))
		}
		inner, ok := t.rawGet(table, lua.LString(part)).(*lua.LTable)
		if !ok {
			t.raise("name conflict for module '%s'", path)
		}
		table = inner
	}
	return table
}

func packageSeeAll(L *lua.LState) int {
	t := threadOf(L)
	module := t.tableArg(1)
	if isNil(module.Metatable) {
		module.Metatable = L.CreateTable(0, 1)
	}
	// A protected metatable may be one that all States share.
	if !isNil(t.metamethod(module, "__metatable")) {
		t.raise("cannot change a protected metatable")
	}
	t.rawSet(module.Metatable.(*lua.LTable), lua.LString("__index"), t.state.Globals())
	return 0
}
