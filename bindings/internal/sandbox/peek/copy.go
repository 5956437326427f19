package peek

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
)

// TableMaps are the private fields of a lua.LTable that are maps.
var TableMaps = []string{"dict", "strdict", "k2i"}

// upvalue is the inside of a lua.Upvalue.
type upvalue struct {
	next   *upvalue
	reg    unsafe.Pointer
	index  int
	value  lua.LValue
	closed bool
}

// AddCopyRules says how gopher-lua's private types are copied.
func AddCopyRules(r *clone.Rules) {
	// The sandbox uses neither, and gives each thread of a copy its loop again.
	r.Tag(reflect.TypeFor[lua.Global](), "tempFiles", "-")
	r.Tag(reflect.TypeFor[lua.Global](), "Registry", "-")
	r.Tag(reflect.TypeFor[lua.LState](), "mainLoop", "-")

	// An allocator boxes numbers in a block, which two threads must not share.
	allocator := pointee(field(reflect.TypeFor[lua.LState](), "alloc").Type)
	r.Tag(allocator, "fptrs", "-")
	r.Tag(allocator, "fheader", "-")
	// Its scratchValueP is another view of its scratchValue.
	words := pointee(field(allocator, "scratchValueP").Type)
	r.Tag(words, "itab", "share")
	r.Tag(words, "word", "share")

	clone.Pooled[lua.LNumber](r, unsafe.Sizeof(*Numbers{}.block))

	r.Tidy(stackType, tidyStack)
	r.Tidy(reflect.TypeFor[lua.Upvalue](), tidyUpvalue)
}

// tidyStack clears the frames that have returned. All threads take their segments from one pool, so those may be another game's.
func tidyStack(p unsafe.Pointer) {
	s := (*stack)(p)
	clear(s.segments[s.segIdx][s.segSp:])
}

// tidyUpvalue makes a closed upvalue let go of the thread that it was open in.
func tidyUpvalue(p unsafe.Pointer) {
	if u := (*upvalue)(p); u.closed {
		u.reg = nil
		u.next = nil
	}
}

// isUpvalue reports whether a struct has the fields of upvalue.
func isUpvalue(theirs reflect.Type) bool {
	for ours := range reflect.TypeFor[upvalue]().Fields() {
		if f := field(theirs, ours.Name); f.Offset != ours.Offset || f.Type.Size() != ours.Type.Size() {
			return false
		}
	}
	return true
}
