package motion

import (
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func TestANewPieceWakesAWalkerWithoutLookingAtOtherPieces(t *testing.T) {
	const height = 300
	s := New(&kernel.Kernel{}, nil)
	walker := &Body{Entity: 1, Slot: 1, Size: DefaultSize(), Walk: &plain.Table{}}
	s.Add(walker)

	for i := range uint32(100) {
		top := geom.Vec3{Z: float64(i * height)}
		if i%2 == 1 {
			walker.Position = top
		} else {
			walker.Position = geom.Vec3{X: 5000}
		}
		s.Moved(walker)
		walker.awake = false

		wall := &Body{Entity: def.Entity(i + 2), Slot: i + 2, Position: top, Size: geom.Vec3{X: 300, Y: 20, Z: height}}
		wall.Centered = true
		wall.Solid = true
		s.Add(wall)
		s.SetObstacle(wall, 0)
		if walker.awake != (i%2 == 1) || len(s.found) > 1 {
			t.Fatalf("wall %d: the walker at %v is awake: %v, and the search met %v", i, walker.Position, walker.awake, s.found)
		}
	}
	everywhere := space.Box{Half: geom.Vec3{X: 1e6}}
	if met := s.movables.near(everywhere, nil); !slices.Equal(met, []uint32{1}) {
		t.Errorf("a search can meet %v", met)
	}
}
