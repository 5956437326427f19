package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The base functions that compile code or change its globals.

// What compiling costs, in instructions.
const (
	compileCost        = 2000
	compileCostPerByte = 20
)

func baseLoadString(L *lua.LState) int {
	t := threadOf(L)
	source := t.stringArg(1)
	return t.load(source, t.optionalString(2, source))
}

// baseLoad compiles the pieces that a function returns, up to the first that is nil or empty.
func baseLoad(L *lua.LState) int {
	t := threadOf(L)
	reader := t.functionArg(1)
	name := t.optionalString(2, "=(load)")
	source := builder{thread: t}
	for {
		result, err := t.protectedCall(reader)
		if err != nil {
			return t.pushResults(lua.LNil, t.catch(err))
		}
		piece, ok := asString(result)
		switch {
		case !ok && !isNil(result):
			return t.pushResults(lua.LNil, lua.LString("reader function must return a string"))
		case piece == "":
			return t.load(string(source.result()), name)
		}
		source.write(piece)
	}
}

// load pushes the compiled function, or nil and the error.
func (t *thread) load(source, name string) int {
	t.charge(compileCost + compileCostPerByte*int64(len(source)))
	chunk, err := compile(chunkName(name), source, t.state.config.Limits)
	if err != nil {
		return t.pushResults(lua.LNil, err.Value)
	}
	fn := t.state.Load(chunk)
	fn.Env = t.state.environment
	return t.pushResults(fn)
}

// chunkName is how messages show a loaded chunk.
func chunkName(name string) string {
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:min(len(name), 200)]
	}
	end := min(len(name), 43)
	if i := strings.IndexAny(name[:end], "\r\n"); i >= 0 {
		end = i
	}
	if end < len(name) {
		name = name[:end] + "..."
	}
	return `[string "` + name + `"]`
}

// functionAtLevel returns the function at a level of the stack. Level 0, which stands for the thread, gives nil.
func (t *thread) functionAtLevel(level int) *lua.LFunction {
	if level < 0 {
		t.badArgument(1, "level must be non-negative")
	}
	f, exact := t.frameAt(level)
	switch {
	case level == 0:
		return nil
	case f == nil:
		t.badArgument(1, "invalid level")
	case !exact:
		t.raise("no function environment for tail call at level %d", level)
	}
	return f.Fn
}

func baseGetFenv(L *lua.LState) int {
	t := threadOf(L)
	fn, ok := L.Get(1).(*lua.LFunction)
	if !ok {
		fn = t.functionAtLevel(t.optionalInt(1, 1))
	}
	if fn == nil || fn.IsG {
		return t.pushResults(t.state.environment)
	}
	return t.pushResults(fn.Env)
}

// baseSetFenv changes the globals of a function. For level 0, it changes those of the chunks that are loaded from now on.
func baseSetFenv(L *lua.LState) int {
	t := threadOf(L)
	RefuseLook(L, "change the globals of a function")
	environment := t.tableArg(2)
	fn, ok := L.Get(1).(*lua.LFunction)
	if !ok {
		fn = t.functionAtLevel(t.intArg(1))
	}
	if fn == nil {
		t.state.environment = environment
		return 0
	}
	if fn.IsG {
		t.raise("'setfenv' cannot change environment of given object")
	}
	fn.Env = environment
	return t.pushResults(fn)
}
