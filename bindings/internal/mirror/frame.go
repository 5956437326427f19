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
			m.catchUp()
		}
	})
	f.events = m.events
	m.events = eventList{}
	f.events.sortInto(&m.grid)
	m.oldestFeed = m.revision
	m.tick = m.world.Tick()
	m.screens.frame++
	return f
}

// Tell returns the tick message for one client, whose viewer is nil if it is a spectator, and whether there is more in it than
// the time. Unless a message is due, it only keeps the events for the next, and returns nil.
func (f *Frame) Tell(feed *Feed, v *Viewer, isDue bool) (message []byte, hasNews bool) {
	m := f.mirror
	m.oldestFeed = min(m.oldestFeed, feed.revision)
	// With a view distance, the feed must know from where its player last saw.
	if !isDue && len(f.events.all) == 0 && m.grid.cellSize == 0 {
		return nil, false
	}
	var player def.Entity
	if v != nil {
		player = v.Player
	}
	m.world.Observe(func() {
		now := m.sightOf(feed, player)
		f.events.tell(feed, now)
		if isDue {
			message, hasNews = f.message(feed, v, now)
		}
	})
	return message, hasNews
}

// message brings a feed up to date.
func (f *Frame) message(feed *Feed, v *Viewer, now *sight) (message []byte, hasNews bool) {
	m := f.mirror
	tick := &protocol.Tick{Tick: m.world.Tick(), Time: m.world.Time()}
	if feed.IsCompact {
		feed.packer.Begin(tick.Tick)
	}
	var entities []*text
	entities, tick.Removed = feed.changedEntities(now)
	tick.Boxes, tick.RemovedBoxes = feed.changedBoxes()
	var hasTrees bool
	if v != nil {
		tick.You, hasTrees = v.update(f, feed)
	}
	hasNews = len(entities)+len(feed.events)+len(tick.Removed)+len(tick.Boxes)+len(tick.RemovedBoxes)+len(tick.You) > 0

	if feed.IsCompact {
		feed.pack(tick, entities, hasTrees)
		hasNews = hasNews || tick.Poses != nil
	} else {
		tick.Entities = protocol.Each(entities, func(t *text) protocol.Delta[protocol.Entity] { return t.json })
		tick.Events = protocol.Each(feed.events, func(t *text) protocol.Encoded[protocol.Event] { return t.json })
	}
	clear(feed.events)
	feed.events = feed.events[:0]
	feed.finishUpdate()

	m.scratch.message = protocol.AppendMessage(m.scratch.message[:0], tick)
	return slices.Clone(m.scratch.message), hasNews
}

// changedEntities returns the news of the entities that a client knows, and those that it knows no more. For a compact
// client, it gives the packer their poses.
func (f *Feed) changedEntities(now *sight) (changed []*text, removed []def.Entity) {
	visits := f.look(now)
	changed = make([]*text, 0, len(visits))
	for _, v := range visits {
		if !v.isKnown {
			removed = append(removed, v.handle)
			continue
		}
		s := f.selectFields(v)
		mayNeedPose := s.fields&poseFields != 0 || v.entity == now.own[1]
		if f.IsCompact && !s.isWhole && mayNeedPose {
			s.fields = f.packPose(v.entity, s.fields)
		}
		if s.fields != 0 {
			changed = append(changed, f.mirror.describe(v.entity, s))
		}
	}
	return changed, removed
}
