package runtime

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/lifecycle"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/match"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navigation"
	"github.com/lyrebird/lyrebird/runtime/internal/profile"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/internal/sight"
	"github.com/lyrebird/lyrebird/runtime/internal/state"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/internal/timer"
	"github.com/lyrebird/lyrebird/runtime/internal/visibility"
)

// Config says what a world is made of.
type Config struct {
	// Features are all activated. They may come in any order.
	Features []*def.Feature
	// Experience is the ID of an experience of one of the features, or empty.
	Experience string
	Seed       uint64
	// TickRate, unless zero, takes the place of the experience's.
	TickRate int
	// Args sets the experience's arguments. Each is read as the type of its default.
	Args map[string]string
	// MaxEntities limits the live entities of a world. Zero means 250,000, and a negative value no limit.
	MaxEntities int
	// MaxWork, if more than zero, limits the work that one feature may set off in a tick: the instructions that
	// [World.EndScript] tells of, and the world's own work for them. Until a feature that passes it is reloaded, its
	// timers are held back and the periodic effects that it applied do not execute.
	MaxWork int64
	// Overworked, if set, hears of such a feature in place of a fault, and should stop its scripts.
	Overworked func(feature string)
	// Locate, if set, fills in the file and line of a fault from its definition and path.
	Locate func(*def.Fault)
	// Log, if set, hears each Log, Fault and Reload event as it happens, and Quiet faults, which are in no other list.
	// It must not use the world.
	Log func(event.Event)
	// BetweenTicks, if set, is called within Step while the world is not busy: at least once after a tick and its deferred
	// work, and once between the commands and the next tick.
	BetweenTicks func()
}

// DefaultMaxEntities is what a zero [Config.MaxEntities] stands for.
const DefaultMaxEntities = entity.DefaultLimit

// World is a running game.
type World struct {
	kernel    *kernel.Kernel
	tables    *link.Tables
	entities  entity.System
	lifecycle lifecycle.Lifecycle
	cues      cue.Bus
	sight     sight.Sight

	// These are the subsystems.
	match      *match.System
	tasks      *task.System
	abilities  *ability.System
	scene      *motion.Scene
	navigation *navigation.System
	items      *item.System
	components *component.System
	timers     *timer.System
	cameras    *camera.System
	building   *building.System
	input      *inputSystem
	states     *state.System
	screens    *screen.System
	profiles   *profile.System
	visibility *visibility.System

	// deferred holds the work for the end of the tick, and deferring that of this tick while it runs.
	deferred  []func()
	deferring []func() `snapshot:"empty"`
	// runaways are the features that have been switched off, until the deferred work has cleared up after them.
	runaways []string
	// overworked and betweenTicks are those of the Config.
	overworked   func(feature string)
	betweenTicks func()
	// stepping is set during Step and Flush. It is atomic so that a second goroutine is turned away unharmed.
	stepping atomic.Bool `snapshot:"-"`
	// broken is set once a panic of the runtime's own has cut a tick short.
	broken bool
	// observing is set during Observe.
	observing bool
	// looking is set during Look.
	looking bool
	// isUnbilled is set while scripts run that are no feature's work, though nobody is observing.
	isUnbilled bool
	// instructions counts those of all scripts, even an observer's. Only differences mean anything.
	instructions int64 `snapshot:"-"`
	// spareRecords are those of a recycled save, until the next one takes them.
	spareRecords []saved.Entity `snapshot:"-"`
	// spaceWatcher is nil unless a tool draws traces and targeting.
	spaceWatcher SpaceWatcher `snapshot:"-"`
	// probe is nil unless a debugger follows the world.
	probe Probe `snapshot:"-"`
}

// New links the features and returns a world in which nothing has happened yet; [World.Start] follows.
// The faults may be only warnings. If they are not, the world is nil.
func New(config Config) (*World, def.Faults) {
	tables := link.NewTables()
	content, faults := tables.Link(config.Features, config.Experience, nil)
	_, argFaults := match.ReadArgs(content.Experience, config.Args)
	faults = append(faults, argFaults...)
	if config.TickRate < 0 || config.TickRate > link.FastestRate {
		faults = append(faults, &def.Fault{
			Message: fmt.Sprintf("cannot run at %d ticks a second", config.TickRate),
			Hint:    fmt.Sprintf("use 1 to %d", link.FastestRate),
		})
	}
	if faults.Failed() {
		return nil, faults
	}

	tickRate := cmp.Or(config.TickRate, content.Experience.TickRate, def.DefaultTickRate)
	w := &World{tables: tables, kernel: kernel.New(&tables.Tags, config.Seed, tickRate)}
	w.kernel.Exists = w.Exists
	w.kernel.SetListeners(config.Locate, config.Log)
	w.limitWork(config.MaxWork, config.Overworked)
	w.betweenTicks = config.BetweenTicks
	w.addSubsystems(config)
	w.addDrivers(config)
	w.lifecycle.Begin(content)
	return w, faults
}

