package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
)

// permissions is what docs/sweeps.md asks for.
const permissions = "publish to lyrebird.>, $JS.> and $O.>, and subscribe to lyrebird.> and _INBOX.>"

// chore is how the subjects begin of a request that a sweep can do without. A denial ends only such requests.
type chore string

const (
	readAccount    chore = "$JS.API.INFO"
	listStreams    chore = "$JS.API.STREAM.LIST"
	deleteStream   chore = "$JS.API.STREAM.DELETE"
	deleteConsumer chore = "$JS.API.CONSUMER.DELETE"
	// vital stands for every other subject.
	vital chore = ""
)

// denials keeps what the server has denied a connection. The server never answers a denied request: it sends an error
// that belongs to no request, and keeps the connection open.
type denials map[chore]denial

// denial is a context that ends with the server's words as its cause.
type denial struct {
	context.Context
	deny context.CancelCauseFunc
}

func newDenials() denials {
	d := denials{}
	for _, c := range []chore{readAccount, listStreams, deleteStream, deleteConsumer, vital} {
		ctx, deny := context.WithCancelCause(context.Background())
		d[c] = denial{ctx, deny}
	}
	return d
}

// hear takes an error that a server sent. Those that are no denial pass, or close the connection.
func (d denials) hear(server Server, err error) {
	switch {
	case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
		d[vital].deny(fmt.Errorf("%v refused: %w; raise this account's limit on subscriptions", server, err))
	case errors.Is(err, nats.ErrPermissionViolation):
		words := strings.TrimPrefix(err.Error(), nats.ErrPermissionViolation.Error()+": ")
		d[d.choreIn(words)].deny(fmt.Errorf("%v refused: %s; let this user %s", server, words, permissions))
	}
}

func (d denials) choreIn(words string) chore {
	for c := range d {
		if c != vital && strings.Contains(words, `Publish to "`+string(c)) {
			return c
		}
	}
	return vital
}

// fatal returns the first denial of something vital, or nil.
func (d denials) fatal() error { return context.Cause(d[vital]) }

// whileAllowed returns a context that also ends once a chore has been denied.
func (d denials) whileAllowed(ctx context.Context, c chore) (context.Context, context.CancelFunc) {
	return within(ctx, d[c])
}

// within returns a context that also ends with another, and then has its cause.
func within(ctx, other context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(other, func() { cancel(context.Cause(other)) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
