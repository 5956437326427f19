package runtime_test

import (
	"bytes"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// yardFeatures has two kinds of block, which hold their neighbours. The sockets of the first may lead upwards too.
func yardFeatures(stacks bool) []*def.Feature {
	size := geom.Vec3{X: 100, Y: 100, Z: 100}
	level := []def.Socket{
		{Name: "Block1", Position: geom.Vec3{X: 100}},
		{Name: "Block2", Position: geom.Vec3{X: -100}},
		{Name: "Block3", Position: geom.Vec3{Y: 100}},
	}
	brick := &def.Structure{Pawn: def.Pawn{ID: "yard:brick", Size: size}, Type: "Block", FreePlacement: true, Sockets: level}
	crate := &def.Structure{Pawn: def.Pawn{ID: "yard:crate", Size: size}, Type: "Block", FreePlacement: true}
	if stacks {
		brick.Sockets = append(brick.Sockets, def.Socket{Name: "Block4", Position: geom.Vec3{Z: 100}})
		crate.Anchor = true
	}
	yard := &def.Feature{Manifest: def.Manifest{ID: "yard"}, StructureTypes: []string{"Block"}, Structures: []*def.Structure{brick, crate}}
	return []*def.Feature{yard}
}

// changeYard builds, razes or opens a piece, or reloads their definitions.
func (g *game) changeYard(luck dice) {
	pieces := g.Find(nil)[1:]
	structure := pick(luck, "yard:brick", "yard:brick", "yard:crate")
	var order def.BuildOrder
	switch deed := luck.IntN(12); {
	case len(pieces) == 0 || deed < 4:
		cell := geom.Vec3{X: float64(luck.IntN(3)), Y: float64(luck.IntN(3)), Z: float64(luck.IntN(3)) + 0.5}
		order.Placement, _ = build.Round(cell.Scale(100), 0)
	case deed < 8:
		sockets, _ := g.Sockets(pick(luck, pieces...))
		if len(sockets) > 0 {
			order.Placement = pick(luck, sockets...).Placement
		}
	case deed < 10:
		g.ok(g.Destroy(pick(luck, pieces...)))
		return
	case deed == 10:
		g.ok(g.SetSolid(pick(luck, pieces...), luck.oneIn(2)))
		return
	default:
		g.swap(yardFeatures(luck.oneIn(2))...)
		return
	}
	_, _, err := g.Place(structure, order)
	g.ok(err)
}

// playYard returns a yard after some changes, and calls a function after each.
func playYard(t *testing.T, seed uint64, changes int, afterEach func(*game)) *game {
	g := &game{}
	g.start(t, runtime.Config{Features: yardFeatures(false)})
	luck := newDice(seed)
	for range changes {
		g.changeYard(luck)
		afterEach(g)
	}
	return g
}

func TestASaveIsTheSameWhateverWasSavedBeforeOrAfter(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		var saves []*runtime.Save
		playYard(t, seed, 60, func(g *game) {
			spent, err := g.Save()
			g.ok(err)
			g.Recycle(spent)
			save, err := g.Save()
			g.ok(err)
			saves = append(saves, save)
		})
		for i, save := range saves {
			neverSaved := playYard(t, seed, i+1, func(*game) {})
			data, err := save.MarshalBinary()
			if err != nil || !bytes.Equal(data, encode(t, neverSaved.World)) {
				t.Fatalf("seed %d: save %d differs from the first of a world with the same past: %v", seed, i+1, err)
			}
		}
	}
}
