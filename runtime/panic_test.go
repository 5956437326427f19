package runtime_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// trap is a game with every kind of callback, one of which fails whenever it is called.
type trap struct {
	*runtime.World
	t *testing.T
	// failing names that callback. It panics with its name, or else returns an error.
	failing string
	panics  bool

	called    map[string]bool
	recovered int
	story     []string
}

func (p *trap) hit(callback string) error {
	p.called[callback] = true
	if callback != p.failing {
		return nil
	}
	if p.panics {
		panic(callback)
	}
	return errors.New(callback)
}

func (p *trap) Took(runtime.Command) { _ = p.hit("Tap.Took") }
func (p *trap) Stepped()             { _ = p.hit("Tap.Stepped") }
func (p *trap) Close()               { _ = p.hit("Task.Data.Close") }

func (p *trap) feature(version int) *def.Feature {
	onEntity := func(name string) func(def.Entity) error {
		return func(def.Entity) error { return p.hit(name) }
	}
	onFields := func(name string) func(*plain.Table, def.Entity) error {
		return func(*plain.Table, def.Entity) error { return p.hit(name) }
	}
	onCue := func(name string) def.CueFunc {
		return func(def.Entity, string, *def.Cue) error { return p.hit(name) }
	}
	body := func(name string) def.Body {
		return func(t *def.Task) (def.Wait, error) {
			t.Data = p
			return def.Wait{For: def.WaitTime, Seconds: 0.1}, p.hit(name)
		}
	}
	formula := def.Formula(func(*def.Execution) (float64, error) { return -60, p.hit("Formula") })
	toPawns := &tag.Requirement{Tag: "Pawn"}

	return &def.Feature{
		Manifest: def.Manifest{ID: "trap"},
		Tags:     []string{"Burning", "Ping", "GameplayCue.Burn"},
		State: &def.State{Version: version, Migrate: func(old *plain.Table, _ int) (*plain.Table, error) {
			return old, p.hit("State.Migrate")
		}},
		AttributeSets: []*def.AttributeSet{{ID: "trap:set", Attributes: []def.Attribute{{
			Name: "X", Base: 100, Min: &def.Bound{}, OnEmpty: onEntity("Attribute.OnEmpty"),
			OnExecute: func(def.Entity, float64, *def.Execution) error { return p.hit("Attribute.OnExecute") },
		}}}},
		Effects: []*def.Effect{{
			ID: "trap:burn", Duration: def.Number(0.3), Period: 0.1, ExecuteOnApply: true,
			GrantsTags: []string{"Burning"}, Cues: []string{"GameplayCue.Burn"},
			Modifiers: []def.Modifier{{Attribute: "X", Magnitude: formula}},
			Execute:   func(*def.Execution) error { return p.hit("Effect.Execute") },
			OnApply:   func(*def.Execution) error { return p.hit("Effect.OnApply") },
			OnStack:   func(*def.Execution) error { return p.hit("Effect.OnStack") },
			OnRemove:  func(*def.Execution, string) error { return p.hit("Effect.OnRemove") },
		}},
		Abilities: []*def.Ability{{
			ID: "trap:cast", Cooldown: def.Number(0.1), Activate: body("Ability.Activate"),
			CanActivate: func(*def.Task) (bool, string, error) { return true, "", p.hit("Ability.CanActivate") },
			SwitchedOff: func() error { return p.hit("Ability.SwitchedOff") },
			OnEnd:       func(*def.Task, bool) error { return p.hit("Ability.OnEnd") },
		}},
		AbilitySets: []*def.AbilitySet{{
			ID: "trap:kit", Abilities: []def.AbilityGrant{{Ability: "trap:cast"}}, Effects: []def.EffectGrant{{Effect: "trap:burn"}},
		}},
		Components: []*def.Component{{
			ID: "trap:part", OnAdd: onFields("Component.OnAdd"), OnRemove: onFields("Component.OnRemove"),
			OnTick: func(*plain.Table, def.Entity, float64) error { return p.hit("Component.OnTick") },
		}},
		CameraModes: []*def.CameraMode{{ID: "trap:view"}},
		CameraEffects: []*def.CameraEffectType{{ID: "trap:wobble", Offset: func(_, _, _ float64, _ geom.Vec3) (def.View, error) {
			return def.View{}, p.hit("CameraEffectType.Offset")
		}}},
		Pawns: []*def.Pawn{{
			ID: "trap:pawn", Attributes: []string{"trap:set"}, Camera: "trap:view",
			Components: []def.ComponentUse{{Component: "trap:part"}},
		}},
		Fragments: []*def.Fragment{{ID: "trap:mark", OnCreate: func(*plain.Table, def.ItemHandle) error {
			return p.hit("Fragment.OnCreate")
		}}},
		Items: []*def.Item{{
			ID: "trap:torch", Fragments: []def.FragmentUse{{Fragment: "trap:mark"}},
			Equippable: &def.Equippable{AbilitySets: []string{"trap:kit"}},
			Consumable: &def.Consumable{OnUse: func(def.Entity, def.ItemHandle) error { return p.hit("Consumable.OnUse") }},
		}},
		Pickups: []*def.Pickup{{ID: "trap:drop", Item: "trap:torch", CanTake: func(_, _ def.Entity) (bool, error) {
			err := p.hit("Pickup.CanTake")
			return err == nil, err
		}}},
		Screens: []*def.Screen{{
			ID: "trap:menu", Modal: true, OnClose: onEntity("Screen.OnClose"),
			Render: func(*def.ScreenCall) (*plain.Table, error) {
				return plain.Of("type", "button", "key", "ping", "event", "Ping"), p.hit("Screen.Render")
			},
		}},
		Actions: []def.Action{
			&def.Run{Body: body("Run.Body")},
			&def.Custom{To: toPawns, Apply: onEntity("Custom.Apply"), Undo: onEntity("Custom.Undo")},
			&def.OnEvent{Tag: "Ping", Handle: func(def.Entity, *plain.Table, string) error { return p.hit("OnEvent.Handle") }},
			&def.OnTag{Tag: "Burning", Handle: func(def.Entity, bool) error { return p.hit("OnTag.Handle") }},
			&def.OnAttribute{Attribute: "X", Handle: func(def.Entity, float64, float64) error { return p.hit("OnAttribute.Handle") }},
			&def.OnSpawn{Handle: onEntity("OnSpawn.Handle")},
			&def.OnDestroy{Handle: onEntity("OnDestroy.Handle")},
			&def.OnJoin{Handle: func(def.Entity, def.Joining) error { return p.hit("OnJoin.Handle") }},
			&def.OnLeave{Handle: func(def.Entity, def.Leaving) error { return p.hit("OnLeave.Handle") }},
			&def.OnEffect{
				Applying: func(def.Entity, *def.EffectSpec) (bool, error) { return true, p.hit("OnEffect.Applying") },
				Applied:  func(def.Entity, def.EffectHandle) error { return p.hit("OnEffect.Applied") },
				Removed:  func(def.Entity, string, string) error { return p.hit("OnEffect.Removed") },
			},
			&def.OnAbility{
				Price:   func(def.Entity, *def.AbilitySpec) error { return p.hit("OnAbility.Price") },
				Started: func(def.Entity, string) error { return p.hit("OnAbility.Started") },
				Ended:   func(def.Entity, string, bool) error { return p.hit("OnAbility.Ended") },
			},
			&def.DefineCues{Handlers: []def.CueHandler{{
				Tag: "GameplayCue.Burn", Camera: []def.CameraEffect{{Type: "trap:wobble"}},
				OnExecute: onCue("CueHandler.OnExecute"), OnActive: onCue("CueHandler.OnActive"), OnRemoved: onCue("CueHandler.OnRemoved"),
			}}},
		},
	}
}

