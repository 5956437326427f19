package adapter

import (
	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

func (a *adapter) pause(*struct{}) (any, error) {
	if err := a.whyNotRunning(); err != nil {
		return nil, err
	}
	a.next = a.debugger.Pause
	return nil, nil
}

// moving makes the handler of a request that ends a stop.
func moving(move debugger.Move) handler {
	return stopped(func(a *adapter, stop *debugger.Stop, given *struct{ ThreadID int }) (any, error) {
		start, err := stop.Go(move, given.ThreadID)
		if err != nil {
			return nil, err
		}
		a.next = start
		if move == debugger.Continue {
			return dap.ContinueResponseBody{AllThreadsContinued: true}, nil
		}
		return nil, nil
	})
}

// Stopped implements debugger.Editor.
func (a *adapter) Stopped(reason debugger.Reason) {
	body := dap.StoppedEventBody{
		Reason:            string(reason.Kind),
		Text:              reason.Text,
		ThreadId:          debugger.MainThread,
		AllThreadsStopped: true,
		HitBreakpointIds:  reason.Breakpoints,
	}
	// Editors show a fault's text at its line, and any other hardly at all.
	if reason.Kind != debugger.Faulted && reason.Text != "" {
		body.Description = reason.Text
		a.Print(reason.Text, nil)
	}
	a.tell("stopped", body)
}

// Print implements debugger.Editor.
func (a *adapter) Print(text string, at *debugger.Place) {
	body := dap.OutputEventBody{Category: "console", Output: text + "\n"}
	if at != nil {
		body.Source = a.sources.describe(at.Source)
		body.Line = a.editorLine(at.Line)
	}
	a.tell("output", body)
}

func (a *adapter) editorLine(line int) int { return line - 1 + a.firstLine }
