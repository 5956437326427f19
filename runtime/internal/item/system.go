// Package item holds items: their instances, inventories, equipment, pickups and the loot component.
//
// Stacks move between holders with no script running, so no failed or interrupted operation can lose
// or copy one. Scripts run before the last check, or after the move.
package item

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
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
	// Actor returns an entity's actor, or nil if it is gone.
	Actor(def.Entity) *ability.Actor
	// Body returns an entity's body, or nil if it is gone.
	Body(def.Entity) *motion.Body
	// CreatePickup makes the entity of a pickup, and calls ready before any script sees it.
	CreatePickup(r *PickupRules, name string, ready func(*motion.Body)) error
	// Falling reports whether an entity is a piece that has lost its support.
	Falling(def.Entity) bool
	Destroy(def.Entity)
	// Notify sends an event to an entity, unless it is gone.
	Notify(e def.Entity, tag string, payload *plain.Table)
}

// Tables holds the slots of the definitions that this package runs.
type Tables struct {
	Items   *names.Table[Rules]
	Pickups *names.Table[PickupRules]
	Loot    *names.Table[loot.Table]
}

// System runs the items of one world.
type System struct {
	*kernel.Kernel
	Tables
	Host      Host
	Abilities *ability.System
	Scene     *motion.Scene

	// lastStack is the serial of the newest stack. Stacks are numbered apart from everything else.
	lastStack uint64
	instances map[uint64]*Instance
	// bags holds those of the entities that have used theirs.
	bags slots.Map[*Bag]

	lying    slots.Map[*Pickup]
	reach    space.Index // a box around each pickup that can be taken
	restless []*Pickup   // to be looked at in this tick, whether or not a pawn moves
	waiting  []*respawn
	returned int // how many of those are done

	roller     loot.Roller
	counters   loot.Counters // of rolls without a looter
	reweighted map[reweighting]*loot.Table
}

// New returns a system without items.
func New(k *kernel.Kernel, host Host, abilities *ability.System, scene *motion.Scene, tables Tables) *System {
	return &System{Kernel: k, Tables: tables, Host: host, Abilities: abilities, Scene: scene, instances: map[uint64]*Instance{}}
}

// Bag returns an actor's bag, which it makes on first use. One that is gone gets an empty bag that is not kept.
func (s *System) Bag(a *ability.Actor) *Bag {
	b := s.bags.Get(a.Entity)
	if b != nil {
		return b
	}
	b = &Bag{Owner: a}
	if !a.Gone {
		s.bags.Put(a.Entity, b)
	}
	return b
}

// BagOf is Bag for an entity's handle. It returns nil if the entity is gone.
func (s *System) BagOf(e def.Entity) *Bag {
	a := s.Host.Actor(e)
	if a == nil {
		return nil
	}
	return s.Bag(a)
}

// UsedBag returns an entity's bag, or nil if it has never used it.
func (s *System) UsedBag(e def.Entity) *Bag { return s.bags.Get(e) }

func (s *System) now() int64 { return s.Clock.Now }

func (s *System) tell(holder def.Entity, item, change string, count int) {
	e := s.Journal.Add(event.Item, holder, item)
	e.Text = change
	e.Value = float64(count)
}
