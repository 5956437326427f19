package forks

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// openMod returns a catalog with one feature, whose experience is "game", and the config of a game with all the natives.
func openMod(source string, limits bindings.Limits, natives ...bindings.Native) (*bindings.Catalog, bindings.GameConfig) {
	files := fstest.MapFS{"mod/feature.lua": {Data: []byte(`define.experience("game", { args = { n = 1 } }) ` + source)}}
	config := bindings.GameConfig{Experience: "game"}
	for _, native := range natives {
		config.With = append(config.With, native(nil).ID)
	}
	return must(bindings.Open(bindings.Config{FS: []fs.FS{files}, Native: natives, Limits: limits})), config
}

// running returns a native feature with one run action.
func running(body func(world func() *runtime.World) def.Body) bindings.Native {
	return func(world func() *runtime.World) bindings.NativeFeature {
		actions := []def.Action{&def.Run{Body: body(world)}}
		return bindings.NativeFeature{Feature: def.Feature{Manifest: def.Manifest{ID: "host"}, Actions: actions}}
	}
}

// holding returns a native feature whose task has some Data for a second.
func holding(data any) bindings.Native {
	return running(func(func() *runtime.World) def.Body {
		return func(task *def.Task) (def.Wait, error) {
			if task.Waits > 0 {
				return def.Wait{}, nil
			}
			task.Data = data
			return def.Wait{For: def.WaitTime, Seconds: 1}, nil
		}
	})
}

func step(game *bindings.Game, ticks int) {
	for range ticks {
		game.World().Step()
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, which lacks %q", err, part)
		}
	}
}

func snapshotError(game *bindings.Game) error {
	_, err := game.Snapshot()
	return err
}

type forgetful struct{ list []int }

func (*forgetful) Copy() any { return nil }

func TestTheDataOfAGoBodyIsCopiedOrRefused(t *testing.T) {
	type point struct {
		x    float64
		name string
	}
	for _, data := range []any{3, "three", point{x: 1, name: "a"}, plain.Of("n", 3), &laps{}, (*laps)(nil)} {
		if err := snapshotError(start(openMod("return {}", bindings.Limits{}, holding(data)))); err != nil {
			t.Errorf("with a %T: %v", data, err)
		}
	}

	for want, data := range map[string]any{
		"a task has a *forks.point as its Data; declare func (*forks.point) Copy() any": &point{},
		"declare func (forks.laps) Copy() any":                                          laps{},
		"a task has a chan int as its Data":                                             make(chan int),
		"a task has a []int as its Data":                                                []int{1},
		"the method Copy of *forks.forgetful returned a <nil>":                          &forgetful{list: []int{1}},
	} {
		game := start(openMod("return {}", bindings.Limits{}, holding(data)))
		wantError(t, snapshotError(game), "cannot take a snapshot", want)
		step(game, 60)
		if err := snapshotError(game); err != nil {
			t.Errorf("once the task has ended: %v", err)
		}
	}
}

func waitForever(*def.Task) (def.Wait, error) { return def.Wait{For: def.WaitForever}, nil }

type hostHandle struct{ file *os.File }

func (hostHandle) Identity() (string, uint64) { return "file", 1 }

func TestWhatAHostHasLeftInAWorldIsNamed(t *testing.T) {
	game := start(openMod("define.state({}) return {}", bindings.Limits{}))
	w := game.World()
	must(w.StartTask(waitForever, nil))
	w.Emit(event.Event{Kind: event.Message, Detail: make(chan int)})
	must(game.Snapshot())

	task := must(w.StartTask(func(task *def.Task) (def.Wait, error) { return def.Wait{For: def.WaitForever}, w.Finish() }, nil))
	wantError(t, snapshotError(game), "a task's body is the closure at ", "host_test.go:", "of a Native")
	w.StopTask(task)

	var whileDeferred error
	w.Defer(func() { whileDeferred = snapshotError(game) })
	wantError(t, snapshotError(game), "World.Defer has yet to run the closure at ", "step the world first")
	w.Step()
	wantError(t, whileDeferred, "between two ticks")

	w.Observe(func() { wantError(t, snapshotError(game), "between two ticks") })

	w.State("mod").Set("foreign", hostHandle{file: os.Stdin})
	wantError(t, snapshotError(game), "a table holds a os.File", "only plain data", "World.Save names the key")
	_, err := w.Save()
	wantError(t, err, "mod: state.foreign")
	w.State("mod").Set("foreign", nil)

	w.Submit(runtime.Command{Kind: runtime.Call, Do: func(*runtime.World) { must(game.Snapshot()) }})
	w.Step()
}

