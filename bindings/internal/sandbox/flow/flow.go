// Package flow finds what a script's callbacks would do, without running them.
//
// It starts from the callbacks of a script that has loaded, and reads their instructions in order, with the real
// values of their upvalues and globals. So it follows a table through aliases, modules, parameters and methods, and
// never visits code that only loading ran. It ignores branches: a variable holds what was last assigned above.
//
// [Explore] does only that, and is quick enough for each start of a game. [FindCalls] also follows strings, the tables
// that functions make, and both sides of a branch.
package flow

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// Observer hears what is found, perhaps more than once.
type Observer interface {
	// Change hears of a change to a table that was made while a file loaded. The name is how the code reached it.
	Change(at sandbox.Position, name string)
	// Call hears of a call of a Go function. Given counts the arguments, with any self, up to the last that may not be nil.
	Call(at sandbox.Position, function *lua.LFunction, given int)
	// MethodCall is Call for a method of an object that is not known.
	MethodCall(at sandbox.Position, name string, given int)
	Loader
}

// Loader knows the modules of a script.
type Loader interface {
	// Module returns what a call of a Go function with a constant string would load, if the function is require:
	// the module's value if it has loaded, or else its code. Either may be nil.
	Module(at sandbox.Position, function *lua.LFunction, name string) (lua.LValue, *sandbox.Chunk)
}

// These bound the work for one script. What lies beyond them goes unreported.
const (
	mostSteps = 2_000_000
	mostDepth = 50
	// mostArguments is how many of a call's arguments are followed into the function.
	mostArguments = 8
)

// explorer is one run of [Explore].
type explorer struct {
	observer Observer
	guesses  map[lua.LValue]*guess
	modules  map[*sandbox.Chunk]*guess
	results  map[visit]*guess
	// queue holds the functions that play can reach, and queued those that it has ever held.
	queue  []*function
	queued map[*function]bool
	steps  int
	depth  int
	// search is nil unless this is a run of [FindCalls].
	search *search
}

// visit is a function with what is known of its arguments. Each is read once.
type visit struct {
	function  *function
	arguments [mostArguments]*guess
	loading   bool
	protected bool
}

// Explore reads some callbacks and all that they can call.
// It changes nothing in the script, which must not run meanwhile.
func Explore(callbacks []lua.LValue, observer Observer) {
	newExplorer(observer).explore(callbacks)
}

func newExplorer(observer Observer) *explorer {
	return &explorer{
		observer: observer,
		guesses:  map[lua.LValue]*guess{},
		modules:  map[*sandbox.Chunk]*guess{},
		results:  map[visit]*guess{},
		queued:   map[*function]bool{},
	}
}

func (x *explorer) explore(callbacks []lua.LValue) {
	for _, callback := range callbacks {
		g := x.guessOf(callback)
		x.reach(g)
		for _, table := range g.orEmpty().tables {
			x.reach(x.guessOf(event(table, "__call")))
		}
	}
	x.readQueue()
}

func (x *explorer) readQueue() {
	for len(x.queue) > 0 {
		next := x.queue[0]
		x.queue = x.queue[1:]
		x.enter(next, nil, false)
	}
}

// reach notes that play has got hold of a value. If that is a function, something may call it.
func (x *explorer) reach(g *guess) {
	for _, f := range g.orEmpty().functions {
		if f.proto != nil && !x.queued[f] {
			x.queued[f] = true
			x.queue = append(x.queue, f)
		}
	}
}

// enter reads a Lua function, and returns its first result.
func (x *explorer) enter(fn *function, arguments []slot, loading bool) *guess {
	arguments = arguments[:min(len(arguments), int(fn.proto.NumParameters), mostArguments)]
	key := visit{function: fn, loading: loading}
	if x.search != nil {
		key.protected = x.search.protected
		if x.search.reading[fn.proto] {
			return nil // each round of a recursion could make new arguments, without end
		}
	}
	for i, argument := range arguments {
		key.arguments[i] = argument.guess
	}
	result, visited := x.results[key]
	if visited || x.depth == mostDepth || x.steps > mostSteps {
		return result
	}
	x.results[key] = nil // for a function that calls itself
	f := &frame{explorer: x, function: fn, loading: loading}
	for i, argument := range arguments {
		f.set(i, slot{guess: argument.guess, name: argument.name})
	}
	x.depth++
	if x.search != nil {
		x.results[key] = f.readForSearch()
	} else {
		x.results[key] = f.read()
	}
	x.depth--
	return x.results[key]
}
