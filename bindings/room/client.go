package room

import (
	"errors"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// The limits on a client, which docs/protocol.md states.
const (
	maxMessage         = 4 << 10
	maxDesignerMessage = 64 << 10
	joinsPerSecond     = 1
	joinBurst          = 5
	clicksPerSecond    = 30
	clickBurst         = 64
)

// Client is the room's end of one connection. Any goroutine may call its methods, but only one at a time.
type Client struct {
	room *Room
	// deliver is the host's send function.
	deliver func(message []byte, closing string)
	// ended is set once the client is to be sent nothing more, and its messages are no longer read.
	ended atomic.Bool

	// The caller of Receive sets these, before the room hears of the client and never after.
	greeted, designer bool

	// These belong to the room's goroutine.
	seat     *seat  // nil for a spectator
	login    *login // its join, while that waits for the store
	joins    *rate.Limiter
	overlays overlays
	feed     feed
	// gone is set once the room has forgotten it. Requests that were on their way are then passed over.
	gone bool
}

var errEnded = errors.New("the client's connection has ended")

// Connect adds a client, whose first message must be a hello. Any goroutine may call it.
//
// Send gets each message for the client, as one JSON object. It must not block. It may keep the bytes, but clients share
// them, so it must not change them. Closing is empty unless the message is the last: an error with that code, after
// which the host should close the connection. Send is called on the room's goroutine, and from the client's own methods.
func (r *Room) Connect(send func(message []byte, closing string)) *Client {
	return &Client{room: r, deliver: send, joins: rate.NewLimiter(joinsPerSecond, joinBurst)}
}

// MaxMessage returns how many bytes the client's next message may have. A host need read only one more than that.
func (c *Client) MaxMessage() int {
	if c.designer {
		return maxDesignerMessage
	}
	return maxMessage
}

// Receive decodes a message from the client, and queues it for the room. It does not keep the bytes. Decoding takes nothing
// from the room's goroutine, if it is called on another. The rate of messages is the host's to limit.
//
// If the message is malformed or not allowed, the client is sent an error, and Receive returns the same words. What the
// room refuses later, such as a join to a full game, only the client hears of.
func (c *Client) Receive(message []byte) error {
	if c.room.closed.Load() {
		return errClosed
	}
	if c.ended.Load() {
		return errEnded
	}
	request, failure := c.decode(message)
	if failure == nil {
		failure = c.authorize(request)
	}
	if failure != nil {
		c.refuseUnread(request.ID, failure)
		return failure
	}
	if !c.answerInStop(request) {
		c.room.dispatch(func() { c.room.handle(c, request) })
	}
	return nil
}

// Refuse answers a message that the host does not pass on with one of the protocol's errors, such as "too_fast". If that is
// a code that closes, the connection counts as lost. The message gives the error its id, and may be nil.
func (c *Client) Refuse(message []byte, code, text string) {
	request, _ := c.decode(message) // only its ID counts
	c.refuseUnread(request.ID, &protocol.Failure{Code: protocol.Code(code), Message: text})
}

// refuseUnread refuses a message that has not reached the room's goroutine.
func (c *Client) refuseUnread(id protocol.RequestID, why *protocol.Failure) {
	c.refuse(id, why)
	if why.Code.Closes() {
		c.Drop("")
	}
}

// Close tells the room that the client has closed its connection on purpose. Its player leaves, unless the room keeps players.
func (c *Client) Close() { c.disconnect(true, "") }

// Drop tells the room that the connection is lost. Its player waits for the client to come back. Why, unless it is empty,
// is the host's reason for cutting the connection, and goes into a note.
func (c *Client) Drop(why string) { c.disconnect(false, why) }

// disconnect may be called again, or after an error that closes, and then changes nothing.
func (c *Client) disconnect(onPurpose bool, why string) {
	c.ended.Store(true)
	if c.greeted {
		c.room.dispatch(func() { c.room.part(c, onPurpose, why) })
	}
}

func (c *Client) send(message []byte) {
	if !c.ended.Load() {
		c.deliver(message, "")
	}
}

// answer tells how a request went. One without an ID gets only errors. An error without a code of its own is "refused".
func (c *Client) answer(id protocol.RequestID, result any, err error) {
	if err != nil {
		failure, ok := errors.AsType[*protocol.Failure](err)
		if !ok {
			failure = protocol.Fail(protocol.CodeRefused, "%v", err)
		}
		c.refuse(id, failure)
	} else if id != nil {
		c.send(protocol.Encode(&protocol.Reply{ID: id, Result: result}))
	}
}

func (c *Client) refuse(id protocol.RequestID, why *protocol.Failure) {
	message := protocol.Encode(&protocol.Failure{Code: why.Code, Message: why.Message, ID: id})
	if !why.Code.Closes() {
		c.send(message)
		return
	}
	alreadyEnded := c.ended.Swap(true)
	if !alreadyEnded {
		c.deliver(message, string(why.Code))
	}
}
