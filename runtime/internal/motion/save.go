package motion

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save writes the added boxes, what projectiles have pierced, and the body of each entity, unless it is all zero.
func (s *Scene) Save(w *saved.Writer) {
	s.saveBoxes(w)
	s.savePierced(w)
	var bodies saved.Slab[saved.Body]
	for e, record := range w.EachEntity() {
		body := s.host.Body(e).save()
		if body != (saved.Body{}) {
			record.Body = bodies.New(body)
		}
	}
}

func (b *Body) save() saved.Body {
	return saved.Body{
		Position: saved.VecOf(b.Position),
		Velocity: saved.VecOf(b.Velocity),
		Steer:    saved.VecOf(b.Steer),
		Yaw:      b.Yaw,
		Pitch:    b.Pitch,
		Born:     saved.Micros(b.Born),
		Grounded: b.Grounded,
		Shoved:   b.Shoved,
		Awake:    b.awake,
	}
}

// Load is the inverse of Save. If the content has changed, all bodies stay awake, since they may have lost their footing.
func (s *Scene) Load(r *saved.Reader) {
	for e, was := range r.EachEntity() {
		b := s.host.Body(e)
		b.load(cmp.Or(was.Body, &saved.Body{}))
		if b.pushes {
			s.crowd.file(b)
		}
	}
	s.loadBoxes(r)
	s.loadPierced(r)
	if r.Unchanged {
		// This comes last, since loading a piece wakes the bodies near it.
		r.Finally(func() { s.loadSleep(r) })
	}
}

func (b *Body) load(was *saved.Body) {
	b.Position = was.Position.Vec3()
	b.Velocity = was.Velocity.Vec3()
	b.Steer = was.Steer.Vec3()
	b.Yaw = was.Yaw
	b.Pitch = was.Pitch
	b.Born = int64(was.Born)
	b.Grounded = was.Grounded
	b.Shoved = was.Shoved
}

// loadSleep leaves awake just the bodies that were.
func (s *Scene) loadSleep(r *saved.Reader) {
	for _, b := range s.awake {
		b.awake = false
	}
	s.awake = nil
	for e, was := range r.EachEntity() {
		if was.Body != nil && was.Body.Awake {
			s.Wake(s.host.Body(e))
		}
	}
}
