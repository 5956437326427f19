package api

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// activity is what a script has been running.
type activity struct {
	// latest is the callback that began last, and depth counts those under way.
	latest lua.LValue
	depth  int
	// overworked is set once the whole script is switched off, for the work that it set off in one tick.
	overworked *def.Fault
}

// begin counts a callback as its feature's work, until end.
func (s *Script) begin(fn lua.LValue) {
	if s.Host.pure.printed == nil {
		s.activity.latest = fn
	}
	s.activity.depth++
	s.Host.World.BeginScript(s.Feature)
}

func (s *Script) end() {
	s.activity.depth--
	s.Host.instructions += s.State.LastCost()
	s.Host.World.EndScript(s.State.LastCost())
}

// call runs a callback that returns something. One that is switched off gives the fault that did it.
func (s *Script) call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if err := s.switchedOff(fn); err != nil {
		return nil, err
	}
	watch := s.Host.Profile.start()
	s.begin(fn)
	results, err := s.State.Call(sandbox.CallBudget, fn, args...)
	watch.stop(s, fn)
	s.end()
	return results, s.failure(fn, err)
}

// notify runs a callback that returns nothing. One that is switched off is passed over.
func (s *Script) notify(fn lua.LValue, args ...lua.LValue) error {
	if s.switchedOff(fn) != nil {
		return nil
	}
	_, err := s.call(fn, args...)
	return err
}

// switchedOff returns the fault for which a callback, or its whole script, is switched off, or nil.
func (s *Script) switchedOff(fn lua.LValue) error {
	if s.activity.overworked != nil {
		return s.activity.overworked
	}
	if f, ok := fn.(*lua.LFunction); ok && len(s.halted) > 0 {
		return s.halted[f.Proto]
	}
	return nil
}

// isOutOfMemory reports whether a function is switched off for the memory limit, which its waiting tasks may be holding.
func (s *Script) isOutOfMemory(fn lua.LValue) bool {
	f, ok := fn.(*lua.LFunction)
	return ok && s.outOfMemory[f.Proto]
}

// failure turns an error of a callback into a fault, and switches off one that spent its budget, time or memory.
func (s *Script) failure(fn lua.LValue, err error) error {
	if err == nil {
		return nil
	}
	if s.activity.overworked != nil {
		return s.activity.overworked // it was stopped in mid-call, and that is already reported
	}
	fault := s.Fault(err)
	e, _ := errors.AsType[*sandbox.Error](err)
	f, isFunction := fn.(*lua.LFunction)
	if isFunction && !f.IsG && e != nil && e.Halted && !s.Host.pure.forDisplay {
		fault.Hint = s.switchedOffHint()
		s.switchOffFunction(f.Proto, fault, e.Limit == sandbox.LimitMemory)
	}
	return fault
}

// switchOffFunction switches off every closure of a function.
func (s *Script) switchOffFunction(proto *lua.FunctionProto, why *def.Fault, forMemory bool) {
	if s.halted == nil {
		s.halted = map[*lua.FunctionProto]error{}
		s.outOfMemory = map[*lua.FunctionProto]bool{}
	}
	s.halted[proto] = why
	if forMemory {
		s.outOfMemory[proto] = true
	}
}

func (s *Script) switchedOffHint() string {
	if s.Host.trials.isCopy {
		return "it is switched off only in that copy of the game"
	}
	return "it is switched off until " + s.Feature + " reloads"
}

// Overworked returns the fault of a feature that has set off too much in one tick.
func Overworked(feature string, limit int64) *def.Fault {
	return &def.Fault{
		Origin: def.Origin{Feature: feature, Kind: "feature", ID: feature},
		Message: fmt.Sprintf("it set off more than its budget of %d instructions in one tick; "+
			"look for timers, tasks or events that each start several more, or raise the limit with --%s",
			limit, sandbox.LimitTickBudget),
		Hint: "all its scripts are switched off until " + feature + " reloads",
	}
}

// SwitchOff stops all of a script for a fault, to which it gives the place of its latest callback.
func (s *Script) SwitchOff(why *def.Fault) {
	if s.activity.latest != nil {
		at := s.Site(s.activity.latest)
		why.File, why.Line = at.File, at.Line
	}
	if s.Host.trials.isCopy {
		why.Hint = s.switchedOffHint()
	}
	s.activity.overworked = why
}

// SwitchOn lets the callbacks that were switched off run again.
func (s *Script) SwitchOn() {
	s.halted = nil
	s.outOfMemory = nil
	s.overruns = nil
	s.activity.overworked = nil
}

// isStopped reports whether a callback is still under way in a script that has been switched off.
func (s *Script) isStopped() bool { return s.activity.overworked != nil && s.activity.depth > 0 }
