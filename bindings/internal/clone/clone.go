// Package clone copies a graph of Go values exactly: with its cycles, its private fields, and its pointers into the middle
// of other values. It is how a running game is copied, so state that is added to a game is in its snapshots unasked.
//
// [Capture] makes an [Image] of a graph, and [Restore] makes any number of new graphs from that. An image has a record for
// each block of memory that the root can reach: its bytes, and an edge for each pointer among them. Most of a game never
// changes, so a capture compares each block with its record in an earlier image, and keeps only those that differ.
//
// What cannot be copied exactly is an [Error]: a channel, an unsafe pointer, a type of an unknown package, or a closure,
// whose variables Go does not show. A declared function is fine, and so is a method value with a pointer receiver, such as
// w.Exists: the copy calls the copy of the receiver.
//
// A field's tag can say otherwise:
//
//	snapshot:"-"      The copy has the zero value. It is for caches, spare room, and what belongs to the host.
//	snapshot:"new"    The copy points to a new zero value.
//	snapshot:"share"  The copy refers to the same thing, which must never change.
//	snapshot:"empty"  It is an Error unless the field has its zero value.
//	snapshot:"fixed"  The slice or the map is as if its struct were [Rules.Fixed]. On a blank field, the whole struct is.
//	snapshot:"epoch"  The field is an int that changes whenever something fixed may have.
//
// [Rules] say the same of whole types.
package clone

import "unsafe"

// Image is a graph of values whose root is a T, as it was at one moment. It never changes, and refers to nothing of that
// graph but what copies share.
type Image[T any] struct {
	rules *Rules
	// base is a whole graph, which other images may share. The layer changes has what differs from it.
	base, changes *layer
}

// Bytes returns about how much memory some images take together, and errs on the high side. It leaves out the values that
// [Rules] share, but not strings.
func Bytes[T any](images ...*Image[T]) (bytes int64) {
	counted := map[*layer]bool{}
	for _, image := range images {
		for _, l := range [...]*layer{image.base, image.changes} {
			if !counted[l] {
				counted[l] = true
				bytes += l.weight
			}
		}
	}
	return bytes
}

// Overlap returns the types of the blocks that two whole images both have. It is for tests. If the graphs were alive together and
// should be apart, those are variables of a package: each copy has its own, which is wrong if they are known by their address.
func Overlap[T any](a, b *Image[T]) (types []string) {
	for _, r := range a.base.added {
		if *b.base.index.find(b.base.added, r.block) != 0 {
			types = append(types, r.shape.typ.String())
		}
	}
	return types
}

// layer is some records, with all that they refer to.
type layer struct {
	// added are the records of blocks that the base lacks, or the base's own, in the order of their IDs. The root's is the first
	// of a base. replaced are those of the base's blocks that have changed.
	added, replaced []record
	// bytes has no type, so the collector sees no pointer in it. What a copy will point to as well is alive through shared.
	bytes  []byte
	edges  []edge
	shared []unsafe.Pointer
	// index finds the records of a base.
	index index
	// weight is about how many bytes it keeps in memory.
	weight int64
}

// block is some values that lie in a row. Blocks may lie within others: a pointer may lead to a field of a struct, or to an
// item of a slice.
type block struct {
	// address is only a name. The memory may since have been freed, and even used again.
	address uintptr
	shape   *shape
	// count is 1 for a value that is kept as a list.
	count int32
	// isSimple is set if a capture has only to read it. It spares most blocks a look at their shape.
	isSimple bool
}

// record is what a block held.
type record struct {
	block
	id int32
	// These are its parts of the layer's bytes and edges.
	size                uint32
	firstEdge, lastEdge int32
	firstByte           int
}

// items returns how many values its bytes are. That is its count, unless the block is kept as a list.
func (r *record) items() int { return int(uintptr(r.size) / max(r.shape.stored.size, 1)) }

func (l *layer) bytesOf(r *record) []byte { return l.bytes[r.firstByte:][:r.size] }

func (l *layer) edgesOf(r *record) []edge { return l.edges[r.firstEdge:r.lastEdge] }

// edge is a place in a record's bytes that refers to another record.
type edge struct {
	offset uint32
	// target is the ID of that record, or the place of an external function among its kind.
	target int32
	kind   edgeKind
}

type edgeKind uint8

const (
	// pointerEdge is a pointer, a method value, or the data of an interface.
	pointerEdge edgeKind = iota
	// containerEdge is a map, or the data of a slice.
	containerEdge
	// fixedEdge is one of those in a field that is tagged "fixed".
	fixedEdge
	// listEdge is a value that lies there, and is also kept as a list.
	listEdge
	externalEdge
)
