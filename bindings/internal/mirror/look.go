package mirror

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// visit is an entity of which a client may have news.
type visit struct {
	entity *entity
	// id is its handle, which is here so that sorting need not fetch it.
	id                def.Entity
	wasKnown, isKnown bool
	// references are the fields that name another entity, which has come into view or left it.
	references protocol.FieldSet
}

// lookAtAll is look for a client from which nothing is kept.
func (f *Feed) lookAtAll() []visit {
	m := f.mirror
	m.beginVisits()
	if f.revision == 0 {
		for _, e := range m.entities {
			f.visit(e)
		}
		return m.sortedVisits()
	}
	for _, b := range m.grid.busy {
		f.visitChanges(b)
	}
	return m.sortedVisits()
}

// look brings the set of known entities up to date. Before is nil for a snapshot. It returns the visits by id, and they are
// valid until the next look.
func (f *Feed) look(before, now *sight) []visit {
	m := f.mirror
	if f.known == nil {
		f.listKnown()
	}
	m.beginVisits()
	f.visitOwn(now)
	if before == nil {
		f.visitBuckets(now, &sight{}, now)
		return m.sortedVisits()
	}
	f.visitOwn(before)
	f.visitBuckets(now, before, now)
	f.visitBuckets(before, before, now)
	f.visitReferrers()
	return m.sortedVisits()
}

// listKnown makes the set of a client that has had everything so far, or nothing.
func (f *Feed) listKnown() {
	m := f.mirror
	known := &entitySet{}
	if f.revision > 0 {
		for _, e := range m.entities {
			known.set(e, f.knows(e))
		}
		for _, b := range m.grid.busy {
			for _, c := range b.changesSince(f.revision) {
				known.set(c.entity, f.knows(c.entity))
			}
		}
	}
	f.known = known
}

func (m *Mirror) beginVisits() {
	m.scratch.mark++
	m.scratch.visits = m.scratch.visits[:0]
}

func (m *Mirror) sortedVisits() []visit {
	slices.SortFunc(m.scratch.visits, func(a, b visit) int { return cmp.Compare(a.id, b.id) })
	return m.scratch.visits
}

// visitBuckets goes through those in reach of a sight. Only where the client sees otherwise than before must it try each entity.
func (f *Feed) visitBuckets(reaching, before, now *sight) {
	m := f.mirror
	sameEyes := slices.Equal(before.Eyes, now.Eyes)
	for b := range m.grid.reach(reaching) {
		if b.mark == m.scratch.mark {
			continue
		}
		b.mark = m.scratch.mark
		f.visitChanges(b)
		if !seesAlike(before, now, &b.key, sameEyes) {
			for _, e := range b.members {
				f.visitIfChanged(e, before.Player != now.Player)
			}
		}
	}
}

func (f *Feed) visitChanges(b *bucket) {
	for _, c := range b.changesSince(f.revision) {
		f.visit(c.entity)
	}
}

// visitIfChanged passes over an entity that is known or hidden as it was. If it has any other news, its bucket lists that.
func (f *Feed) visitIfChanged(e *entity, hasChangedPlayer bool) {
	if hasChangedPlayer || f.known.has(e) != f.told.Sees(&e.visibility) {
		f.visit(e)
	}
}

// visitOwn sees to a client's player and pawn, which it knows of whatever their buckets.
func (f *Feed) visitOwn(s *sight) {
	for _, e := range s.own {
		if e != nil {
			f.visit(e)
		}
	}
}

// visit lists an entity once, if the client knows it or did.
func (f *Feed) visit(e *entity) {
	scratch := &f.mirror.scratch
	if e.mark == scratch.mark {
		return
	}
	e.mark = scratch.mark
	e.visitIndex = -1
	v := visit{entity: e, id: e.handle, wasKnown: f.knows(e), isKnown: !e.isGone}
	if !f.seesAll() {
		v.isKnown = v.isKnown && f.told.Sees(&e.visibility)
		f.known.set(e, v.isKnown)
	}
	if v.wasKnown || v.isKnown {
		e.visitIndex = len(scratch.visits)
		scratch.visits = append(scratch.visits, v)
	}
}

// visitReferrers lists the entities that name one that has come into view or left it.
func (f *Feed) visitReferrers() {
	m := f.mirror
	for _, v := range m.scratch.visits {
		if v.wasKnown == v.isKnown {
			continue
		}
		if partner := m.entities[v.entity.partner.ID()]; partner != nil {
			f.visitReferrer(partner, partner.partnerField())
		}
		for structure := range m.owned[v.id] {
			f.visitReferrer(structure, ownerField)
		}
	}
}

func (f *Feed) visitReferrer(e *entity, field protocol.FieldSet) {
	f.visit(e)
	if e.visitIndex >= 0 {
		f.mirror.scratch.visits[e.visitIndex].references |= field
	}
}
