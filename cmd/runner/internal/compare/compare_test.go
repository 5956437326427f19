package compare

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
)

// gallows returns a game with a death each second, which finishes at one of them and goes on regardless.
func gallows(t *testing.T, limit int) *bindings.Catalog {
	t.Helper()
	const source = `define.attributes("vitals", { Life = 10 })
define.pawn("victim", { attributes = { "vitals" } })
define.experience("gallows", {})
return { actions = { action.run(function()
  for deaths = 1, 100 do
    local victim = world:spawn("victim")
    wait(1)
    victim:set_base("Life", 0)
    if deaths == %d then world:finish() end
  end
end) } }`
	files := fstest.MapFS{"gallows/feature.lua": {Data: fmt.Appendf(nil, source, limit)}}
	catalog, err := bindings.Open(bindings.Config{BuiltIn: files})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// playOn records ten seconds whether or not the game finishes, as the playground does.
func playOn(t *testing.T, catalog *bindings.Catalog, config bindings.GameConfig) (*bindings.Game, *bindings.Recording) {
	t.Helper()
	var file bytes.Buffer
	config.Record = &file
	game, faults := catalog.Start(config)
	if game == nil {
		t.Fatal(faults)
	}
	for range 10 * game.World().TickRate() {
		game.World().Step()
	}
	if err := game.StopRecording(); err != nil {
		t.Fatal(err)
	}
	recording, err := bindings.ReadRecording(&file)
	if err != nil {
		t.Fatal(err)
	}
	return game, recording
}

func TestEachGameIsCountedToItsOwnEnd(t *testing.T) {
	const never = 0
	for _, c := range []struct {
		recordedLimit, changedLimit int
		recorded, changed, note     string
	}{
		{3, 3, "3 deaths in 3 s", "3 deaths in 3 s", "goes on for 7 s after its game finished"},
		{3, 2, "3 deaths in 3 s", "2 deaths in 2 s", "goes on for 7 s after its game finished"},
		{3, 5, "3 deaths in 3 s", "5 deaths in 5 s", "goes on for 7 s after its game finished"},
		{3, never, "3 deaths in 3 s", "10 deaths in 10 s", "has not finished when the recording ends"},
		{never, 4, "10 deaths in 10 s", "4 deaths in 4 s", ""},
	} {
		t.Run(fmt.Sprint(c.recordedLimit, " against ", c.changedLimit), func(t *testing.T) {
			_, recording := playOn(t, gallows(t, c.recordedLimit), bindings.GameConfig{Experience: "gallows"})
			result, err := Run(t.Context(), recording, bindings.ReplayConfig{Against: gallows(t, c.changedLimit)})
			if err != nil {
				t.Fatal(err)
			}
			if recorded, changed := toll(result.Recorded), toll(result.Changed); recorded != c.recorded || changed != c.changed {
				t.Errorf("recorded %s, and changed %s", recorded, changed)
			}
			if result.Same != (c.recordedLimit == c.changedLimit) || result.Same != (len(result.Causes) == 0) {
				t.Errorf("same is %v, with the causes %v", result.Same, result.Causes)
			}
			notes := strings.Join(result.Notes, "\n")
			if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("the notes are %q", notes)
			}
		})
	}
}

func TestASaveOfAFinishedGameIsCountedToTheEndOfTheRecording(t *testing.T) {
	catalog := gallows(t, 3)
	finished, _ := playOn(t, catalog, bindings.GameConfig{Experience: "gallows"})
	save, err := finished.Save()
	if err != nil {
		t.Fatal(err)
	}
	_, recording := playOn(t, catalog, bindings.GameConfig{Save: save})
	result, err := Run(t.Context(), recording, bindings.ReplayConfig{Against: catalog})
	if err != nil {
		t.Fatal(err)
	}
	tolls := []string{toll(result.Recorded), toll(result.Changed)}
	if !slices.Equal(tolls, []string{"10 deaths in 20 s", "10 deaths in 20 s"}) {
		t.Errorf("the games came to %q", tolls)
	}
}

func toll(o Outcome) string { return fmt.Sprintf("%d deaths in %v s", len(o.Deaths), o.Time) }
