package protocol

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Snapshot is all that a client may know of the world, in place of all that came before.
type Snapshot struct {
	SnapshotHeader
	World
}

// SnapshotHeader is the part of a [Snapshot] that the room knows, and the world does not.
type SnapshotHeader struct {
	Reason SnapshotReason `json:"reason"`
	// Game counts the games that the room has started or loaded.
	Game    int     `json:"game"`
	Showing Showing `json:"showing"`
	// Seed and Args are only for designers.
	Seed *uint64 `json:"seed,omitempty"`
	Args *Data   `json:"args,omitempty"`
	// LeadUp is the events that led to the moment that a seek has reached. It too is only for designers.
	LeadUp []Encoded[Event] `json:"lead_up,omitempty"`
	// Assets are the same for all clients, but are no part of the world. Their names are those that data.asset returns.
	Assets ByName[Asset] `json:"assets,omitempty"`
}

// Asset says where to fetch an image, a sound or a model.
type Asset struct {
	// URL is a path on the server, and changes with the content.
	URL   string `json:"url"`
	Type  string `json:"type"`
	Bytes int    `json:"bytes"`
}

// SnapshotReason is why a [Snapshot] is sent.
type SnapshotReason string

// The reasons: the client has just come; another game, or another moment, is on show; or the features have changed.
const (
	ReasonHello   SnapshotReason = "hello"
	ReasonStart   SnapshotReason = "start"
	ReasonContent SnapshotReason = "content"
)

// Values implements [Enum].
func (SnapshotReason) Values() []string { return values(ReasonHello, ReasonStart, ReasonContent) }

// Showing says what the game on show is.
type Showing string

// It is the live game, a replay with the recorded features, or a replay with the features as they are now.
const (
	ShowingLive     Showing = "live"
	ShowingRecorded Showing = "recorded"
	ShowingChanged  Showing = "changed"
)

// Values implements [Enum].
func (Showing) Values() []string { return values(ShowingLive, ShowingRecorded, ShowingChanged) }

// World is the part of a [Snapshot] that comes from the world.
type World struct {
	Tick          int64        `json:"tick"`
	Time          float64      `json:"time"`
	TickRate      int          `json:"tick_rate"`
	Experience    string       `json:"experience"`
	Title         string       `json:"title"`
	LoadingScreen *plain.Table `json:"loading_screen"`
	Map           GameMap      `json:"map"`
	// CameraEffects are the types that [Camera] can scale.
	CameraEffects []string          `json:"camera_effects"`
	Looks         Encoded[Looks]    `json:"looks"`
	Entities      []Encoded[Entity] `json:"entities"`
}

// GameMap is the part of a world that is no entity. Its boxes are the map's own, and then those that were added in play.
type GameMap struct {
	// Ground is the height of the ground, or null if there is none.
	Ground *float64     `json:"ground"`
	Look   *plain.Table `json:"look"`
	Boxes  []MapBox     `json:"boxes"`
}

// MapBox is a solid part of a map. Position is its centre.
type MapBox struct {
	// ID is set for one that was added in play.
	ID       uint64    `json:"id,omitempty"`
	Position geom.Vec3 `json:"position"`
	Size     geom.Vec3 `json:"size"`
	Yaw      float64   `json:"yaw"`
	// Steps makes it stairs that rise along its X.
	Steps int          `json:"steps,omitempty"`
	Look  *plain.Table `json:"look,omitempty"`
}

// Looks has the look of each definition that has one, by its ID. A projectile counts as a pawn.
type Looks struct {
	Pawn      Data `json:"pawn"`
	Pickup    Data `json:"pickup"`
	Structure Data `json:"structure"`
}

// Tick is what has changed since the last one, which may be several ticks of the game ago.
type Tick struct {
	Tick int64   `json:"tick"`
	Time float64 `json:"time"`
	// Entities has all fields of a new entity, and the id and the changed fields of a known one.
	Entities []Delta[Entity]  `json:"entities,omitempty"`
	Removed  []def.Entity     `json:"removed,omitempty"`
	Events   []Encoded[Event] `json:"events,omitempty"`
	// Boxes have been added to the map, and RemovedBoxes has the IDs of those that have gone.
	Boxes        []MapBox   `json:"boxes,omitempty"`
	RemovedBoxes []uint64   `json:"removed_boxes,omitempty"`
	You          Delta[You] `json:"you,omitempty"`
	Packed
}

// Entity is what clients know of an entity. Its three parts are sent at different times.
type Entity struct {
	EntityID
	EntityShape
	EntityState
}

// EntityID is in every mention of an [Entity].
type EntityID struct {
	ID def.Entity `json:"id"`
}

// EntityShape is the part of an [Entity] that changes only with the features, and so with a [Snapshot].
type EntityShape struct {
	Kind       EntityKind `json:"kind"`
	Definition string     `json:"definition,omitempty"`
	Size       geom.Vec3  `json:"size,omitempty"`
	// Steps makes a structure stairs that rise along its X.
	Steps int `json:"steps,omitempty"`
}

// EntityKind is an entity's built-in tag, in lower case.
type EntityKind string

// Values implements [Enum].
func (EntityKind) Values() []string {
	return []string{"game", "player", "pawn", "projectile", "pickup", "structure"}
}

// EntityState is the part of an [Entity] that play changes, or that differs between clients.
type EntityState struct {
	Bars []Bar  `json:"bars,omitempty"`
	Name string `json:"name"`
	Away bool   `json:"away,omitempty"`
	// The game and the players have no place. A pickup has Motion and Item, and neither Pitch nor Solid.
	Position *geom.Vec3 `json:"position,omitempty"`
	Yaw      *float64   `json:"yaw,omitempty"`
	Pitch    *float64   `json:"pitch,omitempty"`
	Solid    *bool      `json:"solid,omitempty"`
	Motion   *Motion    `json:"motion,omitempty"`
	Item     *Entry     `json:"item,omitempty"`
	// Player is a pawn's, Pawn a player's, and Owner a structure's.
	Player def.Entity `json:"player,omitempty"`
	Pawn   def.Entity `json:"pawn,omitempty"`
	Owner  def.Entity `json:"owner,omitempty"`
	// Tags are sorted, and come without their parents.
	Tags       []string        `json:"tags"`
	Attributes ByName[float64] `json:"attributes,omitempty"`
	Cues       []ActiveCue     `json:"cues,omitempty"`
	Equipped   []EquippedItem  `json:"equipped,omitempty"`
}

// Bar is an attribute to draw above an entity. Max is another attribute.
type Bar struct {
	Attribute string `json:"attribute"`
	Max       string `json:"max,omitempty"`
	Color     string `json:"color,omitempty"`
}

// Motion lets a client work out a pickup's pose at any time, as [def.PickupMotion] says.
type Motion struct {
	Spin      float64   `json:"spin"`
	SpunAt    float64   `json:"spun_at"`
	Amplitude float64   `json:"amplitude"`
	Rate      float64   `json:"rate"`
	BobbedAt  float64   `json:"bobbed_at"`
	From      geom.Vec3 `json:"from"`
	LandsAt   float64   `json:"lands_at"`
}

// ActiveCue is the cue of a lasting effect on an entity.
type ActiveCue struct {
	Tag  string       `json:"tag"`
	Look *plain.Table `json:"look,omitempty"`
}

// EquippedItem is something that an entity wears or holds. Color is that of its rarity.
type EquippedItem struct {
	Item  string       `json:"item"`
	Slot  string       `json:"slot,omitempty"`
	Look  *plain.Table `json:"look,omitempty"`
	Color string       `json:"color,omitempty"`
}
