package ledger

import "github.com/lyrebird/lyrebird/bindings/account"

// NoRevision marks a profile in a world that goes on from none in the store, and so must never be written. A game from
// a save that holds it is behind. It is the largest whole number that JSON carries safely.
const NoRevision = 1<<53 - 1

// entry is one account. Its profile passes from pending through writing to stored.
type entry struct {
	// known is set if revision and stored are what the store last said.
	known    bool
	revision uint64
	stored   []byte

	writing, pending      []byte
	isInBatch, hasPending bool

	// unchecked is the profile that came with the world, until it has been compared with the store's.
	unchecked *Copy
	// behind is set while the world's copy is not the latest. Changes to it are not written.
	behind bool

	// claimed is set while the account is this server's for all we know, and toRelease until it surely is not.
	claimed, toRelease bool
	// claimNumber is the count of the ledger's claims at this one.
	claimNumber uint64
	secretHash  string

	// These are how the room uses it. One that is wanted stays claimed.
	inWorld, present, wanted bool
}

func (e *entry) isUnwritten() bool { return e.hasPending || e.isInBatch }

// latest returns the profile that the store has, or will have once all is written.
func (e *entry) latest() []byte {
	switch {
	case e.hasPending:
		return e.pending
	case e.isInBatch:
		return e.writing
	}
	return e.stored
}

func (e *entry) take(record account.Record) {
	e.known = true
	e.revision = record.Revision
	e.stored = record.Profile
}

// dropPending leaves the world's copy with changes that will never be written.
func (e *entry) dropPending() {
	e.pending = nil
	e.hasPending = false
	e.behind = true
}

func (l *Ledger) entry(id string) *entry {
	if l.entries[id] == nil {
		l.entries[id] = &entry{}
	}
	return l.entries[id]
}

// Uses lists the accounts that a room has a use for.
type Uses struct {
	// InWorld have a player in the live game, who may be away. Present have a seat that is not away.
	InWorld, Present, Joining []string
}

// Keep says which accounts are in use now. The claims of those that are neither present nor joining are released after their
// last writes, and those without any use are then forgotten.
func (l *Ledger) Keep(uses Uses) {
	for _, e := range l.entries {
		e.inWorld = false
		e.present = false
		e.wanted = false
	}
	for _, id := range uses.InWorld {
		l.entry(id).inWorld = true
	}
	for _, id := range uses.Present {
		l.entry(id).present = true
		l.entry(id).wanted = true
	}
	for _, id := range uses.Joining {
		l.entry(id).wanted = true
	}

	l.split = false
	for id, e := range l.entries {
		if e.isUnwritten() && (!e.inWorld || e.behind) {
			l.split = true
		}
		hasUse := e.inWorld || e.wanted || e.toRelease || e.isUnwritten() || e.unchecked != nil
		if !hasUse {
			delete(l.entries, id)
		}
	}
}

// Knows reports whether Latest can give an account's profile.
func (l *Ledger) Knows(id string) bool {
	e := l.entries[id]
	return e != nil && e.known
}

// Has reports whether an account is known and is this server's, with a secret if that is not empty.
func (l *Ledger) Has(id, secretHash string) bool {
	e := l.entries[id]
	return l.Knows(id) && e.claimed && (secretHash == "" || secretHash == e.secretHash)
}

// IsBehind reports whether the world's copy of a profile must be replaced by the latest.
func (l *Ledger) IsBehind(id string) bool {
	e := l.entries[id]
	return e != nil && e.behind
}

// Latest returns the profile of an account that the ledger knows, with the revision in the store that it goes on from.
func (l *Ledger) Latest(id string) (profile []byte, revision uint64) {
	e := l.entries[id]
	return e.latest(), e.revision
}

// Entered tells that a player who is present has been given the latest profile of its account.
func (l *Ledger) Entered(id string) {
	e := l.entry(id)
	e.behind = false
	e.present = true
}

// Revision returns what a save that was made now should hold for an account of the world. A load writes a profile that is newer
// than the store's. So one that could then be half of a trade, with a player who is not in the save, gets NoRevision.
func (l *Ledger) Revision(id string) uint64 {
	e := l.entry(id)
	if e.behind || (l.split && e.isUnwritten()) {
		return NoRevision
	}
	return e.revision
}

// Unwritten counts the accounts with changes that wait for the store.
func (l *Ledger) Unwritten() (count int) {
	for _, e := range l.entries {
		if e.isUnwritten() {
			count++
		}
	}
	return count
}
