package room_test

import (
	"fmt"
	"strings"
	"testing"
)

// startCountdown begins a task that a save would cancel, and that announces itself after three seconds.
func (s *studio) startCountdown() {
	s.t.Helper()
	s.edit(yardFile, "actions = {", `actions = { action.on_event("Event.Note", function()
		world:run(function() wait(3); world:announce("rung") end)
	end),`)
	if result := s.ask("console", "line", `me:send("Event.Note", {})`); result["fault"] != nil {
		s.t.Fatal(result)
	}
}

func (s *studio) heard(text string) bool { return strings.Contains(fmt.Sprint(s.events), text) }

func TestAQuickSaveGoesOnExactly(t *testing.T) {
	for _, inThePast := range []bool{false, true} {
		s := newStudio(t, roomy, nil)
		s.step(60)
		s.startCountdown()
		s.step(10)
		if !inThePast {
			s.ask("save")
		}
		s.step(30)
		want := s.Game().World().Hash()
		if inThePast {
			s.seek(70, false)
			s.ask("save")
		}
		s.ask("start", "seed", 9)

		for range 2 {
			old := s.LiveGame()
			if loaded := s.ask("load"); loaded["exact"] != true {
				t.Errorf("the load gave %v", loaded)
			}
			change := s.replaced[len(s.replaced)-1]
			if change.Old != old || change.New != s.LiveGame() || change.Save == nil || change.Save.Tick() != 70 {
				t.Errorf("the host hears of the load as %+v", change)
			}
			s.events = nil
			s.step(30)
			if got := s.Game().World().Hash(); got != want || !s.heard("rung") || s.heard("kind:reload") {
				t.Fatalf("in the past %v: the game goes on to %s, want %s, with the events %v", inThePast, got, want, s.events)
			}
			if players, _ := s.Players(); players != 1 || s.latest["joined"]["player"] == 0.0 || s.latest["history"]["first"] != 0.0 {
				t.Errorf("there are %d players, and the designer is told %v and %v", players, s.latest["joined"], s.latest["history"])
			}
			s.expectSeeks("after a quick load")
		}
	}
}

func TestAQuickLoadTakesTheLatestFiles(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.step(60)
	s.ask("save")
	s.step(10)

	s.edit(yardFile, "cooldown = 0.1", "cooldown = 0.1 oops")
	live := s.LiveGame()
	if _, failure := s.try("load"); !strings.Contains(fmt.Sprint(failure), "feature.lua") || s.LiveGame() != live {
		t.Errorf("a load under a broken file gave %v", failure)
	}

	s.edit(yardFile, "cooldown = 0.1 oops", "cooldown = 0.5")
	s.edit("extra/feature.lua", "return", "oops return") // which is not active, and so stops nothing
	s.events = nil
	s.ask("load")
	if !s.heard("cooldown 0.1 → 0.5") || s.Game().World().Tick() != 60 {
		t.Errorf("the load is at tick %d, with the events %v", s.Game().World().Tick(), s.events)
	}
	if faults, own := s.latest["faults"]["faults"].([]any), s.latest["script_faults"]["faults"].([]any); len(faults) != 1 || len(own) != 0 {
		t.Errorf("the designer is told of the faults %v, and of the scripts' %v", faults, own)
	}
	s.step(60)
	s.expectSeeks("after a quick load under other files")
}

func TestAQuickSaveSaysWhenItIsNotExact(t *testing.T) {
	s := newStudio(t, roomy, nil)
	if saved := s.ask("save"); saved["exact"] != true {
		t.Errorf("the save gave %v", saved)
	}
	s.LiveGame().World().Defer(func() { t.Log("no snapshot can copy this closure") })
	saved, loaded := s.ask("save"), s.ask("load")
	if saved["exact"] != nil || loaded["exact"] != nil {
		t.Errorf("the save gave %v, and the load %v", saved, loaded)
	}
}

func TestAWalkToAGoalOutlastsAQuickLoad(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.edit(yardFile, `tags = { "Walker" },`, `tags = { "Walker" }, components = { "lyrebird:movement" },`)
	s.step(10)
	if result := s.ask("console", "line", `me:move_to(vec3(0, 9000, 0))`); result["fault"] != nil {
		t.Fatal(result)
	}
	s.step(10)
	s.ask("save")
	s.ask("load")
	s.step(10)
	world := s.Game().World()
	if route, _ := world.Route(world.Players()[0]); len(route.Corners) == 0 {
		t.Error("the walk has ended")
	}
}
