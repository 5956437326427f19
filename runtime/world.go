package runtime

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/journal"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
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
	// Log, if set, hears each Log, Fault and Reload event as it happens. It must not use the world.
	Log func(event.Event)
}

// World is a running game.
type World struct {
	config  Config
	clock   clock.Clock
	journal journal.Journal
	streams stream.Set
	tables  *link.Tables
	content *link.Content

	abilities  ability.System
	components component.System
	items      item.System
	building   building.System
	cues       cue.Bus
	scene      motion.Scene
	entities   store
	noExtras   extras
	game       *entity
	players    []*entity
	commands   queue

	states   map[string]*state
	runs     map[link.RunKey]running
	metrics  map[string]bool // the names that scripts have recorded
	args     *plain.Table
	cosmetic *rand.PCG
	ghost    *entity // a destroyed entity that a cue's handlers may still read
	deferred []func()
	changed  []*entity
	// timersBeforeTick is the rank of the last timer that was started before this tick.
	timersBeforeTick uint64
	// transitions last until the end of the reload or load that is under way.
	transitions []*ability.Transition
	spawns      int // how many spawn points have been used

	busy, stepping, observing, started, finished bool
}

// New links the features and returns a world in which nothing has happened yet; [World.Start] follows.
// The faults may be only warnings. If they are not, the world is nil.
func New(config Config) (*World, def.Faults) {
	w := &World{
		config: config, tables: link.NewTables(), states: map[string]*state{}, runs: map[link.RunKey]running{}, metrics: map[string]bool{},
	}
	content, faults := w.tables.Link(config.Features, config.Experience, nil)
	args, more := readArgs(content.Experience, config.Args)
	if faults = append(faults, more...); config.TickRate < 0 || config.TickRate > link.FastestRate {
		faults = append(faults, &def.Fault{
			Message: fmt.Sprintf("cannot run at %d ticks a second", config.TickRate), Hint: fmt.Sprintf("use 1 to %d", link.FastestRate),
		})
	}
	if faults.Failed() {
		return nil, faults
	}

	w.config.Features = nil
	w.args, w.streams.Seed, w.cosmetic = args, config.Seed, stream.Derive(config.Seed, "cosmetic")
	w.clock.Rate = int64(cmp.Or(config.TickRate, content.Experience.TickRate, def.DefaultTickRate))
	w.journal = journal.Journal{Clock: &w.clock, Locate: config.Locate, Log: config.Log}
	w.abilities = ability.System{
		Host: abilityHost{w}, Clock: &w.clock, Journal: &w.journal, Streams: &w.streams, Tags: &w.tables.Tags,
		Timers: clock.NewWheel(&w.clock), Cooldowns: clock.NewWheel(&w.clock),
	}
	w.abilities.Timers.Warm = w.abilities.Warm
	w.abilities.Work = work.Meter{Limit: config.MaxWork, Overrun: w.switchOff}
	w.components = component.System{Clock: &w.clock, Journal: &w.journal, Timers: clock.NewWheel(&w.clock)}
	w.cues = cue.Bus{Tags: &w.tables.Tags, Journal: &w.journal, Disturb: w.disturb}
	w.scene = motion.Scene{Host: motionHost{w}, Clock: &w.clock}
	w.items = item.System{
		Host: itemHost{w}, Abilities: &w.abilities, Scene: &w.scene, Items: &w.tables.Items, Pickups: &w.tables.Pickups, Loot: &w.tables.Loot,
	}
	w.building = building.System{Host: buildingHost{itemHost{w}}, Abilities: &w.abilities, Scene: &w.scene, Structures: &w.tables.Structures}
	w.commit(content)
	for _, f := range content.Features {
		w.adoptState(f, nil)
	}
	return w, faults
}

// Start activates the features at tick 0: the Game entity and the map's entities appear, and tasks
// begin. It is apart from New so that callbacks can hold the world. A second call does nothing, and
// Step calls it if need be.
func (w *World) Start() {
	if w.started {
		return
	}
	w.started, w.busy = true, true
	for _, f := range w.content.Features {
		w.journal.Add(event.Feature, 0, f.ID).Text = "activated"
	}
	w.game = w.create(w.content.Plan(nil, link.GameTag, nil), "game")
	w.equip(w.game, &def.Spawn{})
	if m := w.content.Map; m != nil {
		at := &def.Origin{Feature: link.OwnerOf(w.content.Features, m.ID), Kind: "map", ID: m.ID}
		for i, placed := range m.Entities {
			_, err := w.Spawn(placed.Pawn, placed.Spawn)
			w.journal.Report(at, fmt.Sprint("entities.", i+1), err)
		}
		for i, placed := range m.Pickups {
			_, err := w.SpawnPickup(placed.Pickup, placed.PickupSpawn)
			w.journal.Report(at, fmt.Sprint("pickups.", i+1), err)
		}
	}
	w.startRuns()
	w.busy = false
}

