package def

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// ItemHandle refers to one stack of an item. With a zero Serial it means any stack of that item, and
// the zero value is no item.
type ItemHandle struct {
	Item   string
	Serial uint64
}

// Identity makes the handle plain data.
func (h ItemHandle) Identity() (kind string, serial uint64) { return "item", h.Serial }

// Item is something that an inventory can hold. Its fragments say what it does.
type Item struct {
	ID, Name string
	// Description tells players what it does.
	Description string
	Tags        []string
	// MaxStack is 1 if zero. An item with Stats cannot stack.
	MaxStack int
	// DropWeight is its share in a pick among items by tag. It is 1 if nil.
	DropWeight *float64

	Equippable *Equippable
	Stats      *Stats
	Consumable *Consumable
	// Icon is plain data for a client.
	Icon *plain.Table
	// Fragments are of the features' own types.
	Fragments []FragmentUse
}

// Equippable lets an item be worn.
type Equippable struct {
	// Slot, unless empty, holds one item at a time.
	Slot string
	// Slots, unless empty, takes the place of Slot. The item is worn in any one of them.
	Slots       []string
	AbilitySets []string
	Look        *plain.Table
}

// Stats gives each instance of an item numbers of its own. While it is worn, those that are named
// after attributes are added to them.
type Stats struct {
	Ranges   []StatRange
	Rarities []Rarity
	Affixes  []Affix
}

// StatRange is the span of one stat. If both ends are whole, so is what is rolled.
type StatRange struct {
	Name     string
	Min, Max float64
	// MinCurve and MaxCurve, unless nil, give that end by the item's level.
	MinCurve, MaxCurve *Curve
}

// Rarity is a grade of an item.
type Rarity struct {
	Name   string
	Weight float64
	// Affixes is how many an instance of this grade gets.
	Affixes int
	Color   string
	// MinLevel is the lowest level of an item that rolls it.
	MinLevel float64
}

// Affix adds to an instance's stats.
type Affix struct {
	Name   string
	Weight float64
	// Group, unless empty, allows an instance only one of its affixes.
	Group string
	// Rarities, unless empty, are the only ones that can have it.
	Rarities []string
	Ranges   []StatRange
	// MinLevel is the lowest level of an item that rolls it.
	MinLevel float64
	// Effects are applied while the item is worn. One without a Level has the item's.
	Effects []EffectGrant
}

// ItemOptions says how new items are made. What it gives is not rolled.
type ItemOptions struct {
	// Level is 1 if zero.
	Level float64
	// Rarity, unless empty, is one of the item's. Its MinLevel does not count.
	Rarity string
	// Affixes, unless nil, are some of the item's, whatever their levels, groups and rarities. An empty list means none.
	Affixes []string
	// Stats holds the values of some stats, with what affixes add to them. They may have any names.
	Stats map[string]float64
}

// Consumable lets an item be used up.
type Consumable struct {
	Effects []EffectGrant
	// OnUse runs after the effects.
	OnUse func(user Entity, item ItemHandle) error
}

// Fragment is a feature's own type of item fragment.
type Fragment struct {
	ID string
	// Fields holds the defaults, copied for each instance.
	Fields *plain.Table
	// OnCreate sets up a new instance, through its copy of the fields.
	OnCreate func(self *plain.Table, item ItemHandle) error
}

// FragmentUse names a fragment and overrides some of its fields.
type FragmentUse struct {
	Fragment string
	Fields   *plain.Table
}

// Stack describes one stack of an item.
type Stack struct {
	Handle ItemHandle
	// Definition is nil while the item's feature is off. The stack then lies dormant.
	Definition *Item
	Count      int
	// Holder is the entity whose inventory it is in, or the pickup.
	Holder   Entity
	Equipped bool
	Rarity   string
	// Affixes and Stats must not be changed. Fragments holds the live fields of each, by ID.
	Affixes          []string
	Stats, Fragments *plain.Table
	Level            float64
	// Name is the one that it was given, or empty.
	Name string
	// Slot is where it is worn. If it is not, that is the first of its item's slots.
	Slot string
}

// Pickup is something that lies in the world until a pawn comes near.
type Pickup struct {
	ID string
	// Effect is applied to the pawn, and Count of Item is given. A Count of zero is 1.
	Effect, Item string
	Count        int
	// Partial lets a pawn take the items that fit, and leave the rest. The effect goes with the last of them.
	Partial bool
	// Radius is from its resting place to a pawn's box. It is 50 if nil.
	Radius *float64
	// Requires is what a pawn's tags must meet.
	Requires *tag.Requirement
	// CanTake is a last check, and must change nothing.
	CanTake func(pawn, pickup Entity) (bool, error)
	// Spin is in degrees a second. It is 45 if nil.
	Spin *float64
	// BobRate is in radians a second.
	BobAmplitude, BobRate float64
	// Lifetime, unless zero, is the seconds for which it stays. Respawn, unless zero, is the seconds after it is
	// taken until another appears in its place.
	Lifetime, Respawn float64
	Tags              []string
	Look              *plain.Table
}

// PickupSpawn says how a pickup is spawned.
type PickupSpawn struct {
	// Position is where it rests.
	Position geom.Vec3
	Yaw      float64
	// Item and Count, where set, take the place of the definition's.
	Item  string
	Count int
	// Options, unless nil, says how its items are made.
	Options *ItemOptions
}

// MapPickup is a pickup that a map starts with.
type MapPickup struct {
	Pickup string
	PickupSpawn
}

// PickupMotion gives a pickup's pose at any time t, so that a client can draw it without being sent each pose.
type PickupMotion struct {
	// Its yaw is Yaw + Spin × (t − SpunAt).
	Yaw, Spin, SpunAt float64
	// It flies from From to Position in the half second before LandsAt, in an arc 100 high. Afterwards it
	// is Amplitude × sin(Rate × (t − BobbedAt)) above Position.
	Position, From                     geom.Vec3
	LandsAt, Amplitude, Rate, BobbedAt float64
}
