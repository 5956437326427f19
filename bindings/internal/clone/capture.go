package clone

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// capturer is one capture that is under way. It is used again for its room, and for what it has learnt of types.
type capturer struct {
	rules *Rules
	base  *layer
	// layer is the one that is being made.
	layer
	// reached tells, by ID, which of the base's blocks have been found.
	reached []bool
	// queue holds the blocks in the order found, which is that of their records in a base.
	queue []found
	// touched is what [capturer.touch] has read.
	touched byte
	// externals holds the place of each by its address.
	externals map[unsafe.Pointer]int32

	// current is the record that is being made, and start is the address of its values.
	current record
	start   unsafe.Pointer
	// oldEdges are those of its record in the base that have yet to be passed.
	oldEdges []edge
	// lastPool is the block of the latest value of a [Pooled] type.
	lastPool uintptr

	dynamic dynamicShapes
	funcs   map[uintptr]*shape
	// rooms holds what each listing fills.
	rooms map[*listing]any
}

type found struct {
	at unsafe.Pointer
	id int32
}

// capture returns the layer of what differs from a history's base. If that is noLayer, the layer becomes the base.
func capture[T any](r *Rules, root *T, h *History, base *layer, externals []External) (*layer, error) {
	return r.capture(unsafe.Pointer(root), r.shapeOf(reflect.TypeFor[T]()), h, base, externals)
}

func (r *Rules) capture(root unsafe.Pointer, s *shape, h *History, base *layer, externals []External) (l *layer, err error) {
	c, ok := r.capturers.Get().(*capturer)
	if !ok {
		c = &capturer{rules: r, externals: map[unsafe.Pointer]int32{}, funcs: map[uintptr]*shape{}, rooms: map[*listing]any{}}
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.err
		default:
			panic(cause)
		}
		c.reset()
		r.capturers.Put(c)
	}()

	c.base = base
	c.reached = append(c.reached, h.isFixed...)
	for i, function := range externals {
		c.externals[function.pointer()] = int32(i)
	}

	c.find(root, c.blockAt(root, s, 1))
	for _, f := range h.frontier {
		c.reach(f.at, f.id)
	}
	for next := 0; next < len(c.queue); {
		const batch = 32
		end := min(next+batch, len(c.queue))
		c.touch(c.queue[next:end])
		for ; next < end; next++ {
			c.look(c.queue[next])
		}
	}

	l = c.finish()
	if base == noLayer {
		h.adopt(l, c.queue)
	}
	return l, nil
}

// noLayer is the base of a capture that has none.
var noLayer = &layer{}

// touch reads the start of some blocks. Most of a game is not in the cache, and in a tight loop the processor waits for
// many reads at once.
func (c *capturer) touch(blocks []found) {
	for _, f := range blocks {
		c.touched += *(*byte)(f.at)
	}
}

func (c *capturer) blockAt(at unsafe.Pointer, s *shape, count int) block {
	c.checkSize(s, count)
	return block{address: uintptr(at), shape: s, count: int32(count), isSimple: s.listing == nil && s.tidy == nil}
}

func (c *capturer) checkSize(s *shape, count int) {
	if uint64(s.size)*uint64(count) > math.MaxInt32 {
		c.refuse(c.start, "a list of more than 2 GB")
	}
}

// follow adds the edge of a reference at some address, which leads to a block.
func (c *capturer) follow(source unsafe.Pointer, kind edgeKind, at unsafe.Pointer, s *shape, count int) {
	offset := uint32(uintptr(source) - uintptr(c.start))
	b := c.blockAt(at, s, count)

	// Even in a block that has changed most references have not, and those need no search.
	for len(c.oldEdges) > 0 && c.oldEdges[0].offset <= offset {
		old := c.oldEdges[0]
		c.oldEdges = c.oldEdges[1:]
		if old.offset == offset && old.kind == kind && c.base.added[old.target].block == b {
			c.reach(at, old.target)
			c.edges = append(c.edges, old)
			return
		}
	}
	c.edges = append(c.edges, edge{offset: offset, target: c.find(at, b), kind: kind})
}

// find notes that the graph reaches a block, and returns its ID.
func (c *capturer) find(at unsafe.Pointer, b block) int32 {
	if len(c.base.added) > 0 {
		if place := *c.base.index.find(c.base.added, b); place != 0 {
			c.reach(at, place-1)
			return place - 1
		}
	}

	c.index.makeRoom(c.added)
	entry := c.index.find(c.added, b)
	if *entry == 0 {
		id := int32(len(c.base.added) + len(c.added))
		c.added = append(c.added, record{block: b, id: id})
		c.queue = append(c.queue, found{at: at, id: id})
		*entry = int32(len(c.added))
	}
	return int32(len(c.base.added)) + *entry - 1
}

