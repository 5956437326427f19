package room

import (
	"errors"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/bindings/internal/ledger"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
)

// reclaimInterval is the pause after an attempt to claim a seat's account has failed.
const reclaimInterval = 2 * time.Second

// needsClaim reports whether the seat's account should be on this server. A player of a save of version 1 has none.
func (s *seat) needsClaim() bool { return !s.away && s.account != "" }

// storedHash returns the hash of the secret that should lead to an account in the store. Under jwt none does.
func (r *Room) storedHash(who identity) string {
	if r.config.Auth == AuthJWT {
		return ""
	}
	return who.secretHash
}

// tendClaims keeps the accounts of the players who are present on this server, and their profiles up with the store. During
// a replay that waits, since the live game takes no command.
func (r *Room) tendClaims() {
	if !r.live.usesStore || r.past != nil {
		return
	}
	for _, s := range slices.Clone(r.seats) {
		if !s.needsClaim() {
			continue
		}
		if reason := r.tendClaim(s); reason != "" {
			r.unseat(s, reason)
		}
	}
}

// tendClaim returns why the seat's player cannot stay, if it cannot.
func (r *Room) tendClaim(s *seat) protocol.LeftReason {
	if s.claim != nil && s.claim.Done {
		err := s.claim.Err
		s.claim = nil
		switch {
		case errors.Is(err, account.ErrElsewhere):
			return protocol.LeftElsewhere
		case err != nil && r.mustCatchUp(s) && !r.ledger.Knows(s.account):
			return protocol.LeftUnavailable
		case err != nil:
			s.reclaimAt = r.config.Now().Add(reclaimInterval)
		}
	}
	isOurs := r.ledger.Has(s.account, r.storedHash(s.identity))
	if !isOurs && !r.config.Now().Before(s.reclaimAt) {
		r.beginClaim(s)
	}
	if r.ledger.Has(s.account, "") && r.mustCatchUp(s) {
		defer r.flushIfPaused()
		if !r.catchUp(s) {
			return protocol.LeftProfile
		}
	}
	return ""
}

func (r *Room) beginClaim(s *seat) {
	if s.claim == nil || s.claim.Done {
		s.claim = r.ledger.Claim(s.account, r.storedHash(s.identity))
	}
}

// endClaim is for a seat whose player has gone, or gone away. Its account is released once its profile is written.
func (r *Room) endClaim(s *seat) {
	r.ledger.Withdraw(s.claim)
	s.claim = nil
	r.writeSoon()
}

func (r *Room) mustCatchUp(s *seat) bool {
	return !r.live.readOnly && r.ledger.IsBehind(s.account) && r.live.game.World().HasProfiles()
}

// catchUp gives a player who is behind its latest profile. It returns false if the game cannot read that.
func (r *Room) catchUp(s *seat) bool {
	if !r.mustCatchUp(s) {
		return true
	}
	r.collectProfiles() // what has changed until now goes on from the old profile
	command := runtime.Command{Kind: runtime.CatchUp, Entity: s.player}
	command.Profile, command.Revision = r.ledger.Latest(s.account)
	_, refusal := r.runNow(command)
	if refusal != "" {
		return false
	}
	r.ledger.Entered(s.account)
	r.note("%s was behind, and has the profile that the store has", s.name)
	return true
}

// giveProfile puts the latest profile of a seat's account into the Join of its new player, or returns why it cannot.
func (r *Room) giveProfile(s *seat, join *runtime.Command) protocol.LeftReason {
	r.collectProfiles() // the last of an earlier player with this account
	if !r.live.usesStore || s.account == "" {
		return ""
	}
	if s.claim != nil && errors.Is(s.claim.Err, account.ErrElsewhere) {
		return protocol.LeftElsewhere
	}
	if !r.ledger.Knows(s.account) {
		return protocol.LeftUnavailable
	}
	join.Profile, join.Revision = r.ledger.Latest(s.account)
	if r.live.readOnly {
		join.Revision = ledger.NoRevision
	}
	r.ledger.Entered(s.account)
	return ""
}

// unseat takes a client's player from it, since its profile cannot be kept. Nothing more of that stay is written.
func (r *Room) unseat(s *seat, reason protocol.LeftReason) {
	r.note("%s loses its seat: %s", s.name, failureFor(reason).Message)
	r.collectProfiles()
	r.ledger.Abandon(s.account)
	if r.config.KeepPlayers {
		s.unseatClient(reason)
		r.loseClient(s, false)
	} else {
		r.removeSeat(s, reason)
		r.flushIfPaused()
	}
}

// failureFor returns the refusal of a join for a reason that would also take a seat away.
func failureFor(reason protocol.LeftReason) *protocol.Failure {
	switch reason {
	case protocol.LeftElsewhere:
		return protocol.Fail(protocol.CodeElsewhere, "the account is playing on another server; leave that one, and try again")
	case protocol.LeftUnavailable:
		return protocol.Fail(protocol.CodeUnavailable, "the store of accounts is down or full; try again later")
	case protocol.LeftProfile:
		return protocol.Fail(protocol.CodeProfile, "this game cannot read the account's profile; the server's log says why")
	}
	return errFull
}
