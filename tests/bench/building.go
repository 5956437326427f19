package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

func buildingRows() []row {
	ray := workload{
		key:     "ray",
		text:    "A 10 m ray for a wall, from inside 100 turned bases of 1,000 pieces, base by base",
		target:  100,
		prepare: castRays,
		steady:  100,
	}
	return []row{
		ray.row(),
		{
			key:      "place",
			workload: "Adding and removing a foundation among 100,000 pieces, relative to among 1,000",
			peer:     none,
			target:   none,
			measure:  measurePlacing,
		},
		{
			key:      "collapse",
			workload: "A collapse of 10,000 pieces, relative to one of 1,000",
			peer:     none,
			target:   none,
			measure:  measureCollapse,
		},
	}
}

func measurePlacing() (string, bool) {
	times := fastest(addAndRemove(1), addAndRemove(100))
	return rounded(times[1] / times[0]), true
}

func measureCollapse() (string, bool) {
	ratios := make([]float64, 9)
	for i := range ratios {
		ratios[i] = collapse(1, 10_000) / collapse(10, 1000)
	}
	return rounded(median(ratios)), true
}

// sides returns the sockets of a slab: on each side, one for another of its type and one for a wall.
func sides(kind string) (sockets []build.Socket) {
	oneSide := []build.Socket{
		{Type: kind, Position: geom.Vec3{X: 300}},
		{Type: "Wall", Position: geom.Vec3{X: 150, Z: 160}, Yaw: 90},
	}
	for _, s := range oneSide {
		for side := range 4 {
			turn := 90 * float64(side)
			sockets = append(sockets, build.Socket{
				Name:     fmt.Sprint(s.Type, side+1),
				Type:     s.Type,
				Position: s.Position.Rotate(turn, 0),
				Yaw:      turn + s.Yaw,
			})
		}
	}
	return sockets
}

var structures = map[string]*build.Structure{
	"Foundation": {
		Type:          "Foundation",
		Size:          geom.Vec3{X: 300, Y: 300, Z: 20},
		Anchor:        true,
		FreePlacement: true,
		Sockets:       sides("Foundation"),
	},
	"Floor": {Type: "Floor", Size: geom.Vec3{X: 300, Y: 300, Z: 20}, Sockets: sides("Floor")},
	"Wall": {Type: "Wall", Size: geom.Vec3{X: 300, Y: 20, Z: 300}, Sockets: []build.Socket{
		{Name: "Floor1", Type: "Floor", Position: geom.Vec3{Y: 150, Z: 160}},
		{Name: "Floor2", Type: "Floor", Position: geom.Vec3{Y: -150, Z: 160}},
	}},
}

// town is a site whose pieces have the IDs from 1 up.
type town struct {
	*build.Site
	random  *rand.Rand
	centres []geom.Vec3
}

const piecesPerBase = 1000

// newTown grows turned bases at random, far apart.
func newTown(bases int) *town {
	t := &town{Site: build.NewSite(build.Terrain{}), random: rand.New(rand.NewPCG(1, 0))}
	for base := range bases {
		first := t.Len()
		t.addFoundation(100_000 * float64(base))
		for t.Len()-first < piecesPerBase {
			sockets := t.Sockets(uint64(1 + first + t.random.IntN(t.Len()-first)))
			t.fill(sockets[t.random.IntN(len(sockets))])
		}
	}
	return t
}

func (t *town) addFoundation(x float64) {
	at, _ := build.Round(geom.Vec3{X: x, Z: 10}, 360*t.random.Float64())
	t.fill(build.SocketState{Type: "Foundation", Placement: at})
}

// fill adds the piece that a socket takes, unless something is in its way.
func (t *town) fill(s build.SocketState) {
	if t.Add(uint64(t.Len()+1), structures[s.Type], s.Placement) == "" {
		centre, _ := s.Placement.Pose()
		t.centres = append(t.centres, centre)
	}
}

// castRays casts all the rays of the next base each time.
func castRays() (work, int) {
	const bases, raysPerBase = 100, 2000
	t := newTown(bases)
	wall := structures["Wall"]
	var rays [bases][raysPerBase]build.Builder
	for base := range rays {
		for i := range raysPerBase {
			r := t.random
			near := t.centres[base*piecesPerBase+r.IntN(piecesPerBase)]
			eye := near.Add(geom.Vec3{X: 200*r.Float64() - 100, Y: 200*r.Float64() - 100, Z: 100 + 80*r.Float64()})
			rays[base][i] = build.Builder{Eye: eye, Aim: geom.Direction(360*r.Float64(), 90*r.Float64()-60), Range: 1000}
		}
	}
	base := 0
	return func(n int) {
		for range n {
			snapped := 0
			for _, ray := range rays[base][:] {
				if at, _ := t.Aim(wall, ray, 0); at.Host != 0 {
					snapped++
				}
			}
			base = (base + 1) % bases
			if snapped < raysPerBase/10 {
				expect(false, "only %d rays met a socket", snapped)
			}
		}
	}, raysPerBase
}

// vacancy returns a socket of the first base in which a structure fits.
func (t *town) vacancy(s *build.Structure) build.Placement {
	id := uint64(t.Len() + 1)
	for host := uint64(1); ; host++ {
		expect(host <= piecesPerBase, "the first base has no room")
		for _, socket := range t.Sockets(host) {
			if t.Add(id, s, socket.Placement) == "" {
				t.Remove(id)
				return socket.Placement
			}
		}
	}
}

func addAndRemove(bases int) work {
	t := newTown(bases)
	foundation := structures["Foundation"]
	at := t.vacancy(foundation)
	return func(n int) {
		for range n {
			id := uint64(t.Len() + 1)
			if reason := t.Add(id, foundation, at); reason != "" {
				expect(false, "the foundation is refused: %s", reason)
			}
			t.Remove(id)
		}
	}
}

// collapse returns the mean time in which some walls fall, each in its own site with a row of floors that hangs from it.
func collapse(walls, floors int) float64 {
	towns := make([]*town, walls)
	for i := range towns {
		t := newTown(0)
		t.addFoundation(0)
		t.fill(t.Sockets(1)[4])
		for range floors {
			t.fill(t.Sockets(uint64(t.Len()))[0])
		}
		towns[i] = t
	}
	runtime.GC() // or that of the building would still be under way
	return timedOnce(func() {
		for _, t := range towns {
			expect(len(t.Remove(1)) == floors+1, "some pieces still stand")
		}
	}) / float64(walls)
}
