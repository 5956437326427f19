package adapter

import (
	"errors"

	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

// threads has only the main one while the game runs, since tasks come and go in every tick.
func (a *adapter) threads(*struct{}) (any, error) {
	stop := a.debugger.Stop()
	if stop == nil {
		return dap.ThreadsResponseBody{Threads: []dap.Thread{{Id: debugger.MainThread, Name: "running"}}}, nil
	}
	var threads []dap.Thread
	for _, t := range stop.Threads() {
		threads = append(threads, dap.Thread{Id: t.ID, Name: t.Name})
	}
	return dap.ThreadsResponseBody{Threads: threads}, nil
}

func (a *adapter) stackTrace(stop *debugger.Stop, given *dap.StackTraceArguments) (any, error) {
	all, err := stop.Stack(given.ThreadId)
	if err != nil {
		return nil, err
	}
	frames := []dap.StackFrame{}
	described := map[debugger.Source]*dap.Source{} // each reads its file, and a stack may be thousands deep
	for _, f := range part(all, given.StartFrame, given.Levels) {
		frame := dap.StackFrame{Id: f.ID, Name: f.Name}
		if at := f.Place; at != nil {
			if described[at.Source] == nil {
				described[at.Source] = a.sources.describe(at.Source)
			}
			frame.Source = described[at.Source]
			frame.Line = a.editorLine(at.Line)
			frame.Column = a.firstColumn
		}
		frames = append(frames, frame)
	}
	return dap.StackTraceResponseBody{StackFrames: frames, TotalFrames: len(all)}, nil
}

// part returns some of a list from an index on, or with a count of 0, all the rest.
func part[T any](list []T, from, count int) []T {
	list = list[min(max(from, 0), len(list)):]
	if count > 0 {
		list = list[:min(count, len(list))]
	}
	return list
}

func (*adapter) scopes(stop *debugger.Stop, given *dap.ScopesArguments) (any, error) {
	found, err := stop.Scopes(given.FrameId)
	scopes := []dap.Scope{}
	for _, s := range found {
		scope := dap.Scope{Name: s.Name, VariablesReference: s.Reference}
		if s.Name == "Locals" {
			scope.PresentationHint = "locals"
		}
		scopes = append(scopes, scope)
	}
	return dap.ScopesResponseBody{Scopes: scopes}, err
}

func (*adapter) variables(stop *debugger.Stop, given *dap.VariablesArguments) (any, error) {
	found, err := stop.Variables(given.VariablesReference)
	variables := []dap.Variable{}
	for _, v := range part(found, given.Start, given.Count) {
		variables = append(variables, dap.Variable{
			Name:               v.Name,
			Value:              v.Value,
			Type:               v.Type,
			EvaluateName:       v.Expression,
			VariablesReference: v.Reference,
		})
	}
	return dap.VariablesResponseBody{Variables: variables}, err
}

func (a *adapter) evaluate(stop *debugger.Stop, given *dap.EvaluateArguments) (any, error) {
	isConsole := given.Context == "repl"
	result, err := stop.Evaluate(given.FrameId, given.Expression, isConsole)
	// A watch runs again at every stop, and would flood the console.
	for _, line := range result.Printed {
		if isConsole {
			a.Print(line, nil)
		}
	}
	return dap.EvaluateResponseBody{Result: result.Value, Type: result.Type, VariablesReference: result.Reference}, err
}

func (*adapter) exceptionInfo(stop *debugger.Stop, _ *struct{}) (any, error) {
	if stop.Reason.Kind != debugger.Faulted {
		return nil, errors.New("the game has not stopped for a fault")
	}
	return dap.ExceptionInfoResponseBody{ExceptionId: "fault", Description: stop.Reason.Text, BreakMode: "unhandled"}, nil
}
