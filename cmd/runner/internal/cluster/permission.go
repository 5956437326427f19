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

// operation is a kind of request that a sweep can do without, named by how its subjects begin. A denial of one ends only
// the requests of that kind.
type operation string

const (
	readAccount    operation = "$JS.API.INFO"
	listStreams    operation = "$JS.API.STREAM.LIST"
	deleteStream   operation = "$JS.API.STREAM.DELETE"
	deleteConsumer operation = "$JS.API.CONSUMER.DELETE"
	// essential stands for every other subject.
	essential operation = ""
)

// denials keeps what the server has denied a connection. The server never answers a denied request: it sends an error
// that belongs to no request, and keeps the connection open.
type denials map[operation]denial

// denial is a context that ends with the server's words as its cause.
type denial struct {
	context.Context
	deny context.CancelCauseFunc
}

func newDenials() denials {
	d := denials{}
	for _, op := range []operation{readAccount, listStreams, deleteStream, deleteConsumer, essential} {
		ctx, deny := context.WithCancelCause(context.Background())
		d[op] = denial{ctx, deny}
	}
	return d
}

// record takes an error that a server sent. It ignores all but denials: the others pass, or close the connection.
func (d denials) record(server Server, err error) {
	switch {
	case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
		d[essential].deny(fmt.Errorf("%v refused: %w; raise this account's limit on subscriptions", server, err))
	case errors.Is(err, nats.ErrPermissionViolation):
		words := strings.TrimPrefix(err.Error(), nats.ErrPermissionViolation.Error()+": ")
		d[d.operationIn(words)].deny(fmt.Errorf("%v refused: %s; let this user %s", server, words, permissions))
	}
}

// operationIn returns the operation that the words of a denial name.
func (d denials) operationIn(words string) operation {
	for op := range d {
		if op != essential && strings.Contains(words, `Publish to "`+string(op)) {
			return op
		}
	}
	return essential
}

// fatal returns the first denial of something essential, or nil.
func (d denials) fatal() error { return context.Cause(d[essential]) }

// whileAllowed returns a context that also ends once an operation has been denied.
func (d denials) whileAllowed(ctx context.Context, op operation) (context.Context, context.CancelFunc) {
	return within(ctx, d[op])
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
