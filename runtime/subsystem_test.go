package runtime_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// scores is a whole subsystem, as a new one would be written: it keeps a number for some entities. It also notes which
// of its hooks have been called.
type scores struct {
	*kernel.Kernel
	byEntity *kernel.EntityMap[score]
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

func (s *scores) Forget(def.Entity) { s.note("Forget") }

func (s *scores) takeCalls() string {
	calls := strings.Join(s.calls, "; ")
	s.calls = nil
	return calls
}

// newScoredWorld returns a world that has not started, of the lab and a mod.
func newScoredWorld(t *testing.T) (*game, *scores) {
	features := []*def.Feature{lab(def.Feature{}), {Manifest: def.Manifest{ID: "mod"}}}
	w, _ := runtime.New(runtime.Config{Features: features, MaxWork: 1000, Overworked: func(string) {}})
	k := w.Kernel()
	return &game{World: w, t: t}, kernel.Register(k, &scores{Kernel: k, byEntity: kernel.NewEntityMap[score](k)})
}

// survivesASave loads a file of the game into a world that has not started, and fails unless that has the same checksum.
// So it finds whatever Save writes and Load drops. No task may be running.
func (g *game) survivesASave(into *runtime.World) *runtime.Save {
	g.t.Helper()
	save, err := runtime.ReadSave(bytes.NewReader(encode(g.t, g.World)))
	g.ok(err)
	if faults := into.Load(save); len(faults) > 0 {
		g.t.Fatal(faults)
	}
	checksum, err := into.Checksum()
	g.ok(err)
	g.same("the checksum after a load", checksum, g.checksum())
	return save
}

func TestEachSubsystemOfAWorldIsRegistered(t *testing.T) {
	w, _ := runtime.New(runtime.Config{})
	registered := map[reflect.Type]bool{}
	for _, s := range w.Kernel().Subsystems {
		registered[reflect.TypeOf(s)] = true
	}
	others := []string{"kernel", "tables", "entities", "lifecycle", "cues", "sight", "spareRecords", "spaceWatcher", "probe"}
	for field := range reflect.TypeFor[runtime.World]().Fields() {
		isPart := strings.Contains(field.Type.String(), ".") && field.Type.PkgPath() != "sync/atomic"
		if isPart && !registered[field.Type] && !slices.Contains(others, field.Name) {
			t.Errorf("World.%s is never saved, swapped or told of destroyed entities; pass it through kernel.Register", field.Name)
		}
	}
}

func TestARegisteredSubsystemHearsEveryHook(t *testing.T) {
	g, s := newScoredWorld(t)
	e := g.spawn("lab:pawn", geom.Vec3{})

	g.swap(lab(def.Feature{}))
	g.same("a swap", s.takeCalls(), "Retire; Disown mod; Adopt; Refresh; RefreshEntity; Disown mod")

	s.set(e, 1)
	g.ok(g.Destroy(e))
	s.set(e, 2)
	g.same("how many scores outlive their entity", s.byEntity.Len(), 0)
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

	loaded, s := newScoredWorld(t)
	save := g.survivesASave(loaded.World)
	g.same("the load", s.takeCalls(), "Load; Retire; Refresh; RefreshEntity")
	g.same("the points", s.byEntity.Get(loaded.Entity(e.ID())).points, 7.0)

	older, _ := runtime.New(runtime.Config{Features: []*def.Feature{lab(def.Feature{})}})
	if faults := older.Load(save); !faults.Failed() || !strings.Contains(faults.Error(), `"scores", which nothing in this release reads`) {
		t.Errorf("a world without the subsystem loads its state with the faults %v", faults)
	}
}

func TestTheWorldIsBusyInACallbackBetweenTicks(t *testing.T) {
	g, s := newScoredWorld(t)
	err := s.Call(func() error {
		_, err := g.Save()
		return err
	})
	g.same("the error", fmt.Sprint(err), "cannot save from a callback; save between two ticks")

	err = s.Call(func() error {
		_, err := g.Checksum()
		return err
	})
	g.same("the error", fmt.Sprint(err), "cannot take a checksum from a callback; take it between two ticks")
}

// faultyTimer is a timer of a subsystem that panics by itself.
type faultyTimer struct{ timer clock.Timer }

func (*faultyTimer) Fire(clock.Kind) { panic("a bug") }

func TestAPanicOfASubsystemsOwnBlamesNoCallback(t *testing.T) {
	g, s := newScoredWorld(t)
	var b faultyTimer
	s.Timers.Set(&b.timer, &b, clock.Wait, 1)
	g.same("the panic", panicOf(g.Step), "a bug")

	_, err := g.Save()
	for _, refusal := range []any{panicOf(g.Step), err, g.Swap(nil)} {
		if !strings.Contains(fmt.Sprint(refusal), "a panic in Lyrebird itself") {
			t.Errorf("got %v", refusal)
		}
	}
}
