package cli

import (
	"cmp"
	"errors"
	"math"
	"os"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/recordfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/savefile"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

type runCommand struct {
	gameFlags   `embed:""`
	For         *span  `placeholder:"TIME" help:"Stop after this much game time (60s; no limit with --watch)."`
	Watch       bool   `help:"Run in real time until stopped, and reload features as they are saved."`
	Console     bool   `help:"With --watch: run the lines of Lua that stdin gives. A line that starts with @FEATURE runs inside that."`
	Record      string `placeholder:"FILE" help:"Record the game, for runner replay."`
	Profile     bool   `help:"List the instructions and time that scripts took, by feature and callback."`
	saveFlags   `embed:""`
	outputFlags `embed:""`
}

func (*runCommand) Help() string {
	return `Examples:

  runner run
  runner run arena --for 2m --seed 7 --json
  runner run arena --quiet --profile
  runner run arena --record fight.lyrec
  runner run homestead --save hut.lysave
  runner run --load hut.lysave --for 10s
  runner run --features mods --with my_mod --watch
  runner run arena --watch --console --quiet`
}

const (
	// defaultLength is how much game time a run lasts without --for.
	defaultLength = span(60 * time.Second)
	// longestCatchUp is how far a run in real time may fall behind before it gives up the lost time.
	longestCatchUp = 250 * time.Millisecond
)

func (c *runCommand) Validate() error {
	if c.Console && !c.Watch {
		return errors.New("--console needs a game that runs in real time; add --watch")
	}
	return checkApart(c.Record, c.Save, c.Load)
}

func (c *runCommand) Run(in *invocation) error {
	config := c.config()
	config.Debugger = in.debugger
	game, file, faults := c.start(in, &config)
	if err := c.printStartFaults(in, faults); err != nil {
		return err
	}
	if file != nil && c.Record == "" {
		in.log.Info("recording to %s", file.Path())
	}
	world := game.World()
	r := &run{printer: c.newPrinter(in, world, config.Seed), game: game, lastTick: c.lastTick(world)}
	if world.Finished() && c.Load != "" {
		in.log.Info("the game of %s had already finished", c.Load)
	}
	if c.Profile {
		game.StartProfile()
	}
	if c.Watch {
		r.inRealTime(c.Console)
	} else {
		r.atFullSpeed()
	}
	if c.Profile {
		r.printProfile()
	}
	game.CheckScreens()
	r.report()
	r.printSummary()
	saveErr := c.save(in, game)
	stopErr := game.StopRecording()
	closeErr := file.Close()
	recordErr := cmp.Or(stopErr, closeErr)
	if saveErr != nil || (recordErr != nil && file != nil) {
		return errors.Join(saveErr, recordErr)
	}
	if world.FaultCount() > 0 && !c.Watch {
		return errReported
	}
	return nil
}

// start makes the game, and completes the config from --load. The file is nil if the game is not recorded to one.
func (c *runCommand) start(in *invocation, config *bindings.GameConfig) (*bindings.Game, *recordfile.File, def.Faults) {
	catalog, err := in.open()
	if err == nil {
		err = c.prepare(config)
	}
	if err != nil {
		return nil, nil, def.Faults{{Message: err.Error()}}
	}
	return recordfile.Start(catalog, *config, c.Record)
}

// save writes the file of --save, if there is one. A save of another game in that place is first copied aside.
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

// lastTick returns the tick at which to stop. --for counts from where a loaded game goes on.
func (c *runCommand) lastTick(world *runtime.World) int64 {
	length := defaultLength
	if c.For != nil {
		length = *c.For
	} else if c.Watch {
		return math.MaxInt64
	}
	return world.Tick() + int64(math.Round(time.Duration(length).Seconds()*float64(world.TickRate())))
}

// run is a game that runner run plays and prints.
type run struct {
	*printer
	game     *bindings.Game
	lastTick int64
}

// report prints the new events, and then the game's warnings, which are not events.
func (r *run) report() {
	r.printEvents()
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
	ctx, release := r.untilSignal()
	defer release()
	r.report()
	for r.goesOn() && ctx.Err() == nil {
		r.world.Step()
		r.report()
	}
}

// inRealTime plays at the world's tick rate, and reloads features as they are saved.
func (r *run) inRealTime(withConsole bool) {
	ctx, release := r.untilSignal()
	defer release()
	problems := newWarnings()
	stopWatching := r.game.Watch(problems.add)
	defer stopWatching()
	r.log.Info("watching %s; Ctrl-C stops", strings.Join(r.dirs(), ", "))

	r.report()
	r.out.Flush()
	console := &console{run: r}
	if withConsole {
		console.open(ctx, os.Stdin)
	}
	due := time.Now() // when the latest tick should have run
	for r.goesOn() && ctx.Err() == nil {
		if time.Since(due) > longestCatchUp {
			due = time.Now()
		}
		next := due.Add(time.Second / time.Duration(r.world.TickRate()))
		select {
		case <-ctx.Done():
		case err := <-problems:
			r.log.Warn(err)
		case line, isOpen := <-console.lines:
			console.take(line, isOpen)
		case <-time.After(time.Until(next)):
			due = next
			r.world.Step()
			r.report()
			r.out.Flush()
		}
	}
}
