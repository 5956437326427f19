// Package item holds items: their stacks, inventories, equipment, pickups and the loot component.
//
// Items exist as stacks, and each stack is in the bag of one entity, which may be a pickup. A stack whose definition is
// gone lies dormant: it keeps its place and its data, but does nothing until the definition returns.
//
// Stacks move between bags with no script running, so no failed or interrupted operation can lose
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
)

// The tags of the events that this package sends.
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
	// ItemRedirects returns the slot of the item that each old ID stands for, under the content in force or else the staged.
	ItemRedirects(staged bool) map[string]*Slot
	// StatEffect returns an effect that adds the caller's value of an attribute's name to it, or nil if none can.
	StatEffect(attribute string) *ability.EffectSlot
	// Destroy destroys an entity, which may run scripts.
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
	host      Host
	tables    Tables
	abilities *ability.System
	scene     *motion.Scene

	// lastStack is the serial of the newest stack. Stacks are numbered apart from everything else.
	lastStack uint64
	// stacks holds every stack that exists, by serial.
	stacks map[uint64]*stack
	// bags holds those of the entities that have used theirs.
	bags *kernel.EntityMap[*Bag]

	pickups slots.Map[*Pickup]
	// reach holds a box around each pickup that has landed, within which a pawn may be near enough to take it.
	reach space.Index
	// toOffer holds the pickups that the next Touch looks at, whether or not a pawn has moved.
	toOffer []*Pickup
	// respawns holds the pickups that will return, oldest first, among doneRespawns that already have.
	respawns     []*respawn
	doneRespawns int

	roller loot.Roller
	// counters holds the pity counters of rolls without a looter.
	counters loot.Counters
	// reweighted is a cache of the tables of loot components that have weights of their own.
	reweighted map[reweighting]*loot.Table
}

// New returns a system without items.
func New(k *kernel.Kernel, host Host, abilities *ability.System, scene *motion.Scene, tables Tables) *System {
	return &System{Kernel: k,
		bags: kernel.NewEntityMap[*Bag](k), host: host, tables: tables, abilities: abilities, scene: scene, stacks: map[uint64]*stack{}}
}

func (s *System) now() int64 { return s.Clock.Now }

// journalItem records that some of an item were "given", "taken", "used", "equipped" or "unequipped".
func (s *System) journalItem(holder def.Entity, item, change string, count int) {
	e := s.Journal.Add(event.Item, holder, item)
	e.Text = change
	e.Value = float64(count)
}
