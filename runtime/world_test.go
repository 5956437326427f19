package runtime_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// game is a world under test. A fault that the test does not take with faults fails it.
type game struct {
	*runtime.World
	t      *testing.T
	events []event.Event
}

// start makes the world. The game exists beforehand, so that callbacks can hold it.
func (g *game) start(t *testing.T, config runtime.Config) {
	t.Helper()
	w, faults := runtime.New(config)
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	g.World, g.t = w, t
	t.Cleanup(func() {
		if faults := g.faults(); len(faults) > 0 {
			t.Errorf("unexpected faults:\n%v", faults)
		}
	})
	w.Start()
}

// take removes and returns the events of one kind.
func (g *game) take(kind event.Kind) (taken []event.Event) {
	g.events = slices.DeleteFunc(append(g.events, g.Events()...), func(e event.Event) bool {
		if e.Kind == kind {
			taken = append(taken, e)
		}
		return e.Kind == kind
	})
	return taken
}

func (g *game) faults() (faults def.Faults) {
	for _, e := range g.take(event.Fault) {
		faults = append(faults, e.Detail.(*def.Fault))
	}
	return faults
}

func (g *game) run(seconds float64) {
	for range max(1, int(math.Round(seconds*float64(g.TickRate())))) {
		g.events = append(g.events, g.Events()...)
		g.Step()
	}
}

