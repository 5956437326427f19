package navmesh

import (
	"container/heap"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// model is the slow search that the mesh is checked against: Dijkstra's over a fine grid, with the rules of movement
// and true circles. It shares no code with the mesh.
type model struct {
	Walker
	ground float64
	boxes  []space.Box
	// careful keeps a margin from walls and ledges, within which the mesh may disagree.
	careful bool
	columns *grid[[]nearBox]
}

// grid has a value for each column, and for a rim beyond the model's reach.
type grid[T any] [2 * gridReach][2 * gridReach]T

const gridReach = modelReach + 30

func (g *grid[T]) at(x, y int) *T { return &g[x+gridReach][y+gridReach] }

// lengths holds the length of the shortest walk to every place that has one.
type lengths struct{ grid[[]reached] }

func (l *lengths) to(p place) (length float64, isReached bool) {
	for _, r := range *l.at(p.x, p.y) {
		if r.z == p.z {
			return r.length, true
		}
	}
	return 0, false
}

func (l *lengths) set(r reached) {
	column := l.at(r.x, r.y)
	*column = append(slices.DeleteFunc(*column, func(old reached) bool { return old.z == r.z }), r)
}

const (
	grain = 10
	// modelReach is in grains. It leaves room to walk round the boxes of a random level.
	modelReach = 160
	// wallMargin is for each side, so gaps count from 10 cm over the walker's width.
	wallMargin = 5
	// firmShare is the share of its radius by which a careful walker's centre may be over the edge of its floor.
	firmShare = 0.55
	// landingRoom is what a careful walker wants around the place where it lands, since ledges are tried only so often.
	landingRoom = 30
)

type place struct {
	x, y int
	z    float64
}

func (p place) position() geom.Vec3 {
	return geom.Vec3{X: float64(p.x * grain), Y: float64(p.y * grain), Z: p.z}
}

type nearBox struct{ distance, bottom, top float64 }

func (m *model) column(x, y int) []nearBox {
	near := *m.columns.at(x, y)
	if near != nil {
		return near
	}
	near = []nearBox{}
	for _, b := range m.boxes {
		p := place{x, y, b.Center.Z}.position()
		if p.Sub(b.Center).Length() > b.Half.X+b.Half.Y+m.Radius+landingRoom {
			continue
		}
		if d := b.Distance(p); d < m.Radius+landingRoom {
			near = append(near, nearBox{d, b.Center.Z - b.Half.Z, b.Center.Z + b.Half.Z})
		}
	}
	*m.columns.at(x, y) = near
	return near
}

// isFree reports whether no box within a radius is in the way of a body, other than those up to some height over its feet.
func (m *model) isFree(p place, radius, ignored float64) bool {
	for _, b := range m.column(p.x, p.y) {
		if b.distance < radius && b.top > p.z+ignored+1e-4 && b.bottom < p.z+m.Height-1e-4 {
			return false
		}
	}
	return true
}

func (m *model) floor(p place, radius float64) float64 {
	floor := m.ground
	for _, b := range m.column(p.x, p.y) {
		if b.distance < radius && b.top <= p.z+1e-4 {
			floor = max(floor, b.top)
		}
	}
	return floor
}

func (m *model) isFirm(p place) bool { return p.z-m.floor(p, m.Radius*firmShare) <= m.StepHeight }

// hasRoom reports whether a careful walker is clear of walls, also from the top of a step that it is about to take.
func (m *model) hasRoom(p place) bool {
	reach := m.Radius + wallMargin
	raised := p
	raised.z = m.floor(place{p.x, p.y, p.z + m.StepHeight}, reach)
	return m.isFree(p, reach, m.StepHeight) && m.isFree(raised, reach, 0) && m.isFirm(raised)
}

func (m *model) canStand(p place) bool {
	return m.isFree(p, m.Radius, 0) && m.floor(p, m.Radius) == p.z && m.isFirm(p) && m.hasRoom(p)
}

// advance moves to a neighbouring column, up a step if need be, and then down to the floor.
func (m *model) advance(from place, x, y int) (to place, ok bool) {
	to = place{x, y, from.z}
	if !m.isFree(to, m.Radius, 0) {
		to.z = m.floor(place{x, y, from.z + m.StepHeight}, m.Radius)
		if to.z < from.z || !m.isFree(to, m.Radius, 0) {
			return to, false
		}
	}
	if m.careful && !m.isFree(to, m.Radius+wallMargin, m.StepHeight) {
		return to, false
	}
	to.z = m.floor(to, m.Radius)
	return to, !math.IsInf(to.z, -1)
}

// move goes some way in a line. If that ends at a ledge, a careful walker goes on until it has dropped.
func (m *model) move(from place, dx, dy int) (to place, length float64, ok bool) {
	const longestDrop = 4
	parts := max(dx, -dx, dy, -dy)
	to = from
	fallen := 0.0
	for i := 1; i <= parts+longestDrop; i++ {
		before := to
		share := float64(i) / float64(parts)
		to, ok = m.advance(to, from.x+int(math.Round(float64(dx)*share)), from.y+int(math.Round(float64(dy)*share)))
		if !ok {
			return to, 0, false
		}
		falls := before.z-to.z > m.StepHeight+1e-4
		if falls {
			fallen += before.z - to.z
		}
		length = math.Hypot(float64(to.x-from.x), float64(to.y-from.y))*grain + fallen
		switch {
		case !m.careful:
			if i == parts {
				return to, length, true
			}
		case falls:
			return m.land(before, to, dx, dy, length)
		case !m.isFirm(before) && m.isFirm(to), m.isFirm(to) && !m.hasRoom(to):
			return to, 0, false
		case m.isFirm(to) && i >= parts:
			return to, length, true
		}
	}
	return to, 0, false
}

// land accepts a careful walker's fall if there is room all round it.
func (m *model) land(brink, to place, dx, dy int, length float64) (place, float64, bool) {
	from := place{to.x, to.y, brink.z}
	for _, b := range m.column(to.x, to.y) {
		isLedge := b.top == brink.z
		if !isLedge && b.top > to.z && b.bottom < from.z+m.Height {
			return to, 0, false
		}
	}
	return to, length, m.floor(to, 1) == to.z
}

// directions are the 32 of a grid with moves of up to three grains, whose paths are at most 1.3% too long.
var directions = func() (all [][2]int) {
	for dx := -3; dx <= 3; dx++ {
		for dy := -3; dy <= 3; dy++ {
			if (dx%2 != 0 || dy%2 != 0) && (dx%3 != 0 || dy%3 != 0) {
				all = append(all, [2]int{dx, dy})
			}
		}
	}
	return all
}()

func (m *model) lengthsFrom(start place) *lengths {
	found := &lengths{}
	found.set(reached{start, 0})
	open := &frontier{{start, 0}}
	for open.Len() > 0 {
		here := heap.Pop(open).(reached)
		if least, _ := found.to(here.place); here.length > least {
			continue
		}
		for _, d := range directions {
			isLong := max(d[0], -d[0], d[1], -d[1]) > 1
			if isLong && !m.careful {
				continue // only the careful model's lengths are used
			}
			to, length, ok := m.move(here.place, d[0], d[1])
			if !ok || max(to.x, -to.x, to.y, -to.y) > modelReach {
				continue
			}
			if known, seen := found.to(to); !seen || here.length+length < known-1e-6 {
				found.set(reached{to, here.length + length})
				heap.Push(open, reached{to, here.length + length})
			}
		}
	}
	return found
}

type reached struct {
	place
	length float64
}

type frontier []reached

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].length < f[j].length }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)        { *f = append(*f, x.(reached)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
