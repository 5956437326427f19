package def

import "github.com/lyrebird/lyrebird/runtime/geom"

// Sighting is an entity as it is now, or as it was when it was destroyed.
type Sighting struct {
	Name string
	// Definition is the ID of its pawn, pickup or structure, or empty.
	Definition string
	// Player is the one that possessed it, or zero.
	Player   Entity
	Position geom.Vec3
	// Tags are sorted.
	Tags []string
	// Attributes holds the current values.
	Attributes map[string]float64
}
