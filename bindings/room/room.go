// Package room plays a game for clients that speak the protocol of docs/protocol.md, and has no socket of its own. The
// host carries the messages, over a network or within its process.
//
//   - [New] starts the game.
//   - [Room.Connect] adds a [Client], and [Client.Receive] gives the room its messages.
//   - [Room.Update] carries them out, plays the game, and sends the clients what has changed.
//
// The room seats players, gives them back after a lost connection, keeps their profiles, and has a designer's tools.
//
// One goroutine, the room's, calls its methods, and never from within a function that the room has called. The exceptions
// are Asset, Connect, Reload and the methods of Client, which may be called from anywhere: they leave any work in a queue.
package room

import (
	"cmp"
	"errors"
	"sync/atomic"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/ledger"
	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Room is a game with its clients. Make one with [New].
type Room struct {
	// Other goroutines may use only these five.
	config Config
	queue  queue
	closed atomic.Bool
	// served holds the assets that clients may fetch, by their urls.
	served    atomic.Pointer[map[string]bindings.Asset]
	debugStop debugStop

	// busy is set during Update and Load, to catch a call of either from a host's function.
	busy bool
	// maintenanceDue is when the room next does what depends on the clock alone.
	maintenanceDue time.Time

	clients []*Client // those that have said hello
	seats   []*seat
	logins  []*login

	ledger *ledger.Ledger
	// accountsDue is set when tendAccounts has something to do, and writeDue is when the profiles are next written.
	accountsDue bool
	writeDue    time.Time

	content  *content
	revision int // counts the reloads of the content
	// pendingStart is the game that a playground starts as soon as its files are put right, or nil.
	pendingStart *bindings.GameConfig
	// startFaults keep that game from starting, and reloadFaults keep an edit from being loaded.
	startFaults, reloadFaults def.Faults

	// live is the game that is played, and setup is how to start it again.
	live       recordedGame
	setup      bindings.GameConfig
	games      int // counts those that were started or loaded
	attendance attendance
	// visited is set once the live game has had a client's player.
	visited bool
	// finishedAt is when a dedicated room saw that its game had finished, or zero.
	finishedAt time.Time

	// game is on show: the live one, or a replay of it. It is nil until one starts.
	game   *bindings.Game
	mirror *mirror.Mirror
	status protocol.Status
	// frameDue is when its next ticks are to be played, unless it is paused.
	frameDue time.Time
	// playTime adds up the seconds that frames were to take. FrameTime is the middle of the last, where no rounding can
	// put it in the wrong period of a client's rate.
	playTime, frameTime float64

	// These are for a playground's designers.
	past               *past // nil while the live game is on show
	seeking, comparing job
	keyframes          *keyframes
	toggled            []string // the features that they have turned on or off in this experience
	lootHistory        lootHistory
	quickSave          quickSave
	profileStart       float64 // a time of the game on show

	sent lastSent
}

// lastSent is what the clients know of each thing that is sent only when it changes.
type lastSent struct {
	status protocol.Status
	faults def.Faults
	assets protocol.ByName[protocol.Asset]
	// These two are whole messages.
	history, scriptFaults []byte
}

var (
	errClosed = errors.New("the room is closed")
	errBusy   = errors.New("the room is in another call; do not call Update or Load from a function that the room calls")
)

// New makes a room, and starts its first game. If that cannot start, the error is its def.Faults.
func New(config Config) (*Room, error) {
	return open(config, &keyframes{maxBytes: maxKeyframeBytes, stopwatch: time.Now})
}

// open is New with a pool for its keyframes.
func open(config Config, pool *keyframes) (*Room, error) {
	if config.Catalog == nil {
		return nil, errors.New("a room needs a Catalog; get one from bindings.Open")
	}
	if config.Game.Record != nil {
		return nil, errors.New("a room plays many games, and cannot record them to one writer; leave Game.Record nil, and set Record")
	}
	if config.Game.Snapshot != nil {
		return nil, errors.New("a room cannot start from a snapshot, which no recording can hold; give it Game.Save instead")
	}
	config.Auth = cmp.Or(config.Auth, AuthName)
	if err := config.checkAuth(); err != nil {
		return nil, err
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	r := &Room{
		config:         config,
		maintenanceDue: config.Now().Add(maintenanceInterval),
		content:        newContent(config.Catalog),
		setup:          config.Game,
		status:         protocol.Status{Speed: 1},
		keyframes:      pool,
	}
	wake := func() { r.dispatch(func() {}) } // the accounts are tended after any work
	r.ledger = ledger.New(ledger.Config{Store: config.Store, Now: config.Now, Wake: wake, Note: r.note, Warn: r.warn})
	config.Game.Debugger.OnPause(r.tellOfDebugger)
	r.refreshAssets()
	if r.isPlayground() && r.setup.Experience == "" && r.setup.Save == nil {
		return r, nil
	}
	faults := r.start(r.setup)
	if faults.Failed() && r.pendingStart == nil {
		return nil, faults
	}
	return r, nil
}

// Game returns the game on show: the live one, or a replay of it that a designer has asked for. It is nil until one starts.
// The host may read, change and save it, but must leave its world's Step, Events and Changed to the room.
func (r *Room) Game() *bindings.Game { return r.game }

// LiveGame returns the game that the players are in, even while a designer watches a replay of it. That is the one to keep.
func (r *Room) LiveGame() *bindings.Game { return r.live.game }

// Players counts the players that came through clients, and those of them who are away.
func (r *Room) Players() (all, away int) { return len(r.seats), r.countAway() }

// Close completes the recording, and abandons a designer's seek and whatever is in the queue. The game can still be saved.
// The host closes its own connections. Changes to profiles that are not written yet are given up: see [Room.Shutdown].
func (r *Room) Close() {
	r.closed.Store(true)
	r.ledger.Close()
	r.seeking.stop()
	r.comparing.stop()
	r.live.finishRecording()
}

// checkIdle returns why the room cannot take a call of Update or Load now, or nil.
func (r *Room) checkIdle() error {
	if r.closed.Load() {
		return errClosed
	}
	if r.busy {
		return errBusy
	}
	return nil
}