func TestANativeThatDeclaresSomethingElseIsNamed(t *testing.T) {
	isFickle := false
	native := func(func() *runtime.World) bindings.NativeFeature {
		feature := bindings.NativeFeature{Feature: def.Feature{Manifest: def.Manifest{ID: "host"}}}
		if isFickle {
			feature.Exports = map[string]any{"f": func() {}}
		}
		return feature
	}
	catalog, config := openMod("return {}", bindings.Limits{}, native)
	snapshot := must(start(catalog, config).Snapshot())
	isFickle = true
	_, faults := catalog.Start(bindings.GameConfig{Snapshot: snapshot})
	wantError(t, faults, "the native feature host has declared other callbacks")
}

// counting returns a native feature whose exports and components each have a number of their own.
func counting(numbers ...int) bindings.Native {
	return func(world func() *runtime.World) bindings.NativeFeature {
		feature := bindings.NativeFeature{Feature: def.Feature{Manifest: def.Manifest{ID: "host"}}}
		feature.Exports = map[string]any{"first": func() int { return numbers[0] }}
		pawn := &def.Pawn{ID: "host:thing"}
		for _, n := range numbers {
			pawn.Components = append(pawn.Components, def.ComponentUse{Component: fmt.Sprint("host:c", n)})
		}
		feature.Pawns = []*def.Pawn{pawn}
		// A map would give them in any order.
		for _, i := range rand.Perm(len(numbers)) {
			add := func(*plain.Table, def.Entity) error { return world().Record("added", float64(numbers[i])) }
			feature.Components = append(feature.Components, &def.Component{ID: fmt.Sprint("host:c", numbers[i]), OnAdd: add})
		}
		return feature
	}
}

func TestEachCallbackOfANativeGetsItsOwnCounterpart(t *testing.T) {
	catalog, config := openMod("return {}", bindings.Limits{}, counting(1, 2, 3, 4, 5, 6))
	game := start(catalog, config)
	snapshot := must(game.Snapshot())
	spawn := func(game *bindings.Game) string {
		must(game.World().Spawn("host:thing", def.Spawn{}))
		return readEvents(game.World())
	}
	want := spawn(game)
	for range 5 {
		if got := spawn(start(catalog, bindings.GameConfig{Snapshot: snapshot})); got != want {
			t.Fatal(firstDifference(want, got))
		}
	}
}

func TestRunActionsThatComeInAnotherOrderKeepTheirOwnBodies(t *testing.T) {
	native := func(world func() *runtime.World) bindings.NativeFeature {
		nextTick := def.Wait{For: def.WaitTime}
		actions := []def.Action{
			&def.Run{Body: func(*def.Task) (def.Wait, error) { return nextTick, world().Record("first", 1) }},
			&def.Run{Body: func(*def.Task) (def.Wait, error) { return nextTick, world().Record("second", 1) }},
		}
		rand.Shuffle(len(actions), reflect.Swapper(actions))
		return bindings.NativeFeature{Feature: def.Feature{Manifest: def.Manifest{ID: "host"}, Actions: actions}}
	}
	catalog, config := openMod("return {}", bindings.Limits{}, native)
	game := start(catalog, config)
	snapshot := must(game.Snapshot())
	want := logsOf(game, 1)
	for range 20 {
		if got := logsOf(start(catalog, bindings.GameConfig{Snapshot: snapshot}), 1); got != want {
			t.Fatal(firstDifference(want, got))
		}
	}
}

func TestAGameKeepsNoListOfItsConfig(t *testing.T) {
	catalog, config := openMod("return {}", bindings.Limits{}, counting(1))
	game := start(catalog, config)
	config.With[0] = "other"
	if with := must(game.Save()).With; !slices.Equal(with, []string{"host"}) {
		t.Errorf("its save is with %v", with)
	}
}

func TestACopyHasTheNativeThatHasReplacedAnother(t *testing.T) {
	catalog, config := openMod("return {}", bindings.Limits{}, counting(1))
	later, _ := openMod("return {}", bindings.Limits{}, counting(2))
	game := start(catalog, config)
	if faults := game.Reload(later); faults.Failed() {
		t.Fatal(faults)
	}
	if err := errors.Join(game.Toggle("host", false), game.Toggle("host", true)); err != nil {
		t.Fatal(err)
	}
	fork := start(catalog, bindings.GameConfig{Snapshot: must(game.Snapshot())})
	if got := must(fork.Eval(`world:feature("host").first()`, nil)); got[0] != "2" {
		t.Errorf("the copy's export gives %v", got)
	}
}

func TestAConfigCannotAskForAnotherGameThanItsSnapshot(t *testing.T) {
	catalog, config := openMod("return {}", bindings.Limits{})
	config.Seed = 7
	game := start(catalog, config)
	snapshot := must(game.Snapshot())

	config.Snapshot = snapshot
	start(catalog, config)
	for want, other := range map[string]bindings.GameConfig{
		"another Experience": {Experience: "other"},
		"another With":       {With: []string{"mod"}},
		"another Seed":       {Seed: 8},
		"another Args":       {Args: map[string]string{"n": "2"}},
		"another Vary":       {Vary: []string{"arg.n=2"}},
		"another Save":       {Save: must(game.Save())},
		"cannot be recorded": {Record: &bytes.Buffer{}},
	} {
		other.Snapshot = snapshot
		_, faults := catalog.Start(other)
		wantError(t, faults, want)
	}
	_, faults := catalog.Start(bindings.GameConfig{Snapshot: &bindings.Snapshot{}})
	wantError(t, faults, "the snapshot is empty")
}

