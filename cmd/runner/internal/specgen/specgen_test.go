package specgen

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// TestMain keeps the properties short. A -rapid.checks on the command line still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", "5"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// lever counts what it is sent, and fails when K is pressed while it is at 7.
const lever = `define.tags({ "Event.Pull", "InputTag.Kick" })
local state = define.state({ at = 0 })
define.ability("kick", { activate = function(ctx)
  if state.at == 7 then error("stuck at " .. world.tick .. " (100%)") end
end })
return { actions = {
  action.on_event("Event.Pull", function(_, pull) state.at = pull.to + math.random(0, 0) end),
  action.bind_input({ to = "Player", keys = { K = "kick" }, tags = { kick = "InputTag.Kick" } }),
  action.grant_abilities({ to = "Player", abilities = { { ability = "kick", input = "InputTag.Kick" } } }),
} }`

// session is an arena that is being recorded.
type session struct {
	rapid.TB
	game    *bindings.Game
	world   *runtime.World
	catalog *bindings.Catalog
	file    bytes.Buffer
}

func record(t rapid.TB, seed uint64, bots string) *session {
	s := &session{TB: t}
	var err error
	s.catalog, err = bindings.Open(bindings.Config{BuiltIn: features.FS})
	s.must(err)
	s.edit(edits{"lever": {entryFile: []byte(lever)}})
	game, faults := s.catalog.Start(bindings.GameConfig{
		Experience: "arena", With: []string{"lever"}, Seed: seed, Args: map[string]string{"bots": bots}, Record: &s.file,
	})
	if game == nil {
		t.Fatal(faults)
	}
	s.game, s.world = game, game.World()
	return s
}

func (s *session) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *session) edit(files edits) {
	var err error
	s.catalog, err = s.catalog.With(files)
	s.must(err)
}

func (s *session) reload(files edits) {
	s.edit(files)
	_ = s.game.Reload(s.catalog) // some are broken on purpose
}

func (s *session) join(name string) (player def.Entity) {
	s.world.Submit(runtime.Command{Kind: runtime.Join, Name: name, Joined: func(e def.Entity, _ string) { player = e }})
	s.world.Flush()
	return player
}

func (s *session) step(ticks int) {
	for range ticks {
		s.world.Step()
	}
}

func (s *session) pull(player def.Entity, to float64) {
	payload := plain.Of("to", to, "by", player, "end", plain.Of(1, "a\n'\"\xff"))
	s.world.Submit(runtime.Command{Kind: runtime.Send, Entity: player, Name: "Event.Pull", Payload: payload})
}

// spec ends the game, and makes its spec with the features as they are now.
func (s *session) spec(dir string) *Spec {
	s.Helper()
	spec := s.specWithWarnings(dir)
	if spec.Warnings != nil {
		s.Fatalf("%v\n%s", spec.Warnings, spec.Text)
	}
	return spec
}

func (s *session) specWithWarnings(dir string) *Spec {
	s.Helper()
	s.must(s.game.StopRecording())
	recording, err := bindings.ReadRecording(&s.file)
	s.must(err)
	open := func([]string) (*bindings.Catalog, error) { return s.catalog, nil }
	spec, err := Make(context.Background(), recording, Config{
		Name: "fight", Path: filepath.Join(dir, "fight_spec.lua"), Open: open, Patience: time.Hour, Progress: s.Logf,
	})
	s.must(err)
	return spec
}

// failure returns why a spec fails with the features as they are now, or "".
func (s *session) failure(dir string, text []byte) (why string) {
	s.must(s.catalog.Test(bindings.TestConfig{Paths: []string{filepath.Join(dir, "x_spec.lua")}, Draft: text}, func(r bindings.TestResult) {
		why = r.Faults.Error()
	}))
	return why
}

