package visibility

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
)

// recent is how things stood when the events in the journal happened. A host reads those later, when an entity may have
// gone, or have been shown to others. Each entry has the number of an event, and goes when the journal drops that.
type recent struct {
	vanished  map[def.Entity]vanished
	audiences map[def.Entity][]formerAudience
	cues      map[int64]cueSecret
}

// vanished is an entity as it was destroyed.
type vanished struct {
	visibility def.Visibility
	conceals   link.Concealment
	event      int64
}

// formerAudience is an entity's until just before an event.
type formerAudience struct {
	def.Audience
	until int64
}

// cueSecret is what others may not know of a cue.
type cueSecret struct {
	// whole is set if only the client of the player owner, which may be zero, hears of it.
	whole     bool
	owner     def.Entity
	magnitude bool
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (r *recent) noteAudience(e def.Entity, former def.Audience, nextEvent int64) {
	list := r.audiences[e]
	// No event has happened under an audience that ends where the one before did.
	if len(list) == 0 || list[len(list)-1].until != nextEvent {
		put(&r.audiences, e, append(list, formerAudience{Audience: former, until: nextEvent}))
	}
}

// audienceAt returns an entity's audience as an event happened, given the one that it has now.
func (r *recent) audienceAt(e def.Entity, event int64, now def.Audience) def.Audience {
	for _, former := range r.audiences[e] {
		if event < former.until {
			return former.Audience
		}
	}
	return now
}

// Vanishing keeps what decides who hears an entity's last events.
func (s *System) Vanishing(e *entity.Entity) {
	if player := e.Player(); player != nil {
		s.LosingPawn(player)
	}
	if s.hasSecrets {
		put(&s.recent.vanished, e.Entity, vanished{visibility: s.of(e), conceals: e.Plan.Conceals, event: s.Journal.Next()})
	}
}

// BeginTick forgets what was kept for the events that the journal has dropped.
func (s *System) BeginTick() {
	if !s.hasSecrets {
		return
	}
	r := &s.recent
	oldest := s.Journal.Dropped()
	maps.DeleteFunc(r.vanished, func(_ def.Entity, v vanished) bool { return v.event < oldest })
	maps.DeleteFunc(r.cues, func(event int64, _ cueSecret) bool { return event < oldest })
	for e, list := range r.audiences {
		r.audiences[e] = slices.DeleteFunc(list, func(former formerAudience) bool { return former.until <= oldest })
		if len(r.audiences[e]) == 0 {
			delete(r.audiences, e)
		}
	}
}
