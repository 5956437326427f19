package build

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// grid is a sparse grid of cubes, each with the items that touch it. Far-off cubes may share a list, which
// only makes for more candidates.
type grid[T comparable] struct {
	// side is that of a cube, in centimetres.
	side   float64
	bricks map[uint64]*brick[T]
	// large holds the items that touch too many cubes to be listed in each.
	large []T
	// sifted is the buffer of sift.
	sifted []T
}

// entry is an item in one cube.
type entry[T comparable] struct {
	item   T
	extent extent
}

// brick is 4 × 4 × 4 cubes. Neighbours lie together, so a search seldom needs the map.
type brick[T comparable] struct {
	// items counts the entries of all its cubes.
	items int
	cubes [64][]entry[T]
}

// cell is the coordinates of a cube.
type cell struct{ x, y, z int64 }

// key names the cube's brick, and is never zero.
func (c cell) key() uint64 {
	const bits = 21
	return uint64(c.x>>2)%(1<<bits) | uint64(c.y>>2)%(1<<bits)<<bits | uint64(c.z>>2)<<(2*bits) | 1<<63
}

// place is where the cube is in its brick.
func (c cell) place() int64 { return c.x&3<<4 | c.y&3<<2 | c.z&3 }

// cursor reads cubes, and remembers the last brick.
type cursor[T comparable] struct {
	key   uint64
	brick *brick[T]
}

// at returns the entries of a cube.
func (g *grid[T]) at(c cell, last *cursor[T]) []entry[T] {
	if key := c.key(); key != last.key {
		last.key = key
		last.brick = g.bricks[key]
	}
	if last.brick == nil {
		return nil
	}
	return last.brick.cubes[c.place()]
}

// sift returns the items of a cube that may touch an extent. Most do not, and the processor cannot predict which, so
// the loop takes no branch and follows no pointer. The list is valid until the next call.
func (g *grid[T]) sift(entries []entry[T], within extent) []T {
	if len(entries) > len(g.sifted) {
		g.sifted = make([]T, 2*len(entries))
	}
	sifted := g.sifted
	probe := within.probe()
	n := 0
	for _, e := range entries {
		sifted[n] = e.item
		n += probe.meets(e.extent)
	}
	return sifted[:n]
}

// cellOf returns the cube that holds a point, or the nearest one within four times MaxCoordinate.
func (g *grid[T]) cellOf(p geom.Vec3) cell {
	index := func(x float64) int64 {
		if math.Abs(x) > 4*MaxCoordinate {
			x = math.Copysign(4*MaxCoordinate, x)
		}
		return int64(math.Floor(x / g.side))
	}
	return cell{x: index(p.X), y: index(p.Y), z: index(p.Z)}
}

// span returns the cubes between two corners, and whether they are few enough to visit.
func (g *grid[T]) span(low, high geom.Vec3) (from, to cell, few bool) {
	const most = 512
	from, to = g.cellOf(low), g.cellOf(high)
	return from, to, float64(to.x-from.x+1)*float64(to.y-from.y+1)*float64(to.z-from.z+1) <= most
}

// each visits the cubes from one corner to the other.
func each(from, to cell, visit func(cell)) {
	for x := from.x; x <= to.x; x++ {
		for y := from.y; y <= to.y; y++ {
			for z := from.z; z <= to.z; z++ {
				visit(cell{x: x, y: y, z: z})
			}
		}
	}
}

// add lists an item in the cubes between two corners. Given its box, it passes over those that this cannot touch.
func (g *grid[T]) add(item T, low, high geom.Vec3, shape *box) {
	from, to, few := g.span(low, high)
	if !few {
		g.large = append(g.large, item)
		return
	}
	if g.bricks == nil {
		g.bricks = map[uint64]*brick[T]{}
	}
	half := float64(g.side/2) + tolerance
	each(from, to, func(c cell) {
		middle := geom.Vec3{X: float64(c.x) + 0.5, Y: float64(c.y) + 0.5}.Scale(g.side)
		column := box{center: middle, half: geom.Vec3{X: half, Y: half}, cos: 1}
		if shape != nil && !shape.overlapsFromAbove(&column) {
			return
		}
		b := g.bricks[c.key()]
		if b == nil {
			b = &brick[T]{}
			g.bricks[c.key()] = b
		}
		cube := &b.cubes[c.place()]
		*cube = append(*cube, entry[T]{item: item, extent: extentIn(c, g.side, low, high)})
		b.items++
	})
}

// remove undoes an add with the same corners.
func (g *grid[T]) remove(item T, low, high geom.Vec3) {
	from, to, few := g.span(low, high)
	if !few {
		g.large = without(g.large, item)
		return
	}
	each(from, to, func(c cell) {
		b := g.bricks[c.key()]
		if b == nil {
			return
		}
		cube := &b.cubes[c.place()]
		e := entry[T]{item: item, extent: extentIn(c, g.side, low, high)}
		if !slices.Contains(*cube, e) {
			return // add passed over this cube.
		}
		*cube = without(*cube, e)
		b.items--
		if b.items == 0 {
			delete(g.bricks, c.key())
		}
	})
}

// near visits lists that hold, in no set order and perhaps more than once, every item between two corners.
func (g *grid[T]) near(low, high geom.Vec3, visit func([]T)) {
	visit(g.large)
	from, to, few := g.span(low, high)
	if few {
		var last cursor[T]
		each(from, to, func(c cell) {
			if entries := g.at(c, &last); len(entries) > 0 {
				visit(g.sift(entries, extentIn(c, g.side, low, high)))
			}
		})
		return
	}
	for _, b := range g.bricks {
		for _, entries := range &b.cubes {
			visit(g.sift(entries, wholeCube))
		}
	}
}

// along visits the cubes that a ray crosses, in order. Visit returns the distance at which to stop.
func (g *grid[T]) along(r *ray, visit func([]T) (until float64)) {
	until := visit(g.large)
	at := g.cellOf(r.origin)

	// Along each axis, next is the distance at which the ray enters another cube, and stride the distance across one.
	axis := func(index int64, from, along float64) (step int64, next, stride float64) {
		switch {
		case along > 0:
			return 1, (float64(float64(index+1)*g.side) - from) / along, g.side / along
		case along < 0:
			return -1, (float64(float64(index)*g.side) - from) / along, -g.side / along
		}
		return 0, math.Inf(1), 0
	}
	stepX, nextX, strideX := axis(at.x, r.origin.X, r.direction.X)
	stepY, nextY, strideY := axis(at.y, r.origin.Y, r.direction.Y)
	stepZ, nextZ, strideZ := axis(at.z, r.origin.Z, r.direction.Z)

	var last cursor[T]
	for entered := 0.0; entered <= until; {
		if entries := g.at(at, &last); len(entries) > 0 {
			crossed := extentIn(at, g.side, r.at(entered), r.at(min(nextX, nextY, nextZ, until)))
			until = visit(g.sift(entries, crossed))
		}
		switch {
		case nextX <= nextY && nextX <= nextZ:
			at.x += stepX
			entered = nextX
			nextX += strideX
		case nextY <= nextZ:
			at.y += stepY
			entered = nextY
			nextY += strideY
		default:
			at.z += stepZ
			entered = nextZ
			nextZ += strideZ
		}
	}
}

// without removes one occurrence of an item, and does not keep the order.
func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	if i < 0 {
		return list
	}
	last := len(list) - 1
	list[i] = list[last]
	clear(list[last:])
	return list[:last]
}
