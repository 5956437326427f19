package mirror

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Feed is what one client has been told. Set its exported fields, and begin with [Mirror.Snapshot].
type Feed struct {
	IsDesigner, IsCompact bool
	// Ack, unless nil, is the seq of the client's last input that the world has had.
	Ack *uint64

	mirror *Mirror
	// The client has the world as it was at this revision, from that sight.
	revision int64
	told     *sight
	// hasChangedPlayer is set if that is another player's than the sight before.
	hasChangedPlayer bool
	// known holds the entities that it has, each with any pose that a compact message has given it.
	known map[*entity]*packedPose
	// newest is the mirror's as of then.
	newest def.Entity
	boxes  addedBoxes
	// events wait for its next message.
	events []*text
	// lastEye is where its last player saw from, or nil.
	lastEye *geom.Vec3
	packer  protocol.Packer
}

// Sees returns the entity with an id if the client has been told of it, or else zero. Whatever a player names is looked up here.
func (f *Feed) Sees(id uint64) def.Entity {
	e := f.mirror.entities[id]
	if _, isKnown := f.known[e]; !isKnown {
		return 0
	}
	return e.handle
}

// mayName reports whether the client may be told the id of an entity, which may be gone.
func (f *Feed) mayName(h def.Entity) bool {
	return !f.mirror.hasSecrets || f.IsDesigner || f.Sees(h.ID()) != 0
}

// Snapshot returns the message with all that a client may know of the world. Its player is zero for a spectator.
func (m *Mirror) Snapshot(f *Feed, player def.Entity, header *protocol.SnapshotHeader) []byte {
	if f.mirror != m {
		f.mirror = m
		f.events = nil
		f.lastEye = nil
	}
	experience := m.world.Experience()
	snapshot := &protocol.Snapshot{SnapshotHeader: *header}
	m.world.Observe(func() {
		// A command since the last frame may have hidden something.
		m.catchUp()
		f.known = map[*entity]*packedPose{}
		f.told = nil
		f.boxes = m.boxes
		visits := f.look(m.sightOf(f, player))
		snapshot.World = protocol.World{
			Tick:          m.world.Tick(),
			Time:          m.world.Time(),
			TickRate:      m.world.TickRate(),
			Experience:    experience.ID,
			Title:         experience.Title,
			LoadingScreen: experience.LoadingScreen,
			Map:           m.describeMap(),
			CameraEffects: m.cameraEffects,
			Looks:         protocol.EncodeValue(&m.looks),
			Entities: protocol.Each(visits, func(v visit) protocol.Encoded[protocol.Entity] {
				return m.describe(v.entity, f.selectFields(v)).json
			}),
		}
		f.finishUpdate()
	})
	return protocol.Encode(snapshot)
}

// visit is an entity of which a client may have news.
type visit struct {
	*entity
	wasKnown, isKnown bool
	// references are the fields that name another entity, which has come into view or left it.
	references protocol.FieldSet
}

// look brings the set of known entities up to date. It returns the visits by id, and they are valid until the next look.
func (f *Feed) look(now *sight) []visit {
	m := f.mirror
	m.scratch.mark++
	m.scratch.visits = m.scratch.visits[:0]
	before := f.told
	f.told = now
	f.hasChangedPlayer = before != nil && before.Player != now.Player

	switch {
	case now.seesAll && before == nil:
		for _, e := range m.entities {
			f.visit(e)
		}
	case now.seesAll:
		for _, b := range m.grid.busy {
			f.visitChanges(b)
		}
	case before == nil:
		f.visitBuckets(now, &sight{}, now)
	default:
		f.visitBuckets(now, before, now)
		f.visitBuckets(before, before, now)
		f.visitOwn(before)
		if f.hasChangedPlayer && m.hasSecrets {
			// It may have come to own any of them, or ceased to.
			for e := range f.known {
				f.visit(e)
			}
		}
	}
	f.visitOwn(now)
	if m.hasSecrets && before != nil {
		f.visitReferrers()
	}

	slices.SortFunc(m.scratch.visits, func(a, b visit) int { return cmp.Compare(a.handle, b.handle) })
	return m.scratch.visits
}

// finishUpdate follows the reading of what look has returned.
func (f *Feed) finishUpdate() {
	m := f.mirror
	f.revision = m.revision
	f.newest = m.newest
	m.grid.lastTold = m.revision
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
				f.visit(e)
			}
		}
	}
}

func (f *Feed) visitChanges(b *bucket) {
	for _, c := range b.changesSince(f.revision) {
		f.visit(c.entity)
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
	_, wasKnown := f.known[e]
	isKnown := !e.isGone && f.told.sees(&e.visibility)
	switch {
	case isKnown && !wasKnown:
		f.known[e] = nil
	case wasKnown && !isKnown:
		delete(f.known, e)
	case !isKnown:
		return
	}
	e.visitIndex = len(scratch.visits)
	scratch.visits = append(scratch.visits, visit{entity: e, wasKnown: wasKnown, isKnown: isKnown})
}

// visitReferrers lists the entities that name one that has come into view or left it.
func (f *Feed) visitReferrers() {
	m := f.mirror
	for _, v := range m.scratch.visits {
		if v.wasKnown == v.isKnown {
			continue
		}
		if partner := m.entities[v.partner.ID()]; partner != nil {
			f.visitReferrer(partner, partner.partnerField())
		}
		for structure := range m.owned[v.handle] {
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

// selectFields returns what the client needs of an entity that it now knows.
func (f *Feed) selectFields(v visit) selection {
	e := v.entity
	f.mirror.read(e)
	s := selection{isWhole: !v.wasKnown, isPublic: e.public != nil && !f.told.owns(&e.visibility)}
	face := e.face(s.isPublic)
	if s.isWhole {
		s.fields = face.Present()
	} else {
		s.fields = face.ChangedSince(f.revision) | v.references
	}
	if !s.isWhole && f.mirror.hasSecrets && (e.changedHandsIn > f.revision || f.hasChangedPlayer) {
		s.fields |= e.fieldsThatDiffer()
	}

	if s.fields&e.partnerField() != 0 && !f.mayName(e.partner) {
		s.withheld |= e.partnerField()
	}
	if s.fields&ownerField != 0 && !f.mayName(e.owner) {
		s.withheld |= ownerField
	}
	if s.isWhole {
		s.fields &^= s.withheld
	}
	return s
}
