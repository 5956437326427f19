// Package debugger stops scripts, looks into them, and steps forward and back. It knows no protocol: package adapter speaks for it.
//
// A [Track] follows one game on that game's goroutine, and counts each point at which it could stop. That count is a clock which
// any replay repeats. To stop is to block there, while the editor's goroutine looks through a [Stop]. To go back is to play a
// copy of the game from a keyframe up to an earlier count, and stop in that: see travel.go.
package debugger

import (
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Editor hears what the debugger has to tell, on the game's goroutine.
type Editor interface {
	// Stopped hears that [Debugger.Stop] has something to return.
	Stopped(Reason)
	// Print gets a line for the editor's console. The place is nil if it is the debugger's own.
	Print(text string, at *Place)
	// Moved hears that a reload has taken a breakpoint to another line, or for 0, has removed its line.
	Moved(b *Breakpoint, line int)
}

// Debugger is shared by the editor's goroutine and the game's. One game at a time may run under it.
type Debugger struct {
	editor Editor
	// OnPause holds functions that hear on the game's goroutine that the game stops or goes on. A visit to the past is one pause.
	OnPause []func(paused bool)
	// OnLog, if set, hears there of each Log event of the game, or of the past while the editor goes forward in it.
	OnLog func(*event.Event)

	// settings are replaced whole, so the game reads them without a lock.
	settings      atomic.Pointer[settings]
	wantsPause    atomic.Bool
	isDetached    atomic.Bool
	stopMutex     sync.Mutex
	stop          *Stop
	lastID        int // of breakpoints, on the editor's goroutine
	lastReference int // of frames and values, on the same
	threads       threadIDs

	// These belong to the game's goroutine, and during a stop to the editor's.
	step *step // nil unless one is under way
	// ticksSincePause counts those in which a pause has found no line to stop at.
	ticksSincePause int
	games           int
	functions       map[*lua.FunctionProto]*function
	expressions     map[string]*sandbox.Chunk
}

// settings say where to stop.
type settings struct {
	files  map[fileKey]*breakpointFile
	data   []*DataBreakpoint
	faults bool
}

// New returns a debugger that stops on faults, and has no breakpoints.
func New(editor Editor) *Debugger {
	d := &Debugger{editor: editor, functions: map[*lua.FunctionProto]*function{}}
	d.settings.Store(&settings{faults: true})
	return d
}

// change replaces the settings with an edited copy. Only the editor's goroutine calls it.
func (d *Debugger) change(edit func(*settings)) {
	next := *d.settings.Load()
	edit(&next)
	d.settings.Store(&next)
}

// StopOnFaults says whether a script's fault or a failed assertion stops the game.
func (d *Debugger) StopOnFaults(on bool) { d.change(func(s *settings) { s.faults = on }) }

// StopOnEntry stops at the first line that runs. It must come before any game starts.
func (d *Debugger) StopOnEntry() { d.step = &step{move: anyLine, reason: Reason{Kind: Entry}} }

// Pause stops at the next line that runs, or between two ticks if none does for a while.
func (d *Debugger) Pause() {
	d.stopMutex.Lock()
	defer d.stopMutex.Unlock()
	d.wantsPause.Store(d.stop == nil)
}

// Detach lets the game go on, and never stops it again.
func (d *Debugger) Detach() {
	d.stopMutex.Lock()
	d.isDetached.Store(true)
	stop := d.stop
	d.stopMutex.Unlock()
	if stop != nil {
		stop.resume(order{move: Continue})
	}
}

// Stop returns where the game has stopped, or nil while it runs.
func (d *Debugger) Stop() *Stop {
	d.stopMutex.Lock()
	defer d.stopMutex.Unlock()
	return d.stop
}

// Reason is why the game has stopped.
type Reason struct {
	Kind ReasonKind
	// Text tells more, such as a fault's message or the two values of an attribute. It may be empty.
	Text string
	// Breakpoints holds the IDs of those that were hit.
	Breakpoints []int
}

// ReasonKind has the words of the Debug Adapter Protocol.
type ReasonKind string

// The kinds of reason.
const (
	Entry   ReasonKind = "entry"
	Stepped ReasonKind = "step"
	Paused  ReasonKind = "pause"
	Hit     ReasonKind = "breakpoint"
	Changed ReasonKind = "data breakpoint"
	Faulted ReasonKind = "exception"
)
