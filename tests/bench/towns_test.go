package main

import "testing"

func TestSavingAndHashingATownAllocateLittleForEachPiece(t *testing.T) {
	const pieces = 3000
	game := buildTown(openTown(), "bases", pieces)
	w := game.World()
	works := map[string]func(){
		"a save":     func() { w.Recycle(must(game.Save())) },
		"a hash":     func() { w.Hash() },
		"a checksum": func() { must(w.Checksum()) },
	}
	for name, do := range works {
		if count := allocations(func(int) { do() }, 1); count > pieces/2 {
			t.Errorf("%s of %d pieces allocates %d times", name, pieces, count)
		}
	}
}
