package entity

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// Start makes the Game entity, and then what the map places.
func (s *System) Start() {
	s.Game = s.create(s.Linked.Plan(nil, link.GameTag, nil), "game")
	s.equip(s.Game, &def.Spawn{})
	if s.Map == nil {
		return
	}

	at := &def.Origin{Feature: link.OwnerOf(s.Features, s.Map.ID), Kind: "map", ID: s.Map.ID}
	for i, placed := range s.Map.Entities {
		_, err := s.Spawn(placed.Pawn, &placed.Spawn, nil)
		s.Journal.Report(at, fmt.Sprint("entities.", i+1), err)
	}
	for i, placed := range s.Map.Pickups {
		_, err := s.SpawnPickup(placed.Pickup, placed.PickupSpawn)
		s.Journal.Report(at, fmt.Sprint("pickups.", i+1), err)
	}
}

// Spawn makes an entity of a pawn, with all that the active features give it. A player, unless nil, possesses it
// before any script sees it.
func (s *System) Spawn(pawn string, how *def.Spawn, player *Entity) (def.Entity, error) {
	s.Work.Add(work.Spawn)
	plan, err := s.planFor(pawn, how)
	if err != nil {
		return 0, err
	}
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()

	e := s.create(plan, cmp.Or(how.Name, names.Bare(pawn)))
	e.Body.Position = how.Position
	e.Body.Velocity = how.Velocity
	e.Body.Yaw = how.Yaw
	e.Body.Pitch = how.Pitch
	s.Scene.Add(&e.Body)
	s.Journal.Add(event.Spawn, e.Entity, pawn).Text = e.Name
	if player != nil {
		s.pair(player, e)
	}
	s.equip(e, how)
	return e.Entity, nil
}

// planFor checks all of a spawn, so that it cannot fail halfway, and returns its plan.
func (s *System) planFor(pawn string, how *def.Spawn) (*link.Plan, error) {
	slot, err := s.Tables.Pawns.Find(pawn)
	if err != nil && s.Tables.Structures.Has(pawn) {
		err = &def.Fault{Message: pawn + " is a structure", Hint: "place it, and do not spawn it"}
	}
	err = cmp.Or(err, valid.Pose(how.Position, how.Velocity, how.Yaw, how.Pitch), s.checkRoom(1))
	if err != nil {
		return nil, err
	}
	for _, name := range how.Tags {
		if _, err := s.Declared.Find(name); err != nil {
			return nil, err
		}
	}

	plansBefore := s.Linked.PlanCount()
	plan := s.Linked.Plan(slot.Current, slot.Current.Kind, how.Tags)
	if s.Linked.PlanCount() > plansBefore {
		s.KeepForGood(work.PlanBytes) // each list of spawn tags has a plan of its own
	}
	if len(plan.Faults) > 0 {
		return nil, plan.Faults[0]
	}
	return plan, cmp.Or(checkBase(plan, how.Base), s.checkComponents(plan, how.Components))
}

