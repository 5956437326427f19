package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/google/go-dap"

	"github.com/lyrebird/lyrebird/bindings"
)

func debuggerRows() []row {
	return []row{{
		key: "debugger",
		workload: "Ten minutes of the arena under the debugger, relative to without; then a step back, and going back to the start, " +
			"as shares of that play",
		peer:    none,
		target:  none,
		measure: measureDebugger,
	}}
}

func measureDebugger() (string, bool) {
	var slowdowns, steps, rewinds []float64
	for range 3 {
		plain := timedOnce(func() { playArena(nil) })
		debugged, step, rewind := debugArena()
		slowdowns = append(slowdowns, debugged/plain)
		steps = append(steps, 100*step/debugged)
		rewinds = append(rewinds, 100*rewind/debugged)
	}
	return fmt.Sprintf("%s; %s%%; %s%%", rounded(median(slowdowns)), rounded(median(steps)), rounded(median(rewinds))), true
}

// debugArena returns the times of playing, of the median of some steps back, and of a search of the whole game.
func debugArena() (playing, step, rewind float64) {
	played := make(chan float64)
	e := startEditor(func(ctx context.Context, debugger *bindings.Debugger) {
		arena := startArena(openMods(), bindings.GameConfig{Debugger: debugger})
		played <- timedOnce(func() { arena.play(int(recorded.Seconds()) * tickRate) })
		for ctx.Err() == nil {
			arena.play(1)
		}
	})
	defer e.close()
	playing = <-played
	e.move("pause", "pause")

	var steps []float64
	for range 9 {
		steps = append(steps, timedOnce(func() { e.move("stepBack", "step") }))
	}
	return playing, median(steps), timedOnce(func() { e.move("reverseContinue", "entry") })
}

// editor is the other end of a debugger.
type editor struct {
	requests *io.PipeWriter
	stops    chan dap.StoppedEventBody
	ended    chan error
}

func startEditor(play func(context.Context, *bindings.Debugger)) *editor {
	in, requests := io.Pipe()
	messages, out := io.Pipe()
	e := &editor{requests: requests, stops: make(chan dap.StoppedEventBody), ended: make(chan error)}
	prepare := func(launch bindings.DebugLaunch) (func(context.Context, io.Writer, io.Writer) int, error) {
		return func(ctx context.Context, _, _ io.Writer) int {
			play(ctx, launch.Debugger)
			return 0
		}, nil
	}
	go func() {
		e.ended <- bindings.ServeDebugger(context.Background(), in, out, prepare)
		check(out.Close())
	}()
	go e.listen(bufio.NewReader(messages))
	for _, command := range []string{"initialize", "launch", "configurationDone"} {
		e.ask(command)
	}
	return e
}

func (e *editor) listen(messages *bufio.Reader) {
	for {
		message, err := dap.ReadProtocolMessage(messages)
		if err != nil {
			return
		}
		if stopped, ok := message.(*dap.StoppedEvent); ok {
			e.stops <- stopped.Body
		}
	}
}

func (e *editor) ask(command string) {
	request := map[string]any{"type": "request", "command": command, "arguments": map[string]int{"threadId": 1}}
	check(dap.WriteBaseMessage(e.requests, must(json.Marshal(request))))
}

// move sends a request, and waits for the stop that it must lead to.
func (e *editor) move(command, reason string) {
	e.ask(command)
	stop := <-e.stops
	expect(stop.Reason == reason && (stop.Text == "" || reason == "entry"), "%s led to %+v", command, stop)
}

func (e *editor) close() {
	check(e.requests.Close())
	check(<-e.ended)
}
