package room_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
)

// yard is the experience of testdata/recorded, in which a task draws a random number in every third tick.
const (
	yardFile     = "yard/feature.lua"
	yardTickRate = 10
)

type object = map[string]any

// studio is a playground of the yard, with a designer who has joined and paused it. By its stopwatch each tick and each
// keyframe take the same time, so there is a keyframe for every two seconds.
type studio struct {
	*room.Room
	t        *testing.T
	catalog  *bindings.Catalog
	work     chan func()
	designer *room.Client
	// latest has the last message of each type, and events all that the designer has been sent.
	latest map[string]object
	events []string
	// readings counts those of the stopwatch, of which a tick takes two.
	readings atomic.Int64
	replaced []room.Replacement
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newStudio(t *testing.T, maxKeyframeBytes int64, args map[string]string) *studio {
	t.Helper()
	s := &studio{t: t, work: make(chan func(), 100), latest: map[string]object{}}
	s.catalog = sure(bindings.Open(bindings.Config{Dirs: []string{"../testdata/recorded"}}))
	config := room.Config{
		Catalog:       s.catalog,
		Game:          bindings.GameConfig{Experience: "yard", Args: args},
		DesignerToken: "secret",
		Dispatch:      func(work func()) { s.work <- work },
		OnReplace:     func(r room.Replacement) { s.replaced = append(s.replaced, r) },
	}
	stopwatch := func() time.Time { return time.UnixMicro(s.readings.Add(1)) }
	s.Room = sure(room.NewWithKeyframes(config, maxKeyframeBytes, stopwatch))
	t.Cleanup(s.Close)

	s.designer = s.Connect(s.hear)
	s.ask("hello", "version", 1, "token", "secret")
	s.ask("join", "name", "Ada")
	s.ask("pause", "paused", true)
	return s
}

func (s *studio) hear(text []byte, _ string) {
	var message object
	if err := json.Unmarshal(text, &message); err != nil {
		s.t.Fatalf("%v in %s", err, text)
	}
	s.latest[message["type"].(string)] = message
	events, _ := message["events"].([]any)
	s.events = append(s.events, describe(events)...)
}

// describe returns events as text, without the time that a reload took.
func describe(events []any) (lines []string) {
	for _, e := range events {
		delete(e.(object), "seconds")
		lines = append(lines, fmt.Sprint(e))
	}
	return lines
}

// try makes a request of the designer's, with fields as names and values, and waits for its result or its error.
func (s *studio) try(kind string, fields ...any) (result, failure object) {
	s.t.Helper()
	request := object{"type": kind, "id": 1}
	for i := 0; i < len(fields); i += 2 {
		request[fields[i].(string)] = fields[i+1]
	}
	delete(s.latest, "reply")
	delete(s.latest, "error")
	if err := s.designer.Receive(sure(json.Marshal(request))); err != nil {
		s.t.Fatal(err)
	}
	for s.latest["reply"] == nil && s.latest["error"] == nil {
		(<-s.work)()
	}
	result, _ = s.latest["reply"]["result"].(object)
	return result, s.latest["error"]
}

func (s *studio) ask(kind string, fields ...any) object {
	s.t.Helper()
	result, failure := s.try(kind, fields...)
	if failure != nil {
		s.t.Fatalf("%s %v: %v", kind, fields, failure)
	}
	return result
}

func (s *studio) step(ticks int) {
	s.t.Helper()
	s.ask("step", "ticks", ticks)
}

// seek returns how many ticks were played to get there.
func (s *studio) seek(tick int64, changed bool) int64 {
	s.t.Helper()
	before := s.readings.Load()
	arrival := s.ask("seek", "tick", tick, "changed", changed)
	if arrival["tick"] != float64(tick) || arrival["mismatch"] != nil {
		s.t.Fatalf("a seek to tick %d gave %v", tick, arrival)
	}
	return (s.readings.Load() - before) / 2
}

// edit replaces some text of a file, and has the room reload.
func (s *studio) edit(name, old, fresh string) {
	s.t.Helper()
	feature, file, _ := strings.Cut(name, "/")
	files := maps.Clone(s.catalog.Folders()[feature].Files)
	files[file] = bytes.Replace(files[file], []byte(old), []byte(fresh), 1)
	s.catalog = sure(s.catalog.With(map[string]map[string][]byte{feature: files}))
	s.Reload(s.catalog)
	(<-s.work)()
}

// checksum returns that of the game on show.
func (s *studio) checksum() string { return sure(s.Game().World().Checksum()) }

// fromStart replays the bytes of the live game's recording, as any file is, and returns the checksum after each tick.
func (s *studio) fromStart(config bindings.ReplayConfig) map[int64]string {
	s.t.Helper()
	file := sure(bindings.ReadRecording(bytes.NewReader(sure(io.ReadAll(s.Recording())))))
	replay, faults := file.Replay(config)
	if replay == nil {
		s.t.Fatal(faults)
	}
	w := replay.Game().World()
	checksums := map[int64]string{w.Tick(): sure(w.Checksum())}
	for replay.Step() {
		checksums[w.Tick()] = sure(w.Checksum())
	}
	if file.Cut || file.FirstTick != 0 || replay.Mismatch() != nil {
		s.t.Fatalf("the recording (cut: %v) starts at tick %d, and has the mismatch %v", file.Cut, file.FirstTick, replay.Mismatch())
	}
	return checksums
}

// meddle plays 150 ticks, in which each kind of input comes.
func (s *studio) meddle() {
	s.t.Helper()
	guest := s.Connect(func([]byte, string) {})
	say := func(message string) {
		if err := guest.Receive([]byte(message)); err != nil {
			s.t.Fatal(err)
		}
		(<-s.work)()
	}
	say(`{"type":"hello","version":1}`)
	for _, act := range []func(){
		func() { s.ask("console", "line", "n = (n or 0) + 1; me.yaw = n") },
		func() { say(`{"type":"join","name":"Bo"}`) },
		func() { s.edit("yard/step.csv", "step\n", "step\n1") },
		func() { s.ask("toggle", "feature", "extra", "on", true) },
		func() { say(`{"type":"key","key":"R","down":true}`) },
		func() { s.edit(yardFile, "local step", "broken( local step") },
		func() { s.edit(yardFile, "broken( ", "-- moved\n") },
		func() { s.ask("console", "line", "n = n + 1; me.pitch = n") },
		func() { s.ask("toggle", "feature", "extra", "on", false) },
		func() { say(`{"type":"leave"}`) },
	} {
		s.ask("key", "key", "R", "down", true)
		s.step(7)
		act()
		s.ask("key", "key", "R", "down", false)
		s.step(8)
	}
}

// mostTicksOfASeek is the lead-up and the gap between two keyframes, and one for a keyframe's own readings.
const mostTicksOfASeek = 5*yardTickRate + 1

// expectSeeks checks that seeks all over the live game are short, and give what a replay from the start does.
func (s *studio) expectSeeks(when string) {
	s.t.Helper()
	want := s.fromStart(bindings.ReplayConfig{})
	for tick := s.LiveGame().World().Tick(); tick >= 0; tick -= 13 {
		played := s.seek(tick, false)
		if s.checksum() != want[tick] || played > mostTicksOfASeek {
			s.t.Fatalf("%s: a seek to tick %d plays %d ticks, and gives %s, want %s", when, tick, played, s.checksum(), want[tick])
		}
	}
	s.ask("live")
}
