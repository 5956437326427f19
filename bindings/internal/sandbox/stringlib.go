package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = library{
	{"byte", Func(stringByte)},
	{"char", Func(stringChar)},
	{"find", Func(stringFind)},
	{"format", Func(stringFormat)},
	{"gfind", gmatchFunction},
	{"gmatch", gmatchFunction},
	{"gsub", Func(stringGsub)},
	{"len", Func(stringLen)},
	{"lower", changeCase('A', 'Z')},
	{"match", Func(stringMatch)},
	{"rep", Func(stringRep)},
	{"reverse", Func(stringReverse)},
	{"sub", Func(stringSub)},
	{"upper", changeCase('a', 'z')},
}

// gmatchFunction has two names, and scripts may compare them.
var gmatchFunction = Func(stringGmatch)

// bytesScannedPerInstruction is the price of work done a byte at a time.
const bytesScannedPerInstruction = 8

// fromStart turns a position that may count from the end into one that does not.
func fromStart(position int, s string) int {
	if position < 0 {
		return max(len(s)+position+1, 0)
	}
	return position
}

// slice is string.sub.
func slice(s string, first, last int) string {
	first = max(fromStart(first, s), 1)
	last = min(fromStart(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

// substring makes a value of a part of s. A small part is copied, so that it
// cannot keep alive a large string which the memory limit no longer sees.
func (t *thread) substring(s, part string) lua.LValue {
	if len(s) > 256 && len(part) < len(s)/2 {
		t.allocate(int64(len(part)))
		part = strings.Clone(part)
	}
	return lua.LString(part)
}

func stringByte(L *lua.LState) int {
	t := threadOf(L)
	s := t.stringArg(1)
	first := fromStart(t.optionalInt(2, 1), s)
	part := slice(s, first, t.optionalInt(3, first))
	t.reserveResults(len(part), "'byte'")
	for _, c := range []byte(part) {
		L.Push(boxInt(int(c)))
	}
	return len(part)
}

func stringChar(L *lua.LState) int {
	t := threadOf(L)
	text := make([]byte, L.GetTop())
	t.charge(int64(len(text)))
	for i := range text {
		code := t.intArg(i + 1)
		if code < 0 || code > 255 {
			t.badArgument(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return t.pushResults(lua.LString(text))
}

func stringLen(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(boxInt(len(t.stringArg(1))))
}

// bytesArg returns a copy of the first argument to work on.
func (t *thread) bytesArg() []byte {
	s := t.stringArg(1)
	t.charge(int64(len(s)) / bytesScannedPerInstruction)
	return []byte(s)
}

// changeCase makes a function that flips the case of the ASCII letters from first to last.
func changeCase(first, last byte) *lua.LFunction {
	return Func(func(L *lua.LState) int {
		t := threadOf(L)
		text := t.bytesArg()
		for i, c := range text {
			if c >= first && c <= last {
				text[i] ^= 'a' - 'A'
			}
		}
		return t.pushResults(lua.LString(text))
	})
}

func stringRep(L *lua.LState) int {
	t := threadOf(L)
	s, count := t.stringArg(1), t.intArg(2)
	if s == "" || count <= 0 {
		return t.pushResults(lua.LString(""))
	}
	t.allocateString(int64(min(float64(len(s))*float64(count), unlimited)))
	return t.pushResults(lua.LString(strings.Repeat(s, count)))
}

func stringReverse(L *lua.LState) int {
	t := threadOf(L)
	text := t.bytesArg()
	slices.Reverse(text)
	return t.pushResults(lua.LString(text))
}

func stringSub(L *lua.LState) int {
	t := threadOf(L)
	s := t.stringArg(1)
	return t.pushResults(t.substring(s, slice(s, t.intArg(2), t.optionalInt(3, -1))))
}
