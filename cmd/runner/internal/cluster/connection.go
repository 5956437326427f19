package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// connection is a link to the server that reconnects by itself.
type connection struct {
	*nats.Conn
	js      jetstream.JetStream
	denials denials

	mutex sync.Mutex
	// up ends when the connection next breaks, and is then replaced. The mutex guards both it and endUp.
	up    context.Context
	endUp context.CancelCauseFunc
}

// connect waits for a server that cannot be reached, but not for one that refuses.
func (s Server) connect(ctx context.Context, name string, say func(string)) (*connection, error) {
	options, err := s.credentials()
	if err != nil {
		return nil, err
	}
	conn := &connection{denials: newDenials()}
	conn.up, conn.endUp = context.WithCancelCause(context.Background())
	options = append(options,
		nats.Name(name),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(heartbeat/2),
		nats.ReconnectBufSize(-1),
		nats.PingInterval(requestTime),
		nats.DisconnectErrHandler(conn.onDisconnect),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { conn.denials.record(s, err) }),
		// A write to a server that has stopped reading holds up every other use of the connection.
		nats.FlusherTimeout(requestTime),
		nats.ReconnectOnFlusherError(),
	)
	conn.Conn, err = s.dial(ctx, options, say)
	if err != nil {
		return nil, err
	}
	conn.js, err = jetstream.New(conn.Conn)
	if err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// dial tries to connect until the server accepts or refuses, or the wait runs out.
func (s Server) dial(ctx context.Context, options []nats.Option, say func(string)) (*nats.Conn, error) {
	start := time.Now()
	for attempt := 0; ; attempt++ {
		established, err := nats.Connect(s.URL, options...)
		if err == nil {
			return established, nil
		}
		if refusal := s.refusal(err); refusal != nil {
			return nil, refusal
		}
		if s.waitedOut(start) {
			return nil, fmt.Errorf("cannot reach %v after %v: %w; check --nats, and that the server runs", s, s.Wait, err)
		}
		if attempt == 0 {
			say(fmt.Sprintf("cannot reach %v; waiting %s", s, s.patience()))
		}
		if !sleep(ctx, heartbeat/2) {
			return nil, ctx.Err()
		}
	}
}

// findJetStream is a request that fails if the account has none.
func (conn *connection) findJetStream(ctx context.Context) error {
	ctx, release := conn.denials.whileAllowed(ctx, readAccount)
	defer release()
	_, err := conn.js.AccountInfo(ctx)
	return err
}

// noJetStream explains a failure of findJetStream that is for good. For any other it returns nil: that may pass, and a
// later request reports it if it does not.
func (s Server) noJetStream(err error) error {
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return fmt.Errorf("%v has no JetStream for this account; start it with nats-server --jetstream", s)
	}
	return nil
}

func (conn *connection) onDisconnect(*nats.Conn, error) {
	conn.mutex.Lock()
	defer conn.mutex.Unlock()
	conn.endUp(nats.ErrDisconnected)
	conn.up, conn.endUp = context.WithCancelCause(context.Background())
}

// whileUp returns a context that also ends if the connection breaks, since no answer will come then.
func (conn *connection) whileUp(ctx context.Context) (context.Context, context.CancelFunc) {
	conn.mutex.Lock()
	defer conn.mutex.Unlock()
	return within(ctx, conn.up)
}

// closedError explains why the server has closed the connection for good.
func (conn *connection) closedError(s Server) error {
	return fmt.Errorf("%v has closed the connection: %w; check the credentials", s, cmp.Or(conn.LastError(), nats.ErrConnectionClosed))
}

// removeExpired is a request that removes the streams that killed sweeps have left, once all in them has expired.
func (conn *connection) removeExpired(ctx context.Context) error {
	ctx, release := conn.denials.whileAllowed(ctx, listStreams)
	defer release()
	streams := conn.js.ListStreams(ctx)
	for stream := range streams.Info() {
		if isExpired(stream) {
			_ = conn.deleteStream(ctx, stream.Config.Name) // it is tried again later
		}
	}
	return streams.Err()
}

// isExpired reports whether a stream is a sweep's, is empty, and has not been written to within its age limit.
func isExpired(stream *jetstream.StreamInfo) bool {
	ours := strings.HasPrefix(strings.TrimPrefix(stream.Config.Name, bucketPrefix), namePrefix)
	maxAge := stream.Config.MaxAge
	if !ours || maxAge <= 0 || stream.State.Msgs > 0 {
		return false
	}
	now := stream.TimeStamp // the server's clock
	return now.Sub(stream.Created) > maxAge && now.Sub(stream.State.LastTime) > maxAge
}

// deleteStream removes a stream, if it is there.
func (conn *connection) deleteStream(ctx context.Context, name string) error {
	ctx, release := conn.denials.whileAllowed(ctx, deleteStream)
	defer release()
	err := conn.js.DeleteStream(ctx, name)
	if err == nil || errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return cmp.Or(context.Cause(ctx), err)
}
