package mirror

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// eventList is the events of one frame.
type eventList struct {
	all []addressedEvent
	// ended has the last visibility of the entities that they destroy, in a world with secrets.
	ended map[def.Entity]def.Visibility
}

// addressedEvent is an event with who may hear it.
type addressedEvent struct {
	event.Disclosure
	// addressee, unless zero, is the one player to hear it. Not even a designer does.
	addressee    def.Entity
	forDesigners bool
	// whole is the event itself. Others is what those hear who may not hear that, and may be nil.
	whole  telling
	others *telling
}

// telling is one version of an event. It is encoded once some client needs it, and again for each set of entities that
// must be taken out.
type telling struct {
	event event.Event
	// mentions is filled in once isRead is set.
	mentions []def.Entity
	isRead   bool
	texts    []*eventText
}

type eventText struct {
	without []def.Entity
	text
}

func isForDesigners(kind event.Kind) bool {
	return kind == event.Log || kind == event.Fault || kind == event.Reload || kind == event.Message
}

// add takes the event that has an index among the world's latest.
func (l *eventList) add(world *runtime.World, e *event.Event, index int) {
	added := addressedEvent{whole: telling{event: frozen(e)}, forDesigners: isForDesigners(e.Kind)}
	switch {
	case added.forDesigners:
		// Its detail may be anything, and scripts may change that.
		added.whole.texts = []*eventText{{text: text{json: EncodeEvent(world, e)}}}
	case e.Kind == event.Notice:
		added.addressee = e.Entity
	case e.Kind == event.Announce && isPlayerOrGone(world, e.Entity):
		added.addressee = e.Entity
	case world.HasSecrets():
		added.Disclosure = world.Disclosure(index)
	}
	if added.Public != nil {
		added.others = &telling{event: frozen(added.Public)}
	}
	if e.Kind == event.Destroy && world.HasSecrets() {
		if l.ended == nil {
			l.ended = map[def.Entity]def.Visibility{}
		}
		l.ended[e.Entity] = added.Visibility
	}
	l.all = append(l.all, added)
}

// isPlayerOrGone is false for another entity, about which a Go host may announce something to everyone.
func isPlayerOrGone(world *runtime.World, h def.Entity) bool {
	info, err := world.Info(h)
	return err != nil || info.Kind == "Player"
}

// frozen returns a copy of an event that later ticks cannot change.
func frozen(e *event.Event) event.Event {
	copied := *e
	switch d := e.Detail.(type) {
	case *def.Cue:
		params := *d
		params.Extra = d.Extra.Copy()
		copied.Detail = &params
	case *def.Preview:
		copied.Detail = new(*d)
	}
	return copied
}

// sortInto lists each event in the buckets where the guests who may hear it will look.
func (l *eventList) sortInto(g *grid) {
	for i := range l.all {
		e := &l.all[i]
		switch {
		case e.forDesigners:
		case e.addressee != 0:
			g.addEvent(privateTo(e.addressee), i)
		default:
			g.addEvent(g.keyOf(&e.Visibility), i)
			if e.Visibility.OwnerAlwaysSees {
				g.addEvent(privateTo(e.Visibility.Owner), i)
			}
		}
	}
}

// appendHeard adds the events that a client hears, in their order.
func (l *eventList) appendHeard(heard []*text, m *Mirror, s *sight, isCompact bool) []*text {
	for _, i := range l.candidates(m, s) {
		t := l.all[i].tellingFor(s)
		if t == nil {
			continue
		}
		made := t.without(m.world, l.hiddenIn(t, m, s))
		if isCompact && made.phrased == nil {
			made.phrased = protocol.PhraseEvent(&t.event, made.json)
		}
		heard = append(heard, made)
	}
	return heard
}

// candidates returns the indexes of the events that a client may hear, until the next call.
func (l *eventList) candidates(m *Mirror, s *sight) []int {
	indexes := m.scratch.heard[:0]
	if s.seesAll {
		for i := range l.all {
			indexes = append(indexes, i)
		}
	} else if len(l.all) > 0 {
		for b := range m.grid.reach(s) {
			indexes = append(indexes, b.events...)
		}
		slices.Sort(indexes)
	}
	m.scratch.heard = indexes
	return slices.Compact(indexes)
}

// tellingFor returns the version of the event that a client hears, or nil.
func (e *addressedEvent) tellingFor(s *sight) *telling {
	if e.addressee != 0 && e.addressee != s.Player {
		return nil
	}
	if s.seesAll {
		return &e.whole
	}
	then := e.Visibility
	then.Audience = e.AudienceThen
	if !s.Sees(&e.Visibility) || then.Audience != e.Visibility.Audience && !s.Sees(&then) {
		return nil
	}
	if e.Private && (e.Owner == 0 || e.Owner != s.Player) {
		return e.others
	}
	return &e.whole
}

// hiddenIn returns the entities that an event mentions, and that a client may not know of.
func (l *eventList) hiddenIn(t *telling, m *Mirror, s *sight) (hidden []def.Entity) {
	if !m.hasSecrets || s.seesAll {
		return nil
	}
	if !t.isRead {
		t.mentions = mentionsOf(m.world, &t.event)
		t.isRead = true
	}
	for _, h := range t.mentions {
		visibility, isKnown := l.ended[h]
		if e := m.entities[h.ID()]; e != nil {
			visibility, isKnown = e.visibility, true
		}
		if !isKnown || !s.Sees(&visibility) {
			hidden = append(hidden, h)
		}
	}
	return hidden
}

// without returns the event with some entities taken out.
func (t *telling) without(world *runtime.World, hidden []def.Entity) *text {
	for _, made := range t.texts {
		if slices.Equal(made.without, hidden) {
			return &made.text
		}
	}
	made := &eventText{without: hidden, text: text{json: EncodeEvent(world, withoutMentions(world, t.event, hidden))}}
	t.texts = append(t.texts, made)
	return &made.text
}

// EncodeEvent returns one of a world's latest events as a designer gets it.
func EncodeEvent(world *runtime.World, e *event.Event) protocol.Encoded[protocol.Event] {
	described := protocol.Event{Event: e}
	if e.Kind == event.Cue {
		described.Look = world.CueLook(e.Name)
	}
	return described.Encode()
}