func TestRandomPlayGivesASpecOfTheSameGame(t *testing.T) {
	dir := t.TempDir()
	testenv.Property(t, func(t *rapid.T) {
		s := record(t, rapid.Uint64().Draw(t, "seed"), "2")
		players, tuning := []def.Entity{s.join("Ada")}, string(s.catalog.Folders()["hero"].Files["tuning.lua"])
		someone := func() def.Entity { return rapid.SampledFrom(players).Draw(t, "player") }
		number := func() float64 { return rapid.Float64Range(-180, 180).Draw(t, "number") }
		key := func(kind runtime.CommandKind) func() {
			return func() {
				name := rapid.SampledFrom([]string{"w", "a", "mouseleft", "leftshift", "g", "space"}).Draw(t, "key")
				s.world.Submit(runtime.Command{Kind: kind, Entity: someone(), Name: name})
			}
		}
		retuned := func() map[string][]byte {
			edited := strings.Replace(tuning, "damage = 25", fmt.Sprint("damage = ", 200+number()), 1)
			return map[string][]byte{"tuning.lua": []byte(edited + "-- ]=]")}
		}
		moves := []func(){
			key(runtime.KeyDown), key(runtime.KeyDown), key(runtime.KeyUp),
			func() { s.world.Submit(runtime.Command{Kind: runtime.Aim, Entity: someone(), Yaw: number()}) },
			func() {
				s.world.Submit(runtime.Command{Kind: runtime.Move, Entity: someone(), Direction: geom.Vec3{X: number(), Y: 1}})
			},
			func() { s.world.Submit(runtime.Command{Kind: runtime.ConfirmTarget, Entity: someone()}) },
			func() { s.world.Submit(runtime.Command{Kind: runtime.Press, Entity: someone(), Name: "No.Such.Tag"}) },
			func() { s.world.Submit(runtime.Command{Kind: runtime.Leave, Entity: someone()}) },
			func() { s.pull(someone(), 200+number()) },
			func() {
				players = append(players, s.join(rapid.SampledFrom([]string{"Ada", "end", "world", "7", "李"}).Draw(t, "name")))
			},
			func() {
				_ = s.game.Toggle(rapid.SampledFrom([]string{"jump", "spark", "absent"}).Draw(t, "feature"), number() > 0)
			},
			func() {
				info, _ := s.world.Info(someone())
				_, _ = s.game.Eval(`me:set_base("Health", math.random(90))`, map[string]def.Entity{"me": info.Pawn, "it": 0})
			},
			func() { s.reload(edits{"hero": retuned()}) },
			func() {
				s.reload(edits{"hero": {"tuning.lua": []byte("return {")}})
				s.reload(edits{"hero": retuned()})
			},
			func() {
				mod := `return { extends = { "arena:arena" }, actions = { action.run(function() world:record("new", math.random()) end) } }`
				s.reload(edits{"hero": retuned(), "mod": {entryFile: map[bool][]byte{true: []byte(mod)}[number() >= 0]}})
			},
		}
		for range 30 {
			moves[rapid.Uint64().Draw(t, "move")*0x9e3779b97f4a7c15>>32%uint64(len(moves))]()
			s.step(rapid.SampledFrom([]int{0, 1, 20}).Draw(t, "ticks"))
		}
		text := s.spec(dir).Text
		if why := s.failure(dir, text); why != "" || !bytes.Contains(text, []byte(s.world.Hash())) {
			t.Fatalf("the spec fails (%s), or ends at another hash than %s:\n%s", why, s.world.Hash(), text)
		}
	})
}

func TestAimsAreThinnedAndOutcomesChecked(t *testing.T) {
	s, dir := record(t, 1, "2"), t.TempDir()
	ada := s.join("Ada")
	for tick := range 600 {
		s.world.Submit(runtime.Command{Kind: runtime.Aim, Entity: ada, Yaw: float64(tick)})
		if kind := map[int]runtime.CommandKind{100: runtime.KeyDown, 110: runtime.KeyUp}[tick]; kind != 0 {
			s.world.Submit(runtime.Command{Kind: kind, Entity: ada, Name: "w"})
			s.world.Submit(runtime.Command{Kind: kind, Entity: ada, Name: "mouseleft"})
		}
		s.step(1)
	}
	spec := s.spec(dir)
	text := string(spec.Text)
	if spec.Inputs > spec.Recorded/5 || !strings.Contains(text, "turn(ada, [[") || !strings.Contains(text, s.world.Hash()) {
		t.Errorf("it has %d of %d inputs, or another hash than %s:\n%s", spec.Inputs, spec.Recorded, s.world.Hash(), spec.Text)
	}
	files := maps.Clone(s.catalog.Folders()["hero"].Files)
	files["tuning.lua"] = bytes.Replace(files["tuning.lua"], []byte("damage = 25"), []byte("damage = 5"), 1)
	s.edit(edits{"hero": files})
	if why := s.failure(dir, spec.Text); why == "" || strings.Contains(why, s.world.Hash()) {
		t.Errorf("with less damage, a check before the hash should fail: %q", why)
	}
}

