package space

import "github.com/lyrebird/lyrebird/runtime/geom"

// Ground returns the height of the endless floor, or -Inf if there is none.
func (l *Level) Ground() float64 { return l.ground }

// Region calls visit with each box that may reach into a level square, at any height, and with the sine and cosine of its
// yaw. It stops once visit returns false. The order depends on the level's history, so no result may depend on it.
func (l *Level) Region(center geom.Vec3, half float64, visit func(b *Box, sin, cos float64) bool) {
	x := &l.boxes
	goOn := true
	offer := func(_ uint32, s *solid) {
		if goOn && !s.beyond(center, half) {
			goOn = visit(&s.Box, s.sin, s.cos)
		}
	}
	if x.count == 0 {
		return
	}
	if !x.Narrows(center, half) {
		for id := 0; goOn && id < len(x.items); id++ {
			if x.items[id].present {
				offer(uint32(id), &x.items[id].solid)
			}
		}
		return
	}

	x.visitAside(offer)
	first, last := x.cellsAround(center, half)
	for i := first.x; goOn && i <= last.x; i++ {
		for j := first.y; goOn && j <= last.y; j++ {
			x.visitCell(cell{x: i, y: j}, offer)
		}
	}
}
