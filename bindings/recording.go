package bindings

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// RecordingMagic is what every recording begins with.
//
// Deprecated: It serves the runner command, and keeps working. A host calls [ReadRecording], which refuses a file of any
// other kind.
const RecordingMagic = recording.Magic

// Recording is a game that [GameConfig.Record] wrote, with its features. Its fields are only to be read, and
// any number of goroutines may replay one.
type Recording struct {
	// Release is the runtime.Version that made it.
	Release string
	// Experience is a full ID.
	Experience string
	With       []string
	Seed       uint64
	Args       map[string]string
	Vary       []string
	TickRate   int
	// FirstTick is the world's tick at the start, which is 0 unless it was loaded from a save, and LastTick at the end.
	FirstTick, LastTick int64
	// Cut is set if the file stops before its end mark, as it does when its writer is killed. It is good up to LastTick.
	Cut bool
	// Save is what the game started from, or nil.
	Save *runtime.Save

	tape *recording.Tape
}

// ReadRecording reads a recording, and runs none of it. It refuses, with the cause, a file that is altered, foreign,
// oversized, of a newer format, or cut before the end of its features.
func ReadRecording(r io.Reader) (*Recording, error) {
	tape, err := recording.Read(r)
	if err != nil {
		return nil, fmt.Errorf("cannot read the recording: %w", err)
	}
	save, err := startingSave(tape)
	if err != nil {
		return nil, err
	}

	return &Recording{
		Release:    tape.Release,
		Experience: tape.Experience,
		With:       slices.Clone(tape.With),
		Seed:       tape.Seed,
		Args:       maps.Clone(tape.Args),
		Vary:       slices.Clone(tape.Vary),
		TickRate:   tape.TickRate,
		FirstTick:  tape.First,
		LastTick:   tape.Last,
		Cut:        tape.Cut,
		Save:       save,
		tape:       tape,
	}, nil
}

// startingSave returns the save that a recorded game started from, or nil if it started afresh.
func startingSave(tape *recording.Tape) (*runtime.Save, error) {
	if len(tape.Save) == 0 {
		return nil, nil
	}
	save, err := runtime.ReadSave(bytes.NewReader(tape.Save))
	if err != nil {
		return nil, fmt.Errorf("cannot read the save that the recording starts from: %w", err)
	}
	if save.Tick() != tape.First {
		return nil, fmt.Errorf("cannot read the recording: it starts at tick %d, and its save at %d", tape.First, save.Tick())
	}
	return save, nil
}

// RecordedInput is something that reached a recorded game from outside.
type RecordedInput struct {
	// Tick is the world's when it came. So a command that is read within a tick acts in the next.
	Tick int64
	Kind RecordedInputKind
	// Command and Target are for a CommandInput. The target of a Join is the new player.
	Command runtime.Command
	Target  RecordedTarget
	// Files are the paths of those that a ReloadInput changed, added or removed. There may be none.
	Files []string
	// Line and Globals are for an EvalInput.
	Line    string
	Globals map[string]RecordedTarget
	// Feature and On are for a ToggleInput. Feature is also the one that an EvalInput ran inside, if any.
	Feature string
	On      bool
	// Other stands for the Other of a CommandInput's command.
	Other RecordedTarget
}

// RecordedInputKind is a kind of [RecordedInput].
type RecordedInputKind uint8

// The kinds of input: a submitted command, and the calls of [Game.Reload], [Game.Eval] and [Game.Toggle].
const (
	CommandInput RecordedInputKind = iota + 1
	ReloadInput
	EvalInput
	ToggleInput
)

// RecordedTarget is the entity that an input was for.
type RecordedTarget struct {
	// Entity is its handle in the recorded game, or zero if it was gone by then.
	Entity def.Entity
	// Player, unless zero, is the number of the Join that made this player, counting from 1. If Pawn is set, the
	// entity is that player's pawn. These hold under other features too, where the handle may not.
	Player int
	Pawn   bool
}

func targetOf(t recording.Target) RecordedTarget {
	return RecordedTarget{Entity: def.Entity(t.Entity), Player: t.Player, Pawn: t.Pawn}
}

// Inputs yields the inputs in order, each with the index that [ReplayConfig.Skip] knows it by.
func (r *Recording) Inputs() iter.Seq2[int, RecordedInput] {
	return func(yield func(int, RecordedInput) bool) {
		// A reload stores all its folders, so what it changed is found by comparing them with those before it.
		folders := r.tape.Catalog
		for cursor := r.tape.Rewind(); cursor.Peek() != nil; cursor.Pass() {
			stored := cursor.Peek()
			in := r.describe(stored, folders)
			if stored.Kind == recording.Reload {
				folders = stored.Catalog
			}
			if !yield(cursor.Index, in) {
				return
			}
		}
	}
}

// describe returns a stored input in its public form. The folders are those of the features before that input.
func (r *Recording) describe(stored *recording.Input, folders []int) RecordedInput {
	in := RecordedInput{Tick: stored.Tick}
	switch stored.Kind {
	case recording.Reload:
		in.Kind = ReloadInput
		in.Files = r.tape.Changed(folders, stored.Catalog)
	case recording.Console:
		in.Kind = EvalInput
		in.Line = stored.Name
		in.Feature = stored.Feature
		in.Globals = map[string]RecordedTarget{}
		for name, t := range stored.Globals {
			in.Globals[name] = targetOf(t)
		}
	case recording.Toggle:
		in.Kind = ToggleInput
		in.Feature = stored.Name
		in.On = stored.On
	default:
		in.Kind = CommandInput
		in.Target = targetOf(stored.Target)
		in.Other = targetOf(stored.Other)
		in.Command, _ = stored.Command() // ReadRecording has checked it
	}
	return in
}
