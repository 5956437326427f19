package runtime_test

import (
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

func (g *game) checksum() string {
	g.t.Helper()
	checksum, err := g.Checksum()
	g.ok(err)
	return checksum
}

func TestTheChecksumTellsApartWorldsThatHashAlike(t *testing.T) {
	changes := map[string]func(g *game, hero def.Entity){
		"finished": func(g *game, _ def.Entity) { g.ok(g.Finish()) },
		"pending input": func(g *game, hero def.Entity) {
			g.ok(g.Input(runtime.Command{Kind: runtime.Aim, Entity: hero, Yaw: 90}))
		},
		"a task": func(g *game, _ def.Entity) {
			_, err := g.StartTask(forever, nil)
			g.ok(err)
		},
	}
	inputs := map[string]runtime.Command{
		"steering":   {Kind: runtime.Move, Direction: geom.Vec3{X: 1}},
		"held input": {Kind: runtime.Press, Name: "Game.Score"},
	}
	unchanged, _ := newArena(t)
	unchanged.Step()
	compare := func(what string, g *game) {
		g.same("the hash with "+what, g.Hash(), unchanged.Hash())
		g.same("whether the checksum misses "+what, g.checksum() == unchanged.checksum(), false)
	}

	for what, change := range changes {
		g, hero := newArena(t)
		g.Step()
		change(g, hero)
		compare(what, g)
	}
	for what, input := range inputs {
		g, _ := newArena(t)
		input.Entity = g.Game() // which does not walk, so that nothing comes of it yet
		g.Submit(input)
		g.Step()
		compare(what, g)
	}
}

func TestTheChecksumLeavesOutCamerasAndVersions(t *testing.T) {
	plainly, hero := newArena(t)
	plainly.apply(hero, "arena:burn")

	var g game
	f := g.arena(50)
	f.Version = "2.0.0"
	f.Fingerprint = "other code"
	g.start(t, runtime.Config{Features: []*def.Feature{f}, Experience: "arena:match"})
	g.apply(g.spawn("arena:hero", geom.Vec3{}), "arena:burn")
	g.ok(g.PushCamera(hero, "arena:close", nil))
	g.ok(g.ScaleCamera(hero, "shake", 0.5))
	g.same("the checksum", g.checksum(), plainly.checksum())
}

func TestALoadedWorldHasTheChecksumOfItsSave(t *testing.T) {
	g, hero := newArena(t)
	g.apply(hero, "arena:burn")
	g.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: hero, Name: "W"})
	g.run(0.5)
	checksum, err := loadArena(t, g).Checksum()
	g.ok(err)
	g.same("the checksum", checksum, g.checksum())
}
