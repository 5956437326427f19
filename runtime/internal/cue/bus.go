// Package cue dispatches cues: cosmetic signals, named by tags, that cannot change the world.
package cue

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Phase says what a cue tells of.
type Phase uint8

// The phases. An execution sends Execute; a lasting effect sends Active, and later Removed.
const (
	Execute Phase = iota
	Active
	Removed
)

func (p Phase) String() string { return [...]string{"execute", "active", "removed"}[p] }

// Handler is a linked cue handler.
type Handler struct {
	_ struct{} `snapshot:"fixed"`

	Def     *def.CueHandler
	At      def.Origin
	Effects []camera.Effect
}

// Bus is the cue bus of one world. It keeps nothing from one cue to the next.
type Bus struct {
	*kernel.Kernel
	// Handlers holds those of the active features, in feature order. Each swap replaces it.
	Handlers map[tag.ID][]*Handler
	// Disturb starts a camera effect for a cue on an entity.
	Disturb func(e def.Entity, effect *camera.Effect, params *def.Cue)
}

// Send runs the handlers of the nearest tag that has any. It climbs on only if they all allow that.
func (b *Bus) Send(e def.Entity, id tag.ID, phase Phase, params *def.Cue) error {
	name := b.Tags.Name(id)
	sent := b.Journal.Add(event.Cue, e, name)
	sent.Text = phase.String()
	sent.Source = params.Source
	sent.Detail = params
	return b.Cosmetically(func() {
		for climb := true; climb && id != 0; id = b.Tags.Parent(id) {
			for _, h := range b.Handlers[id] {
				b.run(h, e, name, phase, params)
				climb = climb && h.Def.Climb
			}
		}
	})
}

// Look returns the look of the nearest handler that has one. Of one tag's handlers, the last feature's wins.
func (b *Bus) Look(id tag.ID) *plain.Table {
	for ; id != 0; id = b.Tags.Parent(id) {
		for _, h := range slices.Backward(b.Handlers[id]) {
			if h.Def.Look != nil {
				return h.Def.Look
			}
		}
	}
	return nil
}

// run starts a handler's camera effects, unless the cue is ending, and then calls its function for the phase.
func (b *Bus) run(h *Handler, e def.Entity, name string, phase Phase, params *def.Cue) {
	if phase != Removed {
		for i := range h.Effects {
			b.Disturb(e, &h.Effects[i], params)
		}
	}
	if field, handle := h.callback(phase); handle != nil {
		b.Run(&h.At, field, func() error { return handle(e, name, params) })
	}
}

func (h *Handler) callback(phase Phase) (field string, handle def.CueFunc) {
	switch phase {
	case Execute:
		return "on_execute", h.Def.OnExecute
	case Active:
		return "on_active", h.Def.OnActive
	default:
		return "on_removed", h.Def.OnRemoved
	}
}
