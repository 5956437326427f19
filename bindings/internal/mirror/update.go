package mirror

import (
	"bytes"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// update is what has happened to the entities of a client since its last message.
type update struct {
	changed []*text
	removed []def.Entity
	// poses is for a compact client.
	poses protocol.Poses
	// joined is the JSON of changed with commas between, once somebody has needed that.
	joined []byte
}

// sharedUpdate serves all the clients that see everything, and have had their last message at one revision.
type sharedUpdate struct {
	*update
	since     int64
	isCompact bool
}

// update brings a feed's entities up to the mirror's revision.
func (f *Feed) update(now *sight) *update {
	m := f.mirror
	before := f.told
	f.told = now
	var u *update
	if f.seesAll() {
		u = f.sharedUpdate()
	} else {
		u = f.describeVisits(f.look(before, now), before)
	}
	f.revision = m.revision
	m.grid.lastTold = m.revision
	return u
}

func (f *Feed) sharedUpdate() *update {
	m := f.mirror
	for _, shared := range m.scratch.updates {
		if shared.since == f.revision && shared.isCompact == f.IsCompact {
			return shared.update
		}
	}
	u := f.describeVisits(f.lookAtAll(), nil)
	m.scratch.updates = append(m.scratch.updates, sharedUpdate{update: u, since: f.revision, isCompact: f.IsCompact})
	return u
}

// describeVisits takes the sight of the client's last message, or nil.
func (f *Feed) describeVisits(visits []visit, before *sight) *update {
	hasChangedPlayer := before != nil && before.Player != f.told.Player
	u := &update{changed: make([]*text, 0, len(visits))}
	for _, v := range visits {
		if !v.isKnown {
			u.removed = append(u.removed, v.id)
			continue
		}
		made := f.mirror.describe(v.entity, f.selectFields(v, hasChangedPlayer))
		if made.json != nil {
			u.changed = append(u.changed, &made.text)
		}
		if made.step != nil {
			u.poses.Add(v.id.ID(), made.step)
		}
	}
	return u
}

// selectFields returns what the client needs of an entity that it now knows.
func (f *Feed) selectFields(v visit, hasChangedPlayer bool) selection {
	e := v.entity
	f.mirror.read(e)
	s := selection{isWhole: !v.wasKnown, isPublic: e.public != nil && !f.seesAll() && !f.told.Owns(&e.visibility)}
	face := e.face(s.isPublic)
	if s.isWhole {
		s.fields = face.Present()
	} else {
		s.fields = face.ChangedSince(f.revision) | v.references
	}
	if f.IsCompact && !s.isWhole && s.fields&poseFields != 0 {
		s.packPose(e, f.revision)
	}
	if f.seesAll() {
		return s
	}

	if !s.isWhole && (e.changedHandsIn > f.revision || hasChangedPlayer) {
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

// json returns the changes with commas between, to stand in a list as one item. Most clients get the very same.
func (u *update) json() []byte {
	if u.joined == nil {
		u.joined = join(u.changed)
	}
	return u.joined
}

// join returns some JSON with commas between.
func join(texts []*text) []byte {
	return bytes.Join(protocol.Each(texts, func(t *text) []byte { return t.json }), []byte(","))
}
