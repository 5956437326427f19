package clone

import (
	"reflect"
	"unsafe"
)

// scan looks through some values that lie in a row. It adds an edge for each reference to what is copied, and keeps
// alive what is shared.
func (c *capturer) scan(first unsafe.Pointer, s *shape, count int) {
	if len(s.slots) == 0 {
		return
	}
	for i := range count {
		value := unsafe.Add(first, uintptr(i)*s.size)
		for j := range s.slots {
			place := &s.slots[j]
			p := unsafe.Add(value, place.offset)
			if place.kind >= arraySlot || *(*unsafe.Pointer)(p) != nil {
				c.scanSlot(p, place)
			}
		}
	}
}

func (c *capturer) scanSlot(p unsafe.Pointer, place *slot) {
	switch place.kind {
	case pointerSlot:
		c.scanPointer(p, pointerEdge, place.target, 1)
	case mapSlot:
		c.scanPointer(p, place.containerEdge(), place.target, 1)
	case sliceSlot:
		// The room past its length is left out.
		if length := (*sliceWords)(p).length; length > 0 {
			c.scanPointer(p, place.containerEdge(), place.target, length)
		}
	case stringSlot:
		c.weighText(p)
		c.share(p)
	case interfaceSlot:
		c.scanInterface((*interfaceWords)(p), place.typ)
	case funcSlot:
		c.scanFunc(p)
	case sharedSlot:
		c.share(p)
	case arraySlot:
		c.scan(p, place.target, place.typ.Len())
	case listSlot:
		if place.target.listing.hasSource(p) {
			c.follow(p, listEdge, p, place.target, 1)
		}
	case refusedSlot:
		if !reflect.NewAt(place.typ, p).Elem().IsZero() {
			c.refuse(p, "a "+place.typ.String())
		}
	default: // the others are only fixes
	}
}

// share keeps alive what the pointer at an address leads to.
func (c *capturer) share(p unsafe.Pointer) { c.shared = append(c.shared, *(*unsafe.Pointer)(p)) }

// scanPointer looks at the pointer at an address, which leads to some values in a row.
func (c *capturer) scanPointer(p unsafe.Pointer, kind edgeKind, target *shape, count int) {
	pointer := *(*unsafe.Pointer)(p)
	if target.shares(pointer) {
		c.share(p)
	} else {
		c.follow(p, kind, pointer, target, count)
	}
}

func (c *capturer) scanInterface(words *interfaceWords, typ reflect.Type) {
	s := c.dynamic.find(words.kind)
	if s == nil {
		s = c.rules.shapeOf(reflect.NewAt(typ, unsafe.Pointer(words)).Elem().Elem().Type())
		c.dynamic.add(words.kind, s)
	}

	data := unsafe.Pointer(&words.data)
	switch {
	case s.isDirect:
		c.scan(data, s, 1)
	case s.isPlain:
		// Nothing can change what an interface holds.
		c.share(data)
		c.weighBox(words.data, s)
	default:
		c.scanPointer(data, pointerEdge, s, 1)
	}
}

// leastAllocation is the bytes that even the smallest value may keep alive.
const leastAllocation = 16

// weighText counts the memory of the string at an address.
func (c *capturer) weighText(p unsafe.Pointer) {
	c.weight += int64(max(len(*(*string)(p)), leastAllocation))
}

// weighBox counts the memory of a plain value that an interface points to.
func (c *capturer) weighBox(box unsafe.Pointer, s *shape) {
	if s.poolBytes > 0 {
		// Values that come one after another are often from one block.
		if pool := uintptr(box) / s.poolBytes; pool != c.lastPool {
			c.lastPool = pool
			c.weight += int64(s.poolBytes)
		}
		return
	}
	c.weight += int64(max(s.size, leastAllocation))
	for i := range s.slots {
		if place := &s.slots[i]; place.kind == stringSlot {
			c.weighText(unsafe.Add(box, place.offset))
		}
	}
}

// dynamicShapes finds the shape of an interface's value by its first word.
type dynamicShapes struct {
	all map[unsafe.Pointer]*shape
	// recent spares most lookups the map.
	recent [256]struct {
		kind  unsafe.Pointer
		shape *shape
	}
}

// find returns nil for a type that has not been added.
func (d *dynamicShapes) find(kind unsafe.Pointer) *shape {
	recent := &d.recent[uint64(uintptr(kind))*0x9e3779b97f4a7c15>>56]
	if recent.kind != kind || recent.shape == nil {
		recent.kind = kind
		recent.shape = d.all[kind]
	}
	return recent.shape
}

func (d *dynamicShapes) add(kind unsafe.Pointer, s *shape) {
	if d.all == nil {
		d.all = map[unsafe.Pointer]*shape{}
	}
	d.all[kind] = s
}
