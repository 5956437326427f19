package bindings_test

import (
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

var quietHunt = bindings.GameConfig{Experience: "hunt", Args: map[string]string{"bots": "0"}}

// withRings returns the profile of a hero who has some rings.
func withRings(count int) []byte {
	items := &plain.Table{}
	for i := range count {
		items.Set(i+1, plain.Of("item", "gear:ring", "count", 1))
	}
	data := plain.Of("gear", plain.Of("items", items))
	return sure(runtime.EncodeProfile(map[string]runtime.ProfilePart{"hero_bank": {Version: 1, Data: data}}))
}

func submit(w *runtime.World, c runtime.Command) (player def.Entity) {
	c.Joined = func(p def.Entity, _ string) { player = p }
	w.Submit(c)
	w.Flush()
	return player
}

// evaluate returns the first result of a line at the console.
func evaluate(t *testing.T, game *bindings.Game, line string) string {
	t.Helper()
	results, fault := game.Eval(line, nil)
	if fault != nil {
		t.Fatal(fault)
	}
	return append(results, "")[0]
}

const countRings = `local n = 0 for _, e in ipairs(world:find()) do n = n + e:count("gear:ring") end return n`

func TestARecordingRepeatsProfiles(t *testing.T) {
	t.Parallel()
	k := newTake(t, bindings.Config{BuiltIn: features.FS}, quietHunt)
	ada := submit(k.World(), runtime.Command{Kind: runtime.Join, Name: "Ada", Profile: withRings(1), Revision: 4})
	k.step(40)
	submit(k.World(), runtime.Command{Kind: runtime.CatchUp, Entity: ada, Profile: withRings(2), Revision: 5})
	submit(k.World(), runtime.Command{Kind: runtime.SignOff, Entity: ada, Name: "stopped"})
	k.World().ChangedProfiles()
	k.step(1)

	replayed := playOut(t, k.finish(), bindings.ReplayConfig{}).Game()
	if got, want := sure(replayed.World().Checksum()), sure(k.World().Checksum()); got != want {
		t.Errorf("the replay ends with the checksum %s, and the game with %s", got, want)
	}
	if rings := evaluate(t, replayed, countRings); rings != "2" {
		t.Errorf("the replay has %s rings", rings)
	}
}

// After the save, Bo takes three rings, and the store has them: from the ground, from a chest, and from Ada.
func TestAHuntFromASaveThatIsOlderThanTheStoreDoublesNothing(t *testing.T) {
	t.Parallel()
	catalog := shippedAnd(t)
	game := startGame(t, catalog, quietHunt)
	ada := submit(game.World(), runtime.Command{Kind: runtime.Join, Name: "Ada", Profile: withRings(1)})
	submit(game.World(), runtime.Command{Kind: runtime.GoAway, Entity: ada})
	evaluate(t, game, `world:spawn_pickup("lyrebird:drop", { item = "gear:ring", position = vec3(0, 0, 0) })`)
	evaluate(t, game, `world:find("Chest")[1]:give("gear:ring")`)
	if rings := evaluate(t, game, countRings); rings != "3" {
		t.Fatalf("the saved world has %s rings", rings)
	}

	game = loadFile(t, catalog, saveFile(t, game))
	w := game.World()
	submit(w, runtime.Command{Kind: runtime.Join, Name: "Bo", Profile: withRings(3)})
	submit(w, runtime.Command{Kind: runtime.ComeBack, Entity: w.Entity(ada.ID())})
	submit(w, runtime.Command{Kind: runtime.CatchUp, Entity: w.Entity(ada.ID()), Profile: withRings(0)})
	if rings := evaluate(t, game, countRings); rings != "3" {
		t.Errorf("there are %s rings, and not 3", rings)
	}
	if pickups := evaluate(t, game, `#world:find("Pickup")`); pickups != "4" {
		t.Errorf("%s pickups are left, and not the map's 4", pickups)
	}
}

func TestAHuntFromBeforeTheBankKeepsAllItsItems(t *testing.T) {
	t.Parallel()
	catalog := shippedAnd(t)
	game := startGame(t, catalog, quietHunt)
	submit(game.World(), runtime.Command{Kind: runtime.Join, Name: "Ada"})
	evaluate(t, game, `world:spawn_pickup("lyrebird:drop", { item = "gear:ring", position = vec3(0, 0, 0) })`)
	evaluate(t, game, `world:find("Hero")[1]:give("gear:ring")`)
	sure(game.EvalIn("hero_bank", `state.has_banked, state.status = false, {}`, nil))

	game = loadFile(t, catalog, saveFile(t, game))
	for range 60 {
		game.World().Step()
	}
	if rings := evaluate(t, game, countRings); rings != "2" {
		t.Errorf("there are %s rings, and not 2", rings)
	}
}
