package mirror

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Frame is what has changed since the last one, however many ticks ago that was.
type Frame struct {
	// Rebuilt says that the features have changed, so that clients need a snapshot before this frame.
	Rebuilt bool

	mirror *Mirror
	// named has the entities that the frame's events name.
	named map[def.Entity]bool
	// sameTick is set if no tick has passed since the last frame.
	sameTick bool
	shapes   shapeLog

	// tick lacks the events, which differ between clients.
	tick                    *protocol.Tick
	events                  eventList
	forGuests, forDesigners sharedTick
}

// sharedTick is a tick message without "you", encoded once for all the clients that get it.
type sharedTick struct {
	text []byte
	// hasNews is whether there is more in it than the time.
	hasNews bool
}

// Frame brings the mirror up to date.
func (m *Mirror) Frame() *Frame {
	f := &Frame{Rebuilt: m.reloaded, mirror: m, named: m.named, sameTick: m.tick == m.world.Tick(), shapes: m.shapes.take()}
	tick := &protocol.Tick{Tick: m.world.Tick(), Time: m.world.Time()}
	m.world.Observe(func() {
		if m.reloaded {
			m.rebuild()
		} else {
			tick.Entities, tick.Removed = m.update()
			tick.Boxes, tick.RemovedBoxes = m.updateBoxes()
		}
	})
	f.tick = tick
	f.events = m.events
	f.forGuests = f.encode(false, 0)
	f.forDesigners = f.forGuests
	if f.events.hasDesigners {
		f.forDesigners = f.encode(true, 0)
	}

	m.named = map[def.Entity]bool{}
	m.events = eventList{}
	m.screens.frame++
	m.tick = m.world.Tick()
	m.snapshot = nil
	return f
}

// encode returns the tick with the events for a client, whose player may be zero.
func (f *Frame) encode(designer bool, player def.Entity) sharedTick {
	tick := f.tick
	tick.Events = f.events.heardBy(designer, player)
	const keysAndTime, oneID = 128, 8
	size := keysAndTime + oneID*len(tick.Removed) + listSize(tick.Entities) + listSize(tick.Events)
	return sharedTick{
		text:    protocol.AppendMessage(make([]byte, 0, size), tick),
		hasNews: len(tick.Entities)+len(tick.Removed)+len(tick.Events)+len(tick.Boxes)+len(tick.RemovedBoxes) > 0,
	}
}

// listSize returns the bytes of some encoded values, with a comma each.
func listSize[T ~[]byte](list []T) int {
	size := len(list)
	for _, text := range list {
		size += len(text)
	}
	return size
}

// update reads the entities that may have changed, and only those. The deltas are valid until the next frame.
func (m *Mirror) update() (changed []protocol.Delta[protocol.Entity], removed []def.Entity) {
	stale := slices.AppendSeq(m.world.Changed(), maps.Keys(m.named))
	slices.Sort(stale)
	stale = slices.Compact(stale)
	changed = make([]protocol.Delta[protocol.Entity], 0, len(stale))
	m.deltas = m.deltas[:0]
	for i := 0; i < len(stale); i++ {
		h := stale[i]
		known := m.entities[h.ID()]
		var oldPartner def.Entity
		if known != nil {
			oldPartner = known.partner
		}
		if m.world.Exists(h) {
			start := len(m.deltas)
			m.deltas = m.appendDelta(m.deltas, h)
			if len(m.deltas) > start {
				changed = append(changed, m.deltas[start:])
			}
		} else if known != nil {
			delete(m.entities, h.ID())
			known.partner = 0
			removed = append(removed, h)
		}
		// No event names the player or pawn that is left alone.
		if oldPartner != 0 && oldPartner != known.partner {
			stale = append(stale, oldPartner)
		}
	}
	return changed, removed
}

// Message returns the tick message for one client, whose viewer is nil if it is a spectator, and whether there is more
// in it than the time. Clients share the text, so nobody may change it.
func (f *Frame) Message(designer bool, v *Viewer) (text []byte, hasNews bool) {
	shared := f.forGuests
	if designer {
		shared = f.forDesigners
	}
	if v == nil {
		return shared.text, shared.hasNews
	}
	if slices.Contains(f.events.players, v.Player) {
		shared = f.encode(designer, v.Player)
	}
	var you protocol.Delta[protocol.You]
	f.mirror.world.Observe(func() { you = v.update(f, designer) })
	if you == nil {
		return shared.text, shared.hasNews
	}
	return protocol.WithYou(shared.text, you), true
}
