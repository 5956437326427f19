// Package cue dispatches cues: cosmetic signals, named by tags, that cannot change the world.
package cue

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/journal"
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
	Def     *def.CueHandler
	At      def.Origin
	Effects []camera.Effect
}

// Bus is the cue bus of one world.
type Bus struct {
	Tags    *tag.Registry
	Journal *journal.Journal
	// Handlers holds those of the active features, in feature order.
	Handlers map[tag.ID][]*Handler
	// Disturb starts a camera effect for a cue on an entity.
	Disturb func(e def.Entity, effect *camera.Effect, params *def.Cue)

	depth   int
	runaway bool
}

const maxDepth = 16

// Cosmetic reports whether cosmetic code is running.
func (b *Bus) Cosmetic() bool { return b.depth > 0 }

// Cosmetically runs code that must not change the world. It fails if such calls are nested too deeply.
func (b *Bus) Cosmetically(work func()) error {
	if b.depth >= maxDepth || b.runaway {
		b.runaway = true
		return &def.Fault{Message: fmt.Sprintf("cues are nested more than %d deep", maxDepth), Hint: "a handler must not send its own cue"}
	}
	b.depth++
	work()
	if b.depth--; b.depth == 0 {
		b.runaway = false
	}
	return nil
}

// Send runs the handlers of the nearest tag that has any. It climbs on only if they all allow that.
func (b *Bus) Send(e def.Entity, id tag.ID, phase Phase, params *def.Cue) error {
	name := b.Tags.Name(id)
	sent := b.Journal.Add(event.Cue, e, name)
	sent.Text, sent.Source, sent.Detail = phase.String(), params.Source, params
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

func (b *Bus) run(h *Handler, e def.Entity, name string, phase Phase, params *def.Cue) {
	for i := 0; phase != Removed && i < len(h.Effects); i++ {
		b.Disturb(e, &h.Effects[i], params)
	}
	if handle := [...]def.CueFunc{h.Def.OnExecute, h.Def.OnActive, h.Def.OnRemoved}[phase]; handle != nil {
		if err := handle(e, name, params); err != nil {
			b.Journal.Report(&h.At, "on_"+phase.String(), err)
		}
	}
}
