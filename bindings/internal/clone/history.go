package clone

import (
	"bytes"
	"errors"
	"unsafe"
	"weak"
)

// History is what the captures of one root have learnt, which makes later ones quick and small. The zero value is ready.
type History struct {
	// base is held weakly, so that a root whose images have all been dropped does not keep one for nothing.
	base weak.Pointer[layer]
	root unsafe.Pointer
	// uses counts the images that differ from the base.
	uses int

	// isFixed tells, by ID, which blocks of the base a capture need not look at: see [Rules.Fixed]. fixed keeps them alive, so that
	// nothing else comes to have their addresses.
	isFixed []bool
	fixed   []found
	// frontier is the other blocks that those refer to.
	frontier []found
}

// mostUses is how many images share a base. What came after the base is paid for in each, even if it never changes again.
const mostUses = 100

// errStaleBase tells that a capture cannot rely on its base.
var errStaleBase = errors.New("clone: the base is stale")

// Capture returns an image of all that root can reach. Nothing may change that meanwhile.
//
// Each of the externals must keep its place in the list for as long as the history lasts.
func Capture[T any](r *Rules, root *T, h *History, externals []External) (*Image[T], error) {
	if base := h.base.Value(); base != nil && h.root == unsafe.Pointer(root) && h.uses < mostUses {
		changes, err := capture(r, root, h, base, externals)
		if err == nil {
			h.uses++
			// Once much of it is new, the next one had better start afresh.
			if len(changes.added) > len(base.added)/4 {
				h.uses = mostUses
			}
			return &Image[T]{rules: r, base: base, changes: changes}, nil
		}
		if !errors.Is(err, errStaleBase) {
			return nil, err
		}
	}

	*h = History{}
	base, err := capture(r, root, h, noLayer, externals)
	if err != nil {
		return nil, err
	}
	return &Image[T]{rules: r, base: base, changes: &layer{}}, nil
}

// adopt makes a whole graph the base. The blocks are where its records are now, by ID.
func (h *History) adopt(base *layer, blocks []found) {
	*h = History{base: weak.Make(base), root: blocks[0].at, isFixed: make([]bool, len(base.added))}
	fix := func(id int32) {
		if !h.isFixed[id] {
			h.isFixed[id] = true
			h.fixed = append(h.fixed, blocks[id])
		}
	}
	for _, e := range base.edges {
		if e.kind == fixedEdge || e.kind == pointerEdge && base.added[e.target].shape.isFixed {
			fix(e.target)
		}
	}
	// The list grows as it is read.
	for i := 0; i < len(h.fixed); i++ {
		for _, e := range base.edgesOf(&base.added[h.fixed[i].id]) {
			if e.kind == containerEdge {
				fix(e.target)
			}
		}
	}

	isListed := make([]bool, len(base.added))
	for _, f := range h.fixed {
		for _, e := range base.edgesOf(&base.added[f.id]) {
			if e.kind != externalEdge && !h.isFixed[e.target] && !isListed[e.target] {
				isListed[e.target] = true
				h.frontier = append(h.frontier, blocks[e.target])
			}
		}
	}
}

// BrokenPromises returns the types of the blocks that are [Rules.Fixed] and yet have changed since the latest capture, whose
// image the caller must still hold. It is for tests, and of a map it compares only the size.
func (h *History) BrokenPromises() (types []string) {
	base := h.base.Value()
	for _, f := range h.fixed {
		r := &base.added[f.id]
		isSame := r.shape.listing == nil && bytes.Equal(bytesAt(f.at, uintptr(r.size)), base.bytesOf(r)) ||
			r.shape.listing != nil && valueOf(r.shape.typ, f.at).Len() == r.items()
		if !isSame {
			types = append(types, r.shape.typ.String())
		}
	}
	return types
}
