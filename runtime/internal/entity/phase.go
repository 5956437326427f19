package entity

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Phases returns the running phases, oldest first.
func (s *System) Phases() []tag.ID { return s.Game.TagsBy(&s.PhaseOrigin) }

// StartPhase starts a phase, unless it is running, and ends every other that is not above it.
func (s *System) StartPhase(id tag.ID) {
	var started []tag.ID
	if !slices.Contains(s.Phases(), id) {
		started = append(started, id)
	}
	s.changePhases(started, func(running tag.ID) bool { return !s.Tags.Under(id, running) })
}

// EndPhase ends a phase, and the running phases below it.
func (s *System) EndPhase(id tag.ID) {
	s.changePhases(nil, func(running tag.ID) bool { return s.Tags.Under(running, id) })
}

// EndUndeclaredPhases ends those whose tag no active feature declares.
func (s *System) EndUndeclaredPhases() {
	s.changePhases(nil, func(running tag.ID) bool {
		_, err := s.Declared.Find(s.Tags.Name(running))
		return err != nil
	})
}

// changePhases starts some phases and ends those that pass a test, as one change.
func (s *System) changePhases(started []tag.ID, ends func(tag.ID) bool) {
	ended := slices.DeleteFunc(s.Phases(), func(id tag.ID) bool { return !ends(id) })
	for _, id := range ended {
		s.Journal.Add(event.Phase, s.Game.Entity, s.Tags.Name(id)).Text = "ended"
	}
	for _, id := range started {
		s.Journal.Add(event.Phase, s.Game.Entity, s.Tags.Name(id)).Text = "started"
	}
	s.Abilities.Exchange(&s.Game.Actor, &s.PhaseOrigin, started, ended)
}
