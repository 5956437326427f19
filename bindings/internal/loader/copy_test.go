package loader

import (
	goruntime "runtime"
	"testing"

	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
)

// A snapshot does not look at what is fixed, so a change to that would be missing from it.
func TestWhatSnapshotsTakeToBeFixedDoesNotChange(t *testing.T) {
	catalog, err := Open(Roots{BuiltIn: features.FS})
	if err != nil {
		t.Fatal(err)
	}
	for _, experience := range []string{"arena:arena", "homestead:homestead", "hunt:hunt", "raid:raid"} {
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
