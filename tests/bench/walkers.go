package main

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

func measureWalkers() (string, bool) {
	ratio := growth(pacing(1000), travelling(1, 1000))
	return rounded(ratio), ratio <= 3
}

func measureWalkerGrowth() (string, bool) {
	thousand := travelling(1, 1000)
	wider := growth(thousand, travelling(10, 1000))
	fuller := growth(travelling(1, 100), thousand)
	packed := growth(thousand, travelling(1, 10_000))
	straight := growth(pacing(100), pacing(1000))
	figure := fmt.Sprintf("%s; %s (those that walk straight: %s), %s", rounded(wider), rounded(fuller), rounded(straight), rounded(packed))
	return figure, max(wider, fuller, packed) <= 12
}

// travelling returns the ticks of some copies of the yard, side by side in one world. The walkers of each push, and are
// sent to another place in it every ten seconds.
func travelling(yards, each int) work {
	y := newYard()
	goals := make([]geom.Vec3, 2003)
	for i := range goals {
		goals[i] = y.openPlace()
	}
	offset := func(walker int) geom.Vec3 { return geom.Vec3{X: float64(walker / each * 2 * (yardReach + yardMargin))} }
	starts := make([]geom.Vec3, yards*each)
	for i := range starts {
		starts[i] = y.openPlace().Add(offset(i))
	}
	for _, b := range y.boxes {
		for i := 1; i < yards; i++ {
			y.boxes = append(y.boxes, def.Box{Position: b.Position.Add(offset(i * each)), Size: b.Size, Yaw: b.Yaw})
		}
	}

	w := y.world(true)
	var walkers []def.Entity
	for _, start := range starts {
		walkers = append(walkers, spawnAt(w, start))
	}
	return inTurns(w, walkers, 10*tickRate, func(turn int) {
		i := turn % len(walkers)
		check(w.MoveTo(walkers[i], def.Destination{Position: goals[turn%len(goals)].Add(offset(i)), Within: 10}))
	})
}

// pacing returns the ticks of walkers that do not push, and go to and fro along lines of the yard where nothing is in the way.
func pacing(count int) work {
	const seconds, speed = 2, 600
	y := newYard()
	w := y.world(false)
	var walkers []def.Entity
	var headings []geom.Vec3
	for len(walkers) < count {
		from, heading := y.openPlace(), geom.Direction(360*y.Float64(), 0)
		if corners := must(w.Path(from, from.Add(heading.Scale(seconds*speed)), runtime.Walker{})).Corners; len(corners) == 2 {
			walkers = append(walkers, spawnAt(w, from))
			headings = append(headings, heading)
		}
	}
	return inTurns(w, walkers, seconds*tickRate, func(turn int) {
		i := turn % count
		check(w.Input(runtime.Command{Kind: runtime.Move, Entity: walkers[i], Direction: headings[i]}))
		headings[i] = headings[i].Scale(-1)
	})
}

// inTurns returns ticks in which each walker gets an order once in a period. It plays the first period itself.
func inTurns(w *runtime.World, walkers []def.Entity, period int, order func(turn int)) work {
	turn := 0
	ticks := func(n int) {
		for range n {
			for ; int64(turn*period) < (w.Tick()+1)*int64(len(walkers)); turn++ {
				order(turn)
			}
			step(w, 0)
		}
	}
	ticks(period)

	walking := 0
	for _, walker := range walkers {
		if must(w.Pose(walker)).Velocity.Length() > 300 {
			walking++
		}
	}
	expect(walking > len(walkers)*4/5, "only %d of %d are walking", walking, len(walkers))
	return ticks
}
