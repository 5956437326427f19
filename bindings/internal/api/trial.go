package api

import (
	"cmp"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A trial is paid for in ticks. So that the limit bounds its time, a copy of the game and heavy scripts count as ticks too.
const instructionsPerTick = 10_000

func copyCost(entities int) int64 { return 100 + int64(entities)/2 }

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

	// These are for the choice that is being tried, which is counted from 0.
	choice int
	game   *Host
	// result is nil until the function has returned something.
	result any
	ticks  int64
	// instructionsBefore is the count that the copy began with.
	instructionsBefore int64
}

// runEach returns the list of results, and the ticks that it spent of some.
func (t *trial) runEach(ticks int64) (results *lua.LTable, spent int64) {
	count := int64(len(t.request.choices))
	// Trying only some of the choices would favour those.
	isAffordable := count == 0 || ticks/count >= t.copyCost
	if !isAffordable {
		t.reportLimit(fmt.Sprintf("wait.trials has %d choices, and its share of the limit has room to copy the game %d times",
			count, max(ticks, 0)/t.copyCost))
	}

	results = value.NewTable(int(count), 0)
	for i := range count {
		var result lua.LValue = lua.LFalse
		if isAffordable {
			t.choice = int(i)
			spent += t.run((ticks - spent) / (count - i))
			result = t.resultAtHome()
		}
		sandbox.RawSet(results, lua.LNumber(i+1), result)
	}
	return results, spent
}

// run tries one choice within some ticks, and returns how many it spent.
func (t *trial) run(limit int64) (spent int64) {
	t.result = nil
	t.ticks = t.copyCost
	// A world passes on the panic of a Go callback once it has reported that as a fault. The real game must not get it too.
	defer func() {
		if cause := recover(); cause != nil {
			t.report(&def.Fault{Origin: *t.request.at, Message: fmt.Sprint("a Go callback panicked: ", cause)})
			t.result = nil
			spent = limit
		}
	}()

	task, err := t.begin()
	if err != nil {
		t.report(&def.Fault{Origin: *t.request.at, Message: err.Error()})
		return t.ticks
	}
	t.play(task, limit)
	t.home.Unrepeatable = t.home.Unrepeatable || t.game.Unrepeatable
	return t.spent()
}

func (t *trial) spent() int64 {
	return t.ticks + (t.game.instructions-t.instructionsBefore)/instructionsPerTick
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
			other.answer(lua.LNil, lua.LString("nested"))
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
	t.result = result
	return nil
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

// play steps the copy until the task ends, its seconds are over, or it has spent some ticks.
func (t *trial) play(task def.TaskHandle, limit int64) {
	w := t.game.World
	// Time is in whole microseconds, as it is for a wait. So wait(5) ends within five seconds.
	micros := func(seconds float64) float64 { return math.Round(float64(seconds * 1e6)) }
	end := micros(w.Time()) + micros(t.request.seconds)

	t.passOnFaults()
	for w.Running(task) && micros(w.Time()) < end {
		if t.spent() >= limit {
			t.reportLimit(fmt.Sprintf("the trial of choice %d was stopped at its share of the limit, %d ticks", t.choice+1, limit))
			return
		}
		t.ticks++
		w.Step()
		t.passOnFaults()
	}
}

func (t *trial) resultAtHome() lua.LValue {
	if t.result == nil {
		return lua.LFalse
	}
	return t.home.Bridge.Fresh(t.result)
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
	told.Message = fmt.Sprintf("in the trial of choice %d: %s", t.choice+1, fault.Message)
	t.home.World.Report(&told)
}

func (t *trial) reportLimit(message string) {
	t.home.World.Report(&def.Fault{
		Origin:  *t.request.at,
		Message: message,
		Hint:    "try fewer choices or seconds, spread them over more ticks, or raise the limit with --" + sandbox.LimitTrialTicks,
	})
}