// checkBase returns the first fault in the values that a spawn gives to attributes.
func checkBase(plan *link.Plan, base map[string]float64) error {
	if len(base) == 0 {
		return nil
	}
	var held []string
	for _, set := range plan.Sets {
		if set.Current == nil {
			continue
		}
		for _, at := range set.Current.Attributes {
			held = append(held, at.Def.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(base)) {
		if !slices.Contains(held, name) {
			return ability.Lacks(plan.Pawn.Def.ID, name, held)
		}
		if err := valid.Finite("the base of "+name, base[name]); err != nil {
			return err
		}
	}
	return nil
}

// checkComponents returns the first fault in the fields that a spawn gives to components.
func (s *System) checkComponents(plan *link.Plan, uses []def.ComponentUse) error {
	for _, use := range uses {
		slot, err := s.Tables.Components.Find(use.Component)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(plan.Gifts, func(g *link.Gift) bool { return g.Component == slot }) {
			return &def.Fault{
				Message: fmt.Sprintf("%s has no component %s", plan.Pawn.Def.ID, slot.ID),
				Hint:    "add it to the pawn's components",
			}
		}
		if faults := link.CheckFields("component", slot.ID, slot.Current.Def.Fields, use.Fields); len(faults) > 0 {
			return faults[0]
		}
		if err := link.CheckTags(s.Declared, slot.ID, use.Fields); err != nil {
			return err
		}
	}
	return nil
}

// SpawnPickup makes a pickup, at rest.
func (s *System) SpawnPickup(pickup string, drop def.PickupSpawn) (def.Entity, error) {
	slot, err := s.Tables.Pickups.Find(pickup)
	err = cmp.Or(err, valid.Vector("a position", drop.Position), valid.Finite("an angle", drop.Yaw))
	if err != nil {
		return 0, err
	}
	return s.Items.Spawn(slot, drop)
}

// CreatePickup makes the entity of a pickup. It calls ready before any script sees it.
func (s *System) CreatePickup(r *item.PickupRules, name string, ready func(*motion.Body)) error {
	plan := s.Linked.Plan(nil, link.PickupTag, r.Def.Tags)
	return s.createThing(plan, r.Def.ID, name, ready)
}

// CreatePiece makes the entity of a piece of a structure. It calls ready before any script sees it.
func (s *System) CreatePiece(r *building.Rules, position geom.Vec3, yaw float64, ready func(*motion.Body)) error {
	id := r.Def.ID
	plan := s.Linked.Plan(s.Tables.Bodies.Slot(id).Current, link.StructureTag, nil)
	return s.createThing(plan, id, cmp.Or(r.Def.Name, names.Bare(id)), func(body *motion.Body) {
		body.Position = position
		body.Yaw = yaw
		body.Solid = true
		ready(body)
	})
}

// createThing makes an entity of a definition that is no pawn. It calls ready before the entity gets its gifts.
func (s *System) createThing(plan *link.Plan, id, name string, ready func(*motion.Body)) error {
	if len(plan.Faults) > 0 {
		return plan.Faults[0]
	}
	s.Work.Add(work.Spawn)
	if err := s.checkRoom(1); err != nil {
		return err
	}
	if err := s.Enter(); err != nil {
		return err
	}
	defer s.Leave()

	e := s.create(plan, name)
	s.Scene.Add(&e.Body)
	s.Journal.Add(event.Spawn, e.Entity, id).Text = name
	ready(&e.Body)
	s.Scene.Moved(&e.Body)
	s.equip(e, &def.Spawn{})
	return nil
}

// create makes an entity with nothing but its spawn tags. No script runs.
func (s *System) create(plan *link.Plan, name string) *Entity {
	e := s.createBare(s.lastID+1, name)
	s.setPlan(e, plan)
	return e
}

// createBare makes an entity that does not even have a plan.
func (s *System) createBare(id uint64, name string) *Entity {
	e := &Entity{Name: name}
	s.add(e, id)
	s.Abilities.Admit(&e.Actor)
	return e
}

// setPlan applies the parts of a plan that are not gifts.
func (s *System) setPlan(e *Entity, plan *link.Plan) {
	e.Plan = plan
	var mode *camera.ModeSlot
	if pawn := plan.Pawn; pawn != nil {
		mode = pawn.Camera
		s.setShape(&e.Body, pawn)
	}
	s.Cameras.SetBase(e.Entity, mode)
	s.Abilities.SetProfile(&e.Actor, &plan.Profile)
}

func (s *System) setShape(b *motion.Body, pawn *link.Pawn) {
	b.Size = cmp.Or(pawn.Def.Size, motion.DefaultSize())
	b.Centered = pawn.Kind == link.StructureTag
	if !b.Centered { // a structure keeps what scripts have made it, such as an open door
		b.Solid = pawn.Kind == link.PawnTag
	}
	s.Scene.Moved(b)
}
