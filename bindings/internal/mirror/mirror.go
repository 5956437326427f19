// Package mirror describes a world to its clients: to each, what it may know, whole and then by what changes.
//
// Start at [Mirror.Frame] and [Feed]. The mirror only observes the world, so a game goes on the same with any number of
// clients. A question about an entity fails only if that is gone, so errors are passed over wherever it is known to exist,
// or an empty answer is the right one.
package mirror

import (
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Mirror is what the clients of one world have in common: where each entity is, and its fields as they were last read.
type Mirror struct {
	world *runtime.World
	content
	entities map[uint64]*entity // by id
	slots    slots
	// owned holds the structures of each owner, which may be gone.
	owned   map[def.Entity]map[*entity]bool
	grid    grid
	boxes   addedBoxes
	screens screens
	phrases *protocol.Phrasebook
	// shapes is nil unless a designer wants them.
	shapes *shapeLog
	// hasSecrets is the world's, as of the last revision.
	hasSecrets bool

	// revision counts the times that the mirror has found changes, and tick is that of the last frame.
	revision, tick int64
	// oldestFeed is the lowest revision that any feed was at in the last frame.
	oldestFeed int64

	// What the events since then have brought: the entities that they name, the events themselves, and whether the
	// features have changed.
	named    map[def.Entity]bool
	events   eventList
	reloaded bool

	scratch scratch
}

// scratch is memory that is used again for each client, or each frame.
type scratch struct {
	// These hold JSON as it is made.
	field, you []byte
	youParts   []*text
	phrased    []protocol.Phrased
	visits     []visit
	heard      []int
	// mark is a number that no entity or bucket has yet, to tell those that a feed has been to.
	mark int64
	// These last until the next revision: the entities that keep texts, and the updates that clients share.
	described []*entity
	updates   []sharedUpdate
}

// New returns the mirror of a world, whose first frame is rebuilt. Nothing else may call the world's Changed.
func New(world *runtime.World) *Mirror {
	return &Mirror{world: world, named: map[def.Entity]bool{}, reloaded: true, phrases: &protocol.Phrasebook{}}
}

// Invalidate has the next frame rebuilt, so that clients get a snapshot.
func (m *Mirror) Invalidate() { m.reloaded = true }

// Entity returns the entity with an id, or zero.
func (m *Mirror) Entity(id uint64) def.Entity {
	if e := m.entities[id]; e != nil {
		return e.handle
	}
	return 0
}

// Add takes what the world's Events has just returned, for the next frame. Those that are only for designers are left out,
// unless there may be some.
func (m *Mirror) Add(events []event.Event, forDesigners bool) {
	for i := range events {
		e := &events[i]
		m.named[e.Entity] = true
		switch e.Kind {
		case event.Possess, event.Pickup:
			m.named[e.Source] = true
		case event.Reload, event.Feature:
			m.reloaded = true
		}
		if forDesigners || !isForDesigners(e.Kind) {
			m.events.add(m.world, e, i)
		}
	}
}
