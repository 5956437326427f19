package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/mirror"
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
	scales map[string]float64 // of camera effects
	// client is nil while the connection is lost, as it has been since lostAt.
	client *client
	lostAt time.Time
	// away marks a player that waits without taking a place: it came with the world, or lost its client in a world
	// that is kept. If it came with a save, lostAt is zero, and it does not expire.
	away bool
}

// grace is how long a player waits for its client to come back, unless the world is kept.
const grace = time.Minute

var errFull = refuse("full", "the game has no room for another player; watch, and try again later")

func newSeat(who identity) *seat { return &seat{identity: who, scales: map[string]float64{}} }

// keepsWorld reports whether the world outlives the server, and so its players their connections.
func (r *room) keepsWorld() bool { return r.config.Save != "" }

// forget makes the next frame tell the seat's client everything.
func (s *seat) forget() { s.viewer = mirror.Viewer{Player: s.player} }

func (r *room) join(c *client, q *request) (any, error) {
	name := strings.TrimSpace(q.Name)
	if n := utf8.RuneCountInString(name); n == 0 || n > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return nil, refuse("malformed", "a name needs 1 to %d characters, and no control characters", longestName)
	}
	if c.seat != nil {
		return nil, errors.New("you have joined already; leave first")
	}
	if !c.joins.Allow() {
		return nil, errors.New("you have joined too often; wait a second")
	}
	if !r.attendance.played {
		r.restartFor(c)
	}
	s, who := r.recognize(name, q.Resume)
	resumed := s != nil
	var err error
	if resumed {
		err = r.takeBack(s, who)
	} else {
		s = newSeat(r.newIdentity(name))
		err = r.takeIn(s)
	}
	if err != nil {
		return nil, err
	}
	s.client, c.seat = c, s
	r.attendance.played = true
	r.saveFile.visited = true
	s.welcome(resumed)
	r.settleIfPaused()
	return nil, nil
}

// takeBack readies a seat for a client that has returned to it. After an error the seat is as it was.
func (r *room) takeBack(s *seat, who identity) error {
	// During a replay the live world takes no command. It is told when it goes on.
	if s.away && r.past == nil && !r.makingRoom(func() bool { return r.setPresence(runtime.ComeBack, s.player, who) }) {
		return errFull
	}
	if s.client != nil {
		s.client.reject(&request{}, refuse("replaced", "another connection has taken over this player").fatally())
		s.client.seat = nil
		s.letGo()
	}
	if who.secretHash == s.secretHash {
		r.config.Log.Info("%s is back", s.name)
	} else {
		r.config.Log.Info("%s is back by name, and has a new secret", s.name)
	}
	s.identity, s.away = who, false
	return nil
}

// takeIn gives a newcomer's seat its place.
func (r *room) takeIn(s *seat) error {
	away := r.countAway()
	switch {
	case r.config.MaxAway > 0 && away >= r.config.MaxAway:
		r.config.Log.Info("%s is refused, since %d players are away; raise --max-away to take more", s.name, away)
		return refuse("full", "this world keeps %d players who are away, and has no room for a new one; ask its owner", away)
	case r.past != nil && len(r.seats)-away < mostClients:
		r.seats = append(r.seats, s) // it gets its player when the game goes on
	case r.past == nil && r.makingRoom(func() bool { return r.admit(s) }):
		r.config.Log.Info("%s joins", s.name)
	default:
		return errFull
	}
	return nil
}

func (r *room) countAway() (away int) {
	for _, s := range r.seats {
		if s.away {
			away++
		}
	}
	return away
}

// makingRoom tries something that needs a free place, and if there is none, again after an eviction.
func (r *room) makingRoom(try func() bool) bool { return try() || r.evict() && try() }

// admit makes a player for a seat, and reports whether there was room.
func (r *room) admit(s *seat) bool {
	s.player, _ = r.command(runtime.Command{Kind: runtime.Join, Name: s.name, Account: s.account, SecretHash: s.secretHash})
	if s.player != 0 {
		r.sit(s)
	}
	return s.player != 0
}

