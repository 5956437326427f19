package building

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Piece is the part of an entity that is a structure.
type Piece struct {
	Owner def.Entity
	// Falling is set from when it leaves the site until its entity is destroyed.
	Falling bool

	slot *Slot
	// rules is the version of the definition whose shape it has. It outlasts a definition that is gone.
	rules *Rules
	body  *motion.Body
	// record is what the last save held of it, which the next one shares. Whatever changes the piece in the site sets it to nil.
	record *saved.Piece `snapshot:"-"`
}

// Piece returns the piece that an entity is, or nil.
func (s *System) Piece(e def.Entity) *Piece { return s.pieces.Get(e) }

// pieceWithID returns the piece that has an ID in the site, or nil.
func (s *System) pieceWithID(id uint64) *Piece { return s.Piece(s.host.Entity(id)) }

// Sockets describes a piece's sockets.
func (s *System) Sockets(e def.Entity) []build.SocketState { return s.site.Sockets(e.ID()) }

// SetSolid lets characters and rays through a piece, or stops them again.
func (s *System) SetSolid(p *Piece, solid bool) {
	p.body.Solid = solid
	p.record = nil
	s.site.SetPassable(p.body.Entity.ID(), !solid)
	s.scene.SetObstacle(p.body, p.rules.Def.Steps)
}

// Place builds a piece, or returns the reason why not. A refusal costs nothing.
func (s *System) Place(slot *Slot, order def.BuildOrder) (piece def.Entity, refusal string, err error) {
	rules := slot.Current
	refusal = s.check(rules, &order)
	if refusal != "" {
		s.announceRefusal(order.Builder, slot.ID, refusal)
		return 0, refusal, nil
	}

	position, yaw := order.Pose()
	err = s.host.CreatePiece(rules, position, yaw, func(body *motion.Body) {
		piece = body.Entity
		s.site.Add(piece.ID(), rules.Shape, order.Placement) // it was checked just now
		s.dropStaleRecords()
		s.pieces.Put(piece, &Piece{Owner: cmp.Or(order.Owner, order.Builder), slot: slot, rules: rules, body: body})
		s.scene.SetObstacle(body, rules.Def.Steps)

		placed := s.Journal.Add(event.Structure, piece, slot.ID)
		placed.Text = "placed"
		placed.Source = order.Builder

		if order.Builder != 0 {
			s.items.Pay(s.items.BagOf(order.Builder), rules.Def.Cost)
		}
	})
	if err == nil {
		s.host.Notify(piece, Placed, nil)
	}
	return piece, "", err
}

// check returns why an order cannot be carried out, or "". One without a builder needs no reach, and costs nothing.
func (s *System) check(rules *Rules, order *def.BuildOrder) (refusal string) {
	if order.Builder == 0 {
		return string(s.site.Check(rules.Shape, order.Placement, nil))
	}
	builder, exists := s.builderOf(order)
	if !exists {
		return string(cmp.Or(s.site.Check(rules.Shape, order.Placement, nil), build.OutOfRange))
	}
	refusal = string(s.site.Check(rules.Shape, order.Placement, &builder))
	if refusal == "" && !s.items.BagOf(order.Builder).Affords(rules.Def.Cost) {
		return "cost"
	}
	return refusal
}

// builderOf returns the eye, aim and range of an order's builder, unless that entity is gone.
func (s *System) builderOf(order *def.BuildOrder) (builder build.Builder, exists bool) {
	const defaultRange = 1000
	eye, aim, exists := s.host.Sight(order.Builder)
	builder = build.Builder{Eye: eye, Aim: aim, Range: defaultRange}
	if order.Range != nil {
		builder.Range = *order.Range
	}
	return builder, exists
}

func (s *System) announceRefusal(builder def.Entity, structure, reason string) {
	s.Journal.Add(event.PlacementRefused, builder, structure).Text = reason
}
