package room

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// key passes over a key that is not bound.
func (r *Room) key(c *Client, q *protocol.Key) error {
	key := strings.ToLower(q.Key)
	control := "key " + key
	if !q.Down {
		c.seat.release(control)
		return nil
	}
	var tags []string
	for _, b := range r.mirror.Bindings(c.seat.player) {
		if b.Key != "" && strings.ToLower(b.Key) == key {
			tags = append(tags, b.Tag)
		}
	}
	if tags == nil {
		return nil
	}
	return c.seat.press(hold{
		control: control,
		tags:    tags,
		down:    runtime.Command{Kind: runtime.KeyDown, Name: key},
		up:      runtime.Command{Kind: runtime.KeyUp, Name: key},
	})
}

// action reaches only the tags that the player's bindings lead to, as a key does.
func (r *Room) action(c *Client, q *protocol.Action) error {
	control := "action " + q.Action
	if !q.Down {
		c.seat.release(control)
		return nil
	}
	for _, b := range r.mirror.Bindings(c.seat.player) {
		if b.Action != q.Action {
			continue
		}
		err := c.seat.press(hold{
			control: control,
			tags:    []string{b.Tag},
			down:    runtime.Command{Kind: runtime.Press, Name: b.Tag},
			up:      runtime.Command{Kind: runtime.Release, Name: b.Tag},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (*Room) aim(c *Client, q *protocol.Aim) error {
	return c.seat.queue(runtime.Command{Kind: runtime.Aim, Yaw: math.Mod(q.Yaw, 360), Pitch: max(-90, min(q.Pitch, 90))})
}

// move scales a huge direction down, so that the world can take its length without an overflow.
func (*Room) move(c *Client, q *protocol.Move) error {
	longest := max(1, math.Abs(q.X), math.Abs(q.Y))
	c.seat.direction = geom.Vec3{X: q.X / longest, Y: q.Y / longest}
	return c.seat.queue(runtime.Command{Kind: runtime.Move, Direction: c.seat.direction})
}

// point takes the position even if it refuses the entity. That may have gone while the message was on its way, and the
// click that follows must not act on an older cursor.
func (r *Room) point(c *Client, q *protocol.Point) error {
	if err := checkPosition("position", q.Position); err != nil {
		return err
	}
	pointed := c.feed.Sees(q.Entity)
	if err := c.seat.queue(runtime.Command{Kind: runtime.Point, Position: q.Position, Other: pointed}); err != nil {
		return err
	}
	if pointed == 0 && q.Entity != 0 {
		return fmt.Errorf("you see no entity %d, so only the position counts", q.Entity)
	}
	return nil
}

// checkPosition returns the failure for a field that is outside any world, or nil.
func checkPosition(field string, at geom.Vec3) error {
	const farthest = 1e15
	return cmp.Or(
		protocol.CheckRange(field, at.X, -farthest, farthest),
		protocol.CheckRange(field, at.Y, -farthest, farthest),
		protocol.CheckRange(field, at.Z, -farthest, farthest),
	)
}

func (*Room) target(c *Client, q *protocol.Target) error {
	if q.Confirm {
		return c.seat.queue(runtime.Command{Kind: runtime.ConfirmTarget})
	}
	return c.seat.queue(runtime.Command{Kind: runtime.CancelTarget})
}

func (r *Room) choose(c *Client, q *protocol.Choose) error {
	command, err := r.mirror.Choose(c.seat.player, q.Widget, q.Entry)
	if err != nil {
		return err
	}
	return c.seat.queue(command)
}

// camera keeps the scale with the seat, so that it also holds for the players of later games.
func (r *Room) camera(c *Client, q *protocol.Camera) error {
	if known := r.mirror.CameraEffects(); !slices.Contains(known, q.Effect) {
		return fmt.Errorf("unknown camera effect %.40q; the types are %s", q.Effect, strings.Join(known, ", "))
	}
	if err := protocol.CheckRange("scale", q.Scale, 0, 1); err != nil {
		return err
	}
	c.seat.cameraScales[q.Effect] = q.Scale
	if r.past == nil {
		r.game.World().Submit(runtime.Command{Kind: runtime.ScaleCamera, Entity: c.seat.player, Name: q.Effect, Scale: q.Scale})
		r.flushIfPaused()
	}
	return nil
}
