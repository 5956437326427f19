package loader

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// ConsoleID is the file that the console's lines are in, and the feature that they run as unless they are given one.
const ConsoleID = "console"

// Eval runs an expression or some statements between two ticks, with some entities as globals, and returns the results as text.
// It runs inside an active feature, or in the console's own script if the feature is empty.
func (s *Session) Eval(feature, code string, entities map[string]def.Entity) ([]string, *def.Fault) {
	var script *api.Script
	var globals *lua.LTable
	if feature == "" {
		script = s.consoleScript()
		globals = script.State.Globals()
	} else {
		d := s.running.byID[feature]
		if d == nil || d.Script.Spec {
			return nil, s.cannotEnter(feature)
		}
		script = d.Script
		globals = s.globalsWithin(script)
	}
	for _, name := range sortedKeys(entities) {
		globals.RawSetString(name, s.host.Bridge.Entity(entities[name]))
	}

	results, err := s.evaluate(script, globals, code)
	if err == nil {
		return results, nil
	}
	f := script.Fault(err)
	s.running.catalog.Annotate(f)
	if f.File == ConsoleID {
		Quote(f, &File{Data: []byte(code)})
	}
	return nil, f
}

// consoleScript returns the console's own script, whose globals last as long as the game.
func (s *Session) consoleScript() *api.Script {
	if s.console == nil {
		c := s.running.catalog
		s.console = c.Prepare(ConsoleID, ConsoleID, &Source{}, s.host, c.Limits)
		s.console.Script.Phase = api.Playing
		s.console.Script.Console = true
	}
	return s.console.Script
}

// globalsWithin returns the globals of one line inside a feature. They read and write the feature's own, which so
// never get the names that the console adds.
func (s *Session) globalsWithin(script *api.Script) *lua.LTable {
	own := script.State.Globals()
	events := value.NewTable(0, 2)
	events.RawSetString("__index", own)
	events.RawSetString("__newindex", own)
	globals := value.NewTable(0, 3)
	globals.Metatable = events

	// A feature mostly keeps its state in a local, which a line cannot reach.
	if own.RawGetString("state") == lua.LNil && s.World.State(script.Feature) != nil {
		globals.RawSetString("state", script.StateTable())
	}
	return globals
}

// cannotEnter returns the fault of a line for a feature that is not active.
func (s *Session) cannotEnter(feature string) *def.Fault {
	installed := s.running.catalog.IDs()
	if slices.Contains(installed, feature) {
		return &def.Fault{
			Message: fmt.Sprintf("the console cannot run inside %s, which is not active", feature),
			Hint:    fmt.Sprintf("turn it on with world:activate_feature(%q), or run with --with %s", feature, feature),
		}
	}
	active := without(s.World.Features(), func(id string) bool { return !slices.Contains(installed, id) })
	f := &def.Fault{
		Message: fmt.Sprintf("the console cannot run inside %.60q, since no such feature is installed", feature),
		Hint:    "the active features are " + strings.Join(active, ", "),
	}
	if meant := def.Suggest(feature, installed); meant != "" {
		f.Hint = didYouMean(meant) + " " + f.Hint
	}
	return f
}

// compileLine compiles code as an expression if it is one, and otherwise as statements.
func compileLine(code string, limits sandbox.Limits) (*sandbox.Chunk, error) {
	chunk, err := sandbox.Compile(ConsoleID, []byte("return "+code), limits)
	if err != nil {
		return sandbox.Compile(ConsoleID, []byte(code), limits)
	}
	return chunk, nil
}

// IsUnfinished reports whether some code is only the start of an expression or of statements.
func (s *Session) IsUnfinished(code string) bool {
	endsEarly := false
	for _, prefix := range []string{"return ", ""} {
		// The newline ends a short string that lacks its quote, which no later line could mend.
		_, err := sandbox.Compile(ConsoleID, []byte(prefix+code+"\n"), s.running.catalog.Limits)
		if err == nil {
			return false
		}
		message := api.Fault(err).Message
		if strings.HasSuffix(message, "near '<eof>'") || strings.HasPrefix(message, "unfinished long ") {
			endsEarly = true
		}
	}
	return endsEarly
}

func (s *Session) evaluate(script *api.Script, globals *lua.LTable, code string) (results []string, err error) {
	chunk, err := compileLine(code, s.running.catalog.Limits)
	if err != nil {
		return nil, err
	}
	line := script.State.Load(chunk)
	line.Env = globals
	values, err := script.State.Call(sandbox.CallBudget, line)
	if err != nil {
		return nil, err
	}

	result := resultInFeature
	if globals == script.State.Globals() {
		result = s.resultInConsole
	}
	// A value's __tostring is a script too, and so needs a budget.
	_, err = script.State.Call(sandbox.CallBudget, sandbox.Func(func(L *lua.LState) int {
		for _, v := range values {
			results = append(results, result(L, v))
		}
		return 0
	}))
	return results, err
}

// resultInFeature takes no serial number, so looking at a feature's table does not change what its tostring gives later.
func resultInFeature(L *lua.LState, v lua.LValue) string {
	text := ""
	if sandbox.HasToString(v) {
		text = sandbox.ToString(L, v)
	}
	return api.Of(L).ShowResult(v, text)
}

// resultInConsole pays to copy a value, and calls tostring on what is no plain data. Recorded games depend on both.
func (s *Session) resultInConsole(L *lua.LState, v lua.LValue) string {
	text := ""
	if data, unfit := s.host.Bridge.Copy(L, v); unfit != nil || data == nil {
		text = sandbox.ToString(L, v)
	}
	return api.Of(L).ShowResult(v, text)
}
