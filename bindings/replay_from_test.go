package bindings_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// restOf plays a replay to its end, and describes each event after some tick, and the world.
func restOf(replay *bindings.Replay, after int64) string {
	var text strings.Builder
	w := replay.Game().World()
	for going := true; going; {
		going = replay.Step()
		for _, e := range w.Events() {
			if e.Kind == event.Reload {
				e.Value = 0 // the time that it took
			}
			if e.Tick > after {
				fmt.Fprintln(&text, e.Tick, e.Kind, e.Entity, e.Source, e.Name, e.Text, e.Value)
			}
		}
	}
	fmt.Fprintln(&text, w.Tick(), sure(w.Checksum()), w.Features(), w.FaultCount(), replay.Mismatch())
	return text.String()
}

func TestAReplayFromASnapshotGoesAsOneFromTheStart(t *testing.T) {
	type game struct {
		*take
		snapshots []*bindings.Snapshot
	}
	games := rapid.Custom(func(draw *rapid.T) game {
		g := game{take: newTake(t, bindings.Config{}, bindings.GameConfig{})}
		for i := range 60 {
			if i%20 == 0 {
				g.snapshots = append(g.snapshots, sure(g.Snapshot()))
			}
			g.meddle(draw, []string{"R", "X"})
		}
		return g
	})
	for seed := range 6 {
		g := games.Example(seed)
		r := g.finish()
		expectSame := func(what string, config bindings.ReplayConfig, from *bindings.Snapshot) {
			want := restOf(begin(t, r, config), from.Tick())
			config.From = from
			if got := restOf(begin(t, r, config), from.Tick()); got != want {
				t.Fatalf("game %d, %s at tick %d: got\n%s\nwant\n%s", seed, what, from.Tick(), got, want)
			}
		}

		for _, from := range g.snapshots {
			expectSame("the recorded game", bindings.ReplayConfig{Home: g.catalog}, from)
		}
		for what, config := range map[string]bindings.ReplayConfig{
			"a replay":         {},
			"a replay at home": {Home: g.catalog},
			"fewer inputs":     {Skip: func(i int) bool { return i%4 == 0 }},
			"other features":   {Against: sure(bindings.Open(bindings.Config{Dirs: []string{"testdata/recorded"}}))},
		} {
			replay := begin(t, r, config)
			for range r.LastTick / 2 {
				replay.Step()
			}
			expectSame(what, config, sure(replay.Snapshot()))
		}
	}
}

func TestAReplayRefusesASnapshotOfAnotherGame(t *testing.T) {
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	other := newTake(t, bindings.Config{}, bindings.GameConfig{})
	k.join("Ada")
	other.join("Bo")
	k.step(3)
	other.step(3)
	own := sure(k.Snapshot())
	r := k.finish()
	changed := sure(begin(t, r, bindings.ReplayConfig{Against: k.catalog}).Snapshot())

	for _, c := range []struct {
		want   string
		config bindings.ReplayConfig
	}{
		{"is empty", bindings.ReplayConfig{From: &bindings.Snapshot{}}},
		{"not of a moment of this recording", bindings.ReplayConfig{From: sure(other.Snapshot())}},
		{"not of a moment of this recording", bindings.ReplayConfig{From: sure(k.Snapshot())}},
		{"under other features", bindings.ReplayConfig{From: own, Against: k.catalog}},
		{"under other features", bindings.ReplayConfig{From: changed}},
		{"cannot be recorded", bindings.ReplayConfig{From: own, Record: io.Discard}},
	} {
		if replay, faults := r.Replay(c.config); replay != nil || !strings.Contains(faults.Error(), c.want) {
			t.Errorf("got %v, want %q", faults, c.want)
		}
	}
}

func TestAReplayHasNoSnapshotWithinAStep(t *testing.T) {
	_, r := twoAims(t)
	var replay *bindings.Replay
	var err error
	replay = begin(t, r, bindings.ReplayConfig{Skip: func(int) bool {
		_, err = replay.Snapshot()
		return false
	}})
	replay.Step()
	if err == nil || !strings.Contains(err.Error(), "in the middle of a step") {
		t.Errorf("got %v", err)
	}
}