func TestInputsThatRepeatWhatIsSoAreLeftOut(t *testing.T) {
	s := record(t, 1, "0")
	ada := s.join("Ada")
	s.world.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: ada, Name: "w"})
	for range 3 {
		s.step(5)
		// The playground gives these at each quick load.
		for _, c := range []runtime.Command{
			{Kind: runtime.ScaleCamera, Name: "shake", Scale: 1},
			{Kind: runtime.ScaleCamera, Name: "zoom", Scale: 0.2},
			{Kind: runtime.KeyUp, Name: "W"},
			{Kind: runtime.KeyUp, Name: "K"},
			{Kind: runtime.Release, Name: "InputTag.Kick"},
			{Kind: runtime.Move},
		} {
			c.Entity = ada
			s.world.Submit(c)
		}
	}
	s.step(5)
	spec := s.spec(t.TempDir())
	if spec.Inputs != 4 || !bytes.Contains(spec.Text, []byte(`key_up("W")`)) || !bytes.Contains(spec.Text, []byte(`"zoom", 0.2`)) {
		t.Errorf("want a join, a key down and up, and one scale:\n%s", spec.Text)
	}
}

func TestAReleaseOfWhatWasNotHeldStaysIfItMatters(t *testing.T) {
	s := record(t, 1, "0")
	waiting := strings.Replace(lever, "if state.at == 7", `wait.release() world:record("kicks", 1) if false`, 1)
	s.reload(edits{"lever": {entryFile: []byte(waiting)}})
	ada := s.join("Ada")
	_, err := s.game.Eval(`me:press("InputTag.Kick")`, map[string]def.Entity{"me": ada})
	s.must(err)
	s.step(5)
	s.world.Submit(runtime.Command{Kind: runtime.Release, Entity: ada, Name: "InputTag.Kick"})
	s.step(5)
	if text := s.spec(t.TempDir()).Text; !bytes.Contains(text, []byte("ada:release(")) || !bytes.Contains(text, []byte("kicks")) {
		t.Errorf("want the release, and what it led to:\n%s", text)
	}
}

func TestAFaultIsShrunkAndThenGuarded(t *testing.T) {
	s, dir := record(t, 1, "0"), t.TempDir()
	s.join("Bystander")
	ada := s.join("Ada")
	s.reload(edits{"lever": {entryFile: []byte("return {")}})
	s.reload(edits{"lever": {entryFile: []byte(lever)}})
	for i := range 12 {
		s.pull(ada, float64(i))
		for _, kind := range []runtime.CommandKind{runtime.Aim, runtime.KeyDown, runtime.KeyUp} {
			s.world.Submit(runtime.Command{Kind: kind, Entity: ada, Name: "k"})
			s.step(3)
		}
	}
	spec := s.spec(dir)
	if spec.Fault.Line != 4 || spec.Inputs != 3 {
		t.Fatalf("want a join, a pull and a key, for the fault at line 4:\n%s", spec.Text)
	}
	expect := func(text []byte, want string) {
		t.Helper()
		if why := s.failure(dir, text); !strings.Contains(why, want) || (why == "") != (want == "") {
			t.Errorf("the failure is %q, want %q", why, want)
		}
	}
	expect(spec.Text, "stuck at")
	s.edit(edits{"lever": {entryFile: []byte(strings.Replace(lever, "== 7", "== -1", 1))}})
	expect(spec.Text, "")
}

