package entity

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Load makes the entities of a save, with their plans and gifts, in a world that has none. It returns the reader for the
// subsystems to go on with. No script runs. The features that old stands for were those of the save.
func (s *System) Load(from *saved.World, old *link.Content) (*saved.Reader, error) {
	if err := s.checkRoom(len(from.Entities)); err != nil {
		return nil, err
	}
	// Tables may hold entities, so the handles must exist before anything else can be read.
	handles, inOrder := s.loadHandles(from)
	r := saved.NewReader(from, s.Declared, s.Clock.Now, handles, &s.PhaseOrigin)
	wellFormed := s.loadPlans(r)
	r.Require(inOrder && wellFormed && len(handles) > 0, "its entities are malformed")
	if r.Err() != nil {
		return nil, r.Err()
	}

	s.Game = s.OldestFirst()[0]
	s.spawnPointsUsed = int(from.Counters.SpawnPoints)
	for h, was := range r.EachEntity() {
		e := s.Get(h)
		e.Profile = &e.Plan.Profile // so that setPlan adds no spawn tag: the save has those that are left
		s.setPlan(e, e.Plan)
		if e.IsPlayer() {
			s.loadPlayer(r, e, was)
		} else if e != s.Game {
			s.Scene.Add(&e.Body)
		}
		for i := range was.Gifts {
			s.loadGift(r, e, &was.Gifts[i], old)
		}
	}
	s.loadStays(r)
	s.loadSightings(r)
	return r, nil
}

// loadHandles makes bare entities, and reports whether their IDs rise, as they must, up to the last that was given.
func (s *System) loadHandles(from *saved.World) (handles map[saved.ID]def.Entity, inOrder bool) {
	handles = make(map[saved.ID]def.Entity, len(from.Entities))
	inOrder = true
	for i := range from.Entities {
		was := &from.Entities[i]
		if uint64(was.ID) <= s.lastID || was.ID > from.Counters.Entities {
			inOrder = false
		}
		handles[was.ID] = s.createBare(uint64(was.ID), was.Name).Entity
	}
	s.lastID = uint64(from.Counters.Entities)
	return handles, inOrder
}

// loadPlans gives each entity a stand-in for its plan, and reports whether each is of the kind that its plan says.
func (s *System) loadPlans(r *saved.Reader) (wellFormed bool) {
	plans := saved.Map(r.Plans, func(was saved.Plan) *link.Plan { return s.Linked.LoadPlan(s.Tables, r, &was) })
	for i, e := range s.OldestFirst() {
		was := &r.Entities[i]
		e.Plan = saved.Find(r, plans, was.Plan)
		if e.Plan == nil {
			return false
		}
		isFirst, hasPickup := i == 0, was.Pickup != nil
		if (e.Plan.Kind == link.GameTag) != isFirst || (e.Plan.Kind == link.PickupTag) != hasPickup {
			return false
		}
	}
	return true
}

func (s *System) loadPlayer(r *saved.Reader, p *Entity, was *saved.Entity) {
	s.players = append(s.players, p)
	if was.Guest {
		p.makeGuest(Guest{Account: was.Account, SecretHash: was.SecretHash, Away: was.Away, Revision: was.Revision})
	}
	if pawn := s.Get(r.Entity(was.Pawn)); pawn != nil {
		r.Require(pawn.Plan.Pawn != nil && pawn.Partner == nil, "a player's pawn is malformed")
		p.Partner = pawn
		pawn.Partner = p
	}
}

// loadGift puts back one gift. A component that has no definition lies dormant instead.
func (s *System) loadGift(r *saved.Reader, e *Entity, was *saved.Gift, old *link.Content) {
	const problem = "a grant is malformed"
	g := given{gift: s.Linked.LoadGift(s.Tables, e.Plan, was), loan: uint64(was.Loan)}
	slot := g.gift.Component
	if !r.Require((was.Component != nil) == (slot != nil), problem) {
		return
	}
	if slot != nil {
		g.component = s.Components.LoadInstance(r, e.Entity, slot, was.Component)
		if slot.Current == nil {
			g.component.KeepDormant()
			return
		}
		g.component.Resume(r)
		s.attach(e, slot.ID, g.component.Fields)
	}

	// A custom action is done again if it has changed or had tasks, but only if it can be undone first.
	if custom := g.gift.Custom; custom != nil && custom.Undo != nil {
		if was.Busy || old.Epochs[was.Feature] != s.Linked.Epochs[was.Feature] {
			g.gift = g.gift.Outdated()
		}
	}
	e.given = append(e.given, g)

	if was.Grant != 0 {
		place := len(e.given) - 1
		r.Finally(func() { // the ability system has yet to load the grant
			g := &e.given[place]
			g.grant = e.LoadedGrant(r, was.Grant)
			r.Require(g.grant == nil || g.grant.Slot == g.gift.Grant.Ability, problem)
		})
	}
}
