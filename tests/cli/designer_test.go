package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// saveAndWait writes a file, and returns once the server has taken it in.
func (v *visitor) saveAndWait(file, text string) {
	v.t.Helper()
	v.await("the first reading of the files", func() bool { return v.last["history"]["revision"] != 0.0 })
	revision := v.last["history"]["revision"]
	// Renaming keeps the server from seeing half a file.
	v.write("draft", text)
	v.rename("draft", file)
	v.await("the save of "+file, func() bool { return v.last["history"]["revision"] != revision })
	v.ask("ping")
}

func TestARefusedRestartOrLoadStaysRefused(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "play", "ledger")
	v := h.designer("Ada")
	v.ask("save")
	v.eval(payMe)
	v.ask("step", "ticks", 30)

	v.saveAndWait(ledgerFile, ledger+" oops(")
	v.refused("refused", "The running game goes on", "start")
	v.refused("refused", ledgerFile, "start", "experience", "ledger:ledger", "seed", 5)
	v.refused("refused", ledgerFile, "load")
	v.saveAndWait(ledgerFile, strings.Replace(ledger, "add = 3", "add = 4", 1))
	v.eval(payMe)
	if tick := v.eval("world.tick"); tick != "30" || v.gold() != 7 {
		t.Fatalf("after the fix the game is at tick %s, with %v gold", tick, v.gold())
	}
	if faults := objects(v.last["faults"]["faults"]); len(faults) > 0 {
		t.Errorf("the faults stay: %v", faults)
	}
	h.write("whole.lyrec", string(h.download("/recording")))
	h.replaysTo("whole.lyrec", v.eval("world:hash()"))
}

const (
	clockFile = "features/clock/feature.lua"
	// clock fails on every tick, on its second line.
	clock = `define.component("spring", { on_tick = function()
  error("the spring is loose")
end })
return { extends = { "ledger:ledger" }, actions = { action.add_components({ to = "Hero", components = { "spring" } }) },
  depends = { hero = "*" } }`
)

// scriptFaults returns "file:line message" for each fault that the visitor has been told of.
func (v *visitor) scriptFaults() string {
	v.ask("ping")
	var lines []string
	for _, f := range objects(v.last["script_faults"]["faults"]) {
		lines = append(lines, fmt.Sprint(f["file"], ":", f["line"], " ", f["message"]))
	}
	return strings.Join(lines, "\n")
}

func TestAScriptsFaultIsListedUntilItsCodeIsReplaced(t *testing.T) {
	t.Parallel()
	h := hostGame(t, map[string]string{ledgerFile: ledger, clockFile: clock}, "play", "ledger")
	v := h.designer("Ada")
	want := func(when, faults string) {
		t.Helper()
		if got, late := v.scriptFaults(), h.visit(h.token).scriptFaults(); got != faults || late != faults {
			t.Fatalf("%s, the faults are %q, and for a newcomer %q; want %q", when, got, late, faults)
		}
	}
	const loose = clockFile + ":2 the spring is loose"
	v.ask("step", "ticks", 20)
	want("at first", loose)
	if guest := h.visit(""); guest.last["script_faults"] != nil || len(objects(v.last["faults"]["faults"])) > 0 {
		t.Errorf("a guest is told %v, and the faults of files are %v", guest.last["script_faults"], v.last["faults"])
	}
	v.ask("seek", "tick", 0)
	want("in the past", loose)
	v.ask("live")
	want("back in the live game", loose)
	v.ask("seek", "tick", 10)
	v.ask("play_on")
	v.ask("pause", "paused", true)
	want("after playing on", loose)

	v.saveAndWait(clockFile, clock+" -- a remark")
	want("after a remark", loose)
	v.saveAndWait(clockFile, "-- a remark\n"+clock)
	v.ask("step")
	want("after its line has moved", clockFile+":3 the spring is loose")
	v.saveAndWait(clockFile, clock+" oops(")
	v.saveAndWait(ledgerFile, strings.Replace(ledger, "add = 3", "add = 4", 1))
	want("after saves that leave its code running", clockFile+":3 the spring is loose")

	v.saveAndWait(clockFile, strings.Replace(clock, "loose", "rusty", 1))
	want("once it is reloaded", "")
	v.ask("step")
	want("when the new code fails", clockFile+":2 the spring is rusty")
	v.ask("seek", "tick", 5)
	v.ask("step", "ticks", 100)
	want("while old faults are replayed", clockFile+":2 the spring is rusty")
	v.saveAndWait(clockFile, strings.Replace(clock, "loose", "bent", 1))
	v.ask("seek", "tick", 5, "changed", true)
	want("in a replay with changes", clockFile+":2 the spring is bent")
	v.ask("live")
	v.ask("step")
	v.ask("toggle", "feature", "clock", "on", false)
	want("with the feature off", "")
}

