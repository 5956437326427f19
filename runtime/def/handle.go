package def

import "strconv"

// Entity is a handle to an entity of one world. It never comes to mean another entity. The zero value
// is no entity.
type Entity uint64

// ID returns the entity's serial number, which is never reused. Scripts, logs and JSON show this number.
func (e Entity) ID() uint64 { return uint64(e) >> 24 }

// Identity makes an entity plain data.
func (e Entity) Identity() (kind string, serial uint64) { return "entity", e.ID() }

// String returns "entity" and its ID.
func (e Entity) String() string { return "entity " + strconv.FormatUint(e.ID(), 10) }

// EffectHandle refers to one application of an effect.
type EffectHandle struct {
	Target Entity
	Serial uint64
}

// Identity makes the handle plain data.
func (h EffectHandle) Identity() (kind string, serial uint64) { return "effect", h.Serial }

// GrantHandle refers to one grant of an ability or an ability set.
type GrantHandle struct {
	Owner  Entity
	Serial uint64
}

// Identity makes the handle plain data.
func (h GrantHandle) Identity() (kind string, serial uint64) { return "grant", h.Serial }

// TaskHandle refers to a cast or another task. It never comes to mean a later one.
type TaskHandle uint64

// Identity makes the handle plain data.
func (h TaskHandle) Identity() (kind string, serial uint64) { return "task", uint64(h) >> 24 }

// BoxHandle refers to a box that was added in play. It never comes to mean a later one, and it outlasts a save.
type BoxHandle uint64

// Identity makes the handle plain data.
func (h BoxHandle) Identity() (kind string, serial uint64) { return "box", uint64(h) }
