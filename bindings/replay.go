package bindings

import (
	"cmp"
	"io"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// ReplayConfig says how to play a recording. The zero value repeats it, and checks it.
type ReplayConfig struct {
	// Against, if set, is played throughout in place of the recorded features, with its own limits and at the
	// recorded tick rate. Reloads are left out, and no hash is checked.
	Against *Catalog
	// Home, if set, is the installed features that the recording was made of, perhaps since changed. The game then
	// knows their files by their paths here, so that a Reload to Home changes only what differs.
	Home *Catalog
	// Native must have the native features that the game used, since a recording cannot.
	Native []Native
	// Limits and MaxEntities are as in [Config]. A recording's own can lower them, and never raise them.
	Limits      Limits
	MaxEntities int
	// Record is as in [GameConfig]. It gets the replayed game, and whatever is played on from there.
	Record io.Writer
	// Skip, if set, leaves out inputs, by their index in [Recording.Inputs]. Those for a player whose Join is
	// left out go too. No hash is checked after the first that it leaves out.
	Skip func(index int) bool
	// From, if set, is where the replay starts: a snapshot that [Game.Snapshot] took while the game made this recording, or
	// that [Replay.Snapshot] took of a replay of it with the same Against. The replay has that game's native features and
	// limits, and Skip is asked only about later inputs. Record must be unset.
	From *Snapshot
	// Debugger is as in [GameConfig], unless From is set.
	//
	// Deprecated: It serves the runner command, and keeps working. See [Debugger].
	Debugger *Debugger
}

// Replay is a recording being played. To play on from some moment, stop calling Step, and use the Game.
type Replay struct {
	recording *Recording
	config    ReplayConfig
	game      *Game
	// unpacker gives the recorded features, at the start and at each reload. It is nil under ReplayConfig.Against.
	unpacker *recording.Unpacker
	// cursor is at the next input to give.
	cursor *recording.Cursor
	// players holds the player that each recorded Join has made in this game, by the number of the Join.
	players map[int]def.Entity
	done    bool
	// stepping is set during Step.
	stepping bool

	checker checker
	// neededFlags would raise the host's limits to those of the recording.
	neededFlags []string
}

// Replay starts the recorded game, whose first events are yet to be read. The faults may be only warnings. If
// they are not, the replay is nil.
func (r *Recording) Replay(config ReplayConfig) (*Replay, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, faults
	}

	if config.From != nil {
		return r.replayFrom(config)
	}

	tape := r.tape
	p := &Replay{
		recording: r,
		config:    config,
		cursor:    tape.Rewind(),
		players:   map[int]def.Entity{},
		checker:   checker{off: config.Against != nil, hashMatched: tape.First, checksumMatched: tape.First},
	}
	catalog, faults := p.chooseCatalog()
	if faults.Failed() {
		return nil, faults
	}

	gameConfig := GameConfig{
		Experience: tape.Experience,
		With:       tape.With,
		Seed:       tape.Seed,
		Args:       tape.Args,
		Vary:       tape.Vary,
		Save:       r.Save,
		Record:     config.Record,
		Debugger:   config.Debugger,
	}
	p.game, faults = catalog.start(gameConfig, tape.TickRate)
	if p.game == nil {
		cause := p.knownDifference()
		if cause != "" && config.Against == nil {
			faults = append(faults, &def.Fault{Message: "the recorded game does not start", Hint: cause})
		}
		return nil, faults
	}

	p.game.attachRecorder()
	p.finishTick()
	return p, faults
}

// chooseCatalog returns the features to play: those of ReplayConfig.Against, or else the recorded ones. Only for the
// recorded ones does it set the replay up to follow reloads.
func (p *Replay) chooseCatalog() (*Catalog, def.Faults) {
	tape := p.recording.tape
	if against := p.config.Against; against != nil {
		_, faults := against.features.ChooseExperience(tape.Experience)
		return against, faults
	}

	native, err := nativesByID(p.config.Native)
	if err != nil {
		return nil, def.Faults{{Message: err.Error()}}
	}
	limits := newGameLimits(p.config.Limits, p.config.MaxEntities)
	p.neededFlags = limits.lowerTo(tape.Limits)

	p.unpacker = tape.Unpack(limits.emptyCatalog(native), featuresOf(p.config.Home))
	return &Catalog{features: p.unpacker.Catalog(tape.Catalog)}, nil
}

