// Package valid checks the numbers that hosts and scripts hand to a world, so that no NaN or infinity reaches its state.
// Each function takes the words for the number, such as "a radius", and returns nil or a fault.
package valid

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// Finite refuses NaN and the infinities.
func Finite(what string, values ...float64) error {
	for _, v := range values {
		if !geom.IsFinite(v) {
			return &def.Fault{Message: fmt.Sprintf("%s must be a finite number, not %v", what, v)}
		}
	}
	return nil
}

// Vector refuses a vector that is so long that sums of such could overflow.
func Vector(what string, v geom.Vec3) error {
	if max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) <= motion.Farthest {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("%s cannot be (%v, %v, %v)", what, v.X, v.Y, v.Z),
		Hint:    fmt.Sprintf("each coordinate must be a finite number within ±%v", motion.Farthest),
	}
}

// Pose checks where something is to be and how it is to move.
func Pose(position, velocity geom.Vec3, yaw, pitch float64) error {
	if err := Vector("a position", position); err != nil {
		return err
	}
	if err := Vector("a velocity", velocity); err != nil {
		return err
	}
	return Finite("an angle", yaw, pitch)
}

// NotNegative refuses NaN and what is below zero. Infinity will do.
func NotNegative(what string, value float64) error {
	if value >= 0 {
		return nil
	}
	return &def.Fault{Message: fmt.Sprintf("%s cannot be %v", what, value), Hint: "give zero or more"}
}
