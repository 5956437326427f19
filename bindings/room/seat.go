package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/lyrebird/lyrebird/bindings/internal/ledger"
	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// seat is a person's place in the game. It outlives connections, and games.
type seat struct {
	identity
	// player is in the game on show, and may be zero in a replay.
	player def.Entity
	viewer mirror.Viewer
	controls
	cameraScales map[string]float64 // by type of effect
	// clicks limits those and the game's own messages.
	clicks *rate.Limiter
	// client is nil while the connection is lost, as it has been since lostAt.
	client *Client
	lostAt time.Time
	// away marks a player that waits without taking a place: it came with the world, or lost its client in a room
	// that keeps players. If it came with a save, lostAt is zero, and it does not expire.
	away bool
	// claim is a request for its account, after a lapse or for a game that has come to need it. None is made before reclaimAt.
	claim     *ledger.Request
	reclaimAt time.Time
}

// reconnectTime is how long a player waits for its client to come back, unless the room keeps players.
const reconnectTime = time.Minute

func newSeat(who identity) *seat {
	return &seat{identity: who, cameraScales: map[string]float64{}, clicks: rate.NewLimiter(clicksPerSecond, clickBurst)}
}

// resetViewer makes the next frame tell the seat's client everything about its player.
func (s *seat) resetViewer() { s.viewer = mirror.Viewer{Player: s.player} }

// sendJoined tells the seat's client, if it has one, which player is its own.
func (s *seat) sendJoined(resumed bool) {
	s.resetViewer()
	if s.client != nil {
		s.client.send(protocol.Encode(&protocol.Joined{Player: s.player, Name: s.name, Resume: s.secret, Resumed: resumed}))
	}
}

// unseatClient makes a spectator of the seat's client, if it has one.
func (s *seat) unseatClient(reason protocol.LeftReason) {
	if s.client != nil {
		s.client.send(protocol.Encode(&protocol.Left{Reason: reason}))
		s.client.seat = nil
		s.client = nil
	}
}

func (r *Room) countAway() (away int) {
	for _, s := range r.seats {
		if s.away {
			away++
		}
	}
	return away
}

// addPlayer makes a player for a seat and adds the seat, or returns why it cannot.
func (r *Room) addPlayer(s *seat) protocol.LeftReason {
	join := runtime.Command{Kind: runtime.Join, Name: s.name, Account: s.account, SecretHash: s.secretHash}
	if reason := r.giveProfile(s, &join); reason != "" {
		return reason
	}
	player, refusal := r.runNow(join)
	switch {
	case refusal == "profile":
		return protocol.LeftProfile
	case player == 0:
		return protocol.LeftFull
	}
	s.player = player
	r.addSeat(s)
	return ""
}

// addSeat takes in a seat that has its player.
func (r *Room) addSeat(s *seat) {
	r.seats = append(r.seats, s)
	if s.client != nil {
		r.visited = true
	}
	for _, effect := range r.mirror.CameraEffects() {
		if scale, ok := s.cameraScales[effect]; ok {
			r.game.World().Submit(runtime.Command{Kind: runtime.ScaleCamera, Entity: s.player, Name: effect, Scale: scale})
		}
	}
}

// setPresence tells the world that a player goes away or comes back, and who it is. It reports whether there was room.
func (r *Room) setPresence(kind runtime.CommandKind, player def.Entity, who identity) bool {
	_, refusal := r.runNow(runtime.Command{Kind: kind, Entity: player, Name: who.name, SecretHash: who.secretHash})
	return refusal == ""
}

// runNow has the live world carry out a command about a player, without waiting for a tick.
func (r *Room) runNow(command runtime.Command) (player def.Entity, refusal string) {
	command.Joined = func(e def.Entity, why string) { player, refusal = e, why }
	r.game.World().Submit(command)
	r.game.World().Flush()
	r.readEvents()
	return player, refusal
}

func (r *Room) leave(c *Client, _ *protocol.Leave) error {
	r.removeSeat(c.seat, protocol.LeftAsked)
	r.flushIfPaused()
	return nil
}

// removeSeat ends a seat, and asks the world to remove its player. The reason is for its client, if it has one.
func (r *Room) removeSeat(s *seat, reason protocol.LeftReason) {
	if r.past == nil && r.game.World().Exists(s.player) {
		r.game.World().Submit(runtime.Command{Kind: runtime.Leave, Entity: s.player})
		if r.live.usesStore {
			// Its last profile is needed now, since the account may join again before the next tick.
			r.game.World().Flush()
			r.readEvents()
		}
	}
	r.endClaim(s)
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	r.note("%s leaves", s.name)
	s.unseatClient(reason)
}

// markAway keeps a seat's player in the world without its client.
func (r *Room) markAway(s *seat) {
	s.away = true
	s.controls = controls{}
	if r.past == nil {
		r.setPresence(runtime.GoAway, s.player, s.identity)
	}
	r.endClaim(s)
}

// loseClient sees to a seat whose connection has ended.
func (r *Room) loseClient(s *seat, onPurpose bool) {
	s.client = nil
	s.lostAt = r.config.Now()
	s.releaseAll()
	if r.config.KeepPlayers {
		r.markAway(s)
		r.flushIfPaused()
		r.note("%s is away", s.name)
	} else if onPurpose {
		r.removeSeat(s, "")
		r.flushIfPaused()
	}
}

// expireSeats removes the seats whose clients have not come back in time.
func (r *Room) expireSeats() {
	if r.config.KeepPlayers || r.past != nil {
		return
	}
	for _, s := range slices.Clone(r.seats) {
		lost := s.client == nil && !s.lostAt.IsZero()
		if lost && r.config.Now().Sub(s.lostAt) > reconnectTime {
			r.removeSeat(s, "")
			r.flushIfPaused()
		}
	}
}

// checkSeats sees to the seats whose players have gone from the world on show.
func (r *Room) checkSeats() {
	if r.past != nil {
		r.matchSeatsToReplay(false)
		if r.game != r.live.game {
			r.markUnwritable(r.game.World())
		}
		return
	}
	for _, s := range slices.Backward(r.seats) {
		if !r.game.World().Exists(s.player) {
			r.removeSeat(s, protocol.LeftRemoved)
		}
	}
}
