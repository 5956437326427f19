package ledger

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/lyrebird/lyrebird/bindings/account"
)

// Request is a search or a claim that the room waits for.
type Request struct {
	isClaim        bool
	id, secretHash string

	// Done is set once it has ended. Account is then the one that was found or claimed, unless there is an Err.
	Done    bool
	Account string
	Err     error
}

// maxAtOnce bounds the requests that are made side by side, as when all players come back to a server that has restarted.
const maxAtOnce = 8

// Find asks for the account that a secret leads to.
func (l *Ledger) Find(secretHash string) *Request {
	q := &Request{secretHash: secretHash}
	l.requests = append(l.requests, q)
	return q
}

// Claim asks for an account, with its profile. A secretHash that is not empty becomes the account's.
func (l *Ledger) Claim(id, secretHash string) *Request {
	q := &Request{isClaim: true, id: id, secretHash: secretHash}
	l.requests = append(l.requests, q)
	l.entry(id).wanted = true
	return q
}

// Withdraw drops a request, which may be nil, unless the store has been asked already.
func (l *Ledger) Withdraw(q *Request) {
	l.requests = slices.DeleteFunc(l.requests, func(other *Request) bool { return other == q })
}

func (l *Ledger) beginRequests() {
	if len(l.requests) == 0 {
		return
	}
	if !l.inMemory {
		l.startRenewing.Do(func() { go l.renewUntilClosed() })
	}
	asked := l.requests
	l.asked = asked
	l.requests = nil
	l.call(func(ctx context.Context) func() {
		records, errs := l.askAll(ctx, asked)
		return func() {
			l.asked = nil
			for i, q := range asked {
				l.endRequest(q, records[i], errs[i])
			}
		}
	})
}

// askAll runs off the room's goroutine, and so reads only the fields of a request that never change.
func (l *Ledger) askAll(ctx context.Context, asked []*Request) ([]account.Record, []error) {
	records := make([]account.Record, len(asked))
	errs := make([]error, len(asked))
	places := make(chan struct{}, maxAtOnce)
	var group sync.WaitGroup
	for i, q := range asked {
		places <- struct{}{}
		group.Go(func() {
			defer func() { <-places }()
			if q.isClaim {
				records[i], errs[i] = l.store.Claim(ctx, q.id, q.secretHash)
			} else {
				records[i], errs[i] = l.store.FindBySecret(ctx, q.secretHash)
			}
		})
	}
	group.Wait()
	return records, errs
}

// endRequest leaves a claim whose answer was lost to the next renewal, which finds it.
func (l *Ledger) endRequest(q *Request, record account.Record, err error) {
	q.Done = true
	q.Account = record.ID
	q.Err = err
	if errors.Is(err, account.ErrUnknown) || errors.Is(err, account.ErrElsewhere) {
		return
	}
	l.record(&l.asking, err)
	if err != nil || !q.isClaim {
		return
	}
	e := l.entry(q.id)
	e.claimed = true
	e.toRelease = true
	e.claimNumber = l.claims.Add(1)
	e.secretHash = record.SecretHash
	if e.unchecked == nil {
		l.takeClaimed(e, record)
	}
}

// takeClaimed compares what the store has with what the ledger thought.
func (l *Ledger) takeClaimed(e *entry, record account.Record) {
	if !e.known {
		e.take(record)
		return
	}
	isAsItWas := record.Revision == e.revision && bytes.Equal(record.Profile, e.stored)
	isOurWrite := e.isInBatch && record.Revision == e.revision+1 && bytes.Equal(record.Profile, e.writing)
	if isAsItWas || isOurWrite {
		return
	}
	if e.isInBatch {
		l.dropBatch()
	} else if e.hasPending {
		l.dropAllPending()
	}
	e.take(record)
	e.behind = true
}
