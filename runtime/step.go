package runtime

import (
	"errors"
	"reflect"
	"runtime"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// Start activates the features at tick 0: the Game entity and the map's entities appear, and tasks
// begin. It is apart from New so that callbacks can hold the world. A second call does nothing, and
// Step calls it if need be.
func (w *World) Start() {
	if !w.lifecycle.Started() {
		w.lifecycle.Start()
	}
}

// Step runs one tick: commands, cooldowns that end, input to abilities, due timers, component ticks,
// searches for paths, movement, pickups, previews, and last what was deferred. Afterwards everything due at [World.Time] has run.
//
// It panics if a callback, a command or deferred work calls it, or while another goroutine is in it. The world is none
// the worse for that.
func (w *World) Step() {
	w.beginStepping("Step")
	defer w.endStepping()
	k := w.kernel
	k.HoldPanics()
	defer k.ReleasePanics()

	k.Journal.BeginTick()
	w.visibility.BeginTick()
	w.Start()
	w.input.runCommands()
	w.tellBetweenTicks()
	input := w.input.takeInput()

	k.BeginBusy()
	k.Clock.Advance()
	k.Work.BeginTick()
	w.timers.BeginTick()
	k.Cooldowns.Fire()
	if len(input) > 0 {
		w.building.BeginTick()
	}
	w.input.read(input)
	w.abilities.RepeatHeld()
	k.Timers.Fire()
	k.ComponentTimers.Fire()
	w.navigation.Plan()
	w.scene.Step()
	w.items.Touch()
	w.building.EndTick()
	k.EndBusy()

	w.runDeferred()
	w.endStaysIfFinished()
	w.profiles.Commit()
	k.Work.EndTick()
	w.tellBetweenTicks()
	w.input.tellStepped()
	k.Journal.EndTick()
}

// Flush runs now the submitted commands that are no input, as the next Step would first. So a paused game
// can take joins and reloads. It panics where Step would.
func (w *World) Flush() {
	w.beginStepping("Flush")
	defer w.endStepping()
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()

	w.Start()
	w.input.runCommands()
}

// beginStepping sets stepping, or panics if the method of this name must not run now.
func (w *World) beginStepping(method string) {
	const fromCallback = " called from a callback"
	if w.stepping.Swap(true) {
		if callsOnStack((*World).Step, (*World).Flush) > 1 {
			panic("runtime: " + method + fromCallback)
		}
		panic("runtime: " + method + " called while another goroutine is stepping; one owns a world, and others may only Submit")
	}
	if w.broken {
		w.stepping.Store(false)
		panic("runtime: " + errBroken.Error())
	}
	if w.Busy() {
		w.stepping.Store(false)
		panic("runtime: " + method + fromCallback)
	}
}

var errBroken = errors.New("a panic in Lyrebird itself has left this world half changed; report it, and go on from a save")

// endStepping undoes beginStepping. A callback's panic waits for the end of the step, so any that leaves the world busy is a bug.
func (w *World) endStepping() {
	w.broken = w.Busy()
	w.stepping.Store(false)
}

// callsOnStack counts the calls of some methods that this goroutine is in.
func callsOnStack(methods ...func(*World)) (count int) {
	var names []string
	for _, method := range methods {
		names = append(names, runtime.FuncForPC(reflect.ValueOf(method).Pointer()).Name())
	}
	const deepest = 1 << 14 // more than the limits on nesting allow
	callers := make([]uintptr, deepest)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if slices.Contains(names, frame.Function) {
			count++
		}
	}
	return count
}

// Defer runs a function at the end of this tick, or between ticks at the end of the next. It may call Swap.
func (w *World) Defer(do func()) {
	w.deferred = append(w.deferred, do)
	w.kernel.Work.Add(work.Toggle)
}

// runDeferred runs what has been deferred so far. What that defers waits for the next tick.
func (w *World) runDeferred() {
	w.deferring = w.deferred
	w.deferred = nil
	for _, do := range w.deferring {
		w.kernel.Tell(do)
	}
	w.deferring = nil
}

func (w *World) tellBetweenTicks() {
	if w.betweenTicks != nil {
		w.kernel.Tell(w.betweenTicks)
	}
}

// Tick returns the number of ticks so far.
func (w *World) Tick() int64 { return w.kernel.Clock.Tick }

// TickRate returns the ticks a second.
func (w *World) TickRate() int { return int(w.kernel.Clock.Rate) }

// Time returns the seconds so far, in whole microseconds.
func (w *World) Time() float64 { return clock.Seconds(w.kernel.Clock.Now) }
