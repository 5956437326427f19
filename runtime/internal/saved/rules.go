package saved

// Plan is what some entities were spawned as.
type Plan struct {
	Kind string
	// Pawn is that of a pawn, a projectile or a structure.
	Pawn *Pawn `cbor:",omitempty"`
	// Extra holds the tags that the spawn added, and Tags all of its spawn tags.
	Extra, Tags, Sets []string `cbor:",omitempty"`
}

// Pawn is a pawn's definition.
type Pawn struct {
	ID                                                   string
	Tags, Attributes, AbilitySets, Relationships, Inputs []string           `cbor:",omitempty"`
	Base                                                 map[string]float64 `cbor:",omitempty"`
	Camera                                               string             `cbor:",omitempty"`
	Components                                           []ComponentUse     `cbor:",omitempty"`
	Size                                                 Vec
	Eye                                                  *float64 `cbor:",omitempty"`
	Look                                                 Ref      `cbor:",omitempty"`
}

// ComponentUse is a component of a pawn.
type ComponentUse struct {
	ID     string
	Fields Ref `cbor:",omitempty"`
}

// EffectRules describes an effect's definition.
type EffectRules struct {
	ID        string
	Period    Micros     `cbor:",omitempty"`
	Tags      []string   `cbor:",omitempty"`
	Modifiers []Modifier `cbor:",omitempty"`
	// Measured is set if the duration is read from the world.
	Measured bool `cbor:",omitempty"`
	// MeasuredPeriod is that for a Period of -1, which each application works out.
	MeasuredPeriod bool `cbor:",omitempty"`
	// Clock is the tag of the events that its times count.
	Clock string `cbor:",omitempty"`
	// Numbers is a digest of the magnitudes, in which a function stands for its feature's fingerprint.
	Numbers uint64 `checksum:"-"`
}

// Modifier describes a modifier, and the attribute that it captures, if any.
type Modifier struct {
	Attribute, Operation string
	Channel              int32  `cbor:",omitempty"`
	Strongest, Captured  string `cbor:",omitempty"`
	FromTarget, Snapshot bool   `cbor:",omitempty"`
}

// PickupRules describes a pickup's definition.
type PickupRules struct {
	ID                                      string
	Radius, Spin, Amplitude, Rate, Lifetime float64
	Look                                    Ref `cbor:",omitempty"`
}

// StructureRules describes a structure's definition.
type StructureRules struct {
	ID                              string
	Type                            string `cbor:",omitempty"`
	Size                            Vec
	FreePlacement, Floating, Anchor bool     `cbor:",omitempty"`
	Steps                           uint8    `cbor:",omitempty"`
	Sockets                         []Socket `cbor:",omitempty"`
}

// Socket is a socket of a structure.
type Socket struct {
	Name, Type string
	Position   Vec
	Yaw        float64
}
