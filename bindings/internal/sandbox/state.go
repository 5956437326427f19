// Package sandbox runs Lua 5.1 on gopher-lua: correctly, within limits, and
// with the same results on every machine.
//
//   - Check with [Verify] that the linked gopher-lua is the right one.
//   - Compile source once with [Compile]; any State may then [State.Load] it.
//   - Run a function to its end with [State.Call].
//   - Run one that may wait with [State.NewTask] and [Waiter].
//   - Write Go functions for scripts with [Func], [Raise], [Charge] and [Caller].
//   - Show Go data as a table with [NewProxy].
//   - Find the line of a declared field with [State.Track].
//
// Source goes through package syntax, then package rewrite, then gopher-lua's compiler. It runs on a thread (thread.go) in
// the sandbox's own loop (loop.go), which spends a budget (budget.go). Files whose names end in lib are the standard libraries.
//
// Go functions may use LState.Call and LState.RaiseError. They must not use
// LState.PCall, Resume, Yield or NewThread, which bypass the sandbox's threads.
package sandbox

import (
	"cmp"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/pattern"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Random is the stream behind math.random.
type Random interface {
	Uint64() uint64
	Seed(uint64)
}

// Config describes a State.
type Config struct {
	Limits Limits
	// Random is asked for the stream at each use. Unset, the State has its own.
	Random func() Random
	// Clock gives os.clock and os.time their seconds. Unset, they are 0.
	Clock func() float64
	// Print receives each printed line, without a newline. Unset, it is dropped.
	// The text has each value as tostring gives it, and shown has it as Show does.
	Print func(L *lua.LState, text, shown string)
	// Show, if set, makes a table or a userdata readable in about so many characters. Work is what that took, in small steps.
	Show func(L *lua.LState, v lua.LValue, width int) (text string, work int)
	// Held estimates the bytes that the host keeps for these scripts, toward the memory limit. It may be nil.
	Held func() int64
	// IsPure reports whether random numbers, and assigning to an upvalue or a global, are errors just now. It may be nil.
	IsPure func() bool
	// Port is where a debugger is plugged in. It may be nil.
	Port *Port
	// Host is the initial State.Host.
	Host any
}

// State is one isolated Lua world. One goroutine at a time may use it.
type State struct {
	// A spec is in the middle of a call while its world is copied for a trial. The copy is in none.
	meter   meter        `snapshot:"-"`
	numbers peek.Numbers `snapshot:"-"`
	// Host is for the embedding code.
	Host any

	config      Config
	port        *Port
	root        *lua.LState // runs nothing: threads are made from it and yield to it
	environment *lua.LTable // of chunks from loadstring
	packages    Packages

	current  *thread   `snapshot:"-"`
	idle     []*thread `snapshot:"-"` // ready for reuse
	waiting  []*Task   // those that are suspended, in no order
	caught   *Error    `snapshot:"-"` // the last error that a script caught
	handling *Error    `snapshot:"-"` // the one that a handler of xpcall is running for

	lastCost int64
	memory   memory
	tracker  tracker
	coverage *Coverage `snapshot:"share"` // of a spec, which counts what its trials run

	serials   serials
	patterns  map[patternKey]*pattern.Pattern           `snapshot:"-"`
	relocated map[*lua.FunctionProto]*lua.FunctionProto // from running code to the same code at its latest lines
	// neverLoaded holds the chunks that code has been relocated to, and that have not been loaded since.
	neverLoaded map[*Chunk]bool
	// unfinishedLine is what io.write has been given since the last line was printed.
	unfinishedLine []byte `snapshot:"-"`
}

// rootOptions are the least that gopher-lua accepts without turning to its exported variables.
var rootOptions = lua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: 128}

// New makes a State with the standard libraries. It is a mistake to call it where [Verify] fails.
func New(config Config) *State {
	if err := peek.Init(); err != nil {
		panic("sandbox: New was called without Verify, and gopher-lua differs in " + err.Error())
	}
	config.Limits = config.Limits.resolved()
	if config.Random == nil {
		stream := &ownStream{}
		stream.Seed(0)
		config.Random = func() Random { return stream }
	}
	if config.Clock == nil {
		config.Clock = func() float64 { return 0 }
	}
	if config.Print == nil {
		config.Print = func(*lua.LState, string, string) {}
	}
	s := &State{Host: config.Host, config: config, port: cmp.Or(config.Port, &Port{})}
	s.root = lua.NewState(rootOptions)
	s.root.Options = threadOptions
	s.root.G.MainThread = s.root
	s.environment = s.root.Env
	s.openLibraries()
	return s
}

// ownStream is the random stream of a State whose host gives it none.
type ownStream struct{ rand.PCG }

func (r *ownStream) Seed(seed uint64) { r.PCG.Seed(seed, 0x9e3779b97f4a7c15) }

// Of returns the State that a thread belongs to.
func Of(L *lua.LState) *State { return threadOf(L).state }

// Limits returns the limits in force, in which none is a very large number.
func (s *State) Limits() Limits { return s.config.Limits }

// Globals returns the table of global variables.
func (s *State) Globals() *lua.LTable { return s.root.Env }

// Load returns the chunk as a function of this State.
func (s *State) Load(c *Chunk) *lua.LFunction {
	if s.coverage != nil {
		s.coverage.include(c)
	}
	delete(s.neverLoaded, c)
	return s.root.NewFunctionFromProto(c.program.Functions[0])
}

// Call runs fn to its end on a budget of its own. The error is an *Error.
// A Go function that a script has called may use Call on any State.
func (s *State) Call(b Budget, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if tracer := s.port.Tracer; tracer != nil {
		tracer.enter(s, nil)
	}
	outer := s.beginBudget(b)
	t := s.takeThread(callRole)
	err := t.start(fn, args)
	var results []lua.LValue
	if err == nil {
		results = append(results, t.results()...)
		s.recycle(t)
	}
	err = s.endBudget(outer, err)
	if tracer := s.port.Tracer; tracer != nil {
		tracer.leave(false)
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}

// Func wraps a Go function as a value that every State may share, and so may their copies. It must capture nothing of a game.
func Func(fn lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: fn}
}

// Method is [Func] for a method value whose receiver belongs to one game. A copy of the State has a copy of the receiver.
func Method(fn lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: fn, Upvalues: []*lua.Upvalue{}}
}

// isShared reports whether a function came from [Func].
func isShared(fn *lua.LFunction) bool { return fn.IsG && fn.Upvalues == nil }