func TestAFaultOfCodeThatHasJustBeenReloadedIsListed(t *testing.T) {
	t.Parallel()
	const alarm = `return { extends = { "ledger:ledger" }, actions = { action.run(function() error("one") end) } }`
	h := hostGame(t, map[string]string{ledgerFile: ledger, clockFile: alarm}, "play", "ledger")
	v := h.designer("Ada")
	v.ask("step")
	v.saveAndWait(clockFile, strings.Replace(alarm, "one", "two", 1))
	v.ask("step")
	if got := v.scriptFaults(); got != clockFile+":1 two" {
		t.Errorf("the faults are %q", got)
	}
}

func TestASnapshotSaysWhichGameItShows(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "play", "ledger")
	v := h.designer("Ada")
	v.ask("step", "ticks", 10)
	v.ask("save")
	for _, step := range []struct {
		kind   string
		fields []any
		want   string
	}{
		{"seek", []any{"tick", 5}, "start 2 recorded"},
		{"seek", []any{"tick", 5, "changed", true}, "start 2 changed"},
		{"live", nil, "start 2 live"},
		{"load", nil, "start 3 live"},
		{"start", nil, "start 4 live"},
	} {
		v.ask(step.kind, step.fields...)
		snapshot := v.last["snapshot"]
		if got := fmt.Sprintf("%v %v %v", snapshot["reason"], snapshot["game"], snapshot["showing"]); got != step.want {
			t.Errorf("%s %v shows %q, want %q", step.kind, step.fields, got, step.want)
		}
	}
}

func TestABrokenSaveIsReportedDuringAReplay(t *testing.T) {
	t.Parallel()
	const attic = "features/attic/feature.lua"
	h := hostGame(t, map[string]string{ledgerFile: ledger, attic: "oops("}, "play", "ledger")
	v := h.designer("Ada")
	want := func(when string, files ...string) {
		t.Helper()
		var got []string
		for _, f := range objects(v.last["faults"]["faults"]) {
			got = append(got, f["file"].(string))
		}
		if !slices.Equal(got, files) {
			t.Fatalf("%s, the faults are %v", when, v.last["faults"])
		}
	}
	v.ask("step", "ticks", 10)
	v.ask("seek", "tick", 5)
	v.saveAndWait(ledgerFile, strings.Replace(ledger, `attribute = "Gold"`, `attribute = "Glod"`, 1))
	want("after a broken save", ledgerFile)
	v.saveAndWait(ledgerFile, ledger)
	want("after the fix")
	v.saveAndWait(attic, "\noops(")
	want("after a broken save of a feature that is off", attic)
	v.ask("live")
	want("back in the live game", attic)
	v.ask("seek", "tick", 5)
	v.ask("live")
	want("after another look at the past", attic)

	faults := objects(pick(v.ask("features"), "id", "attic")["faults"])
	if len(faults) != 1 || faults[0]["file"] != attic || faults[0]["line"] != 2.0 {
		t.Errorf("the feature's faults are %v", faults)
	}
}

func TestALookAtThePastKeepsTheProfile(t *testing.T) {
	t.Parallel()
	v := hostLedger(t, "play", "ledger").designer("Ada")
	v.ask("step", "ticks", 60)
	v.ask("seek", "tick", 30)
	v.ask("live")
	if seconds := v.ask("profile").(object)["seconds"]; seconds != 1.0 {
		t.Errorf("the profile covers %v s", seconds)
	}
}

