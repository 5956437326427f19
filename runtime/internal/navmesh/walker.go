package navmesh

// Walker is who walks: an upright cylinder, as in [space.Gait].
type Walker struct{ Radius, Height, StepHeight float64 }

const (
	// clearance is kept from walls, beyond the walker's radius.
	clearance = 0.5
	// touching is the overlap that movement lets pass.
	touching = 1e-4
	// bulge is a little more than an octagon's vertices are further out than its sides.
	bulge = 1.09
)

// kept is how far its centre keeps from a wall.
func (w Walker) kept() float64 { return w.Radius + clearance }

// setback is how much of its foot it keeps on a ledge. Movement needs only a sliver, but a path that asked for no more
// would end in a fall at the first cut corner. The tread of a stair must be deeper than this.
func (w Walker) setback() float64 { return min(float64(w.Radius/4), 10) }

// stride is how far it goes from the last firm ground to be sure of falling.
func (w Walker) stride() float64 { return w.setback() + float64(2*(bulge-1)*w.Radius) + 2*clearance }

// sight is how far outside a tile a box can matter to it.
func (w Walker) sight() float64 { return float64(bulge*w.kept()) + w.stride() }

// canStep reports whether it walks from one height to another, up or down, without a jump or a fall.
func (w Walker) canStep(from, to float64) bool {
	return max(from-to, to-from) <= w.StepHeight+touching
}

// stepFrom returns the heights that it can step to from one.
func (w Walker) stepFrom(z float64) heights {
	return heights{z - w.StepHeight - touching, z + w.StepHeight + touching}
}

// isBlockedBy reports whether a block is in the way of its body, if its feet are at some height.
func (w Walker) isBlockedBy(b *block, z float64) bool {
	return b.top > z && b.bottom < z+w.Height-touching
}

// outer holds every place where it would touch a block.
func (w Walker) outer(b *block) shape { return b.octagon(w.kept(), w.kept()) }

// inner holds only places where it stands firmly on a block.
func (w Walker) inner(b *block) shape {
	const insideCircle = 0.92 // an octagon this large has its vertices within a circle of radius 1
	reach := float64((w.Radius - w.setback()) * insideCircle)
	return b.octagon(reach, reach)
}
