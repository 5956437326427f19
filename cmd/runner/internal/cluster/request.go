package cluster

import (
	"cmp"
	"context"
	"time"
)

// request is an exchange with the server, which ends when its context does.
type request func(context.Context) error

// ask makes a request, and fails with [errNoAnswer] if that takes longer than the limit.
func (conn *connection) ask(ctx context.Context, limit time.Duration, r request) error {
	ctx, release := conn.whileUp(ctx)
	defer release()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errNoAnswer)
	defer cancel()
	if err := r(ctx); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// transfer is like ask, for a request that may be long on a slow network. The limit is on the server's silence.
func (conn *connection) transfer(ctx context.Context, limit time.Duration, r request) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go conn.cancelWhenSilent(ctx, limit, cancel)
	return conn.ask(ctx, transferTime, r)
}

// cancelWhenSilent calls cancel if no message comes from the server for as long as the limit.
func (conn *connection) cancelWhenSilent(ctx context.Context, limit time.Duration, cancel context.CancelCauseFunc) {
	messages := conn.Stats().InMsgs
	heard := time.Now()
	for sleep(ctx, heartbeat/2) {
		latest := conn.Stats().InMsgs
		if latest != messages {
			messages = latest
			heard = time.Now()
		} else if time.Since(heard) >= limit {
			cancel(errNoAnswer)
		}
	}
}
