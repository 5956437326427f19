package build

import "github.com/lyrebird/lyrebird/runtime/geom"

// extent is an upright box within one cube of a grid, rounded outwards to 128 steps along each axis. Its three
// low bytes are the first steps, and the next three are how many steps lie beyond the last.
type extent uint64

const wholeCube extent = 0

const (
	lastStep = 127
	// guards has the top bit of each of those bytes, and lastSteps all their others.
	guards    = 0x808080808080
	lastSteps = 0x7f7f7f7f7f7f
)

// extentIn returns the part of a cube between any two opposite corners.
func extentIn(c cell, side float64, from, to geom.Vec3) extent {
	scale := (lastStep + 1) / side
	axis := func(index int64, from, to float64) extent {
		const farthest = 1 << 40
		origin := float64(float64(index) * side)
		step := func(x float64) int64 {
			x = float64((x - origin) * scale)
			if x > farthest {
				return farthest
			}
			if x < -farthest {
				return -farthest
			}
			return int64(x)
		}
		a, b := step(from), step(to)
		// One step more on each side covers rounding.
		first := max(0, min(min(a, b)-1, lastStep))
		last := max(0, min(max(a, b)+1, lastStep))
		return extent(first | (lastStep-last)<<24)
	}
	return axis(c.x, from.X, to.X) | axis(c.y, from.Y, to.Y)<<8 | axis(c.z, from.Z, to.Z)<<16
}

// probe is an extent turned round, so that one subtraction compares all its faces with those of another.
type probe uint64

// probe swaps the two halves and takes each byte from lastStep. That gives the last steps, and how many steps lie
// beyond the first. Then it sets the guards.
func (e extent) probe() probe { return probe((e>>24|e<<24)&lastSteps ^ lastSteps | guards) }

// meets returns 1 if the extents overlap, and otherwise 0. They do if no byte of the extent exceeds that of the probe,
// in which case the subtraction borrows from no guard.
func (p probe) meets(e extent) int {
	if (uint64(p)-uint64(e))&guards == guards {
		return 1
	}
	return 0
}
