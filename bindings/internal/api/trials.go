package api

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// To the world, a task that calls wait.trials only waits for the next tick. Before that comes, the game is copied for each
// choice, and the results are left with the task. This file has the requests, and trial.go what happens in one copy.

// trials is what a host knows of wait.trials.
type trials struct {
	// requests are those that have yet to run.
	requests []*request
	// begun counts the requests that have run since a tick.
	tick  int64
	begun int
	// isCopy is set in the game of a trial.
	isCopy bool
	// nestedUntil holds, for a copy, the tick in which each feature hears its latest "nested".
	nestedUntil map[string]int64
}

// request is one call of wait.trials.
type request struct {
	caller  *context
	at      *def.Origin
	choices []lua.LValue
	fn      lua.LValue
	seconds float64
}

// answer is what a task goes on with. Its values are nil until they are known.
type answer struct{ values []lua.LValue }

func (r *request) answer(values ...lua.LValue) { r.caller.answer.values = values }

func (r *request) refuse(reason string) { r.answer(lua.LNil, lua.LString(reason)) }

// refuseInCopy answers a request that is not the copy's own. Even that takes until the next tick, or a bot that asks in a loop
// would spin in the trials of others.
func (h *Host) refuseInCopy(r *request) {
	r.refuse("nested")
	h.trials.nestedUntil[r.at.Feature] = h.World.Tick() + 1
}

// noResults returns a list with false for each choice.
func (r *request) noResults() *lua.LTable {
	return value.List(r.choices, func(lua.LValue) lua.LValue { return lua.LFalse })
}

func describeTrials() *Member {
	m := Function("trials(choices: any[], try: function, options?: TrialOptions): any[]?, string?",
		"Calls `try` with each choice, as a task in a copy of the game. In the next tick it returns their results, with "+
			"`false` for one that gave none in time; or nil and `nested` or `unsupported`.",
		askForTrials)
	m.waits = true
	return m
}

func askForTrials(c Call) int {
	c.world() // raises an error where there is none
	r := &request{
		caller:  sandbox.TaskOf(c.L).Host.(*context),
		at:      c.origin(c.L),
		choices: c.list(1),
		fn:      c.function(2),
		seconds: kinds.DefaultTrialSeconds,
	}
	if seconds := c.options(3, kinds.TrialOptions).Optional("seconds"); seconds != nil {
		r.seconds = *seconds
	}
	c.charge(spawnCost)

	r.caller.wait = def.Wait{For: def.WaitTime}
	r.caller.answer = &answer{}
	switch {
	case c.Host.trials.isCopy:
		c.Host.refuseInCopy(r)
	case r.isSwitchedOff():
		r.answer(r.noResults())
	default:
		c.Host.trials.requests = append(c.Host.trials.requests, r)
	}
	return sandbox.Suspend
}

// list returns the items of an argument that is a list, and charges for each.
func (c Call) list(i int) (items []lua.LValue) {
	table, ok := c.Arg(i).(*lua.LTable)
	if !ok {
		c.Reject(i, "a list")
	}
	for key, item := range value.Pairs(c.L, table) {
		c.charge(1)
		if key != lua.LNumber(len(items)+1) {
			sandbox.Raise(c.L, "%s: %s must be a list without gaps or names, but it has %s as a key",
				c.member.label, c.param(i), value.Describe(key))
		}
		items = append(items, item)
	}
	return items
}

// RefuseInTrial raises an error in a trial. It is for what would reach past the copy of the game.
func (c Call) RefuseInTrial() {
	if c.Host.trials.isCopy {
		sandbox.Raise(c.L, "%s cannot be used in a trial; use wait, and return what the test is to check", c.member.label)
	}
}

// RunTrials answers the requests that are waiting. The world must be between two ticks.
func (h *Host) RunTrials() {
	if len(h.trials.requests) == 0 {
		return
	}
	h.trials.requests = slices.DeleteFunc(h.trials.requests, func(r *request) bool { return !h.World.Running(r.caller.Handle) })
	slices.SortFunc(h.trials.requests, func(a, b *request) int { return cmp.Compare(a.caller.Handle, b.caller.Handle) })
	if len(h.trials.requests) > 0 {
		h.answerRequests()
	}
}

func (h *Host) answerRequests() {
	// In a profile, the first request also pays for the snapshot.
	began := time.Now()
	// The copies find their request by its place in the list, so it is taken only once they have it.
	start, err := h.Features.Fork()
	requests := h.trials.requests
	h.trials.requests = nil
	if err != nil {
		for _, r := range requests {
			r.refuse("unsupported")
			r.caller.script.Warn(&def.Fault{Origin: *r.at, Message: "wait.trials cannot copy the game: " + err.Error()})
		}
		return
	}

	budgets := budgetsOf(requests)
	copyCost := copyCost(len(h.World.Find(nil)))
	ran := make([]*trial, len(requests))
	for i, r := range requests {
		t := &trial{home: h, request: r, place: i, start: start, stream: h.nextTrialStream(), copyCost: copyCost}
		budgets[r.at.Feature].spend(t.runEach)
		h.Profile.addTrials(t, began)
		began = time.Now()
		ran[i] = t
	}
	countOverruns(ran)
}

// nextTrialStream names the random stream that seeds the trials of the next request. No feature can have that name.
func (h *Host) nextTrialStream() string {
	if h.trials.tick != h.World.Tick() {
		h.trials.tick = h.World.Tick()
		h.trials.begun = 0
	}
	h.trials.begun++
	return fmt.Sprintf("trial %d of tick %d", h.trials.begun, h.trials.tick)
}