// Step runs one tick: commands, cooldowns that end, input to abilities, due timers, component ticks,
// movement, pickups, previews, and last what was deferred. Afterwards everything due at [World.Time] has run.
// It panics if a callback, a command or deferred work calls it.
func (w *World) Step() {
	if w.Busy() || w.stepping {
		panic("runtime: Step called from a callback")
	}
	w.stepping = true
	w.journal.BeginTick()
	w.Start()
	w.runCommands()
	input := w.commands.takeInput()

	w.busy = true
	w.clock.Advance()
	w.abilities.Work.BeginTick()
	w.timersBeforeTick = w.abilities.Timers.Made
	w.abilities.Cooldowns.Fire()
	if len(input) > 0 {
		w.building.BeginTick()
	}
	w.readInput(input)
	w.abilities.Timers.Fire()
	w.components.Timers.Fire()
	w.scene.Step()
	w.items.Touch()
	w.building.EndTick()
	w.busy = false

	deferred := w.deferred
	w.deferred = nil
	for _, do := range deferred {
		do()
	}
	w.abilities.Work.EndTick()
	if tap := w.commands.tap; tap != nil {
		tap.Stepped()
	}
	w.journal.EndTick()
	w.stepping = false
}

// Busy reports whether the caller is a callback, or anything else that runs within a tick.
func (w *World) Busy() bool { return w.busy || w.abilities.Busy() || w.cues.Cosmetic() }

// Cosmetic reports whether a cue handler or camera effect is running, so that the world cannot be changed.
func (w *World) Cosmetic() bool { return w.cues.Cosmetic() }

// Defer runs a function at the end of this tick, or between ticks at the end of the next. It may call Swap.
func (w *World) Defer(do func()) {
	w.deferred = append(w.deferred, do)
	w.abilities.Work.Add(work.Toggle)
}

// Events returns the events that no earlier call returned. They are valid until the next Step, and
// those of a tick that are not read before the next one are dropped.
func (w *World) Events() []event.Event { return w.journal.Read() }

// Emit adds an event of the host's, such as a log line, at the current tick.
func (w *World) Emit(e event.Event) {
	if e.Kind == event.Fault {
		w.journal.Faults++
	}
	w.journal.Emit(e)
}

func (w *World) log(level, format string, args ...any) {
	w.Emit(event.Event{Kind: event.Log, Name: level, Text: fmt.Sprintf(format, args...), Detail: &event.LogDetail{}})
}

// Report reports an error as a fault, as the world does for its callbacks.
func (w *World) Report(err error) { w.journal.Report(nil, "", err) }

// FaultCount returns how many faults there have been, repeats included.
func (w *World) FaultCount() int { return w.journal.Faults }

// Tick returns the number of ticks so far.
func (w *World) Tick() int64 { return w.clock.Tick }

// TickRate returns the ticks a second.
func (w *World) TickRate() int { return int(w.clock.Rate) }

// Time returns the seconds so far, in whole microseconds.
func (w *World) Time() float64 { return clock.Seconds(w.clock.Now) }

// Experience returns the experience with all that it inherits, or the zero value if there is none.
func (w *World) Experience() def.Experience { return *w.content.Experience }

// Features returns the IDs of the active features, in the order of activation.
func (w *World) Features() []string {
	ids := make([]string, len(w.content.Features))
	for i, f := range w.content.Features {
		ids[i] = f.ID
	}
	return ids
}

// FeatureDefinitions returns the active features, in the order of activation. The caller must not change them.
func (w *World) FeatureDefinitions() []*def.Feature { return w.content.Features }

// BuiltIn returns the tags and definitions that every world has, beside those of its features. The caller must not change them.
func BuiltIn() *def.Feature { return link.BuiltInFeature() }

// Args returns the experience's arguments. The caller must not change them.
func (w *World) Args() *plain.Table { return w.args }

// Stream is a source of random numbers that can be seeded again.
type Stream interface {
	rand.Source
	Seed(a, b uint64)
}

// Random returns the random stream with a name, which depends only on that name and the seed. Cosmetic
// code gets a stream apart, whatever the name.
func (w *World) Random(name string) Stream {
	if w.Cosmetic() {
		return w.cosmetic
	}
	return w.streams.Get(name)
}

// Record adds a sample to a metric.
func (w *World) Record(metric string, value float64) error {
	if err := cmp.Or(w.changeable(), finite("a metric", value)); err != nil {
		return err
	}
	w.journal.Add(event.Record, 0, metric).Value = value
	// Whoever sums up the run keeps a row for each name.
	if !w.metrics[metric] && w.abilities.Work.Current() != nil {
		w.metrics[metric] = true
		w.keepForGood(work.MetricBytes + int64(len(metric)))
	}
	return nil
}

// Finish asks whoever steps the world to stop.
func (w *World) Finish() error {
	err := w.changeable()
	if err == nil && !w.finished {
		w.finished = true
		w.journal.Add(event.Finish, 0, "")
	}
	return err
}

// Finished reports whether Finish was called.
func (w *World) Finished() bool { return w.finished }

// changeable returns the fault of changing the world now, if it is one.
func (w *World) changeable() error {
	if w.cues.Cosmetic() {
		return &def.Fault{Message: "a cue handler cannot change the world", Hint: "cues are cosmetic: do this in an ability, an effect or a listener"}
	}
	if !w.started {
		w.Start()
	}
	return nil
}

func finite(what string, values ...float64) error {
	for _, v := range values {
		if !geom.IsFinite(v) {
			return &def.Fault{Message: fmt.Sprintf("%s must be a finite number, not %v", what, v)}
		}
	}
	return nil
}
