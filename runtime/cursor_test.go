package runtime_test

import (
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

func TestACursorIsHashedAndSaved(t *testing.T) {
	idle, _ := newArena(t)
	idle.Step()
	g, hero := newArena(t)
	g.Submit(runtime.Command{Kind: runtime.Point, Entity: hero, Position: geom.Vec3{X: 1, Y: 2, Z: 3}, Other: hero})
	g.Step()
	g.same("whether the hash misses the cursor", g.Hash() == idle.Hash(), false)

	loaded := loadArena(t, g)
	hero = loaded.Entity(hero.ID())
	cursor, _, err := loaded.Cursor(hero)
	g.ok(err)
	g.same("the loaded cursor", cursor, runtime.Cursor{Position: geom.Vec3{X: 1, Y: 2, Z: 3}, Pointed: hero})
}
