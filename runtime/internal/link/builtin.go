package link

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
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

// CheckCue returns the fault, if any, of using a tag as a cue.
func CheckCue(tags *names.Tags, id tag.ID) error {
	if root, _ := tags.Registry.Find(cueRoot); tags.Registry.Under(id, root) {
		return nil
	}
	name := tags.Registry.Name(id)
	return &def.Fault{
		Message: fmt.Sprintf("the tag %q is not a cue", name), Word: name,
		Hint: fmt.Sprintf("cues live under %s, as in \"%s.%s\"", cueRoot, cueRoot, name),
	}
}