func TestAFaultOfTrialsThatWereAskedForBetweenTicksIsShrunk(t *testing.T) {
	const trying = `wait.trials({ 1 }, function() error("boom") end)`
	for name, ask := range map[string]func(*session){
		"console": func(s *session) {
			_, err := s.game.Eval("world:run(function() "+trying+" end)", nil)
			s.must(err)
		},
		"reload": func(s *session) {
			s.reload(edits{"lever": {entryFile: []byte("return { actions = { action.run(function() " + trying + " end) } }")}})
			s.edit(edits{"lever": {entryFile: []byte(lever)}}) // so that only the reload brings the fault
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, dir := record(t, 1, "0"), t.TempDir()
			ada := s.join("Ada")
			s.pull(ada, 1)
			s.step(5)
			ask(s)
			s.step(5)
			spec := s.specWithWarnings(dir)
			if why := s.failure(dir, spec.Text); spec.Inputs != 1 || !strings.Contains(why, "boom") {
				t.Errorf("want one input and the trial's fault, but the failure is %q:\n%s", why, spec.Text)
			}
		})
	}
}

func TestASpecMayHaveMoreNumbersThanAFunctionHolds(t *testing.T) {
	s := record(t, 1, "0")
	ada := s.join("Ada")
	for i := range 13_000 {
		if i == 5000 {
			s.join("Bob")
		}
		s.world.Submit(runtime.Command{Kind: runtime.Move, Entity: ada, Direction: geom.Vec3{X: float64(i) + 0.5, Y: float64(i) + 0.25}})
		if i%100 == 0 {
			s.step(1)
		}
	}
	s.step(1)
	if spec := s.spec(t.TempDir()); spec.Inputs != 13_002 {
		t.Errorf("it has %d inputs", spec.Inputs)
	}
}

func TestASpecKeepsOnlyThePointsThatMatter(t *testing.T) {
	s := record(t, 1, "0")
	s.reload(edits{"lever": {entryFile: []byte(strings.Replace(lever, "if state.at == 7", `ctx.owner.pointed:destroy() if false`, 1))}})
	ada, bo := s.join("Ada"), s.join("Bo")
	victim, err := s.world.Info(bo)
	s.must(err)
	for x := range 100 {
		point := runtime.Command{Kind: runtime.Point, Entity: ada, Position: geom.Vec3{X: float64(x)}}
		if x >= 50 {
			point.Other = victim.Pawn
		}
		s.world.Submit(point)
		if x == 50 {
			s.world.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: ada, Name: "k"})
		}
		s.step(1)
	}
	s.step(2)

	dir := t.TempDir()
	text := s.spec(dir).Text
	if !bytes.Contains(text, []byte("ada:point(vec3(50, 0, 0), bo.pawn)")) || bytes.Count(text, []byte(":point(")) > 4 {
		t.Errorf("want the point of the click and few others in\n%s", text)
	}
	if why := s.failure(dir, text); why != "" {
		t.Error(why)
	}
}

func TestASpecClicksAndClosesAsThePlayerDid(t *testing.T) {
	s := record(t, 1, "0")
	s.reload(edits{"lever": {entryFile: []byte(`define.screen("panel", { render = function() return { type = "row",
		{ type = "input", key = "note", event = "Event.Pull", payload = { to = 1 } },
		{ type = "toggle", key = 2, event = "Event.Pull", payload = { to = 2 } } } end })` + lever)}})
	ada := s.join("Ada")
	_, err := s.game.Eval(`me:show("lever:panel")`, map[string]def.Entity{"me": ada})
	s.must(err)
	for _, click := range []*plain.Table{plain.Of("key", "note", "value", `"Hi"`), plain.Of("key", "2", "value", false), plain.Of("key", "no")} {
		s.world.Submit(runtime.Command{Kind: runtime.Click, Entity: ada, Name: "lever:panel", Payload: click})
		s.step(1)
	}
	s.world.Submit(runtime.Command{Kind: runtime.Close, Entity: ada, Name: "lever:panel"})
	s.step(1)

	dir := t.TempDir()
	text := s.spec(dir).Text
	for _, want := range []string{`ada:click("lever:panel", "note", `, `ada:click("lever:panel", "2", false)`, `ada:close("lever:panel")`, s.world.Hash()} {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
	if why := s.failure(dir, text); why != "" {
		t.Error(why)
	}
}
