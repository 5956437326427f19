// Package soak plays one game for a long time, and looks for what it leaks. The full form takes some minutes:
//
//	go test ./tests/soak -run Soak -full -v -timeout 30m
package soak

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
)

var full = flag.Bool("full", false, "play 24 hours with 5,000 reloads")

// roundLength is the game's time from one reload to the next.
const roundLength = 24 * time.Hour / 5000

func TestSoakLeaksNothing(t *testing.T) {
	rounds := 60
	if *full {
		rounds = 5000
	}
	g := soak(t, rounds, 20*time.Second, func(*game) {})
	t.Logf("%v of play: %v", time.Duration(g.World().Time()*float64(time.Second)).Round(time.Second), g.counts)
	for _, what := range []string{
		"reloads", "broken reloads", "joins", "leaves", "deaths", "pieces placed", "pieces collapsed", "toggles", "loads", "bytes recorded",
	} {
		if g.counts[what] == 0 {
			t.Errorf("the game had no %s", what)
		}
	}
	for _, leak := range g.leaks {
		t.Errorf("leaked: %s", leak)
	}
}

func TestEachKindOfLeakIsNoticed(t *testing.T) {
	var hoard []*bindings.Game
	g := soak(t, 12, 0, func(g *game) {
		other := g.begin(g.open(g.install()), bindings.GameConfig{Experience: "endless"})
		g.witness(other)
		hoard = append(hoard, other)
		t.Cleanup(other.Watch(nil))
	})
	for _, gauge := range g.gauges() {
		if !slices.Contains(g.leaks, gauge.name) {
			t.Errorf("a leak of %s went unnoticed, beside %d hoarded games", gauge.name, len(hoard))
		}
	}
}

// soak plays some rounds, and compares the middle of them with the end. Then it stops the
// game, which must leave no more goroutines and watches than there were before it. What is still
// ending on a busy machine is no leak, so a gauge that is too high gets some time to fall.
func soak(t *testing.T, rounds int, patience time.Duration, eachRound func(*game)) *game {
	goroutinesBefore, watchesBefore := goroutines(), fileWatches()
	g := start(t)
	gauges, quarters := g.gauges(), [][]int{}
	for round := 1; round <= rounds; round++ {
		g.playRound(round)
		eachRound(g)
		if round%(rounds/4) == 0 {
			quarters = append(quarters, read(gauges))
			t.Logf("%d rounds played: %v", round, quarters[len(quarters)-1])
		}
	}
	for i, gauge := range gauges {
		t.Logf("%s after each quarter: %d, %d, %d, %d", gauge.name, quarters[0][i], quarters[1][i], quarters[2][i], quarters[3][i])
		if most := quarters[1][i] + gauge.slack; quarters[3][i] > most && staysAbove(most, patience, gauge.read) {
			g.leaks = append(g.leaks, gauge.name)
		}
	}
	g.stop()
	if staysAbove(goroutinesBefore, patience, goroutines) || staysAbove(watchesBefore, patience, fileWatches) {
		g.leaks = append(g.leaks, "goroutines or file watches, after the game stopped")
	}
	return g
}
