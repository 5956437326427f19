package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The handlers Applied and Removed come last, after scripts that may remove the effect or destroy its target. So a notice is
// owed from the moment of the change, and is delivered early if one of those happens. That way a killing blow is heard of
// while its target can still be read, and Applied always comes before Removed.

// notice is an application or a removal that the handlers of features are to hear of.
type notice struct {
	target *Actor
	rules  *EffectRules
	source def.Entity
	// reason is that of a removal. The next three are of an application.
	reason string
	serial uint64
	level  float64
	values *plain.Table
	// told counts the handlers that have had their turn.
	told int
}

func (n *notice) handle() def.EffectHandle {
	return def.EffectHandle{Target: n.target.Entity, Serial: n.serial}
}

// owe adds a notice to those under way, until dropNotice, and returns its place.
func (s *System) owe(n notice) int {
	s.notices = append(s.notices, n)
	return len(s.notices) - 1
}

func (s *System) dropNotice() {
	last := len(s.notices) - 1
	s.notices = slices.Delete(s.notices, last, last+1)
}

// oweApplied is owe for an application that has a serial, unless it is silent. applyIfAgreed drops it.
func (s *System) oweApplied(r *EffectRules, app *Application, serial uint64) {
	if !app.isSilent() {
		s.owe(notice{target: app.target, rules: r, source: app.From, serial: serial, level: app.Level, values: app.Values})
	}
}

// tellHandlers runs those that have yet to hear of the notice at a place.
func (s *System) tellHandlers(place int) {
	n := s.notices[place]
	for s.notices[place].told < len(s.Listeners.Effects) && !n.target.Gone {
		h := s.Listeners.Effects[s.notices[place].told]
		s.notices[place].told++
		switch {
		case !h.hears(n.target, &n.rules.Identity):
		case n.reason == "" && h.Def.Applied != nil:
			s.Run(&h.At, "handlers.applied", func() error { return h.Def.Applied(n.target.Entity, n.handle()) })
		case n.reason != "" && h.Def.Removed != nil:
			s.Run(&h.At, "handlers.removed", func() error { return h.Def.Removed(n.target.Entity, n.rules.Slot.ID, n.reason) })
		}
	}
}

// deliverApplied delivers the applications of an effect that is about to go.
func (s *System) deliverApplied(e *Active) {
	for place := range s.notices {
		if s.notices[place].serial == e.serial {
			s.tellHandlers(place)
		}
	}
}

// DeliverNotices delivers all that concern an actor that is about to go, the innermost first.
func (s *System) DeliverNotices(a *Actor) {
	for place := len(s.notices) - 1; place >= 0; place-- {
		n := s.notices[place]
		if n.target != a {
			continue
		}
		if e := a.effect(n.serial); e != nil {
			s.runOwedOnApply(e)
		}
		s.tellHandlers(place)
	}
}
