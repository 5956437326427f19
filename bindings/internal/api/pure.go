package api

import lua "github.com/yuin/gopher-lua"

// A pure function is called for displays as well as for rules, so a game must go the same however often it runs. The world
// refuses its changes, cues and cameras. The rest is here and in the sandbox: random numbers, and assignments outside it.

// purity says what is true of the pure function that is running, and of all that it calls, in any script.
type purity struct {
	running bool
	// forDisplay is set if the call must leave no trace at all: no event, and no function switched off.
	forDisplay bool
	// printed is nil unless the call is the debugger's, and then gathers what it prints.
	printed *[]string
}

func (s *Script) isPure() bool { return s.Host.pure.running }

// notifyPurely is notify for a pure function.
func (s *Script) notifyPurely(forDisplay bool, fn lua.LValue, args ...lua.LValue) error {
	if s.switchedOff(fn) != nil {
		return nil
	}
	_, err := s.callPurely(forDisplay, fn, args...)
	return err
}

// callPurely is call for a pure function.
func (s *Script) callPurely(forDisplay bool, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	host := s.Host
	outer := host.pure
	host.pure = purity{running: true, forDisplay: forDisplay || outer.printed != nil, printed: outer.printed}
	defer func() { host.pure = outer }()
	return s.call(fn, args...)
}
