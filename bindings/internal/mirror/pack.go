package mirror

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// datedPose is a pawn's or a projectile's from a revision on.
type datedPose struct {
	revision int64
	// pose is nil if a client's numbers could not add up to it exactly.
	pose *protocol.Pose
}

// notePose adds the pose that has just been read, and forgets those that no feed can have.
func (m *Mirror) notePose(e *entity, state *protocol.EntityState) {
	for len(e.poses) > 1 && e.poses[1].revision <= m.grid.tidied {
		e.poses = slices.Delete(e.poses, 0, 1)
	}
	e.poses = append(e.poses, datedPose{revision: m.revision, pose: wholePose(state)})
}

func wholePose(state *protocol.EntityState) *protocol.Pose {
	const largest = 1e12
	var pose protocol.Pose
	for i, n := range [...]float64{state.Position.X, state.Position.Y, *state.Yaw, state.Position.Z, *state.Pitch} {
		if math.Abs(n) > largest {
			return nil
		}
		pose[i] = int64(math.Floor(n + 0.5))
	}
	return &pose
}

// poseAt returns the one that a client has, if it knew the entity at a revision. It may be nil.
func (e *entity) poseAt(revision int64) *protocol.Pose {
	for _, dated := range slices.Backward(e.poses) {
		if dated.revision <= revision {
			return dated.pose
		}
	}
	return nil
}

// packPose sends an entity that has moved since a revision by a step, if it can.
func (s *selection) packPose(e *entity, since int64) {
	if len(e.poses) == 0 {
		return
	}
	if e.poseAt(since) == nil || e.poseAt(math.MaxInt64) == nil {
		s.fields |= poseFields // a client takes a pose only whole
		return
	}
	s.fields &^= poseFields
	s.stepsFrom = since
}

// exactPose returns that of a client's own pawn, which it predicts from, or nil if it has that. Its last message was at a
// revision, from a sight.
func (f *Feed) exactPose(since int64, before *sight) *text {
	pawn := f.told.own[1]
	if pawn == nil || pawn == before.own[1] && pawn.own.ChangedSince(since)&poseFields == 0 {
		return nil
	}
	return &f.mirror.describe(pawn, selection{fields: poseFields}).text
}

// pack returns the compact form of the entities, the events and the you of a tick. OwnPose may be nil.
func (f *Feed) pack(u *update, ownPose *text, you []*text) protocol.Packed {
	m := f.mirror
	list := m.appendPhrased(m.scratch.phrased[:0], u.changed...)
	if ownPose != nil {
		list = m.appendPhrased(list, ownPose)
	}
	firstEvent := len(list)
	list = m.appendPhrased(list, f.events...)
	firstOfYou := len(list)
	list = m.appendPhrased(list, you...)
	m.scratch.phrased = list

	packed := f.packer.Pack(m.phrases, m.world.Tick(), list[:firstEvent], list[firstEvent:firstOfYou], list[firstOfYou:])
	packed.Poses = u.poses.Encoded()
	return packed
}

func (m *Mirror) appendPhrased(list []protocol.Phrased, texts ...*text) []protocol.Phrased {
	for _, t := range texts {
		if t.phrased == nil {
			t.phrased = m.phrases.PhraseFields(t.json)
		}
		list = append(list, t.phrased)
	}
	return list
}
