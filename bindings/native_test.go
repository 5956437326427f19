package bindings_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func exporting(exports map[string]any) []bindings.Native {
	return []bindings.Native{func(func() *runtime.World) bindings.NativeFeature {
		return bindings.NativeFeature{Feature: def.Feature{Manifest: def.Manifest{ID: "host", Version: "2.0.0"}}, Exports: exports}
	}}
}

const usesHost = `define.experience("game", {}) return { depends = { host = "^2.0" } }`

func TestNativeFunctionsCheckWhatCrosses(t *testing.T) {
	game := mustStart(bindings.Config{FS: mods(usesHost), Native: exporting(map[string]any{
		"echo": func(
			b bool, n int, x float64, s string, v geom.Vec3, e def.Entity, t *plain.Table, a any,
		) (bool, int, float64, string, geom.Vec3, def.Entity, int, any) {
			return b, n, x, s, v, e, t.Size(), a
		},
		"count":  func(int) {},
		"list":   func() []string { return []string{"a", "b"} },
		"nobody": func() (def.Entity, string) { return 0, "missing" },
		"fail":   func() error { return errors.New("out of order") },
		"crash":  func() { _ = strings.Fields("")[0] },
		"nan":    func() float64 { return math.NaN() },
		"odd":    func() any { return struct{}{} },
	})}, bindings.GameConfig{})
	_, here, _, _ := goruntime.Caller(0)
	for call, want := range map[string]string{
		`echo(true, 2, 0.5, "s", vec3(1, 2, 3), world.game, { 1, 2 }, "any")`: `true 2 0.5 "s" vec3(1, 2, 3) game#1 2 "any"`,
		`echo(false, 0, 0, "", vec3(), world.game)`:                           `game#1 0 nil`,
		`list()[2]`:   `"b"`,
		`nobody()`:    `nil "missing"`,
		`count(1.5)`:  `host.count: argument 1 must be a whole number, but it is`,
		`count()`:     `host.count: argument 1 must be a whole number, but it is nil`,
		`count(1, 2)`: `host.count takes 1 arguments, but was given 2`,
		`fail()`:      `console:1: host.fail: out of order`,
		`crash()`:     `host.crash panicked: runtime error: index out of range [0] with length 0, at ` + here,
		`nan()`:       `host.nan: result 1 is NaN`,
		`odd()`:       `host.odd: result 1 is {}`,
	} {
		values, err := game.Eval(`world:feature("host").`+call, nil)
		got := strings.Join(values, " ")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", call, got, want)
		}
	}
}

