package entity

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// TakeChanged returns the entities whose pose, tags or attributes may have changed since the last call. The first call
// returns all, and only from then on does the world keep track.
func (s *System) TakeChanged() (list []def.Entity) {
	if !s.tracksChanges() {
		s.Abilities.Changed = s.noteActorChange
		s.Scene.Changed = s.noteBodyChange
		return s.Matching(nil)
	}
	for _, e := range s.changed {
		e.changed = false
		if !e.Gone {
			list = append(list, e.Entity)
		}
	}
	clear(s.changed)
	s.changed = s.changed[:0]
	return list
}

func (s *System) tracksChanges() bool { return s.Abilities.Changed != nil }

func (s *System) noteActorChange(a *ability.Actor) { s.NoteChange(Of(a)) }

func (s *System) noteBodyChange(b *motion.Body) {
	if e := s.Get(b.Entity); e != nil && !e.changed {
		s.NoteChange(e)
		e.OnlyMoved = true
	}
}

// NoteChange lists an entity, unless it is nil or gone, for the next call of TakeChanged.
func (s *System) NoteChange(e *Entity) {
	if !s.tracksChanges() || e == nil || e.Gone {
		return
	}
	e.OnlyMoved = false
	if !e.changed {
		e.changed = true
		s.changed = append(s.changed, e)
	}
}
