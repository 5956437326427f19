package forks

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
)

// joining is the kind of move in which a player joins.
func joining(*rand.Rand) move {
	return move{"join", func(game *bindings.Game) string {
		game.World().Submit(runtime.Command{Kind: runtime.Join, Name: "Ada"})
		game.World().Flush()
		return ""
	}}
}

// pressing is the kind of move in which the newest player presses or releases one of its keys, and turns.
func pressing(random *rand.Rand) move {
	kind := oneOf(random, runtime.KeyDown, runtime.KeyDown, runtime.KeyUp)
	which, yaw := random.IntN(1000), random.Float64()*360
	return move{fmt.Sprint("key ", which), func(game *bindings.Game) string {
		w := game.World()
		player := w.Players()[len(w.Players())-1]
		pawn, _ := w.Info(must(w.Info(player)).Pawn) // one that has fallen has no keys
		if keys := pawn.Bindings; len(keys) > 0 {
			w.Submit(runtime.Command{Kind: kind, Entity: player, Name: keys[which%len(keys)].Key})
		}
		w.Submit(runtime.Command{Kind: runtime.Aim, Entity: player, Yaw: yaw, Pitch: -20})
		told := readEvents(w)
		w.Step()
		return told
	}}
}

func TestForksOfTheShippedGamesGoOnAlike(t *testing.T) {
	catalog := must(bindings.Open(bindings.Config{BuiltIn: features.FS}))
	reload := reloading(
		catalog,
		edited(catalog, "hero", "local _ = 1\n"),
		edited(catalog, "combat", "local _ = 2\n"),
		edited(catalog, "bots", "local _ = 3\n"),
		edited(catalog, "hero", "-- Only the lines move.\n\n"),
		edited(catalog, "combat", "this is no Lua\n"),
	)
	toggle := toggling("grenade", "parry", "jump", "ultimate", "camera_effects", "banner", "bots")
	eval := evaluating(`count = (count or 0) + 1 return count, tostring({}), math.random(1e6)`, `#world:players()`)

	experiences := catalog.Experiences()
	if len(experiences) < 4 {
		t.Fatalf("there are only %d games", len(experiences))
	}
	for _, experience := range experiences {
		t.Run(experience.ID, func(t *testing.T) {
			eachSeed(t, 2, func(t *testing.T, seed uint64, random *rand.Rand) {
				kinds := []func(*rand.Rand) move{
					stepping(120), stepping(120), stepping(5), pressing, pressing, pressing, reload, toggle, eval,
				}
				p := plot{
					catalog:   catalog,
					config:    bindings.GameConfig{Experience: experience.ID, Seed: seed},
					moves:     append(draw(random, 1, joining), draw(random, 50, kinds...)...),
					vandalism: draw(random, 6, stepping(60), reload, toggle, eval, joining),
				}
				p.check(t, random, 2)
			})
		})
	}
}

// The moves above stay near the start of a game. These forks are from all through it, and play to its end.
func TestForksOfTheShippedGamesEndAlike(t *testing.T) {
	catalog := must(bindings.Open(bindings.Config{BuiltIn: features.FS}))
	for _, experience := range catalog.Experiences() {
		t.Run(experience.ID, func(t *testing.T) {
			eachSeed(t, 1, func(t *testing.T, seed uint64, random *rand.Rand) {
				p := plot{
					catalog:   catalog,
					config:    bindings.GameConfig{Experience: experience.ID, Seed: seed},
					moves:     draw(random, 12, stepping(600)),
					vandalism: draw(random, 1, stepping(60)),
				}
				p.check(t, random, 2)
			})
		})
	}
}
