package loader

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// consoleID is the feature that the console's lines run as.
const consoleID = "console"

// Result is one result of a line, as the console shows it and as world:console gives it.
type Result struct{ Shown, InSpecs string }

// Eval runs an expression or some statements between two ticks, and returns the results as text. The
// entities become globals first. Globals last from one call to the next.
func (s *Session) Eval(code string, entities map[string]def.Entity) ([]Result, *def.Fault) {
	c := s.running.catalog
	if s.console == nil {
		s.console = c.Prepare(consoleID, consoleID, &Source{}, s.host, c.Limits)
		s.console.Script.Phase = api.Playing
	}
	script := s.console.Script
	for _, name := range sortedKeys(entities) {
		script.State.Globals().RawSetString(name, s.host.Bridge.Entity(entities[name]))
	}

	texts, err := s.evaluate(code, c.Limits)
	if err == nil {
		return texts, nil
	}
	f := script.Fault(err)
	c.Annotate(f)
	if f.File == consoleID {
		Quote(f, &File{Data: []byte(code)})
	}
	return nil, f
}

// evaluate runs code as an expression if it is one, and otherwise as statements.
func (s *Session) evaluate(code string, limits sandbox.Limits) (texts []Result, err error) {
	chunk, err := sandbox.Compile(consoleID, []byte("return "+code), limits)
	if err != nil {
		chunk, err = sandbox.Compile(consoleID, []byte(code), limits)
	}
	if err != nil {
		return nil, err
	}

	state := s.console.Script.State
	results, err := state.Call(sandbox.CallBudget, state.Load(chunk))
	if err != nil {
		return nil, err
	}

	// A value's __tostring is a script too, and so needs a budget.
	_, err = state.Call(sandbox.CallBudget, sandbox.Func(func(L *lua.LState) int {
		for _, v := range results {
			texts = append(texts, s.result(L, v))
		}
		return 0
	}))
	return texts, err
}

// result turns a value into text. Copying it, and tostring for what is no plain data, count toward the budget and take
// serial numbers. Recorded games depend on those.
func (s *Session) result(L *lua.LState, v lua.LValue) Result {
	script := api.Of(L)
	data, unfit := s.host.Bridge.Copy(L, v)
	if unfit != nil || data == nil {
		text := sandbox.ToString(L, v)
		return Result{Shown: script.ShowResult(v, text), InSpecs: text}
	}
	p := &printer{world: s.World}
	p.write(data)
	return Result{Shown: script.ShowResult(v, ""), InSpecs: p.String()}
}
