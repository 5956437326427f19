package def

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Application says how an effect is applied. The zero value will do.
type Application struct {
	// Source may be destroyed. Zero means the target.
	Source Entity
	// Level is 1 if nil.
	Level *float64
	// Values holds the numbers for [CallerValue] magnitudes.
	Values *plain.Table
	// Payload is passed to callbacks. Its "location" and "normal" reach the effect's cues.
	Payload *plain.Table
	// Item is the item behind it, if any.
	Item ItemHandle
	// By is who applies it. An infinite effect goes when that feature is turned off.
	By *Origin
	// Duration takes the place of a lasting effect's own, and may be infinite. Stacks is how many it adds, and zero means 1.
	Duration *float64
	Stacks   int
}

// Execution is what an effect's callbacks are given. It is valid until they return.
type Execution struct {
	Target, Source  Entity
	Effect          string
	Tags            []string
	Level           float64
	Stacks          int
	Values, Payload *plain.Table
	Item            ItemHandle
	// Handle is that of a lasting effect that is on its target, or has just left it. Otherwise it is zero.
	Handle EffectHandle
}

// ActiveEffect describes a lasting effect on an entity.
type ActiveEffect struct {
	Handle EffectHandle
	Effect string
	Source Entity
	Level  float64
	Stacks int
	// Remaining is the seconds, or the events of its clock, until it expires, and infinite if it never does.
	Remaining float64
	Inhibited bool
}

// EffectDetails is what an [ActiveEffect] leaves out. The caller must not change its lists and tables.
type EffectDetails struct {
	Effect string
	Source Entity
	Level  float64
	// Item is the stack that a lasting effect came of, if any.
	Item ItemHandle
	// Tags are the effect's own.
	Tags   []string
	Values *plain.Table
	// Duration is its whole length, from its last start, and may be infinite.
	Duration float64
	// Clock is the tag of the events that its times count, or empty for seconds.
	Clock string
	// Adjustments are the latest since its newest application began, oldest first.
	Adjustments []Adjustment
}

// EffectFilter picks among an entity's lasting effects. One must match each field that is set.
type EffectFilter struct {
	Effect string
	// Tags is matched against an effect's own and granted tags.
	Tags   *tag.Query
	Source Entity
}

// Adjustment is a change that a handler or a script made to a number of an effect or of a price.
type Adjustment struct {
	// What is "duration", "remaining", "level", "stacks", "cooldown", "values.NAME" or "cost.ATTRIBUTE".
	What     string
	From, To float64
	At       Origin
}

// String returns it as in "duration 4 → 2 by haste/feature.lua:12".
func (a Adjustment) String() string {
	by := cmp.Or(a.At.String(), "the host")
	return fmt.Sprintf("%s %s → %s by %s", a.What, adjusted(a.From), adjusted(a.To), by)
}

func adjusted(number float64) string {
	if math.IsInf(number, 1) {
		return "infinite"
	}
	return fmt.Sprintf("%.6g", number)
}
