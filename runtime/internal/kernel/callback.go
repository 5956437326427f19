package kernel

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// A panic that tore through the world would leave it half changed: an effect partly removed, say, or the rest of a
// tick's timers unfired. So a callback's panic is caught where it happens, and counts as its error. Once the world has
// finished what it was doing, the panic goes on to the host.

// panics tracks the panic of a callback that has yet to reach the host.
type panics struct {
	// scripts counts the callbacks of a scripting language that are under way. A panic that one of them set off
	// stays a fault, since a mod must not be able to take the host down.
	scripts int
	// holds counts the calls of HoldPanics that have not been released.
	holds int
	// caught is the first panic, or nil.
	caught *caughtPanic
}

type caughtPanic struct {
	value any
	trace []string
}

// Call runs a callback of a feature, and returns its error or its panic. The world is busy meanwhile.
func (k *Kernel) Call(callback func() error) error {
	k.HoldPanics()
	k.callbacks++
	err := k.guard(callback)
	k.callbacks--
	k.ReleasePanics()
	return err
}

// guard runs a callback, and returns its error or its panic. Every callback goes through it.
func (k *Kernel) guard(callback func() error) (err error) {
	defer k.catch(&err, k.scripts)
	return callback()
}

// Run is Call for a callback at a field of a definition, whose error is reported as a fault there.
func (k *Kernel) Run(at *def.Origin, field string, callback func() error) {
	k.Journal.Report(at, field, k.Call(callback))
}

// RunNested is Run one level deeper, for a callback that may set itself off again. Past the limit it reports that instead.
func (k *Kernel) RunNested(at *def.Origin, field string, callback func() error) {
	if err := k.Enter(); err != nil {
		k.Journal.Report(at, field, err)
		return
	}
	k.Run(at, field, callback)
	k.Leave()
}

// Tell runs a function of the host's, and reports its panic. That may swap or save, unless the world is busy anyway.
func (k *Kernel) Tell(callback func()) {
	k.Report(k.tell(callback))
}

func (k *Kernel) tell(callback func()) error {
	k.HoldPanics()
	defer k.ReleasePanics()
	return k.guard(func() error {
		callback()
		return nil
	})
}

// SetListeners gives the journal the host's functions, either of which may be nil. They are called in the middle of
// changes, so they are guarded like any callback. A panic in one is not reported, which would only call it again.
func (k *Kernel) SetListeners(locate func(*def.Fault), log func(event.Event)) {
	k.listeners = listeners{locate: locate, log: log}
	if locate != nil {
		k.Journal.Locate = k.locateGuarded
	}
	if log != nil {
		k.Journal.Log = k.logGuarded
	}
}

// listeners are the arguments of SetListeners.
type listeners struct {
	locate func(*def.Fault)
	log    func(event.Event)
}

func (k *Kernel) locateGuarded(f *def.Fault) { _ = k.tell(func() { k.listeners.locate(f) }) }

func (k *Kernel) logGuarded(e event.Event) { _ = k.tell(func() { k.listeners.log(e) }) }

// BeginScript begins a callback of a scripting language, as work of a feature. EndScript must follow.
func (k *Kernel) BeginScript(feature string) {
	k.scripts++
	k.Work.Begin(k.Work.Account(feature))
}

// EndScript ends the innermost such callback, which ran so many instructions of its own.
func (k *Kernel) EndScript(instructions int64) {
	k.scripts--
	k.Work.End(work.Callback + instructions)
}

// catch turns a panic into an error. So many scripts were under way when the callback began.
func (k *Kernel) catch(err *error, scripts int) {
	value := recover()
	if value == nil {
		return
	}
	trace := traceOfPanic()
	for k.scripts > scripts {
		k.EndScript(0)
	}
	*err = &def.Fault{Message: fmt.Sprintf("a Go callback panicked: %v", value), Hint: "return an error instead", Trace: trace}
	if k.caught == nil && k.scripts == 0 {
		k.caught = &caughtPanic{value: value, trace: trace}
	}
}

// HoldPanics keeps the panics of callbacks from the host until ReleasePanics, as a level of Enter does until Leave.
// It is for a change of several steps, which must not stop between two.
func (k *Kernel) HoldPanics() { k.holds++ }

// ReleasePanics undoes HoldPanics. The outermost call panics, if a callback did.
func (k *Kernel) ReleasePanics() {
	k.holds--
	if k.caught != nil {
		k.passOnPanic()
	}
}

// passOnPanic panics with what was caught, unless the world still has something to finish.
func (k *Kernel) passOnPanic() {
	if k.depth > 0 || k.holds > 0 {
		return
	}
	caught := k.caught
	k.caught = nil
	// The callback's frames are off the stack by now. So there are two panics: a crash prints both, with the place in
	// the first, and a host that recovers gets the second, which is the callback's own value.
	defer panic(caught.value)
	panic("a callback panicked in\n" + strings.Join(caught.trace, "\n"))
}

// traceOfPanic lists the calls from the panic that is being recovered out to guard, innermost first.
func traceOfPanic() (trace []string) {
	const ownFrames = 3 // Callers, this function and catch
	var callers [32]uintptr
	count := runtime.Callers(ownFrames, callers[:])
	frames := runtime.CallersFrames(callers[:count])
	for {
		frame, more := frames.Next()
		if !more || strings.HasSuffix(frame.Function, "kernel.(*Kernel).guard") {
			return trace
		}
		if !strings.HasPrefix(frame.Function, "runtime.") {
			trace = append(trace, fmt.Sprintf("%s:%d: %s", frame.File, frame.Line, frame.Function))
		}
	}
}