// addSubsystems registers the subsystems. Their hooks run in this order, so each comes after those that it builds on.
func (w *World) addSubsystems(config Config) {
	k, t := w.kernel, w.tables
	h := host{w}
	abilityTables := ability.Tables{
		Attributes:    &t.Attributes,
		AttributeSets: &t.AttributeSets,
		Effects:       &t.Effects,
		Abilities:     &t.Abilities,
	}
	itemTables := item.Tables{Items: &t.Items, Pickups: &t.Pickups, Loot: &t.Loot}

	w.match = kernel.Register(k, match.New(k, config.Experience, config.Args))
	w.tasks = kernel.Register(k, task.New(k))
	w.abilities = kernel.Register(k, ability.New(k, h, w.tasks, abilityTables))
	w.scene = kernel.Register(k, motion.New(k, h))
	w.navigation = kernel.Register(k, navigation.New(k, h, w.tasks, w.scene))
	w.items = kernel.Register(k, item.New(k, h, w.abilities, w.scene, itemTables))
	w.components = kernel.Register(k, component.New(k, &t.Components))
	w.timers = kernel.Register(k, timer.New(k, w.Send))
	w.cameras = kernel.Register(k, camera.New(k, &t.CameraModes, &t.CameraEffects))
	w.building = kernel.Register(k, building.New(k, h, w.tasks, w.items, w.scene, &t.Structures))
	w.input = kernel.Register(k, newInputSystem(w))
	w.states = kernel.Register(k, state.New(k))
	w.screens = kernel.Register(k, screen.New(k, h, &t.Screens))
	w.profiles = kernel.Register(k, profile.New(k, h))
	w.visibility = kernel.Register(k, visibility.New(k, &w.entities, w.building))
}

// addDrivers wires up the parts that work on top of the subsystems.
func (w *World) addDrivers(config Config) {
	w.entities = entity.System{
		Kernel:      w.kernel,
		Tables:      w.tables,
		Tasks:       w.tasks,
		Abilities:   w.abilities,
		Scene:       w.scene,
		Items:       w.items,
		Components:  w.components,
		Cameras:     w.cameras,
		Cues:        &w.cues,
		Profiles:    w.profiles,
		DropInput:   w.input.drop,
		Witness:     w.visibility,
		PhaseOrigin: def.Origin{Feature: link.BuiltIn},
		Store:       entity.Store{Limit: config.MaxEntities},
	}
	w.sight = sight.Sight{System: &w.entities, Building: w.building}
	w.cues = cue.Bus{Kernel: w.kernel, Disturb: w.sight.Disturb}
	w.lifecycle = lifecycle.Lifecycle{
		Kernel:       w.kernel,
		Tables:       w.tables,
		Entities:     &w.entities,
		Tasks:        w.tasks,
		Abilities:    w.abilities,
		Components:   w.components,
		States:       w.states,
		Profiles:     w.profiles,
		Cues:         &w.cues,
		ExperienceID: config.Experience,
		TickRate:     config.TickRate,
	}
}

// Busy reports whether the caller is a callback, or anything else that runs within a tick.
func (w *World) Busy() bool { return w.kernel.Busy() }

// Cosmetic reports whether a cue handler, a camera effect, a price or a screen is running, so that the world cannot be changed.
func (w *World) Cosmetic() bool { return w.kernel.Cosmetic() }

// changeable returns the fault of changing the world now, if it is one. Otherwise it sees that the world has started.
func (w *World) changeable() error {
	if w.Cosmetic() {
		return w.whyUnchangeable()
	}
	w.Start()
	return nil
}

func (w *World) whyUnchangeable() error {
	if err := w.unlessPure("change the world"); err != nil {
		return err
	}
	return &def.Fault{
		Message: "a cue handler cannot change the world",
		Hint:    "cues are cosmetic: do this in an ability, an effect or a listener",
	}
}

// unlessPure returns the fault of doing something while pure code is running, or nil if none is.
func (w *World) unlessPure(deed string) error {
	if !w.kernel.Pure() {
		return nil
	}
	if w.looking {
		return &def.Fault{Message: "the debugger only looks, so an expression cannot " + deed}
	}
	return &def.Fault{
		Message: "a pure function, such as price or render, cannot " + deed,
		Hint:    "it also runs for displays: do this in a listener, or in a handler such as started",
	}
}

// mutable returns an entity to change.
func (w *World) mutable(h def.Entity) (*entity.Entity, error) {
	if e := w.entities.Get(h); e != nil && !w.Cosmetic() { // a world with an entity has started
		return e, nil
	}
	if err := w.changeable(); err != nil {
		return nil, err
	}
	return w.entities.Find(h)
}
