package room

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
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

// reportReplacement must come before the room changes anything for the next game. Save may be nil.
func (r *Room) reportReplacement(next *bindings.Game, save *runtime.Save) {
	if r.config.OnReplace != nil {
		r.config.OnReplace(Replacement{Old: r.live.game, New: next, Visited: r.visited, Save: save})
	}
	r.visited = false
}
