package bindings

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/lyrebird/lyrebird/bindings/internal/debugger"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// GameConfig says which game to start.
type GameConfig struct {
	// Experience is an ID, or a bare name that only one feature defines. Empty means the default one.
	Experience string
	// With lists features to activate beside the experience's.
	With []string
	Seed uint64
	// Args sets the experience's arguments. Each is read as the type of its default.
	Args map[string]string
	// Vary sets fields after all patches, each as in "ability.hero:dash.cooldown=2", or arguments, as in "arg.bots=2".
	// A value is read as the type of its field. Reloads, recordings and saves keep them.
	Vary []string
	// Logger, if set, gets the game's logs, faults and reloads as they happen, each with its tick, feature and
	// script line. They are among the world's events either way. It also gets each of [Game.Warnings], which are not.
	Logger *zerolog.Logger
	// Save, if set, is what the game goes on from: see [runtime.World.Load]. The experience, the seed, the
	// arguments and the choice of features are then the save's. With and Args add to them, and Experience is
	// needed only if the save's is gone.
	Save *runtime.Save
	// Snapshot, if set, is what the game goes on from, exactly, with the features that it had then. Of the fields above,
	// only Logger has a say: the others must be unset, or as they were for the game that it was taken of. Record must be
	// unset, since a recording starts from a seed or a save.
	Snapshot *Snapshot
	// Record, if set, gets a recording of the game as it goes: see [ReadRecording]. It holds the submitted
	// commands, and the calls of [Game.Reload], [Game.Toggle], [Game.Eval] and [Game.EvalIn]. It cannot hold
	// what else the host does to the world, directly or in a runtime.Call.
	//
	// Nothing is written unless the game starts. Each Write leaves a recording that replays; there is one at least
	// every second, of the game and of the clock, so some come from another goroutine. A Write that fails ends
	// the recording with a warning among the events, and the game goes on. [Game.StopRecording] completes it.
	Record io.Writer
	// Debugger, if set, follows a game that starts from a seed or a save.
	//
	// Deprecated: It serves the runner command, and keeps working. See [Debugger].
	Debugger *Debugger
}

// Game is a world that runs Lua features. Call its methods between two ticks, on the goroutine that owns the world.
type Game struct {
	session *loader.Session
	// catalog is the one that the game started from, whose folders Watch follows.
	catalog *Catalog
	// setup is the config that it started from, or that the game of its snapshot did, without a Logger or a Record.
	setup GameConfig
	// recorder is nil unless the game is recorded or replayed.
	recorder *recorder
	// debugger and track are nil unless a debugger follows the game.
	track    *debugger.Track
	debugger *Debugger
	// unreadWarnings are those that Warnings has yet to return.
	unreadWarnings def.Faults
}

// Start activates an experience in a new world, whose events of tick 0 are yet to be read. The faults
// may be only warnings. If they are not, the game is nil.
func (c *Catalog) Start(config GameConfig) (*Game, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, faults
	}

	if config.Snapshot != nil {
		return c.startFromSnapshot(config)
	}

	experience, faults := c.features.ChooseExperience(config.Experience)
	if config.Save != nil {
		experience, faults = c.features.ChooseSavedExperience(config.Experience, config.Save)
	}
	if faults.Failed() {
		c.features.DebugCrashes(faults, config.Debugger.newTrack())
		return nil, faults
	}

	config.Experience = experience
	return c.start(config, 0)
}

// start is Start for a config with the full ID of an experience. A tick rate other than zero replaces the experience's.
func (c *Catalog) start(config GameConfig, tickRate int) (*Game, def.Faults) {
	if config.Save != nil {
		config.Seed = config.Save.Seed()
	}

	g := &Game{catalog: c, setup: setupOf(config), debugger: config.Debugger}
	options := loader.Options{
		Experience: config.Experience,
		With:       config.With,
		Seed:       config.Seed,
		Args:       config.Args,
		TickRate:   tickRate,
		Save:       config.Save,
		Vary:       config.Vary,
		Listeners:  g.listeners(config.Logger),
	}
	g.debugger.followFromStart(g, c.features, &options)
	session, faults := c.features.Start(options)
	if session == nil {
		c.features.DebugCrashes(faults, g.debugger.newTrack())
		return nil, faults
	}
	g.session = session

	if config.Record != nil {
		g.attachRecorder()
		g.recorder.begin(config, c.features)
	}
	return g, append(faults, session.Idle()...)
}

// listeners returns those of the game's session. The logger may be nil.
func (g *Game) listeners(logger *zerolog.Logger) loader.Listeners {
	return loader.Listeners{
		Log: logTo(logger),
		Warn: func(tick int64, warning *def.Fault) {
			logWarning(logger, tick, warning)
			g.keepWarning(warning)
		},
	}
}

// World returns the game's world, to step and to read.
func (g *Game) World() *runtime.World { return g.session.World }

// Warnings returns the quiet warnings that no earlier call returned: those about surplus arguments, patches whose
// order matters, defaults that changed type, and changes that a save loses. They come from starting, reloading,
// toggling and playing, each once, and are neither events nor among the faults that other calls return.
func (g *Game) Warnings() def.Faults {
	unread := g.unreadWarnings
	g.unreadWarnings = nil
	return unread
}

// CheckScreens renders every player's open screens without changing the game, and adds their faults to [Game.Warnings].
// It is for a game that no client looks at, in which nothing else renders them.
func (g *Game) CheckScreens() { g.session.WarnOfScreens() }

// keepWarning holds a warning for Warnings. It drops those past a limit, since a host may never ask for them.
func (g *Game) keepWarning(warning *def.Fault) {
	const mostUnread = 1000
	if len(g.unreadWarnings) < mostUnread {
		g.unreadWarnings = append(g.unreadWarnings, warning)
	}
}

// Reload moves the game to the features of a later catalog. It shows in the world's events: a Reload for
// each feature that changed, and the faults, also returned, that kept a feature's old version running.
func (g *Game) Reload(c *Catalog) def.Faults {
	w := g.World()
	if faults := verifyLua(); faults != nil {
		w.Emit(event.Event{Kind: event.Fault, Detail: faults[0]})
		return faults
	}

	g.recorder.recordReload(c.features)
	began := time.Now().Add(-c.readTime)
	g.track.Record(func(s *loader.Session) { _ = s.Reload(c.features, began) })
	faults := g.session.Reload(c.features, began)
	c.features.DebugCrashes(faults, g.debugger.newTrack())

	for _, fault := range faults {
		if fault.Warning {
			emitWarning(w, fault.Error(), fault.Origin)
		} else {
			w.Emit(event.Event{Kind: event.Fault, Detail: fault})
		}
	}
	refused := g.session.Refused()
	if len(refused) > 0 && faults.Failed() {
		emitWarning(w, "not reloaded: "+strings.Join(refused, ", ")+"; the old version keeps running", def.Origin{})
	}
	return faults
}

// emitWarning adds a Log event of the level "warn" to a world's events.
func emitWarning(w *runtime.World, text string, at def.Origin) {
	w.Emit(event.Event{Kind: event.Log, Name: "warn", Text: text, Detail: &event.LogDetail{At: at}})
}

// Toggle turns a feature on, with its dependencies, or off. After an error nothing has changed.
func (g *Game) Toggle(feature string, on bool) error {
	g.recorder.recordToggle(feature, on)
	g.track.Record(func(s *loader.Session) { _, _, _ = s.Toggle(feature, on) })
	reason, message, err := g.session.Toggle(feature, on)
	if reason != "" {
		return errors.New(cmp.Or(message, reason))
	}
	return err
}
