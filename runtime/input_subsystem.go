package runtime

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// placesSection holds a savedPlace for each pending input that has one, by its index.
const placesSection = "input_places"

// savedPlace is the Position and Other of an input.
type savedPlace struct {
	Position saved.Vec
	Other    saved.ID `cbor:",omitempty"`
}

// Save writes the keys that are down, and the input that callbacks have given for the next tick. What has been submitted
// from outside is not yet part of the world.
func (s *inputSystem) Save(w *saved.Writer) {
	for e, is := range w.EachEntity() {
		for _, k := range s.keys.Get(e) {
			is.Keys = append(is.Keys, saved.Key{Key: k.key, Tags: saved.Map(k.tags, w.Tag)})
		}
	}
	places := map[uint32]savedPlace{}
	for i, c := range s.fromCallbacks {
		if c.Position != (geom.Vec3{}) || c.Other != 0 {
			places[uint32(i)] = savedPlace{Position: saved.VecOf(c.Position), Other: w.Entity(c.Other)}
		}
		w.Subject = func() string { return "the payload of the input " + c.Name }
		w.Input = append(w.Input, saved.Input{
			Kind:      c.Kind.Name(),
			Entity:    w.Entity(c.Entity),
			Name:      c.Name,
			Direction: saved.VecOf(c.Direction),
			Yaw:       c.Yaw,
			Pitch:     c.Pitch,
			Scale:     c.Scale,
			Payload:   w.Table(c.Payload),
		})
	}
	w.Put(placesSection, places)
}

// Load is the inverse of Save.
func (s *inputSystem) Load(r *saved.Reader) {
	for e, was := range r.EachEntity() {
		for _, k := range was.Keys {
			s.keys.Put(e, append(s.keys.Get(e), heldKey{key: k.Key, tags: r.Tags(k.Tags)}))
		}
	}
	places := saved.Get[map[uint32]savedPlace](r, placesSection)
	for i, was := range r.Input {
		place := places[uint32(i)]
		kind := slices.IndexFunc(commandRows[:], func(row commandRow) bool { return row.name == was.Kind && row.obey != nil })
		r.Require(kind > 0, "an input is of no known kind")
		c := Command{
			Kind:      CommandKind(kind),
			Entity:    r.Entity(was.Entity),
			Name:      was.Name,
			Direction: was.Direction.Vec3(),
			Yaw:       was.Yaw,
			Pitch:     was.Pitch,
			Scale:     was.Scale,
			Payload:   r.Table(was.Payload),
			Position:  place.Position.Vec3(),
			Other:     r.Entity(place.Other),
		}
		s.give(c, nil)
	}
}

// A key that is down remembers its tags, and input is checked as it is read, so a swap has nothing to move.

func (s *inputSystem) Retire(def.Entity)         {}
func (s *inputSystem) Disown(def.Entity, string) {}
func (s *inputSystem) Adopt()                    {}
func (s *inputSystem) Refresh()                  {}
func (s *inputSystem) RefreshEntity(def.Entity)  {}

// Keys go with their entity, and input lasts one tick. That for an entity that is gone, or of a feature that is switched
// off, is dropped as it is read.

func (s *inputSystem) Forget(def.Entity)                                    {}
func (s *inputSystem) Destroyed(def.Entity)                                 {}
func (s *inputSystem) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }
func (s *inputSystem) ClearRunaways(string)                                 {}
