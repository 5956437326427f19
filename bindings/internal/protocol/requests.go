package protocol

import "github.com/lyrebird/lyrebird/runtime/geom"

// Envelope is the part that every request has.
type Envelope struct {
	Type string `json:"type"`
	// ID asks for a [Reply] or a [Failure] that repeats it.
	ID RequestID `json:"id,omitempty"`
	// Seq numbers a player's input. See [YourInput].
	Seq *uint64 `json:"seq,omitempty"`
}

// RequestID is the JSON of a number or a string, as a client gave it. It is nil for a request without one.
type RequestID []byte

// Hello comes first. The right Token makes the client a designer.
type Hello struct {
	Version int    `json:"version"`
	Token   string `json:"token,omitempty"`
	// Rate is the most [Tick] messages that the client wants in a second.
	Rate *float64 `json:"rate,omitempty"`
	// Compact asks for those to be [Packed].
	Compact bool `json:"compact,omitempty"`
}

func (h *Hello) check() *Failure {
	if h.Rate != nil && *h.Rate < 1 {
		return Fail(CodeMalformed, `the field "rate" must be 1 or more updates a second, not %v; leave it out to get them all`, *h.Rate)
	}
	return nil
}

// Ping does nothing. With an ID, it measures the round trip.
type Ping struct{}

// Key presses or releases a key, by its name in the player's bindings.
type Key struct {
	Key  string `json:"key"`
	Down bool   `json:"down"`
}

// Action presses or releases an input action of the player's bindings.
type Action struct {
	Action string `json:"action"`
	Down   bool   `json:"down"`
}

// Aim turns the pawn, in degrees.
type Aim struct {
	Yaw   float64 `json:"yaw"`
	Pitch float64 `json:"pitch"`
}

// Move walks the pawn along a direction in the world, until the next Move.
type Move struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Point puts the player's cursor at a point of the world, and on the entity with an id, if that is given.
type Point struct {
	Position geom.Vec3 `json:"position"`
	Entity   uint64    `json:"entity,omitempty"`
}

// Target confirms or cancels a wait for a target or a placement.
type Target struct {
	Confirm bool `json:"confirm"`
}

// Choose picks an entry of a widget, each by its key.
type Choose struct {
	Widget string `json:"widget"`
	Entry  string `json:"entry"`
}

// Camera scales a type of camera effect for this player, from 0 to 1.
type Camera struct {
	Effect string  `json:"effect"`
	Scale  float64 `json:"scale"`
}

// Start starts a new game. What it leaves out stays as it was.
type Start struct {
	Experience string         `json:"experience,omitempty"`
	Seed       *uint64        `json:"seed,omitempty"`
	Args       map[string]any `json:"args,omitempty"`
}

// Pause stops the game on show, or lets it run.
type Pause struct {
	Paused bool `json:"paused"`
}

// Step pauses the game, and plays some ticks: one, unless Ticks is given.
type Step struct {
	Ticks *int `json:"ticks,omitempty"`
}

// Speed sets how many seconds of the game pass in a second.
type Speed struct {
	Speed float64 `json:"speed"`
}

// Inspect asks for all about an entity, by its id.
type Inspect struct {
	Entity uint64 `json:"entity"`
}

// Features asks for the installed features.
type Features struct{}

// Toggle turns a feature on or off.
type Toggle struct {
	Feature string `json:"feature"`
	On      bool   `json:"on"`
}

// Loot asks for the list of loot tables, and for the odds of Table if that is given.
type Loot struct {
	Table string  `json:"table,omitempty"`
	Luck  float64 `json:"luck,omitempty"`
	// Level is that of the drops to which no entry gives one, and Tags are the looter's.
	Level float64  `json:"level,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

// Console runs a line of Lua, in which Entity is the global "it". It runs inside Feature, if that is set.
type Console struct {
	Line    string `json:"line"`
	Entity  uint64 `json:"entity,omitempty"`
	Feature string `json:"feature,omitempty"`
}

// Profile asks what the scripts have cost. Reset starts the measurement again first.
type Profile struct {
	Reset bool `json:"reset,omitempty"`
}

// Seek shows a tick of the live game's recording.
type Seek struct {
	Tick int64 `json:"tick"`
	// Changed replays with the features as they are now, in place of the recorded ones.
	Changed bool `json:"changed,omitempty"`
	// Play lets the replay run on from there.
	Play bool `json:"play,omitempty"`
}

// PlayOn makes the replay on show the live game.
type PlayOn struct{}

// Live leaves a replay for the live game.
type Live struct{}

// Compare asks how the recording goes under the features as they are now.
type Compare struct{}

// Save keeps the game on show in memory, as the quick save.
type Save struct{}

// Load replaces the game with the quick save.
type Load struct{}
