package protocol

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Overlays says what a designer wants drawn over the world, in place of what it asked for before.
type Overlays struct {
	// Walkable is the point round which to show walkable ground.
	Walkable  *geom.Vec3 `json:"walkable,omitempty"`
	Path      bool       `json:"path,omitempty"`
	Targeting bool       `json:"targeting,omitempty"`
	Traces    bool       `json:"traces,omitempty"`
	// Entity is the pawn whose path to show, and for whose size the ground is walkable. A player stands for its pawn.
	Entity uint64 `json:"entity,omitempty"`
}

// Walkable is where the centre of a walker can stand, in place of what was sent before.
type Walkable struct {
	// Polygons are convex.
	Polygons [][]geom.Vec3 `json:"polygons"`
	// LeftOut counts the furthest ones, if there were too many.
	LeftOut int `json:"left_out,omitempty"`
	// Problem is why there are none, if the question was at fault.
	Problem string `json:"problem,omitempty"`
}

// Path is the walk of the pawn that a designer watches, in place of what was sent before.
type Path struct {
	Entity def.Entity `json:"entity,omitempty"`
	// Route is absent if it is going nowhere.
	Route *Route `json:"route,omitempty"`
}

// Route is where a pawn is going.
type Route struct {
	Goal geom.Vec3 `json:"goal"`
	// Corners are those that remain.
	Corners []geom.Vec3 `json:"corners"`
	// Blocked says why there is no way, if there is none.
	Blocked string `json:"blocked,omitempty"`
}

// Shapes is the targeting and the traces of the ticks that the last [Tick] covered.
type Shapes struct {
	Shapes []Shape `json:"shapes"`
	// LeftOut counts the later ones, if there were too many.
	LeftOut int `json:"left_out,omitempty"`
}

// Shape is one trace, or one use of targeting.
type Shape struct {
	Kind ShapeKind `json:"kind"`
	Time float64   `json:"time"`
	// From is the start of a trace, the owner's feet for a cone or a box, and otherwise the owner's eye. To is where a
	// trace's centre stopped, or the target's position.
	From geom.Vec3 `json:"from"`
	To   geom.Vec3 `json:"to"`
	// Radius is that of a trace's ball, or of the sphere round To.
	Radius float64 `json:"radius,omitempty"`
	// A cone has Yaw, Range and Angle, and a box has Yaw and Size.
	Yaw   float64   `json:"yaw,omitempty"`
	Range float64   `json:"range,omitempty"`
	Angle float64   `json:"angle,omitempty"`
	Size  geom.Vec3 `json:"size,omitempty"`
	// Hits are where a trace met something, or where the first entities that targeting found were.
	Hits []geom.Vec3 `json:"hits,omitempty"`
}

// ShapeKind is "trace", or a shape of targeting.
type ShapeKind string

// Values implements [Enum].
func (ShapeKind) Values() []string {
	return []string{"trace", "ray", "sphere", "ground", "cone", "box"}
}
