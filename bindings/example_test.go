package bindings_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A player joins the shipped arena, and dashes.
func Example() {
	catalog, err := bindings.Open(bindings.Config{BuiltIn: features.FS})
	if err != nil {
		log.Fatal(err)
	}
	game, faults := catalog.Start(bindings.GameConfig{Experience: "arena", Args: map[string]string{"bots": "0"}})
	if faults.Failed() {
		log.Fatal(faults)
	}
	world := game.World()
	world.Submit(runtime.Command{Kind: runtime.Join, Name: "Ada", Joined: func(player def.Entity, _ string) {
		world.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: player, Name: "LeftShift"})
	}})
	for world.Time() < 1 {
		world.Step()
		for _, e := range world.Events() {
			if e.Kind == event.AbilityStarted && e.Tick > 0 {
				fmt.Println(e.Tick, e.Kind, e.Name)
			}
		}
	}
	// Output: 1 ability_started hero:dash
}

// mods is any fs.FS, such as an embed.FS, with one feature in it.
func mods(source string) []fs.FS {
	return []fs.FS{fstest.MapFS{"mod/feature.lua": {Data: []byte(source)}}}
}

func mustStart(config bindings.Config, game bindings.GameConfig) *bindings.Game {
	catalog, err := bindings.Open(config)
	if err != nil {
		log.Fatal(err)
	}
	started, faults := catalog.Start(game)
	if faults.Failed() {
		log.Fatal(faults)
	}
	return started
}

// The host gives scripts a component and a function, both written in Go, and gets their logs.
func ExampleNative() {
	mill := func(world func() *runtime.World) bindings.NativeFeature {
		return bindings.NativeFeature{
			Feature: def.Feature{
				Manifest: def.Manifest{ID: "mill"},
				Components: []*def.Component{{
					ID: "mill:sails", Fields: plain.Of("rate", 10), Every: 0.5,
					OnTick: func(self *plain.Table, e def.Entity, dt float64) error {
						pose, _ := world().Pose(e)
						rate, _ := self.Field("rate").(float64)
						pose.Yaw += rate * dt
						return world().SetPose(e, pose)
					},
				}},
			},
			Exports: map[string]any{"grind": func(sacks int) (int, error) {
				if sacks < 0 {
					return 0, errors.New("sacks cannot be negative")
				}
				return 3 * sacks, nil
			}},
		}
	}
	logger := zerolog.New(os.Stdout).Hook(zerolog.HookFunc(func(e *zerolog.Event, _ zerolog.Level, message string) {
		fmt.Println(message)
		e.Discard()
	}))
	game := mustStart(bindings.Config{Native: []bindings.Native{mill}, FS: mods(`
		define.pawn("windmill", { components = { ["mill:sails"] = { rate = 90 } } })
		define.experience("farm", {})
		return { depends = { mill = "*" }, actions = { action.run(function()
			local windmill = world:spawn("windmill")
			wait(1.25)
			print("yaw " .. windmill.yaw .. ", flour " .. world:feature("mill").grind(4))
		end) } }`)}, bindings.GameConfig{Logger: &logger})
	for world := game.World(); world.Time() < 2; {
		world.Step()
	}
	// Output: yaw 90, flour 12
}

func ExampleGame_Save() {
	config := bindings.Config{FS: mods(`
		local state = define.state({ days = 0 })
		define.tags({ "Dawn" })
		define.experience("calendar", {})
		return { actions = {
			action.run(function() world:start_timer("dawn", 10, "Dawn") end),
			action.on_event("Dawn", function() state.days = state.days + 1 end),
		} }`)}
	game := mustStart(config, bindings.GameConfig{})
	game.World().Step()
	save, err := game.Save()
	if err != nil {
		log.Fatal(err)
	}
	data, err := save.MarshalBinary() // or bindings.WriteSaveFile
	if err == nil {
		save, err = runtime.ReadSave(bytes.NewReader(data))
	}
	if err != nil {
		log.Fatal(err)
	}

	world := mustStart(config, bindings.GameConfig{Save: save}).World()
	for world.Time() < 10 {
		world.Step()
	}
	fmt.Println("days:", world.State("mod").Field("days"))
	// Output: days: 1
}

// Game.Watch does this whenever a file on disk changes.
func ExampleGame_Reload() {
	const source = `define.ability("dash", { cooldown = %v }) define.experience("game", {}) return {}`
	game := mustStart(bindings.Config{FS: mods(fmt.Sprintf(source, 1.5))}, bindings.GameConfig{})
	later, err := bindings.Open(bindings.Config{FS: mods(fmt.Sprintf(source, 1))})
	if err != nil {
		log.Fatal(err)
	}
	if faults := game.Reload(later); faults.Failed() {
		log.Fatal(faults)
	}
	for _, e := range game.World().Events() {
		if e.Kind == event.Reload {
			fmt.Println(e.Name+":", e.Text)
		}
	}
	// Output: mod: dash cooldown 1.5 → 1
}

// A host keeps a snapshot before each move, and takes moves back. The fuse that was burning goes on from where it was.
func ExampleGame_Snapshot() {
	catalog, err := bindings.Open(bindings.Config{FS: mods(`
		define.experience("puzzle", {})
		local fuse = 5
		local function burn()
			while true do
				wait(1)
				fuse = fuse - 1
			end
		end
		return { actions = { action.run(burn) }, exports = { fuse = function() return fuse end } }`)})
	if err != nil {
		log.Fatal(err)
	}
	game, faults := catalog.Start(bindings.GameConfig{Experience: "puzzle"})
	if faults.Failed() {
		log.Fatal(faults)
	}

	var history []*bindings.Snapshot
	move := func(ticks int) {
		snapshot, err := game.Snapshot()
		if err != nil {
			log.Fatal(err)
		}
		history = append(history, snapshot)
		for range ticks {
			game.World().Step()
		}
	}
	undo := func() {
		last := len(history) - 1
		game, faults = catalog.Start(bindings.GameConfig{Snapshot: history[last]})
		if faults.Failed() {
			log.Fatal(faults)
		}
		history = history[:last]
	}
	show := func(what string) {
		fuse, _ := game.Eval(`world:feature("mod").fuse()`, nil)
		fmt.Printf("%s: at %v s the fuse is %s\n", what, game.World().Time(), fuse[0])
	}

	move(90)
	move(180)
	show("two moves")
	undo()
	show("one taken back")
	move(30)
	show("another in its place")
	// Output:
	// two moves: at 4.5 s the fuse is 1
	// one taken back: at 1.5 s the fuse is 4
	// another in its place: at 2 s the fuse is 3
}