// do makes one call as a host that recovers would, and adds what came of it to the story.
func (p *trap) do(call func()) {
	defer func() {
		if value := recover(); value != nil {
			p.recovered++
			if value != p.failing {
				p.t.Fatalf("the host recovered %q, and not the value of %s", value, p.failing)
			}
		}
		for _, e := range p.Events() {
			if e.Kind != event.Fault {
				p.story = append(p.story, fmt.Sprint(e.Tick, e.Kind, e.Entity, e.Name, " ", e.Text, e.Value))
			}
		}
		checksum, err := p.Checksum()
		if err != nil {
			p.t.Fatal(err)
		}
		p.story = append(p.story, checksum)
	}()
	call()
}

func playTrap(t *testing.T, failing string, panics bool) *trap {
	p := &trap{t: t, failing: failing, panics: panics, called: map[string]bool{}}
	var faults def.Faults
	p.World, faults = runtime.New(runtime.Config{
		Features: []*def.Feature{p.feature(1)}, TickRate: 10, MaxWork: 1_000_000,
		Overworked: func(string) { _ = p.hit("Config.Overworked") },
		Locate:     func(*def.Fault) { _ = p.hit("Config.Locate") },
		Log:        func(event.Event) { _ = p.hit("Config.Log") },
	})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	p.SetTap(p)
	p.Defer(func() { _ = p.hit("Defer") })
	p.Submit(runtime.Command{Kind: runtime.Call, Do: func(*runtime.World) { _ = p.hit("Command.Do") }})
	p.Submit(runtime.Command{Kind: runtime.Join, Joined: func(def.Entity, string) { _ = p.hit("Command.Joined") }})

	p.do(p.Start)
	p.do(func() { _, _ = p.Spawn("trap:pawn", def.Spawn{}) })
	p.do(func() { _, _, _ = p.Join("Ada") })
	p.do(func() { _ = p.Destroy(p.Players()[0]) })
	pawn, torch := p.Entity(2), def.ItemHandle{Item: "trap:torch"}
	for _, call := range []func(){
		func() { _, _, _ = p.Give(pawn, torch, 2) },
		func() { _, _ = p.Equip(pawn, torch) },
		func() {
			burns, _ := p.FindEffects(pawn, def.EffectFilter{})
			for _, h := range burns {
				_, _ = p.SetEffectStacks(h, 2, nil)
			}
		},
		func() { _, _ = p.View(pawn) },
		func() { _, _ = p.Activate(pawn, "trap:cast", nil) },
		func() { _ = p.Send(pawn, "Ping", nil) },
		func() { _, _ = p.SpawnPickup("trap:drop", def.PickupSpawn{}) },
		p.Step,
		func() {
			player := p.Players()[0]
			_ = p.Show(player, "trap:menu", nil, nil)
			p.Submit(runtime.Command{Kind: runtime.Click, Entity: player, Name: "trap:menu", Payload: plain.Of("key", "ping")})
			p.Submit(runtime.Command{Kind: runtime.Close, Entity: player, Name: "trap:menu"})
		},
		p.Step,
		func() { _, _ = p.Take(pawn, torch, 2) },
		func() { _, _ = p.Use(pawn, torch) },
		func() { _ = p.Swap([]*def.Feature{p.feature(2)}) },
		func() { p.Report(errors.New("of the host's")) },
		p.Step,
		func() { _ = p.Destroy(pawn) },
		func() { p.BeginScript("trap"); p.EndScript(2_000_000) },
		p.Step,
	} {
		p.do(call)
	}
	return p
}

