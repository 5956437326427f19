package item

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Bag is the inventory of one entity. Every entity has one, whether or not it has the inventory component.
type Bag struct {
	Owner *ability.Actor
	// Settings and Drops are the fields of its inventory and loot components, if it has them.
	Settings, Drops *plain.Table

	stacks   []*stack      // oldest first
	quick    []*stack      // the quick bar; a slot may be nil
	selected int           // a slot of it, counted from 1, or zero
	counters loot.Counters // the pity counters of its owner, as a looter
}

// Bag returns an actor's bag, which it makes on first use. An actor that is gone gets an empty bag that is not kept.
func (s *System) Bag(a *ability.Actor) *Bag {
	b := s.bags.Get(a.Entity)
	if b != nil {
		return b
	}
	b = &Bag{Owner: a}
	s.bags.Put(a.Entity, b)
	return b
}

// BagOf is Bag for an entity's handle. It returns nil if the entity is gone.
func (s *System) BagOf(e def.Entity) *Bag {
	a := s.host.Actor(e)
	if a == nil {
		return nil
	}
	return s.Bag(a)
}

// UsedBag returns an entity's bag, or nil if it has never used it.
func (s *System) UsedBag(e def.Entity) *Bag { return s.bags.Get(e) }

// setting returns a whole number from the inventory component, or the fallback if the field is no number. Scripts can write
// the field, so it is held to a range that fits an int.
func (b *Bag) setting(name string, fallback int) int {
	if value, ok := b.Settings.Field(name).(float64); ok {
		return int(max(0, min(value, MostStacks*MostStacks)))
	}
	return fallback
}

// Stacks describes the bag's stacks, oldest first.
func (b *Bag) Stacks() []def.Stack {
	stacks := make([]def.Stack, 0, len(b.stacks))
	for _, it := range b.stacks {
		if it.count > 0 {
			stacks = append(stacks, it.describe())
		}
	}
	return stacks
}

// Count returns how many of an item the bag has.
func (b *Bag) Count(h def.ItemHandle) (count int) {
	for _, it := range b.stacks {
		if it.matches(h) {
			count += it.count
		}
	}
	return count
}

// Affords reports whether the bag has all of a cost.
func (b *Bag) Affords(cost []def.ItemCost) bool {
	for _, c := range cost {
		if b.Count(def.ItemHandle{Item: c.Item}) < c.Count {
			return false
		}
	}
	return true
}

// find returns the oldest stack of an item that is preferred, or else the oldest of any, or nil.
func (b *Bag) find(h def.ItemHandle, preferred func(*stack) bool) (oldest *stack) {
	for _, it := range b.stacks {
		if !it.matches(h) || it.count == 0 {
			continue
		}
		if preferred(it) {
			return it
		}
		if oldest == nil {
			oldest = it
		}
	}
	return oldest
}

// add makes a stack the bag's newest, without merging it or asking for room.
func (b *Bag) add(it *stack) {
	it.bag = b
	b.stacks = append(b.stacks, it)
}

// remove takes a whole stack out of the bag, and off its quick bar. The stack must not be worn.
func (b *Bag) remove(it *stack) {
	it.bag = nil
	b.stacks = slices.DeleteFunc(b.stacks, func(other *stack) bool { return other == it })
	b.clearQuickSlotOf(it)
}
