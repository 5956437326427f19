package runtime_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// scores is a whole subsystem, as a new one would be written: it keeps a number for some entities. It also notes which
// of its hooks have been called.
type scores struct {
	*kernel.Kernel
	byEntity slots.Map[score]
	calls    []string
}

type score struct {
	entity def.Entity
	points float64
}

type savedScore struct {
	Entity saved.ID
	Points float64
}

func (s *scores) Save(w *saved.Writer) {
	w.Put("scores", saved.Map(s.byEntity.OldestFirst(nil), func(is score) savedScore {
		return savedScore{Entity: w.Entity(is.entity), Points: is.points}
	}))
}

func (s *scores) Load(r *saved.Reader) {
	s.note("Load")
	for _, was := range saved.Get[[]savedScore](r, "scores") {
		s.set(r.Entity(was.Entity), was.Points)
	}
}

func (s *scores) set(e def.Entity, points float64) {
	s.byEntity.Put(e, score{entity: e, points: points})
}

// note leaves out a call that is like the one before, as those for one entity after another are.
func (s *scores) note(call string) { s.calls = slices.Compact(append(s.calls, call)) }

func (s *scores) Retire(def.Entity)                            { s.note("Retire") }
func (s *scores) Disown(_ def.Entity, feature string)          { s.note("Disown " + feature) }
func (s *scores) Adopt()                                       { s.note("Adopt") }
func (s *scores) Refresh()                                     { s.note("Refresh") }
func (s *scores) RefreshEntity(def.Entity)                     { s.note("RefreshEntity") }
func (s *scores) Destroyed(e def.Entity)                       { s.note(fmt.Sprint("Destroyed, exists: ", s.Exists(e))) }
func (s *scores) ClearRunaways(feature string)                 { s.note("ClearRunaways " + feature) }
func (s *scores) Kept(*work.Account, func(*plain.Table)) int64 { return 1000 }

func (s *scores) Forget(e def.Entity) {
	s.note("Forget")
	s.byEntity.Delete(e)
}

func (s *scores) takeCalls() string {
	calls := strings.Join(s.calls, "; ")
	s.calls = nil
	return calls
}

// newScoredWorld returns a world that has not started, of the lab and a mod.
func newScoredWorld(t *testing.T) (*game, *scores) {
	features := []*def.Feature{lab(def.Feature{}), {Manifest: def.Manifest{ID: "mod"}}}
	w, _ := runtime.New(runtime.Config{Features: features, MaxWork: 1000, Overworked: func(string) {}})
	return &game{World: w, t: t}, kernel.Register(w.Kernel(), &scores{Kernel: w.Kernel()})
}

func TestARegisteredSubsystemHearsEveryHook(t *testing.T) {
	g, s := newScoredWorld(t)
	e := g.spawn("lab:pawn", geom.Vec3{})

	g.swap(lab(def.Feature{}))
	g.same("a swap", s.takeCalls(), "Retire; Disown mod; Adopt; Refresh; RefreshEntity; Disown mod")

	g.ok(g.Destroy(e))
	g.same("a destruction", s.takeCalls(), "Forget; Destroyed, exists: false")

	g.BeginScript("lab")
	g.EndScript(2000)
	g.Step()
	g.same("too much work", s.takeCalls(), "ClearRunaways lab")
	g.same("what is kept", g.Kept("lab", func(*plain.Table) {}), int64(1000))
}

func TestARegisteredSubsystemIsSavedAndChecksummed(t *testing.T) {
	g, s := newScoredWorld(t)
	e := g.spawn("lab:pawn", geom.Vec3{})
	var without game
	without.open(t, def.Feature{}, &def.Feature{Manifest: def.Manifest{ID: "mod"}})
	g.same("the checksum while it is unused", g.checksum(), without.checksum())

	s.set(e, 7)
	g.same("whether the checksum misses its state", g.checksum() == without.checksum(), false)
	save, err := runtime.ReadSave(bytes.NewReader(encode(t, g.World)))
	g.ok(err)

	loaded, s := newScoredWorld(t)
	g.same("the faults of the load", len(loaded.Load(save)), 0)
	g.same("the load", s.takeCalls(), "Load; Retire; Refresh; RefreshEntity")
	g.same("the points", s.byEntity.Get(loaded.Entity(e.ID())).points, 7.0)
	g.same("the checksum", loaded.checksum(), g.checksum())

	older, _ := runtime.New(runtime.Config{Features: []*def.Feature{lab(def.Feature{})}})
	if faults := older.Load(save); !faults.Failed() || !strings.Contains(faults.Error(), "open it with a newer one") {
		t.Errorf("a world without the subsystem loads its state with the faults %v", faults)
	}
}
