package runtime_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/tests/testenv/levels"
)

var levelCount = flag.Uint64("levels", 40, "how many random levels the tests of navigation try")

// maze is a world on a random level.
type maze struct {
	*game
	*rand.Rand
	seed   uint64
	level  *def.Map
	config runtime.Config
}

func eachMaze(t *testing.T, pushes bool, check func(*maze)) {
	for seed := range *levelCount {
		m := &maze{game: &game{}, Rand: rand.New(rand.NewPCG(seed, 1)), seed: seed}
		m.level = levels.Random(m.Rand)
		m.level.ID = "maze:level"
		movement := def.ComponentUse{Component: "lyrebird:movement", Fields: plain.Of("pushes", pushes, "speed", 200+m.IntN(1000))}
		m.config = runtime.Config{Experience: "maze:game", TickRate: []int{20, 30, 60, 144}[m.IntN(4)], Features: []*def.Feature{{
			Manifest:    def.Manifest{ID: "maze"},
			Pawns:       []*def.Pawn{{ID: "maze:walker", Components: []def.ComponentUse{movement}}},
			Maps:        []*def.Map{m.level},
			Experiences: []*def.Experience{{ID: "maze:game", Map: m.level.ID}},
		}}}
		m.start(t, m.config)
		check(m)
	}
}

// place returns somewhere that a walker can stand.
func (m *maze) place() geom.Vec3 {
	for {
		p := levels.Place(m.Rand, m.level)
		if corners := m.path(p, p); corners != nil {
			return corners[len(corners)-1]
		}
	}
}

func (m *maze) path(from, to geom.Vec3) []geom.Vec3 {
	path, err := m.Path(from, to, runtime.Walker{})
	m.ok(err)
	return path.Corners
}

// settle plays until no one has a way to go, or for a minute.
func (m *maze) settle(walkers []def.Entity) {
	for range 60 {
		m.run(1)
		busy := false
		for _, e := range walkers {
			route, _ := m.Route(e)
			busy = busy || len(route.Corners) > 0
		}
		if !busy {
			return
		}
	}
}

func TestWalkersArriveWhereverAPathLeads(t *testing.T) {
	arrived, refused := 0, 0
	eachMaze(t, false, func(m *maze) {
		var walkers []def.Entity
		var goals []geom.Vec3
		for range 20 {
			walkers = append(walkers, m.spawn("maze:walker", m.place()))
			goals = append(goals, m.place())
			m.ok(m.MoveTo(walkers[len(walkers)-1], def.Destination{Position: goals[len(goals)-1]}))
		}
		// The level changes under their feet.
		for range m.IntN(4) {
			m.run(0.3)
			_, err := m.AddBox(levels.Obstacle(m.Rand), nil)
			m.ok(err)
		}
		m.run(0.1)
		ways := make([][]geom.Vec3, len(walkers))
		for i, e := range walkers {
			if _, isUnderWay := m.Route(e); isUnderWay && m.pose(e).Grounded {
				ways[i] = m.path(m.pose(e).Position, goals[i])
			}
		}

		m.settle(walkers)
		for i, e := range walkers {
			route, isUnderWay := m.Route(e)
			at := m.pose(e).Position
			switch way := ways[i]; {
			case way != nil && (isUnderWay || at.Sub(way[len(way)-1]).Length() > 50):
				t.Errorf("seed %d: a walker with the path %.0f ends at %.0f with %+v", m.seed, way, at, route)
			case way != nil:
				arrived++
			case isUnderWay && route.Blocked == "":
				t.Errorf("seed %d: a walker at %.0f neither arrives nor gives up: %+v", m.seed, at, route)
			case isUnderWay:
				refused++
			}
		}
	})
	t.Logf("%d arrived, and %d had no way", arrived, refused)
	if arrived == 0 || refused == 0 {
		t.Error("the levels show nothing")
	}
}

