package bindings_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// take is a game that is being recorded, of features in a folder of its own.
type take struct {
	*bindings.Game
	t       *testing.T
	dir     string
	catalog *bindings.Catalog
	file    bytes.Buffer
	builtIn fs.FS
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newTake starts the yard, unless the configs say otherwise.
func newTake(t *testing.T, config bindings.Config, game bindings.GameConfig) *take {
	t.Helper()
	k := &take{t: t, dir: t.TempDir(), builtIn: config.BuiltIn}
	if err := os.CopyFS(k.dir, os.DirFS("testdata/recorded")); err != nil {
		t.Fatal(err)
	}
	config.Dirs = []string{k.dir}
	if game.Record == nil {
		game.Record = &k.file
	}
	k.catalog = sure(bindings.Open(config))
	var faults def.Faults
	k.Game, faults = k.catalog.Start(game)
	if faults.Failed() {
		t.Fatal(faults)
	}
	return k
}

func (k *take) step(ticks int) {
	for range ticks {
		k.World().Step()
	}
}

func (k *take) join(name string) (player def.Entity) {
	k.World().Submit(runtime.Command{Kind: runtime.Join, Name: name, Joined: func(p def.Entity, _ string) { player = p }})
	k.World().Flush()
	return player
}

func (k *take) save(name, text string) *bindings.Catalog {
	write(k.t, k.dir, map[string]string{name: text})
	k.catalog = sure(k.catalog.Rescan())
	return k.catalog
}

func (k *take) finish() *bindings.Recording {
	k.t.Helper()
	if err := k.StopRecording(); err != nil {
		k.t.Fatal(err)
	}
	return sure(bindings.ReadRecording(bytes.NewReader(k.file.Bytes())))
}

func begin(t testing.TB, r *bindings.Recording, config bindings.ReplayConfig) *bindings.Replay {
	t.Helper()
	replay, faults := r.Replay(config)
	if faults.Failed() {
		t.Fatal(faults)
	}
	return replay
}

func playOut(t testing.TB, r *bindings.Recording, config bindings.ReplayConfig) *bindings.Replay {
	t.Helper()
	replay := begin(t, r, config)
	for replay.Step() {
	}
	return replay
}

// repeats returns how a replay of the take differs from it, or nil.
func (k *take) repeats() error {
	var again bytes.Buffer
	replay := playOut(k.t, k.finish(), bindings.ReplayConfig{Record: &again})
	describe := func(w *runtime.World) string { return fmt.Sprint(w.Tick(), w.Hash(), w.Features(), w.FaultCount()) }
	if m := replay.Mismatch(); m != nil {
		return m
	} else if got, want := describe(replay.Game().World()), describe(k.World()); got != want {
		return fmt.Errorf("the replay ends as %s, and the game as %s", got, want)
	} else if err := replay.Game().StopRecording(); err != nil {
		return err
	} else if m := playOut(k.t, sure(bindings.ReadRecording(&again)), bindings.ReplayConfig{}).Mismatch(); m != nil {
		return fmt.Errorf("recorded again: %w", m)
	}
	return nil
}

func oneOf[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

// meddle does one thing that a player, a designer or a host might.
func (k *take) meddle(t *rapid.T, keys []string) {
	w := k.World()
	someone := func() def.Entity { return oneOf(t, slices.Concat(w.Players(), w.Find(nil), []def.Entity{0})...) }
	number := func() float64 { return oneOf(t, 0, math.Copysign(0, -1), 1, -0.3, 1e-300, 77.7, math.NaN()) }
	var act func()
	switch oneOf(t, "step", "step", "step", "input", "input", "input", "join", "leave", "flush", "reload", "toggle", "console") {
	case "step":
		k.step(rapid.IntRange(1, w.TickRate()).Draw(t, "ticks"))
	case "input":
		w.Submit(runtime.Command{
			Entity: someone(),
			Kind:   oneOf(t, runtime.KeyDown, runtime.KeyUp, runtime.ConfirmTarget, runtime.CancelTarget),
			Name:   oneOf(t, keys...),
		})
		w.Submit(oneOf(t,
			runtime.Command{
				Entity: someone(),
				Kind:   oneOf(t, runtime.Press, runtime.Release),
				Name:   oneOf(t, "InputTag.Roll", "InputTag.Pick", "Unknown"),
			},
			runtime.Command{Entity: someone(), Kind: runtime.Aim, Yaw: number(), Pitch: number()},
			runtime.Command{Entity: someone(), Kind: runtime.Move, Direction: geom.Vec3{X: number(), Y: number()}},
			runtime.Command{Entity: someone(), Kind: runtime.ScaleCamera, Name: "shake", Scale: number()},
			runtime.Command{
				Entity:  someone(),
				Kind:    runtime.Send,
				Name:    "Event.Note",
				Payload: plain.Of("text", "\xff\x00", "at", geom.Vec3{Z: 1}, "who", someone()),
			},
		))
	case "join":
		w.Submit(runtime.Command{Kind: runtime.Join, Name: "Ada\xff", Joined: oneOf(t, nil, func(def.Entity, string) {})})
	case "leave":
		w.Submit(runtime.Command{Kind: runtime.Leave, Entity: someone()})
	case "flush":
		w.Flush()
	case "reload":
		name := oneOf(t, "yard/feature.lua", "extra/feature.lua", "yard/step.csv", "new/feature.lua")
		text, _ := os.ReadFile(filepath.Join("testdata/recorded", name))
		switch name {
		case "yard/step.csv":
			text = []byte(oneOf(t, "step\n1\n", "step\n7\n", ""))
		case "new/feature.lua":
			text = []byte(`return { extends = { "yard:yard" }, actions = { action.run(function() world:spawn("yard:walker") end) } }`)
		}
		prefix := oneOf(t,
			"", "", "-- moved\n", "local _ = 1\n", "broken(", "error('no')\n", "define.pawn('odd', { tags = { 'Nope' } })\n",
		)
		c := k.save(name, prefix+string(text))
		if oneOf(t, false, false, true) {
			c = sure(bindings.Open(bindings.Config{Dirs: []string{k.dir}, BuiltIn: k.builtIn}))
		}
		act = func() { _ = k.Reload(c) }
	case "toggle":
		feature, on := oneOf(t, "extra", "extra", "yard", "new", "grenade"), oneOf(t, true, false)
		act = func() { _ = k.Toggle(feature, on) }
	case "console":
		it := someone()
		line := oneOf(t,
			"it:destroy()", "it.yaw = math.random(90)", "n = (n or 0) + 1", "it.pitch = n",
			"world:join('bot')", "world:activate_feature('extra')", "((",
		)
		act = func() { _, _ = k.Eval(line, map[string]def.Entity{"it": it}) }
	}
	if act != nil && oneOf(t, true, false) {
		w.Submit(runtime.Command{Kind: runtime.Call, Do: func(*runtime.World) { act() }})
	} else if act != nil {
		act()
	}
}

func TestRandomPlayReplaysToTheSameHash(t *testing.T) {
	for _, c := range []struct {
		experience string
		config     bindings.Config
		keys       []string
		games      int
	}{
		{"yard", bindings.Config{}, []string{"R", "X"}, 40},
		{"arena", bindings.Config{BuiltIn: features.FS}, []string{"Space", "Q", "E", "F", "G", "R", "Shift", "Mouse1"}, 3},
	} {
		games := rapid.Custom(func(draw *rapid.T) *take {
			k := newTake(t, c.config, bindings.GameConfig{Experience: c.experience, Seed: rapid.Uint64().Draw(draw, "seed")})
			for range 100 {
				k.meddle(draw, c.keys)
			}
			return k
		})
		for seed := range c.games {
			if err := games.Example(seed).repeats(); err != nil {
				t.Fatalf("%s, game %d: %v", c.experience, seed, err)
			}
		}
	}
}

func TestRecordingLeavesOutSpecsAndAbsolutePaths(t *testing.T) {
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	_ = k.Reload(k.save("yard/step.csv", "step\n2\n"))
	inputs := k.finish().Inputs()
	for _, unwanted := range []string{"yard_spec.lua", k.dir} {
		if bytes.Contains(k.file.Bytes(), []byte(unwanted)) {
			t.Errorf("the file has %q in it", unwanted)
		}
	}
	var changed []string
	for _, in := range inputs {
		changed = append(changed, in.Files...)
	}
	if want := []string{"(recorded)/yard/step.csv"}; !slices.Equal(changed, want) {
		t.Errorf("the reload changed %q, want %q", changed, want)
	}
}

func TestPausedGameIsWrittenWithinASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := newTake(t, bindings.Config{}, bindings.GameConfig{})
		k.step(3)
		k.join("Ada")
		time.Sleep(time.Second)
		synctest.Wait()
		r := sure(bindings.ReadRecording(&k.file))
		if got := playOut(t, r, bindings.ReplayConfig{}).Game().World().Hash(); !r.Cut || got != k.World().Hash() {
			t.Errorf("the file (cut: %v) stops at tick %d with the hash %s, want %s", r.Cut, r.LastTick, got, k.World().Hash())
		}
	})
}