const chatty = `return { actions = { action.run(function() while true do wait(0) print(world.tick) end end) } }`

func TestACopyHasItsOwnLoggerAndNoSubmittedCommands(t *testing.T) {
	var original, copied bytes.Buffer
	catalog, config := openMod(chatty, bindings.Limits{})
	config.Logger = new(zerolog.New(&original))
	game := start(catalog, config)
	game.World().Submit(runtime.Command{Kind: runtime.Join, Name: "Ada"})

	fork := start(catalog, bindings.GameConfig{Snapshot: must(game.Snapshot()), Logger: new(zerolog.New(&copied))})
	step(fork, 3)
	if original.Len() > 0 || strings.Count(copied.String(), "\n") != 3 || len(fork.World().Players()) > 0 {
		t.Errorf("the original has logged %q, and the copy %q, with the players %v", &original, &copied, fork.World().Players())
	}
}

func oldRule(def.Entity, float64, *def.Execution) error { return errors.New("the old rule") }
func newRule(def.Entity, float64, *def.Execution) error { return errors.New("the new rule") }

func ruling(rule func(def.Entity, float64, *def.Execution) error) def.Feature {
	return def.Feature{
		Manifest:      def.Manifest{ID: "host"},
		AttributeSets: []*def.AttributeSet{{ID: "host:set", Attributes: []def.Attribute{{Name: "Hurt", Meta: true, OnExecute: rule}}}},
		Effects:       []*def.Effect{{ID: "host:hit", Modifiers: []def.Modifier{{Attribute: "Hurt", Magnitude: def.Number(1)}}}},
		Pawns:         []*def.Pawn{{ID: "host:dummy", Attributes: []string{"host:set"}}},
	}
}

// A swap changes in place some of what snapshots otherwise take to be fixed.
func TestASwapByTheHostIsInTheNextSnapshot(t *testing.T) {
	native := func(func() *runtime.World) bindings.NativeFeature {
		return bindings.NativeFeature{Feature: ruling(oldRule)}
	}
	catalog, config := openMod("return {}", bindings.Limits{}, native)
	game := start(catalog, config)
	dummy := must(game.World().Spawn("host:dummy", def.Spawn{}))
	must(game.Snapshot())

	features := slices.Clone(game.World().FeatureDefinitions())
	features[slices.Index(game.World().Features(), "host")] = new(ruling(newRule))
	if faults := game.World().Swap(features); faults.Failed() {
		t.Fatal(faults)
	}
	fork := start(catalog, bindings.GameConfig{Snapshot: must(game.Snapshot())})
	if _, _, err := fork.World().Apply(dummy, "host:hit", def.Application{}); err != nil {
		t.Fatal(err)
	}
	if told := readEvents(fork.World()); !strings.Contains(told, "the new rule") {
		t.Errorf("the copy's events are %s", told)
	}
}

// All threads take the room for their frames from one pool, where another game may have left its own.
func TestASnapshotDoesNotStrayIntoAnotherGame(t *testing.T) {
	const deep = `local state = define.state({})
		local function dive(n, seconds) if n > 0 then dive(n - 1, seconds) elseif seconds then wait(seconds) end return state end
		return { actions = { action.run(function() for _ = 1, 20 do wait(0) dive(%s) end end) } }`
	other := start(openMod(fmt.Sprintf(deep, "40"), bindings.Limits{}, holding(make(chan int))))
	game := start(openMod(fmt.Sprintf(deep, "9, 0"), bindings.Limits{}))
	for range 20 {
		step(other, 1)
		step(game, 1)
		if err := snapshotError(game); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAHostsCyclicTableIsCopiedAndHashed(t *testing.T) {
	catalog, config := openMod("define.state({}) return {}", bindings.Limits{})
	game := start(catalog, config)
	game.World().State("mod").Set("self", game.World().State("mod"))

	fork := start(catalog, bindings.GameConfig{Snapshot: must(game.Snapshot())})
	state := fork.World().State("mod")
	if state.Field("self") != state || fork.World().Hash() != game.World().Hash() {
		t.Errorf("the copy's state %p holds %p", state, state.Field("self"))
	}
}

func TestARoomRefusesASnapshot(t *testing.T) {
	catalog, config := openMod("return {}", bindings.Limits{})
	snapshot := must(start(catalog, config).Snapshot())
	_, err := room.New(room.Config{Catalog: catalog, Game: bindings.GameConfig{Snapshot: snapshot}, DesignerToken: "t"})
	wantError(t, err, "a room cannot start from a snapshot", "Game.Save")
}
