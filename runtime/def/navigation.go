package def

import "github.com/lyrebird/lyrebird/runtime/geom"

// Destination is where an entity is sent.
type Destination struct {
	// Target is an entity to follow. If it is zero, the goal is Position.
	Target   Entity
	Position geom.Vec3
	// Within is how near will do. To a structure it counts from side to side, and otherwise from the feet.
	Within float64
	// Face turns the entity the way that it walks.
	Face bool
	// Partial makes it go as near as it can to a goal that it cannot reach. Otherwise it stays where it is.
	Partial bool
}

// Route is what is left of an entity's way to a [Destination].
type Route struct {
	Goal geom.Vec3
	// Corners are those still to come. There are none until a search has found them.
	Corners []geom.Vec3
	// Blocked says why no way leads to the goal, or is empty.
	Blocked string
}