func TestMistakesOfAHostAreNamed(t *testing.T) {
	for want, config := range map[string]bindings.Config{
		"host.f uses the type chan int":  {FS: mods(usesHost), Native: exporting(map[string]any{"f": func(chan int) {}})},
		"host.f is a int":                {FS: mods(usesHost), Native: exporting(map[string]any{"f": 1})},
		`Native[1] has the ID "host"`:    {Native: append(exporting(nil), exporting(nil)...)},
		`give fs.Sub(FS, "assets")`:      {FS: []fs.FS{fstest.MapFS{"assets/mod/feature.lua": {}}}},
		"FS[0] is one feature":           {FS: []fs.FS{fstest.MapFS{"feature.lua": {}}}},
		`the feature "mod" is also in (`: {FS: append(mods("return {}"), mods("return {}")...)},
	} {
		catalog, err := bindings.Open(config)
		if err == nil {
			err = catalog.Check()
		}
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestSpecsOfAnEmbeddedFeatureAreAskedForByFolder(t *testing.T) {
	catalog, _ := bindings.Open(bindings.Config{FS: mods("return {}")})
	err := catalog.Test(bindings.TestConfig{Paths: []string{"mod"}}, nil)
	if err == nil || !strings.Contains(err.Error(), "give the path of its folder") {
		t.Errorf("got %v", err)
	}
}

func TestANativeFeatureIsPerGameAndOutlastsReloadsSavesAndReplays(t *testing.T) {
	counter := []bindings.Native{func(world func() *runtime.World) bindings.NativeFeature {
		addTick := func(self *plain.Table, _ def.Entity, _ float64) error {
			self.Set("sum", self.Field("sum").(float64)+float64(world().Tick()))
			return nil
		}
		return bindings.NativeFeature{Feature: def.Feature{
			Manifest:    def.Manifest{ID: "host", Version: "2.0.0"},
			Components:  []*def.Component{{ID: "host:clock", Fields: plain.Of("sum", 0), OnTick: addTick}},
			Experiences: []*def.Experience{{ID: "host:game", Features: []string{"mod"}}},
		}}
	}}
	config := func(number string) bindings.Config {
		return bindings.Config{Native: counter, FS: mods(`local n = ` + number + ` return { optional = { host = "*" }, actions = {
			action.add_components({ to = "Game", components = { "host:clock" } }) } }`)}
	}
	var tape bytes.Buffer
	game := mustStart(config("1"), bindings.GameConfig{Record: &tape})
	other, _ := game.Catalog().Start(bindings.GameConfig{})
	story(t, game, 2)
	story(t, other, 50)
	later, _ := bindings.Open(config("2"))
	if faults := game.Reload(later); len(faults) > 0 {
		t.Fatal(faults)
	}
	story(t, game, 1)
	loaded := loadFile(t, later, saveFile(t, game))
	story(t, loaded, 1)
	if fields, _ := loaded.World().Component(loaded.World().Game(), "host:clock"); fields.Field("sum") != 1.0+2+3+4 {
		t.Errorf("the sum is %v", fields.Field("sum"))
	}

	if err := game.StopRecording(); err != nil {
		t.Fatal(err)
	}
	recording, _ := bindings.ReadRecording(&tape)
	_, faults := recording.Replay(bindings.ReplayConfig{})
	if !strings.Contains(faults.Error(), "it is written in Go, and this program does not have it") {
		t.Errorf("without the feature: %v", faults)
	}
	replay, faults := recording.Replay(bindings.ReplayConfig{Native: counter})
	if faults.Failed() {
		t.Fatal(faults)
	}
	for replay.Step() {
	}
	if replay.Mismatch() != nil || replay.Game().World().Hash() != game.World().Hash() {
		t.Errorf("the replay differs: %v", replay.Mismatch())
	}
}

func TestALoggerGetsLogsAndFaults(t *testing.T) {
	var out bytes.Buffer
	logger := zerolog.New(&out).Level(zerolog.InfoLevel)
	mustStart(bindings.Config{FS: mods(`define.experience("game", {}) return { actions = { action.run(function()
		log.debug("unseen") log.warn("low", { who = world.game, at = vec3(1, 2, 3), list = { 1, "a" } })
		error("boom")
	end) } }`)}, bindings.GameConfig{Logger: &logger})
	got := strings.ReplaceAll(out.String(), strings.ReplaceAll(filepath.Join("(FS 0)", "mod", "feature.lua"), `\`, `\\`), "F")
	lines := strings.Split(got, "\n")
	const first = `{"level":"warn","tick":0,"feature":"mod","script":"F:2",` +
		`"fields":{"at":{"x":1,"y":2,"z":3},"list":[1,"a"],"who":1},"message":"low"}`
	const startOfSecond = `{"level":"error","tick":0,"feature":"mod","script":"F:3"`
	if len(lines) != 3 || lines[0] != first || !strings.HasPrefix(lines[1], startOfSecond) || !strings.Contains(lines[1], "boom") {
		t.Errorf("got\n%s", got)
	}
}

// numbered returns a catalog whose native feature counts its starts, and exports a number.
func numbered(number int, mod string) *bindings.Catalog {
	native := func(world func() *runtime.World) bindings.NativeFeature {
		count := func(*def.Task) (def.Wait, error) {
			state := world().State("host")
			state.Set("starts", state.Field("starts").(float64)+1)
			return def.Wait{For: def.WaitForever}, nil
		}
		return bindings.NativeFeature{
			Feature: def.Feature{
				Manifest:    def.Manifest{ID: "host"},
				State:       &def.State{Defaults: plain.Of("starts", 0)},
				Experiences: []*def.Experience{{ID: "host:game", Features: []string{"mod"}}},
				Actions:     []def.Action{&def.Run{Body: count}},
			},
			Exports: map[string]any{"number": func() int { return number }},
		}
	}
	return must(bindings.Open(bindings.Config{Native: []bindings.Native{native}, FS: mods(mod)}))
}

func TestAReloadTakesTheNativeOfALaterCatalog(t *testing.T) {
	for name, c := range map[string]struct {
		isChecked, isBroken bool
		laterMod            string
	}{
		"alone":               {laterMod: "return {}"},
		"after a check":       {laterMod: "return {}", isChecked: true},
		"beside a broken mod": {laterMod: "return {", isBroken: true},
	} {
		first := numbered(1, "return {}")
		if c.isChecked && first.Check().Failed() {
			t.Fatal(first.Check())
		}
		game, _ := first.Start(bindings.GameConfig{})
		if faults := game.Reload(numbered(2, c.laterMod)); faults.Failed() != c.isBroken {
			t.Errorf("%s: the faults are %v", name, faults)
		}

		number, err := game.Eval(`world:feature("host").number()`, nil)
		starts := game.World().State("host").Field("starts")
		if err != nil || number[0] != "2" || starts != 2.0 {
			t.Errorf("%s: it has started %v times, and exports %v, %v", name, starts, number, err)
		}
	}
}
