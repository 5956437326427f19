package motion

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// The added boxes and the entities that projectiles have pierced each have a section of a save, and a part in the hash.
// A world that has neither gets neither.

type savedBox struct {
	Serial         saved.Serial
	Feature        string
	Position, Size saved.Vec
	Yaw            float64
	Steps          uint32
	Look           saved.Ref
}

func (s *Scene) saveBoxes(w *saved.Writer) {
	w.Subject = func() string { return "the look of an added box, at " }
	w.Put("boxes", saved.Map(s.added.list, func(box *addedBox) savedBox {
		return savedBox{
			Serial:   saved.Serial(box.Handle),
			Feature:  box.Feature,
			Position: saved.VecOf(box.Position),
			Size:     saved.VecOf(box.Size),
			Yaw:      box.Yaw,
			Steps:    uint32(box.Steps),
			Look:     w.Table(box.Look),
		}
	}))
}

func (s *Scene) loadBoxes(r *saved.Reader) {
	var last saved.Serial
	for _, was := range saved.Get[[]savedBox](r, "boxes") {
		box := def.Box{Position: was.Position.Vec3(), Size: was.Size.Vec3(), Yaw: was.Yaw, Steps: int(was.Steps), Look: r.Table(was.Look)}
		inOrder := was.Serial > last && uint64(was.Serial) <= s.LastSerial()
		if !r.Require(inOrder && s.CheckBox(&box) == nil, "an added box is malformed") {
			return
		}
		last = was.Serial
		s.AddBox(def.AddedBox{Box: box, Handle: def.BoxHandle(was.Serial), Feature: was.Feature})
	}
}

type savedPierced struct {
	Projectile saved.ID
	Entities   []saved.ID
}

func (s *Scene) savePierced(w *saved.Writer) {
	w.Put("pierced", saved.Map(s.piercers(), func(e def.Entity) savedPierced {
		return savedPierced{Projectile: w.Entity(e), Entities: saved.Map(s.pierced.Get(e), w.Entity)}
	}))
}

func (s *Scene) loadPierced(r *saved.Reader) {
	for _, was := range saved.Get[[]savedPierced](r, "pierced") {
		r.Require(slices.IsSorted(was.Entities), "a projectile is malformed")
		s.pierced.Put(r.Entity(was.Projectile), saved.Map(was.Entities, r.Entity))
	}
}

// piercers returns the projectiles that have pierced something, oldest first.
func (s *Scene) piercers() (projectiles []def.Entity) {
	if s.pierced.Len() == 0 {
		return nil
	}
	for _, b := range s.bodies {
		if b != nil && s.pierced.Has(b.Entity) {
			projectiles = append(projectiles, b.Entity)
		}
	}
	slices.Sort(projectiles)
	return projectiles
}

// Hash adds the state that is in no entity's pose.
func (s *Scene) Hash(d *digest.Digest) {
	s.Work.Add(4 * int64(len(s.added.list)))
	for _, box := range s.added.list {
		d.String("box", box.Feature)
		d.Value(box.Position)
		d.Value(box.Size)
		d.Float(box.Yaw)
		d.Int(int64(len(box.ids)))
	}
	for _, e := range s.piercers() {
		d.String("pierced")
		d.Value(e)
		for _, pierced := range s.pierced.Get(e) {
			d.Value(pierced)
		}
	}
}
