package saved

// Entity is one entity.
type Entity struct {
	ID   ID
	Name string
	// Plan refers to World.Plans.
	Plan Ref
	// Pawn and Guest are set only for a player. Account, SecretHash and Away are set only for a guest.
	Pawn                ID     `cbor:",omitempty"`
	Guest               bool   `cbor:",omitempty"`
	Account, SecretHash string `cbor:",omitempty"`
	Away                bool   `cbor:",omitempty"`
	// Revision is that of a guest's stored profile.
	Revision uint64 `cbor:",omitempty" checksum:"-"`

	Body   *Body `cbor:",omitempty"`
	Actor  Actor
	Gifts  []Gift  `cbor:",omitempty"`
	Bag    *Bag    `cbor:",omitempty"`
	Pickup *Pickup `cbor:",omitempty"`
	Piece  *Piece  `cbor:",omitempty"`
	// Dormant holds the components that had no definition.
	Dormant []Component  `cbor:",omitempty"`
	Timers  []NamedTimer `cbor:",omitempty"`

	Keys []Key `cbor:",omitempty"`
	// BuildYaw is a builder's free yaw, if it has ever turned one.
	BuildYaw     *float64           `cbor:",omitempty"`
	Cameras      []Camera           `cbor:",omitempty" checksum:"-"`
	CameraScales map[string]float64 `cbor:",omitempty" checksum:"-"`
}

// Body is a pose and its motion.
type Body struct {
	Position, Velocity, Steer Vec
	Yaw, Pitch                float64
	Born                      Micros
	Grounded, Shoved, Awake   bool `cbor:",omitempty"`
}

// Key is a key that is down, and the input tags that it pressed.
type Key struct {
	Key  string
	Tags []string
}

// Camera is a camera mode, and the feature that pushed it.
type Camera struct{ Mode, By string }

// NamedTimer is a timer that a feature started.
type NamedTimer struct {
	Feature, Name, Event string
	Payload              Ref `cbor:",omitempty"`
	Timer                Timer
	Dormant              bool `cbor:",omitempty"`
}

// Gift is what a plan gave an entity: an "ability", an "effect", a "component" or a "custom" action.
type Gift struct {
	Kind, ID string
	// Feature is the one that gave it, and Nth tells apart gifts that are otherwise the same. Level and Lasting are
	// set for an effect, which is Lasting unless it is instant.
	Feature string  `cbor:",omitempty"`
	Nth     uint32  `cbor:",omitempty"`
	Level   float64 `cbor:",omitempty"`
	Lasting bool    `cbor:",omitempty"`

	// Grant, Loan and Component are what the gift became, for an ability, an effect and a component.
	Grant     Ref        `cbor:",omitempty"`
	Loan      Serial     `cbor:",omitempty"`
	Component *Component `cbor:",omitempty"`
	// Busy is set if a task that a custom action started was running.
	Busy bool `cbor:",omitempty"`
}

// Component is a component on an entity.
type Component struct {
	ID               string
	Fields, Defaults Ref
	// Every is the time between its ticks, or -1 if it has none. Last is when it was added or last due.
	Every, Last Micros
	Rank        Serial
	// Removed is set for a dormant one whose on_remove has run.
	Removed bool `cbor:",omitempty"`
}

// Actor is what the ability system knows of an entity.
type Actor struct {
	Tags []Tag `cbor:",omitempty"`
	Sets []Set `cbor:",omitempty"`
	// Attributes include those that are dormant.
	Attributes []Attribute `cbor:",omitempty"`
	Effects    []Effect    `cbor:",omitempty"`
	Grants     []Grant     `cbor:",omitempty"`
	Bundles    []Bundle    `cbor:",omitempty"`
	Cooldowns  []Cooldown  `cbor:",omitempty"`
	// Captors are the effects that follow its attributes, in the order in which they hear of a change.
	Captors []Serial `cbor:",omitempty"`
	Held    []string `cbor:",omitempty"`
}

