// Package adapter speaks the Debug Adapter Protocol for package debugger. Start at [Serve], and at handlers, which lists the requests.
//
// One goroutine reads, one answers each request in turn, and the program that is debugged has its own.
package adapter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

// adapter is one editor's session.
type adapter struct {
	wire
	debugger *debugger.Debugger
	launcher Launcher
	sources  sources
	// firstLine and firstColumn are what the editor counts from.
	firstLine, firstColumn int

	isInitialized, isConfigured, isOver bool
	// program is nil until a launch.
	program *program
	// next is what to do once the request at hand has been answered, or nil.
	next func()
}

// Serve answers an editor until it disconnects, its input ends or the context does. It then ends the program. It fails only
// if the input is not of the protocol.
func Serve(ctx context.Context, in io.Reader, out io.Writer, launcher Launcher) error {
	a := &adapter{wire: wire{out: out}, launcher: launcher}
	a.debugger = debugger.New(a)
	defer a.endProgram()

	done := make(chan struct{})
	defer close(done)
	messages := make(chan *incoming)
	go readAll(in, messages, done)
	for !a.isOver {
		select {
		case <-ctx.Done():
			return nil
		case m := <-messages:
			if m == nil {
				return nil
			}
			a.handle(m)
			if m.isFatal {
				return m.problem
			}
		}
	}
	return nil
}

func (a *adapter) handle(m *incoming) {
	body, err := a.carryOut(m)
	a.answer(&m.Request, body, err)
	if next := a.next; next != nil {
		a.next = nil
		next()
	}
}

func (a *adapter) carryOut(m *incoming) (body any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v; this is a bug in runner, so please report it", cause)
		}
	}()
	handler := handlers[m.Command]
	switch {
	case m.problem != nil:
		return nil, m.problem
	case handler == nil:
		return nil, fmt.Errorf("runner debug has no request %q", m.Command)
	case !a.isInitialized && m.Command != "initialize" && m.Command != "disconnect":
		return nil, fmt.Errorf("%s came before initialize, which must be the first request", m.Command)
	}
	return handler(a, m.Arguments)
}

// handler carries out a request, and returns the body of its response, which may be nil.
type handler func(a *adapter, arguments json.RawMessage) (any, error)

var handlers = map[string]handler{
	"initialize":        with((*adapter).initialize),
	"launch":            with((*adapter).launch),
	"attach":            with((*adapter).attach),
	"configurationDone": with((*adapter).configurationDone),
	"terminate":         with((*adapter).terminate),
	"disconnect":        with((*adapter).disconnect),

	"setBreakpoints":          with((*adapter).setBreakpoints),
	"setExceptionBreakpoints": with((*adapter).setExceptionBreakpoints),
	"setDataBreakpoints":      with((*adapter).setDataBreakpoints),
	"dataBreakpointInfo":      stopped((*adapter).dataBreakpointInfo),

	"pause":           with((*adapter).pause),
	"continue":        moving(debugger.Continue),
	"next":            moving(debugger.StepOver),
	"stepIn":          moving(debugger.StepInto),
	"stepOut":         moving(debugger.StepOut),
	"stepBack":        moving(debugger.StepBack),
	"reverseContinue": moving(debugger.ReverseContinue),

	"threads":       with((*adapter).threads),
	"source":        with((*adapter).source),
	"stackTrace":    stopped((*adapter).stackTrace),
	"scopes":        stopped((*adapter).scopes),
	"variables":     stopped((*adapter).variables),
	"evaluate":      stopped((*adapter).evaluate),
	"exceptionInfo": stopped((*adapter).exceptionInfo),
}

// with makes the handler of a request that has some type of arguments.
func with[Arguments any](do func(*adapter, *Arguments) (any, error)) handler {
	return func(a *adapter, raw json.RawMessage) (any, error) {
		var arguments Arguments
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &arguments); err != nil {
				return nil, fmt.Errorf("the arguments are wrong: %w", explainJSON(err))
			}
		}
		return do(a, &arguments)
	}
}

// stopped is with for a request that needs the game to stand still.
func stopped[Arguments any](do func(*adapter, *debugger.Stop, *Arguments) (any, error)) handler {
	return with(func(a *adapter, arguments *Arguments) (any, error) {
		if stop := a.debugger.Stop(); stop != nil {
			return do(a, stop, arguments)
		}
		return nil, cmp.Or(a.whyNotRunning(), errors.New("the game is running; pause it, or wait for a breakpoint"))
	})
}