func TestARestartKeepsTheSwitches(t *testing.T) {
	t.Parallel()
	const chimeFile = "features/chime/feature.lua"
	h := hostGame(t, map[string]string{
		ledgerFile:                   ledger,
		"features/wall/feature.lua":  `return { extends = { "ledger:ledger" } }`,
		"features/shelf/feature.lua": `return { extends = { "ledger:ledger" }, depends = { wall = "*" } }`,
		"features/arch/feature.lua":  `return { conflicts = { wall = "*" } }`,
		chimeFile:                    `return { actions = { action.run(function() world:announce("ding") end) } }`,
	}, "play", "ledger")
	v := h.designer("Ada")
	want := func(when, features string) {
		t.Helper()
		var active []string
		for _, f := range objects(v.ask("features")) {
			if f["active"] == true && f["built_in"] == false {
				active = append(active, f["id"].(string))
			}
		}
		if got := strings.Join(active, " "); got != features {
			t.Fatalf("%s, the features are %q, want %q", when, got, features)
		}
	}
	restart := func(when, features string) {
		t.Helper()
		v.ask("start")
		v.ask("step", "ticks", 70)
		want(when, features)
		h.write("game.lyrec", string(h.download("/recording")))
		h.replaysTo("game.lyrec", v.eval("world:hash()"))
	}
	v.ask("toggle", "feature", "chime", "on", true)
	restart("with one switched on", "chime ledger shelf wall")
	v.ask("toggle", "feature", "shelf", "on", false)
	v.ask("toggle", "feature", "wall", "on", false)
	restart("with two switched off", "chime ledger")
	v.ask("toggle", "feature", "arch", "on", true)
	restart("with one in place of its rival", "arch chime ledger")
	v.ask("save")

	v.saveAndWait(chimeFile, "oops(")
	v.refused("refused", "cannot keep the switch of chime: "+chimeFile+":1", "start")
	v.saveAndWait(chimeFile, "return {}")
	v.ask("toggle", "feature", "chime", "on", false)
	restart("with one switched back", "arch ledger")

	v.ask("start", "experience", "filmed")
	v.ask("start", "experience", "ledger")
	want("after another experience", "ledger shelf wall")
	v.ask("load")
	restart("after a load", "arch chime ledger")
}

func TestTheOddsOfEveryTableSayHowTheyMoved(t *testing.T) {
	t.Parallel()
	const chests = `define.item("gem", { name = "Gem" }) define.item("rock", {})
define.loot("small", { entries = { { item = "gem", weight = 1, quality = 2 }, { item = "rock", weight = 3 } } })
return { extends = { "ledger:ledger" } }`
	const file = "features/chests/feature.lua"
	h := hostGame(t, map[string]string{ledgerFile: ledger, file: chests}, "play", "ledger")
	v := h.designer("Ada")
	want := func(when string, luck float64, moved string) {
		t.Helper()
		odds := v.ask("loot", "table", "chests:small", "luck", luck).(object)
		got := fmt.Sprintf("%.2v → %.2v", pick(odds["before"], "name", "Gem")["chance"], pick(odds["items"], "name", "Gem")["chance"])
		if got != moved {
			t.Errorf("%s, the gem's chance goes %s, want %s", when, got, moved)
		}
	}
	want("at first", 0, "<nil> → 0.25")
	v.saveAndWait(file, strings.Replace(chests, "weight = 3", "weight = 9", 1))
	want("after a save", 0, "0.25 → 0.1")
	want("with luck", 1, "0.5 → 0.25")
	v.saveAndWait(ledgerFile, strings.Replace(ledger, "add = 3", "add = 4", 1))
	want("after a save of another feature", 0, "0.25 → 0.1")
	v.ask("start")
	want("after a restart", 0, "0.25 → 0.1")
}

func TestTheWelcomeSaysWhetherGamesFollowByThemselves(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]bool{"play": false, "serve": true} {
		if got := hostLedger(t, command, "ledger").visit("").last["welcome"]["dedicated"]; got != want {
			t.Errorf("under %s, dedicated is %v", command, got)
		}
	}
}
