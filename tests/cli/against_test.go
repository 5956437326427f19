package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAComparisonFollowsEachSave(t *testing.T) {
	const crier = `define.experience("town", {})
return { actions = { action.run(function() wait(1) world:announce("WORD") end) } }`
	saying := func(word string) string { return strings.Replace(crier, "WORD", word, 1) }
	recorder := launch(t, map[string]string{"features/town/feature.lua": saying("first")}, "run", "town", "--record", "town.lyrec")
	recorder.end()

	p := launch(t, map[string]string{"mods/town/feature.lua": saying("first")},
		"replay", recorder.path("town.lyrec"), "--against", "mods", "--watch", "--json")
	p.expect(`"same":true`)
	p.write("mods/town/feature.lua", "return {")
	p.expect(`"kind":"fault"`, "feature.lua")
	p.write("mods/town/feature.lua", saying("second"))
	p.expect(`"same":false`, `"text":"second"`)
	p.stop(os.Interrupt)
}

// A client's preview follows its crosshair, so a spec that joined as a script does would build elsewhere.
func TestASpecOfABuilderJoinsAsAClient(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "serve", "homestead", "--record", "game.lyrec")
	h.player("Ada").ticks(3)
	h.stop(os.Interrupt)

	out, status := h.runBeside("replay", "game.lyrec", "--to-spec", "game_spec.lua")
	if status != 0 {
		t.Fatal(out)
	}
	text, err := os.ReadFile(h.path("game_spec.lua"))
	h.must(err)
	if !strings.Contains(string(text), `world:join_as_client("Ada"`) {
		t.Errorf("the spec joins otherwise:\n%s", text)
	}
}

func TestAServedGameBecomesASpec(t *testing.T) {
	h := hostGame(t, nil, "serve", "arena", "--record", "game.lyrec")
	v := h.player("Ada")
	v.ask("key", "key", "W", "down", true)
	v.ask("aim", "yaw", 30, "pitch", 0)
	v.ticks(10)
	h.stop(os.Interrupt)

	for _, args := range [][]string{{"replay", "game.lyrec", "--to-spec", "game_spec.lua"}, {"test", "game_spec.lua"}} {
		command := exec.Command(runner, args...)
		command.Dir = h.dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("runner %v: %v\n%s", args, err, out)
		}
	}
	text, err := os.ReadFile(filepath.Join(h.dir, "game_spec.lua"))
	h.must(err)
	for _, want := range []string{`local ada = world:join("Ada")`, `:key_down("w")`, ":aim(30, 0)", "ada.pawn.position"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the spec lacks %s:\n%s", want, text)
		}
	}
}
