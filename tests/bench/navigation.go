package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func navigationRows() []row {
	return []row{
		{
			key:      "path",
			workload: "A path between two random points of a 200 m level with 1,000 turned boxes, relative to Detour's",
			peer:     none,
			target:   "2",
			measure:  measurePath,
		},
		{
			key:      "path-renew",
			workload: "Placing a wall across a path there, and finding the path again, as a share of 16.7 ms",
			peer:     none,
			target:   "100%",
			measure:  measureRenewal,
		},
		{
			key:      "path-bad",
			workload: "The slowest of the searches there that must fail, or cross a huge plain, as a share of 16.7 ms",
			peer:     none,
			target:   "100%",
			measure:  measureBadGoals,
		},
		{
			key:      "walkers",
			workload: "A tick of 1,000 walkers there that push and have goals, relative to 1,000 that walk straight",
			peer:     none,
			target:   "3",
			measure:  measureWalkers,
		},
		{
			key:      "walkers-growth",
			workload: "Ten times as many of those: 10,000 on ten such levels; and on one, 1,000 relative to 100, and 10,000 relative to 1,000",
			peer:     none,
			target:   "12",
			measure:  measureWalkerGrowth,
		},
	}
}

const (
	yardReach = 10_000
	// yardMargin is the open ground round the boxes that Detour gets.
	yardMargin = 500
	oneTick    = float64(time.Second / tickRate)
)

// yard is a level of 1,000 turned boxes from 1 to 5 m long, which may overlap.
type yard struct {
	*rand.Rand
	boxes []def.Box
}

func newYard() *yard {
	y := &yard{Rand: rand.New(rand.NewPCG(1, 0))}
	for range 1000 {
		size := geom.Vec3{X: 100 + 400*y.Float64(), Y: 50 + 200*y.Float64(), Z: 300}
		y.boxes = append(y.boxes, def.Box{Position: y.anywhere().Add(geom.Vec3{Z: size.Z / 2}), Size: size, Yaw: 360 * y.Float64()})
	}
	return y
}

func (y *yard) anywhere() geom.Vec3 {
	return geom.Vec3{X: 2*y.Float64() - 1, Y: 2*y.Float64() - 1}.Scale(yardReach)
}

// openPlace returns a point with a metre of room all round.
func (y *yard) openPlace() geom.Vec3 {
	for {
		p := y.anywhere()
		isNear := func(b def.Box) bool {
			offset := p.Sub(b.Position)
			if max(offset.X, -offset.X, offset.Y, -offset.Y) > 500 {
				return false
			}
			local := offset.Rotate(-b.Yaw, 0)
			return max(local.X, -local.X) < b.Size.X/2+100 && max(local.Y, -local.Y) < b.Size.Y/2+100
		}
		if !slices.ContainsFunc(y.boxes, isNear) {
			return p
		}
	}
}

type trip struct{ from, to geom.Vec3 }

func (y *yard) trips(count int) []trip {
	trips := make([]trip, count)
	for i := range trips {
		trips[i] = trip{y.openPlace(), y.openPlace()}
	}
	return trips
}

// world returns a world on the yard's map, whose pawn walks and may push.
func (y *yard) world(pushes bool) *runtime.World {
	f := game()
	f.Pawns[0].Components = []def.ComponentUse{{Component: "lyrebird:movement", Fields: plain.Of("pushes", pushes)}}
	wall := def.Pawn{ID: "bench:wall", Size: geom.Vec3{X: 20, Y: 400, Z: 300}}
	f.Structures = []*def.Structure{{Pawn: wall, FreePlacement: true, Anchor: true}}
	f.Maps = []*def.Map{{ID: "bench:yard", Boxes: y.boxes}}
	f.Experiences = []*def.Experience{{ID: "bench:yard", Map: "bench:yard"}}
	w, faults := runtime.New(runtime.Config{Features: []*def.Feature{f}, Experience: "bench:yard", TickRate: tickRate})
	expect(w != nil, "%v", faults)
	w.Start()
	return w
}

// findAll returns how many trips have a path, and the length of those.
func findAll(w *runtime.World, trips []trip) (found int, length float64) {
	for _, trip := range trips {
		corners := must(w.Path(trip.from, trip.to, runtime.Walker{})).Corners
		if corners != nil {
			found++
		}
		for i := 1; i < len(corners); i++ {
			length += corners[i].Sub(corners[i-1]).Length()
		}
	}
	return found, length
}

