package flow

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// Script is what [FindCalls] reads.
type Script struct {
	Callbacks []lua.LValue
	// Chunks are all of its code, for the functions that no callback is seen to reach.
	Chunks  []*sandbox.Chunk
	Globals *lua.LTable
}

// Call is a call of a Go function, or of a method of an object that is not one of the script's known tables.
type Call struct {
	At sandbox.Position
	// Either Function or Method is set.
	Function *lua.LFunction
	Method   string
	// Arguments begin with any self. They are valid only until the listener returns.
	Arguments []Value

	// IsOnGame is set if a method's object came from the game. Otherwise it might be one of the script's own.
	IsOnGame bool
	// IsProtected is set within pcall and xpcall.
	IsProtected bool
	// IsUnreached is set in a function that no callback is seen to call.
	IsUnreached bool
	// FollowsComparison is set once the function has compared a value with a string, as one does that sorts names by kind.
	FollowsComparison bool
}

// Listener hears of calls, perhaps more than once.
type Listener interface {
	// Hear reports whether the call may be one of the game's.
	Hear(Call) bool
	Loader
}

// search is what a run of [FindCalls] adds to an explorer.
type search struct {
	listener Listener
	// game is the guess for all that comes from the game.
	game     *guess
	literals map[literalPlace]*guess
	// reassigned holds the variables that an inner function assigns to, which are therefore no constants.
	reassigned map[variable]bool
	// reading has each function that has been read, and is true while it is.
	reading   map[*lua.FunctionProto]bool
	closures  []*function
	callbacks map[*lua.FunctionProto]bool
	methods   map[string]bool

	protected, unreached bool
}

// variable stands for all the variables of a name in a file.
type variable struct{ file, name string }

// FindCalls tells a listener of the calls that a script may make in play, with the strings in their arguments. It returns
// the names under which the script's own tables have functions, apart from its callbacks.
// It changes nothing in the script, which must not run meanwhile.
func FindCalls(script Script, listener Listener) (methods map[string]bool) {
	x := newExplorer(deaf{listener})
	x.search = &search{
		listener:   listener,
		game:       &guess{isOfGame: true},
		literals:   map[literalPlace]*guess{},
		reassigned: reassignedIn(script.Chunks),
		reading:    map[*lua.FunctionProto]bool{},
		callbacks:  map[*lua.FunctionProto]bool{},
		methods:    map[string]bool{},
	}
	for _, callback := range script.Callbacks {
		x.enterFromGame(x.guessOf(callback))
	}
	x.explore(script.Callbacks)

	x.steps = 0
	x.search.unreached = true
	for _, chunk := range script.Chunks {
		x.enter(&function{proto: chunk.Functions()[0], globals: script.Globals}, nil, true)
	}
	// Reading a closure may add more of them.
	for len(x.search.closures) > 0 {
		next := x.search.closures[0]
		x.search.closures = x.search.closures[1:]
		if _, isRead := x.search.reading[next.proto]; !isRead {
			x.enter(next, nil, false)
		}
	}
	return x.search.methods
}

// deaf is the [Observer] of a search, which has its listener instead.
type deaf struct{ Loader }

func (deaf) Change(sandbox.Position, string)            {}
func (deaf) Call(sandbox.Position, *lua.LFunction, int) {}
func (deaf) MethodCall(sandbox.Position, string, int)   {}

func reassignedIn(chunks []*sandbox.Chunk) map[variable]bool {
	reassigned := map[variable]bool{}
	for _, chunk := range chunks {
		for _, proto := range chunk.Functions() {
			for _, word := range proto.Code {
				i := peek.Instruction(word)
				if i.Op() == lua.OP_SETUPVAL && i.B() < len(proto.DbgUpvalues) {
					reassigned[variable{file: proto.SourceName, name: proto.DbgUpvalues[i.B()]}] = true
				}
			}
		}
	}
	return reassigned
}

// enterFromGame reads the functions that a value may be, as the game would call them.
func (x *explorer) enterFromGame(callback *guess) {
	for _, fn := range callback.orEmpty().functions {
		if fn.proto == nil {
			continue
		}
		arguments := x.fromGame()
		// An export may be a method of the script's too, and then its self is the script's own table.
		if slices.ContainsFunc(rewrite.InfoOf(fn.proto).Sites, isOnSelf) {
			arguments[0] = slot{}
		} else {
			x.search.callbacks[fn.proto] = true
		}
		x.enter(fn, arguments, false)
	}
}

// isOnSelf reports whether an instruction, which may have no site, works on a variable named self.
func isOnSelf(site *rewrite.Site) bool {
	return site != nil && len(site.Operands) > 0 && site.Operands[0].Name == "self" && site.Operands[0].Kind != "field"
}

// fromGame returns as many of the game's values as a function can use.
func (x *explorer) fromGame() []slot {
	return slices.Repeat([]slot{{guess: x.search.game}}, mostArguments)
}

// report tells the listener of a call, if this is a search. It returns the results, or nil unless they are the game's.
func (f *frame) report(call Call, arguments []slot) []slot {
	if f.search == nil || f.loading {
		return nil
	}
	if call.Method != "" && !call.IsOnGame && isOnSelf(rewrite.InfoOf(f.proto).Sites[f.pc]) {
		return nil
	}
	call.At = f.at()
	call.IsProtected = f.search.protected
	call.IsUnreached = f.search.unreached
	call.FollowsComparison = f.hasCompared
	for _, argument := range arguments {
		call.Arguments = append(call.Arguments, Value{Variable: argument.name, x: f.explorer, guess: argument.guess})
	}
	if !f.search.listener.Hear(call) || call.Method != "" && !call.IsOnGame {
		return nil
	}
	for _, argument := range arguments {
		f.enterFromGame(argument.guess)
	}
	return f.fromGame()
}

// searchUpvalue takes a string in an upvalue for a constant, unless some function assigns to the variable.
func (f *frame) searchUpvalue(index int) slot {
	held := f.heldUpvalue(index)
	texts := held.guess.orEmpty().texts
	switch {
	case len(texts) == 0:
		return held
	case f.search.reassigned[variable{file: f.proto.SourceName, name: f.proto.DbgUpvalues[index]}]:
		held.guess = held.guess.withTexts(Possible)
	case f.value != nil:
		held.guess = &guess{texts: []Text{{Value: texts[0].Value, Certainty: Certain}}}
	}
	return held
}
