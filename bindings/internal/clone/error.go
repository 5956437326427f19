package clone

import (
	"slices"
	"unsafe"
)

// Error tells what could not be copied.
type Error struct {
	// Field is the nearest that leads to it, as in "task.Task.body".
	Field string
	// What describes the value, as in "the closure at main.go:12".
	What string
}

func (e *Error) Error() string { return e.Field + " holds " + e.What + ", which cannot be copied" }

// failure is what a capturer panics with, to leave a walk of any depth.
type failure struct{ err error }

// refuse ends the capture for the value at an address in the current record.
func (c *capturer) refuse(p unsafe.Pointer, what string) {
	r := c.current
	field := fieldAt(r.shape.stored, uintptr(p)-uintptr(c.start))
	// An item of a slice, an entry of a map or what a pointer leads to has no name. Those that hold one another may be a cycle.
	for range 100 {
		if field != "" {
			break
		}
		holder, offset := c.holderOf(r.id)
		if holder == nil {
			break
		}
		r = *holder
		field = fieldAt(r.shape.stored, offset)
	}
	if field == "" {
		field = "a " + r.shape.typ.String()
	}
	panic(failure{&Error{Field: field, What: what}})
}

// fieldAt names the field at an offset in some values that lie in a row, or returns "".
func fieldAt(s *shape, offset uintptr) (field string) {
	if s.typ.Name() == "" {
		return "" // such as the entry of a map
	}
	for _, place := range s.slots {
		if place.offset <= offset%s.size {
			field = place.field
		}
	}
	return field
}

// holderOf returns a record that refers to another, and the offset at which it does. It is slow, which an error can afford.
func (c *capturer) holderOf(id int32) (holder *record, offset uintptr) {
	for _, l := range [...]*layer{&c.layer, c.base} {
		for _, r := range slices.Concat(l.replaced, l.added) {
			for _, e := range l.edgesOf(&r) {
				if e.target == id && e.kind != externalEdge {
					return &r, uintptr(e.offset)
				}
			}
		}
	}
	return nil, 0
}
