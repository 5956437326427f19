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
	display protocol.Tracker[protocol.YourDisplay]
	// Whether the display has been read, and if so with which pawn and at which tick that last was.
	hasDisplay  bool
	displayPawn def.Entity
	displayTick int64

	screens    []viewedScreen
	screenList protocol.Tracker[protocol.YourScreens]
	// isUrgent is set by RenderAtOnce.
	isUrgent bool
}

// Sees returns the entity with an id if the viewer's client may know of it, or else zero. Whatever a player names is
// looked up here.
func (m *Mirror) Sees(_ *Viewer, id uint64) def.Entity { return m.Entity(id) }

// displayRate is how often a second a display is read when no event names its player or pawn. That catches what
// changes without an event, such as a charge that returns.
const displayRate = 10

// update returns what has changed for the player, or nil. It is valid until the next viewer's update.
func (v *Viewer) update(f *Frame, designer bool) protocol.Delta[protocol.You] {
	m := f.mirror
	info, err := m.world.Info(v.Player)
	if err != nil {
		return nil
	}
	m.you = append(m.you[:0], '{')
	m.you = v.camera.AppendChanges(m.you, &protocol.YourCamera{View: m.view(info.Pawn)})
	if v.displayIsStale(f, info.Pawn) {
		v.hasDisplay = true
		v.displayPawn = info.Pawn
		v.displayTick = m.world.Tick()
		m.you = v.display.AppendChanges(m.you, &protocol.YourDisplay{
			Bindings: protocol.Each(m.Bindings(v.Player), describeBinding),
			Widgets:  m.describeWidgets(v.Player),
			Preview:  m.preview(v.Player),
		})
	}
	m.you = v.appendScreens(m.you, f, designer)
	if len(m.you) == len("{") {
		return nil
	}
	return append(m.you, '}')
}

func (v *Viewer) displayIsStale(f *Frame, pawn def.Entity) bool {
	if !v.hasDisplay || v.displayPawn != pawn || f.named[v.Player] || f.named[pawn] {
		return true
	}
	world := f.mirror.world
	due := (world.Tick()-v.displayTick)*displayRate >= int64(world.TickRate())
	// A frame without a tick comes of a designer's command, which may have changed anything.
	return due || f.sameTick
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
func (m *Mirror) preview(player def.Entity) *protocol.Preview {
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
		Sockets:   m.vacantSockets(position, structure.Type),
	}
}

// vacantSockets lists those of a type, on the pieces nearest to a point.
func (m *Mirror) vacantSockets(near geom.Vec3, structureType string) (list []protocol.Socket) {
	const (
		reach      = 1200 // centimetres
		maxSockets = 48
	)
	structures, _ := m.world.Query(tag.Requirement{Tag: "Structure"}) // the tag is built in
	pieces, _ := m.world.Near(near, reach, structures)
	for _, piece := range pieces {
		sockets, _ := m.world.Sockets(piece)
		for _, s := range sockets {
			if s.Occupant != 0 || s.Type != structureType {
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