func measurePath() (string, bool) {
	if !hasDetour() {
		return "needs g++ and librecast-dev", true
	}
	dir := must(os.MkdirTemp("", "detour"))
	defer os.RemoveAll(dir)
	program := buildDetour(dir)

	y := newYard()
	trips := y.trips(200)
	w := y.world(false)
	var found int
	var length float64
	cold := timedOnce(func() { found, length = findAll(w, trips) })
	expect(found == len(trips), "%d of %d trips have a path", found, len(trips))
	works := []work{func(n int) {
		for range n {
			findAll(w, trips)
		}
	}}

	// Detour is measured with one tile and with tiles of two sizes, and the fastest counts.
	tilings := []int{1, 8, 16}
	lengths := make([]float64, len(tilings))
	for i, tiles := range tilings {
		d := startDetour(program, y, tiles, trips)
		defer d.stop()
		found, lengths[i] = d.find(1)
		expect(found == len(trips), "Detour finds %d of %d paths", found, len(trips))
		works = append(works, func(n int) { d.find(n) })
	}
	times := fastest(works...)
	best := slices.Index(times[1:], slices.Min(times[1:]))
	ratio := times[0] / times[1+best]
	const format = "%s (%s µs; Detour in %d × %[3]d tiles, whose paths are %s times as long); the first 200 take %s times as long"
	return fmt.Sprintf(format, rounded(ratio), rounded(times[0]/float64(len(trips))/1000), tilings[best], rounded(lengths[best]/length),
		rounded(cold/times[0])), ratio <= 2
}

func measureRenewal() (string, bool) {
	y := newYard()
	w := y.world(false)
	var times []float64
	for len(times) < 200 {
		trip := y.trips(1)[0]
		before := must(w.Path(trip.from, trip.to, runtime.Walker{})).Corners
		if before == nil {
			continue // an earlier wall stands on one of its ends
		}
		middle := len(before) / 2
		leg := before[middle].Sub(before[middle-1])
		yaw, _ := leg.Angles()
		placement, _ := build.Round(before[middle-1].Add(leg.Scale(0.5)).Add(geom.Vec3{Z: 150}), yaw)

		var after []geom.Vec3
		var refusal string
		taken := timedOnce(func() {
			var err error
			_, refusal, err = w.Place("bench:wall", def.BuildOrder{Placement: placement})
			check(err)
			after = must(w.Path(trip.from, trip.to, runtime.Walker{})).Corners
		})
		if refusal == "" {
			expect(after != nil && !slices.Equal(before, after), "a wall across a path leaves it as it was, or leaves none")
			times = append(times, taken)
		}
		w.Step()
	}
	slowest := slices.Max(times)
	figure := fmt.Sprintf("median %s%%, slowest of 200 %s%%", rounded(100*median(times)/oneTick), rounded(100*slowest/oneTick))
	return figure, slowest <= oneTick
}

func measureBadGoals() (string, bool) {
	y := newYard()
	start := y.openPlace()
	locked := geom.Vec3{X: yardReach + 2000}
	for side := range 4 {
		yaw := 90 * float64(side)
		position := locked.Add(geom.Vec3{X: 500, Z: 150}.Rotate(yaw, 0))
		y.boxes = append(y.boxes, def.Box{Position: position, Size: geom.Vec3{X: 20, Y: 1020, Z: 300}, Yaw: yaw})
	}
	far := geom.Vec3{X: 1e9, Y: 1e9}
	bad := []trip{
		{start, y.boxes[0].Position},
		{y.boxes[0].Position, start},
		{start, geom.Vec3{Z: 5000}},
		{start, geom.Vec3{X: 1e12}},
		{start, locked},
		{locked, start},
		{far, locked},
		{start, far},
	}

	var cold, warm float64
	for _, trip := range bad {
		var colds, warms []float64
		for range 9 {
			w := y.world(false)
			search := func() {
				isFound := must(w.Path(trip.from, trip.to, runtime.Walker{})).Corners != nil
				expect(isFound == (trip.to == far), "the search from %v to %v ends wrongly", trip.from, trip.to)
			}
			colds = append(colds, timedOnce(search))
			warms = append(warms, timedOnce(search))
		}
		cold = max(cold, median(colds))
		warm = max(warm, median(warms))
	}
	return fmt.Sprintf("%s%%, and with nothing cached %s%%", rounded(100*warm/oneTick), rounded(100*cold/oneTick)), cold <= oneTick
}
