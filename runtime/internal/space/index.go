package space

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

const (
	// cellSize is the side of a cell. The grid is flat: a cell has no top or bottom.
	cellSize = 512
	// gridLimit bounds the coordinates that the grid handles, so that cell numbers fit an int32 and
	// rounding stays far below slack.
	gridLimit = 1e11
	// slack widens every search, so that rounding cannot hide a box in the next cell.
	slack        = 1
	firstBuckets = 16
)

// Index finds boxes by place. The zero value is empty and ready. Queries change nothing, so they
// may nest or run concurrently, but not during Set or Remove.
//
// A box is filed under the one cell that holds its centre, and searches are widened to make up for
// it. Boxes that are too large or too far away are kept aside and tested by every query.
type Index struct {
	// items is indexed by id.
	items []item
	// buckets holds a power of two of chains, each shared by the cells that hash to it.
	buckets []link
	// aside is the chain of the boxes that are in no cell.
	aside link
	count int
	// margin is the largest extent that was ever filed in the grid.
	margin float64
}

// link is an id plus one, so that zero ends a chain.
type link uint32

type cell struct{ x, y int32 }

// item is a box, and its place in a doubly linked chain.
type item struct {
	solid
	cell           cell
	next, previous link
	present, aside bool
}

// Set adds a box or replaces the one with this id. Memory grows with the largest id.
func (x *Index) Set(id uint32, b Box) {
	if missing := int(id) + 1 - len(x.items); missing > 0 {
		x.items = append(x.items, make([]item, missing)...)
	}
	it := &x.items[id]
	if it.present && it.Yaw == b.Yaw {
		it.Box = b // This spares the trigonometry.
	} else {
		it.solid = newSolid(b)
	}

	var home cell
	extent := it.extent()
	fits := extent <= cellSize && onGrid(b.Center, 0)
	if fits {
		home = cell{x: cellOf(b.Center.X), y: cellOf(b.Center.Y)}
		x.margin = max(x.margin, extent)
	}
	switch {
	case !it.present:
		x.count++
		x.grow()
	case it.cell == home && it.aside != fits:
		return // It stays in its chain.
	default:
		x.unlink(it)
	}
	it.present = true
	it.aside = !fits
	it.cell = home
	x.link(id)
}

// Remove forgets the box with this id, if there is one.
func (x *Index) Remove(id uint32) {
	if int(id) >= len(x.items) || !x.items[id].present {
		return
	}
	x.unlink(&x.items[id])
	x.items[id] = item{}
	x.count--
}

// grow doubles the buckets once there are more boxes than buckets, and files the boxes again.
func (x *Index) grow() {
	if x.count <= len(x.buckets) {
		return
	}
	x.buckets = make([]link, max(firstBuckets, 2*len(x.buckets)))
	for id := range x.items {
		if it := &x.items[id]; it.present && !it.aside {
			x.link(uint32(id))
		}
	}
}

// link puts an item at the head of its chain.
func (x *Index) link(id uint32) {
	it := &x.items[id]
	head := x.chainOf(it)
	it.previous = 0
	it.next = *head
	if it.next != 0 {
		x.items[it.next-1].previous = link(id + 1)
	}
	*head = link(id + 1)
}

func (x *Index) unlink(it *item) {
	if it.previous != 0 {
		x.items[it.previous-1].next = it.next
	} else {
		*x.chainOf(it) = it.next
	}
	if it.next != 0 {
		x.items[it.next-1].previous = it.previous
	}
}

func (x *Index) chainOf(it *item) *link {
	if it.aside {
		return &x.aside
	}
	return x.bucket(it.cell)
}

// bucket returns the head of the chain that a cell hashes to.
func (x *Index) bucket(c cell) *link {
	h := uint64(uint32(c.x))*0x9E3779B97F4A7C15 + uint64(uint32(c.y))*0xC2B2AE3D27D4EB4F
	return &x.buckets[(h>>32)&uint64(len(x.buckets)-1)]
}

type visitor func(id uint32, s *solid)

func (x *Index) visitAll(visit visitor) {
	for id := range x.items {
		if it := &x.items[id]; it.present {
			visit(uint32(id), &it.solid)
		}
	}
}

func (x *Index) visitAside(visit visitor) {
	for l := x.aside; l != 0; l = x.items[l-1].next {
		visit(uint32(l-1), &x.items[l-1].solid)
	}
}

func (x *Index) visitCell(c cell, visit visitor) {
	for l := *x.bucket(c); l != 0; l = x.items[l-1].next {
		if it := &x.items[l-1]; it.cell == c {
			visit(uint32(l-1), &it.solid)
		}
	}
}

func cellOf(coordinate float64) int32 { return int32(math.Floor(coordinate / cellSize)) }

// onGrid reports whether everything within spread of p has a cell.
func onGrid(p geom.Vec3, spread float64) bool {
	return math.Abs(p.X)+spread <= gridLimit && math.Abs(p.Y)+spread <= gridLimit
}
