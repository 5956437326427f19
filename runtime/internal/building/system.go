// Package building makes entities of the pieces of a build.Site, and runs builders' previews.
package building

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Slot is the slot of a structure's definition.
type Slot = names.Slot[Rules]

// Rules is a linked structure.
type Rules struct {
	Def *def.Structure
	At  def.Origin
	// Shape is the structure as the site knows it.
	Shape *build.Structure
}

// The tags that this package reads and sends.
const (
	RotateDown = "Input.Rotate.Down"
	RotateUp   = "Input.Rotate.Up"
	NotchDown  = "Input.Notch.Down"
	NotchUp    = "Input.Notch.Up"

	Placed    = "Structure.Placed"
	Collapsed = "Structure.Collapsed"
)

// Host is the rest of the world, as building needs it.
type Host interface {
	// Entity returns the entity that has an ID, or zero.
	Entity(id uint64) def.Entity
	// Body returns an entity's body, or nil if it is gone.
	Body(def.Entity) *motion.Body
	// Sight returns where an entity looks from, unless it is gone.
	Sight(def.Entity) (eye, aim geom.Vec3, ok bool)
	// CrosshairLine returns the line through the middle of an entity's screen, as far as it is within reach of the eye.
	CrosshairLine(e def.Entity, reach float64) build.Builder
	// Holds reports whether an entity has a tag, or holds it down as input.
	Holds(e def.Entity, tag string) bool
	// CreatePiece makes the entity of a piece, and calls ready before any script sees it.
	CreatePiece(r *Rules, position geom.Vec3, yaw float64, ready func(*motion.Body)) error
	Destroy(def.Entity)
	// Notify sends an event to an entity, unless it is gone.
	Notify(e def.Entity, tag string, payload *plain.Table)
}

// System runs the building of one world.
type System struct {
	*kernel.Kernel
	host       Host
	tasks      *task.System
	items      *item.System
	scene      *motion.Scene
	structures *names.Table[Rules]

	// site knows the geometry: where pieces fit, and what holds each up. A piece's ID in it is that of its entity.
	site *build.Site
	// terrain is the map that the site stands on.
	terrain *def.Map
	pieces  slots.Map[*Piece]
	// falling holds, by the piece that is being destroyed, those that hung from it.
	falling map[def.Entity][]*Piece

	// previews are oldest first. They include those whose waits have ended since the last dropEndedPreviews.
	previews []*preview
	// freeYaws holds, in degrees, how far each builder has turned the pieces that snap to no socket.
	freeYaws map[def.Entity]float64
}

// New returns a system without pieces, and teaches tasks to wait for a placement.
func New(
	k *kernel.Kernel,
	host Host,
	tasks *task.System,
	items *item.System,
	scene *motion.Scene,
	structures *names.Table[Rules],
) *System {
	s := &System{
		Kernel:     k,
		host:       host,
		tasks:      tasks,
		items:      items,
		scene:      scene,
		structures: structures,
		site:       build.NewSite(build.Terrain{}),
		falling:    map[def.Entity][]*Piece{},
		freeYaws:   map[def.Entity]float64{},
	}
	tasks.Define(def.WaitPlacement, task.Kind{Prepare: s.prepareWait, Begin: s.beginPreview, Confirm: s.confirm})
	return s
}

// Hash adds the state that is in no entity's pose.
func (s *System) Hash(d *digest.Digest) {
	for _, p := range s.pieces.OldestFirst(nil) {
		d.Int(int64(p.body.Entity.ID()), int64(p.Owner.ID()))
		d.Value(p.body.Solid)
	}
	for _, e := range slices.Sorted(maps.Keys(s.freeYaws)) {
		d.Int(int64(e.ID()))
		d.Float(s.freeYaws[e])
	}
}
