package def

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Effect changes attributes, and while it lasts grants tags and abilities.
type Effect struct {
	ID string
	// Name, Description and Icon are for a client.
	Name, Description string
	Icon              *plain.Table
	// Duration is in seconds, and more than zero. It is nil for an instant effect, and may be [Infinite].
	Duration Magnitude
	// Period makes a lasting effect execute again and again, in place of modifying current values. It is in
	// seconds, and at least 0.001. Zero is none.
	Period float64
	// ComputedPeriod takes the place of Period, and is worked out on each application.
	ComputedPeriod Magnitude
	// Clock, unless empty, is a tag. The duration and the period then count the events with that tag, or one below it, that
	// reach the target, and not seconds.
	Clock string
	// ExecuteOnApply makes a periodic effect also execute when it is applied.
	ExecuteOnApply bool
	OnResume       ResumeRule
	Modifiers      []Modifier
	// Execute runs in each execution, after the modifiers.
	Execute func(*Execution) error
	// OnApply runs once a lasting effect is on its target, and OnStack after each later change of its stacks. OnRemove runs
	// once it is off, for the reason "expired" or "removed". A reload or a load runs none of them.
	OnApply, OnStack func(*Execution) error
	OnRemove         func(x *Execution, reason string) error

	// Tags describe the effect itself.
	Tags            []string
	GrantsTags      []string
	GrantsAbilities []AbilityGrant
	// Blocks refuses the start of abilities whose tags match.
	Blocks *tag.Requirement
	// RequiresToApply must hold on application, RequiresOngoing inhibits the effect while it fails,
	// and RemovedBy ends it once it holds. All three test the target's tags.
	RequiresToApply, RequiresOngoing, RemovedBy *tag.Requirement
	// RequiresOfSource must hold on application, for the source's tags: its last ones, if it is destroyed.
	RequiresOfSource *tag.Requirement
	// ImmuneTo refuses, and Removes ends, the effects whose Tags and GrantsTags match.
	ImmuneTo, Removes *tag.Requirement
	// Chance, from 0 to 1, is that of being applied. Nil means always.
	Chance Magnitude
	// Cues are tags under GameplayCue.
	Cues []string
	// Stacking is nil when applications are independent.
	Stacking *Stacking
}

// ResumeRule says what a periodic effect does when it stops being inhibited.
type ResumeRule uint8

// The ways to resume.
const (
	// KeepRhythm executes when it would have, had the effect never been inhibited.
	KeepRhythm ResumeRule = iota
	// RestartPeriod waits a whole period.
	RestartPeriod
	// ExecuteAndRestart executes at once, and then waits a whole period.
	ExecuteAndRestart
)

// Modifier is one change to one attribute.
type Modifier struct {
	Attribute string
	Operation Operation
	Magnitude Magnitude
	// Channel orders modifiers: each channel feeds the next higher one.
	Channel int
	// Strongest names a group of which only the modifier with the largest effect counts.
	Strongest string
	// When, unless nil, must hold on the target's tags for the modifier to count.
	When *tag.Requirement
}

// Operation is how a modifier enters the formula
//
//	((base + Σadd) × max(0, 1 + Σpercent/100) ÷ (1 + Σ(divide − 1)) × Πmultiply) + Σadd_final
type Operation uint8

// The operations. The newest Override replaces its channel's result.
const (
	Add Operation = iota
	Percent
	Divide
	Multiply
	AddFinal
	Override
)

// String returns the operation's name in Lua.
func (o Operation) String() string {
	return [...]string{"add", "percent", "divide", "multiply", "add_final", "override"}[o]
}

// Stacking merges repeated applications into one instance.
type Stacking struct {
	// BySource keeps an instance per source, and not one per target.
	BySource bool
	// Limit is the most stacks. Zero is no limit.
	Limit int
	// KeepDuration and KeepPeriod stop a new application from restarting those clocks.
	KeepDuration, KeepPeriod bool
	// Refresh says how a new application moves the end, unless KeepDuration is set.
	Refresh RefreshRule
	// ExecuteOnStack makes a periodic effect execute on each application that joins the stack.
	ExecuteOnStack bool
	Expire         Expiry
	// OverflowEffects are applied by each application at the limit.
	OverflowEffects []string
	// DenyOverflow refuses such an application, and ClearOnOverflow removes the stack.
	DenyOverflow, ClearOnOverflow bool
}

// RefreshRule says what a new application does to the end of the stack that it joins.
type RefreshRule uint8

// The ways to refresh.
const (
	// RefreshRestart starts the new duration, even if that brings the end nearer.
	RefreshRestart RefreshRule = iota
	// RefreshLongest keeps the later end.
	RefreshLongest
	// RefreshAdd adds the new duration to what remains.
	RefreshAdd
)

// Expiry says what a stack does when its duration is up.
type Expiry uint8

// The ways to expire.
const (
	// ExpireAll ends the effect.
	ExpireAll Expiry = iota
	// ExpireOne removes one stack, and starts the duration again for the rest.
	ExpireOne
	// ExpireRefresh starts the duration again, and removes nothing.
	ExpireRefresh
)

// Magnitude is a [Number], [Curve], [CallerValue], [Capture] or [Formula].
type Magnitude interface{ magnitude() }

// Number is a fixed magnitude.
type Number float64

// Infinite returns the duration of an effect that lasts until it is removed.
func Infinite() Magnitude { return Number(math.Inf(1)) }

// Curve gives a magnitude by level: linear between its keys, which ascend, and flat outside.
type Curve []CurveKey

// CurveKey is a point of a [Curve].
type CurveKey struct{ Level, Value float64 }

// CallerValue is a magnitude that whoever applies the effect sets. Without a default, it must be set.
type CallerValue struct {
	Name    string
	Default *float64
}

// Capture is the magnitude Coefficient × (value + Pre) + Post of an attribute's current value.
type Capture struct {
	Attribute string
	// FromTarget reads the target, and not the source.
	FromTarget bool
	// Snapshot reads the attribute once. Otherwise the magnitude follows it.
	Snapshot bool
	// Coefficient is 1 if nil.
	Coefficient *float64
	Pre, Post   float64
}

// Formula computes a magnitude on each application and each execution.
type Formula func(*Execution) (float64, error)

func (Number) magnitude()      {}
func (Curve) magnitude()       {}
func (CallerValue) magnitude() {}
func (Capture) magnitude()     {}
func (Formula) magnitude()     {}
