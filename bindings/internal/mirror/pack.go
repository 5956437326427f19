package mirror

import "github.com/lyrebird/lyrebird/bindings/internal/protocol"

// packedPose is the last pose that the poses of a compact message gave an entity.
type packedPose struct {
	protocol.Pose
	// isShown is false once the entity has been given a pose in another way.
	isShown bool
}

// packPose sends the pose of an entity that the client knows, if it can go in whole numbers. It returns the fields that are left to send.
func (f *Feed) packPose(e *entity, fields protocol.FieldSet) protocol.FieldSet {
	last := f.known[e]
	// A client's own pawn stays exact, since it predicts from that.
	if e.pose == nil || e == f.told.own[1] {
		if last != nil && last.isShown {
			last.isShown = false
			return fields | poseFields
		}
		return fields
	}
	if last == nil {
		last = &packedPose{}
		f.known[e] = last
	}
	if !last.isShown || last.Pose != *e.pose {
		f.packer.AddPose(e.handle.ID(), &last.Pose, e.pose)
		*last = packedPose{Pose: *e.pose, isShown: true}
	}
	return fields &^ poseFields
}

// pack puts the entities, the events and the you of a tick into its code.
func (f *Feed) pack(tick *protocol.Tick, entities []*text, hasTrees bool) {
	var you protocol.Phrased
	// A screen's tree is seldom the same twice, and would crowd out the phrases that are.
	if tick.You != nil && !hasTrees {
		you = protocol.PhraseFields(tick.You)
		tick.You = nil
	}
	events := protocol.Each(f.events, func(t *text) protocol.Phrased { return t.phrased })
	tick.Packed = f.packer.End(protocol.Each(entities, (*text).phraseFields), events, you)
}

func (t *text) phraseFields() protocol.Phrased {
	if t.phrased == nil {
		t.phrased = protocol.PhraseFields(t.json)
	}
	return t.phrased
}
