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
	// endings has the entities that have been destroyed meanwhile.
	endings map[def.Entity]*ending
	// addressees are the players to whom some are addressed, and heard has what allFor has returned.
	addressees map[def.Entity]bool
	heard      map[listener][]*text
}

// listener is all that tells apart the events of two clients that see everything.
type listener struct {
	isDesigner, isCompact bool
	// player is zero unless it is an addressee.
	player def.Entity
}

type ending struct {
	// entity is nil for one that came and went between two looks of the mirror's.
	entity *entity
	// visibility is its last, in a world with secrets.
	visibility def.Visibility
}

func (l *eventList) endingOf(h def.Entity) *ending {
	if l.endings == nil {
		l.endings = map[def.Entity]*ending{}
	}
	if l.endings[h] == nil {
		l.endings[h] = &ending{}
	}
	return l.endings[h]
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
		l.endingOf(e.Entity).visibility = added.Visibility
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

// sortInto lists each event in the buckets where the guests who may hear it will look. No more are added after that.
func (l *eventList) sortInto(g *grid) {
	l.addressees = map[def.Entity]bool{}
	l.heard = map[listener][]*text{}
	for i := range l.all {
		e := &l.all[i]
		switch {
		case e.forDesigners:
		case e.addressee != 0:
			l.addressees[e.addressee] = true
			g.addEvent(privateTo(e.addressee), i)
		default:
			g.addEvent(g.keyOf(&e.Visibility), i)
			if e.Visibility.OwnerAlwaysSees {
				g.addEvent(privateTo(e.Visibility.Owner), i)
			}
		}
	}
}

// tell gives a feed the events that its client hears, in their order. The sight may be nil in a world without secrets.
func (l *eventList) tell(f *Feed, player def.Entity, s *sight) {
	if len(l.all) == 0 {
		return
	}
	if f.seesAll() {
		f.events = append(f.events, l.allFor(f, player)...)
		return
	}
	for _, i := range l.candidates(f.mirror, s) {
		t := l.all[i].tellingFor(s)
		if t != nil && !l.wentUnseen(t.event.Entity, f, s) {
			f.events = append(f.events, t.textFor(f, l.hiddenIn(t, f, s)))
		}
	}
}

// allFor returns the events for a client from which nothing is kept. Most hear the same.
func (l *eventList) allFor(f *Feed, player def.Entity) []*text {
	key := listener{isDesigner: f.IsDesigner, isCompact: f.IsCompact}
	if l.addressees[player] {
		key.player = player
	}
	heard, isKnown := l.heard[key]
	if isKnown {
		return heard
	}
	for i := range l.all {
		e := &l.all[i]
		if (f.IsDesigner || !e.forDesigners) && (e.addressee == 0 || e.addressee == player) {
			heard = append(heard, e.whole.textFor(f, nil))
		}
	}
	l.heard[key] = heard
	return heard
}

// wentUnseen reports whether an entity was there at a client's last message, was not in it, and has gone. A client that has
// only now come to where it was never saw it.
func (l *eventList) wentUnseen(h def.Entity, f *Feed, s *sight) bool {
	end := l.endings[h]
	if end == nil || end.entity == nil || s.Owns(&end.visibility) {
		return false
	}
	return end.entity.addedIn <= f.revision && !f.knows(end.entity)
}

// candidates returns the indexes of the events that a client may hear, until the next call.
func (l *eventList) candidates(m *Mirror, s *sight) []int {
	indexes := m.scratch.heard[:0]
	for b := range m.grid.reach(s) {
		indexes = append(indexes, b.events...)
	}
	slices.Sort(indexes)
	m.scratch.heard = indexes
	return slices.Compact(indexes)
}

// tellingFor returns the version of a candidate that a client hears, or nil.
func (e *addressedEvent) tellingFor(s *sight) *telling {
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
func (l *eventList) hiddenIn(t *telling, f *Feed, s *sight) (hidden []def.Entity) {
	if !t.isRead {
		t.mentions = mentionsOf(f.mirror.world, &t.event)
		t.isRead = true
	}
	for _, h := range t.mentions {
		if !l.mayMention(h, f, s) {
			hidden = append(hidden, h)
		}
	}
	return hidden
}

func (l *eventList) mayMention(h def.Entity, f *Feed, s *sight) bool {
	if e := f.mirror.entities[h.ID()]; e != nil {
		return s.Sees(&e.visibility)
	}
	end := l.endings[h]
	return end != nil && s.Sees(&end.visibility) && !l.wentUnseen(h, f, s)
}

// textFor returns the event with some entities taken out, in the form that a client needs.
func (t *telling) textFor(f *Feed, hidden []def.Entity) *text {
	m := f.mirror
	i := slices.IndexFunc(t.texts, func(made *eventText) bool { return slices.Equal(made.without, hidden) })
	if i < 0 {
		i = len(t.texts)
		encoded := EncodeEvent(m.world, withoutMentions(m.world, t.event, hidden))
		t.texts = append(t.texts, &eventText{without: hidden, text: text{json: encoded}})
	}
	made := &t.texts[i].text
	if f.IsCompact && made.phrased == nil {
		made.phrased = m.phrases.PhraseEvent(&t.event, made.json)
	}
	return made
}

// EncodeEvent returns one of a world's latest events as a designer gets it.
func EncodeEvent(world *runtime.World, e *event.Event) protocol.Encoded[protocol.Event] {
	described := protocol.Event{Event: e}
	if e.Kind == event.Cue {
		described.Look = world.CueLook(e.Name)
	}
	return described.Encode()
}
