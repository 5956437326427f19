package mirror

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Frame is the world after some ticks, or after a command. Call [Frame.Tell] for every client, before the next frame.
type Frame struct {
	// Rebuilt says that the features have changed, so that clients need a snapshot before this frame.
	Rebuilt bool

	mirror *Mirror
	// sameTick is set if no tick has passed since the last frame.
	sameTick bool
	shapes   shapeLog
	events   eventList
}

// Frame brings the mirror up to date.
func (m *Mirror) Frame() *Frame {
	f := &Frame{Rebuilt: m.reloaded, mirror: m, sameTick: m.tick == m.world.Tick(), shapes: m.shapes.take()}
	m.world.Observe(func() {
		if m.reloaded {
			m.rebuild()
		} else {
			m.grid.tidy(m.oldestFeed)
			m.slots.release(m.oldestFeed)
			m.catchUp()
		}
	})
	f.events = m.events
	m.events = eventList{}
	f.events.sortInto(&m.grid)
	m.oldestFeed = m.revision
	m.tick = m.world.Tick()
	m.screens.frame++
	if m.phrases.IsFull() {
		m.phrases = &protocol.Phrasebook{}
	}
	return f
}

// Tell returns the tick message for one client, whose viewer is nil if it is a spectator, and whether there is more in it than
// the time. Unless a message is due, it only keeps the events for the next, and returns nil.
func (f *Frame) Tell(feed *Feed, v *Viewer, isDue bool) (message []byte, hasNews bool) {
	m := f.mirror
	m.oldestFeed = min(m.oldestFeed, feed.revision)
	var player def.Entity
	if v != nil {
		player = v.Player
	}
	var now *sight
	if isDue || m.hasSecrets {
		now = m.sightOf(feed, player)
	}
	f.events.tell(feed, player, now)
	if isDue {
		m.world.Observe(func() { message, hasNews = f.message(feed, v, now) })
	}
	return message, hasNews
}

// message brings a feed up to date.
func (f *Frame) message(feed *Feed, v *Viewer, now *sight) (message []byte, hasNews bool) {
	m := f.mirror
	since, before := feed.revision, feed.told
	u := feed.update(now)
	tick := &protocol.Tick{Tick: m.world.Tick(), Time: m.world.Time(), Removed: u.removed}
	tick.Boxes, tick.RemovedBoxes = feed.changedBoxes()
	var you []*text
	var hasTrees bool
	if v != nil {
		you, hasTrees = v.update(f, feed, since)
	}
	// A screen's tree is seldom the same twice, and would crowd out the phrases that are.
	if len(you) > 0 && (hasTrees || !feed.IsCompact) {
		tick.You = slices.Concat([]byte("{"), join(you), []byte("}"))
		you = nil
	}
	if feed.IsCompact {
		tick.Packed = feed.pack(u, feed.exactPose(since, before), you)
	} else {
		if len(u.changed) > 0 {
			tick.Entities = []protocol.Delta[protocol.Entity]{u.json()}
		}
		tick.Events = protocol.Each(feed.events, func(t *text) protocol.Encoded[protocol.Event] { return t.json })
	}
	clear(feed.events)
	feed.events = feed.events[:0]

	news := listSize(tick.Entities) + listSize(tick.Events) + listSize(tick.Phrases) + len(tick.You) + len(tick.Code) + len(tick.Poses)
	const keysAndTime, oneID = 128, 8
	size := keysAndTime + news + oneID*len(tick.Removed)
	hasNews = news+len(tick.Removed)+len(tick.Boxes)+len(tick.RemovedBoxes) > 0
	return protocol.AppendMessage(make([]byte, 0, size), tick), hasNews
}

// listSize returns the bytes of some encoded values, with a comma each.
func listSize[T ~[]byte](list []T) int {
	size := len(list)
	for _, text := range list {
		size += len(text)
	}
	return size
}
