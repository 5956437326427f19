package server

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/mirror"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// room is the game and those who watch it. Only inbox, handed and vitals are for other goroutines.
type room struct {
	config Config
	inbox  chan arrival
	handed chan func()
	vitals vitals

	content  *content
	revision int // counts the contents
	// startFaults keep the awaited game from starting, and reloadFaults keep a save from being loaded.
	startFaults, reloadFaults def.Faults
	awaited                   *bindings.GameConfig // nil once there is a game
	faults                    def.Faults           // both kinds, as the clients know them

	// game is on show: the live one, or a replay of it. It is nil until one starts, and setup is how to start it again.
	game     *bindings.Game
	setup    bindings.GameConfig
	mirror   *mirror.Mirror
	profiled float64 // the game's time when its profile began
	status   status
	told     status // as the clients know it
	due      time.Time
	endedAt  time.Time

	// What a playground keeps for its designers' tools.
	toldScriptFaults []byte
	switched         []string // the features that a designer has turned on or off in this experience
	lootHistory      lootHistory

	games              int // counts those that were started or loaded
	attendance         attendance
	live               take
	firstTick          int64 // of its recording
	past               *past // nil while the live game is on show
	seeking, comparing errand
	quick              quickSave
	history            []byte // as the designers know it

	spool    *spool
	saveFile saveFile
	resumed  *runtime.Save // what the save file held at the start, if that was to be loaded
	// Once the room is stopping, a file that cannot be written is its failure.
	stopping bool
	failure  error

	clients []*client
	seats   []*seat
}

const (
	framesPerSecond = 60
	// longestCatchUp is how far the game may fall behind real time before it gives up the lost time.
	longestCatchUp = 250 * time.Millisecond
	// hearing is the most time that requests get once a frame is due.
	hearing = 2 * time.Millisecond
	// interval is the pause between two games of a dedicated server.
	interval = 5 * time.Second
	// lastWrites is how long a room that stops waits for the disk.
	lastWrites = time.Minute
)

func newRoom(config Config) *room {
	r := &room{
		config: config, inbox: make(chan arrival, 4096), handed: make(chan func()),
		content: newContent(config.Catalog), setup: config.Game, status: status{speed: 1},
	}
	r.spool = &spool{told: r.spooled}
	return r
}

func (r *room) isPlayground() bool { return r.config.Token != "" }

// run plays until the context ends.
func (r *room) run(ctx context.Context) error {
	saves, problems, stop := r.watch(ctx)
	defer stop()
	chores, alarm := time.NewTicker(250*time.Millisecond), time.NewTimer(0)
	defer chores.Stop()
	var autosaves <-chan time.Time
	if r.keepsWorld() {
		autosaves = time.Tick(r.config.Autosave)
	}
	for {
		r.showVitals()
		if alarm.Stop(); r.game != nil && !r.status.paused {
			alarm.Reset(time.Until(r.due))
		}
		select {
		case <-ctx.Done():
			return nil
		case a := <-r.inbox:
			r.receive(a)
		case do := <-r.handed:
			do()
		case <-autosaves:
			r.autosave()
		case c := <-saves:
			r.adopt(c)
		case err := <-problems:
			r.config.Log.Warn(err)
		case <-chores.C:
			r.expireSeats()
			r.showHistory()
			if err := r.moveOn(); err != nil {
				return err
			}
		case <-alarm.C:
			// A game that is always late must still hear its clients, but they must not make it late.
			for began := time.Now(); len(r.inbox) > 0 && time.Since(began) < hearing; {
				r.receive(<-r.inbox)
			}
			r.advance()
		}
	}
}

// close completes the recording and saves the game.
func (r *room) close() error {
	r.stopping = true
	r.seeking.stop()
	r.comparing.stop()
	r.live.finish()
	ctx, cancel := context.WithTimeout(context.Background(), lastWrites)
	defer cancel()
	waitWhile := func(busy *bool) {
		for *busy && ctx.Err() == nil {
			select {
			case do := <-r.handed:
				do()
			case <-ctx.Done():
				r.failure = errors.Join(r.failure, errors.New("gave up waiting for the disk: the recording or the save lacks the end of the game"))
			}
		}
	}
	if r.keepsWorld() {
		r.queueSave()
		waitWhile(&r.saveFile.writing)
	}
	spooling := true
	go func() {
		r.spool.writer.Wait()
		r.hand(ctx, func() { spooling = false })
	}()
	waitWhile(&spooling)
	return r.failure
}

// advance plays the ticks of one frame, if that is due.
func (r *room) advance() {
	if r.status.paused || time.Until(r.due) > 0 {
		return
	}
	if time.Since(r.due) > longestCatchUp {
		r.due = time.Now()
	}
	pace := float64(r.game.World().TickRate()) * r.status.speed
	ticks := math.Ceil(pace / framesPerSecond)
	r.due = r.due.Add(time.Duration(ticks / pace * float64(time.Second)))
	r.step(int(ticks))
}

func (r *room) step(ticks int) {
	defer r.publish(true)
	if r.past != nil {
		r.stepPast(ticks)
		return
	}
	for _, s := range r.seats {
		s.submit(r.game.World(), s.player)
	}
	for range ticks {
		r.game.World().Step()
		r.readEvents()
	}
}

func (r *room) receive(a arrival) {
	c, q := a.client, a.request
	if q == nil {
		r.part(c)
		return
	}
	var result any
	var err error
	switch {
	case q.kind.needs >= aGame && r.game == nil:
		err = refuse("no_game", "no game is running; wait for a snapshot")
	case q.kind.needs >= aSeat && c.seat == nil:
		err = refuse("not_joined", "only a player can send %s; join first", q.Type)
	default:
		result, err = q.kind.handle(r, c, q)
	}
	if q.kind.designer {
		r.showHistory()
	}
	if !errors.Is(err, errLater) {
		c.answer(q, result, err)
	}
}

func (r *room) greet(c *client, _ *request) (any, error) {
	if !r.attendance.seen {
		r.restartFor(c)
	}
	r.attendance.seen = true
	r.clients = append(r.clients, c)
	c.send(jsonl.Object{"type", "welcome", "version", version, "designer", c.designer, "dedicated", !r.isPlayground()})
	if c.post(letter{text: r.content.lobby}); c.designer {
		c.send(r.faultsMessage())
	}
	if r.game != nil {
		r.sendSnapshot("hello", c)
	}
	if r.game != nil && c.designer {
		c.post(letter{text: r.historyMessage()})
		c.post(letter{text: r.scriptFaultsMessage()})
	}
	return nil, nil
}
