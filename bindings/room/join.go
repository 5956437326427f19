package room

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
)

// maxSeatsInReplay bounds the seats while there is no live world to say whether it is full.
const maxSeatsInReplay = 256

var errFull = protocol.Fail(protocol.CodeFull, "the game has no room for another player; watch, and try again later")

// join gives a client the seat that it had before, or else a new one.
func (r *Room) join(c *Client, q *protocol.Join) error {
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
	if !r.attendance.played {
		r.restartFor(c)
	}

	s, who := r.recognize(name, q.Resume)
	resumed := s != nil
	var err error
	if resumed {
		err = r.resumeSeat(s, who)
	} else {
		s = newSeat(r.newIdentity(name))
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
		comeBack := func() bool { return r.setPresence(runtime.ComeBack, s.player, who) }
		if !r.evictingIfFull(comeBack) {
			return errFull
		}
	}
	if old := s.client; old != nil {
		r.forget(old)
		old.refuse(nil, protocol.Fail(protocol.CodeReplaced, "another connection has taken over this player"))
		s.releaseAll()
	}
	if who.secretHash == s.secretHash {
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
	away := r.countAway()
	if r.config.MaxAway > 0 && away >= r.config.MaxAway {
		r.note("%s is refused, since %d players are away; raise --max-away to take more", s.name, away)
		const why = "this world keeps %d players who are away, and has no room for a new one; ask its owner"
		return protocol.Fail(protocol.CodeFull, why, away)
	}
	if r.past != nil {
		if len(r.seats)-away >= maxSeatsInReplay {
			return errFull
		}
		r.seats = append(r.seats, s) // it gets its player when the game goes on
		return nil
	}
	if !r.evictingIfFull(func() bool { return r.addPlayer(s) }) {
		return errFull
	}
	r.note("%s joins", s.name)
	return nil
}

// evictingIfFull tries something that needs a free place, and if there is none, again after an eviction.
func (r *Room) evictingIfFull(try func() bool) bool {
	if try() {
		return true
	}
	return r.evict() && try()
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
