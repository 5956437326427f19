package room

import (
	"bytes"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// overlays is what a designer wants drawn over the world, and what it has been sent of that.
type overlays struct {
	wanted protocol.Overlays
	ground mirror.Ground
	// path is a whole message.
	path []byte
}

func (r *Room) setOverlays(c *Client, q *protocol.Overlays) error {
	if q.Walkable == nil {
		c.overlays.ground = mirror.Ground{}
	} else if err := checkPosition("walkable", *q.Walkable); err != nil {
		return err
	}
	c.overlays.wanted = *q
	c.overlays.path = nil
	if r.game != nil {
		r.watchShapes()
		r.sendPath(c)
	}
	return nil
}

// watchShapes has the game on show tell of its shapes only while somebody wants them.
func (r *Room) watchShapes() {
	wantsShapes := func(c *Client) bool { return c.overlays.wanted.Traces || c.overlays.wanted.Targeting }
	r.mirror.WatchShapes(slices.ContainsFunc(r.clients, wantsShapes))
}

// sendOverlays follows a client's tick message with the shapes and the path that it wants.
func (r *Room) sendOverlays(c *Client, frame *mirror.Frame) {
	if frame.Rebuilt {
		// A snapshot takes the place of all that came before.
		c.overlays = overlays{wanted: c.overlays.wanted}
	}
	if shapes := frame.Shapes(&c.overlays.wanted); shapes != nil {
		c.send(shapes)
	}
	r.sendPath(c)
}

// sendPath sends the path that a client wants, if it has changed.
func (r *Room) sendPath(c *Client) {
	if !c.overlays.wanted.Path {
		return
	}
	path := r.mirror.Path(c.overlays.wanted.Entity)
	if !bytes.Equal(path, c.overlays.path) {
		c.overlays.path = path
		c.send(path)
	}
}

// sendWalkable sends the ground that clients want, if it may have changed. That is too costly to do for every frame.
func (r *Room) sendWalkable() {
	for _, c := range r.clients {
		wanted := &c.overlays.wanted
		if wanted.Walkable == nil || r.game == nil {
			continue
		}
		ground := r.mirror.Ground(*wanted.Walkable, wanted.Entity)
		if ground != c.overlays.ground {
			c.overlays.ground = ground
			c.send(ground.Walkable())
		}
	}
}
