package bindings_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
)

func TestASaveKeepsWhoMaySeeWhat(t *testing.T) {
	const fog = `
define.pawn("agent", {})
define.experience("fog", { pawn = "agent", view_distance = 1000 })
return {}`
	start := func(tags string, save *runtime.Save) *bindings.Game {
		dir := t.TempDir()
		if err := os.Mkdir(filepath.Join(dir, "fog"), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "fog", "feature.lua"), []byte(tags+fog), 0o600); err != nil {
			t.Fatal(err)
		}
		catalog, err := bindings.Open(bindings.Config{Dirs: []string{dir}})
		if err != nil {
			t.Fatal(err)
		}
		game, faults := catalog.Start(bindings.GameConfig{Experience: "fog", Save: save})
		if faults.Failed() {
			t.Fatal(faults)
		}
		return game
	}
	eval := func(game *bindings.Game, line string) string {
		results, err := game.Eval(line, nil)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(results, " ")
	}

	game := start(`define.tags({ "Red", "Dead" })`, nil)
	eval(game, `
		local ada = world:join("Ada")
		ada.pawn.position = vec3(5000, 0, 0)
		ada.pawn:destroy()
		local function at(x) return world:spawn("fog:agent", { position = vec3(x, 0, 0) }) end
		at(5100):show_to({ all = "Red", none = "Dead" })
		at(5200):show_to("owner")
		at(5300):show_to({ any = {} })
		local deep = "Red"
		for _ = 1, 7 do deep = { all = { deep } } end
		at(0):show_to(deep)
		at(9000):share_sight("Red")`)
	if err := game.World().AddTag(game.World().Players()[0], "Red", nil); err != nil {
		t.Fatal(err)
	}
	saved, err := game.Save()
	if err != nil {
		t.Fatal(err)
	}
	file, _ := saved.MarshalBinary()
	if saved, err = runtime.ReadSave(bytes.NewReader(file)); err != nil {
		t.Fatal(err)
	}

	const seen = `local seen = ""
		for _, pawn in ipairs(world:find("Pawn")) do seen = seen .. (world:players()[1]:sees(pawn) and "y" or "n") end
		return seen`
	for name, loaded := range map[string]*bindings.Game{
		"the original":  game,
		"the same":      start(`define.tags({ "Red", "Dead" })`, saved),
		"a renamed tag": start(`define.tags({ "Crimson" }); define.tag_redirects({ Red = "Crimson" })`, saved),
	} {
		if got := eval(loaded, seen); !strings.Contains(got, "ynnny") {
			t.Errorf("%s: Ada sees %s, want ynnny", name, got)
		}
	}
}
