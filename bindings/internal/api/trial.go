package api

import (
	"cmp"
	"fmt"
	"math"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// trial runs the choices of one request, each in a copy of the game.
type trial struct {
	// home is the real game's host, and request is one of that game's.
	home    *Host
	request *request
	// place is that of the request among those of a copy.
	place    int
	start    func() (*Host, error)
	stream   string
	copyCost int64

	// deadline is when the request has had its time.
	deadline time.Time
	// Of the choices that were tried, a limit has ended those that are stopped, and the others are finished.
	stopped, finished int
	// instructions counts those of all scripts in their copies.
	instructions int64

	attempt
}

// attempt is the choice that a trial is trying.
type attempt struct {
	// choice is counted from 0.
	choice int
	share  allowance
	game   *Host
	// steps counts the ticks of the copy, and instructionsBefore is the count that it began with.
	steps, instructionsBefore int64
	// result is nil until the function has returned something.
	result      any
	resultBytes int64
	// isStopped is set if a limit has ended it.
	isStopped bool
}

// runEach answers the request, and returns what that took of an allowance.
func (t *trial) runEach(given allowance) (spent allowance) {
	began := time.Now()
	t.deadline = began.Add(given.time)
	count := len(t.request.choices)
	results := t.request.noResults()
	t.request.answer(results)
	// Trying only some of the choices would favour those.
	if needed := int64(count) * t.copyCost; needed > given.ticks {
		t.reportLimit(sandbox.LimitTrialTicks,
			"a copy of the game for each choice of wait.trials takes %d ticks, and its share of the limit is %d", needed, given.ticks)
		return spent
	}

	b := budget{left: given, takers: int64(count)}
	for i := 0; i < count && !t.isLate(); i++ {
		b.spend(func(share allowance) allowance {
			t.attempt = attempt{choice: i, share: share}
			t.run()
			return allowance{ticks: t.ticks(), bytes: t.resultBytes}
		})
		if t.result != nil {
			sandbox.RawSet(results, lua.LNumber(i+1), t.home.Bridge.Fresh(t.result))
		}
		t.endAttempt()
	}
	return allowance{ticks: given.ticks - b.left.ticks, bytes: given.bytes - b.left.bytes, time: time.Since(began)}
}

// endAttempt counts the attempt, and lets go of its copy.
func (t *trial) endAttempt() {
	if t.isStopped {
		t.stopped++
	} else {
		t.finished++
	}
	t.instructions += t.spentInstructions()
	t.attempt = attempt{}
}

// isLate reports, also as a fault, that the request has had its time. Like any limit on time, it makes the game unrepeatable.
func (t *trial) isLate() bool {
	if time.Now().Before(t.deadline) {
		return false
	}
	t.home.Unrepeatable = true
	t.isStopped = true
	t.reportLimit(sandbox.LimitCallTime, "wait.trials ran for longer than its share of the time limit, so the rest of its choices give false")
	return true
}

// run makes the attempt.
func (t *trial) run() {
	// A world passes on the panic of a Go callback once it has reported that as a fault. The real game must not get it too.
	defer func() {
		if cause := recover(); cause != nil {
			t.report(&def.Fault{Origin: *t.request.at, Message: fmt.Sprint("a Go callback panicked: ", cause)})
			t.result = nil
		}
	}()

	task, err := t.begin()
	if err != nil {
		t.report(&def.Fault{Origin: *t.request.at, Message: err.Error()})
		return
	}
	t.play(task)
	t.home.Unrepeatable = t.home.Unrepeatable || t.game.Unrepeatable

	if t.ticks() > t.share.ticks {
		t.result = nil
		t.isStopped = true
		const format = "the trial of choice %d was stopped at its share of the limit, %d ticks"
		t.reportLimit(sandbox.LimitTrialTicks, format, t.choice+1, t.share.ticks)
	}
}

// ticks returns what the attempt counts as so far.
func (t *trial) ticks() int64 {
	return t.copyCost + t.steps + t.spentInstructions()/instructionsPerTick
}

func (t *trial) spentInstructions() int64 {
	if t.game == nil {
		return 0
	}
	return t.game.instructions - t.instructionsBefore
}

// begin copies the game, and starts the function there.
func (t *trial) begin() (task def.TaskHandle, err error) {
	t.game, err = t.start()
	if err != nil {
		return 0, err
	}
	w := t.game.World
	w.Events() // those are the real game's
	t.instructionsBefore = t.game.instructions

	requests := t.game.trials.requests
	t.game.trials = trials{isCopy: true, nestedUntil: map[string]int64{}}
	for i, other := range requests {
		if i != t.place {
			t.game.refuseInCopy(other)
		}
	}

	if err := w.Reseed(w.Random(t.stream).Uint64()); err != nil {
		return 0, err
	}
	own := requests[t.place]
	return w.StartTask(t.body(own), own.at)
}

// body returns that of the task which runs a copy's function for the choice.
func (t *trial) body(r *request) def.Body {
	s := r.caller.script
	resume := s.Body(r.fn)
	returned := lua.LNil
	return func(task *def.Task) (def.Wait, error) {
		if ctx := s.contextOf(task); ctx.coroutine == nil {
			ctx.coroutine = s.State.NewTask(r.fn)
			ctx.coroutine.Host = ctx
			ctx.coroutine.OnReturn = func(results []lua.LValue) { returned = first(results) }
			ctx.answer = &answer{values: []lua.LValue{r.choices[t.choice]}}
		}
		wait, err := resume(task)
		if err != nil && s.switchedOff(r.fn) != nil {
			t.isStopped = true
		}
		if returned != lua.LNil {
			err = t.keepResult(s, r.fn, returned)
		}
		return wait, err
	}
}

// keepResult takes what the function has returned as plain data, before the copy goes on.
func (t *trial) keepResult(s *Script, fn, returned lua.LValue) error {
	var result any
	var bad *value.NotPlain
	// A large result is paid for like any other copy of a table.
	_, err := s.call(sandbox.Func(func(L *lua.LState) int {
		result, bad = s.Host.Bridge.Copy(L, returned)
		return 0
	}))
	if err != nil {
		return err
	}
	if bad != nil {
		return s.badResult(fn, fmt.Errorf("its result%s %s", bad.Path, bad.Problem))
	}
	if made := t.findMade(result, map[*plain.Table]bool{}); made != nil {
		const format = "its result has a handle to the %s that it made, which the real game lacks; return numbers or names instead"
		return s.badResult(fn, fmt.Errorf(format, plain.TypeName(made)))
	}
	if bytes := value.Bytes(result); bytes <= t.share.bytes {
		t.result = result
		t.resultBytes = bytes
		return nil
	}
	const format = "its result is larger than its share of the memory limit, %d bytes; return a score, or raise the limit with --%s"
	return s.badResult(fn, fmt.Errorf(format, t.share.bytes, sandbox.LimitMemory))
}

// findMade returns a handle within plain data that is of something the real game has not made, or nil.
func (t *trial) findMade(data any, seen map[*plain.Table]bool) plain.Handle {
	if handle, ok := data.(plain.Handle); ok && !t.home.World.Issued(handle) {
		return handle
	}
	table, ok := data.(*plain.Table)
	if !ok || seen[table] {
		return nil
	}
	seen[table] = true
	for key, item := range table.All() {
		if made := cmp.Or(t.findMade(key, seen), t.findMade(item, seen)); made != nil {
			return made
		}
	}
	return nil
}

// play steps the copy until the task ends, its seconds are over, or it has passed a limit.
func (t *trial) play(task def.TaskHandle) {
	w := t.game.World
	// Time is in whole microseconds, as it is for a wait. So wait(5) ends within five seconds.
	micros := func(seconds float64) float64 { return math.Round(float64(seconds * 1e6)) }
	end := micros(w.Time()) + micros(t.request.seconds)

	t.passOnFaults()
	for w.Running(task) && micros(w.Time()) < end && t.ticks() <= t.share.ticks && !t.isLate() {
		t.steps++
		w.Step()
		t.passOnFaults()
	}
}

// passOnFaults reads the copy's events, of which only the faults reach the real game.
func (t *trial) passOnFaults() {
	for _, e := range t.game.World.Events() {
		if fault, ok := e.Detail.(*def.Fault); ok && e.Kind == event.Fault {
			t.report(fault)
		}
	}
}

// report tells the real game of a fault in a copy. Its message differs, or it would hide the same fault in the real game.
func (t *trial) report(fault *def.Fault) {
	told := *fault
	asker := ""
	if fault.Feature != t.request.at.Feature {
		asker = " that " + t.request.at.Feature + " asked for"
	}
	told.Message = fmt.Sprintf("in the trial of choice %d%s: %s", t.choice+1, asker, fault.Message)
	if told.Hint == "" && t.hasJustRefused(fault.Feature) {
		told.Hint = `in a copy, wait.trials returns nil and "nested", so check its result before you use it`
	}
	t.home.World.Report(&told)
}

// hasJustRefused reports whether a feature's own wait.trials has returned nil in this tick of the copy.
func (t *trial) hasJustRefused(feature string) bool {
	if t.game == nil {
		return false
	}
	tick, isRefused := t.game.trials.nestedUntil[feature]
	return isRefused && tick == t.game.World.Tick()
}

// reportLimit tells the real game that the request has met the limit of a flag.
func (t *trial) reportLimit(flag, format string, args ...any) {
	t.home.World.Report(&def.Fault{
		Origin:  *t.request.at,
		Message: fmt.Sprintf(format, args...),
		Hint: "all the trials that " + t.request.at.Feature + " asks for in a tick count together, so try fewer choices or seconds, " +
			"spread them over more ticks, or raise the limit with --" + flag,
	})
}
