package cluster

import (
	"cmp"
	"context"
	"time"
)

// request is an exchange with the server, which ends when its context does.
type request func(context.Context) error

// ask makes a request, and fails with [errNoAnswer] if that takes longer than the limit.
func (l *link) ask(ctx context.Context, limit time.Duration, r request) error {
	ctx, release := l.whileUp(ctx)
	defer release()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errNoAnswer)
	defer cancel()
	if err := r(ctx); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// transfer is like ask, for a request that may be long on a slow network. The limit is on the server's silence.
func (l *link) transfer(ctx context.Context, limit time.Duration, r request) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		messages, heard := l.Stats().InMsgs, time.Now()
		for pause(ctx, beat/2) {
			latest := l.Stats().InMsgs
			if latest != messages {
				messages, heard = latest, time.Now()
			} else if time.Since(heard) >= limit {
				cancel(errNoAnswer)
			}
		}
	}()
	return l.ask(ctx, transferTime, r)
}
