package main

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

func measureWalkers() (string, bool) {
	overStraight := growth(pacing(1000), travelling(1000))
	from100 := growth(travelling(100), travelling(1000))
	from1000 := growth(travelling(1000), travelling(10_000))
	figure := fmt.Sprintf("%s; %s, %s", rounded(overStraight), rounded(from100), rounded(from1000))
	return figure, overStraight <= 3 && max(from100, from1000) <= 12
}

// travelling returns the ticks of walkers that push, and are each sent to another place in the yard every ten seconds.
func travelling(count int) work {
	y := newYard()
	w := y.world(true)
	goals := make([]geom.Vec3, 2003)
	for i := range goals {
		goals[i] = y.openPlace()
	}
	walkers := make([]def.Entity, count)
	for i := range walkers {
		walkers[i] = spawnAt(w, y.openPlace())
	}
	return inTurns(w, walkers, 10*tickRate, func(turn int) {
		check(w.MoveTo(walkers[turn%count], def.Destination{Position: goals[turn%len(goals)], Within: 10}))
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