func TestACrowdStaysOutOfWallsAndComesToRest(t *testing.T) {
	eachMaze(t, true, func(m *maze) {
		start, goal := m.place(), m.place()
		var walkers []def.Entity
		for range 12 {
			walkers = append(walkers, m.spawn("maze:walker", start))
			m.ok(m.MoveTo(walkers[len(walkers)-1], def.Destination{Position: goal, Within: 10}))
		}
		m.settle(walkers)
		m.run(30)

		for _, e := range walkers {
			before := m.pose(e)
			m.Step()
			if !before.Grounded {
				continue // it has been crowded off a level without ground
			}
			if route, _ := m.Route(e); m.pose(e) != before || len(route.Corners) > 0 {
				t.Errorf("seed %d: a walker goes on from %v to %v, with %+v", m.seed, before.Position, m.pose(e).Position, route)
				return
			}
			for yaw := 0.0; yaw < 360; yaw += 30 {
				ray := runtime.Ray{Origin: before.Position.Add(geom.Vec3{Z: 90}), Direction: geom.Direction(yaw, 0), Range: 34.99}
				if hit, met, _ := m.Trace(ray); met && hit.Entity == 0 {
					t.Errorf("seed %d: a walker at %.1f is in a wall", m.seed, before.Position)
				}
			}
		}
	})
}

func TestWalkersGoOnAlikeAfterALoad(t *testing.T) {
	eachMaze(t, true, func(m *maze) {
		var walkers []def.Entity
		var boxes []def.BoxHandle
		for range 12 {
			walkers = append(walkers, m.spawn("maze:walker", m.place()))
		}
		for range 1 + m.IntN(30) {
			e, other := walkers[m.IntN(len(walkers))], walkers[m.IntN(len(walkers))]
			switch deed := m.IntN(10); {
			case !m.Exists(e):
			case deed < 4:
				m.ok(m.MoveTo(e, def.Destination{Position: levels.Place(m.Rand, m.level), Face: m.IntN(2) == 0, Partial: m.IntN(2) == 0}))
			case deed < 7:
				m.ok(m.MoveTo(e, def.Destination{Target: other, Within: float64(m.IntN(200))}))
			case deed == 7:
				m.ok(m.Destroy(e))
			case deed == 8 && len(boxes) > 0:
				_, err := m.RemoveBox(boxes[m.IntN(len(boxes))])
				m.ok(err)
			default:
				box, err := m.AddBox(levels.Obstacle(m.Rand), nil)
				m.ok(err)
				boxes = append(boxes, box)
			}
			for range m.IntN(4) {
				m.Step()
			}
		}

		w, _ := runtime.New(m.config)
		m.survivesASave(w)
		loaded := &game{World: w, t: t}
		for range 5 {
			m.run(0.5)
			loaded.run(0.5)
			if m.checksum() != loaded.checksum() {
				t.Fatalf("seed %d: the loaded world goes otherwise by tick %d", m.seed, m.Tick())
			}
		}
	})
}

func TestOrdersForAThousandAreSpreadOverTicks(t *testing.T) {
	g := newRange(t)
	for i := range 100 {
		position := geom.Vec3{X: 500 + 300*float64(i/10), Y: 300 * float64(i%10)}
		_, err := g.AddBox(def.Box{Position: position, Size: geom.Vec3{X: 99, Y: 99, Z: 400}, Yaw: 30}, nil)
		g.ok(err)
	}
	var walkers []def.Entity
	for i := range 1000 {
		walkers = append(walkers, g.spawn("range:dummy", geom.Vec3{Y: float64(3 * i)}))
		g.ok(g.MoveTo(walkers[i], def.Destination{Position: geom.Vec3{X: 4000, Y: float64(3000 - 3*i)}}))
	}
	served := func() (count int) {
		for _, e := range walkers {
			if route, _ := g.Route(e); len(route.Corners) > 0 {
				count++
			}
		}
		return count
	}
	g.Step()
	if count := served(); count == 0 || count > 500 {
		t.Errorf("%d have a path after one tick", count)
	}
	g.run(1)
	g.same("those with a path after a second", served(), 1000)
}
