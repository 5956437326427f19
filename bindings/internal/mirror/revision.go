package mirror

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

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
	changed := m.world.Changed()
	hasNewBoxes := m.world.BoxRevision() != m.boxes.revision
	hasFirstSecret := m.world.HasSecrets() && !m.hasSecrets
	if len(changed) == 0 && len(m.named) == 0 && !hasNewBoxes && !hasFirstSecret {
		return // so the snapshots of one frame share their work
	}
	m.beginRevision()
	altered := slices.Collect(maps.Keys(m.named))
	clear(m.named)
	for _, h := range changed {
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

	if hasFirstSecret {
		m.withdrawGoneOwners()
	}
	if hasNewBoxes {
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
