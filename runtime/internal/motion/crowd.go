package motion

import (
	"cmp"
	"math"
	"slices"
)

const (
	// patchSize is the side of a square of the crowd's grid.
	patchSize = 256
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
	patches map[patchKey]*patch
	// members is indexed by slot.
	members []member
	// contacts is the buffer of the last search.
	contacts []*Body
}

type patchKey struct{ x, y int64 }

// patch lists the bodies that reach into a square, oldest first, so that their order is the same after a load.
type patch struct {
	key    patchKey
	bodies []*Body
}

// member is where a body is filed. It has no patches if the body does not push.
type member struct {
	first, last patchKey
	patches     []*patch
}

func (b *Body) pushRadius() float64 { return min(b.Radius(), widestPusher) }

func patchAt(x, y float64) patchKey {
	return patchKey{int64(math.Floor(x / patchSize)), int64(math.Floor(y / patchSize))}
}

func byAge(a, b *Body) int { return cmp.Compare(a.Entity, b.Entity) }

// file puts a body in the patches that it now reaches.
func (c *crowd) file(b *Body) {
	if missing := int(b.Slot) + 1 - len(c.members); missing > 0 {
		c.members = append(c.members, make([]member, missing)...)
	}
	m := &c.members[b.Slot]
	reach := b.pushRadius() + lookout
	first := patchAt(b.Position.X-reach, b.Position.Y-reach)
	last := patchAt(b.Position.X+reach, b.Position.Y+reach)
	if len(m.patches) > 0 && first == m.first && last == m.last {
		return
	}

	c.remove(b)
	m.first = first
	m.last = last
	for x := first.x; x <= last.x; x++ {
		for y := first.y; y <= last.y; y++ {
			p := c.patch(patchKey{x, y})
			i, _ := slices.BinarySearchFunc(p.bodies, b, byAge)
			p.bodies = slices.Insert(p.bodies, i, b)
			m.patches = append(m.patches, p)
		}
	}
}

func (c *crowd) patch(key patchKey) *patch {
	if c.patches == nil {
		c.patches = map[patchKey]*patch{}
	}
	p := c.patches[key]
	if p == nil {
		p = &patch{key: key}
		c.patches[key] = p
	}
	return p
}

// remove takes a body out of its patches, if it is in any.
func (c *crowd) remove(b *Body) {
	if int(b.Slot) >= len(c.members) {
		return
	}
	m := &c.members[b.Slot]
	for _, p := range m.patches {
		i, _ := slices.BinarySearchFunc(p.bodies, b, byAge)
		p.bodies = slices.Delete(p.bodies, i, i+1)
		if len(p.bodies) == 0 {
			delete(c.patches, p.key)
		}
	}
	clear(m.patches)
	m.patches = m.patches[:0]
}

// near returns the solid bodies that share some height with a filed one, and are at most a gap from it.
// The list is valid until the next call.
func (c *crowd) near(b *Body, gap float64) []*Body {
	c.contacts = c.contacts[:0]
	if !b.Solid || int(b.Slot) >= len(c.members) {
		return nil
	}
	reach := b.pushRadius() + gap
	for _, p := range c.members[b.Slot].patches {
		first := p.firstLook(b)
		for i := range min(len(p.bodies), mostLooks) {
			other := p.bodies[(first+i)%len(p.bodies)]
			x, y := other.Position.X-b.Position.X, other.Position.Y-b.Position.Y
			limit := reach + other.pushRadius()
			if other == b || float64(x*x)+float64(y*y) > float64(limit*limit) {
				continue
			}
			sharesHeight := other.Position.Z < b.Position.Z+b.Size.Z && b.Position.Z < other.Position.Z+other.Size.Z
			if sharesHeight && other.Solid && !slices.Contains(c.contacts, other) {
				c.contacts = append(c.contacts, other)
			}
			if len(c.contacts) == mostContacts {
				return c.contacts
			}
		}
	}
	return c.contacts
}

// firstLook returns where in a patch a body begins to look for others. In a heap it cannot mind them all, so it takes
// those that are nearest in age. If all minded the same few, they would all go the same way.
func (p *patch) firstLook(b *Body) int {
	if len(p.bodies) <= mostContacts {
		return 0
	}
	i, _ := slices.BinarySearchFunc(p.bodies, b, byAge)
	return i + len(p.bodies) - mostContacts/2
}
