package def

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Cue holds the parameters of a cosmetic signal.
type Cue struct {
	// Location is the entity's position if nil.
	Location, Normal *geom.Vec3
	Source           Entity
	Magnitude, Level float64
	// Extra holds any further parameters.
	Extra *plain.Table
}

// CueFunc handles a cue with the given tag. It cannot change the world.
type CueFunc func(e Entity, tag string, cue *Cue) error

// CueHandler handles a cue tag, and the tags below it that have no handler of their own.
type CueHandler struct {
	Tag string
	// OnExecute is for executions. OnActive and OnRemoved are for lasting effects.
	OnExecute, OnActive, OnRemoved CueFunc
	// Climb lets the cue go on to the handlers of parent tags.
	Climb bool
	// Camera effects start when the cue executes or becomes active.
	Camera []CameraEffect
	// Look is plain data for a client.
	Look *plain.Table
}

// CameraMode is a way of looking from a pawn's eye.
type CameraMode struct {
	ID string
	// FOV is the field of view in degrees, up to 180. It is 80 if zero.
	FOV float64
	// Offset is from the eye, in the frame of the view.
	Offset geom.Vec3
	// Yaw, Pitch and Roll are added to the pawn's aim, unless the mode is Fixed.
	Yaw, Pitch, Roll float64
	// BlendTime is the seconds that the mode takes to gain its full weight.
	BlendTime float64
	Blend     Blend
	// Fixed makes Yaw and Pitch the world's, so that the view does not turn with the pawn.
	Fixed bool
	// Cursor has a client leave the pointer free, and tell what it points at.
	Cursor bool
}

// Blend is the curve by which a camera mode gains weight.
type Blend uint8

// The curves. The eased ones are quadratic.
const (
	Linear Blend = iota
	EaseIn
	EaseOut
	EaseInOut
)

// CameraEffect is a brief disturbance of a view.
type CameraEffect struct {
	// Type is "shake", "zoom", "push" or the ID of a [CameraEffectType].
	Type string
	// Intensity is 20 if nil.
	Intensity *float64
	// Duration is in seconds, and 0.2 if zero.
	Duration float64
	// Amount is what a zoom adds to the field of view at its peak.
	Amount float64
	// Radius, unless zero, reaches every camera that near to the cue, fading with distance.
	Radius    float64
	Direction CameraDirection
}

// CameraDirection says where a camera effect takes its direction from.
type CameraDirection uint8

// The sources of a direction.
const (
	AlongHitNormal CameraDirection = iota
	AlongSource
	NoDirection
)

// CameraEffectType is a feature's own type of camera effect.
type CameraEffectType struct {
	ID string
	// Offset returns what to add to a view when the fraction u of the duration has passed. It cannot
	// change the world.
	Offset func(u, intensity, amount float64, direction geom.Vec3) (View, error)
}

// View is the pose and field of view of a camera.
type View struct {
	Position              geom.Vec3
	Yaw, Pitch, Roll, FOV float64
}
