package ledger

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// Copy is a profile that a world has, and did not get from the ledger: one from a save, as a rule.
type Copy struct {
	ID       string
	Revision uint64
	Profile  []byte
}

// Compare finds out which of a world's copies are behind the store, and which are ahead. Nothing is written until then.
func (l *Ledger) Compare(copies []Copy) {
	// The game before may have left changes, which are newer than any save.
	overtaken := false
	for _, c := range copies {
		e := l.entry(c.ID)
		if e.unchecked == nil && e.isUnwritten() {
			overtaken = true
		}
	}
	for _, c := range copies {
		e := l.entry(c.ID)
		if e.unchecked != nil {
			e.unchecked = nil
			e.dropPending()
		}
		e.behind = overtaken || c.Revision == NoRevision
		if !e.behind {
			e.unchecked = &c
			e.known = false
			e.revision = c.Revision
		}
	}
}

func (l *Ledger) hasUnchecked() bool {
	for _, e := range l.entries {
		if e.unchecked != nil {
			return true
		}
	}
	return false
}

// beginRead does not put off a retry while a join waits, which is refused if it fails.
func (l *Ledger) beginRead() {
	if len(l.requests) == 0 && !l.reading.mayRetry(l.config.Now()) {
		return
	}
	copies := map[string]*Copy{}
	for id, e := range l.entries {
		if e.unchecked != nil {
			copies[id] = e.unchecked
		}
	}
	l.call(func(ctx context.Context) func() {
		records, err := l.store.Read(ctx, slices.Sorted(maps.Keys(copies)))
		return func() { l.endRead(copies, records, err) }
	})
}

func (l *Ledger) endRead(copies map[string]*Copy, records []account.Record, err error) {
	l.record(&l.reading, err)
	if err != nil {
		for _, q := range l.requests {
			q.Done = true
			q.Err = err
		}
		l.requests = nil
		return
	}
	// Another game may have been loaded meanwhile.
	maps.DeleteFunc(copies, func(id string, c *Copy) bool { return l.entry(id).unchecked != c })
	stored := map[string]account.Record{}
	for _, record := range records {
		stored[record.ID] = record
	}
	l.settleCopies(copies, stored)
	l.writeDue = true
}

// settleCopies has each copy that is ahead of the store written, unless it could be half of a trade with one that is behind.
func (l *Ledger) settleCopies(copies map[string]*Copy, stored map[string]account.Record) {
	someBehind := false
	for id, c := range copies {
		someBehind = someBehind || stored[id].Revision > c.Revision
	}
	tradedSince := false
	for id, c := range copies {
		e := l.entries[id]
		inWorld := c.Profile
		if e.hasPending {
			inWorld = e.pending
		}
		e.unchecked = nil
		e.take(stored[id])
		wasAhead := !bytes.Equal(c.Profile, e.stored)
		if e.behind || e.revision > c.Revision || (someBehind && wasAhead) {
			e.dropPending()
			tradedSince = tradedSince || (e.present && !bytes.Equal(inWorld, c.Profile))
		} else {
			e.setPending(inWorld)
		}
	}
	if tradedSince {
		l.dropAllPending()
	}
}
