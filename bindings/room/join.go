package room

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// maxSeatsInReplay bounds the seats while there is no live world to say whether it is full.
const maxSeatsInReplay = 256

var errFull = protocol.Fail(protocol.CodeFull, "the game has no room for another player; watch, and try again later")

// join begins a [login], which gives a client the seat that it had before, or else a new one. Unless that needs the store,
// it is answered before the room does anything else.
func (r *Room) join(reply pendingReply[protocol.NoResult], q *protocol.Join) error {
	c := reply.client
	name := strings.TrimSpace(q.Name)
	if name == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		return protocol.Fail(protocol.CodeMalformed, "a name needs 1 to %d characters, and no control characters", maxName)
	}
	if c.seat != nil {
		return errors.New("you have joined already; leave first")
	}
	if !c.joins.AllowN(r.config.Now(), 1) {
		return errors.New("you have joined too often; wait a second")
	}
	l := r.newLogin(reply, name, q.Resume)
	if r.config.Auth == AuthJWT {
		var err error
		l.account, err = r.verify(q.Credential)
		if err != nil {
			r.note("%s is refused: %v", name, err)
			return protocol.Fail(protocol.CodeCredential, "%v", err)
		}
	}
	if !r.attendance.played {
		r.restartFor(c)
	}
	c.login = l
	r.logins = append(r.logins, l)
	r.accountsDue = true
	return nil
}

// verify returns the account that a credential proves.
func (r *Room) verify(credential string) (string, error) {
	if credential == "" {
		return "", errors.New("this server needs a credential in join; log in to get one")
	}
	account, err := r.config.Verify(credential)
	if err == nil && account == "" {
		return "", errors.New("the credential names no account")
	}
	return account, err
}

// checkRoomFor refuses a join that is sure to find no place, before it makes an account or ends a secret in the store.
// The seat is nil for a newcomer.
func (r *Room) checkRoomFor(s *seat, who identity) error {
	away := r.countAway()
	if s == nil && r.config.MaxAway > 0 && away >= r.config.MaxAway {
		r.note("%s is refused, since %d players are away; raise --max-away to take more", who.name, away)
		const why = "this world keeps %d players who are away, and has no room for a new one; ask its owner"
		return protocol.Fail(protocol.CodeFull, why, away)
	}
	needsPlace := s == nil || s.away
	if !needsPlace || !r.live.usesStore || r.past != nil {
		return nil
	}
	connected := 0
	for _, other := range r.seats {
		if other.client != nil {
			connected++
		}
	}
	if connected >= cmp.Or(r.game.World().Experience().MaxPlayers, def.DefaultMaxPlayers) {
		return errFull
	}
	return nil
}

// admit gives a client its seat, or if that is nil a new one.
func (r *Room) admit(c *Client, s *seat, who identity) error {
	resumed := s != nil
	var err error
	if resumed {
		err = r.resumeSeat(s, who)
	} else {
		s = newSeat(who)
		err = r.seatNewcomer(s)
	}
	if err != nil {
		return err
	}
	s.client = c
	c.seat = s
	r.attendance.played = true
	r.visited = true
	s.sendJoined(resumed)
	r.flushIfPaused()
	return nil
}

// resumeSeat readies a seat for a client that has returned to it. After an error the seat is as it was.
func (r *Room) resumeSeat(s *seat, who identity) error {
	// During a replay the live world takes no command. It is told when it goes on.
	if s.away && r.past == nil {
		hadRoom := r.setPresence(runtime.ComeBack, s.player, who)
		if !hadRoom && r.evict() {
			hadRoom = r.setPresence(runtime.ComeBack, s.player, who)
		}
		if !hadRoom {
			return errFull
		}
		if !r.catchUp(s) {
			r.markAway(s)
			return failureFor(protocol.LeftProfile)
		}
	}
	if old := s.client; old != nil {
		r.forget(old)
		old.refuse(nil, protocol.Fail(protocol.CodeReplaced, "another connection has taken over this player"))
		s.releaseAll()
	}
	if who.secretHash == s.secretHash || r.config.Auth != AuthName {
		r.note("%s is back", s.name)
	} else {
		r.note("%s is back by name, and has a new secret", s.name)
	}
	s.identity = who
	s.away = false
	return nil
}

// seatNewcomer gives a new seat its place.
func (r *Room) seatNewcomer(s *seat) error {
	if r.past != nil {
		if len(r.seats)-r.countAway() >= maxSeatsInReplay {
			return errFull
		}
		r.seats = append(r.seats, s) // it gets its player when the game goes on
		return nil
	}
	reason := r.addPlayer(s)
	if reason == protocol.LeftFull && r.evict() {
		reason = r.addPlayer(s)
	}
	if reason != "" {
		return failureFor(reason)
	}
	r.note("%s joins", s.name)
	return nil
}

// evict frees the place of the player whose connection has been lost longest, and reports whether there was one.
// One who is away takes no place, and in a room that keeps players that is everyone without a connection.
func (r *Room) evict() bool {
	var longest *seat
	for _, s := range r.seats {
		holdsPlaceInAbsence := s.client == nil && !s.away
		if holdsPlaceInAbsence && (longest == nil || s.lostAt.Before(longest.lostAt)) {
			longest = s
		}
	}
	if longest == nil {
		return false
	}
	r.note("the game is full, so %s, whose connection has been lost longest, gives way", longest.name)
	r.removeSeat(longest, "")
	return true
}
