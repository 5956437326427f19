package navmesh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

const corridor = 200

// newMaze returns a maze with one way between any two of its squares, of which the first is at the origin.
func newMaze(side int) *Finder {
	r := rand.New(rand.NewPCG(1, 0))
	tiles := 2*side + 1
	isOpen := make([]bool, tiles*tiles)
	var dig func(x, y int)
	dig = func(x, y int) {
		isOpen[x*tiles+y] = true
		for _, i := range r.Perm(4) {
			dx, dy := int(sides[i].x), int(sides[i].y)
			if nx, ny := x+2*dx, y+2*dy; min(nx, ny) > 0 && max(nx, ny) < tiles && !isOpen[nx*tiles+ny] {
				isOpen[(x+dx)*tiles+y+dy] = true
				dig(nx, ny)
			}
		}
	}
	dig(1, 1)

	var walls []space.Box
	for i, open := range isOpen {
		if !open {
			center := geom.Vec3{X: float64(i/tiles - 1), Y: float64(i%tiles - 1), Z: 0.5}.Scale(corridor)
			walls = append(walls, space.Box{Center: center, Half: geom.Vec3{X: 1, Y: 1, Z: 1}.Scale(corridor / 2)})
		}
	}
	return NewFinder(space.NewLevel(0, true, walls))
}

func crossMaze(side int) (*Finder, Result) {
	f := newMaze(side)
	far := float64(2 * (side - 1) * corridor)
	return f, f.Path(person, geom.Vec3{}, pointGoal(geom.Vec3{X: far, Y: far}))
}

func TestALargeMazeIsSolvedAndAHugeOneMeetsTheLimit(t *testing.T) {
	f, result := crossMaze(50)
	if result.Cause != Found || follow(f.level, person, result.Corners).Sub(result.Goal).Length() > 0.1 {
		t.Errorf("a maze of 101 by 101 tiles: %v", result.Cause)
	}
	if _, result := crossMaze(160); result.Cause != TooFar || result.Cost > MostSteps*11/10 {
		t.Errorf("a maze of 321 by 321 tiles takes %d steps: %v", result.Cost, result.Cause)
	}
}

func TestAGapBetweenCornersNeedsATenthMoreThanTheWalker(t *testing.T) {
	for yaw := 0.0; yaw < 45; yaw += 2.5 {
		for gap, want := range map[float64]Cause{69.9: NoWay, 77: Found} {
			// Two huge turned blocks meet corner to corner, on a floor whose edges they cover.
			corner := geom.Vec3{X: 5000, Y: 5000}.Rotate(yaw+22.5, 0)
			offset := corner.Add(geom.Vec3{Y: gap / 2})
			level := space.NewLevel(0, false, []space.Box{
				{Center: geom.Vec3{Z: -10}, Half: geom.Vec3{X: 900, Y: 100, Z: 10}},
				{Center: offset, Half: geom.Vec3{X: 5000, Y: 5000, Z: 500}, Yaw: yaw + 22.5},
				{Center: offset.Scale(-1), Half: geom.Vec3{X: 5000, Y: 5000, Z: 500}, Yaw: yaw + 22.5},
			})
			if got := NewFinder(level).Path(person, geom.Vec3{X: -800}, pointGoal(geom.Vec3{X: 800})).Cause; got != want {
				t.Errorf("a gap of %v at a yaw of %v: %q", gap, yaw, got)
			}
		}
	}
}

func TestAHeapOfBoxesHasNoGroundAndCostsABoundedSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var heap []space.Box
	for range 3000 {
		center := geom.Vec3{X: 1000 + 200*r.Float64(), Y: 200 * r.Float64()}
		heap = append(heap, space.Box{Center: center, Half: geom.Vec3{X: 9, Y: 30, Z: 30}, Yaw: 90 * r.Float64()})
	}
	f := NewFinder(space.NewLevel(0, true, heap))
	result := f.Path(person, geom.Vec3{Y: 100}, pointGoal(geom.Vec3{X: 3000, Y: 100}))
	if result.Cause != Found || len(result.Corners) == 2 {
		t.Errorf("the way round the heap: %+v", result)
	}
}

func TestAShutRoomIsToldEarlyInALargeLevel(t *testing.T) {
	f := NewFinder(space.NewLevel(0, true, nil))
	for i := range 10_000 {
		center := geom.Vec3{X: float64(i / 100), Y: float64(i % 100)}.Scale(700).Add(geom.Vec3{X: 350, Y: 350})
		f.level.Set(uint32(i), space.Box{Center: center, Half: geom.Vec3{X: 20, Y: 20, Z: 200}})
	}
	room := geom.Vec3{X: 35_000, Y: 35_000}
	for i, side := range sides {
		f.level.Set(uint32(10_000+i), space.Box{Center: room.Add(side.scale(120).at(0)), Half: geom.Vec3{X: 60, Y: 60, Z: 200}})
	}
	if result := f.Path(person, geom.Vec3{}, pointGoal(room)); result.Cause != NoWay || result.Cost > MostSteps/50 {
		t.Errorf("it takes %d steps: %v", result.Cost, result.Cause)
	}
}

func TestExtremeSizesGiveAnAnswerOfFiniteNumbers(t *testing.T) {
	eachScene(60, func(s *scene) {
		extreme := func() float64 { return []float64{0, 1e-9, 0.5, 35, 512, 1e4, 1e9, 1e15}[s.IntN(8)] }
		anywhere := func() geom.Vec3 {
			return geom.Vec3{X: extreme() - extreme(), Y: extreme() - extreme(), Z: extreme() * float64(s.IntN(2))}
		}
		for id := range uint32(3) {
			s.level.Set(id, space.Box{Center: anywhere(), Half: geom.Vec3{X: extreme(), Y: extreme(), Z: extreme()}, Yaw: extreme()})
		}
		f := NewFinder(s.level)
		for range 20 {
			who := []Walker{person, {extreme(), extreme(), extreme()}}[s.IntN(2)]
			goal := Goal{Box: space.Box{Center: anywhere()}, Within: extreme() * float64(s.IntN(2)), Partial: s.IntN(2) == 0}
			result := f.Path(who, anywhere(), goal)
			isBroken := slices.ContainsFunc(result.Corners, func(v geom.Vec3) bool { return !v.IsFinite() })
			if isBroken || result.Cause == Found && len(result.Corners) < 2 {
				t.Fatalf("seed %d: %+v", s.seed, result)
			}
		}
	})
}