// featuresOf returns those of a catalog, or nil for nil.
func featuresOf(c *Catalog) *loader.Catalog {
	if c == nil {
		return nil
	}
	return c.features
}

// Game returns the game that is being played.
func (p *Replay) Game() *Game { return p.game }

// Done reports whether the whole recording has been played.
func (p *Replay) Done() bool { return p.done }

// Mismatch returns the first difference from the recorded hashes and checksums so far, or nil. The replay can go on past it.
func (p *Replay) Mismatch() *Mismatch { return p.checker.mismatch }

// Step gives the game the inputs that are due, and steps its world by one tick. After the last tick it also
// gives what came before the recording ended. Once the replay is done, it does nothing and returns false.
func (p *Replay) Step() bool {
	if p.done {
		return false
	}
	p.stepping = true
	defer func() { p.stepping = false }()

	p.giveDueInputs()
	p.game.World().Step()
	p.finishTick()
	return true
}

// finishTick compares the hash that was recorded after this tick, if there is one. The start counts as a tick. After the
// last tick it also gives the remaining inputs, and compares the hash of the end.
func (p *Replay) finishTick() {
	tape := p.recording.tape
	tick := p.game.World().Tick()

	if next := p.checker.next; next < len(tape.Checks) && tape.Checks[next].Tick == tick {
		p.compare(tape.Checks[next])
		p.checker.next++
	}

	p.done = tick >= tape.Last
	if !p.done {
		return
	}
	p.giveDueInputs()
	if !tape.Cut {
		p.compare(tape.End)
	}
}

// giveDueInputs gives the game the inputs that were recorded up to its tick, but for those that ReplayConfig.Skip leaves out.
func (p *Replay) giveDueInputs() {
	for {
		in := p.cursor.Peek()
		if in == nil || in.Tick > p.game.World().Tick() {
			return
		}

		if p.config.Skip != nil && p.config.Skip(p.cursor.Index) {
			p.checker.off = true
		} else {
			p.give(in)
		}
		p.cursor.Pass()
	}
}

// give hands the game an input. What goes wrong with it is in the events, or went wrong in the recorded game too.
func (p *Replay) give(in *recording.Input) {
	switch in.Kind {
	case recording.Reload:
		if p.unpacker != nil {
			_ = p.game.Reload(&Catalog{features: p.unpacker.Catalog(in.Catalog)})
		}
	case recording.Toggle:
		_ = p.game.Toggle(in.Name, in.On)
	case recording.Console:
		globals := map[string]def.Entity{}
		for name, t := range in.Globals {
			globals[name] = p.Entity(targetOf(t))
		}
		_, _ = p.game.EvalIn(in.Feature, in.Name, globals)
	default:
		p.submit(in)
	}
}

// submit gives the world a recorded command. A player's input waits for the next tick. Any other command runs at once, to
// keep its order among reloads, toggles and console lines.
func (p *Replay) submit(in *recording.Input) {
	w := p.game.World()
	c, _ := in.Command() // ReadRecording has checked it
	if in.On {
		// The host was told the outcome, so a refusal must not turn into a fault here.
		c.Joined = func(def.Entity, string) {}
	}

	if in.Kind == recording.Join {
		w.Submit(c)
		w.Flush()
		p.players[in.Target.Player] = p.game.recorder.lastJoined
		return
	}

	c.Entity = p.Entity(targetOf(in.Target))
	if c.Entity == 0 && in.Target.Player != 0 {
		return // in this game the player never joined, or has no pawn
	}
	c.Other = p.Entity(targetOf(in.Other))
	switch {
	case !c.Kind.IsInput():
		w.Submit(c)
		w.Flush()
	case !p.done: // a recording that was cut within a tick has input for a tick that it lacks
		w.Submit(c)
	}
}

// Entity returns the entity that a recorded target stands for now. It may be gone, or zero.
func (p *Replay) Entity(t RecordedTarget) def.Entity {
	w := p.game.World()
	switch {
	case t.Pawn:
		info, _ := w.Info(p.players[t.Player]) // one that is gone has no pawn
		return info.Pawn
	case t.Player != 0:
		return p.players[t.Player]
	case t.Entity == 0 || w.Exists(t.Entity):
		return t.Entity
	}
	// A handle is more than its serial, and the rest of it differs once the games do.
	return cmp.Or(w.Entity(t.Entity.ID()), t.Entity)
}
