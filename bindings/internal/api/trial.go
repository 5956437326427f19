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
}

// runEach returns the list of results, and what they took of an allowance.
func (t *trial) runEach(given allowance) (results *lua.LTable, spent allowance) {
	began := time.Now()
	t.deadline = began.Add(given.time)
	count := len(t.request.choices)
	results = value.List(t.request.choices, func(lua.LValue) lua.LValue { return lua.LFalse })
	// Trying only some of the choices would favour those.
	if needed := int64(count) * t.copyCost; needed > given.ticks {
		t.reportLimit(sandbox.LimitTrialTicks,
			"a copy of the game for each choice of wait.trials takes %d ticks, and its share of the limit is %d", needed, given.ticks)
		return results, spent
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
	}
	return results, allowance{ticks: given.ticks - b.left.ticks, bytes: given.bytes - b.left.bytes, time: time.Since(began)}
}

// isLate reports, also as a fault, that the request has had its time. Like any limit on time, it makes the game unrepeatable.
func (t *trial) isLate() bool {
	if time.Now().Before(t.deadline) {
		return false
	}
	t.home.Unrepeatable = true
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
		const format = "the trial of choice %d was stopped at its share of the limit, %d ticks"
		t.reportLimit(sandbox.LimitTrialTicks, format, t.choice+1, t.share.ticks)
	}
}

// ticks returns what the attempt counts as so far.
func (t *trial) ticks() int64 {
	if t.game == nil {
		return t.copyCost
	}
	return t.copyCost + t.steps + (t.game.instructions-t.instructionsBefore)/instructionsPerTick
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
	t.game.trials = trials{isCopy: true}
	for i, other := range requests {
		if i != t.place {
			other.refuse("nested")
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
	t.home.World.Report(&told)
}

// reportLimit tells the real game that the request has met the limit of a flag.
func (t *trial) reportLimit(flag, format string, args ...any) {
	t.home.World.Report(&def.Fault{
		Origin:  *t.request.at,
		Message: fmt.Sprintf(format, args...),
		Hint:    "try fewer choices or seconds, spread them over more ticks, or raise the limit with --" + flag,
	})
}
