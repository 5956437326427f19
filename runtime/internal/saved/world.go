// Package saved is the format of a save: a world's state, with every definition by its name, and its file.
//
// The names of these fields are the keys in the file, so they never change. A new field takes a new Version, and
// its zero value must mean what older files meant. Any other change also takes a migration.
package saved

// World is a whole save.
type World struct {
	Experience    string
	With, Without []string          `cbor:",omitempty"`
	Vary          []string          `cbor:",omitempty"`
	Args          map[string]string `cbor:",omitempty"`
	Seed          uint64
	TickRate      uint16
	Tick          uint64
	Finished      bool `cbor:",omitempty"`
	Features      []Feature
	Counters      Counters
	Streams       map[string][]byte `cbor:",omitempty"`
	States        []State           `cbor:",omitempty"`
	// Entities are oldest first, so the first is the Game entity.
	Entities  []Entity
	Departed  []Departed `cbor:",omitempty"`
	Sightings []Sighting `cbor:",omitempty"`
	// Tasks are oldest first. Runs are the run actions that have begun.
	Tasks []Task `cbor:",omitempty"`
	Runs  []Run  `cbor:",omitempty"`
	// Input is what scripts gave for the next tick. Holding lists the entities that hold an input down, in the order in
	// which they began to.
	Input    []Input        `cbor:",omitempty"`
	Holding  []ID           `cbor:",omitempty"`
	Respawns []Respawn      `cbor:",omitempty"`
	Pity     map[string]int `cbor:",omitempty"`
	// Known holds, by kind, the names that were defined or once had been.
	Known map[string][]string `cbor:",omitempty"`
	// Sections holds, by name, the state of the subsystems that have no field here: see [Writer.Put].
	Sections map[string]any `cbor:",omitempty"`

	// The rest is shared by entities, which refer to it by a Ref. Definitions are described as far as is
	// needed to see what a later version changed, and to stand in for one that is gone.
	Plans      []Plan
	Effects    []EffectRules    `cbor:",omitempty"`
	Pickups    []PickupRules    `cbor:",omitempty"`
	Structures []StructureRules `cbor:",omitempty"`
	// Tables lists each table after the tables that it holds.
	Tables []Table `cbor:",omitempty"`
}

type (
	// ID is an entity's serial number, or zero.
	ID uint64
	// Serial numbers an effect, a grant, an item or a timer.
	Serial uint64
	// Micros is a time or a duration.
	Micros int64
	// Ref is a place in a list, counted from 1, or zero for none.
	Ref uint32
	// Vec is a position, a velocity or a size.
	Vec [3]float64
)

// Feature is a feature that was active.
type Feature struct {
	ID                   string
	Version, Fingerprint string `cbor:",omitempty" checksum:"-"`
	// SwitchedOff is for the checksum. The file tells it by the Fingerprint.
	SwitchedOff bool `cbor:"-"`
}

// Counters holds the last number of each kind that was handed out.
type Counters struct {
	Entities                                      ID
	Abilities, Items, SpawnPoints                 Serial
	EffectTimers, CooldownTimers, ComponentTimers Serial
}

// Timer is a deadline, and its place among the timers that share it.
type Timer struct {
	_     struct{} `cbor:",toarray"`
	At    Micros
	Order Serial
}

// State is a feature's `state` table, with the version and the defaults that it was declared with.
type State struct {
	Feature        string
	Version        int
	Data, Defaults Ref
}

// Table is plain data: the values of the keys 1, 2, 3…, and then the other keys and values in turn.
//
// A value is a bool, a float64, a string, a uint64 that is the Ref of a table, or a list: "vec3" and three
// numbers, or the kind of a handle and its parts.
type Table struct {
	_           struct{} `cbor:",toarray"`
	List, Pairs []any
}

// Task is what a task held. Its code cannot be stored.
type Task struct {
	Owner ID
	// Grant is set for a cast. Feature and Where say who started any other task, except that of a run action.
	Grant   Ref    `cbor:",omitempty"`
	Feature string `cbor:",omitempty"`
	Where   string `cbor:",omitempty" checksum:"-"`
	// HasStarter is set if it descends from something that a load starts again, such as a passive or a run action.
	HasStarter bool `cbor:"Lasting,omitempty"`
	// Data is what the body kept for its end.
	Data    Ref      `cbor:",omitempty"`
	Tags    []string `cbor:",omitempty"`
	Loans   []Serial `cbor:",omitempty"`
	Payload Ref      `cbor:",omitempty"`
	Event   string   `cbor:",omitempty"`
	Level   float64
}

// Run is the Nth run action of a definition. It is Busy if its task, or one that it started, was running.
type Run struct {
	Feature, Kind, ID string
	Nth               uint32
	Busy              bool `cbor:",omitempty"`
}

// Input is a command that waits for the next tick.
type Input struct {
	Kind       string
	Entity     ID
	Name       string `cbor:",omitempty"`
	Direction  Vec
	Yaw, Pitch float64
	Scale      float64 `cbor:",omitempty"`
	Payload    Ref     `cbor:",omitempty"`
}

// Departed is the last attributes of a destroyed entity that something still refers to. Age is how many
// have been destroyed since.
type Departed struct {
	Entity     ID
	Age        uint16
	Attributes map[string]float64
}

// Sighting is a destroyed entity as it was last seen. Its Age is in generations: 0, 1, or 2 for any more.
type Sighting struct {
	Entity           ID
	Player           ID `cbor:",omitempty"`
	Name, Definition string
	Position         Vec
	Tags             []string
	Attributes       map[string]float64 `cbor:",omitempty"`
	Age              uint8              `cbor:",omitempty"`
}
