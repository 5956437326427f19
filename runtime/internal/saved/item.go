package saved

// Item names a stack.
type Item struct {
	_      struct{} `cbor:",toarray"`
	ID     string
	Serial Serial
}

// Bag is an inventory.
type Bag struct {
	Stacks   []Stack        `cbor:",omitempty"`
	Selected uint8          `cbor:",omitempty"`
	Pity     map[string]int `cbor:",omitempty"`
}

// Stack is one stack of an item.
type Stack struct {
	Item             Item
	Count            uint32
	Rarity           string   `cbor:",omitempty"`
	Affixes          []string `cbor:",omitempty"`
	Stats, Fragments Ref      `cbor:",omitempty"`
	// Level is zero for level 1.
	Level float64 `cbor:",omitempty"`
	// Name is the one that it was given, and AddedStats names the stats that it was given although its item has none such.
	Name       string   `cbor:",omitempty"`
	AddedStats []string `cbor:",omitempty"`
	// WornIn is its equipment slot. The checksum leaves it out, since older saves lack it and the hash has it where there is a choice.
	WornIn string `cbor:",omitempty" checksum:"-"`
	// Quick is its slot of the quick bar, counted from 1.
	Quick uint8 `cbor:",omitempty"`
	Worn  bool  `cbor:",omitempty"`
	// Bundle is the serial of what wearing it granted. Granted is a digest of that, to see whether it has changed.
	Bundle  Serial `cbor:",omitempty"`
	Granted uint64 `cbor:",omitempty"`
}

// Drop is how a pickup was spawned.
type Drop struct {
	Position Vec
	Yaw      float64
	Item     string       `cbor:",omitempty"`
	Count    int32        `cbor:",omitempty"`
	Options  *ItemOptions `cbor:",omitempty"`
}

// ItemOptions is how a pickup's items are made.
type ItemOptions struct {
	Level   float64  `cbor:",omitempty"`
	Rarity  string   `cbor:",omitempty"`
	Affixes []string `cbor:",omitempty"`
	// RollsAffixes tells affixes that are not given from an empty list of them.
	RollsAffixes bool               `cbor:",omitempty"`
	Stats        map[string]float64 `cbor:",omitempty"`
}

// Pickup is the part of an entity that is a pickup. Its Rules refer to World.Pickups.
type Pickup struct {
	Rules                       Ref
	Drop                        Drop
	Dropper                     ID `cbor:",omitempty"`
	Spin, Amplitude, Rate, Lift float64
	SpunAt, BobbedAt, LandsAt   Micros
	ThrownFrom                  Vec
	Landing, Decay              *Timer `cbor:",omitempty"`
}

// Respawn is a pickup that was taken, and will return.
type Respawn struct {
	Pickup string
	Drop   Drop
	Timer  Timer
}
