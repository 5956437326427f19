package debugger

import (
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Track follows one game, or one after another the worlds of some specs. It is the api.Debugger of their hosts.
type Track struct {
	debugger *Debugger
	tracer   sandbox.Tracer
	host     *api.Host
	// game tells worlds apart, since their entities and tasks have the same numbers. A replay has that of its original.
	game int

	// clock counts the points so far, apart from those of code that runs only for a display, which no replay repeats.
	clock       int64
	isObserving bool
	// calls are those under way, outermost first.
	calls []call
	// states holds those in which a task has waited. Some are of code that a reload has replaced, and no feature leads to.
	states map[*sandbox.State]bool
	last   lastInstruction
	// values are what the data breakpoints last saw.
	values map[*DataBreakpoint]reading
	// absent holds those whose datum was not there then.
	absent []*DataBreakpoint
	// heldFor is how long the debugger has held the game up.
	heldFor time.Duration

	// history is nil if the game cannot go back. A replay has none, and has a listener for its points.
	history  *history
	listener func(*point)
	// A replay is on show once the editor has stopped in it. It is abandoned once it is of no more use, while it finishes its tick.
	isOnShow, isAbandoned bool
}

// call is a Call of a script, or one turn of a task.
type call struct {
	owner
	state *sandbox.State
	task  *sandbox.Task
	// stack is set once another call has begun within it. Until then the state knows it.
	stack sandbox.Stack
	// lines counts those that it has begun. A task that is resumed has begun others before.
	lines     int
	isResumed bool
}

// owner identifies a call across replays, and a task across its waits too.
type owner struct {
	task  def.TaskHandle
	began int64
	level int
}

// lastInstruction is what the next must know of the one before.
type lastInstruction struct {
	function             *function
	returned, enteredFor bool
}

// point is a moment at which the game could stop.
type point struct {
	kind pointKind
	// function and line are for atLine.
	function *function
	line     int
	// cause is for atChange, and may be empty.
	cause string
	// fault and failed are for atFault. Failed holds the calls that it has ended.
	fault  *def.Fault
	failed []sandbox.Activation
	// changes are those that the data breakpoints have seen since the point before.
	changes []change
}

type pointKind uint8

const (
	atLine    pointKind = iota
	afterCall           // in the middle of a line, once a call has returned to it
	atChange
	atFault
	afterTick
)

// NewTrack returns one that cannot go back.
func (d *Debugger) NewTrack() *Track {
	t := &Track{debugger: d, states: map[*sandbox.State]bool{}}
	t.tracer.Hook = t
	return t
}

// isPast reports whether the track is that of a replay.
func (t *Track) isPast() bool { return t.listener != nil }

// Tracer implements api.Debugger.
func (t *Track) Tracer() *sandbox.Tracer { return &t.tracer }

// Follow implements api.Debugger.
func (t *Track) Follow(host *api.Host) {
	if t.host != host && !t.isPast() {
		t.debugger.games++
		t.game = t.debugger.games
		clear(t.states)
		t.absent = nil
	}
	t.host = host
}

// Now implements sandbox.Hook.
func (t *Track) Now() time.Time { return time.Now().Add(-t.heldFor) }

// offTheClock does the debugger's own work, which must not count toward a script's limit on time.
func (t *Track) offTheClock(work func()) {
	began, before := time.Now(), t.heldFor
	work()
	t.heldFor = before + time.Since(began)
}

// Enter implements sandbox.Hook.
func (t *Track) Enter(state *sandbox.State, task *sandbox.Task) {
	if outer := t.innermost(); outer != nil {
		outer.stack = outer.state.Stack()
	}
	c := call{owner: owner{began: t.clock, level: len(t.calls) + 1}, state: state, task: task}
	if task != nil {
		c.owner = owner{task: api.TaskOf(task).Handle}
		c.isResumed = task.Depth() > 0
	}
	t.calls = append(t.calls, c)
	t.last = lastInstruction{}
}

// Leave implements sandbox.Hook.
func (t *Track) Leave(waits bool) {
	left := *t.innermost()
	t.calls = slices.Delete(t.calls, len(t.calls)-1, len(t.calls))
	t.last = lastInstruction{returned: true}
	if waits {
		t.states[left.state] = true
	} else if step := t.debugger.step; step != nil && step.game == t.game && step.owner == left.owner && !t.isAbandoned {
		t.debugger.step = t.stepOnOutside(step.move)
	}
}

// innermost returns nil between calls.
func (t *Track) innermost() *call {
	if len(t.calls) == 0 {
		return nil
	}
	return &t.calls[len(t.calls)-1]
}

// stackAt returns the stack of one of the calls under way, by its index.
func (t *Track) stackAt(i int) sandbox.Stack {
	if i == len(t.calls)-1 {
		return t.calls[i].state.Stack()
	}
	return t.calls[i].stack
}

// Instruction implements sandbox.Hook.
func (t *Track) Instruction(proto *lua.FunctionProto, pc int) {
	t.readNewcomers()
	last := t.last
	fn := last.function
	if fn == nil || fn.proto != proto {
		fn = t.debugger.functionOf(proto)
	}
	t.last = lastInstruction{function: fn, returned: sandbox.IsReturn(proto, pc), enteredFor: sandbox.IsLoopEntry(proto, pc)}
	if fn.file == nil {
		return
	}

	lines := proto.DbgSourcePositions
	switch {
	case fn.starts[pc] && !last.enteredFor:
		t.innermost().lines++
		t.reach(&point{kind: atLine, function: fn, line: lines[pc]})
	case last.returned && pc > 0 && lines[pc] == lines[pc-1]:
		t.reach(&point{kind: afterCall})
	}
}

// Faulted implements api.Debugger.
func (t *Track) Faulted(fault *def.Fault, failed []sandbox.Activation) {
	// A mistake in a console's line is shown to whoever typed it.
	if failed == nil && !isHidden(fault.File) || slices.ContainsFunc(failed, t.debugger.isShown) {
		t.reach(&point{kind: atFault, fault: fault, failed: failed})
	}
}

// Logged implements api.Debugger.
func (t *Track) Logged(e *event.Event) {
	if hear := t.debugger.OnLog; hear != nil && (!t.isPast() || t.isOnShow && !t.isAbandoned) {
		hear(e)
	}
}

// Changed implements runtime.Probe.
func (t *Track) Changed(cause string) { t.reach(&point{kind: atChange, cause: cause}) }

// Observing implements runtime.Probe.
func (t *Track) Observing(on bool) { t.isObserving = on }

// Stepped implements runtime.Probe.
func (t *Track) Stepped() {
	t.history.addTick(t.clock + 1)
	t.reach(&point{kind: afterTick})
	t.keepKeyframeIfDue()
	for state := range t.states {
		if !state.HasWaiting() {
			delete(t.states, state)
		}
	}
}

// Idle hears that the host is between two ticks, and plays none just now. A pause then stops there, since no line would come.
func (t *Track) Idle() {
	if t.debugger.wantsPause.Load() {
		t.offTheClock(func() { t.pause(&point{kind: afterTick}, &Reason{Kind: Paused}) })
	}
}

// reach is where the game stops, if it is to.
func (t *Track) reach(p *point) {
	if t.isOver() {
		return
	}
	if !t.isObserving {
		t.clock++
	}
	p.changes = t.readChanges()
	if t.isPast() {
		t.listener(p)
		return
	}
	if reason := t.judge(p); reason != nil {
		t.offTheClock(func() { t.pause(p, reason) })
	}
}

// pause holds the real game until the editor has it go on from here.
func (t *Track) pause(p *point, reason *Reason) {
	for _, tell := range t.debugger.OnPause {
		tell(true)
		defer tell(false)
	}
	for reason != nil {
		back := t.stop(p, reason)
		if back == nil {
			return
		}
		reason = t.travel(back)
		t.readChanges() // so that data breakpoints that were set in the past start from now
	}
}
