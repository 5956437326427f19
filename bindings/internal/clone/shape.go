package clone

import (
	"reflect"
	"unsafe"
)

// shape is what a copy needs to know of a type. It is worked out once, so that a walk asks reflection nothing.
type shape struct {
	typeRule
	typ reflect.Type
	// pointerType and slicePointerType are those of a pointer to one, and of a pointer to a slice of them.
	pointerType, slicePointerType reflect.Type
	size                          uintptr
	// isDirect is set if an interface holds the value itself, and not a pointer to it.
	isDirect bool
	isPlain  bool // see [IsPlain]
	// constants are the addresses of those that [Rules.Constant] shares.
	constants map[uintptr]bool

	// slots are the places that a capture looks at, and fixes those that a copy must not have as they were. Both include
	// the places in nested structs.
	slots, fixes []slot
	// epochs are the offsets of the fields that are tagged so.
	epochs []uintptr

	// stored is the shape of the values in its records. That is itself, unless it stands for a list: the entries of a map, or
	// what [AsList] keeps of a struct.
	stored  *shape
	listing *listing
}

// slot is one place in a value.
type slot struct {
	kind   slotKind
	offset uintptr
	typ    reflect.Type
	// target is the shape of what it leads to, or of the items of an array.
	target *shape
	// field names it in an Error.
	field string
	// isFixed is set for a slice or a map that is tagged so.
	isFixed bool
}

// containerEdge returns the kind of the edge of a slice or a map.
func (s *slot) containerEdge() edgeKind {
	if s.isFixed {
		return fixedEdge
	}
	return containerEdge
}

type slotKind uint8

const (
	// Each of these begins with a pointer, and needs nothing if that is nil.
	pointerSlot slotKind = iota
	mapSlot
	sliceSlot
	stringSlot
	interfaceSlot
	funcSlot
	sharedSlot

	arraySlot
	listSlot
	// refusedSlot must have its zero value.
	refusedSlot
	// These follow from the tags "-" and "new", and from [After].
	droppedSlot
	renewedSlot
	afterSlot
)

// shares reports whether copies have the same value at an address, and not one of their own.
func (s *shape) shares(p unsafe.Pointer) bool {
	return s.isShared || s.sharedIf != nil && s.sharedIf(p) || s.constants != nil && s.constants[uintptr(p)]
}

func (r *Rules) shapeOf(t reflect.Type) *shape {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.shapes) == 0 {
		for ruled := range r.types {
			r.makeShape(ruled) // any of them may be a receiver
		}
	}
	return r.makeShape(t)
}

// makeShape returns a type's shape, with those of all that its fields can lead to. The caller holds the mutex.
func (r *Rules) makeShape(t reflect.Type) *shape {
	if s := r.shapes[t]; s != nil {
		return s
	}
	s := newShape(t)
	if rule := r.types[t]; rule != nil {
		s.typeRule = *rule
	}
	s.isShared = s.isShared || s.size == 0

	// It is listed before its slots are, since they may lead back to it.
	r.shapes[t] = s
	r.named[t.PkgPath()+".(*"+t.Name()+")"] = s
	r.addSlots(s, t, 0, "")
	return s
}

// newShape returns a shape without slots or rules.
func newShape(t reflect.Type) *shape {
	s := &shape{
		typ:              t,
		pointerType:      reflect.PointerTo(t),
		slicePointerType: reflect.PointerTo(reflect.SliceOf(t)),
		size:             t.Size(),
		isPlain:          IsPlain(t),
	}
	s.stored = s
	// Only then is the data word of a zero value nil.
	if t.Kind() != reflect.Interface && t.Size() == wordSize {
		s.isDirect = dataOf(reflect.Zero(t).Interface()) == nil
	}
	return s
}

