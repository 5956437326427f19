// Package mirror describes a world to its clients: whole, and then by what changes.
//
// Start at [Mirror.Frame]. It only observes the world, so a game goes on the same with any number of clients. A
// question about an entity fails only if that is gone, so errors are passed over wherever it is known to exist, or an
// empty answer is the right one.
package mirror

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Mirror is what the clients know of one world.
type Mirror struct {
	world *runtime.World
	content
	entities map[uint64]*entity // by id
	boxes    addedBoxes
	screens  screens
	// shapes is nil unless a designer wants them.
	shapes *shapeLog

	// What the events since the last frame have brought: the entities that they name, the events themselves, and whether
	// the features have changed.
	named    map[def.Entity]bool
	events   eventList
	reloaded bool

	// tick is that of the last frame.
	tick int64
	// snapshot is the world as the last frame left it, or nil until a client needs it.
	snapshot protocol.Encoded[protocol.World]
	// deltas and you are reused for the JSON of a frame's entities, and of one viewer.
	deltas, you []byte
}

// New returns the mirror of a world, whose first frame is rebuilt. Nothing else may call the world's Changed.
func New(world *runtime.World) *Mirror {
	return &Mirror{world: world, named: map[def.Entity]bool{}, reloaded: true}
}

// Invalidate has the next frame rebuilt, so that clients get a snapshot.
func (m *Mirror) Invalidate() { m.reloaded = true }

// rebuild reads the whole world again, since any definition may have changed.
func (m *Mirror) rebuild() {
	m.content = contentOf(m.world)
	m.entities = map[uint64]*entity{}
	m.reloaded = false
	m.screens.shared = map[*def.Screen]*drawing{}
	m.screens.reported = map[faultSite]bool{}
	m.readBoxes()
	m.world.Changed() // the next frame needs only what changes after this
	for _, h := range m.world.Find(nil) {
		m.deltas = m.appendDelta(m.deltas[:0], h)
	}
}

// Entity returns the entity with an id, or zero.
func (m *Mirror) Entity(id uint64) def.Entity {
	if e := m.entities[id]; e != nil {
		return e.handle
	}
	return 0
}

// Add takes the world's events for the next frame.
func (m *Mirror) Add(events []event.Event) {
	for i := range events {
		e := &events[i]
		m.named[e.Entity] = true
		switch e.Kind {
		case event.Possess, event.Pickup:
			m.named[e.Source] = true
		case event.Reload, event.Feature:
			m.reloaded = true
		}
		m.events.add(m.world, e)
	}
}

// Snapshot returns the message with the world as the last frame left it. However many clients come in one frame, the
// world is encoded once.
func (m *Mirror) Snapshot(header *protocol.SnapshotHeader) []byte {
	if m.snapshot == nil {
		experience := m.world.Experience()
		ids := slices.Sorted(maps.Keys(m.entities))
		m.snapshot = protocol.EncodeValue(&protocol.World{
			Tick:          m.world.Tick(),
			Time:          m.world.Time(),
			TickRate:      m.world.TickRate(),
			Experience:    experience.ID,
			Title:         experience.Title,
			LoadingScreen: experience.LoadingScreen,
			Map:           m.describeMap(),
			CameraEffects: m.cameraEffects,
			Looks:         protocol.EncodeValue(&m.looks),
			Entities:      protocol.Each(ids, func(id uint64) protocol.Encoded[protocol.Entity] { return m.entities[id].whole() }),
		})
	}
	return protocol.EncodeSnapshot(header, m.snapshot)
}