// setPresence tells the world that a player goes away or comes back, and who it is. It reports whether there was room.
func (r *room) setPresence(kind runtime.CommandKind, player def.Entity, who identity) bool {
	_, refusal := r.command(runtime.Command{Kind: kind, Entity: player, Name: who.name, SecretHash: who.secretHash})
	return refusal == ""
}

// command has the live world carry out a command about a player now.
func (r *room) command(c runtime.Command) (player def.Entity, refusal string) {
	c.Joined = func(e def.Entity, why string) { player, refusal = e, why }
	r.game.World().Submit(c)
	r.game.World().Flush()
	r.readEvents()
	return player, refusal
}

// sit takes in a seat that has its player.
func (r *room) sit(s *seat) {
	r.seats = append(r.seats, s)
	r.saveFile.visited = r.saveFile.visited || s.client != nil
	for _, effect := range r.mirror.CameraEffects() {
		if scale, ok := s.scales[effect]; ok {
			r.game.World().Submit(runtime.Command{Kind: runtime.ScaleCamera, Entity: s.player, Name: effect, Scale: scale})
		}
	}
}

// evict frees the place of the player whose connection has been lost longest, and reports whether there was one.
// One who is away takes no place, and in a world that is kept that is everyone without a connection.
func (r *room) evict() bool {
	var longest *seat
	for _, s := range r.seats {
		if s.client == nil && !s.away && (longest == nil || s.lostAt.Before(longest.lostAt)) {
			longest = s
		}
	}
	if longest != nil {
		r.config.Log.Info("the game is full, so %s, whose connection has been lost longest, gives way", longest.name)
		r.dismiss(longest, "")
	}
	return longest != nil
}

func (s *seat) welcome(resumed bool) {
	if s.forget(); s.client != nil {
		s.client.send(jsonl.Object{"type", "joined", "player", s.player, "name", s.name, "resume", s.secret, "resumed", resumed})
	}
}

func (r *room) leave(c *client, _ *request) (any, error) {
	r.dismiss(c.seat, "asked")
	r.settleIfPaused()
	return nil, nil
}

// dismiss ends a seat, and asks the world to remove its player.
func (r *room) dismiss(s *seat, reason string) {
	if r.past == nil && r.game.World().Exists(s.player) {
		r.game.World().Submit(runtime.Command{Kind: runtime.Leave, Entity: s.player})
	}
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	r.config.Log.Info("%s leaves", s.name)
	s.turnOut(reason)
}

// turnOut makes a spectator of the seat's client, if it has one.
func (s *seat) turnOut(reason string) {
	if s.client != nil {
		s.client.send(jsonl.Object{"type", "left", "reason", reason})
		s.client.seat, s.client = nil, nil
	}
}

// sendAway keeps a seat's player in the world without its client.
func (r *room) sendAway(s *seat) {
	s.away, s.controls = true, controls{}
	if r.past == nil {
		r.setPresence(runtime.GoAway, s.player, s.identity)
	}
}

// part forgets a client whose connection has ended.
func (r *room) part(c *client) {
	r.clients = slices.DeleteFunc(r.clients, func(other *client) bool { return other == c })
	who := "a spectator"
	if s := c.seat; s != nil {
		who, s.client, s.lostAt = s.name, nil, time.Now()
		s.letGo()
		if r.keepsWorld() {
			r.sendAway(s)
			r.settleIfPaused()
			r.config.Log.Info("%s is away", s.name)
		} else if websocket.CloseStatus(context.Cause(c.alive)) == websocket.StatusNormalClosure {
			r.dismiss(s, "")
			r.settleIfPaused()
		}
	}
	if why, ok := errors.AsType[dropped](context.Cause(c.alive)); ok {
		r.config.Log.Info("dropped %s: %s", who, why)
	}
}

func (r *room) expireSeats() {
	if r.keepsWorld() {
		return
	}
	for _, s := range slices.Clone(r.seats) {
		if r.past == nil && s.client == nil && !s.lostAt.IsZero() && time.Since(s.lostAt) > grace {
			r.dismiss(s, "")
			r.settleIfPaused()
		}
	}
}

func (r *room) dropRemovedSeats() {
	if r.past != nil {
		r.followSeats(false)
		return
	}
	for _, s := range slices.Backward(r.seats) {
		if !r.game.World().Exists(s.player) {
			r.dismiss(s, "removed")
		}
	}
}