// listShape returns the shape that stands for the list of a map or a struct.
func (r *Rules) listShape(t reflect.Type, l *listing) *shape {
	if l.shape == nil {
		l.shape = &shape{typ: t, listing: l}
		l.shape.stored = r.makeShape(l.item)
	}
	return l.shape
}

// addSlots lists the slots of a part of s, which is of a type and at an offset.
func (r *Rules) addSlots(s *shape, t reflect.Type, offset uintptr, field string) {
	place := slot{offset: offset, typ: t, field: field}
	switch kind := t.Kind(); {
	case kind == reflect.String:
		place.kind = stringSlot
	case kind == reflect.Interface:
		place.kind = interfaceSlot
	case !r.knows(t) && !IsPlain(t):
		place.kind = refusedSlot
	case kind == reflect.Struct:
		r.addFields(s, t, offset)
		return
	case kind == reflect.Pointer:
		place.kind = pointerSlot
		place.target = r.makeShape(t.Elem())
	case kind == reflect.Map:
		place.kind = mapSlot
		place.target = r.mapShape(t)
	case kind == reflect.Slice:
		place.kind = sliceSlot
		place.target = r.makeShape(t.Elem())
		s.fixes = append(s.fixes, place)
	case kind == reflect.Array:
		place.kind = arraySlot
		place.target = r.makeShape(t.Elem())
		s.fixes = append(s.fixes, place)
	case kind == reflect.Func:
		place.kind = funcSlot
	case kind == reflect.Chan || kind == reflect.UnsafePointer:
		place.kind = refusedSlot
	default:
		return
	}
	s.slots = append(s.slots, place)
}

// addFields is addSlots for a struct, as its rules and the tags of its fields say.
func (r *Rules) addFields(s *shape, t reflect.Type, offset uintptr) {
	own := r.makeShape(t)
	if own.list != nil {
		s.slots = append(s.slots, slot{kind: listSlot, offset: offset, target: r.listShape(t, own.list)})
	}
	if own.after != nil {
		s.fixes = append(s.fixes, slot{kind: afterSlot, offset: offset, target: own})
	}

	for f := range t.Fields() {
		place := slot{offset: offset + f.Offset, typ: f.Type, field: t.String() + "." + f.Name}
		tag, given := r.tags[fieldOf{t, f.Name}]
		if !given {
			tag = f.Tag.Get("snapshot")
		}
		switch tag {
		case "":
			r.addSlots(s, f.Type, place.offset, place.field)
		case "share":
			s.addShared(place)
		case "empty":
			place.kind = refusedSlot
			s.slots = append(s.slots, place)
		case "fixed":
			own.isFixed = own.isFixed || f.Name == "_"
			before := len(s.slots)
			r.addSlots(s, f.Type, place.offset, place.field)
			for i := before; i < len(s.slots); i++ {
				s.slots[i].isFixed = true
			}
		case "epoch":
			s.epochs = append(s.epochs, place.offset)
		case "-":
			place.kind = droppedSlot
			s.fixes = append(s.fixes, place)
		case "new":
			place.kind = renewedSlot
			s.fixes = append(s.fixes, place)
		default:
			panic("clone: " + place.field + " has the unknown tag " + tag)
		}
	}
}

// addShared lists the pointer of a field that is tagged "share".
func (s *shape) addShared(place slot) {
	switch place.typ.Kind() {
	case reflect.Struct, reflect.Array:
		panic("clone: " + place.field + " is no reference, so it cannot be shared")
	case reflect.Slice:
		place.kind = sliceSlot
		s.fixes = append(s.fixes, place)
	case reflect.Interface:
		place.offset += unsafe.Offsetof(interfaceWords{}.data)
	}
	place.kind = sharedSlot
	s.slots = append(s.slots, place)
}

// IsPlain reports whether a type holds only numbers, booleans and strings, so that assigning a value copies it.
func IsPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return false
	case reflect.Array:
		return IsPlain(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !IsPlain(f.Type) {
				return false
			}
		}
	}
	return true
}
