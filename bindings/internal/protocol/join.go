package protocol

import "github.com/lyrebird/lyrebird/runtime/def"

// Join asks for a player. Resume is the secret of an earlier [Joined], to take that player back.
type Join struct {
	Name   string `json:"name"`
	Resume string `json:"resume,omitempty"`
	// Credential is a signed token, for a server whose [Auth] is "jwt". Any other passes over it.
	Credential string `json:"credential,omitempty"`
}

// Auth is what a server knows a returning player by.
type Auth string

// The ways: its secret or else its name, its secret alone, or its credential.
const (
	AuthName   Auth = "name"
	AuthSecret Auth = "secret"
	AuthJWT    Auth = "jwt"
)

// Values implements [Enum].
func (Auth) Values() []string { return values(AuthName, AuthSecret, AuthJWT) }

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

// The reasons: the client asked, a script removed the player, a new game had no room for it, another server has its
// account, the store could not give its profile, or the game could not read that.
const (
	LeftAsked   LeftReason = "asked"
	LeftRemoved LeftReason = "removed"
	LeftFull    LeftReason = "full"

	LeftElsewhere   LeftReason = "elsewhere"
	LeftUnavailable LeftReason = "unavailable"
	LeftProfile     LeftReason = "profile"
)

// Values implements [Enum].
func (LeftReason) Values() []string {
	return values(LeftAsked, LeftRemoved, LeftFull, LeftElsewhere, LeftUnavailable, LeftProfile)
}