func (g *game) ok(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) same(what string, got, want any) {
	g.t.Helper()
	x, isNumber := got.(float64)
	y, _ := want.(float64)
	if !reflect.DeepEqual(got, want) && (!isNumber || !(math.Abs(x-y) < 1e-6)) {
		g.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (g *game) spawn(pawn string, at geom.Vec3) def.Entity {
	g.t.Helper()
	e, err := g.Spawn(pawn, def.Spawn{Position: at})
	g.ok(err)
	return e
}

func (g *game) apply(e def.Entity, effect string) def.EffectHandle {
	g.t.Helper()
	h, refusal, err := g.Apply(e, effect, def.Application{})
	g.ok(err)
	g.same("the refusal of "+effect, refusal, "")
	return h
}

// activate returns the reasons for a refusal.
func (g *game) activate(e def.Entity, ability string) (reasons []string) {
	g.t.Helper()
	refusals, err := g.Activate(e, ability, nil)
	g.ok(err)
	for _, r := range refusals {
		reasons = append(reasons, r.Reason)
	}
	return reasons
}

func (g *game) swap(features ...*def.Feature) {
	g.t.Helper()
	if faults := g.Swap(features); len(faults) > 0 {
		g.t.Fatal(faults)
	}
}

func (g *game) value(e def.Entity, attribute string) float64 {
	g.t.Helper()
	current, _, err := g.Attribute(e, attribute)
	g.ok(err)
	return current
}

func (g *game) count(e def.Entity, name string) int {
	g.t.Helper()
	total, _, err := g.TagCount(e, name)
	g.ok(err)
	return total
}

func (g *game) pose(e def.Entity) runtime.Pose {
	g.t.Helper()
	p, err := g.Pose(e)
	g.ok(err)
	return p
}

func (g *game) fov(e def.Entity) float64 {
	g.t.Helper()
	view, err := g.View(e)
	g.ok(err)
	return view.FOV
}

func add(attribute string, amount float64) []def.Modifier {
	return []def.Modifier{{Attribute: attribute, Magnitude: def.Number(amount)}}
}

// waits returns a body that goes through some waits and ends.
func waits(list ...def.Wait) def.Body {
	return func(t *def.Task) (def.Wait, error) {
		if t.Waits < len(list) {
			return list[t.Waits], nil
		}
		return def.Wait{}, nil
	}
}

// arena is a small game that has some of everything.
func (g *game) arena(boost float64) *def.Feature {
	return &def.Feature{
		Manifest: def.Manifest{ID: "arena"},
		Tags: []string{
			"State.Dashing", "State.Stunned", "InputTag.Dash", "GameplayCue.Hit.Heavy", "Game.Playing.Capture", "Game.Score",
		},
		State: &def.State{Defaults: plain.Of("boost", boost)},
		Screens: []*def.Screen{{ID: "arena:help", Modal: true, Render: func(*def.ScreenCall) (*plain.Table, error) {
			return plain.Of("type", "text", "text", "Dash!"), nil
		}}},
		AttributeSets: []*def.AttributeSet{{ID: "arena:vitals", Attributes: []def.Attribute{
			{Name: "Health", Base: 100, Min: &def.Bound{}, Max: &def.Bound{Attribute: "MaxHealth"}},
			{Name: "MaxHealth", Base: 100}, {Name: "Stamina", Base: 50}, {Name: "Speed", Base: 600},
			{Name: "Damage", Meta: true, OnExecute: func(e def.Entity, amount float64, _ *def.Execution) error {
				return g.SetBase(e, "Health", g.value(e, "Health")-amount)
			}},
		}}},
		Effects: []*def.Effect{
			{ID: "arena:hit", Modifiers: add("Damage", 30), Cues: []string{"GameplayCue.Hit.Heavy"}},
			{ID: "arena:burn", Duration: def.Number(1), Period: 0.25, Modifiers: add("Damage", 5)},
			{ID: "arena:haste", Duration: def.Number(2), Modifiers: add("Speed", boost), Stacking: &def.Stacking{Limit: 2}},
			{ID: "arena:stun", Duration: def.Number(1), GrantsTags: []string{"State.Stunned"}},
		},
		Abilities: []*def.Ability{{
			ID: "arena:dash", GrantsTags: []string{"State.Dashing"}, InterruptedBy: &tag.Requirement{Tag: "State.Stunned"},
			Cost: []def.Cost{{Attribute: "Stamina", Amount: def.Number(20)}}, Cooldown: def.Number(1), Camera: "arena:close",
			Activate: waits(def.Wait{For: def.WaitRelease}, def.Wait{For: def.WaitTime, Seconds: 0.5}),
		}},
		AbilitySets: []*def.AbilitySet{{ID: "arena:kit", Abilities: []def.AbilityGrant{{Ability: "arena:dash", Input: "InputTag.Dash"}}}},
		Inputs: []*def.Input{{ID: "arena:keys", Bindings: def.Bindings{
			Keys: map[string]string{"Shift": "dash", "W": "forward"},
			Tags: map[string]string{"dash": "InputTag.Dash", "forward": "InputTag.Move.Forward"},
		}}},
		CameraModes: []*def.CameraMode{{ID: "arena:far"}, {ID: "arena:close", FOV: 60, BlendTime: 0.5}},
		Components: []*def.Component{{
			ID: "arena:age", Fields: plain.Of("seconds", 0), Every: 0.5,
			OnTick: func(self *plain.Table, _ def.Entity, dt float64) error {
				self.Set("seconds", self.Field("seconds").(float64)+dt)
				return nil
			},
		}},
		Pawns: []*def.Pawn{
			{
				ID: "arena:hero", Attributes: []string{"arena:vitals"}, AbilitySets: []string{"arena:kit"}, Inputs: []string{"arena:keys"},
				Camera: "arena:far", Components: []def.ComponentUse{{Component: "lyrebird:movement"}, {Component: "arena:age"}},
			},
			{ID: "arena:bolt", Components: []def.ComponentUse{{Component: "lyrebird:projectile"}}},
		},
		Maps: []*def.Map{{
			ID: "arena:yard", SpawnPoints: []def.SpawnPoint{{Position: geom.Vec3{Y: 500}}},
			Boxes: []def.Box{{Position: geom.Vec3{X: 1050, Z: 200}, Size: geom.Vec3{X: 100, Y: 4000, Z: 400}}},
		}},
		Experiences: []*def.Experience{{ID: "arena:match", Pawn: "arena:hero", Map: "arena:yard", MaxPlayers: 1}},
		Actions: []def.Action{
			&def.DefineCues{Handlers: []def.CueHandler{
				{Tag: "GameplayCue.Hit", Camera: []def.CameraEffect{{Type: "zoom", Amount: -10, Duration: 1}}},
			}},
			&def.OnEvent{Tag: "Projectile.Hit", Handle: func(_ def.Entity, hit *plain.Table, _ string) error {
				if victim, ok := hit.Field("entity").(def.Entity); ok {
					g.apply(victim, "arena:hit")
				}
				return nil
			}},
		},
	}
}

func newArena(t *testing.T) (g *game, hero def.Entity) {
	t.Helper()
	g = &game{}
	g.start(t, runtime.Config{Features: []*def.Feature{g.arena(50)}, Experience: "arena:match"})
	return g, g.spawn("arena:hero", geom.Vec3{})
}

func TestEffectsReachAttributesCuesAndTheCamera(t *testing.T) {
	g, hero := newArena(t)
	g.apply(hero, "arena:hit")
	g.apply(hero, "arena:burn")
	for range 3 {
		g.apply(hero, "arena:haste")
	}
	g.run(0.2)
	g.same("the field of view", g.fov(hero), 70.0)
	g.same("Speed", g.value(hero, "Speed"), 700.0)
	g.run(1.8)
	g.same("Health", g.value(hero, "Health"), 50.0)
	g.same("Speed", g.value(hero, "Speed"), 600.0)
	g.same("the number of cues", len(g.take(event.Cue)), 1)
	age, err := g.Component(hero, "arena:age")
	g.ok(err)
	g.same("the age", age.Field("seconds"), 2.0)
}

func TestAKeyRunsACastThroughItsWaits(t *testing.T) {
	g, hero := newArena(t)
	g.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: hero, Name: "SHIFT"})
	g.run(0)
	g.same("the refusal", g.activate(hero, "arena:dash"), []string{"cooldown", "active"})
	g.run(0.25)
	g.same("the field of view", g.fov(hero), 70.0)
	g.Submit(runtime.Command{Kind: runtime.KeyUp, Entity: hero, Name: "shift"})
	g.run(0.5)
	g.same("State", g.count(hero, "State"), 1)
	g.run(0.25)
	g.same("State", g.count(hero, "State"), 0)
	g.same("the refusal", g.activate(hero, "arena:dash"), []string(nil))
	g.apply(hero, "arena:stun")
	g.same("State.Dashing", g.count(hero, "State.Dashing"), 0)
	g.same("the refusal", g.activate(hero, "arena:dash"), []string{"cooldown", "cost", "requires"})
}

