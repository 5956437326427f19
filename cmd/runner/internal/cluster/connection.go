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

// link is a connection that mends itself.
type link struct {
	*nats.Conn
	js      jetstream.JetStream
	denials denials

	mutex sync.Mutex
	// line ends when the connection next breaks.
	line context.Context
	cut  context.CancelCauseFunc
}

// connect waits for a server that cannot be reached, but not for one that refuses.
func (s Server) connect(ctx context.Context, name string, say func(string)) (*link, error) {
	options, err := s.credentials()
	if err != nil {
		return nil, err
	}
	l := &link{denials: newDenials()}
	l.line, l.cut = context.WithCancelCause(context.Background())
	options = append(options, nats.Name(name), nats.MaxReconnects(-1), nats.ReconnectWait(beat/2), nats.ReconnectBufSize(-1),
		nats.PingInterval(requestTime), nats.DisconnectErrHandler(l.broke),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.denials.hear(s, err) }),
		// A write to a server that has stopped reading holds up every other use of the connection.
		nats.FlusherTimeout(requestTime), nats.ReconnectOnFlusherError())
	for start, said := time.Now(), false; ; said = true {
		if l.Conn, err = nats.Connect(s.URL, options...); err == nil {
			break
		}
		if refusal := s.refusal(err); refusal != nil {
			return nil, refusal
		}
		if s.waitedOut(start) {
			return nil, fmt.Errorf("cannot reach %v after %v: %w; check --nats, and that the server runs", s, s.Wait, err)
		}
		if !said {
			say(fmt.Sprintf("cannot reach %v; waiting %s", s, s.patience()))
		}
		if !pause(ctx, beat/2) {
			return nil, ctx.Err()
		}
	}
	l.js, err = jetstream.New(l.Conn)
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// findJetStream is a request that fails if the account has none.
func (l *link) findJetStream(ctx context.Context) error {
	ctx, release := l.denials.whileAllowed(ctx, readAccount)
	defer release()
	_, err := l.js.AccountInfo(ctx)
	return err
}

// noJetStream explains a failure of findJetStream. It is nil for one that may pass, which what meets it next reports.
func (s Server) noJetStream(err error) error {
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return fmt.Errorf("%v has no JetStream for this account; start it with nats-server --jetstream", s)
	}
	return nil
}

func (l *link) broke(*nats.Conn, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.cut(nats.ErrDisconnected)
	l.line, l.cut = context.WithCancelCause(context.Background())
}

// whileUp returns a context that also ends if the connection breaks, since no answer will come then.
func (l *link) whileUp(ctx context.Context) (context.Context, context.CancelFunc) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return within(ctx, l.line)
}

// ended explains why the server has closed the connection for good.
func (l *link) ended(s Server) error {
	return fmt.Errorf("%v has closed the connection: %w; check the credentials", s, cmp.Or(l.LastError(), nats.ErrConnectionClosed))
}

// reap is a request that removes the streams that killed sweeps have left, once all in them has expired.
func (l *link) reap(ctx context.Context) error {
	ctx, release := l.denials.whileAllowed(ctx, listStreams)
	defer release()
	streams := l.js.ListStreams(ctx)
	for stream := range streams.Info() {
		ours := strings.HasPrefix(strings.TrimPrefix(stream.Config.Name, bucketPrefix), namePrefix)
		if age := stream.Config.MaxAge; ours && age > 0 && stream.State.Msgs == 0 &&
			stream.TimeStamp.Sub(stream.Created) > age && stream.TimeStamp.Sub(stream.State.LastTime) > age {
			_ = l.deleteStream(ctx, stream.Config.Name) // it is tried again later
		}
	}
	return streams.Err()
}

// deleteStream removes a stream, if it is there.
func (l *link) deleteStream(ctx context.Context, name string) error {
	ctx, release := l.denials.whileAllowed(ctx, deleteStream)
	defer release()
	err := l.js.DeleteStream(ctx, name)
	if err == nil || errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return cmp.Or(context.Cause(ctx), err)
}
