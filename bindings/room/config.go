package room

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Config says what a room plays. Only Catalog is needed. Its functions are called on the room's goroutine, unless they
// say otherwise.
type Config struct {
	Catalog *bindings.Catalog
	// Game is the first game. Its Logger and its Debugger also serve those that are started or loaded later. Its Record and its
	// Snapshot must be nil.
	Game bindings.GameConfig
	// DrawSeed, if set, gives the seed of each later game for which no designer names one. A game with a deck to shuffle needs it.
	DrawSeed func() uint64

	// Now is the clock that paces the game, and times out absent players. The default is time.Now.
	Now func() time.Time
	// Dispatch, if set, is given each piece of work that would otherwise wait for the next [Room.Update], such as a
	// client's request. It must have the room's goroutine run them, in order and between other calls. It may block until
	// there is space in its queue, and is called from other goroutines too.
	Dispatch func(work func())

	// KeepPlayers is for a host that saves the world: a player without a client is then away for as long as it takes,
	// and takes no place. Otherwise it is removed after a minute.
	KeepPlayers bool
	// MaxAway, if more than zero, is how many players may be away before newcomers are refused.
	MaxAway int
	// Record returns where to copy the recording of a game that becomes the live one, or nil for nowhere. The writer
	// must not block, and any goroutine may call it. After a Write has failed it is not called again, even to close it.
	Record func(def.Experience) io.WriteCloser

	// Auth is what a returning player is known by. The default is AuthName.
	Auth Auth
	// Verify is for AuthJWT, which needs it. It returns the account that the credential of a join proves, and must be quick.
	// Its error is shown to the client, so it should say what is wrong, and not repeat the credential.
	Verify func(credential string) (account string, err error)
	// Store keeps accounts and their profiles, for this room alone. Under AuthName it is not called until a game has a feature
	// that defines a profile. End a room that has one with [Room.Shutdown], and close the store after that.
	// Without one, the room keeps the 10,000 accounts that were last used in memory.
	Store account.Store

	// DesignerToken, unless empty, makes the room a playground: each client that has it in its hello is a designer.
	// Designers start the games, and the room waits for them if Game names no experience or one whose files are broken.
	// Without a token the room is dedicated: five seconds after a game has finished, another follows on the next seed.
	DesignerToken string
	// Replay needs the Native, Limits and MaxEntities of the catalog's config, for a designer's replays. The room
	// ignores its other fields.
	Replay bindings.ReplayConfig
	// Compare returns the JSON of the result of a designer's compare request, on a goroutine of its own. Without it
	// that request is refused.
	Compare func(context.Context, *bindings.Recording, bindings.ReplayConfig) ([]byte, error)

	// OnReplace is called just before a game becomes the live one, the first too. It is the last chance to save the old.
	OnReplace func(Replacement)
	// OnEvents gets the live game's events, in place of World.Events. They are valid only during the call.
	OnEvents func([]event.Event)
	// OnTick hears how long each tick of the live game took, apart from telling the clients of it.
	OnTick func(took time.Duration)
	// OnFaults gets the faults that are not events: warnings, and why a playground cannot start a game or take an edit.
	OnFaults func(def.Faults)
	// OnNote gets a line for the log, such as who has joined.
	OnNote func(text string)
	// OnWarning gets those lines that the owner should act on, such as that the store is down. Without it, OnNote does.
	OnWarning func(text string)
}

// Auth is a way to know who a player is. Its values are those of the protocol's welcome.
type Auth string

const (
	// AuthName knows a player by its secret, or else by its name. So anyone can take a player who is not there.
	AuthName Auth = "name"
	// AuthSecret knows a player by its secret alone. A join without one makes a new account.
	AuthSecret Auth = "secret"
	// AuthJWT knows a player by the credential in its join, which Config.Verify checks.
	AuthJWT Auth = "jwt"
)

// checkAuth returns the mistake in Auth and Verify, or nil.
func (c *Config) checkAuth() error {
	switch {
	case c.Auth != AuthName && c.Auth != AuthSecret && c.Auth != AuthJWT:
		return fmt.Errorf("a room's Auth is name, secret or jwt, not %q", c.Auth)
	case c.Auth == AuthJWT && c.Verify == nil:
		return errors.New("a room with AuthJWT needs Verify, to check credentials")
	case c.Auth != AuthJWT && c.Verify != nil:
		return errors.New("a room calls Verify only under AuthJWT; set Auth to that")
	}
	return nil
}

// Replacement is a game that takes the place of the live one.
type Replacement struct {
	// Old is nil for the first game.
	Old, New *bindings.Game
	// Visited is whether Old has had a client's player.
	Visited bool
	// Save is what New was loaded from, or nil. For a designer's quick save it is a save of the same moment, though New goes on
	// from a snapshot where it can.
	Save *runtime.Save
}

func (r *Room) isPlayground() bool { return r.config.DesignerToken != "" }

func (r *Room) note(format string, args ...any) {
	if r.config.OnNote != nil {
		r.config.OnNote(fmt.Sprintf(format, args...))
	}
}

func (r *Room) warn(format string, args ...any) {
	if r.config.OnWarning == nil {
		r.note(format, args...)
		return
	}
	r.config.OnWarning(fmt.Sprintf(format, args...))
}

func (r *Room) reportFaults(faults def.Faults) {
	if r.config.OnFaults != nil && len(faults) > 0 {
		r.config.OnFaults(faults)
	}
}

func (r *Room) reportEvents(events []event.Event) {
	if r.config.OnEvents != nil && len(events) > 0 {
		r.config.OnEvents(events)
	}
}
