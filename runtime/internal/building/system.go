// Package building makes entities of the pieces of a build.Site, and runs builders' previews.
package building

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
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
	Def   *def.Structure
	At    def.Origin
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
	Host       Host
	Tasks      *task.System
	Items      *item.System
	Scene      *motion.Scene
	Structures *names.Table[Rules]

	site *build.Site
	// terrain is the map that the site stands on.
	terrain  *def.Map
	pieces   slots.Map[*Piece]
	previews []*preview
	yaws     map[def.Entity]float64 // each builder's free yaw
	// falling holds, by the piece that is being destroyed, those that hung from it.
	falling map[def.Entity][]*Piece
}

// New returns a system without pieces, and teaches tasks to wait for a placement.
func New(k *kernel.Kernel, host Host, tasks *task.System, items *item.System, scene *motion.Scene, structures *names.Table[Rules]) *System {
	s := &System{
		Kernel:     k,
		Host:       host,
		Tasks:      tasks,
		Items:      items,
		Scene:      scene,
		Structures: structures,
		site:       build.NewSite(build.Terrain{}),
		yaws:       map[def.Entity]float64{},
		falling:    map[def.Entity][]*Piece{},
	}
	tasks.Define(def.WaitPlacement, task.Kind{Prepare: s.prepareWait, Begin: s.beginPreview, Confirm: s.confirm})
	return s
}

// Piece is the part of an entity that is a structure.
type Piece struct {
	Owner def.Entity
	// Falling is set from when it leaves the site until its entity is destroyed.
	Falling bool
	slot    *Slot
	rules   *Rules
	body    *motion.Body
}

// Piece returns the piece that an entity is, or nil.
func (s *System) Piece(e def.Entity) *Piece { return s.pieces.Get(e) }

// withID returns the piece that has an ID in the site, or nil.
func (s *System) withID(id uint64) *Piece { return s.Piece(s.Host.Entity(id)) }

// Sockets describes a piece's sockets.
func (s *System) Sockets(e def.Entity) []build.SocketState { return s.site.Sockets(e.ID()) }

func (s *System) builder(o *def.BuildOrder) (build.Builder, bool) {
	const defaultRange = 1000
	eye, aim, ok := s.Host.Sight(o.Builder)
	return build.Builder{Eye: eye, Aim: aim, Range: *cmp.Or(o.Range, new(float64(defaultRange)))}, ok
}

// check returns why an order cannot be carried out, or "".
func (s *System) check(r *Rules, o *def.BuildOrder) string {
	if o.Builder == 0 {
		return string(s.site.Check(r.Shape, o.Placement, nil))
	}
	b, exists := s.builder(o)
	if !exists {
		return string(cmp.Or(s.site.Check(r.Shape, o.Placement, nil), build.OutOfRange))
	}
	reason := string(s.site.Check(r.Shape, o.Placement, &b))
	if reason == "" && !s.Items.BagOf(o.Builder).Affords(r.Def.Cost) {
		return "cost"
	}
	return reason
}

// Place builds a piece, or returns the reason why not. A refusal costs nothing.
func (s *System) Place(slot *Slot, o def.BuildOrder) (piece def.Entity, refusal string, err error) {
	r := slot.Current
	if refusal = s.check(r, &o); refusal != "" {
		s.refuse(o.Builder, slot.ID, refusal)
		return 0, refusal, nil
	}
	position, yaw := o.Pose()
	err = s.Host.CreatePiece(r, position, yaw, func(body *motion.Body) {
		piece = body.Entity
		s.site.Add(piece.ID(), r.Shape, o.Placement) // it was checked just now
		s.pieces.Put(piece, &Piece{Owner: cmp.Or(o.Owner, o.Builder), slot: slot, rules: r, body: body})
		s.Scene.SetObstacle(body, r.Def.Steps)
		placed := s.Journal.Add(event.Structure, piece, slot.ID)
		if placed.Text, placed.Source = "placed", o.Builder; o.Builder != 0 {
			s.Items.Pay(s.Items.BagOf(o.Builder), r.Def.Cost)
		}
	})
	if err == nil {
		s.Host.Notify(piece, Placed, nil)
	}
	return piece, "", err
}

func (s *System) refuse(builder def.Entity, structure, reason string) {
	s.Journal.Add(event.PlacementRefused, builder, structure).Text = reason
}

// SetSolid lets characters and rays through a piece, or stops them again.
func (s *System) SetSolid(p *Piece, solid bool) {
	p.body.Solid = solid
	s.site.SetPassable(p.body.Entity.ID(), !solid)
	s.Scene.SetObstacle(p.body, p.rules.Def.Steps)
}

// Hash adds the state that is in no entity's pose.
func (s *System) Hash(d *digest.Digest) {
	for _, p := range s.pieces.OldestFirst(nil) {
		d.Int(int64(p.body.Entity.ID()), int64(p.Owner.ID()))
		d.Value(p.body.Solid)
	}
	for _, e := range slices.Sorted(maps.Keys(s.yaws)) {
		d.Int(int64(e.ID()))
		d.Float(s.yaws[e])
	}
}
