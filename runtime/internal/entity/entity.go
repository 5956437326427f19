// Package entity keeps a world's entities: it makes and destroys them, gives each what its plan says, and pairs players
// with pawns. It drives the subsystems, and is not one of them, since they all load into entities that exist already.
package entity

import (
	"fmt"
	"iter"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/profile"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Entity is the parts that every entity has. What only some have is kept by its subsystem, by the entity's handle.
type Entity struct {
	ability.Actor
	Body motion.Body
	// Plan is all that the active features give it.
	Plan *link.Plan
	Name string
	// Partner is a player's pawn, or a pawn's player, or nil.
	Partner *Entity
	// Guest is set for a player who joined by a command.
	Guest *Guest

	// given holds what it has had of its plan, oldest first.
	given []given
	// maker is the feature whose memory its name and its components' fields count for, if they are large.
	maker *work.Account
	// changed is set while it is in System.changed. OnlyMoved is set if it last came there for its body alone.
	changed, OnlyMoved bool
	// signedOff is set for a player who is not away, but has no stay whose end features have yet to hear of.
	signedOff bool
}

// Of returns the entity that an actor is part of.
func Of(a *ability.Actor) *Entity { return a.Whole.(*Entity) }

// IsPlayer reports whether the entity is a player, and not a pawn or anything else.
func (e *Entity) IsPlayer() bool { return e.Plan.Kind == link.PlayerTag }

// Viewer returns the entity through whose eye and camera it looks: a player's pawn, and otherwise itself.
func (e *Entity) Viewer() *Entity {
	if e.Plan.Pawn == nil && e.Partner != nil {
		return e.Partner
	}
	return e
}

// Player returns the player that possesses the entity, or nil.
func (e *Entity) Player() *Entity {
	if e.Plan.Pawn == nil {
		return nil
	}
	return e.Partner
}

// Eye returns where its aim starts.
func (e *Entity) Eye() geom.Vec3 {
	const defaultHeight = 160.0
	height := defaultHeight
	if pawn := e.Plan.Pawn; pawn != nil && pawn.Def.Eye != nil {
		height = *pawn.Def.Eye
	}
	return e.Body.Position.Add(geom.Vec3{Z: height})
}

// Aim returns the direction that it looks in.
func (e *Entity) Aim() geom.Vec3 { return geom.Direction(e.Body.Yaw, e.Body.Pitch) }

// Components yields its running components, in the order in which they were added.
func (e *Entity) Components() iter.Seq[*component.Instance] {
	return func(yield func(*component.Instance) bool) {
		for i := range e.given {
			if c := e.given[i].component; c != nil && !yield(c) {
				return
			}
		}
	}
}

// Witness gets a last look at what is about to change. It runs no script.
type Witness interface {
	// Vanishing is the last moment at which an entity that is being destroyed has its partner.
	Vanishing(e *Entity)
	// LosingPawn is the last moment at which a player has its pawn.
	LosingPawn(player *Entity)
}

// System keeps the entities of one world. Its exported fields are set once, as the world is wired together.
type System struct {
	*kernel.Kernel
	Tables     *link.Tables
	Tasks      *task.System
	Abilities  *ability.System
	Scene      *motion.Scene
	Items      *item.System
	Components *component.System
	Cameras    *camera.System
	Cues       *cue.Bus
	Profiles   *profile.System
	// DropInput lets go of all that an entity holds down.
	DropInput func(*Entity)
	Witness   Witness
	// PhaseOrigin tells a phase, which is a tag on the Game entity, from the tags that scripts add there. It is known by its
	// address, so it cannot be a variable of the package: the copy of a world would point to a copy of that.
	PhaseOrigin def.Origin
	Store

	// Linked is the content in force. Each swap replaces it.
	Linked *link.Content
	// Game is the entity that holds the match's rules and phases. It is nil until the world starts.
	Game *Entity

	// players are in the order of joining.
	players []*Entity
	// spawnPointsUsed counts the pawns that have appeared at the map's spawn points, which are used in turn.
	spawnPointsUsed int
	// ghost is a destroyed entity that a cue's handlers may still read.
	ghost *Entity
	// sightings is how the entities that were destroyed lately were last seen.
	sightings sightings
	// changed holds the entities for the next call of TakeChanged, once that has been called.
	changed []*Entity
}

// Find returns an entity to read, or the fault of a handle that has none.
func (s *System) Find(h def.Entity) (*Entity, error) {
	if e := s.Get(h); e != nil {
		return e, nil
	}
	if s.ghost != nil && s.ghost.Entity == h {
		return s.ghost, nil
	}
	if h == 0 {
		return nil, &def.Fault{Message: "no entity was given"}
	}
	return nil, &def.Fault{Message: fmt.Sprintf("%v is destroyed", h), Hint: "check that it exists before you use it"}
}

// Matching returns the entities whose tags meet a query, oldest first, without those that are being destroyed.
func (s *System) Matching(q *tag.Query) (found []def.Entity) {
	s.Work.Add(work.Scan(s.Len()))
	for _, e := range s.OldestFirst() {
		if !e.Dying && q.Matches(&e.Tags) {
			found = append(found, e.Entity)
		}
	}
	return found
}

// DefinitionOf returns the ID of an entity's pawn, structure or pickup, or "" for the game and for players.
func (s *System) DefinitionOf(e *Entity) string {
	if pawn := e.Plan.Pawn; pawn != nil {
		return pawn.Def.ID
	}
	if pickup := s.Items.Pickup(e.Entity); pickup != nil {
		return pickup.ID()
	}
	return ""
}

// Cue sends a cue on an entity, where that is unless the cue says otherwise. The handlers can read the entity even if the
// execution behind the cue has just destroyed it.
func (s *System) Cue(e *Entity, id tag.ID, phase cue.Phase, params *def.Cue) error {
	if params.Location == nil {
		params.Location = new(e.Body.Position)
	}
	if e.Gone {
		outer := s.ghost
		s.ghost = e
		defer func() { s.ghost = outer }()
	}
	return s.Cues.Send(e.Entity, id, phase, params)
}