// callbacksInDef names the fields of definitions that hold a function.
func callbacksInDef(t *testing.T) (names []string) {
	files, _ := filepath.Glob("def/*.go")
	for _, file := range files {
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(parsed) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.IsExported() {
				names = append(names, callbacksIn(spec)...)
			}
		}
	}
	return names
}

func callbacksIn(spec *ast.TypeSpec) (names []string) {
	fields, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return nil
	}
	for _, field := range fields.Fields.List {
		_, isFunc := field.Type.(*ast.FuncType)
		if isFunc || slices.Contains([]string{"Body", "CueFunc"}, fmt.Sprint(field.Type)) {
			for _, name := range field.Names {
				names = append(names, spec.Name.Name+"."+name.Name)
			}
		}
	}
	return names
}

func TestAWorldGoesOnAfterAPanicAsAfterAnError(t *testing.T) {
	called := playTrap(t, "", false).called
	for _, name := range callbacksInDef(t) {
		if !called[name] {
			t.Errorf("def.%s is never called here; add it, and see that the runtime calls it through the kernel", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(called)) {
		t.Run(name, func(t *testing.T) {
			failed, panicked := playTrap(t, name, false), playTrap(t, name, true)
			if panicked.recovered == 0 {
				t.Error("the panic never reached the host")
			}
			sameStory(t, failed.story, panicked.story)
		})
	}
}

func panicOf(call func()) (value any) {
	defer func() { value = recover() }()
	call()
	return nil
}

func TestAPanicIsAlsoAFaultWithItsTrace(t *testing.T) {
	var g game
	e := g.open(t, def.Feature{Effects: []*def.Effect{{ID: "lab:e", Execute: func(*def.Execution) error { panic("oops") }}}})
	g.same("the panic", panicOf(func() { g.apply(e, "lab:e") }), "oops")
	fault := g.faults()[0]
	g.same("the fault", fault.ID+" "+fault.Path+": "+fault.Message, "lab:e execute: a Go callback panicked: oops")
	g.same("whether the trace begins in the callback", strings.Contains(fault.Trace[0], "panic_test.go"), true)
}

func TestAPanicThatAScriptSetOffStaysAFault(t *testing.T) {
	var g game
	e := g.open(t, def.Feature{Effects: []*def.Effect{{ID: "lab:e", Execute: func(*def.Execution) error { panic("oops") }}}})
	g.BeginScript("lab")
	g.apply(e, "lab:e")
	g.EndScript(0)
	g.Step()
	g.expectFault("lab:e", "panicked: oops")
}

func TestStepRefusesToRunWithinAStep(t *testing.T) {
	var g game
	g.open(t, def.Feature{})
	g.Defer(g.Step)
	g.same("the panic", panicOf(g.Step), "runtime: Step called from a callback")
	g.expectFault("", "Step called from a callback")
	g.Step()
	g.same("the tick", g.Tick(), int64(2))
}

func TestASecondGoroutineThatStepsIsTurnedAwayUnharmed(t *testing.T) {
	var g game
	g.open(t, def.Feature{})
	var refusal any
	g.Defer(func() {
		var other sync.WaitGroup
		other.Go(func() { refusal = panicOf(g.Step) })
		other.Wait()
	})
	g.Step()
	g.same("the panic", refusal, "runtime: Step called while another goroutine is stepping; one owns a world, and others may only Submit")
	g.Step()
	g.same("the tick", g.Tick(), int64(2))
	_, err := g.Save()
	g.ok(err)
}

func TestLoadAfterHashIsAFaultAndChangesNothing(t *testing.T) {
	played, _ := newArena(t)
	played.run(1)
	save, err := played.Save()
	played.ok(err)

	w, _ := runtime.New(runtime.Config{Features: []*def.Feature{played.arena(50)}, Experience: "arena:match"})
	before := w.Hash()
	faults := w.Load(save)
	if !faults.Failed() || !strings.Contains(faults.Error(), "call Load straight after New") || w.Hash() != before {
		t.Errorf("got the faults %v, and the hash went from %s to %s", faults, before, w.Hash())
	}
}
