package motion

import (
	"cmp"
	"iter"
	"math"
	"slices"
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
	contacts []*Body
}

// patch lists the bodies that reach into a square, oldest first, so that their order is the same after a load.
type patch []*Body

// span is the patches that a body is filed in. The zero value is none.
type span struct{ x, y, wide, long uint8 }

func (b *Body) pushRadius() float64 { return min(b.Radius(), widestPusher) }

func spanOf(b *Body) span {
	reach := b.pushRadius() + lookout
	along := func(center float64) (first, count uint8) {
		low, high := int64(math.Floor((center-reach)/patchSize)), int64(math.Floor((center+reach)/patchSize))
		return uint8(low), uint8(high - low + 1)
	}
	var s span
	s.x, s.wide = along(b.Position.X)
	s.y, s.long = along(b.Position.Y)
	return s
}

// patches yields those of a span.
func (c *crowd) patches(s span) iter.Seq[*patch] {
	return func(yield func(*patch) bool) {
		for i := range s.wide {
			row := c.row(s.x + i)
			for j := range s.long {
				if !yield(&row[(s.y+j)%gridSize]) {
					return
				}
			}
		}
	}
}

func (c *crowd) row(x uint8) *[gridSize]patch {
	if c.rows == nil {
		c.rows = make([]*[gridSize]patch, gridSize)
	}
	if c.rows[x%gridSize] == nil {
		c.rows[x%gridSize] = new([gridSize]patch)
	}
	return c.rows[x%gridSize]
}

func byAge(a, b *Body) int { return cmp.Compare(a.Entity, b.Entity) }

// file puts a body in the patches that it now reaches.
func (c *crowd) file(b *Body) {
	now := spanOf(b)
	if now == b.filed {
		return
	}
	c.remove(b)
	b.filed = now
	for p := range c.patches(now) {
		i, _ := slices.BinarySearchFunc(*p, b, byAge)
		*p = slices.Insert(*p, i, b)
	}
}

// remove takes a body out of its patches, if it is in any.
func (c *crowd) remove(b *Body) {
	for p := range c.patches(b.filed) {
		i := slices.Index(*p, b)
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
	for p := range c.patches(b.filed) {
		bodies := *p
		i := p.firstLook(b)
		for range min(len(bodies), mostLooks) {
			other := bodies[i]
			i++
			if i == len(bodies) {
				i = 0
			}
			if other == b || !b.isWithin(reach, other) || slices.Contains(c.contacts, other) {
				continue
			}
			c.contacts = append(c.contacts, other)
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
	i, _ := slices.BinarySearchFunc(p, b, byAge)
	return (i + len(p) - mostContacts/2) % len(p)
}
