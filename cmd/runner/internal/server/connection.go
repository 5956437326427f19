package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/lyrebird/lyrebird/bindings/room"
)

// The limits on a connection, which docs/protocol.md states.
const (
	messagesPerSecond = 300
	messageBurst      = 600

	helloTime = 5 * time.Second
	pingEvery = 2 * time.Second
	pingTime  = 10 * time.Second

	// A client may be this far behind in reading.
	lagTime     = 5 * time.Second
	lagBytes    = 32 << 20
	lagMessages = 2048
)

// connection is one WebSocket. It has a goroutine each for reading, writing and pings.
type connection struct {
	socket *websocket.Conn
	mail   *mailbag
	outbox chan outgoing
	// queuedBytes counts those in the outbox, and of the message that is being written.
	queuedBytes atomic.Int64
	// closing is set once its last message is in the outbox.
	closing atomic.Bool
	// alive ends when the connection is to be cut, with the reason as its cause.
	alive context.Context
	cut   context.CancelCauseFunc
	// late cuts it if the write that is under way takes too long.
	late *time.Timer
}

// outgoing is a message on its way to the client.
type outgoing struct {
	// text is nil in one that only closes the connection.
	text     []byte
	deadline time.Time
	// status, unless zero, closes the connection afterwards, with the reason.
	status websocket.StatusCode
	reason string
}

// dropped is the reason why the server cut a connection.
type dropped string

func (d dropped) Error() string { return string(d) }

const tooSlow = dropped("it does not keep up with reading")

func newConnection(socket *websocket.Conn, mail *mailbag) *connection {
	c := &connection{socket: socket, mail: mail, outbox: make(chan outgoing, lagMessages)}
	c.alive, c.cut = context.WithCancelCause(context.Background())
	// Given that context, each read and write would watch it, at a cost. Closing the socket ends them as well.
	context.AfterFunc(c.alive, func() { _ = socket.CloseNow() })
	c.late = time.AfterFunc(lagTime, func() { c.cut(tooSlow) })
	c.late.Stop()
	socket.SetReadLimit(-1) // the room has a limit of its own, and says what is wrong
	return c
}

// serve carries messages between the client and the room, until the connection or the server ends.
func (c *connection) serve(running context.Context, r *room.Room) {
	var others sync.WaitGroup
	others.Go(func() { c.writeAll(running) })
	others.Go(c.ping)

	client := r.Connect(c.send)
	c.readAll(client)
	c.tellEnd(client)
	others.Wait()
	_ = c.socket.CloseNow() // it may be closed already
}

// readAll gives the room the client's messages until the connection fails, or is to be closed.
func (c *connection) readAll(client *room.Client) {
	helloTimer := time.AfterFunc(helloTime, func() { c.cut(dropped("it sent no hello")) })
	defer helloTimer.Stop()
	limiter := rate.NewLimiter(messagesPerSecond, messageBurst)
	for !c.closing.Load() {
		frame, message, err := c.read(client.MaxMessage())
		if err != nil {
			c.cut(err)
			return
		}
		// One that is too large has been cut short, and the room refuses it for its size whatever it holds.
		whole := len(message) <= client.MaxMessage()
		binary := whole && frame != websocket.MessageText
		switch {
		case whole && !binary && !utf8.Valid(message):
			// Section 8.1 of RFC 6455 requires this, and the library leaves it to its caller.
			const why = "a text message is not UTF-8; encode the JSON as UTF-8"
			c.post(outgoing{status: websocket.StatusInvalidFramePayloadData, reason: why})
		case !limiter.Allow():
			if binary {
				message = nil
			}
			const why = "more than %d messages a second; send aim and move at most once a tick"
			client.Refuse(message, "too_fast", fmt.Sprintf(why, messagesPerSecond))
		case binary:
			client.Refuse(nil, "malformed", "send JSON in a text frame, not a binary one")
		default:
			if err := client.Receive(message); err == nil {
				helloTimer.Stop() // nothing but a hello passes first
			}
		}
	}
}

// read returns the next message. Of one that is over the limit, it returns one byte more than that.
func (c *connection) read(limit int) (websocket.MessageType, []byte, error) {
	frame, reader, err := c.socket.Reader(context.Background())
	if err != nil {
		return 0, nil, err
	}
	message, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	return frame, message, err
}

// tellEnd tells the room how the connection has ended.
func (c *connection) tellEnd(client *room.Client) {
	cause := context.Cause(c.alive)
	if websocket.CloseStatus(cause) == websocket.StatusNormalClosure {
		client.Close()
		return
	}
	why, _ := errors.AsType[dropped](cause)
	client.Drop(string(why))
}

// writeAll empties the outbox into the socket, until the connection or the server ends.
func (c *connection) writeAll(running context.Context) {
	defer c.cut(nil)
	for {
		select {
		case <-c.alive.Done():
			return
		case <-running.Done():
			_ = c.socket.Close(websocket.StatusGoingAway, "the server is stopping")
			return
		case next := <-c.outbox:
			if err := c.write(next); err != nil {
				return
			}
			if next.status != 0 {
				_ = c.socket.Close(next.status, next.reason)
				return
			}
		}
	}
}

func (c *connection) write(message outgoing) error {
	if message.text == nil {
		return nil
	}
	c.late.Reset(time.Until(message.deadline))
	defer c.late.Stop()
	defer c.queuedBytes.Add(-int64(len(message.text)))
	return c.socket.Write(context.Background(), websocket.MessageText, message.text)
}

func (c *connection) ping() {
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

// send takes a message from the room. Closing, unless it is empty, is the reason to close the connection afterwards.
func (c *connection) send(message []byte, closing string) {
	next := outgoing{text: message}
	if closing != "" {
		next.status = websocket.StatusPolicyViolation
		next.reason = closing
	}
	c.post(next)
}

// post sends a message on its way. It never waits for the client.
func (c *connection) post(message outgoing) {
	if message.status != 0 {
		c.closing.Store(true)
	}
	c.mail.post(c, message)
}

// enqueue puts a message in the outbox, or cuts off a client that is too far behind.
func (c *connection) enqueue(message outgoing) {
	// Only what is ahead of a message counts, so that a snapshot of any size can be sent.
	size := int64(len(message.text))
	ahead := c.queuedBytes.Add(size) - size
	if ahead > lagBytes {
		c.cut(tooSlow)
		return
	}
	message.deadline = time.Now().Add(lagTime)
	select {
	case c.outbox <- message:
	default:
		c.cut(tooSlow)
	}
}
