// Package item holds items: their instances, inventories, equipment, pickups and the loot component.
//
// Stacks move between holders with no script running, so no failed or interrupted operation can lose
// or copy one. Scripts run before the last check, or after the move.
package item

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// The slots of the definitions that this package runs.
type (
	Slot         = names.Slot[Rules]
	FragmentSlot = names.Slot[FragmentRules]
	PickupSlot   = names.Slot[PickupRules]
)

// Rules is a linked item.
type Rules struct {
	Def  *def.Item
	At   def.Origin
	Tags tag.Set
	// Worn is what wearing it grants. Its last effect, if it has stats, adds them.
	Worn      ability.AbilitySet
	Uses      []ability.LoanRules
	Fragments []FragmentUse
}

func (r *Rules) maxStack() int { return max(1, r.Def.MaxStack) }

// FragmentUse is a linked use of a fragment.
type FragmentUse struct {
	Fragment *FragmentSlot
	Fields   *plain.Table
}

// FragmentRules is a linked fragment.
type FragmentRules struct {
	Def *def.Fragment
	At  def.Origin
}

// PickupRules is a linked pickup.
type PickupRules struct {
	Def      *def.Pickup
	At       def.Origin
	Effect   *ability.EffectSlot
	Item     *Slot
	Requires *tag.Query
}

// The tags that this package sends.
const (
	Equipped   = "Item.Equipped"
	Unequipped = "Item.Unequipped"
	Taken      = "Pickup.Taken"
)

// Host is the rest of the world, as items need it.
type Host interface {
	// Bag returns an entity's inventory, or nil if the entity is gone.
	Bag(def.Entity) *Bag
	// Body returns an entity's body, or nil if it is gone.
	Body(def.Entity) *motion.Body
	// Create makes the entity of a pickup, and calls ready before any script sees it.
	Create(r *PickupRules, name string, ready func(*motion.Body)) error
	// Falling reports whether an entity is a piece that has lost its support.
	Falling(def.Entity) bool
	Destroy(def.Entity)
	Notify(e def.Entity, tag string, payload *plain.Table)
}

// System runs the items of one world.
type System struct {
	Host      Host
	Abilities *ability.System
	Scene     *motion.Scene
	Items     *names.Table[Rules]
	Pickups   *names.Table[PickupRules]
	Loot      *names.Table[loot.Table]

	serial    uint64
	instances map[uint64]*Instance

	lying    slots.Map[*Pickup]
	reach    space.Index // a box around each pickup that can be taken
	restless []*Pickup   // to be looked at in this tick, whether or not a pawn moves
	waiting  []*respawn
	returned int // how many of those are done

	roller     loot.Roller
	counters   loot.Counters // of rolls without a looter
	reweighted map[reweighting]*loot.Table
}

func (s *System) now() int64 { return s.Abilities.Clock.Now }

func (s *System) tell(holder def.Entity, item, change string, count int) {
	e := s.Abilities.Journal.Add(event.Item, holder, item)
	e.Text, e.Value = change, float64(count)
}

// Kept estimates the bytes of the stacks that a feature has made, and of its pickups that wait to respawn. It shows
// visit the tables in them.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, it := range s.instances {
		if it.maker == account {
			bytes += work.StackBytes
			visit(it.stats)
			visit(it.fragments)
		}
	}
	for _, r := range s.waiting {
		if !r.done && r.slot.Current != nil && r.slot.Current.At.Feature == account.Feature {
			bytes += work.RespawnBytes
		}
	}
	return bytes
}
