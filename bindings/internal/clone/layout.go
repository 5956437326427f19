package clone

import (
	"reflect"
	"unsafe"
)

// This file is all that the package assumes of how Go lays out values. The tests copy each kind, so a Go that differs fails them.

const wordSize = unsafe.Sizeof(uintptr(0))

// sliceWords is a slice.
type sliceWords struct {
	data             unsafe.Pointer
	length, capacity int
}

// interfaceWords is an interface. Values whose first words are equal have the same dynamic type.
type interfaceWords struct {
	kind, data unsafe.Pointer
}

// methodValue is what a func value points to, if it is a method value whose receiver is a pointer. Any other points to its
// code too, and to whatever it has captured after that.
type methodValue struct {
	_        uintptr // its code
	receiver unsafe.Pointer
}

// dataOf returns the pointer that a pointer or a function is.
func dataOf(value any) unsafe.Pointer { return (*interfaceWords)(unsafe.Pointer(&value)).data }

// codeOf returns the code of what a func value points to.
func codeOf(function unsafe.Pointer) uintptr { return *(*uintptr)(function) }

// valueOf returns the pointer or the map of a type that p is. Unlike reflect.NewAt, it needs no search for a type.
func valueOf(t reflect.Type, p unsafe.Pointer) reflect.Value {
	var value any
	*(*interfaceWords)(unsafe.Pointer(&value)) = interfaceWords{kind: dataOf(t), data: p}
	return reflect.ValueOf(value)
}

// valueAt returns the value at an address, which can be set.
func (s *shape) valueAt(p unsafe.Pointer) reflect.Value { return valueOf(s.pointerType, p).Elem() }

// sliceAt is valueAt for a slice of such values.
func (s *shape) sliceAt(words *sliceWords) reflect.Value {
	return valueOf(s.slicePointerType, unsafe.Pointer(words)).Elem()
}

// bytesAt returns the memory at an address.
func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// startOf returns the address of some bytes.
func startOf(bytes []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(bytes)) }
