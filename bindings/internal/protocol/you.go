package protocol

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// You is what only a player's own client is told. Its parts are read at different rates.
type You struct {
	YourCamera
	YourInput
	YourBindings
	YourWidgets
	YourPreview
	YourScreens
	YourTrees
}

// YourCamera is the part of [You] that is read for every frame.
type YourCamera struct {
	// View is absent while the player has no pawn.
	View *View `json:"view,omitempty"`
}

// YourInput is the part of [You] that a client gets once it has numbered its input, so that it can predict its own walking.
type YourInput struct {
	// Ack is the last seq that the game has been played with.
	Ack *uint64 `json:"ack,omitempty"`
	// These are the pawn's, and absent without one.
	Velocity *geom.Vec3 `json:"velocity,omitempty"`
	Grounded *bool      `json:"grounded,omitempty"`
}

// YourBindings is the part of [You] that comes with each new pawn.
type YourBindings struct {
	Bindings []Binding `json:"bindings"`
}

// YourWidgets and YourPreview are the parts of [You] that cost more to read, and change less often.
type (
	YourWidgets struct {
		Widgets []Widget `json:"widgets"`
	}
	YourPreview struct {
		Preview *Preview `json:"preview,omitempty"`
	}
)

// EncodeWidget returns one widget's share of the JSON of [YourWidgets], without its braces. Commas go between the shares.
func EncodeWidget(w *Widget, isFirst, isLast bool) []byte {
	const usualBytes = 256
	b := make([]byte, 0, usualBytes)
	if isFirst {
		b = append(b, `"widgets":[`...)
	}
	b = append(AppendMembers(append(b, '{'), w), '}')
	if isLast {
		b = append(b, ']')
	}
	return b
}

// View is the camera, with its effects. FOV is horizontal.
type View struct {
	Position geom.Vec3 `json:"position"`
	Yaw      float64   `json:"yaw"`
	Pitch    float64   `json:"pitch"`
	Roll     float64   `json:"roll"`
	FOV      float64   `json:"fov"`
	// Fixed and Cursor are those of the mode that the camera shows or is blending to.
	Fixed  bool `json:"fixed,omitempty"`
	Cursor bool `json:"cursor,omitempty"`
}

// Binding is one way from a key, if there is one, through an input action to an input tag.
type Binding struct {
	Key    string `json:"key,omitempty"`
	Action string `json:"action,omitempty"`
	Tag    string `json:"tag"`
}

// Widget is a part of a player's display. Type says which of the groups of fields it has.
type Widget struct {
	// Key is for [Choose], and outlasts a reload.
	Key   string `json:"key"`
	Type  string `json:"type"`
	Label string `json:"label,omitempty"`
	Color string `json:"color,omitempty"`
	// Slot is the part of the screen.
	Slot string `json:"slot,omitempty"`

	// A bar or a label has these, if its entity has the attributes.
	Value *float64 `json:"value,omitempty"`
	Max   *float64 `json:"max,omitempty"`

	// A cooldown has all of these but Entity. A crosshair has Ability, Keys, and perhaps the Entity to mark.
	Ability *string `json:"ability,omitempty"`
	// ReadyAt is a time of the game, or zero if the ability is ready.
	ReadyAt *float64   `json:"ready_at,omitempty"`
	Charges *int       `json:"charges,omitempty"`
	Active  *bool      `json:"active,omitempty"`
	Keys    *[]string  `json:"keys,omitempty"`
	Entity  def.Entity `json:"entity,omitempty"`
	// A cooldown also has those of these that its ability has. Remaining counts the events of the ability's clock until
	// it is ready, and ReadyAt is zero meanwhile.
	Name        string   `json:"name,omitempty"`
	Icon        any      `json:"icon,omitempty"`
	Description string   `json:"description,omitempty"`
	Remaining   *float64 `json:"remaining,omitempty"`

	// The other types are lists.
	Choosable *bool    `json:"choosable,omitempty"`
	Entries   *[]Entry `json:"entries,omitempty"`
}

// Entry is an item, a quick slot, an effect or a structure that a widget lists, or what a pickup holds.
type Entry struct {
	// Key is for [Choose].
	Key string `json:"key"`
	// Selected is a quick slot's. An empty slot has no later field.
	Selected *bool  `json:"selected,omitempty"`
	ID       string `json:"id,omitempty"`
	Name     string `json:"name,omitempty"`
	// Icon is a text or a table.
	Icon        any    `json:"icon,omitempty"`
	Description string `json:"description,omitempty"`
	// Count is the size of an item's stack, or an effect's stacks.
	Count *int `json:"count,omitempty"`

	// These are an item's.
	Equipped *bool `json:"equipped,omitempty"`
	// Level is left out if it is 1.
	Level   float64  `json:"level,omitempty"`
	Rarity  string   `json:"rarity,omitempty"`
	Color   string   `json:"color,omitempty"`
	Affixes []string `json:"affixes,omitempty"`
	Stats   *Data    `json:"stats,omitempty"`

	// EndsAt is the time of the game at which an effect expires, if it does.
	EndsAt *float64 `json:"ends_at,omitempty"`
	// Remaining takes its place for an effect with a clock: it counts the events until then.
	Remaining *float64 `json:"remaining,omitempty"`

	// These are a structure's.
	Affordable *bool   `json:"affordable,omitempty"`
	Cost       *[]Cost `json:"cost,omitempty"`
}

// Cost is a number of one item that a structure takes to build.
type Cost struct {
	Item  string `json:"item"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Preview is the piece that a player is about to build.
type Preview struct {
	Structure string       `json:"structure"`
	Name      string       `json:"name"`
	Position  geom.Vec3    `json:"position"`
	Yaw       float64      `json:"yaw"`
	Size      geom.Vec3    `json:"size"`
	Steps     int          `json:"steps,omitempty"`
	Look      *plain.Table `json:"look,omitempty"`
	Valid     bool         `json:"valid"`
	// Reason is why it is not valid.
	Reason string `json:"reason,omitempty"`
	// Sockets are the vacant ones nearby that it fits.
	Sockets []Socket `json:"sockets"`
}

// Socket is the pose that a piece would take in a socket.
type Socket struct {
	Position geom.Vec3 `json:"position"`
	Yaw      float64   `json:"yaw"`
}
