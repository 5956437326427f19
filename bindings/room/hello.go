package room

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// hello tells a new client all that a spectator may know.
func (r *Room) hello(c *Client, q *protocol.Hello) error {
	c.feed = newFeed(q, c.designer)
	if !r.attendance.seen {
		r.restartFor(c)
	}
	r.attendance.seen = true
	r.clients = append(r.clients, c)
	auth := protocol.Auth(r.config.Auth)
	c.send(protocol.Encode(&protocol.Welcome{Version: protocol.Version, Designer: c.designer, Dedicated: !r.isPlayground(), Auth: auth}))
	c.send(r.content.lobby)
	if c.designer {
		c.send(r.faultsMessage())
	}
	if r.game == nil {
		return nil
	}
	r.readEvents() // the host may have changed the world since the last frame
	r.sendSnapshot(protocol.ReasonHello, c)
	if c.designer {
		c.send(r.historyMessage())
		c.send(r.scriptFaultsMessage())
	}
	return nil
}

func (*Room) ping(*Client, *protocol.Ping) error { return nil }

// part forgets a client whose connection has ended. Why is the host's reason for cutting it, if it did.
func (r *Room) part(c *Client, onPurpose bool, why string) {
	s := c.seat
	r.forget(c)
	who := "a spectator"
	if s != nil {
		who = s.name
		r.loseClient(s, onPurpose)
	}
	if why != "" {
		r.note("dropped %s: %s", who, why)
	}
}

// forget stops sending to a client, and hearing from it. The caller sees to its seat.
func (r *Room) forget(c *Client) {
	c.gone = true
	r.accountsDue = r.accountsDue || c.login != nil
	c.seat = nil
	r.clients = slices.DeleteFunc(r.clients, func(other *Client) bool { return other == c })
}
