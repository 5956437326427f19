package bindings_test

import (
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

func TestMismatchNamesTheFirstIntervalAndItsCause(t *testing.T) {
	for _, c := range []struct {
		name   string
		limits bindings.Limits
		act    func(k *take)
		want   string
	}{
		{"a direct change", bindings.Limits{}, func(k *take) {
			sure(k.World().Spawn("yard:walker", def.Spawn{}))
		}, "the host changed the world directly"},
		{"a higher limit", bindings.Limits{StringBytes: 20 << 20}, func(k *take) {
			sure(k.Eval(`local _ = ("x"):rep(17 * 2^20); world:spawn("yard:walker")`, nil))
		}, "replay it with --max-string 20971520"},
		{"the clock", bindings.Limits{CallTime: time.Second, CallInstructions: -1}, func(k *take) {
			_, _ = k.Eval(`local e = world:find("Walker")[1]; for n = 1, 1e15 do e.yaw = n / 1e9 end`, nil)
		}, "a script of the recorded game was stopped by --call-time"},
	} {
		t.Run(c.name, func(t *testing.T) {
			k := newTake(t, bindings.Config{Limits: c.limits}, bindings.GameConfig{})
			k.step(25)
			c.act(k)
			k.step(25)
			replay := playOut(t, k.finish(), bindings.ReplayConfig{})
			m := replay.Mismatch()
			if m == nil || m.From != 20 || m.To != 30 || m.OtherRelease || !strings.Contains(m.Error(), c.want) ||
				replay.Game().World().Tick() != 50 {
				t.Errorf("got %v, want ticks 20 to 30 and %q", m, c.want)
			}
		})
	}
}

func TestLowerLimitsOfARecordingAreRepeated(t *testing.T) {
	k := newTake(t, bindings.Config{Limits: bindings.Limits{CallInstructions: 5000}, MaxEntities: 4}, bindings.GameConfig{})
	if _, err := k.Eval(`for _ = 1, 1e4 do end; world:spawn("yard:walker")`, nil); err == nil || k.join("Ada") == 0 || k.join("Bo") != 0 {
		t.Fatal("a limit was not met")
	}
	if err := k.repeats(); err != nil {
		t.Error(err)
	}
}

// twoAims records two players who join and aim, the first by itself and the second by its pawn, as does a statue.
func twoAims(t *testing.T) (*take, *bindings.Recording) {
	t.Helper()
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	w := k.World()
	statue := w.Find(nil)[1]
	ada := k.join("Ada")
	bo := k.join("Bo")
	for i, e := range []def.Entity{ada, sure(w.Info(bo)).Pawn, statue} {
		w.Submit(runtime.Command{Kind: runtime.Aim, Entity: e, Yaw: float64(10 * (i + 1))})
	}
	_ = k.Reload(k.save("yard/feature.lua", "broken("))
	k.step(15)
	return k, k.finish()
}

func yaws(replay *bindings.Replay) string {
	const line = `local t = {}; for _, e in ipairs(world:find("Walker")) do t[#t + 1] = e.yaw end; return table.concat(t, " ")`
	return strings.Trim(sure(replay.Game().Eval(line, nil))[0], `"`)
}

func TestInputsFindTheirPlayersWhenSerialsShift(t *testing.T) {
	_, r := twoAims(t)
	dir := t.TempDir()
	write(t, dir, map[string]string{"crowd/feature.lua": `return { extends = { "yard:yard" }, depends = { yard = "*" },
		actions = { action.run(function() world:join("bot") end) } }`})
	replay := playOut(t, r, bindings.ReplayConfig{Against: sure(bindings.Open(bindings.Config{Dirs: []string{"testdata/recorded", dir}}))})
	if got, want := yaws(replay), "30 0 10 20"; got != want || replay.Mismatch() != nil || replay.Game().World().FaultCount() > 0 {
		t.Errorf("the yaws are %s, want %s; %d faults, mismatch: %v", got, want, replay.Game().World().FaultCount(), replay.Mismatch())
	}
}

func TestSkippedJoinTakesItsInputsWithIt(t *testing.T) {
	_, r := twoAims(t)
	replay := playOut(t, r, bindings.ReplayConfig{Skip: func(i int) bool { return i == 0 }})
	if got, want := yaws(replay), "30 20"; got != want || replay.Mismatch() != nil {
		t.Errorf("the yaws are %s, want %s; mismatch: %v", got, want, replay.Mismatch())
	}
}

func TestGameGoesOnFromTheMiddleOfAReplay(t *testing.T) {
	first := newTake(t, bindings.Config{}, bindings.GameConfig{})
	ada := first.join("Ada")
	_ = first.Reload(first.save("yard/step.csv", "step\n2\n"))
	first.step(30)

	k := &take{t: t, dir: first.dir, catalog: first.catalog}
	replay := begin(t, first.finish(), bindings.ReplayConfig{Home: first.catalog, Record: &k.file})
	for k.Game = replay.Game(); k.World().Tick() < 12; {
		replay.Step()
	}
	k.World().Events()
	_ = k.Reload(k.catalog)
	for _, e := range k.World().Events() {
		if e.Kind == event.Reload {
			t.Errorf("the features at home count as changed: %s: %s", e.Name, e.Text)
		}
	}
	k.World().Submit(runtime.Command{Kind: runtime.KeyDown, Entity: ada, Name: "R"})
	_ = k.Reload(k.save("yard/step.csv", "step\n3\n"))
	k.step(30)
	if err := k.repeats(); err != nil {
		t.Error(err)
	}
}

func TestAChecksumFindsWhatTheHashMisses(t *testing.T) {
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	minute := 60 * k.World().TickRate()
	k.step(minute + 5)
	if err := k.World().Finish(); err != nil {
		t.Fatal(err)
	}
	k.step(2 * minute)

	m := playOut(t, k.finish(), bindings.ReplayConfig{}).Mismatch()
	if m == nil || !m.Checksum || m.From != int64(minute) || m.To != int64(2*minute) || !strings.Contains(m.Error(), "the checksum") {
		t.Errorf("got %v, want a checksum that differs in the second minute", m)
	}
}

// hostsHandle is a value that no save can hold.
type hostsHandle int

func (hostsHandle) Identity() (string, uint64) { return "door", 1 }

func TestAWorldWithoutAChecksumIsStillRecorded(t *testing.T) {
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	w := k.World()
	w.State("yard").Set("door", hostsHandle(1))
	if _, err := w.Checksum(); err == nil {
		t.Fatal("the world has a checksum")
	}
	k.step(61 * w.TickRate())

	r := k.finish()
	if r.Cut || r.LastTick != w.Tick() {
		t.Errorf("the recording (cut: %v) ends at tick %d, want %d", r.Cut, r.LastTick, w.Tick())
	}
}
