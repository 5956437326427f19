package runtime

import (
	"errors"
	"io"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save is the state of a world between two ticks. That world can change nothing in it, so any
// goroutine may encode it, and any number of worlds may load it.
type Save struct {
	// With and Without are kept for whoever selects the features: those that were chosen beside the
	// experience's, and those of it that were turned off.
	With, Without []string
	// Vary is kept for whoever declares them: the fields that were set after all patches.
	Vary []string

	world *saved.World
}

// SaveMagic begins every save file, of any version.
const SaveMagic = saved.Magic

// ReadSave reads what [Save.MarshalBinary] wrote, in this release or an earlier one. The error says whether
// the data is foreign, cut, altered, oversized or too new.
func ReadSave(from io.Reader) (*Save, error) {
	w, err := saved.Decode(from)
	if err != nil {
		return nil, err
	}
	return &Save{With: w.With, Without: w.Without, Vary: w.Vary, world: w}, nil
}

// MarshalBinary returns the contents of a save file. The same state always gives the same bytes.
func (s *Save) MarshalBinary() ([]byte, error) {
	w := *s.world
	w.With = s.With
	w.Without = s.Without
	w.Vary = s.Vary
	return w.Encode()
}

// Experience returns the ID of the saved world's experience.
func (s *Save) Experience() string { return s.world.Experience }

// Seed returns the saved world's seed.
func (s *Save) Seed() uint64 { return s.world.Seed }

// Tick returns the tick after which the world was saved.
func (s *Save) Tick() int64 { return int64(s.world.Tick) }

// Save returns the world's state, and changes nothing. The code of tasks cannot be saved: see
// [World.Load]. It fails within a tick, and if a host has put a cycle, or a handle of its own, in a table.
func (w *World) Save() (*Save, error) {
	if w.broken {
		return nil, errBroken
	}
	if w.Busy() {
		return nil, errors.New("cannot save from a callback; save between two ticks")
	}
	w.Start()
	world, err := w.lifecycle.Save(w.spareRecords)
	w.spareRecords = nil
	if err != nil {
		return nil, err
	}
	return &Save{world: world}, nil
}

// Recycle gives the world the memory of a save, for its next one. A host that saves a large world again and again holds it for
// less time so. The save is then spent: nothing may be using it, and any later use panics.
func (w *World) Recycle(s *Save) {
	w.spareRecords = s.world.Entities
	s.world = nil
}

// Load takes the place of [World.Start]: the world goes on from a save, with its seed, tick rate and, unless
// the config has others, arguments. If the features differ from the saved world's, it is as if they had been
// reloaded. What a missing feature had stored lies dormant, and is saved again.
//
// Tasks that were running end as cancelled. Passive abilities and run actions among them start again, with
// Restarted set, and Log events list the others. If the faults are more than warnings, the world must be thrown
// away. A world that has started refuses with a fault, and is left as it was.
func (w *World) Load(s *Save) def.Faults {
	if w.lifecycle.Started() {
		return def.Faults{{
			Message: "cannot load a save into a world that has started",
			Hint:    "call Load straight after New: Hash, Game, Save and whatever changes a world all start it",
		}}
	}
	return w.lifecycle.Load(s.world)
}
