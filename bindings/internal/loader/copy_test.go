package loader

import (
	goruntime "runtime"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/internal/clone"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
)

var shippedGames = []string{"arena:arena", "homestead:homestead", "hunt:hunt", "raid:raid"}

// A copy has its own of all that is not shared, so a package's variable that a game points to must be a constant of the rules.
func TestNoSnapshotCopiesAVariableOfAPackage(t *testing.T) {
	for _, experience := range shippedGames {
		var games [2]*Session
		for i := range games {
			catalog, err := Open(Roots{BuiltIn: features.FS})
			if err != nil {
				t.Fatal(err)
			}
			games[i], _ = catalog.Start(Options{Experience: experience})
			games[i].World.Submit(runtime.Command{Kind: runtime.Join, Name: "Ada"})
		}

		for range 10 {
			var snapshots [2]*Snapshot
			for _, s := range games {
				for range 180 {
					s.World.Step()
				}
			}
			for i, s := range games {
				s.forgetSnapshots()
				snapshot, err := s.Snapshot()
				if err != nil {
					t.Fatal(err)
				}
				snapshots[i] = snapshot
			}
			if both := clone.Overlap(snapshots[0].image, snapshots[1].image); len(both) > 0 {
				t.Fatalf("at %v s of %s, two games lead to the same %v", games[0].World.Time(), experience, both)
			}
		}
	}
}

// A snapshot does not look at what is fixed, so a change to that would be missing from it.
func TestWhatSnapshotsTakeToBeFixedDoesNotChange(t *testing.T) {
	catalog, err := Open(Roots{BuiltIn: features.FS})
	if err != nil {
		t.Fatal(err)
	}
	for _, experience := range shippedGames {
		s, faults := catalog.Start(Options{Experience: experience})
		if s == nil {
			t.Fatal(faults)
		}
		for range 4 {
			s.forgetSnapshots()
			snapshot, err := s.Snapshot()
			if err != nil {
				t.Fatal(err)
			}
			s.World.Submit(runtime.Command{Kind: runtime.Join, Name: "Ada"})
			for range 600 {
				s.World.Step()
			}
			if _, err := s.Save(); err != nil {
				t.Fatal(err)
			}
			if changed := s.snapshots.BrokenPromises(); len(changed) > 0 {
				t.Fatalf("in %s, these have changed in play: %v", experience, changed)
			}
			goruntime.KeepAlive(snapshot)
		}
	}
}
