package bindings

import (
	"cmp"
	"io"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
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
}

// Replay is a recording being played. To play on from some moment, stop calling Step, and use the Game.
type Replay struct {
	recording *Recording
	config    ReplayConfig
	game      *Game
	features  *recording.Unpacker // nil under other features
	cursor    *recording.Cursor
	// players holds the player of each recorded join that was made.
	players map[int]def.Entity

	checks   []recording.Check // those still to come
	verified int64
	raised   []string
	mismatch *Mismatch
	done     bool
}

// Replay starts the recorded game, whose first events are yet to be read. The faults may be only warnings. If
// they are not, the replay is nil.
func (r *Recording) Replay(config ReplayConfig) (*Replay, def.Faults) {
	if faults := verifyLua(); faults != nil {
		return nil, faults
	}
	t := r.tape
	p := &Replay{recording: r, config: config, cursor: t.Rewind(), players: map[int]def.Entity{}, verified: t.First}
	catalog := config.Against
	if catalog == nil {
		limits, maxEntities := config.Limits, int64(config.MaxEntities)
		p.raised = lowerLimits(&limits, &maxEntities, t.Limits)
		native, err := nativesByID(config.Native)
		if err != nil {
			return nil, def.Faults{{Message: err.Error()}}
		}
		var home *loader.Catalog
		if config.Home != nil {
			home = config.Home.features
		}
		p.features, p.checks = t.Unpack(loader.Carried(sandbox.Limits(limits), int(maxEntities), native), home), t.Checks
		catalog = &Catalog{features: p.features.Catalog(t.Catalog)}
	} else if _, faults := catalog.features.ChooseExperience(t.Experience); faults.Failed() {
		return nil, faults
	}
	game, faults := catalog.start(GameConfig{Experience: t.Experience, With: t.With, Seed: t.Seed, Args: t.Args, Vary: t.Vary, Save: r.Save, Record: config.Record}, t.TickRate)
	if game == nil {
		if why := p.excuse(); why != "" && config.Against == nil {
			faults = append(faults, &def.Fault{Message: "the recorded game does not start", Hint: why})
		}
		return nil, faults
	}
	p.game = game
	game.tap()
	p.settle()
	return p, faults
}

// Game returns the game that is being played.
func (p *Replay) Game() *Game { return p.game }

// Done reports whether the whole recording has been played.
func (p *Replay) Done() bool { return p.done }

// Mismatch returns the first difference from the recorded hashes so far, or nil. The replay can go on past it.
func (p *Replay) Mismatch() *Mismatch { return p.mismatch }

// Step gives the game the inputs that are due, and steps its world by one tick. After the last tick it also
// gives what came before the recording ended. Once the replay is done, it does nothing and returns false.
func (p *Replay) Step() bool {
	if p.done {
		return false
	}
	p.feed()
	p.game.World().Step()
	p.settle()
	return true
}

// settle checks the start or the tick that has just ended, and at the last tick plays the recording out.
func (p *Replay) settle() {
	t, ending := p.recording.tape, 1
	if t.Cut {
		ending = 0
	}
	if len(p.checks) > ending && p.checks[0].Tick == p.game.World().Tick() {
		p.check()
	}
	if p.done = p.game.World().Tick() >= t.Last; p.done {
		if p.feed(); len(p.checks) > 0 {
			p.check()
		}
	}
}

func (p *Replay) check() {
	c := p.checks[0]
	if hash := p.game.World().Hash(); hash == c.Hash {
		p.checks, p.verified = p.checks[1:], c.Tick
	} else {
		p.checks, p.mismatch = nil, p.differ(c, hash)
	}
}

func (p *Replay) feed() {
	for in := p.cursor.Peek(); in != nil && in.Tick <= p.game.World().Tick(); in = p.cursor.Peek() {
		if p.config.Skip != nil && p.config.Skip(p.cursor.Index) {
			p.checks = nil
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
		if p.features != nil {
			_ = p.game.Reload(&Catalog{features: p.features.Catalog(in.Catalog)})
		}
	case recording.Toggle:
		_ = p.game.Toggle(in.Name, in.On)
	case recording.Console:
		globals := map[string]def.Entity{}
		for name, t := range in.Globals {
			globals[name] = p.Entity(targetOf(t))
		}
		_, _ = p.game.Eval(in.Name, globals)
	default:
		p.submit(in)
	}
}

func (p *Replay) submit(in *recording.Input) {
	w := p.game.World()
	c, _ := in.Command() // reading has checked it
	if in.On {
		c.Joined = func(def.Entity, string) {}
	}
	if in.Kind == recording.Join {
		w.Submit(c)
		w.Flush()
		p.players[in.Target.Player] = p.game.recorder.joined
		return
	}
	if c.Entity = p.Entity(targetOf(in.Target)); c.Entity == 0 && in.Target.Player != 0 {
		return
	}
	if !c.Kind.IsInput() {
		w.Submit(c)
		w.Flush()
	} else if !p.done { // a recording that was cut within a tick has input for a tick that it lacks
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
