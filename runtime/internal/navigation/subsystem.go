package navigation

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These are the hooks of kernel.Subsystem, apart from those in save.go.

// Adopt follows the scene to the level of a new map, on which every journey needs another search.
func (s *System) Adopt() {
	if s.level == s.scene.Level() {
		return
	}
	s.level = s.scene.Level()
	s.level.Watcher = s.boxChanged
	s.cache = nil
	s.changes++
	s.requeue(everyJourney)
}

func everyJourney(*journey) bool { return true }

// RefreshEntity ends the journey of an entity that no longer walks, and searches again for one that has another size.
func (s *System) RefreshEntity(e def.Entity) {
	j := s.journeys.Get(e)
	switch {
	case j == nil || j.outcome != underWay:
	case !j.body.Walks():
		s.end(j, cancelled)
	default:
		s.Refit(j.body)
	}
}

// Forget stops an entity's journey. Those who wait for it hear of that in Destroyed.
func (s *System) Forget(e def.Entity) {
	j := s.journeys.Get(e)
	if j == nil {
		return
	}
	s.stop(j, destroyed)
	if len(j.waiters) > 0 {
		s.orphans = append(s.orphans, j)
	}
}

// Destroyed ends the waits for an entity's arrival. Those who follow it notice when they next move.
func (s *System) Destroyed(e def.Entity) {
	i := slices.IndexFunc(s.orphans, func(j *journey) bool { return j.body.Entity == e })
	if i < 0 {
		return
	}
	j := s.orphans[i]
	s.orphans = slices.Delete(s.orphans, i, i+1)
	s.tell(j.listeners(), destroyed)
}

// A journey names no definition, and like a move it outlasts the feature that gave it.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) Refresh()                  {}

// Kept counts nothing. An entity has one journey at most, and entities have a limit of their own.
func (s *System) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }

// ClearRunaways does nothing, since searches have a limit in each tick.
func (s *System) ClearRunaways(string) {}
