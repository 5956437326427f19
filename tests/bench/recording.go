package main

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
)

const recorded = 10 * time.Minute

func recordingRows() []row {
	return []row{{
		key:      "replay",
		workload: "Ten minutes of the arena: read, load and replay with every hash checked; and record, relative to playing",
		peer:     none,
		target:   none,
		measure:  measureReplay,
	}}
}

func measureReplay() (string, bool) {
	var file bytes.Buffer
	playArena(&file)
	var speeds, costs []float64
	for range 3 {
		replaying := timedOnce(func() { replay(file.Bytes()) })
		recording := timedOnce(func() { playArena(io.Discard) })
		playing := timedOnce(func() { playArena(nil) })
		speeds = append(speeds, float64(recorded)/replaying)
		costs = append(costs, recording/playing)
	}
	megabytes := float64(file.Len()) / 1e6
	return fmt.Sprintf("%s times real time; %s; %s MB", rounded(median(speeds)), rounded(median(costs)), rounded(megabytes)), true
}

func playArena(record io.Writer) {
	arena := startArena(openMods(), bindings.GameConfig{Record: record})
	arena.play(int(recorded.Seconds()) * tickRate)
	check(arena.StopRecording())
}

func replay(file []byte) {
	r, faults := must(bindings.ReadRecording(bytes.NewReader(file))).Replay(bindings.ReplayConfig{})
	expect(len(faults) == 0, "%v", faults)
	for r.Step() {
		r.Game().World().Events()
	}
	expect(r.Mismatch() == nil && r.Game().World().Time() >= recorded.Seconds(), "the replay differs: %v", r.Mismatch())
}