func TestRecordingEndMakesAWholeFileAndRecordingGoesOn(t *testing.T) {
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	k.step(13)
	k.join("Ada")
	end := sure(k.RecordingEnd())
	r := sure(bindings.ReadRecording(bytes.NewReader(slices.Concat(k.file.Bytes(), end))))
	replay := playOut(t, r, bindings.ReplayConfig{})
	if r.Cut || replay.Mismatch() != nil || replay.Game().World().Hash() != k.World().Hash() {
		t.Errorf("cut: %v, mismatch: %v", r.Cut, replay.Mismatch())
	}
	k.step(13)
	if err := k.repeats(); err != nil {
		t.Error(err)
	}
}

// fullDisk takes some writes, and then half of one.
type fullDisk struct {
	bytes.Buffer
	writes int
}

func (d *fullDisk) Write(data []byte) (int, error) {
	d.writes--
	if d.writes < 0 {
		n, _ := d.Buffer.Write(data[:len(data)/2])
		return n, io.ErrShortWrite
	}
	return d.Buffer.Write(data)
}

func TestFullDiskEndsTheRecordingAndNotTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &fullDisk{writes: 3}
		k := newTake(t, bindings.Config{}, bindings.GameConfig{Record: disk})
		warnings := 0
		for range 60 {
			k.step(1)
			for _, e := range k.World().Events() {
				if e.Kind == event.Log && strings.Contains(e.Text, "the recording stops here") {
					warnings++
				}
			}
		}
		if err := k.StopRecording(); warnings != 1 || !errors.Is(err, io.ErrShortWrite) || k.World().FaultCount() > 0 {
			t.Errorf("%d warnings, %d faults and the error %v", warnings, k.World().FaultCount(), err)
		}
		if r := sure(bindings.ReadRecording(disk)); !r.Cut || r.LastTick != 20 || playOut(t, r, bindings.ReplayConfig{}).Mismatch() != nil {
			t.Errorf("the file (cut: %v) stops at tick %d, or does not replay", r.Cut, r.LastTick)
		}
	})
}
