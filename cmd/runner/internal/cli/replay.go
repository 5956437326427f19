package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
)

type replayCommand struct {
	File        string `arg:"" help:"The recording."`
	outputFlags `embed:""`

	Against   string `xor:"job" placeholder:"DIR" help:"Play the same inputs under the features in this folder, and tell what differs."`
	Watch     bool   `help:"With --against: compare again after each save, until stopped."`
	ToSpec    string `xor:"job" placeholder:"FILE" help:"Write a spec of the inputs and outcomes, or of the fewest inputs that cause a script's fault."`
	Force     bool   `help:"With --to-spec: overwrite a spec that it did not write, or that was edited since."`
	ShrinkFor *span  `placeholder:"TIME" help:"With --to-spec: look for the fewest inputs for at most this long (30s)."`
}

func (c *replayCommand) Validate() error {
	switch {
	case c.File == "":
		return errors.New("give the recording's file, as in runner replay fight.lyrec")
	case c.Watch && c.Against == "":
		return errors.New("--watch needs --against DIR, the features to watch")
	case (c.Force || c.ShrinkFor != nil) && c.ToSpec == "":
		return errors.New("--force and --shrink-for need --to-spec FILE")
	}
	return nil
}

func (*replayCommand) Help() string {
	return `A recording holds its features, so it needs none here. The status is 0 if the game goes as it was
recorded, faults and all. With --against it is 0 whether or not the games differ.

Examples:

  runner run arena --record fight.lyrec
  runner replay fight.lyrec --quiet
  runner replay fight.lyrec --against features --watch
  runner replay fight.lyrec --to-spec tests/fight_spec.lua`
}

func (c *replayCommand) Run(in *invocation) error {
	recording, err := c.read(in)
	switch {
	case err != nil:
		return err
	case c.Against != "":
		return c.against(in, recording)
	case c.ToSpec != "":
		return c.toSpec(in, recording)
	}
	return c.verify(in, recording)
}

// read reads the recording, and warns if it is cut short.
func (c *replayCommand) read(in *invocation) (*bindings.Recording, error) {
	file, err := os.Open(c.File)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the recording: %w", c.File, withoutPath(err))
	}
	defer func() { _ = file.Close() }() // nothing was written
	r, err := bindings.ReadRecording(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	if r.Cut {
		in.log.Warn(fmt.Errorf("%s is cut short, as when a game is killed or still running; it is whole up to tick %d (%s s)",
			c.File, r.LastTick, term.Number(float64(r.LastTick)/float64(r.TickRate))))
	}
	return r, nil
}

// replayConfig returns the config that repeats a recording within the limits of the command line.
func (o *options) replayConfig() bindings.ReplayConfig {
	return bindings.ReplayConfig{Limits: o.limits(), MaxEntities: int(limit(o.MaxEntities))}
}

// verify plays a recording to its end, and fails if the game leaves the recorded hashes.
func (c *replayCommand) verify(in *invocation, recording *bindings.Recording) error {
	config := in.replayConfig()
	if in.debugger != nil {
		// The recorded files then have the paths of those here, in which the editor has its breakpoints.
		home, err := in.open()
		if err != nil {
			return err
		}
		config.Home = home
		config.Debugger = in.debugger
	}
	replay, faults := recording.Replay(config)
	if err := c.printStartFaults(in, faults); err != nil {
		return err
	}
	printer := c.newPrinter(in, replay.Game().World(), recording.Seed)
	printer.printEvents()
	for replay.Step() {
		printer.printEvents()
		if in.ctx.Err() != nil {
			return nil // the editor has seen enough
		}
	}
	mismatch := replay.Mismatch()
	if c.JSON {
		jsonl.Write(in.out, append(printer.summary.Fields(), verdictFields(recording, mismatch)...))
	} else {
		printer.printSummary()
	}
	if mismatch != nil {
		return fmt.Errorf("%s: %w", c.File, mismatch)
	}
	if !c.JSON {
		extent := ""
		if recording.Cut {
			extent = ", as far as that goes"
		}
		in.out.Printf("\nThe replay matches the recording%s.\n", extent)
	}
	return nil
}

// verdictFields are what a replay adds to the summary in JSON. The mismatch is nil if the replay matches.
func verdictFields(recording *bindings.Recording, mismatch *bindings.Mismatch) jsonl.Object {
	verdict := jsonl.Object{"matches", mismatch == nil, "cut", recording.Cut, "release", recording.Release}
	if mismatch == nil {
		return verdict
	}
	fields := jsonl.Object{
		"from", mismatch.From,
		"to", mismatch.To,
		"recorded", mismatch.Recorded,
		"replayed", mismatch.Replayed,
		"other_release", mismatch.OtherRelease,
	}
	if mismatch.Checksum {
		fields = append(fields, "checksum", true)
	}
	return append(verdict, "mismatch", fields)
}
