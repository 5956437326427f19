// Package levels makes seeded random levels for the tests of navigation.
package levels

import (
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Reach is how far the boxes of a level are from the origin at most, along X and Y, but for their own size.
const Reach = 600

// maker adds boxes to a map.
type maker struct {
	*rand.Rand
	def.Map
	// square levels have every box on a grid and unturned, so that edges and corners coincide.
	square bool
}

// Random returns a map of turned walls, kerbs, crates, beams and rooms, with upper storeys that stairs lead to.
// One in four has no ground, and a few slabs for a floor.
func Random(r *rand.Rand) *def.Map {
	m := maker{Rand: r, square: r.IntN(4) == 0}
	if r.IntN(4) == 0 {
		m.NoGround = true
		for range 3 + r.IntN(4) {
			m.add(m.place(), geom.Vec3{X: m.between(400, 1200), Y: m.between(400, 1200), Z: 50}, -50, m.yaw())
		}
	}
	for range r.IntN(3) {
		m.addStoreys()
	}
	for range r.IntN(3) {
		m.addRoom()
	}
	for range 3 + r.IntN(14) {
		m.Boxes = append(m.Boxes, m.obstacle())
	}
	return &m.Map
}

// Obstacle returns one more box for a level.
func Obstacle(r *rand.Rand) def.Box { return (&maker{Rand: r}).obstacle() }

func (m *maker) obstacle() def.Box {
	size := geom.Vec3{X: m.between(30, 500), Y: m.between(20, 200), Z: 300}
	bottom := 0.0
	switch m.IntN(8) {
	case 0, 1:
		size.Z = m.between(10, 45) // a kerb
	case 2:
		size.Z = m.between(46, 130) // a crate
	case 3:
		size.Z = 30 // a beam, or a wall upstairs
		bottom = m.between(100, 400)
	}
	return def.Box{Position: m.place().Add(geom.Vec3{Z: bottom + size.Z/2}), Size: size, Yaw: m.yaw()}
}

// addStoreys adds a flight of steps with a slab at its head, and at times another of each on that.
func (m *maker) addStoreys() {
	foot, yaw := m.place().Scale(0.7), m.yaw()
	for range 1 + m.IntN(2) {
		steps := 7 + m.IntN(5)
		tread, rise, width := m.between(20, 50), m.between(30, 45), m.between(100, 250)
		ahead := geom.Direction(yaw, 0)
		for i := range steps {
			m.add(foot.Add(ahead.Scale(tread*(float64(i)+0.5))), geom.Vec3{X: tread, Y: width, Z: rise * float64(i+1)}, 0, yaw)
		}
		top := rise * float64(steps)
		slab := geom.Vec3{X: m.between(400, 700), Y: m.between(400, 800), Z: 20}
		center := foot.Add(ahead.Scale(tread*float64(steps) + slab.X/2))
		m.add(center, slab, top-slab.Z, yaw)
		foot = center.Add(geom.Vec3{Z: top})
		yaw += 90 * float64(1+m.IntN(2))
	}
}

// addRoom adds four walls. The last leaves a gap, which may be too narrow.
func (m *maker) addRoom() {
	center, yaw, side := m.place(), m.yaw(), m.between(300, 700)
	for i := range 4 {
		length := side
		if i == 3 {
			length -= m.between(0, 160)
		}
		turn := yaw + 90*float64(i)
		offset := geom.Vec3{X: (length - side) / 2, Y: side / 2}
		m.add(center.Add(offset.Rotate(turn, 0)), geom.Vec3{X: length, Y: 20, Z: 280}, 0, turn)
	}
}

// add adds a box whose bottom is some height over a place.
func (m *maker) add(place, size geom.Vec3, lift, yaw float64) {
	m.Boxes = append(m.Boxes, def.Box{Position: place.Add(geom.Vec3{Z: lift + size.Z/2}), Size: size, Yaw: yaw})
}

func (m *maker) between(low, high float64) float64 {
	if m.square {
		return low + 10*float64(m.IntN(int(high-low)/10+1))
	}
	return low + (high-low)*m.Float64()
}

func (m *maker) place() geom.Vec3 {
	return geom.Vec3{X: m.between(-Reach, Reach), Y: m.between(-Reach, Reach)}
}

func (m *maker) yaw() float64 {
	if m.square {
		return 90 * float64(m.IntN(4))
	}
	return m.between(0, 360)
}

// Place returns a point on the ground of a map or on top of one of its boxes. There may be no room to stand there.
func Place(r *rand.Rand, m *def.Map) geom.Vec3 {
	if !m.NoGround && r.IntN(3) > 0 {
		return (&maker{Rand: r}).place()
	}
	b := m.Boxes[r.IntN(len(m.Boxes))]
	offset := geom.Vec3{X: b.Size.X * (r.Float64() - 0.5), Y: b.Size.Y * (r.Float64() - 0.5), Z: b.Size.Z / 2}
	return b.Position.Add(offset.Rotate(b.Yaw, 0))
}
