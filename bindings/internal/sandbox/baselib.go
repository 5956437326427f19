package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
)

var baseLibrary = library{
	{"_VERSION", lua.LString("Lua 5.1")},
	{"assert", Func(baseAssert)},
	{"collectgarbage", Func(baseCollectGarbage)},
	{"error", Func(baseError)},
	{"getfenv", Func(baseGetFenv)},
	{"getmetatable", Func(baseGetMetatable)},
	{"ipairs", Func(baseIpairs)},
	{"load", Func(baseLoad)},
	{"loadstring", Func(baseLoadString)},
	{"module", Func(baseModule)},
	{"next", nextFunction},
	{"pairs", Func(basePairs)},
	{"pcall", Func(basePcall)},
	{"print", Func(basePrint)},
	{"rawequal", Func(baseRawEqual)},
	{"rawget", Func(baseRawGet)},
	{"rawset", Func(baseRawSet)},
	{"require", Func(baseRequire)},
	{"select", Func(baseSelect)},
	{"setfenv", Func(baseSetFenv)},
	{"setmetatable", Func(baseSetMetatable)},
	{"tonumber", Func(baseToNumber)},
	{"tostring", Func(baseToString)},
	{"type", Func(baseType)},
	{"unpack", Func(baseUnpack)},
	{"xpcall", Func(baseXpcall)},
}

var (
	nextFunction = Func(baseNext)
	ipairsStep   = Func(nextItem)
)

func baseAssert(L *lua.LState) int {
	t := threadOf(L)
	if lua.LVIsFalse(t.valueArg(1)) {
		t.raise("%s", t.optionalString(2, "assertion failed!"))
	}
	return L.GetTop()
}

// baseCollectGarbage does nothing, and its answers never vary.
func baseCollectGarbage(L *lua.LState) int {
	t := threadOf(L)
	switch option := t.optionalString(1, "collect"); option {
	case "step":
		return t.pushResults(lua.LTrue)
	case "collect", "count", "stop", "restart", "setpause", "setstepmul":
	default:
		t.badArgument(1, "invalid option '"+option+"'")
	}
	return t.pushResults(lua.LNumber(0))
}

func baseError(L *lua.LState) int {
	t := threadOf(L)
	if level := t.optionalInt(2, 1); level > 0 && isText(L.Get(1)) {
		message := t.stringArg(1)
		t.allocateString(int64(len(message)))
		panic(t.errorAt(level, message))
	}
	t.raiseValue(L.Get(1))
	return 0
}

func baseGetMetatable(L *lua.LState) int {
	t := threadOf(L)
	if ProxyOf(t.valueArg(1)) != nil {
		return t.pushResults(lua.LNil)
	}
	return t.pushResults(orNil(L.GetMetatable(L.Get(1))))
}

func baseSetMetatable(L *lua.LState) int {
	t := threadOf(L)
	table, meta := t.tableArg(1), L.Get(2)
	switch {
	case L.GetTop() < 2 || !isNil(meta) && meta.Type() != lua.LTTable:
		t.badArgument(2, "nil or table expected")
	case proxyIn(table) != nil || ProxyOf(meta) != nil:
		t.raise("this table belongs to the game and holds plain data, so it cannot have or be a metatable; " +
			"copy it into a table of your own")
	case !isNil(t.metamethod(table, "__metatable")):
		t.raise("cannot change a protected metatable")
	}
	t.checkOwn(table)
	table.Metatable = meta
	return t.pushResults(table)
}

func baseIpairs(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(ipairsStep, t.tableArg(1), lua.LNumber(0))
}

// nextItem is the iterator of ipairs.
func nextItem(L *lua.LState) int {
	t := threadOf(L)
	index := t.intArg(2) + 1
	if v := t.item(t.tableArg(1), index); !isNil(v) {
		return t.pushPair(boxInt(index), v)
	}
	return 0
}

func basePairs(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(nextFunction, t.tableArg(1), lua.LNil)
}

func baseNext(L *lua.LState) int {
	t := threadOf(L)
	if k, v := t.next(t.tableArg(1), t.argument(2)); !isNil(k) {
		return t.pushPair(k, v)
	}
	return t.pushResults(lua.LNil)
}

func baseRawEqual(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(lua.LBool(L.RawEqual(t.valueArg(1), t.valueArg(2))))
}

func baseRawGet(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(t.rawGet(t.tableArg(1), t.valueArg(2)))
}

func baseRawSet(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	key := t.valueArg(2)
	value := t.valueArg(3)
	if isNil(key) {
		e := t.errorAt(0, "table index is nil")
		e.nameNil(argumentSource(L, 2))
		panic(e)
	}
	t.checkNotGlobals(table, key)
	t.checkOwn(table)
	t.rawSet(table, key, value)
	return t.pushResults(table)
}

func baseSelect(L *lua.LState) int {
	t := threadOf(L)
	count := L.GetTop() - 1
	t.charge(int64(count) / slotsPerInstruction)
	if s, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(s), "#") {
		return t.pushResults(boxInt(count))
	}
	n := t.intArg(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		t.badArgument(1, "index out of range")
	}
	return max(count-n+1, 0)
}

// baseToNumber reads any number in base 10, and only whole ones in another base.
func baseToNumber(L *lua.LState) int {
	t := threadOf(L)
	var x float64
	var ok bool
	if base := t.optionalInt(2, 10); base == 10 {
		x, ok = t.toNumber(t.valueArg(1))
	} else {
		text := t.stringArg(1)
		if base < 2 || base > 36 {
			t.badArgument(2, "base out of range")
		}
		t.charge(int64(len(text)) / 4)
		x, ok = number.ParseBase(text, base)
	}
	if !ok {
		return t.pushResults(lua.LNil)
	}
	return t.pushResults(lua.LNumber(x))
}

func baseToString(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(t.toString(t.valueArg(1)))
}

// typeNames spares type an allocation.
var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for kind := range names {
		names[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return names
}()

func baseType(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(typeNames[t.valueArg(1).Type()])
}

func baseUnpack(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	first := t.optionalInt(2, 1)
	last := t.lastIndex(3, table)
	count := max(last-first+1, 0)
	t.reserveResults(count, "unpack")
	for i := first; i <= last; i++ {
		L.Push(t.item(table, i))
	}
	return count
}

// lastIndex reads an optional index that defaults to the table's length.
func (t *thread) lastIndex(n int, table *lua.LTable) int {
	if t.omitted(n) {
		return t.length(table)
	}
	return t.intArg(n)
}
