package bindings

import (
	"context"
	"io"

	"github.com/lyrebird/lyrebird/bindings/internal/adapter"
	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Debugger is an editor's hold on the games and specs whose configs have it. They must run one at a time. A nil one does nothing.
//
// Deprecated: It serves the runner command, and keeps working. To debug a host's game, record it, and open that in runner debug.
type Debugger struct{ engine *debugger.Debugger }

// DebugLaunch is what an editor asks to run.
//
// Deprecated: It serves the runner command, and keeps working. See [Debugger].
type DebugLaunch struct {
	Command string
	Args    []string
	Dir     string
	// Debugger is nil if the editor wants none.
	Debugger *Debugger
}

// ServeDebugger speaks the Debug Adapter Protocol until the editor goes, or the context ends. Prepare checks a launch, and returns
// the function that runs it until its own context ends, and gives its exit status.
//
// Deprecated: It serves the runner command, and keeps working. See [Debugger].
func ServeDebugger(
	ctx context.Context, in io.Reader, out io.Writer,
	prepare func(DebugLaunch) (run func(ctx context.Context, stdout, stderr io.Writer) int, err error),
) error {
	return adapter.Serve(ctx, in, out, func(asked *adapter.Launch, engine *debugger.Debugger) (adapter.Run, error) {
		launch := DebugLaunch{Command: asked.Command, Args: asked.Args, Dir: asked.Dir}
		if engine != nil {
			launch.Debugger = &Debugger{engine: engine}
		}
		return prepare(launch)
	})
}

// Follow takes up a game that started without the debugger, between two of its ticks.
func (d *Debugger) Follow(g *Game) {
	if d != nil && g.track == nil {
		g.debugger = d
		g.track = d.engine.Join(g.session)
	}
}

// Idle lets the editor pause a game that the host has paused already. Call it now and then, between ticks.
func (d *Debugger) Idle(g *Game) {
	if d != nil && g != nil && g.track != nil {
		g.track.Idle()
	}
}

// OnPause adds a function that hears, on the game's goroutine, when the debugger stops the game and when it lets it go on.
func (d *Debugger) OnPause(hear func(paused bool)) {
	if d != nil {
		d.engine.OnPause = append(d.engine.OnPause, hear)
	}
}

// OnLog sets the function that hears each Log event as it happens, on the game's goroutine. The game's own events come only
// after the tick, which is too late for one who steps over a print.
func (d *Debugger) OnLog(hear func(*event.Event)) { d.engine.OnLog = hear }

// newTrack returns one that cannot go back, or nil.
func (d *Debugger) newTrack() api.Debugger {
	if d == nil {
		return nil
	}
	return d.engine.NewTrack()
}

// followFromStart adds the debugger to the options of a game that is about to start from a catalog.
func (d *Debugger) followFromStart(g *Game, features *loader.Catalog, options *loader.Options) {
	if d == nil {
		return
	}
	again := *options
	again.Listeners = loader.Listeners{}
	g.track = d.engine.NewGame(func(track api.Debugger) *loader.Session {
		again.Debugger = track
		session, _ := features.Start(again) // the real game has reported the faults
		return session
	})
	options.Debugger = g.track
}
