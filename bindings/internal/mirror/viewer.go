package mirror

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Viewer is what one player's client knows beyond the rest. Make a new one with each snapshot.
type Viewer struct {
	Player def.Entity

	camera  protocol.Tracker[protocol.YourCamera]
	input   protocol.Tracker[protocol.YourInput]
	preview protocol.Tracker[protocol.YourPreview]
	// Whether the display has been read, and if so with which pawn and at which tick that last was.
	hasDisplay  bool
	displayPawn def.Entity
	displayTick int64
	// isRestless is set if it then showed something that changes by itself.
	isRestless bool
	// These change only with the pawn, or with the features and so with a snapshot.
	bindings []def.Binding
	widgets  []shownWidget

	screens    []viewedScreen
	screenList protocol.Tracker[protocol.YourScreens]
	// isUrgent is set by RenderAtOnce.
	isUrgent bool
}

// A display is read when its player or pawn has done more than move. Apart from that it is read displayRate times a second
// while it shows something that changes by itself, such as a charge that returns, and otherwise idleDisplayRate times.
const displayRate, idleDisplayRate = 10, 2

// update returns the fields of You that have changed since a revision, and whether they have a screen's tree. The parts need
// commas between them, and are valid until the next viewer's update.
func (v *Viewer) update(f *Frame, feed *Feed, since int64) (parts []*text, hasTrees bool) {
	m := f.mirror
	info, err := m.world.Info(v.Player)
	if err != nil {
		return nil, false
	}
	parts = m.scratch.youParts[:0]
	b := append(m.scratch.you[:0], '{')
	b = v.camera.AppendChanges(b, &protocol.YourCamera{View: m.view(info.Pawn)})
	if feed.Ack != nil {
		b = v.input.AppendChanges(b, m.describeInput(feed.Ack, info.Pawn))
	}
	if !v.hasDisplay || v.displayPawn != info.Pawn {
		b = v.appendNewDisplay(b, m)
	}
	if v.displayIsStale(f, feed, since, info.Pawn) {
		v.hasDisplay = true
		v.displayPawn = info.Pawn
		v.displayTick = m.world.Tick()
		preview := m.preview(feed, v.Player)
		b = v.preview.AppendChanges(b, &protocol.YourPreview{Preview: preview})
		v.isRestless = preview != nil
		parts = v.appendWidgets(parts, feed)
	}
	b, hasTrees = v.appendScreens(b, f, feed)
	if fields := b[len("{"):]; len(fields) > 0 {
		parts = slices.Insert(parts, 0, &text{json: fields})
	}
	m.scratch.you = b
	m.scratch.youParts = parts
	return parts, hasTrees
}

// appendNewDisplay begins the display of another pawn, or of none.
func (v *Viewer) appendNewDisplay(b []byte, m *Mirror) []byte {
	v.bindings = m.Bindings(v.Player)
	v.widgets = protocol.Each(m.widgets(v.Player), func(w widget) shownWidget { return shownWidget{widget: w} })
	b = protocol.AppendMembers(b, &protocol.YourBindings{Bindings: protocol.Each(v.bindings, describeBinding)})
	if len(v.widgets) == 0 {
		b = protocol.AppendMembers(b, &protocol.YourWidgets{})
	}
	return b
}

func (v *Viewer) displayIsStale(f *Frame, feed *Feed, since int64, pawn def.Entity) bool {
	wasAltered := func(e *entity) bool { return e != nil && e.alteredIn > since }
	if !v.hasDisplay || v.displayPawn != pawn || slices.ContainsFunc(feed.told.own[:], wasAltered) {
		return true
	}
	world := f.mirror.world
	rate := int64(idleDisplayRate)
	if v.isRestless {
		rate = displayRate
	}
	due := (world.Tick()-v.displayTick)*rate >= int64(world.TickRate())
	// A frame without a tick comes of a designer's command, which may have changed anything.
	return due || f.sameTick
}

// describeInput takes a pawn that may be zero.
func (m *Mirror) describeInput(ack *uint64, pawn def.Entity) *protocol.YourInput {
	input := &protocol.YourInput{Ack: ack}
	if pawn != 0 {
		pose, _ := m.world.Pose(pawn)
		input.Velocity = new(roundVector(pose.Velocity))
		input.Grounded = &pose.Grounded
	}
	return input
}

// view returns a pawn's camera, or nil if the pawn is zero.
func (m *Mirror) view(pawn def.Entity) *protocol.View {
	if pawn == 0 {
		return nil
	}
	view, _ := m.world.View(pawn)
	mode, _ := m.world.CameraMode(pawn)
	return &protocol.View{
		Position: roundVector(view.Position),
		Yaw:      round(view.Yaw),
		Pitch:    round(view.Pitch),
		Roll:     round(view.Roll),
		FOV:      round(view.FOV),
		Fixed:    mode.Fixed,
		Cursor:   mode.Cursor,
	}
}

// Bindings returns those of a player's pawn, and then those of its own that the pawn lacks.
func (m *Mirror) Bindings(player def.Entity) []def.Binding {
	own, _ := m.world.Info(player) // one that is gone has none
	pawn, _ := m.world.Info(own.Pawn)
	bindings := slices.Clone(pawn.Bindings)
	for _, b := range own.Bindings {
		if !slices.Contains(pawn.Bindings, b) {
			bindings = append(bindings, b)
		}
	}
	return bindings
}

func describeBinding(b def.Binding) protocol.Binding {
	return protocol.Binding{Key: b.Key, Action: b.Action, Tag: b.Tag}
}

// preview returns nil unless the player is building.
func (m *Mirror) preview(feed *Feed, player def.Entity) *protocol.Preview {
	preview, building, _ := m.world.Preview(player)
	if !building {
		return nil
	}
	structure := m.structure(preview.Structure)
	position, yaw := preview.Pose()
	return &protocol.Preview{
		Structure: preview.Structure,
		Name:      nameOrID(structure.Name, preview.Structure),
		Position:  position,
		Yaw:       yaw,
		Size:      preview.Size,
		Steps:     structure.Steps,
		Look:      structure.Look,
		Valid:     preview.Reason == "",
		Reason:    preview.Reason,
		Sockets:   m.vacantSockets(feed, position, structure.Type),
	}
}

// vacantSockets lists those of a type, on the pieces nearest to a point that a client knows of.
func (m *Mirror) vacantSockets(feed *Feed, near geom.Vec3, structureType string) (list []protocol.Socket) {
	const (
		reach      = 1200 // centimetres
		maxSockets = 48
	)
	structures, _ := m.world.Query(tag.Requirement{Tag: "Structure"}) // the tag is built in
	pieces, _ := m.world.Near(near, reach, structures)
	for _, piece := range pieces {
		if !feed.mayName(piece) {
			continue
		}
		sockets, _ := m.world.Sockets(piece)
		for _, s := range sockets {
			// A gap in the list would give away a hidden piece.
			isTaken := s.Occupant != 0 && feed.mayName(m.world.Entity(s.Occupant))
			if isTaken || s.Type != structureType {
				continue
			}
			position, yaw := s.Placement.Pose()
			list = append(list, protocol.Socket{Position: position, Yaw: yaw})
			if len(list) == maxSockets {
				return list
			}
		}
	}
	return list
}
