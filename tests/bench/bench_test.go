package main

import (
	"testing"

	"github.com/lyrebird/lyrebird/tests/testenv"
)

func TestTheCoreAllocatesNothingInItsSteadyState(t *testing.T) {
	for _, l := range append(abilityWorkloads, crowdWorkload) {
		w, _ := l.prepare()
		if n := allocations(w, l.steady); n > 0 {
			t.Errorf("%s: %d allocations", l.key, n)
		}
	}
}

func TestAnEntityOfTheCrowdTakesUnder2KB(t *testing.T) {
	if size := heapPerEntity(); size > 2000 {
		t.Errorf("it takes %.0f bytes", size)
	}
}

func TestPathsAreAsShortAsDetours(t *testing.T) {
	testenv.Need(t, hasDetour(), "g++ and librecast-dev")
	y := newYard()
	trips := y.trips(200)
	d := startDetour(buildDetour(t.TempDir()), y, 8, trips)
	defer d.stop()
	theirs, theirLength := d.find(1)
	ours, ourLength := findAll(y.world(false), trips)
	if ours != theirs || ourLength > theirLength || ourLength < 0.95*theirLength {
		t.Errorf("%d paths are %.0f cm long, and Detour's %d are %.0f", ours, ourLength, theirs, theirLength)
	}
}
