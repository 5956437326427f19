package def

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Pawn is a kind of entity that can be spawned and possessed.
type Pawn struct {
	ID   string
	Tags []string
	// Attributes holds the IDs of attribute sets.
	Attributes []string
	// Base overrides the attributes' defaults.
	Base map[string]float64
	// AbilitySets, Relationships and Inputs hold IDs, and Camera that of a camera mode, or nothing.
	AbilitySets   []string
	Relationships []string
	Inputs        []string
	Camera        string
	Components    []ComponentUse
	// Size is its box, which stands on its position. Zero means 70 × 70 × 180.
	Size geom.Vec3
	// Eye is the height of its eye. Nil means 160.
	Eye *float64
	// Look is plain data for a client.
	Look *plain.Table
}

// Component is data on an entity, with callbacks that are given that data.
type Component struct {
	ID string
	// Fields holds the defaults, copied for each entity.
	Fields *plain.Table
	// Every is the seconds between calls of OnTick. Zero means every tick.
	Every           float64
	OnAdd, OnRemove func(self *plain.Table, e Entity) error
	OnTick          func(self *plain.Table, e Entity, dt float64) error
}

// ComponentUse names a component and overrides some of its fields.
type ComponentUse struct {
	Component string
	Fields    *plain.Table
}

// Input is a set of bindings that pawns share.
type Input struct {
	ID string
	Bindings
}

// Bindings lead from a key to an input action, and from there to an input tag.
type Bindings struct {
	// Keys maps keys, which match without regard to case, to input actions.
	Keys map[string]string
	// Tags maps input actions to input tags.
	Tags map[string]string
}

// Binding is one way from a key, which may be empty, through an input action to an input tag.
type Binding struct{ Key, Action, Tag string }

// Map is the static part of a world, and what stands in it at the start.
type Map struct {
	ID string
	// Ground is the height of the ground plane, unless NoGround is set.
	Ground   float64
	NoGround bool
	Boxes    []Box
	// SpawnPoints are used in turn by the pawns of players.
	SpawnPoints []SpawnPoint
	Entities    []MapEntity
	Pickups     []MapPickup
	Look        *plain.Table
}

// Box is a solid part of a map. Position is its centre.
type Box struct {
	Position, Size geom.Vec3
	Yaw            float64
	Look           *plain.Table
	// Steps, if more than 1, makes it stairs of that many steps, which rise along its X. There are at most 100.
	Steps int
}

// AddedBox is a box that was added to the map in play.
type AddedBox struct {
	Box
	Handle BoxHandle
	// Feature is the one that it belongs to, or empty for the host.
	Feature string
}

// SpawnPoint is where a player's pawn can appear.
type SpawnPoint struct {
	Position geom.Vec3
	Yaw      float64
}

// MapEntity is an entity that a map starts with.
type MapEntity struct {
	Pawn string
	Spawn
}

// Spawn says how a pawn is spawned. The zero value will do.
type Spawn struct {
	Position   geom.Vec3
	Yaw, Pitch float64
	Velocity   geom.Vec3
	// Name is what logs and clients call it.
	Name string
	// Base overrides the starting values of attributes.
	Base map[string]float64
	// Tags are added to the pawn's own, and count for the To of actions.
	Tags []string
	// Components overrides fields of the components that it gets.
	Components []ComponentUse
}
