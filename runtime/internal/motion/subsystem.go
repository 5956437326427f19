package motion

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These are the hooks of kernel.Subsystem, apart from those in save.go.

// Adopt takes the new map, if it has changed, and then wakes every body, which may have lost its footing.
func (s *Scene) Adopt() {
	if s.terrain != s.Map {
		s.setMap(s.Map)
	}
}

// A body has no definition. Its size and its components come of its entity's plan, which sets them.

func (s *Scene) Retire(def.Entity)        {}
func (s *Scene) Refresh()                 {}
func (s *Scene) RefreshEntity(def.Entity) {}

// Disown removes the boxes that a feature added. They are on no entity, so the first call finds them all.
func (s *Scene) Disown(_ def.Entity, feature string) { s.removeBoxesOf(feature) }

// Forget takes an entity's body out of the scene, if it is in it.
func (s *Scene) Forget(e def.Entity) {
	b := s.host.Body(e)
	if !b.inScene {
		return
	}
	if b.Centered {
		s.clearObstacle(b)
	}
	s.setPushes(b, false)
	b.inScene = false
	s.bodies[b.Slot] = nil
	s.index.Remove(b.Slot)
	s.movables.index.Remove(b.Slot)
}

// Destroyed does nothing. What stood on the body has been woken, and falls in the next Step.
func (s *Scene) Destroyed(def.Entity) {}

// Kept counts the boxes that a feature has added. A body is part of an entity, and those have a limit of their own.
func (s *Scene) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, box := range s.added.list {
		if box.Feature == account.Feature {
			bytes += box.bytes()
			visit(box.Look)
		}
	}
	return bytes
}

// ClearRunaways does nothing, since a body moves once a tick at most.
func (s *Scene) ClearRunaways(string) {}
