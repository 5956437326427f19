package def

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Conceal is an action that keeps a part of some entities from all clients but that of each one's owner.
type Conceal struct {
	// To is nil for every entity, but Items then leaves pickups alone.
	To *tag.Requirement
	// Tags include those below them. An effect or an ability that has or grants one is concealed too, with its cues.
	Tags       []string
	Attributes []string
	// Items conceals what it holds and wears, and the events that tell of that.
	Items bool
}

func (*Conceal) action() {}

// Concealed is the part of an entity that only its owner's client may know.
type Concealed struct {
	// Tags and Cues are among those that it has now. It may lack some of the Attributes.
	Tags, Cues, Attributes []string
	Items                  bool
}

// Audience is the clients to which an entity is shown. The zero value is all of them.
type Audience struct {
	OwnerOnly bool
	// Viewers, unless nil, must hold for the tags of a client's player and pawn together. Equal requirements of one world
	// are one query.
	Viewers *tag.Query
}

// Visibility is what decides which clients may know of an entity.
type Visibility struct {
	Audience
	// Owner is the entity's player, a player itself, or the player that owns a structure. It may be zero.
	Owner Entity
	// OwnerAlwaysSees is set for a player and its pawn.
	OwnerAlwaysSees bool
	// HasPlace is false for the game and for players.
	HasPlace bool
	Position geom.Vec3
}

// Vantage is what decides which entities a client may know of.
type Vantage struct {
	// Player is zero for a spectator.
	Player Entity
	// Tags are those of the player and its pawn together. They are nil for a spectator, and in a world without secrets.
	Tags *tag.Set
	// Distance is how far it sees from each of its Eyes, or zero for no limit. The first eye is its own, and the others
	// are those that share their sight with it.
	Distance float64
	Eyes     []geom.Vec3
}

// Sees reports whether the client may know of an entity.
func (v *Vantage) Sees(e *Visibility) bool {
	if e.OwnerAlwaysSees && v.Owns(e) {
		return true
	}
	if e.OwnerOnly && !v.Owns(e) {
		return false
	}
	if e.Viewers != nil && !v.Meets(e.Viewers) {
		return false
	}
	if v.Distance == 0 || !e.HasPlace {
		return true
	}
	return slices.ContainsFunc(v.Eyes, func(eye geom.Vec3) bool { return e.Position.Sub(eye).Length() <= v.Distance })
}

// Owns reports whether an entity is the client's own.
func (v *Vantage) Owns(e *Visibility) bool { return v.Player != 0 && v.Player == e.Owner }

// Meets reports whether the client meets a requirement. A spectator meets none.
func (v *Vantage) Meets(q *tag.Query) bool { return v.Tags != nil && q.Matches(v.Tags) }
