package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// BuiltIn is the ID of the feature that every world has.
const BuiltIn = "lyrebird"

// The tags that mark each kind of entity, and the root of all cues.
const (
	PawnTag       = "Pawn"
	PlayerTag     = "Player"
	GameTag       = "Game"
	ProjectileTag = "Projectile"
	PickupTag     = "Pickup"
	StructureTag  = "Structure"
	cueRoot       = "GameplayCue"
)

// builtIn declares what the engine itself uses. It is linked before all other features.
var builtIn = &def.Feature{
	Manifest: def.Manifest{ID: BuiltIn},
	Tags: []string{
		PawnTag, PlayerTag, GameTag, cueRoot,
		building.Placed, building.Collapsed, building.RotateDown, building.RotateUp, building.NotchDown, building.NotchUp,
		item.Taken, item.Equipped, item.Unequipped,
		motion.MoveForward, motion.MoveBack, motion.MoveLeft, motion.MoveRight, motion.Landed, motion.Hit, motion.Expired,
		motion.Stopped,
	},
	Components: append(motion.Components(), item.Components()...),
	Pickups:    []*def.Pickup{{ID: item.DefaultDrop}},
}

// BuiltInFeature returns the feature that every world has.
func BuiltInFeature() *def.Feature { return builtIn }
