package cli_test

import (
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestDesignerPowersNeedTheToken(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "play")
	guest := h.visit("")
	guest.refused("no_game", "snapshot", "join", "name", "Ada")
	for _, kind := range []string{"start", "step", "features", "loot", "profile"} {
		guest.refused("forbidden", "token", kind)
	}
	guest.refused("forbidden", "token", "console", "line", "1")
	h.dial().refused("token", "URL", "hello", "version", 1, "token", h.token+"x")
	if first := objects(guest.last["lobby"]["experiences"])[0]; first["id"] != "arena:arena" || first["default"] != true {
		t.Errorf("the lobby starts with %v", first)
	}
	designer := h.visit(h.token)
	designer.refused("refused", `did you mean "raid:raid"`, "start", "experience", "riad")
	designer.ask("start", "experience", "raid", "seed", 9, "args", object{"bots": "1"})
	if got := designer.eval("#world:players(), world.args"); got != "1 { bots = 1, time_limit = 60 }" {
		t.Errorf("the game has %s", got)
	}
	guest.awaitType("snapshot")
	if guest.last["snapshot"]["seed"] != nil || designer.last["snapshot"]["seed"] != 9.0 {
		t.Error("only a designer may know the seed")
	}
}

// A client that has followed every change knows just what a new one is told, and however closely a game
// is watched, it goes as it does without a server.
func TestChangesAddUpToTheSnapshotAndWatchingChangesNothing(t *testing.T) {
	t.Parallel()
	for _, experience := range []string{"arena", "raid", "hunt", "homestead"} {
		h := hostGame(t, nil, "play", experience)
		v := h.visit(h.token)
		v.ask("pause", "paused", true)
		v.ask("start")
		for round := 0; round < 30 && v.last["status"]["finished"] == false; round++ {
			for range 7 {
				v.ask("step", "ticks", 7)
			}
			fresh := h.visit("")
			for id, want := range fresh.entities {
				v.ask("inspect", "entity", id)
				if !reflect.DeepEqual(v.entities[id], want) {
					t.Fatalf("%s: the changes add up to\n%v\nand not\n%v", experience, v.entities[id], want)
				}
			}
			h.must(fresh.socket.CloseNow())
			if len(v.entities) != len(fresh.entities) {
				t.Fatalf("%s: %d entities, and not %d", experience, len(v.entities), len(fresh.entities))
			}
			if round%5 == 4 {
				v = h.visit(h.token) // one client would run into the rate limit
			}
		}
		if v.last["status"]["finished"] == true {
			continue // run stops there
		}
		hash := strings.Trim(v.eval("world:hash()"), `"`)
		out, err := exec.Command(runner, "run", experience, "--quiet", "--for", v.eval("world.time")).Output()
		h.must(err)
		if !strings.Contains(string(out), hash) {
			t.Errorf("%s: watched, it ends at %s, and alone at\n%s", experience, hash, out)
		}
	}
}

func TestDesignerTools(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "play", "yard")
	v := h.visit(h.token)
	v.ask("pause", "paused", true)
	v.ask("join", "name", "Ada")
	v.eval(`n = 2 me:activate("yard:wave") me:add_tag("State.Helpless")`)
	got := v.eval(`n * 21, "x", { 1, a = me, ["b c"] = vec3(1, 2, 3) }, nil`)
	if got != `42 "x" { 1, a = Ada#3, ["b c"] = vec3(1, 2, 3) } nil` {
		t.Errorf("the console shows %s", got)
	}
	if !slices.Contains(v.pawn()["tags"].([]any), "State.Helpless") {
		t.Errorf("while paused, the tags stay %v", v.pawn()["tags"])
	}
	for line, says := range map[string]string{
		"while true do end": "budget",
		"me:aply()":         `did you mean "apply"`,
		"1 +":               "expected",
		"wait(1)":           "cannot wait",
	} {
		if fault := fmt.Sprint(v.ask("console", "line", line).(object)["fault"]); !strings.Contains(fault, says) {
			t.Errorf("%s: %s", line, fault)
		}
	}

	whole := v.ask("inspect", "entity", v.pawn()["id"]).(object)
	speed := pick(whole["attributes"], "name", "Speed")
	if speed["current"] != 0.0 || pick(speed["modifiers"], "effect", "hero:immobile")["operation"] != "override" {
		t.Errorf("Speed is explained as %v", speed)
	}
	wave := pick(whole["abilities"], "ability", "yard:wave")
	if pick(wave["refusals"], "reason", "cooldown") == nil || wave["cooldown"] != 30.0 {
		t.Errorf("the ability is %v", wave)
	}
	v.refused("refused", "no entity 99", "inspect", "entity", 99)
	v.refused("refused", "depends on it", "toggle", "feature", "hero", "on", false)
	v.ask("toggle", "feature", "monsters", "on", true)
	if pick(v.ask("features"), "id", "monsters")["active"] != true || v.last["snapshot"]["reason"] != "content" {
		t.Error("the feature did not come on")
	}
	table := v.ask("loot").(object)["tables"].([]any)[0]
	if odds := objects(v.ask("loot", "table", table).(object)["items"]); odds[0]["chance"].(float64) <= 0 {
		t.Errorf("the odds are %v", odds)
	}

	v.ask("profile", "reset", true)
	v.eval(`me:send("Event.Pick", { item = { id = 1 } })`)
	before := v.eval("world.tick + 30")
	v.ask("step", "ticks", 30)
	cost := pick(v.ask("profile").(object)["callbacks"], "callback", "action.on_event Event.Pick")
	if cost["calls"] != 1.0 || cost["instructions"].(float64) < 5 || cost["line"] != 19.0 || v.eval("world.tick") != before {
		t.Errorf("the listener cost %v", cost)
	}
	if v.saw("fault", "feature", "yard") {
		t.Errorf("inspecting caused a fault: %v", v.events)
	}
}

