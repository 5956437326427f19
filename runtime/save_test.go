package runtime_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func encode(t testing.TB, w *runtime.World) []byte {
	t.Helper()
	save, err := w.Save()
	if err != nil {
		t.Fatal(err)
	}
	data, err := save.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// load puts a new world, loaded from a file, in place of the chaos's.
func (c *chaos) load(data []byte) {
	save, err := runtime.ReadSave(bytes.NewReader(data))
	if err != nil {
		c.t.Fatal(err)
	}
	c.World, _ = runtime.New(runtime.Config{Features: c.active(), Experience: save.Experience()})
	c.forget(0)
	c.casts, c.activeCues = nil, 0
	c.loading = true
	defer func() { c.loading = false }()
	if faults := c.Load(save); faults.Failed() {
		c.t.Fatal(faults)
	}
}

// forget drops the handles that the chaos holds, which mean nothing in another world, and restarts its luck.
func (c *chaos) forget(seed uint64) {
	c.luck = newDice(seed)
	c.entities = nil
	c.tasks = nil
	c.grants = nil
	c.loose = map[looseTag]int{}
	c.fuel = 0
	c.storm = false
}

// auditLoaded audits a world that was just loaded from one that had some loose tags.
func (c *chaos) auditLoaded(loose map[looseTag]int) {
	for _, e := range c.Find(nil) {
		for l, count := range loose {
			if l.entity.ID() == e.ID() && c.features[l.author] != nil {
				c.loose[looseTag{e, l.name, l.author}] = count
			}
		}
	}
	c.casts = slices.DeleteFunc(c.casts, func(t cast) bool { return !c.Running(t.handle) })
	c.tally()
	c.auditEntities()
}

// goOn plays on without a change of features, and tells all that happens.
func (c *chaos) goOn(seed uint64) (story []string) {
	c.forget(seed)
	c.Events()
	for _, e := range c.Find(nil) {
		if info, _ := c.Info(e); info.Kind == "Pawn" {
			c.entities = append(c.entities, e)
		}
	}
	for range 40 {
		c.fuel = 20
		if id := pick(c.luck, mods...); c.luck.oneIn(2) && c.features[id] != nil {
			c.act(id, c.anyone(), 0, c.luck.IntN(deeds))
		} else {
			c.Step()
		}
		for _, e := range c.Events() {
			if e.Kind != event.Fault { // the first world has told some of them already
				story = append(story, fmt.Sprint(e.Tick, e.Kind, e.Entity, e.Source, e.Name, " ", e.Text, e.Value))
			}
		}
	}
	return append(story, c.Hash())
}

func sameStory(t *testing.T, want, got []string) {
	t.Helper()
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			t.Fatalf("after %q came %q, and not %q", want[max(0, i-5):i], got[i], want[i])
		}
	}
}

// FuzzSaveAndLoad saves random play. Two loads go on alike, also under other features. With no task running,
// a loaded world saves the same bytes, and goes on as the original does.
func FuzzSaveAndLoad(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		c := newChaos(t, seed, true)
		for range 60 {
			c.fuel, c.deed = 30, c.luck.IntN(deeds)
			c.move()
		}
		original := c.World
		features := maps.Clone(c.features)
		loose := c.loose
		busy := encode(t, c.World)
		c.fuel = 0
		for tries := 0; !c.StopTasks(); tries++ {
			if tries > 20 {
				t.Skip("tasks start each other for ever")
			}
		}
		idle := encode(t, c.World)

		c.load(idle)
		if !bytes.Equal(encode(t, c.World), idle) || c.Hash() != original.Hash() {
			t.Fatal("the loaded world differs")
		}
		story := c.goOn(seed)
		c.World = original
		sameStory(t, c.goOn(seed), story)

		for _, changed := range []string{"", "m1", "base"} {
			c.features = maps.Clone(features)
			if changed == "base" {
				c.features[changed] = base(newDice(seed + 1))
				delete(c.features, "m2")
			} else if changed != "" {
				c.features[changed] = c.mod(changed, seed+1)
				c.features[changed].Fingerprint = "other"
			}
			c.load(busy)
			c.auditLoaded(loose)
			story := c.goOn(seed)
			c.load(busy)
			sameStory(t, story, c.goOn(seed))
		}
	})
}

type foreignHandle int

func (foreignHandle) Identity() (string, uint64) { return "foreign", 1 }

func TestWhatCannotBeSavedIsNamedByItsPath(t *testing.T) {
	loop := plain.Of("n", 1)
	loop.Set("next", plain.Of(1, loop))
	for want, value := range map[string]any{
		"shop: state.stock.next.1 holds itself":                  loop,
		"shop: state.stock.door is a runtime_test.foreignHandle": plain.Of("door", foreignHandle(1)),
	} {
		w, _ := runtime.New(runtime.Config{Features: []*def.Feature{{Manifest: def.Manifest{ID: "shop"}, State: &def.State{}}}})
		w.State("shop").Set("stock", value)
		if _, err := w.Save(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTablesThatWereOneStayOne(t *testing.T) {
	config := runtime.Config{Features: []*def.Feature{{Manifest: def.Manifest{ID: "shop"}, State: &def.State{}}}}
	w, _ := runtime.New(config)
	shared := plain.Of("\xff\x00", "\xfe", 2.5, false, w.Game(), w.Game())
	w.State("shop").Set("a", shared)
	w.State("shop").Set("b", plain.Of(1, shared))
	save, _ := runtime.ReadSave(bytes.NewReader(encode(t, w)))
	loaded, _ := runtime.New(config)
	if faults := loaded.Load(save); len(faults) > 0 {
		t.Fatal(faults)
	}
	state := loaded.State("shop")
	if !plain.Equal(state, w.State("shop")) || state.Field("a") != state.Field("b").(*plain.Table).Get(1) {
		t.Errorf("the state came back as %v", slices.Collect(maps.Keys(maps.Collect(state.All()))))
	}
}

func TestASnapshotOutlastsALoadUnderOtherModifiers(t *testing.T) {
	var g game
	live := def.Modifier{Attribute: "Y", Magnitude: def.Capture{Attribute: "X"}}
	once := def.Modifier{Attribute: "Y", Magnitude: def.Capture{Attribute: "X", Snapshot: true}}
	version := func(modifiers ...def.Modifier) def.Feature {
		return def.Feature{Effects: []*def.Effect{
			{ID: "lab:e", Duration: def.Infinite(), Modifiers: modifiers},
			{ID: "lab:hit", Modifiers: add("X", -99)},
		}}
	}
	e := g.open(t, version(live, once))
	g.apply(e, "lab:e")
	g.apply(e, "lab:hit")
	g.same("Y", g.value(e, "Y"), 10+1+100.0)
	save, err := runtime.ReadSave(bytes.NewReader(encode(t, g.World)))
	g.ok(err)
	loaded, _ := runtime.New(runtime.Config{Features: []*def.Feature{lab(version(add("Y", 1000)[0], live, once))}})
	if faults := loaded.Load(save); len(faults) > 0 {
		t.Fatal(faults)
	}
	y, _, err := loaded.Attribute(loaded.Entity(e.ID()), "Y")
	g.ok(err)
	g.same("Y after the load", y, 10+1000+1+100.0)
}
