package mirror

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// The bounds on what is shown of navigation. The radius is in centimetres.
const (
	walkableRadius = 3000
	maxPolygons    = 3000
	maxCorners     = 256
)

// Ground is all that walkable ground depends on. While it stays equal, so does that.
type Ground struct {
	mirror *Mirror
	center geom.Vec3
	// size and stepHeight are the walker's. The size is zero for a default one.
	size       geom.Vec3
	stepHeight float64
	level      uint64
}

// pawnOf returns the entity with an id, or for a player its pawn. It is zero if there is none.
func (m *Mirror) pawnOf(id uint64) def.Entity {
	h := m.Entity(id)
	info, _ := m.world.Info(h)
	return cmp.Or(info.Pawn, h)
}

// Ground returns the ground round a point, for the pawn with an id. If that is none that walks, it is for a default pawn.
func (m *Mirror) Ground(center geom.Vec3, id uint64) Ground {
	ground := Ground{mirror: m, center: center, level: m.world.LevelChanges()}
	if walker, err := m.world.WalkerOf(m.Entity(id)); err == nil {
		ground.size = walker.Size
		ground.stepHeight = *walker.StepHeight
	}
	return ground
}

// Walkable returns the message with the ground's polygons.
func (g Ground) Walkable() []byte {
	world := g.mirror.world
	walker := runtime.Walker{Size: g.size}
	if g.size != (geom.Vec3{}) {
		walker.StepHeight = &g.stepHeight
	}
	var polygons [][]geom.Vec3
	var err error
	world.Observe(func() { polygons, err = world.Walkable(g.center, walkableRadius, walker) })
	if err != nil {
		return protocol.Encode(&protocol.Walkable{Problem: err.Error()})
	}

	polygons = protocol.Each(polygons, func(corners []geom.Vec3) []geom.Vec3 { return protocol.Each(corners, roundVector) })
	leftOut := max(0, len(polygons)-maxPolygons)
	if leftOut > 0 {
		distance := func(corners []geom.Vec3) float64 { return corners[0].Sub(g.center).Length() }
		slices.SortStableFunc(polygons, func(a, b []geom.Vec3) int { return cmp.Compare(distance(a), distance(b)) })
	}
	return protocol.Encode(&protocol.Walkable{Polygons: polygons[:len(polygons)-leftOut], LeftOut: leftOut})
}

// Path returns the message with the walk of the pawn with an id.
func (m *Mirror) Path(id uint64) []byte {
	pawn := m.pawnOf(id)
	return protocol.Encode(&protocol.Path{Entity: pawn, Route: m.route(pawn)})
}

// route returns nil for an entity that is going nowhere.
func (m *Mirror) route(e def.Entity) *protocol.Route {
	route, isWalking := m.world.Route(e)
	if !isWalking {
		return nil
	}
	return &protocol.Route{
		Goal:    roundVector(route.Goal),
		Corners: protocol.Each(route.Corners[:min(len(route.Corners), maxCorners)], roundVector),
		Blocked: route.Blocked,
	}
}
