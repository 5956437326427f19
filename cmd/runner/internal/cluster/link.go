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
	js jetstream.JetStream

	mutex sync.Mutex
	// line ends when the connection next breaks.
	line context.Context
	cut  context.CancelFunc
}

// connect waits for a server that cannot be reached, but not for one that refuses.
func (s Server) connect(ctx context.Context, name string, say func(string)) (*link, error) {
	options, err := s.credentials()
	if err != nil {
		return nil, err
	}
	l := &link{}
	l.line, l.cut = context.WithCancel(context.Background())
	options = append(options, nats.Name(name), nats.MaxReconnects(-1), nats.ReconnectWait(beat/2), nats.ReconnectBufSize(-1),
		nats.PingInterval(requestTime), nats.DisconnectErrHandler(l.broke),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})) // LastError keeps it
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
	if l.js, err = jetstream.New(l.Conn); err == nil {
		_, err = l.js.AccountInfo(ctx)
	}
	// Any other failure may pass, and is reported by what meets it next.
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		l.Close()
		return nil, fmt.Errorf("%v has no JetStream for this account; start it with nats-server --jetstream", s)
	}
	return l, nil
}

func (l *link) broke(*nats.Conn, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.cut()
	l.line, l.cut = context.WithCancel(context.Background())
}

// whileUp returns a context that also ends if the connection breaks, since no answer will come then.
func (l *link) whileUp(ctx context.Context) (context.Context, context.CancelFunc) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(l.line, cancel)
	return ctx, func() { stop(); cancel() }
}

// ended explains why the server has closed the connection for good.
func (l *link) ended(s Server) error {
	return fmt.Errorf("%v has closed the connection: %w; check the credentials", s, cmp.Or(l.LastError(), nats.ErrConnectionClosed))
}

// reap removes the streams that killed sweeps have left, once all in them has expired.
func (l *link) reap(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	for stream := range l.js.ListStreams(ctx).Info() {
		ours := strings.HasPrefix(strings.TrimPrefix(stream.Config.Name, "OBJ_"), namePrefix)
		if age := stream.Config.MaxAge; ours && age > 0 && stream.State.Msgs == 0 &&
			stream.TimeStamp.Sub(stream.Created) > age && stream.TimeStamp.Sub(stream.State.LastTime) > age {
			_ = l.js.DeleteStream(ctx, stream.Config.Name) // another may have been first
		}
	}
}
