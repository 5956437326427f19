package cli_test

import (
	"testing"
	"time"
)

// sprint ends by itself after half a second, unless someone has joined.
var sprint = map[string]string{"features/sprint/feature.lua": `
define.experience("sprint", { actions = { action.run(function()
  wait(0.5)
  if #world:players() == 0 then
    world:finish()
  end
end) } })
return {}`}

func (v *visitor) awaitTheEnd() {
	v.t.Helper()
	v.await("the end", func() bool { return v.last["status"]["finished"] == true })
}

func TestALatecomerFindsAGameThatHasNotEnded(t *testing.T) {
	t.Parallel()
	h := hostGame(t, sprint, "play", "sprint")
	for began := time.Now(); h.health()["tick"].(float64) < 60; time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatal("the game does not run without clients")
		}
	}
	reader := h.visit("")
	if tick := reader.last["snapshot"]["tick"]; tick != 0.0 {
		t.Errorf("the first to come meets tick %v", tick)
	}

	// It ends again while they think of a name. Looking starts nothing, and joining does.
	reader.awaitTheEnd()
	if status := h.visit("").last["status"]; status["finished"] != true {
		t.Errorf("a second spectator finds %v", status)
	}
	reader.ask("join", "name", "Ada")
	reader.ticks(60)
	if reader.last["status"]["finished"] != false {
		t.Error("the game that Ada joined is over")
	}
}

func TestALatecomerTakesNoGameFromOthers(t *testing.T) {
	t.Parallel()
	h := hostGame(t, sprint, "play", "sprint")
	designer := h.visit(h.token)
	designer.awaitTheEnd()
	guest := h.visit("")
	guest.ask("join", "name", "Ada")
	if guest.last["status"]["finished"] != true {
		t.Error("a guest wiped the game that a designer was watching")
	}
	designer.ask("join", "name", "Bo")
	if designer.last["status"]["finished"] != true {
		t.Error("joining wiped a game that someone had played")
	}
}