func TestAPlayerWalksToAWallAndOutlivesItsPawn(t *testing.T) {
	g, _ := newArena(t)
	g.Submit(runtime.Command{Kind: runtime.Join, Name: "Ada"})
	g.run(0)
	player := g.Players()[0]
	_, refusal, err := g.Join("Bo")
	g.ok(err)
	g.same("the refusal", refusal, "full")
	info, err := g.Info(player)
	g.ok(err)

	g.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: player, Name: "w"})
	g.run(1)
	g.same("x", g.pose(info.Pawn).Position.X, 600.0)
	g.run(1)
	g.same("x", math.Round(g.pose(info.Pawn).Position.X), 965.0)

	pawn, err := g.SpawnFor(player, "", nil)
	g.ok(err)
	g.same("the old pawn's existence", g.Exists(info.Pawn), false)
	g.same("the new pawn's position", g.pose(pawn).Position, geom.Vec3{Y: 500})
	g.ok(g.Destroy(player))
	g.same("the new pawn's existence", g.Exists(pawn), false)
}

func TestAProjectileHitsWhatARayDoes(t *testing.T) {
	g, hero := newArena(t)
	victim := g.spawn("arena:hero", geom.Vec3{X: 500})
	target, err := g.Target(hero, def.Targeting{Shape: def.TargetRay, Range: 2000})
	g.ok(err)
	g.same("the target", target.Entities, []def.Entity{victim})
	bolt, err := g.Spawn("arena:bolt", def.Spawn{
		Position: g.pose(hero).Eye, Velocity: geom.Vec3{X: 1000},
		Components: []def.ComponentUse{{Component: "lyrebird:projectile", Fields: plain.Of("source", hero)}},
	})
	g.ok(err)
	g.run(0.5)
	g.same("the bolt's existence", g.Exists(bolt), false)
	g.same("the victim's Health", g.value(victim, "Health"), 70.0)
	g.same("the shooter's Health", g.value(hero, "Health"), 100.0)
}

func TestAPhaseEndsAllButItsAncestors(t *testing.T) {
	g, _ := newArena(t)
	g.ok(g.StartPhase("Game.Playing"))
	g.ok(g.StartPhase("Game.Playing.Capture"))
	g.same("the phases", g.Phases(), []string{"Game.Playing", "Game.Playing.Capture"})
	g.ok(g.StartPhase("Game.Score"))
	g.same("the phases", g.Phases(), []string{"Game.Score"})
}

func TestSwapReloadsAndTogglesFeatures(t *testing.T) {
	g, hero := newArena(t)
	g.apply(hero, "arena:haste")
	g.run(1)
	reloaded := g.arena(80)
	mod := &def.Feature{
		Manifest: def.Manifest{ID: "mod", Depends: []def.Dependency{{Feature: "arena"}}},
		Effects:  []*def.Effect{{ID: "mod:frail", Duration: def.Infinite(), Modifiers: add("MaxHealth", -40)}},
		Actions:  []def.Action{&def.GrantAbilities{Effects: []def.EffectGrant{{Effect: "mod:frail"}}}},
	}
	g.swap(reloaded, mod)
	g.same("Speed", g.value(hero, "Speed"), 680.0)
	g.same("Health", g.value(hero, "Health"), 60.0)
	g.same("the state", g.State("arena").Field("boost"), 80.0)
	g.swap(reloaded)
	g.run(1)
	g.same("Speed", g.value(hero, "Speed"), 600.0)
	g.same("MaxHealth", g.value(hero, "MaxHealth"), 100.0)
	g.same("Health", g.value(hero, "Health"), 60.0)
}
