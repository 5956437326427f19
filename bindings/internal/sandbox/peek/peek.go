// Package peek reaches the few private parts of gopher-lua that the sandbox
// needs: call frames, registers, the interpreter's loop and operations, and a table's storage.
//
// It holds all of the project's unsafe access to gopher-lua. Its structs mirror
// gopher-lua's, and [Init] compares each with the real one, so that a gopher-lua
// that differs is an error and never corrupts memory.
package peek

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Frame is one activation of a function. It is valid until that returns.
type Frame struct {
	Idx        int // frames below this one on its thread
	Fn         *lua.LFunction
	Parent     *Frame
	Pc         int // the next instruction
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int // results that the caller wants, or lua.MultRet
	TailCall   int // frames that tail calls have replaced with this one
}

// Table is the storage of a lua.LTable.
type Table struct {
	Metatable lua.LValue
	Array     []lua.LValue // the whole keys from 1 on, but for those that package indexed keeps in Dict
	Dict      map[lua.LValue]lua.LValue
	Strdict   map[string]lua.LValue
	Keys      []lua.LValue       // the other keys of both maps, deleted ones too, oldest first
	K2i       map[lua.LValue]int // index into Keys
}

// at returns a private field of a thread.
func at[T any](L *lua.LState, offset uintptr) *T { return (*T)(unsafe.Add(unsafe.Pointer(L), offset)) }

// Top returns the innermost frame of a thread, or nil if it has none.
func Top(L *lua.LState) *Frame { return *at[*Frame](L, frameOffset) }

// Continue runs a thread from its innermost frame until it yields or ends.
// Unlike LState.Resume it lets a panic through, with the frames intact.
func Continue(L *lua.LState) { (*at[Loop](L, loopOffset))(L, nil) }

// Registers returns the live registers of all of a thread's frames. Its
// capacity is what the thread has allocated, and an element may be a Go nil.
func Registers(L *lua.LState) []lua.LValue {
	r := *at[*Registry](L, registryOffset)
	return r.Array[:r.Top]
}

// Storage returns the inside of t.
func Storage(t *lua.LTable) *Table { return (*Table)(unsafe.Pointer(t)) }

// Identical reports whether a is a copy of b, which is quicker to tell than
// whether they are equal.
func Identical(a, b lua.LValue) bool {
	return *(*[2]unsafe.Pointer)(unsafe.Pointer(&a)) == *(*[2]unsafe.Pointer)(unsafe.Pointer(&b))
}
