// Package kernel holds what all the subsystems of a world share: time and timers, events, random streams, serial
// numbers, the count of work, and the guards around callbacks. It knows none of the subsystems, apart from the hooks
// that each must have: start with [Subsystem].
package kernel

import (
	"fmt"
	"math/rand/v2"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/journal"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Kernel is the shared part of one world. Subsystems embed a pointer to it.
type Kernel struct {
	Clock   clock.Clock
	Journal journal.Journal
	Streams stream.Set
	// CosmeticStream is for cue handlers, so that they shift no roll of the game.
	CosmeticStream *rand.PCG
	// Work counts what features set off.
	Work work.Meter

	// Timers holds executions, expiries, waits and named timers. It is the wheel for a new subsystem to use.
	Timers *clock.Wheel
	// Cooldowns fire before input is read, so that a press on the tick a cooldown ends is accepted.
	Cooldowns *clock.Wheel
	// ComponentTimers fire after Timers, so that a component sees what they did.
	ComponentTimers *clock.Wheel

	// Tags holds every tag that was ever declared.
	Tags *tag.Registry
	Content
	Swap Swap

	// Exists reports whether an entity has not been destroyed.
	Exists func(def.Entity) bool
	// Subsystems are in the order of [Register].
	Subsystems []Subsystem

	entityMaps []interface{ Delete(def.Entity) }
	serial     uint64
	listeners  listeners
	nesting
	// A copy may be made between the ticks of a Step, and is in none.
	panics `snapshot:"-"`
}

// Content is what every subsystem may need of the features in force. Each swap replaces it.
type Content struct {
	// Features are in the order of activation.
	Features []*def.Feature
	// Ranks holds each active feature's place in that order, counted from 1.
	Ranks map[string]int
	// Declared is the tags that they declare.
	Declared *names.Tags
	// Experience has all that it inherits. It is the zero value if the world has none.
	Experience *def.Experience
	// Map is the experience's, or nil.
	Map *def.Map
}

// Swap describes the swap or load that is under way. It is the zero value at other times.
type Swap struct {
	// KeepsDormant is set in a reload. What is missing from the new files may be so by mistake, so the values that
	// entities lose are kept until it returns.
	KeepsDormant bool
	// Drops is set if an ability or an effect that entities hold may have no next definition.
	Drops bool
	// Restores is set in a reload and in a load, which stand for no happening in the game.
	Restores bool
	// Loads is set in a load.
	Loads bool
	// LastSerial is the latest that was given before it began.
	LastSerial uint64
}

// Restoring reports whether what happens now is the doing of a reload or a load itself, and not of a script that it runs.
// The handlers of effects and entities do not hear of that.
func (k *Kernel) Restoring() bool { return k.Swap.Restores && k.callbacks == 0 }

// New returns a kernel at tick 0.
func New(tags *tag.Registry, seed uint64, tickRate int) *Kernel {
	k := &Kernel{Tags: tags, CosmeticStream: stream.Derive(seed, cosmeticStream)}
	k.Clock.Rate = int64(tickRate)
	k.Journal.Clock = &k.Clock
	k.Streams.Seed = seed
	k.Timers = clock.NewWheel(&k.Clock)
	k.Cooldowns = clock.NewWheel(&k.Clock)
	k.ComponentTimers = clock.NewWheel(&k.Clock)
	return k
}

const cosmeticStream = "cosmetic"

// Reseed starts every random stream afresh from a seed. It works in place, since scripts hold the streams.
func (k *Kernel) Reseed(seed uint64) {
	*k.CosmeticStream = *stream.Derive(seed, cosmeticStream)
	k.Streams.Reseed(seed)
}

// Serial returns a number that no other effect, grant, task or wait of this world has. Later ones are larger.
func (k *Kernel) Serial() uint64 {
	k.serial++
	return k.serial
}

// LastSerial returns the latest result of [Kernel.Serial], to tell what was made after now.
func (k *Kernel) LastSerial() uint64 { return k.serial }

// IsActive reports whether a feature is in force.
func (c *Content) IsActive(feature string) bool { return c.Ranks[feature] != 0 }

// Fingerprint returns what identifies the code of an active feature, or "" for any other.
func (c *Content) Fingerprint(feature string) string {
	if !c.IsActive(feature) {
		return ""
	}
	return c.Features[c.Ranks[feature]-1].Fingerprint
}

// Log adds a line of the world's own to the events. The level is "info" or "warn".
func (k *Kernel) Log(level, format string, args ...any) {
	k.Journal.Emit(event.Event{Kind: event.Log, Name: level, Text: fmt.Sprintf(format, args...), Detail: &event.LogDetail{}})
}

// Report reports an error, unless it is nil, as a fault that belongs to no definition.
func (k *Kernel) Report(err error) { k.Journal.Report(nil, "", err) }

// KeepForGood charges the running feature for memory that nothing gives back.
func (k *Kernel) KeepForGood(bytes int64) {
	if account := k.Work.Current(); account != nil {
		account.Bytes += bytes
	}
}

// FeatureOf returns the feature that answers for an origin. The host, whose origin is nil, has the name "".
func FeatureOf(by *def.Origin) string {
	if by == nil {
		return ""
	}
	return by.Feature
}
