package space

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Near appends to out, once each, the ids whose boxes are within radius of center. Their order
// depends on the calls that built the index, and on nothing else.
func (x *Index) Near(center geom.Vec3, radius float64, out []uint32) []uint32 {
	if x.count == 0 || radius < 0 {
		return out
	}
	visit := func(id uint32, s *solid) {
		if !s.beyond(center, radius) && s.distance(center) <= radius {
			out = append(out, id)
		}
	}
	if !x.Narrows(center, radius) {
		x.visitAll(visit)
		return out
	}

	x.visitAside(visit)
	first, last := x.cellsAround(center, radius)
	for i := first.x; i <= last.x; i++ {
		for j := first.y; j <= last.y; j++ {
			x.visitCell(cell{x: i, y: j}, visit)
		}
	}
	return out
}

// cellsAround returns the corners of the block of cells that holds every filed box within some reach of a point, along X and Y.
func (x *Index) cellsAround(center geom.Vec3, reach float64) (first, last cell) {
	spread := reach + x.margin + slack
	first = cell{x: cellOf(center.X - spread), y: cellOf(center.Y - spread)}
	last = cell{x: cellOf(center.X + spread), y: cellOf(center.Y + spread)}
	return first, last
}

// Narrows reports whether Near would look at a part of the grid, and not at every box.
func (x *Index) Narrows(center geom.Vec3, radius float64) bool {
	spread := radius + x.margin + slack
	return x.gridHelps(center, spread+spread, spread+spread)
}

// Hit is where a ray met a box.
type Hit struct {
	ID       uint32
	Distance float64
	Normal   geom.Vec3
}

// Ray returns the nearest accepted box within reach. With a tip that is not round, a start inside a grown box hits at
// distance 0, with a normal that opposes the ray. Of two boxes at one distance, a wins if before(a, b). A nil accept
// takes every box, and a nil before prefers the lower id.
func (x *Index) Ray(origin, unitDirection geom.Vec3, reach float64, tip Tip,
	accept func(id uint32) bool, before func(a, b uint32) bool,
) (Hit, bool) {
	if x.count == 0 || reach < 0 {
		return Hit{}, false
	}
	if before == nil {
		before = func(a, b uint32) bool { return a < b }
	}
	tip.Radius = max(tip.Radius, 0)
	radius := tip.Radius
	var best Hit
	found := false
	visit := func(id uint32, s *solid) {
		if s.beyond(origin, reach+float64(2*radius)) {
			return
		}
		distance, normal, ok := s.cast(origin, unitDirection, reach, tip)
		if !ok || accept != nil && !accept(id) {
			return
		}
		if !found || distance < best.Distance || before(id, best.ID) {
			best = Hit{ID: id, Distance: distance, Normal: normal}
			found = true
			reach = distance
		}
	}

	// The corner of a grown, turned box moves out by √2 times the radius.
	spread := float64(radius*math.Sqrt2) + x.margin + slack
	run := float64(reach * max(math.Abs(unitDirection.X), math.Abs(unitDirection.Y)))
	if x.gridHelps(origin, run+spread+spread, float64(4*spread)+cellSize) {
		x.visitAside(visit)
		x.visitAlong(origin, unitDirection, &reach, spread, visit)
	} else {
		x.visitAll(visit)
	}
	return best, found
}

// gridHelps reports whether searching a strip of this size from p beats testing every box.
func (x *Index) gridHelps(p geom.Vec3, long, wide float64) bool {
	cells := float64((long+cellSize)*(wide+cellSize)) / (cellSize * cellSize)
	return cells <= float64(len(x.items)) && onGrid(p, long+wide)
}

// visitAlong visits the cells within spread of a ray, a row at a time from its origin. The visitor
// may shorten *reach, which ends the search sooner.
func (x *Index) visitAlong(origin, direction geom.Vec3, reach *float64, spread float64, visit visitor) {
	// The ray advances at least as fast along u as along v.
	u, v := origin.X, origin.Y
	du, dv := direction.X, direction.Y
	swapped := math.Abs(dv) > math.Abs(du)
	if swapped {
		u, v = v, u
		du, dv = dv, du
	}
	step := int32(1)
	if du < 0 {
		step = -1
	}
	slope := 0.0
	if du != 0 {
		slope = dv / du
	}

	ahead := float64(float64(step) * spread)
	for i := cellOf(u - ahead); ; i += step {
		lastRow := cellOf(u + float64(du**reach) + ahead)
		if (lastRow-i)*step < 0 {
			return
		}
		// The ray is at v0 and v1 where it enters and leaves this row, widened by the spread.
		edge := float64(float64(i)*cellSize) - u
		v0 := v + float64(slope*(edge-spread))
		v1 := v + float64(slope*(edge+cellSize+spread))
		last := cellOf(max(v0, v1) + spread)
		for j := cellOf(min(v0, v1) - spread); j <= last; j++ {
			if swapped {
				x.visitCell(cell{x: j, y: i}, visit)
			} else {
				x.visitCell(cell{x: i, y: j}, visit)
			}
		}
	}
}
