package ledger

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/account"
	"github.com/lyrebird/lyrebird/runtime"
)

// Change takes all that has changed in the world up to one tick. It will be stored in one transaction, or not at all.
func (l *Ledger) Change(changes []runtime.ProfileChange) {
	// A player who is present and behind may have traded what it no longer has.
	spoiled := slices.ContainsFunc(changes, func(c runtime.ProfileChange) bool {
		e := l.entries[c.Account]
		return e != nil && e.behind && e.present
	})
	for _, c := range changes {
		e := l.entries[c.Account]
		switch {
		case e == nil || e.behind:
		case spoiled:
			e.behind = true
		default:
			e.setPending(c.Data)
		}
	}
}

// setPending makes a profile the latest. One that has changed back needs no write.
func (e *entry) setPending(profile []byte) {
	e.hasPending = false
	if e.unchecked != nil || !bytes.Equal(profile, e.latest()) {
		e.pending = profile
		e.hasPending = true
	}
}

// WriteSoon has the changes so far written as soon as the write before them is done.
func (l *Ledger) WriteSoon() { l.writeDue = true }

// beginWrite repeats the batch unchanged until its outcome is known, since the store may have it already.
func (l *Ledger) beginWrite() {
	if l.batch == nil && l.writeDue {
		l.writeDue = false
		l.makeBatch()
	}
	if l.batch == nil || !l.writing.mayRetry(l.config.Now()) {
		return
	}
	batch := l.batch
	l.call(func(ctx context.Context) func() {
		err := l.store.Write(ctx, batch)
		return func() { l.endWrite(err) }
	})
}

func (l *Ledger) makeBatch() {
	for _, id := range slices.Sorted(maps.Keys(l.entries)) {
		e := l.entries[id]
		if e.hasPending {
			l.batch = append(l.batch, account.Change{ID: id, Revision: e.revision, Profile: e.pending})
			e.writing = e.pending
			e.isInBatch = true
			e.pending = nil
			e.hasPending = false
		}
	}
}

func (l *Ledger) endWrite(err error) {
	if err != nil {
		l.Failures++
	}
	if stale, ok := errors.AsType[*account.StaleError](err); ok {
		l.record(&l.writing, nil)
		l.config.Warn("a write of profiles is refused, so its players go back to what the store has: %v", stale)
		l.dropBatch()
		return
	}
	l.record(&l.writing, err)
	if err != nil {
		return
	}
	l.Writes++
	for _, c := range l.batch {
		e := l.entries[c.ID]
		e.take(account.Record{Revision: c.Revision + 1, Profile: c.Profile})
		e.writing = nil
		e.isInBatch = false
	}
	l.batch = nil
}

// dropBatch gives up a write that is stale, and all that has changed since. Its accounts must be read again, since an
// attempt whose answer was lost may have been stored before another server went on from it.
func (l *Ledger) dropBatch() {
	for _, c := range l.batch {
		e := l.entries[c.ID]
		e.known = false
		e.behind = true
		e.writing = nil
		e.isInBatch = false
	}
	l.batch = nil
	l.dropAllPending()
}

// dropAllPending gives up the changes that wait, since any of them may be half of a trade with one that cannot be stored.
func (l *Ledger) dropAllPending() {
	for _, e := range l.entries {
		if e.hasPending {
			e.dropPending()
		}
	}
}

// Abandon tells that an account's player is losing its seat, with a profile that may not be the store's.
func (l *Ledger) Abandon(id string) {
	e := l.entry(id)
	if e.hasPending && !e.behind {
		l.dropAllPending()
	}
	e.behind = true
	e.present = false
}
