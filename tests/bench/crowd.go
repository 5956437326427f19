package main

import (
	"fmt"
	goruntime "runtime"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

const (
	crowdSize = 10_000
	tickRate  = 60
)

var crowdWorkload = workload{
	key:     "crowd",
	text:    "One tick of 10,000 entities, each with 3 staggered 1 s periodic effects and 2 timed buffs",
	peer:    1_500_000,
	target:  15_000,
	prepare: func() (work, int) { return tickCrowd(crowdSize), tickRate },
	steady:  20,
}

func crowdRows() []row {
	return []row{
		crowdWorkload.row(),
		{key: "heap", workload: "Heap per entity in that crowd", peer: "9.8 KB", target: "2 KB", measure: measureHeap},
	}
}

func measureHeap() (string, bool) {
	size := heapPerEntity()
	return rounded(size/1000) + " KB", size <= 2000
}

// crowd returns a world whose periodic effects fall due evenly over each second.
func crowd(size int) *runtime.World {
	f := game()
	periodic := []string{"Health", "Mana", "Stamina"}
	for _, attribute := range periodic {
		f.Effects = append(f.Effects, &def.Effect{
			ID:        "bench:drain" + attribute,
			Duration:  def.Infinite(),
			Period:    1,
			Modifiers: []def.Modifier{modifier(attribute, def.Add, -1)},
		})
	}
	for i, attribute := range []string{"Speed", "Armour"} {
		f.Effects = append(f.Effects, &def.Effect{
			ID:         fmt.Sprint("bench:buff", i),
			Duration:   def.Number(1e6),
			Modifiers:  []def.Modifier{modifier(attribute, def.Percent, 10)},
			GrantsTags: []string{tagName(400*i + 5)},
		})
	}
	w, units := populate(f, size)
	for tick := range tickRate {
		for i, e := range units {
			for j, effect := range f.Effects {
				// Units start a tick apart, and a unit's effects a third of a second apart.
				start := (i + j*tickRate/len(periodic)) % tickRate
				if start == tick {
					apply(w, e, effect.ID)
				}
			}
		}
		step(w, 0)
	}
	return w
}

// tickCrowd plays a second of a crowd each time.
func tickCrowd(size int) work {
	w := crowd(size)
	return func(n int) {
		for range n {
			executions := 0
			for range tickRate {
				executions += step(w, event.Attribute)
			}
			if executions != 3*size {
				expect(false, "%d executions in a second", executions)
			}
		}
	}
}

// heapPerEntity counts the whole world, with its tags and its buffers.
func heapPerEntity() float64 {
	before := liveHeap()
	w := tickCrowd(crowdSize)
	w(crowdWorkload.steady)
	defer goruntime.KeepAlive(w)
	return (liveHeap() - before) / crowdSize
}
