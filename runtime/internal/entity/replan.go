package entity

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
)

// A swap moves an entity from one plan to the next in three steps, with others between them: TakeLostGifts, Replan
// and GiveMissingGifts.

// TakeLostGifts takes what an entity's next plan does not give it, from any giver.
func (s *System) TakeLostGifts(e *Entity, move *link.Move) {
	s.takeBack(e, func(gift *link.Gift) bool { return move.Successor(gift) == nil && !move.To.Gives(gift) })
}

// Replan moves an entity to its next plan, and carries over the gifts that both plans have. Its actor is yet to be
// refitted. If the plans are alike, little more than the pointers changes.
func (s *System) Replan(e *Entity, move *link.Move, alike bool) {
	// A plan that stays has the same gifts, and none of its components has changed.
	if move.From != move.To || !alike {
		s.carryGifts(e, move, alike)
	}
	if alike {
		e.Plan = move.To
		e.Profile = &move.To.Profile
		s.NoteChange(e) // its widgets, or the names of its items, may differ
	} else {
		s.setPlan(e, move.To)
	}
	if !alike || s.Declared.HasRedirects() {
		s.Abilities.Retag(&e.Actor, s.Declared)
	}
}

// carryGifts points what an entity has had at the next plan's version of it, and takes over that version's settings.
func (s *System) carryGifts(e *Entity, move *link.Move, alike bool) {
	for i := range e.given {
		g := &e.given[i]
		next := move.Successor(g.gift)
		if next == nil {
			continue
		}
		g.gift = next
		if g.grant != nil && !alike {
			g.grant.Level = ability.Level(next.Grant.Level)
			g.grant.Input = next.Grant.Input
		}
		if g.component != nil && (!alike || next.Component.Revised) {
			g.component.Refresh(next.Fields)
			if g.component.Fields == e.Body.Walk {
				s.Scene.WalkChanged(&e.Body)
			}
		}
	}
}

// GiveMissingGifts gives an entity what its plan has and it lacks, and only then takes what is left over, so
// that what merely changed its giver is never missing.
func (s *System) GiveMissingGifts(h def.Entity) {
	e := s.Get(h)
	if e == nil {
		return
	}
	for _, gift := range e.Plan.Gifts {
		if !slices.ContainsFunc(e.given, func(g given) bool { return g.gift == gift }) {
			s.give(e, gift, nil)
		}
	}
	s.takeBack(e, func(gift *link.Gift) bool { return e.Plan.Successor(gift) != gift })
}
