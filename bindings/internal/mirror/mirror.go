// Package mirror describes a world to its clients: to each, what it may know, whole and then by what changes.
//
// Start at [Mirror.Frame] and [Feed]. The mirror only observes the world, so a game goes on the same with any number of
// clients. A question about an entity fails only if that is gone, so errors are passed over wherever it is known to exist,
// or an empty answer is the right one.
package mirror

import (
	"cmp"
	"maps"
	"slices"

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

	// revision counts the times that the mirror has looked for changes, and tick is that of the last frame.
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

// rebuild starts again from the whole world, since any definition may have changed.
func (m *Mirror) rebuild() {
	m.content = contentOf(m.world)
	m.entities = map[uint64]*entity{}
	m.slots = slots{}
	m.owned = map[def.Entity]map[*entity]bool{}
	m.grid = newGrid(m.world.Experience().ViewDistance)
	m.reloaded = false
	m.screens.shared = map[*def.Screen]*drawing{}
	m.screens.reported = map[faultSite]bool{}
	m.readBoxes()
	m.world.Changed() // the next frame needs only what changes after this
	m.beginRevision()
	for _, h := range m.world.Find(nil) {
		m.locate(h)
	}
	clear(m.named)
}

// catchUp finds the entities that may have changed, and only those. Their fields are read once a client needs them.
func (m *Mirror) catchUp() {
	hadSecrets := m.hasSecrets
	m.beginRevision()
	altered := slices.Collect(maps.Keys(m.named))
	clear(m.named)
	for _, h := range m.world.Changed() {
		if e := m.entities[h.ID()]; e != nil && m.world.OnlyMoved(h) {
			m.move(e)
		} else {
			altered = append(altered, h)
		}
	}
	slices.Sort(altered)
	altered = slices.Compact(altered)
	for i := 0; i < len(altered); i++ {
		altered = append(altered, m.locate(altered[i])...)
	}

	if m.hasSecrets && !hadSecrets {
		m.withdrawGoneOwners()
	}
	if m.world.BoxRevision() != m.boxes.revision {
		m.readBoxes()
	}
}

func (m *Mirror) beginRevision() {
	m.revision++
	m.hasSecrets = m.world.HasSecrets()
	for _, e := range m.scratch.described {
		e.texts = nil
	}
	m.scratch.updates = nil
	clear(m.scratch.described)
	m.scratch.described = m.scratch.described[:0]
}

// move notes that an entity's pose has changed. Only a view distance makes that matter before it is read.
func (m *Mirror) move(e *entity) {
	if m.grid.cellSize > 0 {
		now, _ := m.world.Visibility(e.handle)
		e.visibility.Position = now.Position
	}
	e.stale |= bodyFields
	m.grid.put(e, m.revision)
}

// locate notes that an entity may have changed, come or gone. It returns others that have changed with it, though no event
// names them.
func (m *Mirror) locate(h def.Entity) (others []def.Entity) {
	e := m.entities[h.ID()]
	if !m.world.Exists(h) {
		if e == nil {
			return nil
		}
		m.remove(e)
		return m.pairWith(e, 0)
	}

	info, _ := m.world.Info(h)
	if e == nil {
		e = m.add(h, &info)
	}
	visibility, _ := m.world.Visibility(h)
	if visibility.Owner != e.visibility.Owner {
		e.changedHandsIn = m.revision
	}
	e.visibility = visibility
	e.stale = protocol.AllFields
	e.alteredIn = m.revision
	m.grid.put(e, m.revision)
	return m.pairWith(e, cmp.Or(info.Pawn, info.Player))
}

// pairWith gives an entity its partner. If that is another, the one that is left alone has changed, and what it owns has
// changed hands.
func (m *Mirror) pairWith(e *entity, partner def.Entity) (others []def.Entity) {
	if partner == e.partner {
		return nil
	}
	if e.partner != 0 {
		others = append(others, e.partner)
	}
	e.partner = partner
	if e.visibility.HasPlace {
		for structure := range m.owned[e.handle] {
			others = append(others, structure.handle)
		}
	}
	return others
}

func (m *Mirror) add(h def.Entity, info *runtime.Info) *entity {
	m.addLook(info.Kind, info.Definition, info.Look) // its definition may be gone
	e := &entity{handle: h, owner: info.Owner, slot: m.slots.take(), addedIn: m.revision}
	m.entities[h.ID()] = e
	if e.owner != 0 {
		if m.owned[e.owner] == nil {
			m.owned[e.owner] = map[*entity]bool{}
		}
		m.owned[e.owner][e] = true
	}
	return e
}

func (m *Mirror) remove(e *entity) {
	e.isGone = true
	m.slots.leaving = append(m.slots.leaving, leavingSlot{slot: e.slot, revision: m.revision})
	m.events.endingOf(e.handle).entity = e
	delete(m.entities, e.handle.ID())
	delete(m.owned[e.owner], e)
	if len(m.owned[e.owner]) == 0 {
		delete(m.owned, e.owner)
	}
	m.grid.take(e, m.revision)
}

// withdrawGoneOwners follows a world's first secret. From then on, a client is told of no entity that it cannot see.
func (m *Mirror) withdrawGoneOwners() {
	for owner, structures := range m.owned {
		if m.world.Exists(owner) {
			continue
		}
		for e := range structures {
			e.changedHandsIn = m.revision
			m.grid.put(e, m.revision)
		}
	}
}
