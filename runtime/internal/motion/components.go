package motion

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The IDs of the built-in components, and the tags that they read and send.
const (
	Movement   = "lyrebird:movement"
	Projectile = "lyrebird:projectile"

	MoveForward = "InputTag.Move.Forward"
	MoveBack    = "InputTag.Move.Back"
	MoveLeft    = "InputTag.Move.Left"
	MoveRight   = "InputTag.Move.Right"

	Stopped = "Lyrebird.Stopped"

	Landed  = "Movement.Landed"
	Hit     = "Projectile.Hit"
	Expired = "Projectile.Expired"
)

// IsMoveInput reports whether a tag is that of a movement key.
func IsMoveInput(name string) bool {
	return name == MoveForward || name == MoveBack || name == MoveLeft || name == MoveRight
}

// DefaultStepHeight is how high a character steps, unless its movement component says otherwise.
const DefaultStepHeight = 45

// Components returns the definitions of the built-in components.
func Components() []*def.Component {
	movement := plain.Of("speed", 600, "speed_attribute", "Speed", "gravity", 980, "step_height", DefaultStepHeight, "braking", 4000)
	projectile := plain.Of("gravity", 0, "radius", 5, "lifetime", 5, "bounce", 0, "source", false)
	return []*def.Component{
		{ID: Movement, Fields: movement},
		{ID: Projectile, Fields: projectile},
	}
}

// number reads a field of a built-in component. A script may have stored anything there, so what is no number counts
// as zero, and the result is within Farthest.
func number(fields *plain.Table, name string) float64 {
	value, _ := fields.Field(name).(float64)
	return max(-Farthest, min(value, Farthest))
}
