package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save is the lasting state of a world between two ticks. It shares nothing with that world, so any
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
	w.With, w.Without, w.Vary = s.With, s.Without, s.Vary
	return w.Encode()
}

// Experience returns the ID of the saved world's experience.
func (s *Save) Experience() string { return s.world.Experience }

// Seed returns the saved world's seed.
func (s *Save) Seed() uint64 { return s.world.Seed }

// Tick returns the tick after which the world was saved.
func (s *Save) Tick() int64 { return int64(s.world.Tick) }

// Save returns the world's lasting state, and changes nothing. The code of tasks cannot be saved: see
// [World.Load]. It fails within a tick, and if a host has put a cycle, or a handle of its own, in a table.
func (w *World) Save() (*Save, error) {
	if w.Busy() {
		return nil, errors.New("cannot save from a callback; save between two ticks")
	}
	w.Start()
	to := saved.NewWriter(&w.tables.Tags)
	to.Experience, to.Args, to.Seed = w.config.Experience, maps.Clone(w.config.Args), w.config.Seed
	to.TickRate, to.Tick, to.Finished = uint16(w.clock.Rate), uint64(w.clock.Tick), w.finished
	to.Counters = saved.Counters{Entities: saved.ID(w.entities.serial), SpawnPoints: saved.Serial(w.spawns), ComponentTimers: saved.Serial(w.components.Timers.Made)}
	for _, f := range w.content.Features {
		is := saved.Feature{ID: f.ID, Version: f.Version, Fingerprint: f.Fingerprint}
		if w.abilities.Work.Account(f.ID).IsOff() {
			is.Fingerprint += " (switched off)" // a load then takes it for changed, and starts the tasks that it lost
		}
		to.Features = append(to.Features, is)
	}
	to.Streams = w.streams.Save()
	to.Known = w.content.SaveKnown(w.tables)
	for _, feature := range slices.Sorted(maps.Keys(w.states)) {
		s := w.states[feature]
		to.Subject = func() string { return feature + ": state" }
		to.States = append(to.States, saved.State{Feature: feature, Version: s.version, Data: to.Table(s.data), Defaults: to.Table(s.defaults)})
	}

	abilities := w.abilities.Save(to)
	for key, run := range w.runs {
		_, root := run.task.Identity()
		to.Runs = append(to.Runs, saved.Run{Feature: run.feature, Kind: key.Kind, ID: key.ID, Nth: uint32(key.Nth), Busy: abilities.Busy(root)})
	}
	slices.SortFunc(to.Runs, func(a, b saved.Run) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Nth, b.Nth))
	})
	to.Entities = saved.Map(w.entities.oldestFirst(), func(e *entity) saved.Entity { return w.saveEntity(abilities, e) })
	to.Input = saved.Map(w.commands.inside, func(c Command) saved.Input {
		return saved.Input{
			Kind: inputNames[c.Kind], Entity: to.Entity(c.Entity), Name: c.Name, Direction: saved.VecOf(c.Direction), Yaw: c.Yaw, Pitch: c.Pitch,
			Payload: to.Table(c.Payload),
		}
	})
	w.items.Save(to)
	abilities.Finish()
	if err := to.Err(); err != nil {
		return nil, err
	}
	return &Save{world: to.World}, nil
}

// inputNames names the kinds of input in a save.
var inputNames = []string{
	KeyDown: "key_down", KeyUp: "key_up", Press: "press", Release: "release",
	ConfirmTarget: "confirm_target", CancelTarget: "cancel_target", Aim: "aim", Move: "move", Send: "send",
}

func (w *World) saveEntity(to *ability.Saver, e *entity) saved.Entity {
	to.Subject = func() string { return fmt.Sprintf("a table on %v (%s), at ", e.Entity, e.name) }
	is := saved.Entity{
		ID: to.Entity(e.Entity), Name: e.name,
		Plan: saved.Share(to.Writer, &to.Plans, e.plan, func() saved.Plan { return e.plan.Save(to.Writer) }),
		Body: e.body.Save(), Actor: to.Actor(&e.Actor), Bag: w.items.SaveBag(to.Writer, e.bag), Pickup: w.items.SavePickup(to.Writer, e.Entity),
		Dormant: saved.Map(e.dormant, func(c *component.Instance) saved.Component { return *c.Save(to.Writer) }),
		Timers:  saved.Map(e.sortedTimers(), func(t *namedTimer) saved.NamedTimer { return t.save(to.Writer) }),
		Keys:    saved.Map(e.keys, func(k heldKey) saved.Key { return saved.Key{Key: k.key, Tags: saved.Map(k.tags, to.Tag)} }),
		Cameras: e.camera.Save(), CameraScales: maps.Clone(e.scales),
	}
	e.guest.save(&is)
	if e.plan.Pawn == nil {
		is.Pawn = to.Entity(cmp.Or(e.partner, &entity{}).Entity)
	}
	is.Gifts = saved.Map(e.given, func(g given) saved.Gift {
		gift := g.gift.Save()
		gift.Grant, gift.Loan, gift.Component, gift.Busy = to.GrantRef(g.grant), saved.Serial(g.loan), g.component.Save(to.Writer), to.Busy(g.root)
		return gift
	})
	w.building.Save(to.Writer, e.Entity, &is)
	return is
}
