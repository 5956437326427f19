package mirror

import (
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// The bounds on the shapes of one frame. Traces and targeting each have their own, so that neither crowds out the other.
const (
	maxShapes = 64
	maxHits   = 32
	// longestShape is in centimetres. A range may be infinite, which JSON cannot hold and nobody can draw.
	longestShape = 100_000
)

// shapeLog is the runtime.SpaceWatcher that gathers the shapes of a frame.
type shapeLog struct {
	world             *runtime.World
	traces, targeting shapeList
}

type shapeList struct {
	shapes  []protocol.Shape
	leftOut int
}

// hasRoom reports whether one more shape fits, and counts it as left out if not.
func (l *shapeList) hasRoom() bool {
	if len(l.shapes) < maxShapes {
		return true
	}
	l.leftOut++
	return false
}

// WatchShapes starts or stops the gathering of shapes.
func (m *Mirror) WatchShapes(on bool) {
	switch {
	case on && m.shapes == nil:
		m.shapes = &shapeLog{world: m.world}
		m.world.WatchSpace(m.shapes)
	case !on && m.shapes != nil:
		m.shapes = nil
		m.world.WatchSpace(nil)
	}
}

// Shapes returns the message with the frame's shapes of the kinds that a designer wants, or nil if there are none.
func (f *Frame) Shapes(wanted *protocol.Overlays) []byte {
	var message protocol.Shapes
	add := func(l shapeList) {
		message.Shapes = append(message.Shapes, l.shapes...)
		message.LeftOut += l.leftOut
	}
	if wanted.Targeting {
		add(f.shapes.targeting)
	}
	if wanted.Traces {
		add(f.shapes.traces)
	}
	if len(message.Shapes) == 0 {
		return nil
	}
	return protocol.Encode(&message)
}

// take returns what has been gathered, and begins afresh. A nil log has nothing.
func (l *shapeLog) take() (taken shapeLog) {
	if l != nil {
		taken = *l
		*l = shapeLog{world: l.world}
	}
	return taken
}

// Traced implements runtime.SpaceWatcher.
func (l *shapeLog) Traced(ray runtime.Ray, hit def.Hit, met bool) {
	if !l.traces.hasRoom() {
		return
	}
	shape := protocol.Shape{Kind: "trace", Time: l.world.Time(), From: roundVector(ray.Origin), Radius: bounded(ray.Radius)}
	if met {
		shape.To = roundVector(hit.Position)
		// A ball's hit is its centre, and it touches a radius away from that.
		shape.Hits = []geom.Vec3{roundVector(hit.Position.Sub(hit.Normal.Scale(shape.Radius)))}
	} else {
		shape.To = roundVector(ray.Origin.Add(ray.Direction.Normalized().Scale(bounded(ray.Range))))
	}
	l.traces.shapes = append(l.traces.shapes, shape)
}

var shapeKinds = map[def.TargetShape]protocol.ShapeKind{
	def.TargetRay:    "ray",
	def.TargetSphere: "sphere",
	def.TargetGround: "ground",
	def.TargetCone:   "cone",
	def.TargetBox:    "box",
}

// Targeted implements runtime.SpaceWatcher.
func (l *shapeLog) Targeted(e def.Entity, how def.Targeting, found def.Target) {
	kind, hasShape := shapeKinds[how.Shape]
	if !hasShape || !l.targeting.hasRoom() {
		return
	}
	pose, _ := l.world.Pose(e)
	shape := protocol.Shape{Kind: kind, Time: l.world.Time(), From: roundVector(pose.Eye), To: roundVector(found.Position)}
	switch how.Shape {
	case def.TargetSphere, def.TargetGround:
		shape.Radius = bounded(how.Radius)
	case def.TargetCone:
		shape.From = roundVector(pose.Position)
		shape.Yaw = round(pose.Yaw)
		shape.Range = bounded(how.Range)
		shape.Angle = round(how.Angle)
	case def.TargetBox:
		shape.From = roundVector(pose.Position)
		shape.Yaw = round(pose.Yaw)
		shape.Size = geom.Vec3{X: bounded(how.Size.X), Y: bounded(how.Size.Y), Z: bounded(how.Size.Z)}
	}
	for _, hit := range found.Entities[:min(len(found.Entities), maxHits)] {
		at, _ := l.world.Pose(hit)
		shape.Hits = append(shape.Hits, roundVector(at.Position))
	}
	l.targeting.shapes = append(l.targeting.shapes, shape)
}

func bounded(length float64) float64 { return round(min(length, longestShape)) }
