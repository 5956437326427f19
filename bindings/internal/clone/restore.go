package clone

import (
	"reflect"
	"runtime"
	"slices"
	"unsafe"
)

// Restore returns a new graph that is as the image's was. Each of the externals takes the place of the one that [Capture]
// was given there, and must be of its type. Any number of goroutines may restore one image.
func (image *Image[T]) Restore(externals []External) *T {
	r, ok := image.rules.restorers.Get().(*restorer)
	if !ok {
		r = &restorer{}
	}
	r.externals = externals

	r.gather(image.base, image.changes)
	r.allocate()
	r.fill()
	root := (*T)(r.parts[0].to)

	r.reset()
	image.rules.restorers.Put(r)
	// The copy now holds what it has of these itself.
	runtime.KeepAlive(image)
	runtime.KeepAlive(externals)
	return root
}

// restorer is one Restore that is under way. It is used again for its room.
type restorer struct {
	// parts are by ID.
	parts     []part
	externals []External
	// blocks are the parts that the root reaches, apart from lists. They are in the order of their records, which is the quickest
	// to read those in, and byAddress has them sorted.
	blocks    []int32
	byAddress []ranked
	// maps and lists are what is left to fill once the blocks are, and afters what is left to finish then.
	maps   []int32
	lists  []found
	afters []after
	// These are room to work in.
	spare   []ranked
	pending []int32
	bytes   []byte
	slices  [2]sliceWords
	fresh   []unsafe.Pointer
}

// part is a record of an image, and its copy.
type part struct {
	*record
	layer *layer
	// to is where its copy is.
	to unsafe.Pointer
	// reached is set if the root leads to it. A base may have blocks that have gone since.
	reached bool
	// inner is set if it lies wholly within a block that comes before it.
	inner bool
}

// after is a call that [After] has asked for.
type after struct {
	finish func(unsafe.Pointer)
	at     unsafe.Pointer
}

// gather finds the records that the root reaches.
func (r *restorer) gather(base, changes *layer) {
	for _, l := range [...]*layer{base, changes} {
		for i := range l.added {
			r.parts = append(r.parts, part{record: &l.added[i], layer: l})
		}
		for i := range l.replaced {
			r.parts[l.replaced[i].id] = part{record: &l.replaced[i], layer: l}
		}
	}

	r.parts[0].reached = true
	r.pending = append(r.pending, 0)
	for i := 0; i < len(r.pending); i++ {
		p := &r.parts[r.pending[i]]
		switch {
		case p.shape.listing == nil:
			r.blocks = append(r.blocks, p.id)
			r.byAddress = append(r.byAddress, ranked{address: p.address, size: p.size, id: p.id})
		case p.shape.typ.Kind() == reflect.Map:
			r.maps = append(r.maps, p.id)
		}
		for _, e := range p.layer.edgesOf(p.record) {
			if e.kind != externalEdge && !r.parts[e.target].reached {
				r.parts[e.target].reached = true
				r.pending = append(r.pending, e.target)
			}
		}
	}
	r.byAddress, r.spare = sortByAddress(r.byAddress, r.spare)
}

// allocate gives each part its place in the copy. Blocks that overlapped in the original do so in the copy.
func (r *restorer) allocate() {
	for _, id := range r.maps {
		p := &r.parts[id]
		p.to = reflect.MakeMapWithSize(p.shape.typ, p.items()).UnsafePointer()
	}

	for rest := r.byAddress; len(rest) > 0; {
		members, end := overlapping(rest)
		if members > 1 {
			r.allocateTogether(rest[:members], end)
		}
		rest = rest[members:]
	}
	for _, id := range r.blocks {
		if p := &r.parts[id]; p.to == nil {
			p.to = r.newBlock(p.shape, int(p.count))
		}
	}
}

// overlapping tells how many of some sorted blocks hang together with the first, and where they end.
func overlapping(blocks []ranked) (members int, end uintptr) {
	end = blocks[0].end()
	for members = 1; members < len(blocks) && blocks[members].address < end; members++ {
		end = max(end, blocks[members].end())
	}
	return members, end
}

// allocateTogether places some blocks that overlap. All lie within the widest of those that start first, unless that is a slice
// whose array goes on in others.
func (r *restorer) allocateTogether(members []ranked, end uintptr) {
	start := members[0].address
	widest := members[0]
	covered := widest.end()
	for _, member := range members[1:] {
		switch {
		case member.end() <= covered:
			r.parts[member.id].inner = true
		case member.address == start:
			r.parts[widest.id].inner = true
			widest = member
		}
		covered = max(covered, member.end())
	}

	s := r.parts[widest.id].shape
	to := r.newBlock(s, int((end-start+s.size-1)/s.size))
	for _, member := range members {
		r.parts[member.id].to = unsafe.Add(to, member.address-start)
	}
}

