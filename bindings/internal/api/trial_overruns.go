package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// A bot asks for trials in a loop. If they all run into a limit, it would spend that limit in every tick for nothing, and so stall
// the game. Like a callback that spends its budget, it is switched off.

// mostOverruns is how many times running that takes. Once may be a moment at which too many bots thought together.
const mostOverruns = 3

// thinker is a call of wait.trials with some function. All closures of the function count as one.
type thinker struct {
	at *def.Origin
	// try is nil for a function that is not written in Lua.
	try *lua.FunctionProto
}

func (r *request) thinker() thinker {
	t := thinker{at: r.at}
	if f, ok := r.fn.(*lua.LFunction); ok {
		t.try = f.Proto
	}
	return t
}

func (r *request) isSwitchedOff() bool { return r.caller.script.overruns[r.thinker()] >= mostOverruns }

// countOverruns follows the trials of some requests that ran together.
func countOverruns(ran []*trial) {
	hasOverrun := map[thinker]bool{}
	hasFinished := map[thinker]bool{}
	for _, t := range ran {
		who := t.request.thinker()
		hasOverrun[who] = hasOverrun[who] || t.stopped > 0
		hasFinished[who] = hasFinished[who] || t.finished > 0
	}

	for _, t := range ran {
		who := t.request.thinker()
		if hasFinished[who] {
			delete(t.request.caller.script.overruns, who)
		} else if hasOverrun[who] {
			t.request.addOverrun()
			hasOverrun[who] = false // many bots with one function count once
		}
	}
}

func (r *request) addOverrun() {
	s := r.caller.script
	if s.overruns == nil {
		s.overruns = map[thinker]int{}
	}
	s.overruns[r.thinker()]++
	if r.isSwitchedOff() {
		s.Host.World.Report(&def.Fault{
			Origin:  *r.at,
			Message: fmt.Sprintf("a limit has stopped every trial of this wait.trials, %d times running", mostOverruns),
			Hint:    "it tries nothing, and gives false for each choice, until " + s.Feature + " reloads",
		})
	}
}
