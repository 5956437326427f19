package event

import "github.com/lyrebird/lyrebird/runtime/def"

// Disclosure says which clients may hear of an event, and how much of it. The entities that it mentions, such as its
// Source, must also be taken out of it for a client that may not know of them.
type Disclosure struct {
	// Visibility is that of its entity, as it is now or was at its end. For an event without one, all may hear.
	Visibility def.Visibility
	// AudienceThen is that entity's as the event happened. A client must be in both.
	AudienceThen def.Audience
	// Private is set if only the client of Owner, which may be zero, may hear the event itself. Others then hear Public,
	// unless that is nil.
	Private bool
	Owner   def.Entity
	Public  *Event
}
