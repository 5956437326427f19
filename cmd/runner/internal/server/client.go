package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

// The limits on a client, which docs/protocol.md states.
const (
	version = 1

	largestMessage, largestFromDesigner = 4 << 10, 64 << 10
	messagesPerSecond, messageBurst     = 300, 600
	joinsPerSecond, joinBurst           = 1, 5

	helloTime, pingEvery, pingTime = 5 * time.Second, 2 * time.Second, 10 * time.Second
	// A client may be this far behind in reading.
	lagTime, lagBytes, lagMessages = 5 * time.Second, 32 << 20, 2048
)

// client is one connection.
type client struct {
	socket *websocket.Conn
	outbox chan letter
	queued atomic.Int64 // bytes
	// alive ends when the connection is to be cut, with the reason as its cause.
	alive context.Context
	cut   context.CancelCauseFunc

	// designer is set before the room hears of the client. The rest is the room's.
	designer bool
	seat     *seat
	joins    *rate.Limiter
}

// letter is a message on its way out.
type letter struct {
	// text is nil in a letter that only closes the connection.
	text []byte
	due  time.Time
	// status, unless zero, closes the connection afterwards, with the reason.
	status websocket.StatusCode
	reason string
}

// arrival is a client's request, or with none the news that it has gone.
type arrival struct {
	client  *client
	request *request
}

// dropped is the reason why the server cut a connection.
type dropped string

func (d dropped) Error() string { return string(d) }

const tooSlow = dropped("it does not keep up with reading")

// errNotUTF8 must fail the connection, by section 8.1 of RFC 6455. The library leaves that check to its caller.
var errNotUTF8 = errors.New("a text message is not UTF-8; encode the JSON as UTF-8")

func newClient(socket *websocket.Conn) *client {
	c := &client{socket: socket, outbox: make(chan letter, lagMessages), joins: rate.NewLimiter(joinsPerSecond, joinBurst)}
	c.alive, c.cut = context.WithCancelCause(context.Background())
	socket.SetReadLimit(-1) // read has a limit of its own, so that it can say what is wrong
	return c
}

// serve passes the client's requests to the room, until either ends.
func (c *client) serve(stopping context.Context, token string, inbox chan<- arrival) {
	var helpers sync.WaitGroup
	helpers.Go(func() { c.write(stopping) })
	helpers.Go(c.ping)
	deliver := func(r *request) {
		select {
		case inbox <- arrival{c, r}:
		case <-stopping.Done():
		}
	}

	silence := time.AfterFunc(helloTime, func() { c.cut(dropped("it sent no hello")) })
	limiter, greeted := rate.NewLimiter(messagesPerSecond, messageBurst), false
	for {
		r, err := c.read(token != "")
		if errors.Is(err, errNotUTF8) {
			c.post(letter{status: websocket.StatusInvalidFramePayloadData, reason: err.Error()})
			break
		}
		if err != nil {
			c.cut(err)
			break
		}
		if !limiter.Allow() {
			r.wrong = refuse("too_fast", "more than %d messages a second; send aim and move at most once a tick", messagesPerSecond).fatally()
		} else if r.wrong == nil {
			r.wrong = c.admit(r, greeted, token)
		}
		if r.wrong == nil {
			greeted = true
			silence.Stop()
			deliver(r)
		} else if c.reject(r, r.wrong); r.wrong.fatal {
			break
		}
	}
	silence.Stop()
	if greeted {
		deliver(nil)
	}
	helpers.Wait()
	_ = c.socket.CloseNow() // it may be closed already
}

// admit checks that a client may make a request.
func (c *client) admit(r *request, greeted bool, token string) *refusal {
	switch {
	case r.Type != "hello" && !greeted:
		return refuse("malformed", `the first message must be {"type":"hello","version":%d}`, version)
	case r.kind.designer && !c.designer:
		return refuse("forbidden", "%s is for designers; give the token of the URL that runner play printed in hello", r.Type)
	case r.Type != "hello":
	case greeted:
		return refuse("malformed", "hello comes only once")
	case r.Version != version:
		return refuse("version", "this server speaks version %d of the protocol, not %d; update the older side", version, r.Version).fatally()
	case r.Token == "" || token == "":
	case subtle.ConstantTimeCompare([]byte(r.Token), []byte(token)) == 0:
		return refuse("token", "that is not this server's token; open the URL that runner play printed when it started").fatally()
	default:
		c.designer = true
	}
	return nil
}

// read returns the next request. It fails only if the connection has, or must.
func (c *client) read(playground bool) (*request, error) {
	limit := largestMessage
	if c.designer {
		limit = largestFromDesigner
	}
	frame, reader, err := c.socket.Reader(c.alive)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > limit:
		return &request{wrong: refuse("too_large", "a message may have at most %d bytes", limit).fatally()}, nil
	case frame != websocket.MessageText:
		return &request{wrong: refuse("malformed", "send JSON in a text frame, not a binary one")}, nil
	case !utf8.Valid(text):
		return nil, errNotUTF8
	}
	return parse(text, playground), nil
}

func (c *client) write(stopping context.Context) {
	defer c.cut(nil)
	for {
		select {
		case <-c.alive.Done():
			return
		case <-stopping.Done():
			_ = c.socket.Close(websocket.StatusGoingAway, "the server is stopping")
			return
		case l := <-c.outbox:
			if err := c.writeText(l); err != nil {
				return
			}
			if l.status != 0 {
				_ = c.socket.Close(l.status, l.reason)
				return
			}
		}
	}
}

func (c *client) writeText(l letter) error {
	if l.text == nil {
		return nil
	}
	late := time.AfterFunc(time.Until(l.due), func() { c.cut(tooSlow) })
	defer late.Stop()
	defer c.queued.Add(-int64(len(l.text)))
	return c.socket.Write(c.alive, websocket.MessageText, l.text)
}

func (c *client) ping() {
	for {
		select {
		case <-c.alive.Done():
			return
		case <-time.After(pingEvery):
			late := time.AfterFunc(pingTime, func() { c.cut(dropped("it does not answer pings")) })
			_ = c.socket.Ping(c.alive) // a broken connection ends in read, and a blocked one in write
			late.Stop()
		}
	}
}

// post queues a letter, or cuts off a client that is too far behind. It never waits.
func (c *client) post(l letter) {
	l.due = time.Now().Add(lagTime)
	if size := int64(len(l.text)); c.queued.Add(size)-size > lagBytes {
		c.cut(tooSlow)
		return
	}
	select {
	case c.outbox <- l:
	default:
		c.cut(tooSlow)
	}
}

func (c *client) send(message jsonl.Object) { c.post(letter{text: jsonl.Encode(message)}) }

// answer tells how a request went.
func (c *client) answer(q *request, result any, err error) {
	if why, _ := errors.AsType[*refusal](err); err != nil {
		c.reject(q, cmp.Or(why, refuse("refused", "%v", err)))
	} else if q.ID != nil {
		c.send(jsonl.Object{"type", "reply", "id", q.ID, "result", result})
	}
}

func (c *client) reject(r *request, why *refusal) {
	message := jsonl.Object{"type", "error", "code", why.code, "message", why.message}
	if r.ID != nil {
		message = append(message, "id", r.ID)
	}
	l := letter{text: jsonl.Encode(message)}
	if why.fatal {
		l.status, l.reason = websocket.StatusPolicyViolation, why.code
	}
	c.post(l)
}
