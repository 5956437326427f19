package peek

import (
	"errors"
	"reflect"
	"strings"
	"sync"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// What [Init] finds out about gopher-lua.
var (
	// The offsets are of private fields of lua.LState.
	frameOffset, loopOffset, registryOffset, stackOffset, upvaluesOffset uintptr

	stockLoop Loop         // gopher-lua's own interpreter loop
	stackType reflect.Type // the type that stack mirrors
)

// Init compares this package's mirrors with gopher-lua's types, and finds the private fields. It does so once.
// The error names the part that differs, as in "the layout of tables". Only [Instruction] may be used before
// Init has succeeded.
func Init() error { return initOnce() }

var initOnce = sync.OnceValue(func() error {
	state := reflect.TypeFor[lua.LState]()
	frame := field(state, "currentFrame")
	loop := field(state, "mainLoop")
	registry := field(state, "reg")
	calls := field(state, "stack")
	upvalues := field(state, "uvcache")
	switch {
	case !sameLayout(pointee(frame.Type), reflect.TypeFor[Frame]()):
		return errors.New("the layout of call frames")
	case !sameLayout(reflect.TypeFor[lua.LTable](), reflect.TypeFor[Table]()):
		return errors.New("the layout of tables")
	case !isRegistry(pointee(registry.Type)):
		return errors.New("the layout of registers")
	case upvalues.Type != reflect.TypeFor[*lua.Upvalue]() || !isUpvalue(upvalues.Type.Elem()):
		return errors.New("the layout of upvalues")
	case loop.Type.String() != "func(*lua.LState, *lua.callFrame)" || !hasOperations():
		return errors.New("the interpreter loop")
	}

	// The stack is behind an interface, so only a live thread shows its type.
	sample := lua.NewState(lua.Options{SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: 1, RegistrySize: 128})
	if calls.Type.Kind() == reflect.Interface {
		stackType = pointee(reflect.ValueOf(sample).Elem().FieldByIndex(calls.Index).Elem().Type())
	}
	if stackType == nil || !isStack(stackType, pointee(frame.Type)) {
		return errors.New("the layout of the stack of calls")
	}

	frameOffset = frame.Offset
	loopOffset = loop.Offset
	registryOffset = registry.Offset
	stackOffset = calls.Offset
	upvaluesOffset = upvalues.Offset
	stockLoop = *at[Loop](sample, loopOffset)
	return nil
})

// missing is the type of a field or a pointee that is not there. It matches no mirror.
var missing = reflect.TypeFor[struct{}]()

// field returns a field that is directly in a struct. If there is none, its Type is missing.
func field(t reflect.Type, name string) reflect.StructField {
	if t.Kind() == reflect.Struct {
		if f, ok := t.FieldByName(name); ok && len(f.Index) == 1 {
			return f
		}
	}
	return reflect.StructField{Type: missing}
}

// pointee returns the struct that a type points to, or missing.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return missing
	}
	return t.Elem()
}

// sameLayout reports whether two structs have the same fields in the same order, apart from the case of their names.
func sameLayout(theirs, ours reflect.Type) bool {
	if theirs.NumField() != ours.NumField() {
		return false
	}
	for i := range ours.NumField() {
		a, b := theirs.Field(i), ours.Field(i)
		bothPointToOwnType := a.Type == reflect.PointerTo(theirs) && b.Type == reflect.PointerTo(ours)
		sameType := a.Type == b.Type || bothPointToOwnType
		if !sameType || !strings.EqualFold(a.Name, b.Name) {
			return false
		}
	}
	return true
}

// isRegistry reports whether a struct begins with the fields of [Registry].
func isRegistry(theirs reflect.Type) bool {
	array, top := field(theirs, "array"), field(theirs, "top")
	return array.Type == reflect.TypeFor[[]lua.LValue]() && array.Offset == 0 &&
		top.Type.Kind() == reflect.Int && top.Offset == unsafe.Offsetof(Registry{}.Top)
}

// isStack reports whether a struct has the fields of stack, with segments that are arrays of the given frames.
func isStack(theirs, frame reflect.Type) bool {
	for ours := range reflect.TypeFor[stack]().Fields() {
		f := field(theirs, ours.Name)
		if f.Offset != ours.Offset || f.Type.Kind() != ours.Type.Kind() {
			return false
		}
	}
	segment := pointee(field(theirs, "segments").Type.Elem())
	frames := field(segment, "array")
	return frames.Offset == 0 && frames.Type == reflect.ArrayOf(lua.FramesPerSegment, frame)
}

// hasOperations reports whether the linker found gopher-lua's table of operations. If not, ours is empty.
func hasOperations() bool {
	for _, operation := range operations {
		if operation == nil {
			return false
		}
	}
	return true
}
