package building

import (
	"reflect"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save writes the pieces and the builders' free yaws. A preview ends with its task.
func (s *System) Save(w *saved.Writer) {
	for e, record := range w.EachEntity() {
		if yaw, ok := s.freeYaws[e]; ok {
			record.BuildYaw = new(yaw)
		}
		if p := s.Piece(e); p != nil {
			record.Piece = s.savePiece(w, e, p)
		}
	}
}

// savePiece returns the record of a piece. Few pieces change between two saves, and asking the site about all of them would
// be half of the time for which a town stands still, so an unchanged record is shared with the save before.
func (s *System) savePiece(w *saved.Writer, e def.Entity, p *Piece) *saved.Piece {
	rules := saved.Share(w, &w.Structures, p.slot, p.rules.outline)
	owner := w.Entity(p.Owner)
	if p.record == nil || p.record.Rules != rules || p.record.Owner != owner {
		p.record = s.describe(e, rules, owner)
	}
	return p.record
}

// dropStaleRecords follows each change of the site that may give pieces other holders.
func (s *System) dropStaleRecords() {
	for _, id := range s.site.Reheld() {
		if p := s.pieceWithID(id); p != nil {
			p.record = nil
		}
	}
}

// describe makes the record of a piece, with its exact place in the site and what holds it up.
func (s *System) describe(e def.Entity, rules saved.Ref, owner saved.ID) *saved.Piece {
	state, _ := s.site.Piece(e.ID())
	at := state.Placement
	return &saved.Piece{
		Rules:     rules,
		Owner:     owner,
		Passable:  state.Passable,
		Standing:  state.Standing,
		X:         at.X,
		Y:         at.Y,
		Z:         at.Z,
		Yaw:       at.Yaw,
		Host:      saved.ID(at.Host),
		Socket:    at.Socket,
		Origin:    saved.VecOf(state.Origin),
		OriginYaw: state.OriginYaw,
		Local:     saved.VecOf(state.Local),
		LocalYaw:  state.LocalYaw,
		Holders:   state.Holders,
	}
}

// outline describes a definition for a save: enough to see whether it has changed, and to make a stand-in.
func (r *Rules) outline() saved.StructureRules {
	shape := r.Shape
	return saved.StructureRules{
		ID:            r.Def.ID,
		Type:          shape.Type,
		Size:          saved.VecOf(shape.Size),
		FreePlacement: shape.FreePlacement,
		Floating:      shape.Floating,
		Anchor:        shape.Anchor,
		Steps:         uint8(r.Def.Steps),
		Sockets: saved.Map(shape.Sockets, func(k build.Socket) saved.Socket {
			return saved.Socket{Name: k.Name, Type: k.Type, Position: saved.VecOf(k.Position), Yaw: k.Yaw}
		}),
	}
}

// Load is the inverse of Save. Until Refresh, the pieces have the shapes that they had in the save.
func (s *System) Load(r *saved.Reader) {
	definitions := saved.Map(r.Structures, s.currentOrStandIn)
	states := make([]build.PieceState, 0, len(r.Entities))
	for e, was := range r.EachEntity() {
		if was.BuildYaw != nil {
			s.freeYaws[e] = *was.BuildYaw
		}

		body := s.host.Body(e)
		if was.Piece == nil {
			r.Require(!body.Centered, "a structure is malformed")
			continue
		}
		if !r.Require(body.Centered && saved.Find(r, definitions, was.Piece.Rules) != nil, "a structure is malformed") {
			continue
		}
		rules := definitions[was.Piece.Rules-1]
		s.pieces.Put(e, &Piece{Owner: r.Entity(was.Piece.Owner), slot: s.structures.Slot(rules.Def.ID), rules: rules, body: body})
		states = append(states, stateOf(e, rules, was.Piece))
	}

	if err := s.site.Restore(states); err != nil {
		r.Fail(err.Error())
		return
	}
	for _, state := range states {
		s.SetSolid(s.pieceWithID(state.ID), !state.Passable)
	}
}

// stateOf returns a saved piece in the form that the site restores.
func stateOf(e def.Entity, rules *Rules, was *saved.Piece) build.PieceState {
	return build.PieceState{
		ID:        e.ID(),
		Structure: rules.Shape,
		Passable:  was.Passable,
		Standing:  was.Standing,
		Placement: build.Placement{X: was.X, Y: was.Y, Z: was.Z, Yaw: was.Yaw, Host: uint64(was.Host), Socket: was.Socket},
		Origin:    was.Origin.Vec3(),
		OriginYaw: was.OriginYaw,
		Local:     was.Local.Vec3(),
		LocalYaw:  was.LocalYaw,
		Holders:   was.Holders,
	}
}

// currentOrStandIn returns a structure's definition if it is as the save describes it, and otherwise a stand-in.
func (s *System) currentOrStandIn(was saved.StructureRules) *Rules {
	current := s.structures.Slot(was.ID).Current
	if current != nil && reflect.DeepEqual(current.outline(), was) {
		return current
	}
	return &Rules{
		Def: &def.Structure{Pawn: def.Pawn{ID: was.ID, Size: was.Size.Vec3()}, Steps: int(was.Steps)},
		Shape: &build.Structure{
			Type:          was.Type,
			Size:          was.Size.Vec3(),
			FreePlacement: was.FreePlacement,
			Floating:      was.Floating,
			Anchor:        was.Anchor,
			Sockets: saved.Map(was.Sockets, func(k saved.Socket) build.Socket {
				return build.Socket{Name: k.Name, Type: k.Type, Position: k.Position.Vec3(), Yaw: k.Yaw}
			}),
		},
	}
}