// reach is find for a block of the base.
func (c *capturer) reach(at unsafe.Pointer, id int32) {
	if !c.reached[id] {
		c.reached[id] = true
		c.queue = append(c.queue, found{at: at, id: id})
	}
}

// look records a block, unless the base has it as it is, and finds the blocks that it refers to.
func (c *capturer) look(f found) {
	place := int(f.id) - len(c.base.added)
	if place >= 0 {
		b := c.added[place].block
		at, items := c.contents(f.at, b)
		recorded := c.record(at, items, b, f.id) // which may move c.added
		c.added[place] = recorded
		return
	}

	old := &c.base.added[f.id]
	at, items := f.at, int(old.count)
	size := uintptr(old.size)
	if !old.isSimple {
		at, items = c.contents(f.at, old.block)
		size = old.shape.stored.size * uintptr(items)
	}
	if !bytes.Equal(bytesAt(at, size), c.base.bytesOf(old)) {
		c.checkEpochs(at, old)
		c.oldEdges = c.base.edgesOf(old)
		c.replaced = append(c.replaced, c.record(at, items, old.block, f.id))
		c.oldEdges = nil
		return
	}

	// The same bytes have the same edges, and following those takes no search.
	for _, e := range c.base.edgesOf(old) {
		switch source := unsafe.Add(at, e.offset); e.kind {
		case pointerEdge, containerEdge, fixedEdge:
			c.reach(*(*unsafe.Pointer)(source), e.target)
		case listEdge:
			c.reach(source, e.target)
		case externalEdge:
		}
	}
}

// checkEpochs gives up the base if a field that is tagged "epoch" has changed in a block.
func (c *capturer) checkEpochs(at unsafe.Pointer, old *record) {
	for _, offset := range old.shape.epochs {
		if *(*int)(unsafe.Add(at, offset)) != *(*int)(startOf(c.base.bytesOf(old)[offset:])) {
			panic(failure{errStaleBase})
		}
	}
}

// contents returns the values that a block's record is to have. Those of a list are valid until the next call.
func (c *capturer) contents(at unsafe.Pointer, b block) (first unsafe.Pointer, items int) {
	s := b.shape
	switch {
	case s.listing != nil:
		return s.listing.save(c, at)
	case s.tidy != nil:
		s.tidy(at)
	}
	return at, int(b.count)
}

// record adds the bytes and the edges of some values to the layer.
func (c *capturer) record(at unsafe.Pointer, items int, b block, id int32) record {
	size := b.shape.stored.size * uintptr(items)
	c.current = record{block: b, id: id, size: uint32(size), firstByte: len(c.bytes), firstEdge: int32(len(c.edges))}
	c.start = at
	c.checkSize(b.shape.stored, items)

	c.bytes = append(c.bytes, bytesAt(at, size)...)
	c.bytes = append(c.bytes, make([]byte, -size%wordSize)...) // so that each record's words are aligned
	c.scan(at, b.shape.stored, items)
	c.current.lastEdge = int32(len(c.edges))
	return c.current
}

// finish returns the layer, without its spare room.
func (c *capturer) finish() *layer {
	l := &layer{
		added:    slices.Clone(c.added),
		replaced: slices.Clone(c.replaced),
		bytes:    slices.Clone(c.bytes),
		edges:    slices.Clone(c.edges),
		shared:   slices.Clone(c.shared),
	}
	if len(c.base.added) == 0 {
		l.index = slices.Clone(c.index)
	}
	// Go rounds what it allocates up, by a quarter at most.
	l.weight = c.weight + c.weight/4
	l.weight += room(l.added) + room(l.replaced) + room(l.bytes) + room(l.edges) + room(l.shared) + room(l.index)
	return l
}

// room returns the bytes that a slice has allocated.
func room[T any](list []T) int64 { return int64(cap(list)) * int64(reflect.TypeFor[T]().Size()) }

// reset lets go of the graph.
func (c *capturer) reset() {
	clear(c.shared)
	clear(c.queue)
	clear(c.externals)
	for l, room := range c.rooms {
		l.clear(room)
	}
	c.layer = layer{
		added:    c.added[:0],
		replaced: c.replaced[:0],
		bytes:    c.bytes[:0],
		edges:    c.edges[:0],
		shared:   c.shared[:0],
		index:    c.index[:0],
	}
	c.base = nil
	c.start = nil
	c.oldEdges = nil
	c.reached = c.reached[:0]
	c.queue = c.queue[:0]
}