func TestPlayWaitsForBrokenContentAndSurvivesABrokenSave(t *testing.T) {
	t.Parallel()
	const file = "features/yard/feature.lua"
	h := hostGame(t, map[string]string{file: yard + " oops("}, "play", "yard:yard")
	v := h.visit(h.token)
	faults := func() []object { return objects(v.last["faults"]["faults"]) }
	if pick(v.last["faults"]["faults"], "file", file) == nil || len(faults()) != 1 || v.last["snapshot"] != nil {
		t.Fatalf("it starts with %v", v.last)
	}
	h.write(file, yard)
	v.awaitType("snapshot")
	v.ask("join", "name", "Ada")
	if len(faults()) > 0 {
		t.Errorf("the faults stay: %v", faults())
	}

	h.write(file, strings.Replace(yard, "cooldown = 30", "cooldwn = 30", 1))
	v.await("the fault", func() bool { return len(faults()) > 0 })
	if f := faults()[0]; f["line"] != 5.0 || !strings.Contains(f["source_line"].(string), "cooldwn") {
		t.Errorf("the fault is %v", f)
	}
	v.ticks(3)
	v.ask("pause", "paused", true)
	h.write(file, strings.Replace(yard, "cooldown = 30", "cooldown = 3", 1))
	v.await("the cure", func() bool { return len(faults()) == 0 })
	if !v.saw("reload", "message", "wave cooldown 30 → 3") || v.pawn() == nil {
		t.Errorf("the events are %v", v.events)
	}
}

func TestWhatIsHeldCarriesOver(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "play", "yard")
	v, lost := h.visit(h.token), h.player("Lost")
	h.must(lost.socket.CloseNow())
	v.ask("pause", "paused", true)
	v.ask("join", "name", "Ada")
	walks := func(when string, want bool) {
		t.Helper()
		v.ask("step")
		before := v.x()
		v.ask("step")
		if (v.x() > before) != want {
			t.Errorf("%s, she goes from %v to %v", when, before, v.x())
		}
	}
	v.ask("key", "key", "W", "down", true)
	v.ask("action", "action", "forward", "down", true)
	v.ask("action", "action", "forward", "down", false)
	walks("with the key still down", true)
	v.eval("me.player:spawn()")
	walks("in a new pawn", true)
	v.ask("start")
	walks("in a new game", true)
	v.ask("key", "key", "W", "down", false)
	walks("with the key up", false)

	back := h.visit("")
	back.ask("join", "name", "Lost", "resume", lost.last["joined"]["resume"])
	if back.last["joined"]["resumed"] != true {
		t.Error("a new game forgot a player who was away")
	}
}

func TestARefusedStartLeavesTheGameAlone(t *testing.T) {
	t.Parallel()
	files := yardFiles()
	files["features/two/feature.lua"] = `define.experience("two", { pawn = "nobody" }) return {}`
	h := hostGame(t, files, "play", "yard")
	v := h.visit(h.token)
	v.ask("pause", "paused", true)
	v.refused("refused", "unknown pawn", "start", "experience", "two")
	v.ask("start")
	if v.last["snapshot"]["experience"] != "yard:yard" || v.last["status"]["paused"] != true {
		t.Errorf("it goes on with %v, %v", v.last["snapshot"]["experience"], v.last["status"])
	}
	h.write("features/yard/feature.lua", yard+" oops(")
	if faults := objects(v.awaitType("faults")["faults"]); len(faults) != 1 || faults[0]["feature"] != "yard" {
		t.Errorf("a syntax error gives %v", faults)
	}
}
