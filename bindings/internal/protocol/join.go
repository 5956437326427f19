package protocol

import "github.com/lyrebird/lyrebird/runtime/def"

// Join asks for a player. Resume is the secret of an earlier [Joined], to take that player back.
type Join struct {
	Name   string `json:"name"`
	Resume string `json:"resume,omitempty"`
}

// Leave removes the client's player.
type Leave struct{}

// Joined tells a client which player is its own. It comes again in each new game.
type Joined struct {
	// Player is zero in a replay that does not have it.
	Player def.Entity `json:"player"`
	Name   string     `json:"name"`
	// Resume is the secret with which a later [Join] takes the player back.
	Resume  string `json:"resume"`
	Resumed bool   `json:"resumed"`
}

// Left tells a client that it has no player any more.
type Left struct {
	Reason LeftReason `json:"reason"`
}

// LeftReason is why a client has lost its player.
type LeftReason string

// The reasons: the client asked, a script removed the player, or a new game had no room for it.
const (
	LeftAsked   LeftReason = "asked"
	LeftRemoved LeftReason = "removed"
	LeftFull    LeftReason = "full"
)

// Values implements [Enum].
func (LeftReason) Values() []string { return values(LeftAsked, LeftRemoved, LeftFull) }
