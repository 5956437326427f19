package motion

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

const (
	// patchSize is the side of a square of the crowd's grid.
	patchSize = 256
	// gridSize is the patches along each side of the grid, which repeats beyond that.
	gridSize = 128
	// lookout is how far beyond itself a body is filed, so that two see each other at twice this.
	lookout = 12
	// widestPusher bounds the radius with which a body pushes, and so the patches that it is in.
	widestPusher = 2000

	// These bound the work for one body, so that a heap of thousands costs no more for each than one of dozens.
	mostContacts = 16
	mostLooks    = 256
)

// crowd finds the bodies that push by place. The scene's index is too coarse to ask for each of them in every tick.
type crowd struct {
	// rows are made as they are needed.
	rows []*[gridSize]patch
	// contacts is the buffer of the last search.
	contacts []*Body `snapshot:"-"`
}

// patch lists the bodies that reach into a square, oldest first, so that their order is the same after a load.
type patch []member

// member is a body in a patch. Its square tells it from those of the grid's other repeats without a look at the body.
type member struct {
	body   *Body
	entity def.Entity
	square square
}

type square struct{ x, y uint16 }

// span is the squares that a body is filed in. The zero value is none.
type span struct {
	first      square
	wide, long uint8
}

func (b *Body) pushRadius() float64 { return min(b.Radius(), widestPusher) }

func spanOf(b *Body) span {
	reach := b.pushRadius() + lookout
	along := func(center float64) (first uint16, count uint8) {
		low, high := int64(math.Floor((center-reach)/patchSize)), int64(math.Floor((center+reach)/patchSize))
		return uint16(low), uint8(high - low + 1)
	}
	var s span
	s.first.x, s.wide = along(b.Position.X)
	s.first.y, s.long = along(b.Position.Y)
	return s
}

// patches yields the squares of a span, with their patches.
func (c *crowd) patches(s span) iter.Seq2[square, *patch] {
	return func(yield func(square, *patch) bool) {
		for i := range uint16(s.wide) {
			row := c.row(s.first.x + i)
			for j := range uint16(s.long) {
				at := square{s.first.x + i, s.first.y + j}
				if !yield(at, &row[at.y%gridSize]) {
					return
				}
			}
		}
	}
}

func (c *crowd) row(x uint16) *[gridSize]patch {
	if c.rows == nil {
		c.rows = make([]*[gridSize]patch, gridSize)
	}
	if c.rows[x%gridSize] == nil {
		c.rows[x%gridSize] = new([gridSize]patch)
	}
	return c.rows[x%gridSize]
}

// placeOf returns where in a patch a body is, or belongs.
func (p patch) placeOf(b *Body) int {
	i, _ := slices.BinarySearchFunc(p, b.Entity, func(m member, e def.Entity) int { return cmp.Compare(m.entity, e) })
	return i
}

// file puts a body in the patches that it now reaches.
func (c *crowd) file(b *Body) {
	now := spanOf(b)
	if now == b.filed {
		return
	}
	c.remove(b)
	b.filed = now
	for at, p := range c.patches(now) {
		*p = slices.Insert(*p, p.placeOf(b), member{body: b, entity: b.Entity, square: at})
	}
}

// remove takes a body out of its patches, if it is in any.
func (c *crowd) remove(b *Body) {
	for _, p := range c.patches(b.filed) {
		i := p.placeOf(b)
		*p = slices.Delete(*p, i, i+1)
	}
	b.filed = span{}
}

// near returns the solid bodies that share some height with a filed one, and are at most a gap from it.
// The list is valid until the next call.
func (c *crowd) near(b *Body, gap float64) []*Body {
	c.contacts = c.contacts[:0]
	if !b.Solid {
		return nil
	}
	reach := b.pushRadius() + gap
	for at, p := range c.patches(b.filed) {
		members := *p
		if len(members) == 1 {
			continue // it is alone there
		}
		i := p.firstLook(b)
		for range min(len(members), mostLooks) {
			other := &members[i]
			i++
			if i == len(members) {
				i = 0
			}
			if other.body == b || other.square != at || !b.isWithin(reach, other.body) || slices.Contains(c.contacts, other.body) {
				continue
			}
			c.contacts = append(c.contacts, other.body)
			if len(c.contacts) == mostContacts {
				return c.contacts
			}
		}
	}
	return c.contacts
}

// isWithin reports whether another body is solid, shares some height with this one, and has its side within a reach of
// this one's centre.
func (b *Body) isWithin(reach float64, other *Body) bool {
	x, y := other.Position.X-b.Position.X, other.Position.Y-b.Position.Y
	reach += other.pushRadius()
	return float64(x*x)+float64(y*y) <= float64(reach*reach) && other.Solid &&
		other.Position.Z < b.Position.Z+b.Size.Z && b.Position.Z < other.Position.Z+other.Size.Z
}

// firstLook returns where in a patch a body begins to look for others. In a heap it cannot mind them all, so it takes
// those that are nearest in age. If all minded the same few, they would all go the same way.
func (p patch) firstLook(b *Body) int {
	if len(p) <= mostContacts {
		return 0
	}
	return (p.placeOf(b) + len(p) - mostContacts/2) % len(p)
}
