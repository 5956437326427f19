// Package geom holds the vectors, rotations and maths that may reach a world's state.
//
// Every function gives the same bits on every CPU. Go may fuse a*b+c into one instruction that
// rounds once, so each product here is wrapped in a float64 conversion, which forbids that.
//
// The functions that mirror those of package math, such as [Sin], take and give radians. Everywhere else,
// units are centimetres and degrees. X is forward and Z is up. Positive yaw turns X toward Y, and
// positive pitch looks up.
package geom

import "math"

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{X: v.X + o.X, Y: v.Y + o.Y, Z: v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{X: v.X - o.X, Y: v.Y - o.Y, Z: v.Z - o.Z} }

// Scale returns v × k.
func (v Vec3) Scale(k float64) Vec3 {
	return Vec3{X: float64(v.X * k), Y: float64(v.Y * k), Z: float64(v.Z * k)}
}

// Dot returns the scalar product.
func (v Vec3) Dot(o Vec3) float64 {
	return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z)
}

// Cross returns the vector product.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{
		X: float64(v.Y*o.Z) - float64(v.Z*o.Y),
		Y: float64(v.Z*o.X) - float64(v.X*o.Z),
		Z: float64(v.X*o.Y) - float64(v.Y*o.X),
	}
}

// Length returns the distance from the origin. It squares the coordinates, so it overflows beyond about 1e154.
func (v Vec3) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Normalized returns v at length 1. The zero vector stays zero.
func (v Vec3) Normalized() Vec3 {
	n := v.Length()
	if n == 0 {
		return Vec3{}
	}
	return Vec3{X: v.X / n, Y: v.Y / n, Z: v.Z / n}
}

// IsFinite reports whether no coordinate is NaN or infinite.
func (v Vec3) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) && IsFinite(v.Z) }

// IsFinite reports whether x is neither NaN nor infinite.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