// newBlock allocates some zero values in a row.
func (r *restorer) newBlock(s *shape, count int) unsafe.Pointer {
	if count == 1 {
		return reflect.New(s.typ).UnsafePointer()
	}
	r.sliceOf(0, s, nil, 0).Grow(count)
	return r.slices[0].data
}

// sliceOf returns one of the restorer's slices, set to some values in a row. A slice of its own would be allocated.
func (r *restorer) sliceOf(which int, s *shape, first unsafe.Pointer, count int) reflect.Value {
	r.slices[which] = sliceWords{data: first, length: count, capacity: count}
	return s.sliceAt(&r.slices[which])
}

// fill writes the copy. Maps and lists come after the blocks, since they may read those.
func (r *restorer) fill() {
	for _, id := range r.blocks {
		p := &r.parts[id]
		if p.inner {
			continue
		}
		// Reflection writes it, since the collector must hear of each pointer that is stored.
		first := r.contents(p)
		if p.count == 1 {
			p.shape.valueAt(p.to).Set(p.shape.valueAt(first))
		} else {
			reflect.Copy(r.sliceOf(0, p.shape, p.to, p.items()), r.sliceOf(1, p.shape, first, p.items()))
		}
	}

	for _, id := range r.maps {
		p := &r.parts[id]
		p.shape.listing.restore(p.to, r.contents(p), p.items())
	}
	for _, list := range r.lists {
		p := &r.parts[list.id]
		p.shape.listing.restore(list.at, r.contents(p), p.items())
	}
	for _, call := range r.afters {
		call.finish(call.at)
	}
}

// contents returns the values of a record as the copy is to have them. They lie in memory that has no type, where the
// addresses of the original do no harm, until the next call.
func (r *restorer) contents(p *part) unsafe.Pointer {
	r.bytes = append(slices.Grow(r.bytes[:0], int(2*wordSize)), p.layer.bytesOf(p.record)...)
	first := startOf(r.bytes)

	for _, e := range p.layer.edgesOf(p.record) {
		word := (*uintptr)(unsafe.Add(first, e.offset))
		switch e.kind {
		case pointerEdge, containerEdge, fixedEdge:
			*word = uintptr(r.parts[e.target].to)
		case externalEdge:
			*word = uintptr(r.externals[e.target].pointer())
		case listEdge:
			r.lists = append(r.lists, found{at: p.inCopy(uintptr(e.offset)), id: e.target})
		}
	}
	r.fix(p, 0, p.shape.stored, p.items())
	return first
}

// inCopy returns the address that a place in a block has in the copy.
func (p *part) inCopy(offset uintptr) unsafe.Pointer {
	if p.shape.listing != nil {
		panic("clone: a struct with a rule of its own lies in a " + p.shape.typ.String() + "; keep a pointer to it there")
	}
	return unsafe.Add(p.to, offset)
}

// nothing is where the empty slices of a copy point, so that they are not nil, and have no room in common.
var nothing = unsafe.Pointer(new([0]byte))

// fix applies the fixes of some values that lie in a row, from an offset in the restorer's bytes.
func (r *restorer) fix(p *part, offset uintptr, s *shape, count int) {
	if len(s.fixes) == 0 {
		return
	}
	for i := range count {
		for j := range s.fixes {
			place := &s.fixes[j]
			r.fixSlot(p, offset+uintptr(i)*s.size+place.offset, place)
		}
	}
}

func (r *restorer) fixSlot(p *part, offset uintptr, place *slot) {
	// The words are set as numbers, since those of the original must not be taken for pointers.
	switch place.kind {
	case sliceSlot:
		words := (*[3]uintptr)(startOf(r.bytes[offset:]))
		data, length, capacity := &words[0], words[1], &words[2]
		*capacity = length
		if *data != 0 && length == 0 {
			*data = uintptr(nothing)
		}
	case arraySlot:
		r.fix(p, offset, place.target, place.typ.Len())
	case droppedSlot:
		clear(r.bytes[offset:][:place.typ.Size()])
	case renewedSlot:
		fresh := reflect.New(place.typ.Elem()).UnsafePointer()
		r.fresh = append(r.fresh, fresh) // which keeps it alive until it is stored
		*(*uintptr)(startOf(r.bytes[offset:])) = uintptr(fresh)
	case afterSlot:
		r.afters = append(r.afters, after{finish: place.target.after, at: p.inCopy(offset)})
	default: // the others are only for a capture
	}
}

// reset lets go of the image and the copy.
func (r *restorer) reset() {
	clear(r.parts)
	clear(r.lists)
	clear(r.afters)
	clear(r.fresh)
	*r = restorer{
		parts:     r.parts[:0],
		blocks:    r.blocks[:0],
		byAddress: r.byAddress[:0],
		maps:      r.maps[:0],
		lists:     r.lists[:0],
		afters:    r.afters[:0],
		spare:     r.spare,
		pending:   r.pending[:0],
		bytes:     r.bytes,
		fresh:     r.fresh[:0],
	}
}
