package def

import (
	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Structure is a kind of building piece. Package build says how pieces are placed and what holds them up.
type Structure struct {
	// Pawn gives its ID and size, and what its entities have. They are not pawns, and their position is
	// the centre of their box.
	Pawn
	Name string
	Icon *plain.Table
	// Type is one of the declared structure types, or empty if it snaps to nothing.
	Type string
	// FreePlacement, Floating and Anchor are those of [build.Structure].
	FreePlacement, Floating, Anchor bool
	// Steps, unless zero, makes characters walk up it as stairs that rise along its X.
	Steps   int
	Sockets []Socket
	// Cost is taken from the builder's inventory.
	Cost []ItemCost
}

// Socket is a place for another piece, whose type the name gives. Its pose is relative to its host.
type Socket struct {
	Name     string
	Position geom.Vec3
	Yaw      float64
}

// ItemCost is some of an item.
type ItemCost struct {
	Item  string
	Count int
}

// BuildOrder asks for a piece to be built.
type BuildOrder struct {
	build.Placement
	// Builder, unless zero, pays for the piece and owns it, and must have it within Range and in sight.
	Builder Entity
	// Range is 1000 if nil.
	Range *float64
	// Owner, unless zero, owns it in place of the builder.
	Owner Entity
}

// Preview is where a builder's aim puts a piece.
type Preview struct {
	BuildOrder
	Structure string
	Size      geom.Vec3
	// Reason is why it cannot be built there: a build.Reason or "cost". It is empty if it can.
	Reason string
}
