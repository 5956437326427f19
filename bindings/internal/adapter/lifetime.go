package adapter

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
)

// Launch is what an editor asks to run.
type Launch struct {
	Command     string   `json:"command"`
	Args        []string `json:"args"`
	Dir         string   `json:"cwd"`
	StopOnEntry bool     `json:"stopOnEntry"`
	NoDebug     bool     `json:"noDebug"`
}

// Launcher checks a launch, and returns the function that carries it out. The debugger is nil if the editor wants none.
type Launcher func(*Launch, *debugger.Debugger) (Run, error)

// Run runs a program until it ends, or soon after the context does, and returns its exit status.
type Run func(ctx context.Context, stdout, stderr io.Writer) int

// program is what a launch has asked for.
type program struct {
	run Run
	// cancel is nil until it starts, and ended closes when it has.
	cancel context.CancelFunc
	ended  chan struct{}
	// isGivenUp is set once it has been told to end, and has not in time.
	isGivenUp bool
}

// lastWordsTime is how long a program that is told to end may take to finish its files.
const lastWordsTime = 3 * time.Second

// faultsFilter is the ID of the one choice that an editor has about exceptions.
const faultsFilter = "faults"

func (a *adapter) initialize(given *struct {
	LinesStartAt1, ColumnsStartAt1 *bool
	PathFormat                     string
}) (any, error) {
	switch {
	case a.isInitialized:
		return nil, errors.New("initialize came twice; a session has one")
	case given.PathFormat == "uri":
		return nil, errors.New(`runner debug knows files by their paths; give "pathFormat": "path"`)
	}
	a.isInitialized = true
	a.firstLine = firstNumber(given.LinesStartAt1)
	a.firstColumn = firstNumber(given.ColumnsStartAt1)
	a.next = func() { a.tell("initialized", nil) }
	return dap.Capabilities{
		SupportsConfigurationDoneRequest:  true,
		SupportsConditionalBreakpoints:    true,
		SupportsHitConditionalBreakpoints: true,
		SupportsLogPoints:                 true,
		SupportsDataBreakpoints:           true,
		SupportsEvaluateForHovers:         true,
		SupportsExceptionInfoRequest:      true,
		SupportsDelayedStackTraceLoading:  true,
		SupportsStepBack:                  true,
		SupportsTerminateRequest:          true,
		ExceptionBreakpointFilters: []dap.ExceptionBreakpointsFilter{{
			Filter:      faultsFilter,
			Label:       "Script faults and failed assertions",
			Description: "Stop on an error that no pcall catches, with the calls that led to it.",
			Default:     true,
		}},
	}, nil
}

// firstNumber is 1 unless the editor has said otherwise.
func firstNumber(startsAt1 *bool) int {
	if startsAt1 != nil && !*startsAt1 {
		return 0
	}
	return 1
}

func (a *adapter) launch(l *Launch) (any, error) {
	if a.program != nil {
		return nil, errors.New("launch came twice; start another session for another program")
	}
	d := a.debugger
	if l.NoDebug {
		d = nil
	}
	run, err := a.launcher(l, d)
	if err != nil {
		return nil, err
	}
	a.program = &program{run: run, ended: make(chan struct{})}
	if l.StopOnEntry {
		a.debugger.StopOnEntry()
	}
	a.next = func() {
		if l.Command == "test" {
			a.tell("capabilities", map[string]any{"capabilities": map[string]bool{"supportsStepBack": false}})
		}
		if a.isConfigured || l.NoDebug {
			a.startProgram()
		}
	}
	return nil, nil
}

func (*adapter) attach(*struct{}) (any, error) {
	return nil, errors.New(`runner debug cannot attach to a game that is running; give "request": "launch"`)
}

// configurationDone says that the breakpoints are set. It may come before the launch.
func (a *adapter) configurationDone(*struct{}) (any, error) {
	if a.isConfigured {
		return nil, errors.New("configurationDone came twice; a session has one")
	}
	a.isConfigured = true
	if a.program != nil && a.program.cancel == nil {
		a.next = a.startProgram
	}
	return nil, nil
}

func (a *adapter) startProgram() {
	p := a.program
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	go func() {
		stdout := &output{wire: &a.wire, category: "stdout"}
		stderr := &output{wire: &a.wire, category: "stderr"}
		status := p.run(ctx, stdout, stderr)
		stdout.flush()
		stderr.flush()
		a.tell("exited", dap.ExitedEventBody{ExitCode: status})
		a.tell("terminated", nil)
		close(p.ended)
	}()
}

// whyNotRunning returns nil while the program runs or is stopped.
func (a *adapter) whyNotRunning() error {
	if a.program == nil || a.program.cancel == nil {
		return errors.New("nothing is running yet; send launch and configurationDone first")
	}
	select {
	case <-a.program.ended:
		return errors.New("the program has ended")
	default:
		return nil
	}
}

// endProgram ends it as Ctrl-C would, so that it completes its recording and its save. It reports whether that was in time.
func (a *adapter) endProgram() (hasEnded bool) {
	p := a.program
	if p == nil || p.cancel == nil || p.isGivenUp {
		return false
	}
	p.cancel()
	a.debugger.Detach()
	select {
	case <-p.ended:
		return true
	case <-time.After(lastWordsTime):
		p.isGivenUp = true
		return false
	}
}

func (a *adapter) terminate(*struct{}) (any, error) {
	a.next = func() {
		if !a.endProgram() {
			a.tell("terminated", nil) // the editor then disconnects, which ends the process
		}
	}
	return nil, nil
}

func (a *adapter) disconnect(*struct{}) (any, error) {
	a.endProgram()
	a.isOver = true
	return nil, nil
}
