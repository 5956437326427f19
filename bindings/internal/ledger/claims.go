package ledger

import (
	"context"
	"time"
)

const renewalInterval = 2 * time.Second

// renewal is the store's answer to Renew, which was called after so many claims.
type renewal struct {
	held   []string
	err    error
	claims uint64
}

// renewUntilClosed has a goroutine and the real clock, so that a room that stands still keeps its accounts.
func (l *Ledger) renewUntilClosed() {
	ticker := time.NewTicker(renewalInterval)
	defer ticker.Stop()
	for {
		select {
		case <-l.running.Done():
			return
		case <-ticker.C:
			l.Renew()
		}
	}
}

// Renew keeps the claims from lapsing, and leaves the answer for Listen. The ledger calls it regularly. Any goroutine may.
func (l *Ledger) Renew() {
	ctx, cancel := context.WithTimeout(l.running, callTime)
	defer cancel()
	r := renewal{claims: l.claims.Load()}
	r.held, r.err = l.store.Renew(ctx)
	select {
	case <-l.renewals: // an older one, which the room has not come to
	default:
	}
	select {
	case l.renewals <- r:
	default:
	}
}

func (l *Ledger) takeRenewal(r renewal) {
	l.record(&l.renewing, r.err)
	if r.err != nil {
		return
	}
	held := map[string]bool{}
	for _, id := range r.held {
		held[id] = true
		l.entry(id).toRelease = true
	}
	for id, e := range l.entries {
		if !held[id] && e.claimNumber <= r.claims {
			e.claimed = false
		}
	}
}

// beginRelease frees the accounts that the room has done with, once the store has their last changes.
func (l *Ledger) beginRelease() {
	if !l.releasing.mayRetry(l.config.Now()) {
		return
	}
	var ids []string
	for id, e := range l.entries {
		if e.toRelease && !e.wanted && !e.isUnwritten() {
			ids = append(ids, id)
			e.claimed = false
		}
	}
	if len(ids) == 0 {
		return
	}
	l.call(func(ctx context.Context) func() {
		err := l.store.Release(ctx, ids)
		return func() {
			l.record(&l.releasing, err)
			for _, id := range ids {
				l.entry(id).toRelease = err != nil
			}
		}
	})
}
