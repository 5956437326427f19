package room

import (
	"errors"
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// controls is one player's input: what waits for the next tick, and what is held down.
type controls struct {
	waiting []runtime.Command
	held    []hold
	// direction is that of the last move.
	direction geom.Vec3
	// pawn is the one that has been told what is held.
	pawn def.Entity
}

// hold is a key or an input action that is down.
type hold struct {
	// control is "key" or "action", and its name.
	control string
	// tags are the input tags that it leads to.
	tags     []string
	down, up runtime.Command
	// released marks one that stays down only because another control holds one of its tags.
	released bool
}

// maxWaiting bounds a player's input between two ticks, which in a paused game may be far apart.
const maxWaiting = 256

// isSetting reports whether a kind of command only sets a value, which the next of its kind replaces.
func isSetting(kind runtime.CommandKind) bool {
	return kind == runtime.Aim || kind == runtime.Move || kind == runtime.Point
}

// queue keeps a command for the next tick. Of several aims, moves and points in a row, it keeps the last of each.
func (c *controls) queue(command runtime.Command) error {
	for i, earlier := range slices.Backward(c.waiting) {
		if !isSetting(earlier.Kind) {
			break
		}
		if earlier.Kind == command.Kind {
			c.waiting[i] = command
			return nil
		}
	}
	if len(c.waiting) >= maxWaiting {
		return errors.New("too much input waits for the next tick; let the game run")
	}
	c.waiting = append(c.waiting, command)
	return nil
}

// press holds a control down, unless it is down already.
func (c *controls) press(h hold) error {
	same := func(other hold) bool { return other.control == h.control && other.up.Name == h.up.Name }
	if slices.ContainsFunc(c.held, func(other hold) bool { return same(other) && !other.released }) {
		return nil
	}
	if err := c.queue(h.down); err != nil {
		return err
	}
	c.held = append(slices.DeleteFunc(c.held, same), h)
	return nil
}

// release lets go of a control, even one that is no longer bound. It never fails, so that no key can stick.
func (c *controls) release(control string) {
	var heldTags []string
	for i := range c.held {
		h := &c.held[i]
		if h.control == control {
			h.released = true
		}
		if !h.released {
			heldTags = append(heldTags, h.tags...)
		}
	}
	isHeld := func(tag string) bool { return slices.Contains(heldTags, tag) }
	kept := c.held[:0]
	for _, h := range c.held {
		if h.released && !slices.ContainsFunc(h.tags, isHeld) {
			c.waiting = append(c.waiting, h.up)
		} else {
			kept = append(kept, h)
		}
	}
	c.held = kept
}

// releaseAll lets go of every control, and stops walking.
func (c *controls) releaseAll() {
	for _, h := range c.held {
		c.waiting = append(c.waiting, h.up)
	}
	if c.direction != (geom.Vec3{}) {
		c.waiting = append(c.waiting, runtime.Command{Kind: runtime.Move})
	}
	c.held = nil
	c.direction = geom.Vec3{}
}

// submit hands the waiting input to the world, as that of one player.
func (c *controls) submit(w *runtime.World, player def.Entity) {
	info, _ := w.Info(player) // one that is gone has no pawn
	if info.Pawn != 0 && info.Pawn != c.pawn {
		c.pawn = info.Pawn
		c.repeatHeld(w)
	}
	for _, command := range c.waiting {
		if command.Entity == 0 {
			command.Entity = player
		}
		w.Submit(command)
	}
	c.waiting = c.waiting[:0]
}

// repeatHeld tells a new pawn what is still held, except for the presses that are about to reach it anyway.
func (c *controls) repeatHeld(w *runtime.World) {
	if c.direction != (geom.Vec3{}) {
		w.Submit(runtime.Command{Kind: runtime.Move, Entity: c.pawn, Direction: c.direction})
	}
	for _, h := range c.held {
		down := h.down
		isSame := func(other runtime.Command) bool { return other.Kind == down.Kind && other.Name == down.Name }
		if !slices.ContainsFunc(c.waiting, isSame) {
			down.Entity = c.pawn
			w.Submit(down)
		}
	}
}
