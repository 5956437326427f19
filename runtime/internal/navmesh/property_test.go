package navmesh

import (
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/tests/testenv/levels"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random level")
	times     = flag.Uint64("times", 1, "how many times the usual number of random levels to try")
)

var person = Walker{Radius: 35, Height: 180, StepHeight: 45}

// scene is a random level, and a walker of some size.
type scene struct {
	*rand.Rand
	seed   uint64
	m      *def.Map
	boxes  []space.Box
	level  *space.Level
	walker Walker
}

func boxOf(b def.Box) space.Box {
	return space.Box{Center: b.Position, Half: b.Size.Scale(0.5), Yaw: b.Yaw}
}

func eachScene(count uint64, check func(s *scene)) {
	for seed := *firstSeed; seed < *firstSeed+count**times; seed++ {
		s := &scene{Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed, walker: person}
		s.m = levels.Random(s.Rand)
		for _, b := range s.m.Boxes {
			s.boxes = append(s.boxes, boxOf(b))
		}
		s.level = space.NewLevel(0, !s.m.NoGround, s.boxes)
		if seed%3 == 0 {
			s.walker = Walker{Radius: 25 + 20*s.Float64(), Height: 90 + 130*s.Float64(), StepHeight: 30 + 25*s.Float64()}
		}
		check(s)
	}
}

func (s *scene) model() *model {
	return &model{Walker: s.walker, ground: s.level.Ground(), boxes: s.boxes, columns: &grid[[]nearBox]{}}
}

func pointGoal(p geom.Vec3) Goal { return Goal{Box: space.Box{Center: p}} }

// lengthOf measures a path as the model does: level, and with the height of each fall.
func lengthOf(corners []geom.Vec3, w Walker) (length float64, falls int) {
	for i := 1; i < len(corners); i++ {
		leg := flat(corners[i]).distance(flat(corners[i-1]))
		fall := corners[i-1].Z - corners[i].Z
		length += leg
		if math.Abs(leg-w.stride()) < seam && fall > w.StepHeight {
			length += fall
			falls++
		}
	}
	return length, falls
}

// standingPlace returns a place of the grid where a careful walker can stand.
func (s *scene) standingPlace(m *model) place {
	for {
		p := levels.Place(s.Rand, s.m)
		candidate := place{int(math.Round(p.X / grain)), int(math.Round(p.Y / grain)), p.Z}
		if max(candidate.x, -candidate.x, candidate.y, -candidate.y) < modelReach && m.canStand(candidate) {
			return candidate
		}
	}
}

func TestPathsAgreeWithASlowSearch(t *testing.T) {
	var found, refused, upstairs int
	var worst float64
	eachScene(6, func(s *scene) {
		daring := s.model()
		careful := *daring
		careful.careful = true
		start := s.standingPlace(&careful)
		surely := careful.lengthsFrom(start)
		// The grid may miss a gap that is less than a grain wider than the walker.
		daring.Radius -= grain / 2
		var perhaps *lengths

		finder := NewFinder(s.level)
		for range 200 {
			end := s.standingPlace(&careful)
			result := finder.Path(s.walker, start.position(), pointGoal(end.position()))
			shortest, isSure := surely.to(end)
			switch {
			case result.Cause != Found && isSure:
				t.Errorf("seed %d: from %v to %v: %v, but the slow search finds a way", s.seed, start, end, result.Cause)
				return
			case result.Cause != Found:
				refused++
			case isSure:
				found++
				length, falls := lengthOf(result.Corners, s.walker)
				ratio := length / max(shortest, 1)
				worst = max(worst, ratio)
				// A drop may be half their spacing from the best place, which is over 5% only of a path of a metre or two.
				if ratio > 1.05 && length-shortest > float64(falls)*dropSpacing/2 {
					t.Errorf("seed %d: the path %.0f is %.3f times the slow search's %.0f", s.seed, result.Corners, ratio, shortest)
					return
				}
				if end.z > start.z+2*s.walker.StepHeight {
					upstairs++
				}
			default:
				if perhaps == nil {
					perhaps = daring.lengthsFrom(start)
				}
				end.z = daring.floor(end, daring.Radius)
				if _, isPossible := perhaps.to(end); !isPossible {
					t.Errorf("seed %d: the slow search finds no way, even within the margin, for the path %.0f", s.seed, result.Corners)
					return
				}
			}
		}
	})
	t.Logf("%d paths, %d of them upstairs, at worst %.3f times the slow search's; %d unreachable", found, upstairs, worst, refused)
	if found == 0 || refused == 0 || upstairs == 0 {
		t.Error("the levels are too easy to show anything")
	}
}

// follow walks along a path with the real movement, and returns where that ends.
func follow(level *space.Level, who Walker, corners []geom.Vec3) geom.Vec3 {
	const speed, tick = 600, 1.0 / 30
	gait := space.Gait{Radius: who.Radius, Height: who.Height, StepHeight: who.StepHeight, Gravity: 980}
	w := space.Walker{Position: corners[0]}
	for _, corner := range corners {
		for range 1000 {
			way := flat(corner).sub(flat(w.Position))
			if way.length() < 0.01 && w.Grounded {
				break
			}
			w.Velocity = way.scale(min(1/tick, speed/max(way.length(), 1))).at(w.Velocity.Z)
			level.Move(&w, gait, tick)
		}
	}
	return w.Position
}

func TestFollowingAPathArrives(t *testing.T) {
	walked := 0
	eachScene(150, func(s *scene) {
		finder := NewFinder(s.level)
		roomy := s.model()
		for range 20 {
			result := finder.Path(s.walker, s.standingPlace(roomy).position(), pointGoal(levels.Place(s.Rand, s.m)))
			if result.Cause != Found {
				continue
			}
			walked++
			if end := follow(s.level, s.walker, result.Corners); end.Sub(result.Goal).Length() > 0.1 {
				t.Errorf("seed %d: following %.1f ends at %.1f", s.seed, result.Corners, end)
				return
			}
		}
	})
	t.Logf("%d paths walked", walked)
	if walked == 0 {
		t.Error("no path was found")
	}
}

func TestAWarmCacheAnswersAsAColdOne(t *testing.T) {
	eachScene(30, func(s *scene) {
		warm := NewFinder(s.level)
		present := map[uint32]space.Box{}
		for id, b := range s.boxes {
			present[uint32(id)] = b
		}
		for range 25 {
			for range s.IntN(4) {
				id := uint32(s.IntN(len(s.boxes) + 10))
				if b, isThere := present[id]; isThere {
					delete(present, id)
					s.level.Remove(id)
					warm.Changed(b)
					continue
				}
				// Some are far away, where they change which squares are tiles.
				b := boxOf(levels.Obstacle(s.Rand))
				b.Center.X *= float64(1 + 30*s.IntN(2))
				present[id] = b
				s.level.Set(id, b)
				warm.Changed(b)
			}

			// The cold level also has its boxes in another order.
			var shuffled []space.Box
			for _, b := range present {
				shuffled = append(shuffled, b)
			}
			cold := NewFinder(space.NewLevel(0, !s.m.NoGround, shuffled))
			from, goal := levels.Place(s.Rand, s.m), pointGoal(levels.Place(s.Rand, s.m))
			goal.Box.Center.X *= float64(1 + 30*s.IntN(2))
			goal.Within = float64(100 * s.IntN(2))
			got, want := warm.Path(s.walker, from, goal), cold.Path(s.walker, from, goal)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: a warm cache gives\n%+v\nand a cold one\n%+v", s.seed, got, want)
			}
		}
	})
}
