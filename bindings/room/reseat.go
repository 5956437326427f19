package room

import (
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// matchSeats gives each seat that has no player its own among the guests of the world on show, and returns the other
// guests. A guest is a player that came through a seat, perhaps of a room that saved the world long ago.
func (r *Room) matchSeats(seats []*seat) (others []def.Entity) {
	world := r.game.World()
	taken := map[def.Entity]bool{}
	for _, s := range seats {
		taken[s.player] = true
	}
	matchBy(world, seats, taken, func(who identity) string { return who.secretHash })
	matchBy(world, seats, taken, func(who identity) string { return who.account })
	if r.config.Auth == AuthName {
		// Taking a player by name ends its secret, which nobody does in their absence.
		present := slices.DeleteFunc(slices.Clone(seats), func(s *seat) bool { return s.away })
		matchBy(world, present, taken, func(who identity) string { return who.name })
	}

	return slices.DeleteFunc(world.Players(), func(player def.Entity) bool {
		info, _ := world.Info(player)
		return taken[player] || !info.Guest
	})
}

// matchBy pairs the seats without a player and the guests that are not taken, where they agree in one part of who they
// are. Of several guests that agree, the one that joined first is picked.
func matchBy(world *runtime.World, seats []*seat, taken map[def.Entity]bool, part func(identity) string) {
	guests := map[string]def.Entity{}
	for _, player := range slices.Backward(world.Players()) {
		info, _ := world.Info(player)
		if info.Guest && !taken[player] {
			guests[part(identityOf(info))] = player
		}
	}
	delete(guests, "")
	for _, s := range seats {
		guest := guests[part(s.identity)]
		if s.player == 0 && guest != 0 && !taken[guest] {
			s.player = guest
			taken[guest] = true
		}
	}
}

func identityOf(player runtime.Info) identity {
	return identity{name: player.Name, account: player.Account, secretHash: player.SecretHash}
}

// matchSeatsToReplay lets each seat look through the eyes of its player in a replay, for as long as that is there.
// In a new replay every seat is matched again, and told.
func (r *Room) matchSeatsToReplay(newReplay bool) {
	before := make([]def.Entity, len(r.seats))
	unmatched := false
	for i, s := range r.seats {
		before[i] = s.player
		if newReplay || !r.game.World().Exists(s.player) {
			s.player = 0
			unmatched = true
		}
	}
	if unmatched {
		r.matchSeats(r.seats)
	}
	for i, s := range r.seats {
		if newReplay || s.player != before[i] {
			s.sendJoined(false)
		}
	}
}

// vacateSeats takes the seats out of the game or the replay that was on show.
func (r *Room) vacateSeats() []*seat {
	seats := r.seats
	r.seats = nil
	for _, s := range seats {
		// What is held carries over to a new game, but not out of a replay, where input does nothing.
		if r.sent.status.Replay {
			s.controls = controls{}
		}
		s.player, s.pawn = 0, 0
		s.waiting = nil
	}
	return seats
}

// reseat gives seats their players in this game, or else new ones, first those whose clients are there.
// Guests that are left over are away: as if their connections were lost at lostAt, or if that is zero, for good.
func (r *Room) reseat(seats []*seat, lostAt time.Time) {
	for _, player := range r.matchSeats(seats) {
		info, _ := r.game.World().Info(player)
		s := newSeat(identityOf(info))
		s.player = player
		s.away = true
		s.lostAt = lostAt
		seats = append(seats, s)
	}
	// Those who are away give up their places before anyone asks for one.
	var returning, newcomers, lostNewcomers []*seat
	for _, s := range seats {
		switch {
		case s.player != 0:
			r.addSeatOfOldPlayer(s)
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
		r.bringBack(s)
	}
	for _, s := range slices.Concat(newcomers, lostNewcomers) {
		r.giveNewPlayer(s)
	}
	r.accountsDue = true
	r.flush()
}

// addSeatOfOldPlayer takes in a seat whose player came with the world.
func (r *Room) addSeatOfOldPlayer(s *seat) {
	info, _ := r.game.World().Info(s.player)
	s.account = info.Account
	s.name = r.freeName(info.Name) // a save of version 1 may hold namesakes
	if !info.Away && !s.away {
		r.releaseInput(s.player)
	}
	r.addSeat(s)
	if s.away && !r.agreesWithWorld(s) {
		r.markAway(s)
	}
}

// bringBack tells the world that an old player is present, if its seat is. Without room for it, the seat is away too.
func (r *Room) bringBack(s *seat) {
	if !s.away && !r.agreesWithWorld(s) {
		hadRoom := r.setPresence(runtime.ComeBack, s.player, s.identity)
		if !hadRoom {
			s.unseatClient(protocol.LeftFull)
			r.markAway(s)
		}
	}
	s.sendJoined(false)
}

// giveNewPlayer seats someone of whom the world knows nothing. Only a seat with a client may evict another.
func (r *Room) giveNewPlayer(s *seat) {
	s.name = r.freeName(s.name)
	reason := r.addPlayer(s)
	if reason == protocol.LeftFull && s.client != nil && r.evict() {
		reason = r.addPlayer(s)
	}
	if reason == "" {
		s.sendJoined(false)
	} else {
		r.removeSeat(s, reason)
	}
}

func (r *Room) agreesWithWorld(s *seat) bool {
	info, _ := r.game.World().Info(s.player)
	return info.Away == s.away && info.Name == s.name && info.SecretHash == s.secretHash
}

// releaseInput lets go of whatever a player held at the moment that a game goes on from.
func (r *Room) releaseInput(player def.Entity) {
	world := r.game.World()
	for _, b := range r.mirror.Bindings(player) {
		if b.Key != "" {
			world.Submit(runtime.Command{Kind: runtime.KeyUp, Entity: player, Name: b.Key})
		}
		world.Submit(runtime.Command{Kind: runtime.Release, Entity: player, Name: b.Tag})
	}
	// A walk to a goal is no held input, and a move would end it.
	if _, hasGoal := world.Route(player); !hasGoal {
		world.Submit(runtime.Command{Kind: runtime.Move, Entity: player})
	}
}