// Tag is a tag that no effect or ability gave. By is the feature that added it, and Spawn is set if it came with the
// entity's spawn.
type Tag struct {
	Name  string
	Count uint32
	By    string `cbor:",omitempty"`
	Spawn bool   `cbor:",omitempty"`
}

// Set is an attribute set, and how many gave it.
type Set struct {
	ID     string
	Givers uint32
}

// Attribute is an attribute. Default is what its base began at.
type Attribute struct {
	_                      struct{} `cbor:",toarray"`
	Name                   string
	Base, Current, Default float64
}

// Effect is an active effect. Its Rules refer to World.Effects.
type Effect struct {
	Rules           Ref
	Serial          Serial
	Source          ID
	Level           float64
	Stacks          uint32
	Values, Payload Ref    `cbor:",omitempty"`
	By              string `cbor:",omitempty"`
	Item            *Item  `cbor:",omitempty"`
	// Amounts holds each modifier's magnitude, and the attribute that it last read.
	Amounts [][2]float64 `cbor:",omitempty"`
	Start   Micros
	// An effect without an Expiry is infinite.
	Expiry, Pulse *Timer  `cbor:",omitempty"`
	Inhibited     bool    `cbor:",omitempty"`
	Grants        []Ref   `cbor:",omitempty"`
	Loans         int32   `cbor:",omitempty"`
	Claims        []Claim `cbor:",omitempty"`
	// NewestDuration is that of the newest application alone, if earlier ones have a say in the Expiry.
	NewestDuration Micros `cbor:",omitempty"`
	// Earlier is how long before time zero an imported effect had its Start.
	Earlier Micros `cbor:",omitempty"`
	// Count is the time on its own clock, if it counts events. Its Start and its timers then go by that.
	Count Micros `cbor:",omitempty"`
	// Period is set if its rules leave that to each application.
	Period Micros `cbor:",omitempty"`
	// KeepsDuration and KeepsPeriod are set if a script has had a say in that length.
	KeepsDuration, KeepsPeriod bool `cbor:",omitempty"`
	// Swayed has a bit for each number that a handler or a handle has changed: 1 level, 2 stacks, 4 values, 8 the end.
	Swayed      uint8        `cbor:",omitempty"`
	Data        Ref          `cbor:",omitempty"`
	LargeLoans  []LargeLoan  `cbor:",omitempty"`
	Adjustments []Adjustment `cbor:",omitempty" checksum:"-"`
}

// LargeLoan is a loan of several stacks, which its giver knows by a serial of its own.
type LargeLoan struct {
	Serial Serial
	Stacks uint32
}

// Adjustment is a change that a handler or a script made to a number, and where that was declared.
type Adjustment struct {
	What                    string
	From, To                float64
	Feature, Kind, ID, Path string `cbor:",omitempty"`
}

// Claim is the stacks that one feature's scripts applied.
type Claim struct {
	Feature string
	Stacks  uint32
}

// Grant is a grant of an ability. It is Busy if the ability was running, and is of a kind that starts again.
type Grant struct {
	Ability       string
	Level         float64
	Input         string `cbor:",omitempty"`
	Item          *Item  `cbor:",omitempty"`
	Started, Busy bool   `cbor:",omitempty"`
}

// Bundle is what one call granted, and can take back together.
type Bundle struct {
	Serial  Serial
	Feature string   `cbor:",omitempty"`
	Sets    []string `cbor:",omitempty"`
	Grants  []Ref    `cbor:",omitempty"`
	Loans   []Serial `cbor:",omitempty"`
}

// Cooldown is the spent charges of an ability.
type Cooldown struct {
	Ability string
	Spent   uint32
	Length  Micros
	Timer   Timer
	// Clock is the tag of the events that it counts, if it does, and Count the time on that clock.
	Clock       string       `cbor:",omitempty"`
	Count       Micros       `cbor:",omitempty"`
	Adjustments []Adjustment `cbor:",omitempty" checksum:"-"`
}
