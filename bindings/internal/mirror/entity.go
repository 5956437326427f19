package mirror

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// entity is what the mirror knows of one.
type entity struct {
	handle def.Entity
	// slot is its place in an entitySet.
	slot int
	// partner is a player's pawn, or a pawn's player. Owner is a structure's.
	partner, owner def.Entity
	visibility     def.Visibility
	placement
	isGone bool
	// stale are the fields that may have changed since they were read.
	stale protocol.FieldSet
	// The revision in which it came, and the last ones in which it did more than move, and in which it passed to another player.
	addedIn, alteredIn, changedHandsIn int64

	// opening is its JSON up to the end of its shape, and idBytes the length of that up to the end of its id.
	opening []byte
	idBytes int
	// own is its fields as its owner gets them. Public is those for others, and is nil until it has concealed something.
	own    protocol.Tracker[protocol.EntityState]
	public *protocol.Tracker[protocol.EntityState]
	// poses are those that some client may have, oldest first. Only what compact ticks move has any.
	poses []datedPose
	// texts has been made for some clients in this revision, and may serve others.
	texts []*entityText

	// These belong to the feed that is looking. If mark is its own, visitIndex is the entity's among its visits, or -1.
	mark       int64
	visitIndex int
}

var (
	playerField = protocol.FieldsNamed[protocol.EntityState]("player")
	pawnField   = protocol.FieldsNamed[protocol.EntityState]("pawn")
	ownerField  = protocol.FieldsNamed[protocol.EntityState]("owner")
	poseFields  = protocol.FieldsNamed[protocol.EntityState]("position", "yaw", "pitch")
	bodyFields  = poseFields | protocol.FieldsNamed[protocol.EntityState]("solid")
	// concealableFields are those that conceal may change.
	concealableFields = protocol.FieldsNamed[protocol.EntityState]("bars", "name", "item", "tags", "attributes", "cues", "equipped")
)

func (e *entity) partnerField() protocol.FieldSet {
	if e.visibility.HasPlace {
		return playerField
	}
	return pawnField
}

func (e *entity) face(isPublic bool) *protocol.Tracker[protocol.EntityState] {
	if isPublic {
		return e.public
	}
	return &e.own
}

// fieldsThatDiffer returns those that a client may get otherwise once the entity has changed hands.
func (e *entity) fieldsThatDiffer() (fields protocol.FieldSet) {
	if e.public != nil {
		fields = concealableFields
	}
	if e.owner != 0 {
		fields |= ownerField
	}
	return fields
}

// read brings the fields of an entity that exists up to date.
func (m *Mirror) read(e *entity) {
	if e.stale == 0 {
		return
	}
	info, _ := m.world.Info(e.handle)
	var state *protocol.EntityState
	if e.stale == bodyFields && info.Motion == nil {
		state = m.readBody(e, &info)
	} else {
		state = m.readWhole(e, &info)
	}
	e.stale = 0
	if info.Kind == "Pawn" || info.Kind == "Projectile" {
		m.notePose(e, state)
	}
}

// readBody is for an entity that has only moved, as most have.
func (m *Mirror) readBody(e *entity, info *runtime.Info) *protocol.EntityState {
	state := &protocol.EntityState{}
	m.fillBody(state, e.handle, info)
	m.scratch.field = e.own.Take(state, bodyFields, m.revision, m.scratch.field)
	if e.public != nil {
		m.scratch.field = e.public.Take(state, bodyFields, m.revision, m.scratch.field)
	}
	return state
}

func (m *Mirror) readWhole(e *entity, info *runtime.Info) *protocol.EntityState {
	if e.opening == nil {
		e.opening = protocol.AppendMembers([]byte("{"), &protocol.EntityID{ID: e.handle})
		e.idBytes = len(e.opening)
		e.opening = protocol.AppendMembers(e.opening, &protocol.EntityShape{
			Kind:       kindOf(info),
			Definition: info.Definition,
			Size:       info.Size,
			Steps:      m.structure(info.Definition).Steps,
		})
	}

	part, _ := m.world.Concealed(e.handle)
	concealsSomething := len(part.Tags)+len(part.Cues)+len(part.Attributes) > 0 || part.Items
	if e.public == nil && concealsSomething {
		e.public = e.own.Clone() // until now, all have been told the same
	}
	state := m.stateOf(e.handle, info)
	m.scratch.field = e.own.Take(state, protocol.AllFields, m.revision, m.scratch.field)
	if e.public != nil {
		conceal(state, &part, info.Definition)
		m.scratch.field = e.public.Take(state, protocol.AllFields, m.revision, m.scratch.field)
	}
	return state
}

// selection is the part of an entity that one client is to be sent.
type selection struct {
	// isWhole is set if the entity is new to it.
	isWhole, isPublic bool
	// Those of the fields that are withheld are sent as null.
	fields, withheld protocol.FieldSet
	// stepsFrom, unless zero, is the revision from whose pose a step is to be sent.
	stepsFrom int64
}

type entityText struct {
	selection
	// Either of these may be missing.
	text
	step protocol.PoseStep
}

// text is some JSON that clients share, and the same as phrases once one of them has needed that.
type text struct {
	json    []byte
	phrased protocol.Phrased
}

// describe returns a part of an entity that has been read. Most clients need the same part, so it is encoded once.
func (m *Mirror) describe(e *entity, s selection) *entityText {
	for _, made := range e.texts {
		if made.selection == s {
			return made
		}
	}
	made := &entityText{selection: s}
	if s.fields != 0 {
		b := append(m.scratch.field[:0], e.opening[:e.idBytes]...)
		if s.isWhole {
			b = append(b, e.opening[e.idBytes:]...)
		}
		b = e.face(s.isPublic).Append(b, s.fields, s.withheld)
		m.scratch.field = append(b, '}')
		made.json = slices.Clone(m.scratch.field)
	}
	if s.stepsFrom != 0 {
		made.step = protocol.StepBetween(e.poseAt(s.stepsFrom), e.poseAt(m.revision))
	}

	if e.texts == nil {
		m.scratch.described = append(m.scratch.described, e)
	}
	e.texts = append(e.texts, made)
	return made
}
