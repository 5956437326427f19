package bindings_test

import (
	"fmt"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func TestASaveFollowsAnInheritedFunctionThatHasChanged(t *testing.T) {
	catalog := func(boost int) *bindings.Catalog {
		return open(t, map[string]string{
			"a/feature.lua": fmt.Sprintf(`define.attributes("body", { Speed = 100 })
				define.effect("boost", { duration = 9, modifiers = { attribute = "Speed", add = function() return %d end } })
				return {}`, boost),
			"b/feature.lua": `define.effect("rush", { based_on = "a:boost" })
				define.experience("play", { actions = action.grant_abilities({ to = "Game", attributes = "a:body" }) })
				return { depends = { "a" } }`,
		}, bindings.Limits{})
	}
	game := startGame(t, catalog(1), bindings.GameConfig{})
	_, refusal, err := game.World().Apply(game.World().Game(), "b:rush", def.Application{})
	if refusal != "" || err != nil {
		t.Fatal(refusal, err)
	}
	file := saveFile(t, game)
	for _, boost := range []int{1, 50} {
		w := loadFile(t, catalog(boost), file).World()
		if speed, _, err := w.Attribute(w.Game(), "Speed"); speed != float64(100+boost) {
			t.Errorf("with a boost of %d the speed is %v, %v", boost, speed, err)
		}
	}
}
