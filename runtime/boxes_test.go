package runtime_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// rangeFeatures has pawns that walk and that fly, and a mod with nothing in it.
func rangeFeatures() []*def.Feature {
	pawns := []*def.Pawn{
		{ID: "range:dummy", Components: []def.ComponentUse{{Component: "lyrebird:movement"}}},
		{ID: "range:lance", Components: []def.ComponentUse{{Component: "lyrebird:projectile", Fields: plain.Of("pierce", 1)}}},
	}
	return []*def.Feature{{Manifest: def.Manifest{ID: "range"}, Pawns: pawns}, {Manifest: def.Manifest{ID: "mod"}}}
}

func newRange(t *testing.T) *game {
	g := &game{}
	g.start(t, runtime.Config{Features: rangeFeatures()})
	return g
}

func (g *game) loadedCopy(features []*def.Feature) *game {
	w, _ := runtime.New(runtime.Config{Features: features})
	g.survivesASave(w)
	return &game{World: w, t: g.t}
}

func TestAddedBoxesActAlikeAfterALoadWhateverCameAndWent(t *testing.T) {
	for seed := range uint64(20) {
		g, luck := newRange(t), rand.New(rand.NewPCG(seed, 0))
		// On a coarse grid, many faces and edges coincide.
		place := func() geom.Vec3 {
			return geom.Vec3{X: 100 * float64(luck.IntN(6)), Y: 100 * float64(luck.IntN(6)), Z: 50}
		}
		var handles []def.BoxHandle
		for range 60 {
			box := def.Box{Position: place(), Size: geom.Vec3{X: 100, Y: 100, Z: 100}, Steps: luck.IntN(4), Look: plain.Of("color", "red")}
			h, err := g.AddBox(box, &def.Origin{Feature: "mod"})
			g.ok(err)
			handles = append(handles, h)
			_, err = g.RemoveBox(handles[luck.IntN(len(handles))])
			g.ok(err)
		}
		for range 5 {
			_, err := g.Spawn("range:dummy", def.Spawn{Position: place(), Velocity: place()})
			g.ok(err)
		}
		g.Step()

		loaded := g.loadedCopy(rangeFeatures())
		if !reflect.DeepEqual(g.Boxes(), loaded.Boxes()) {
			t.Fatalf("seed %d: the boxes are %v, and were %v", seed, loaded.Boxes(), g.Boxes())
		}
		for range 200 {
			ray := runtime.Ray{Origin: place(), Direction: geom.Direction(45*float64(luck.IntN(8)), 0), Range: 900}
			want, _, _ := g.Trace(ray)
			got, _, _ := loaded.Trace(ray)
			g.same("the surface met after a load", got.Normal, want.Normal)
			g.same("the distance to it", got.Distance, want.Distance)
		}
		g.run(1)
		loaded.run(1)
		g.same("the checksum a second later", loaded.checksum(), g.checksum())
	}
}

func TestALoadWithoutItsFeatureRemovesABox(t *testing.T) {
	g := newRange(t)
	box := def.Box{Size: geom.Vec3{X: 1, Y: 1, Z: 1}}
	ofMod, _ := g.AddBox(box, &def.Origin{Feature: "mod"})
	ofHost, _ := g.AddBox(box, nil)
	save, err := g.Save()
	g.ok(err)

	w, _ := runtime.New(runtime.Config{Features: rangeFeatures()[:1]})
	if faults := w.Load(save); faults.Failed() {
		t.Fatal(faults)
	}
	g.same("the mod's box", w.HasBox(ofMod), false)
	g.same("the host's box", w.HasBox(ofHost), true)
}

func TestAddedBoxesHaveALimitAndCountAsMemory(t *testing.T) {
	g := newRange(t)
	add := func(i int) (def.BoxHandle, error) {
		box := def.Box{Position: geom.Vec3{Y: 200 * float64(i)}, Size: geom.Vec3{X: 100, Y: 100, Z: 100}, Steps: 100}
		return g.AddBox(box, &def.Origin{Feature: "mod"})
	}
	for i := range 1000 {
		_, err := add(i)
		g.ok(err)
	}
	if bytes := g.Kept("mod", func(*plain.Table) {}); bytes < 10<<20 {
		t.Errorf("100,000 steps count as %d bytes", bytes)
	}

	revision := g.BoxRevision()
	if _, err := add(0); err == nil || !strings.Contains(err.Error(), "at most 100000") || g.BoxRevision() != revision {
		t.Fatalf("one more box gave %v", err)
	}
	_, err := g.RemoveBox(g.Boxes()[0].Handle)
	g.ok(err)
	g.same("whether the revision stays", g.BoxRevision() == revision, false)
	_, err = add(0)
	g.ok(err)
}

func TestALoadedProjectileRemembersWhatItPierced(t *testing.T) {
	g := newRange(t)
	for _, x := range []float64{100, 400} {
		_, err := g.Spawn("range:dummy", def.Spawn{Position: geom.Vec3{X: x}})
		g.ok(err)
	}
	lance, err := g.Spawn("range:lance", def.Spawn{Position: geom.Vec3{Z: 100}, Velocity: geom.Vec3{X: 100}})
	g.ok(err)
	g.run(1) // it is now inside the first

	loaded := g.loadedCopy(rangeFeatures())
	g.same("the hash", loaded.Hash(), g.Hash())
	loaded.run(2)
	g.same("whether it flies between the two", loaded.Entity(lance.ID()) != 0, true)
	loaded.run(1)
	g.same("whether it outlasts the second", loaded.Entity(lance.ID()) != 0, false)
}
