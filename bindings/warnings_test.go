package bindings_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/event"
)

func TestQuietWarningsReachTheLoggerAndAreNoEvents(t *testing.T) {
	open := func(score string) *bindings.Catalog {
		source := `local state = define.state({ score = ` + score + ` })
			define.experience("e", {})
			return { actions = { action.run(function() state.score = 7; wait(0.01, "surplus") end) } }`
		catalog, err := bindings.Open(bindings.Config{BuiltIn: fstest.MapFS{"m/feature.lua": {Data: []byte(source)}}})
		if err != nil {
			t.Fatal(err)
		}
		return catalog
	}
	var log bytes.Buffer
	game, faults := open("0").Start(bindings.GameConfig{Logger: new(zerolog.New(&log))})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	faults = game.Reload(open("{}"))
	if len(faults) > 0 {
		t.Fatal(faults)
	}

	warnings := game.Warnings()
	if len(warnings) != 2 || warnings[0].Line != 3 || warnings[1].Path != "score" {
		t.Fatalf("the warnings are %v, want one of line 3 and one of the score", warnings)
	}
	if again := game.Warnings(); again != nil {
		t.Errorf("these came twice: %v", again)
	}
	for _, w := range warnings {
		if strings.Count(log.String(), w.Message) != 1 {
			t.Errorf("the log should have %q once:\n%s", w.Message, &log)
		}
	}
	for _, e := range game.World().Events() {
		if e.Kind == event.Log || e.Kind == event.Fault {
			t.Errorf("there is an event of it: %+v", e)
		}
	}
}
