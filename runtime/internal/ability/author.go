package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Author is the effect or the cast that a cue comes from. If that is concealed, so is the cue.
type Author struct {
	// Actor is the effect's target, or the caster. It is nil if the cue comes from neither.
	Actor *Actor
	// One of these is set.
	Effect  *EffectRules
	Ability *Rules
	// callbacks is how many are under way while its own code runs.
	callbacks int
}

// runAs is Run for a callback of an effect or a cast.
func (s *System) runAs(author Author, at *def.Origin, field string, callback func() error) {
	outer := s.author
	s.author = author
	s.author.callbacks = s.Callbacks() + 1
	s.Run(at, field, callback)
	s.author = outer
}

// Author returns the effect or the cast whose own code is running, if any is.
func (s *System) Author() Author {
	if s.author.callbacks == s.Callbacks() {
		return s.author
	}
	if t := s.tasks.Running(); t != nil && t.IsCast {
		c := t.Keeper.(*Cast)
		return Author{Actor: c.owner, Ability: c.rules}
	}
	return Author{}
}

// CuesOf returns the tags of the cues that are active on the actor, for the effects that pass a test.
func (a *Actor) CuesOf(wanted func(*EffectRules) bool) (ids []tag.ID) {
	for _, e := range a.effects {
		if e.shown != nil && wanted(e.shown) {
			ids = append(ids, e.shown.Cues...)
		}
	}
	return ids
}
