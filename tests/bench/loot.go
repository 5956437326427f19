package main

import (
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lyrebird/lyrebird/runtime/loot"
)

func lootRows() []row {
	return []row{{
		key:      "loot",
		workload: "A roll of one pick from 100 entries, beside gonum's `distuv.Categorical`; and from 10,000, relative to 4",
		peer:     none,
		target:   "5 times; 2",
		measure:  measureLoot,
	}}
}

func measureLoot() (string, bool) {
	roll := rollLoot(100)
	times := fastest(roll, pickWithGonum(100), rollLoot(4), rollLoot(10_000))
	speedup := times[1] / times[0]
	growth := times[3] / times[2]
	met := allocations(roll, 1000) == 0 && speedup >= 5 && growth <= 2
	return fmt.Sprintf("%s times as fast; %s", rounded(speedup), rounded(growth)), met
}

func lootWeights(entries int) []float64 {
	r := rand.New(rand.NewPCG(3, 4))
	weights := make([]float64, entries)
	for i := range weights {
		weights[i] = 1 + 99*r.Float64()
	}
	return weights
}

func rollLoot(entries int) work {
	var pool loot.Pool
	for i, weight := range lootWeights(entries) {
		pool.Entries = append(pool.Entries, loot.Entry{Item: fmt.Sprint(i), Weight: weight})
	}
	table := must(loot.New("flat", pool))
	roller := &loot.Roller{}
	random := rand.NewPCG(1, 1)
	room := make([]loot.Drop, 0, 1)
	return func(n int) {
		for range n {
			if drops, _ := roller.Roll(room, table, random, loot.Looter{}); len(drops) != 1 {
				expect(false, "%d drops", len(drops))
			}
		}
	}
}

func pickWithGonum(entries int) work {
	categorical := distuv.NewCategorical(lootWeights(entries), rand.NewPCG(1, 1))
	return func(n int) {
		for range n {
			Sink += int(categorical.Rand())
		}
	}
}
