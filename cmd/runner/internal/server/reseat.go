package server

import (
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// pair gives each seat that has no player its own among the guests of the world on show, and returns the other guests.
// A guest is a player that came through a seat, perhaps in an earlier life of the server.
func (r *room) pair(seats []*seat) (others []def.Entity) {
	world := r.game.World()
	taken := map[def.Entity]bool{}
	for _, s := range seats {
		taken[s.player] = true
	}
	// match pairs those that agree in one part of who they are.
	match := func(part func(identity) string, allowed func(*seat) bool) {
		guests := map[string]def.Entity{}
		for _, player := range slices.Backward(world.Players()) {
			if info, _ := world.Info(player); info.Guest && !taken[player] {
				guests[part(identityOf(info))] = player
			}
		}
		delete(guests, "")
		for _, s := range seats {
			if guest := guests[part(s.identity)]; s.player == 0 && !taken[guest] && guest != 0 && allowed(s) {
				s.player, taken[guest] = guest, true
			}
		}
	}
	anyone := func(*seat) bool { return true }
	match(func(who identity) string { return who.secretHash }, anyone)
	match(func(who identity) string { return who.account }, anyone)
	// Taking a player by name ends its secret, which nobody does in their absence.
	match(func(who identity) string { return who.name }, func(s *seat) bool { return !s.away })

	return slices.DeleteFunc(world.Players(), func(player def.Entity) bool {
		info, _ := world.Info(player)
		return taken[player] || !info.Guest
	})
}

func identityOf(player runtime.Info) identity {
	return identity{name: player.Name, account: player.Account, secretHash: player.SecretHash}
}

// followSeats lets each seat look through the eyes of its player in a replay, for as long as that is there.
func (r *room) followSeats(anew bool) {
	before := make([]def.Entity, len(r.seats))
	lacking := false
	for i, s := range r.seats {
		if before[i] = s.player; anew || !r.game.World().Exists(s.player) {
			s.player, lacking = 0, true
		}
	}
	if lacking {
		r.pair(r.seats)
	}
	for i, s := range r.seats {
		if anew || s.player != before[i] {
			s.welcome(false)
		}
	}
}

// vacateSeats takes the seats out of a game that is over, or a replay that is.
func (r *room) vacateSeats() (seats []*seat) {
	seats, r.seats = r.seats, nil
	for _, s := range seats {
		if r.told.replay {
			s.controls = controls{}
		}
		s.player, s.pawn, s.waiting = 0, 0, nil
	}
	return seats
}

// reseat gives seats their players in this game, or else new ones, first those whose clients are there.
// Players that are left over are away: as if their connections were lost at a time, or with none, for good.
func (r *room) reseat(seats []*seat, lostAt time.Time) {
	for _, player := range r.pair(seats) {
		info, _ := r.game.World().Info(player)
		s := newSeat(identityOf(info))
		s.player, s.away, s.lostAt = player, true, lostAt
		seats = append(seats, s)
	}
	// Those who are away give up their places before anyone asks for one.
	var returning, newcomers, lostNewcomers []*seat
	for _, s := range seats {
		switch {
		case s.player != 0:
			r.sitWithOldPlayer(s)
			returning = append(returning, s)
		case s.away:
			// It had a player only in the game before, and nobody waits for a new one.
		case s.client != nil:
			newcomers = append(newcomers, s)
		default:
			lostNewcomers = append(lostNewcomers, s)
		}
	}
	for _, s := range returning {
		if !s.away && !r.agreesWithWorld(s) && !r.setPresence(runtime.ComeBack, s.player, s.identity) {
			s.turnOut("full")
			r.sendAway(s)
		}
		s.welcome(false)
	}
	for _, s := range slices.Concat(newcomers, lostNewcomers) {
		s.name = r.freeName(s.name)
		if r.admit(s) || s.client != nil && r.evict() && r.admit(s) {
			s.welcome(false)
		} else {
			r.dismiss(s, "full")
		}
	}
	r.settle()
}

// sitWithOldPlayer takes in a seat whose player came with the world.
func (r *room) sitWithOldPlayer(s *seat) {
	info, _ := r.game.World().Info(s.player)
	s.account, s.name = info.Account, r.freeName(info.Name) // a save of version 1 may hold namesakes
	if !info.Away && !s.away {
		r.releaseInput(s.player)
	}
	r.sit(s)
	if s.away && !r.agreesWithWorld(s) {
		r.sendAway(s)
	}
}

func (r *room) agreesWithWorld(s *seat) bool {
	info, _ := r.game.World().Info(s.player)
	return info.Away == s.away && info.Name == s.name && info.SecretHash == s.secretHash
}

// releaseInput lets go of whatever a player held at the moment that a game goes on from.
func (r *room) releaseInput(player def.Entity) {
	world := r.game.World()
	for _, b := range r.mirror.Bindings(player) {
		if b.Key != "" {
			world.Submit(runtime.Command{Kind: runtime.KeyUp, Entity: player, Name: b.Key})
		}
		world.Submit(runtime.Command{Kind: runtime.Release, Entity: player, Name: b.Tag})
	}
	world.Submit(runtime.Command{Kind: runtime.Move, Entity: player})
}
