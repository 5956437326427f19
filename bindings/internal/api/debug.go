package api

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Debugger follows the scripts of a host, and its world.
type Debugger interface {
	runtime.Probe
	// Tracer returns its hold on the scripts.
	Tracer() *sandbox.Tracer
	// Follow hears of the host that it follows from now on. That may not have its world yet.
	Follow(*Host)
	// Logged hears each Log event as it happens.
	Logged(*event.Event)
	// Faulted hears of an error that no script has caught. The calls are those that it ended, innermost first.
	Faulted(fault *def.Fault, calls []sandbox.Activation)
}

// Debug has a debugger, unless that is nil, follow the host's scripts. If the host has no world yet, call it again once it has.
func (h *Host) Debug(d Debugger) {
	if d == nil {
		return
	}
	h.Debugger = d
	h.port.Tracer = d.Tracer()
	if h.World != nil {
		h.World.SetProbe(d)
	}
	d.Follow(h)
}

// tellDebugger passes on a fault, unless the debugger's own expression has caused it.
func (h *Host) tellDebugger(fault *def.Fault, calls []sandbox.Activation) {
	if h.Debugger != nil && h.pure.printed == nil {
		h.Debugger.Faulted(fault, calls)
	}
}

// Look calls a function for the debugger, and returns its results and the lines that it printed. It leaves no trace in the game,
// and whatever would change that is an error.
func (s *Script) Look(fn lua.LValue, args ...lua.LValue) (results []lua.LValue, printed []string, err error) {
	host := s.Host
	defer s.setAside()()
	host.pure = purity{running: true, forDisplay: true, printed: &printed}
	host.Profile = nil
	if s.Phase == Loading {
		s.Phase = Playing // or it could declare things
	}

	call := func() { results, err = s.State.Look(fn, args...) }
	if host.World == nil {
		call()
		return results, printed, err
	}
	tooDeep := host.World.Look(call)
	return results, printed, cmp.Or(tooDeep, err)
}

// setAside returns the function that puts back what a look changes or counts.
func (s *Script) setAside() (restore func()) {
	host := s.Host
	phase := s.Phase
	pure := host.pure
	profile := host.Profile
	instructions := host.instructions
	return func() {
		s.Phase = phase
		host.pure = pure
		host.Profile = profile
		host.instructions = instructions
	}
}

// TaskOf returns what the runtime knows of a script's task, as it was at its start.
func TaskOf(t *sandbox.Task) *def.Task { return &t.Host.(*context).Task }

// Properties returns the names that a userdata can be read by, if it is an object of the API: those of its class in the order
// of the reference, and then a ctx's own.
func Properties(v lua.LValue) (names []string) {
	u, ok := v.(*lua.LUserData)
	if !ok {
		return nil
	}
	for _, o := range Objects() {
		for _, m := range o.Members {
			if o.metatable == u.Metatable && !m.IsFunction() {
				names = append(names, m.Name)
			}
		}
	}
	if ctx, ok := u.Value.(*context); ok {
		names = append(names, slices.Sorted(maps.Keys(ctx.own))...)
	}
	return names
}
