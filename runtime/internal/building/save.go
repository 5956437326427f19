package building

import (
	"reflect"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Save writes the pieces and the builders' free yaws. A preview ends with its task.
func (s *System) Save(w *saved.Writer) {
	for e, is := range w.EachEntity() {
		s.saveEntity(w, e, is)
	}
}

func (s *System) saveEntity(w *saved.Writer, e def.Entity, into *saved.Entity) {
	if yaw, ok := s.yaws[e]; ok {
		into.BuildYaw = &yaw
	}
	p := s.Piece(e)
	if p == nil {
		return
	}
	state, _ := s.site.Piece(e.ID())
	at := state.Placement
	into.Piece = &saved.Piece{
		Rules: saved.Share(w, &w.Structures, p.slot, p.rules.outline), Owner: w.Entity(p.Owner), Passable: state.Passable, Standing: state.Standing,
		X: at.X, Y: at.Y, Z: at.Z, Yaw: at.Yaw, Host: saved.ID(at.Host), Socket: at.Socket,
		Origin: saved.VecOf(state.Origin), OriginYaw: state.OriginYaw, Local: saved.VecOf(state.Local), LocalYaw: state.LocalYaw,
		Holders: saved.Map(state.Holders, func(id uint64) saved.ID { return saved.ID(id) }),
	}
}

func (r *Rules) outline() saved.StructureRules {
	shape := r.Shape
	return saved.StructureRules{
		ID: r.Def.ID, Type: shape.Type, Size: saved.VecOf(shape.Size), FreePlacement: shape.FreePlacement, Floating: shape.Floating, Anchor: shape.Anchor,
		Steps: uint8(r.Def.Steps), Sockets: saved.Map(shape.Sockets, func(k build.Socket) saved.Socket {
			return saved.Socket{Name: k.Name, Type: k.Type, Position: saved.VecOf(k.Position), Yaw: k.Yaw}
		}),
	}
}

// Load is the inverse of Save, for all entities. The pieces have the shapes that they had until Refresh.
func (s *System) Load(r *saved.Reader) {
	kinds := saved.Map(r.Structures, s.recall)
	var states []build.PieceState
	for i := range r.Entities {
		e, was := r.Entity(r.Entities[i].ID), r.Entities[i].Piece
		if yaw := r.Entities[i].BuildYaw; yaw != nil {
			s.yaws[e] = *yaw
		}
		if !r.Require(s.Host.Body(e).Centered == (was != nil) && (was == nil || saved.Find(r, kinds, was.Rules) != nil), "a structure is malformed") || was == nil {
			continue
		}
		rules := kinds[was.Rules-1]
		s.pieces.Put(e, &Piece{Owner: r.Entity(was.Owner), slot: s.Structures.Slot(rules.Def.ID), rules: rules, body: s.Host.Body(e)})
		states = append(states, build.PieceState{
			ID: e.ID(), Structure: rules.Shape, Passable: was.Passable, Standing: was.Standing,
			Placement: build.Placement{X: was.X, Y: was.Y, Z: was.Z, Yaw: was.Yaw, Host: uint64(was.Host), Socket: was.Socket},
			Origin:    was.Origin.Vec3(), OriginYaw: was.OriginYaw, Local: was.Local.Vec3(), LocalYaw: was.LocalYaw,
			Holders: saved.Map(was.Holders, func(id saved.ID) uint64 { return uint64(id) }),
		})
	}
	if err := s.site.Restore(states); err != nil {
		r.Fail(err.Error())
		return
	}
	for _, state := range states {
		s.SetSolid(s.withID(state.ID), !state.Passable)
	}
}

// recall returns a structure's definition if it is as it was, and otherwise a stand-in.
func (s *System) recall(was saved.StructureRules) *Rules {
	if now := s.Structures.Slot(was.ID).Current; now != nil && reflect.DeepEqual(now.outline(), was) {
		return now
	}
	return &Rules{
		Def: &def.Structure{Pawn: def.Pawn{ID: was.ID, Size: was.Size.Vec3()}, Steps: int(was.Steps)},
		Shape: &build.Structure{
			Type: was.Type, Size: was.Size.Vec3(), FreePlacement: was.FreePlacement, Floating: was.Floating, Anchor: was.Anchor,
			Sockets: saved.Map(was.Sockets, func(k saved.Socket) build.Socket {
				return build.Socket{Name: k.Name, Type: k.Type, Position: k.Position.Vec3(), Yaw: k.Yaw}
			}),
		},
	}
}
