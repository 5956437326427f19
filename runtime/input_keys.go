package runtime

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// heldKey is a key that is down, with the tags it pressed, which a reload may since have rebound.
type heldKey struct {
	key  string
	tags []tag.ID
}

func indexOfKey(held []heldKey, key string) int {
	return slices.IndexFunc(held, func(k heldKey) bool { return k.key == key })
}

// press gives an input tag to an entity's preview, and to its abilities.
func (s *inputSystem) press(e *entity.Entity, id tag.ID) {
	if e.Body.Guided && motion.IsMoveInput(s.world.kernel.Tags.Name(id)) {
		s.world.navigation.Cancel(&e.Body)
		if e.Dying {
			return
		}
	}
	s.world.building.Press(e.Entity, id)
	s.world.abilities.Press(&e.Actor, id)
}

// keyDown presses the tags that a key, in lower case, is bound to.
func (s *inputSystem) keyDown(e *entity.Entity, key string) {
	tags := e.Plan.Keys[key]
	held := s.keys.Get(e.Entity)
	if len(tags) > 0 && indexOfKey(held, key) < 0 {
		s.keys.Put(e.Entity, append(held, heldKey{key: key, tags: tags}))
	}
	for _, id := range tags {
		if !e.Dying {
			s.press(e, id)
		}
	}
}

// keyUp releases the tags of a key, except those that another key still holds down.
func (s *inputSystem) keyUp(e *entity.Entity, key string) {
	tags := e.Plan.Keys[key]
	held := s.keys.Get(e.Entity)
	if i := indexOfKey(held, key); i >= 0 {
		tags = held[i].tags
		s.keys.Put(e.Entity, slices.Delete(held, i, i+1))
	}
	for _, id := range tags {
		holdsIt := func(k heldKey) bool { return slices.Contains(k.tags, id) }
		if !slices.ContainsFunc(s.keys.Get(e.Entity), holdsIt) {
			s.world.abilities.Release(&e.Actor, id)
		}
	}
}

// drop lets go of all that an entity holds down, and of its cursor and its destination.
func (s *inputSystem) drop(e *entity.Entity) {
	s.world.cameras.DropCursor(e.Entity)
	s.keys.Delete(e.Entity)
	e.Body.Steer = geom.Vec3{}
	s.world.abilities.ReleaseAll(&e.Actor)
	s.world.navigation.Cancel(&e.Body)
}
