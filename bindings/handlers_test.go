package bindings_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// featureOf returns a catalog with one feature, lab.
func featureOf(t *testing.T, source string) *bindings.Catalog {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"lab/feature.lua": {Data: []byte(source)}}); err != nil {
		t.Fatal(err)
	}
	return shippedAnd(t, dir)
}

// eval runs a line in a game, and returns its results.
func eval(t *testing.T, game *bindings.Game, line string) string {
	t.Helper()
	results, err := game.Eval(line, nil)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(results, " ")
}

func TestAPriceThatADisplayAsksForLeavesNoTrace(t *testing.T) {
	catalog := featureOf(t, `
		define.ability("bolt", { cooldown = 4 })
		define.experience("lab", { actions = { action.grant_abilities({ to = "Game", abilities = { "bolt" } }) } })
		return { actions = { action.on_ability({}, { price = function(_, spec)
		  print("asked")
		  while world.tick == 0 do end
		  spec.cooldown = 1
		end }) } }`)
	w := startGame(t, catalog, bindings.GameConfig{Experience: "lab"}).World()
	w.Events()

	w.Observe(func() { _, _ = w.WhyNot(w.Game(), "lab:bolt", nil) })
	if events := w.Events(); len(events) > 0 || w.FaultCount() > 0 {
		t.Errorf("a price that ran away for a display gave %v", events)
	}
	w.Step()
	price, changes, err := w.Price(w.Game(), "lab:bolt")
	if err != nil || price.Cooldown != 1 || len(changes) != 1 || changes[0].At.Line != 4 {
		t.Errorf("afterwards the price is %+v, by %v, with the error %v", price, changes, err)
	}
}

const runningEffects = `
	define.tags({ "Turn", "Status" })
	define.attributes("body", { Health = 100 })
	define.pawn("rat", { attributes = { "body" } })
	define.ability("bite", { cooldown = 3, cooldown_clock = "Turn" })
	define.effect("rot", {
	  duration = DURATION, period = { value = "every" }, tags = { "Status" },
	  modifiers = { { attribute = "Health", add = -1 } },
	  on_apply = function(ctx) ctx.handle.data.left = 7 print("on_apply") end,
	  on_remove = function() print("on_remove") end,
	})
	define.effect("daze", { duration = 3, clock = "Turn" })
	define.experience("lab", {})
	return { actions = {
	  action.on_effect("Status", { applying = function(_, spec) spec.duration = spec.duration / 2 print("applying") end }),
	  action.on_spawn(function() print("on_spawn") end),
	} }`

func TestRunningEffectsOutlastALoadUnderOtherNumbers(t *testing.T) {
	game := startGame(t, featureOf(t, strings.Replace(runningEffects, "DURATION", "8", 1)), bindings.GameConfig{Experience: "lab"})
	eval(t, game, `
		local rat, biter = world:spawn("lab:rat"), world:spawn("lab:rat", { name = "Nip" })
		rat:apply("lab:rot", { source = biter, values = { every = 0.5 } })
		rat:apply("lab:daze")
		rat:grant("lab:bite")
		rat:activate("lab:bite")
		rat:send("Turn")
		biter:destroy()`)

	loaded := loadFile(t, featureOf(t, strings.Replace(runningEffects, "DURATION", "20", 1)), saveFile(t, game))
	for _, e := range loaded.World().Events() {
		if e.Kind == event.Log && e.Detail.(*event.LogDetail).At.File != "" {
			t.Errorf("the load ran %s", e.Text)
		}
	}
	story(t, loaded, 60)
	got := eval(t, loaded, `
		local rat = world:find("Pawn")[1]
		local rot, daze = unpack(rat:effects())
		return rot.remaining, rot.data.left, rot.source:last_seen().name == "Nip", rat:get("Health"), daze.remaining, rat:cooldown("lab:bite")`)
	if want := "3 7 true 98 2 2"; got != want {
		t.Errorf("a second after the load there is %s, want %s", got, want)
	}
}

// An effect that is imported early began before the world did.
func TestAnImportInAYoungerWorldCanBeSaved(t *testing.T) {
	catalog := featureOf(t, strings.Replace(runningEffects, "DURATION", "8", 1))
	old := startGame(t, catalog, bindings.GameConfig{Experience: "lab"})
	eval(t, old, `world:spawn("lab:rat"):apply("lab:rot", { values = { every = 2 } })`)
	story(t, old, 180)
	data, err := old.World().Export(old.World().Entity(2))
	if err != nil {
		t.Fatal(err)
	}

	young := startGame(t, catalog, bindings.GameConfig{Experience: "lab"})
	rat, _ := young.World().Spawn("lab:rat", def.Spawn{})
	if refusal, err := young.World().Import(rat, data, nil); refusal != "" || err != nil {
		t.Fatal(refusal, err)
	}
	loaded := loadFile(t, catalog, saveFile(t, young))
	got := eval(t, loaded, `local rot = world:find("Pawn")[1]:effects()[1] return rot.duration, rot.remaining`)
	if got != "4 1" {
		t.Errorf("its duration and remaining time are %s, want 4 and 1", got)
	}
}

func TestAHandlersTermsOutlastTheLoadThatRestartsAPassive(t *testing.T) {
	catalog := featureOf(t, `
		define.effect("trance", { duration = 100 })
		define.ability("calm", { policy = "passive", activate = function(ctx) ctx:hold("trance") wait.forever() end })
		define.experience("lab", {})
		return { actions = {
		  action.on_effect({}, { applying = function(_, spec) spec.duration, spec.level = 10, 5 end }),
		  action.grant_abilities({ to = "Game", abilities = { "calm" } }),
		} }`)
	game := startGame(t, catalog, bindings.GameConfig{Experience: "lab"})
	story(t, game, 120)
	loaded := loadFile(t, catalog, saveFile(t, game))
	if got := eval(t, loaded, `local all = world.game:effects() return #all, all[1].remaining, all[1].level`); got != "1 8 5" {
		t.Errorf("the instances, the time and the level are %s, want 1 8 5", got)
	}
}
