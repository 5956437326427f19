package cli

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/savefile"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

type runCommand struct {
	gameFlags `embed:""`
	For       *span  `placeholder:"TIME" help:"Stop after this much game time (60s; no limit with --watch)."`
	Watch     bool   `help:"Run in real time until stopped, and reload features as they are saved."`
	Record    string `placeholder:"FILE" help:"Record the game, for runner replay."`
	Profile   bool   `help:"List the instructions and time that scripts took, by feature and callback."`
	saveFlags `embed:""`
	tellFlags `embed:""`
}

func (*runCommand) Help() string {
	return `Examples:

  runner run
  runner run arena --for 2m --seed 7 --json
  runner run arena --quiet --profile
  runner run arena --record fight.lyrec
  runner run homestead --save hut.lysave
  runner run --load hut.lysave --for 10s
  runner run --features mods --with my_mod --watch`
}

const (
	defaultLength = span(60 * time.Second)
	// longestCatchUp is how far a run in real time may fall behind before it gives up the lost time.
	longestCatchUp = 250 * time.Millisecond
)

func (c *runCommand) Validate() error { return checkApart(c.Record, c.Save, c.Load) }

func (c *runCommand) Run(in *invocation) error {
	config := c.config()
	game, file, faults := c.start(in, &config)
	if err := c.tellStart(in, faults); err != nil {
		return err
	}
	if file != nil && c.Record == "" {
		in.log.Info("recording to %s", file.Path())
	}
	world := game.World()
	r := &run{teller: c.teller(in, world, config.Seed), game: game, lastTick: c.lastTick(world)}
	if world.Finished() && c.Load != "" {
		in.log.Info("the game of %s had already finished", c.Load)
	}
	if c.Profile {
		game.StartProfile()
	}
	if c.Watch {
		r.inRealTime(game)
	} else {
		r.atFullSpeed()
	}
	if c.Profile {
		r.tellProfile(game)
	}
	r.conclude()
	saving := c.save(in, game)
	if err := cmp.Or(game.StopRecording(), file.Close()); err != nil && file != nil || saving != nil {
		return errors.Join(saving, err)
	}
	if world.FaultCount() > 0 && !c.Watch {
		return errReported
	}
	return nil
}

func (c *runCommand) start(in *invocation, config *bindings.GameConfig) (*bindings.Game, *recordfile.File, def.Faults) {
	catalog, err := in.open()
	if err = cmp.Or(err, c.prepare(config)); err != nil {
		return nil, nil, def.Faults{{Message: err.Error()}}
	}
	return recordfile.Start(catalog, *config, c.Record)
}

func (c *runCommand) save(in *invocation, game *bindings.Game) error {
	if c.Save == "" {
		return nil
	}
	in.out.Flush()
	save, err := game.Save()
	if err != nil {
		return err
	}
	if !savefile.Resumes(c.Load, c.Save) {
		kept, err := savefile.KeepCopy(c.Save, save)
		if err != nil {
			return err
		}
		if kept != "" {
			in.log.Info("%s", savefile.Notice(c.Save, kept))
		}
	}
	if err := bindings.WriteSaveFile(c.Save, save); err != nil {
		return err
	}
	in.log.Info("saved to %s", c.Save)
	return nil
}

func (c *runCommand) lastTick(world *runtime.World) int64 {
	length := defaultLength
	if c.For != nil {
		length = *c.For
	} else if c.Watch {
		return math.MaxInt64
	}
	return world.Tick() + int64(math.Round(time.Duration(length).Seconds()*float64(world.TickRate())))
}

// run is a game being played and told.
type run struct {
	*teller
	game     *bindings.Game
	lastTick int64
}

// report tells the events, and then the warnings that are no events.
func (r *run) report() {
	r.teller.report()
	if warnings := r.game.Warnings(); warnings != nil {
		r.out.Flush()
		r.log.Faults(warnings...)
	}
}

func (r *run) goesOn() bool {
	return r.world.Tick() < r.lastTick && !r.world.Finished() && r.out.Err() == nil
}

// atFullSpeed plays to the end. A first Ctrl-C ends the game there, so that it is summed up and saved.
func (r *run) atFullSpeed() {
	ctx, release := untilSignal()
	defer release()
	for r.report(); r.goesOn() && ctx.Err() == nil; r.report() {
		r.world.Step()
	}
}

func (r *run) inRealTime(game *bindings.Game) {
	ctx, release := untilSignal()
	defer release()
	problems := newWarnings()
	defer game.Watch(problems.add)()
	r.log.Info("watching %s; Ctrl-C stops", strings.Join(r.dirs(), ", "))

	r.report()
	r.out.Flush()
	for due := time.Now(); r.goesOn() && ctx.Err() == nil; {
		if time.Since(due) > longestCatchUp {
			due = time.Now()
		}
		next := due.Add(time.Second / time.Duration(r.world.TickRate()))
		select {
		case <-ctx.Done():
		case err := <-problems:
			r.log.Warn(err)
		case <-time.After(time.Until(next)):
			due = next
			r.world.Step()
			r.report()
			r.out.Flush()
		}
	}
}
