package clone

import (
	"reflect"
	"unsafe"
)

// listing keeps a value as a list: a map as its entries, or a part of a struct as [AsList] says.
type listing struct {
	item reflect.Type
	// sources are the offsets of the references that a struct's list is made from.
	sources []uintptr
	// shape stands for the list. It is nil until it is needed.
	shape *shape
	// save returns the items of the value at an address. They lie in the capturer's room for this listing, which clear empties.
	save  func(c *capturer, at unsafe.Pointer) (first unsafe.Pointer, count int)
	clear func(room any)
	// restore gives the items to the copy at an address. They lie in memory that has no type.
	restore func(at, first unsafe.Pointer, count int)
}

// hasSource reports whether the struct at an address may have anything to list.
func (l *listing) hasSource(p unsafe.Pointer) bool {
	for _, offset := range l.sources {
		if *(*unsafe.Pointer)(unsafe.Add(p, offset)) != nil {
			return true
		}
	}
	return false
}

// newListing returns the listing of [AsList].
func newListing[T, Item any](save func(*T, []Item) ([]Item, error), restore func(*T, []Item)) *listing {
	l := &listing{item: reflect.TypeFor[Item]()}
	l.save = func(c *capturer, at unsafe.Pointer) (unsafe.Pointer, int) {
		room, ok := c.rooms[l].(*[]Item)
		if !ok {
			room = new([]Item)
			c.rooms[l] = room
		}
		list, err := save((*T)(at), (*room)[:0])
		if err != nil {
			panic(failure{err})
		}
		*room = list
		return unsafe.Pointer(unsafe.SliceData(list)), len(list)
	}
	l.clear = func(room any) {
		list := *room.(*[]Item)
		clear(list[:cap(list)])
	}
	l.restore = func(at, first unsafe.Pointer, count int) { restore((*T)(at), unsafe.Slice((*Item)(first), count)) }
	return l
}

// mapShape returns the shape that stands for the maps of a type. The caller holds the mutex.
func (r *Rules) mapShape(t reflect.Type) *shape {
	if r.maps[t] == nil {
		r.maps[t] = newMapListing(t)
	}
	return r.listShape(t, r.maps[t])
}

// mapRoom is what a capturer needs to list the maps of one type.
type mapRoom struct {
	// entry is a struct of a key and an element, and key and element are its fields.
	entry, key, element reflect.Value
	entries             reflect.MapIter
	// bytes has no type, but the map itself keeps alive what its entries point to.
	bytes []byte
}

// newMapListing returns the listing of the maps of a type. The address of one is the pointer that it is.
func newMapListing(t reflect.Type) *listing {
	entry := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: t.Key()}, {Name: "Element", Type: t.Elem()}})
	entryShape := newShape(entry)
	l := &listing{item: entry}

	l.save = func(c *capturer, at unsafe.Pointer) (unsafe.Pointer, int) {
		original := valueOf(t, at)
		if original.Len() == 0 {
			return nil, 0
		}
		room, ok := c.rooms[l].(*mapRoom)
		if !ok {
			room = &mapRoom{entry: reflect.New(entry).Elem()}
			room.key = room.entry.Field(0)
			room.element = room.entry.Field(1)
			c.rooms[l] = room
		}
		return room.list(original, entryShape.size), original.Len()
	}
	l.clear = func(room any) {
		room.(*mapRoom).entry.SetZero()
		room.(*mapRoom).entries.Reset(reflect.Value{})
	}
	l.restore = func(at, first unsafe.Pointer, count int) {
		copied := valueOf(t, at)
		for i := range count {
			e := entryShape.valueAt(unsafe.Add(first, uintptr(i)*entryShape.size))
			copied.SetMapIndex(e.Field(0), e.Field(1))
		}
	}
	return l
}

// list lays out the entries of a map in a row, and returns the first.
func (room *mapRoom) list(original reflect.Value, entrySize uintptr) unsafe.Pointer {
	entry := bytesAt(unsafe.Pointer(room.entry.UnsafeAddr()), entrySize)
	room.bytes = room.bytes[:0]
	room.entries.Reset(original)
	for room.entries.Next() {
		room.key.SetIterKey(&room.entries)
		room.element.SetIterValue(&room.entries)
		room.bytes = append(room.bytes, entry...)
	}
	return startOf(room.bytes)
}
