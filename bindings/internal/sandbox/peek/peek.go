// Package peek reaches the few private parts of gopher-lua that the sandbox
// needs: call frames, registers, the interpreter's loop and operations, and a table's storage.
//
// It holds all of the project's unsafe access to gopher-lua. Each layout is
// compared with the real one at start-up, so a gopher-lua that differs stops
// the program with a message and never corrupts memory.
package peek

import (
	"fmt"
	"reflect"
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

var frameOffset, loopOffset, registryOffset, stackOffset, upvaluesOffset uintptr

func init() {
	state := reflect.TypeFor[lua.LState]()
	frame, loop, registry := field(state, "currentFrame"), field(state, "mainLoop"), field(state, "reg")
	stack, upvalues := field(state, "stack"), field(state, "uvcache")
	array, top := field(registry.Type.Elem(), "array"), field(registry.Type.Elem(), "top")
	require(sameLayout(frame.Type.Elem(), reflect.TypeFor[Frame]()), "call frames")
	require(sameLayout(reflect.TypeFor[lua.LTable](), reflect.TypeFor[Table]()), "tables")
	require(loop.Type.String() == "func(*lua.LState, *lua.callFrame)" && operations[lua.OP_NOP] != nil, "the interpreter loop")
	require(array.Type == reflect.TypeFor[[]lua.LValue]() && array.Offset == 0, "registers")
	require(top.Type.Kind() == reflect.Int && top.Offset == unsafe.Offsetof(Registry{}.Top), "registers")
	require(upvalues.Type == reflect.TypeFor[*lua.Upvalue](), "upvalues")
	frameOffset, loopOffset, registryOffset, stackOffset, upvaluesOffset = frame.Offset, loop.Offset, registry.Offset, stack.Offset, upvalues.Offset

	sample := lua.NewState(lua.Options{SkipOpenLibs: true, MinimizeStackMemory: true})
	stockLoop, stackType = *at[Loop](sample, loopOffset), reflect.ValueOf(sample).Elem().FieldByIndex(stack.Index).Elem().Type().Elem()
	require(isStack(stackType, frame.Type.Elem()), "the stack of calls")
}

func at[T any](L *lua.LState, offset uintptr) *T { return (*T)(unsafe.Add(unsafe.Pointer(L), offset)) }

func require(ok bool, part string) {
	if !ok {
		panic(fmt.Sprintf("lyrebird: this gopher-lua differs in %s; require github.com/yuin/gopher-lua v1.1.2", part))
	}
}

func field(t reflect.Type, name string) reflect.StructField {
	f, ok := t.FieldByName(name)
	require(ok, t.Name()+"."+name)
	return f
}

func sameLayout(theirs, ours reflect.Type) bool {
	if theirs.NumField() != ours.NumField() {
		return false
	}
	for i := range ours.NumField() {
		a, b := theirs.Field(i), ours.Field(i)
		linked := a.Type == reflect.PointerTo(theirs) && b.Type == reflect.PointerTo(ours)
		if a.Name[0]|0x20 != b.Name[0]|0x20 || a.Name[1:] != b.Name[1:] || a.Type != b.Type && !linked {
			return false
		}
	}
	return true
}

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
