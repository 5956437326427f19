package build

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// PieceState is all that a site knows of a piece, for storing it.
type PieceState struct {
	ID        uint64
	Structure *Structure
	Placement Placement
	Passable  bool
	// Standing is set if it needs nothing to hold it. Holders lists, in ascending order, the pieces that do.
	Standing bool
	Holders  []uint64
	// Origin is the pose of the first piece of its building, and Local its own exact pose relative to that.
	Origin, Local       geom.Vec3
	OriginYaw, LocalYaw float64
}

// Piece describes a piece, if the site has it.
func (s *Site) Piece(id uint64) (PieceState, bool) {
	p := s.pieces[id]
	if p == nil {
		return PieceState{}, false
	}
	state := PieceState{
		ID:        id,
		Structure: p.structure,
		Placement: p.placement,
		Passable:  p.passable,
		Standing:  p.standing,
		Origin:    p.frame.origin,
		OriginYaw: p.frame.yaw,
		Local:     p.local,
		LocalYaw:  p.localYaw,
	}
	state.Holders = slices.Grow(state.Holders, len(p.holders))
	for _, holder := range p.holders {
		state.Holders = append(state.Holders, holder.id)
	}
	slices.Sort(state.Holders)
	return state, true
}

// Restore puts back the pieces of another site, given by ascending ID, whether or not they could be built now.
// It panics unless the site is empty. After an error, the site still is.
func (s *Site) Restore(pieces []PieceState) error {
	if len(s.pieces) > 0 {
		panic("build: Restore needs an empty site")
	}
	if err := checkStates(pieces); err != nil {
		return err
	}

	for _, was := range pieces {
		position, yaw := was.Placement.Pose()
		s.insert(&piece{
			box:       newBox(position, was.Structure.Size, yaw),
			id:        was.ID,
			passable:  was.Passable,
			standing:  was.Standing,
			structure: was.Structure,
			placement: was.Placement,
			frame:     &frame{origin: was.Origin, yaw: was.OriginYaw},
			local:     was.Local,
			localYaw:  was.LocalYaw,
		})
	}
	for _, was := range pieces {
		for _, holder := range was.Holders {
			s.hold(s.pieces[holder], s.pieces[was.ID])
		}
	}
	s.reheld = nil
	return nil
}

// checkStates returns the first reason why some pieces cannot be restored, or nil.
func checkStates(pieces []PieceState) error {
	ids := make([]uint64, 0, len(pieces))
	var lastID uint64
	for _, p := range pieces {
		size := p.Structure.Size
		sizeInRange := min(size.X, size.Y, size.Z) >= 0 && max(size.X, size.Y, size.Z) <= MaxRange
		if p.ID <= lastID || !p.Placement.wellFormed() || !sizeInRange {
			return fmt.Errorf("piece %d is malformed or out of order", p.ID)
		}
		ids = append(ids, p.ID)
		lastID = p.ID
	}
	for _, p := range pieces {
		for _, holder := range p.Holders {
			if _, ok := slices.BinarySearch(ids, holder); !ok {
				return fmt.Errorf("piece %d is held by %d, which is missing", p.ID, holder)
			}
		}
	}
	return nil
}
