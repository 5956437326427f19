package geom

import "math"

var (
	radiansPerDegree = halfPi.div(wide{hi: 90})
	degreesPerRadian = wide{hi: 90}.div(halfPi)
)

// SinCosDegrees returns the sine and cosine of an angle in degrees. Results of 0, ±1/2 and ±1 are
// exact, and zero is never negative. Both are NaN unless deg is finite.
func SinCosDegrees(deg float64) (sin, cos float64) {
	switch {
	case deg == 0:
		return 0, 1
	case !IsFinite(deg):
		return math.NaN(), math.NaN()
	case math.Abs(deg) > 1<<30:
		deg = math.Mod(deg, 360)
	}
	k := nearest(deg / 90)
	rest := radiansPerDegree.scale(deg - float64(k*90))
	return positiveZero(sine(int(k), rest).hi), positiveZero(sine(int(k)+1, rest).hi)
}

// Direction returns the unit vector that an entity with this yaw and pitch faces. Both are in degrees.
func Direction(yaw, pitch float64) Vec3 { return Vec3{X: 1}.Rotate(yaw, pitch) }

// Rotate takes v from the frame of an entity with this yaw and pitch to the world's. Right angles
// are exact, and no coordinate is a negative zero.
func (v Vec3) Rotate(yaw, pitch float64) Vec3 {
	sinYaw, cosYaw := SinCosDegrees(yaw)
	sinPitch, cosPitch := SinCosDegrees(pitch)
	ahead := float64(v.X*cosPitch) - float64(v.Z*sinPitch)
	return Vec3{
		X: positiveZero(float64(ahead*cosYaw) - float64(v.Y*sinYaw)),
		Y: positiveZero(float64(ahead*sinYaw) + float64(v.Y*cosYaw)),
		Z: positiveZero(float64(v.X*sinPitch) + float64(v.Z*cosPitch)),
	}
}

// Angles returns the yaw, in (-180, 180], and the pitch, in [-90, 90], that face along v. A
// vertical vector has yaw 0, and the zero vector has pitch 0 too. Both are NaN unless v is finite.
func (v Vec3) Angles() (yaw, pitch float64) {
	if !v.IsFinite() {
		return math.NaN(), math.NaN()
	}
	yaw = degrees(v.Y, positiveZero(v.X))
	if yaw == -180 {
		yaw = 180
	}

	// Scaling by a power of two keeps the squares in range.
	_, e := math.Frexp(max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)))
	level := Vec3{X: math.Ldexp(v.X, -e), Y: math.Ldexp(v.Y, -e)}
	return yaw, degrees(math.Ldexp(v.Z, -e), level.Length())
}

// degrees returns the angle of the point (x, y).
func degrees(y, x float64) float64 {
	return positiveZero(math.Copysign(unsignedAngle(y, x).mul(degreesPerRadian).hi, y))
}

// positiveZero turns -0, which prints and hashes unlike 0, into 0.
func positiveZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}
