package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Rules are definitions as the linker leaves them, with each name replaced by a slot or a tag's ID. They do not change: a
// reload puts new ones in the slots. In each, Def is what was declared and At is where.

// The slots of the definitions that this package runs.
type (
	// Attribute stands for an attribute's name. Its slot is filled while some active set declares it.
	Attribute  = *names.Slot[AttributeRules]
	SetSlot    = names.Slot[SetRules]
	EffectSlot = names.Slot[EffectRules]
	Slot       = names.Slot[Rules]
)

// SetRules is a linked attribute set.
type SetRules struct {
	_ struct{} `snapshot:"fixed"`

	Def        *def.AttributeSet
	At         def.Origin
	Attributes []AttributeRules
}

// AttributeRules is a linked attribute.
type AttributeRules struct {
	_ struct{} `snapshot:"fixed"`

	Def      *def.Attribute
	At       def.Origin
	Slot     Attribute
	Min, Max Bound
}

// Bound is a minimum or a maximum. It is the current value of Attribute, or Number if that is nil or the actor lacks it.
type Bound struct {
	Attribute Attribute
	Number    float64
}

// EffectRules is a linked effect.
type EffectRules struct {
	_ struct{} `snapshot:"fixed"`

	Def  *def.Effect
	Slot *EffectSlot
	At   def.Origin
	// Duration is nil for an instant effect, and Chance for a certain one.
	Duration, Chance *Magnitude
	// PeriodMicros is the period in microseconds, or zero if there is none. It is [Computed] if Period is set.
	PeriodMicros int64
	Modifiers    []Modifier
	// Identity holds the effect's own and granted tags, for immunity and removal to match.
	Identity        tag.Set
	GrantsTags      []tag.ID
	GrantsAbilities []GrantRules
	Cues            []tag.ID
	OverflowEffects []*EffectSlot
	// These are matched against the target's tags. A nil query means no such rule, here and below.
	RequiresToApply, RequiresOngoing, RemovedBy *tag.Query
	// Blocks is matched against the tags of abilities, and the other two against the Identity of effects.
	Blocks, ImmuneTo, Removes *tag.Query
	// RequiresOfSource is matched against the source's tags.
	RequiresOfSource *tag.Query
	// Period is nil unless each application works its period out.
	Period *Magnitude
	// Clock is the tag of the events that its times count, or zero for seconds: see counter.go.
	Clock tag.ID

	// fixedAmounts holds one for each modifier if all are plain numbers, for every application to share. Otherwise it is nil.
	fixedAmounts []amount
	// fixedTimes is set if every application of a lasting effect has the same, unless its terms say otherwise.
	fixedTimes times
	// hasConditions is set if it has a Chance or a RequiresOfSource.
	hasConditions bool
	// canStack is set if it has a stacking rule.
	canStack bool
	// hasSequel is set if an application is followed by removals, grants, hooks or cues.
	hasSequel bool
	// hasLiveCapture is set if any modifier is one.
	hasLiveCapture bool
	// hasWhen is set if the target's tags decide whether one of its lasting modifiers counts.
	hasWhen bool
	// hasHooks is set if it has an OnApply, an OnStack or an OnRemove.
	hasHooks bool
	// modifiedBits has the Bit of each attribute whose current value it modifies, so it is zero for a periodic effect.
	// Attributes may share a bit, so it only rules effects out.
	modifiedBits uint64
}

// Computed is the PeriodMicros of an effect whose instances each have their own.
const Computed = -1

// Prepare works out the unexported fields. It must follow once the others are set.
func (r *EffectRules) Prepare() {
	r.hasLiveCapture = slices.ContainsFunc(r.Modifiers, func(m Modifier) bool { return m.Magnitude.isLiveCapture() })
	r.hasWhen = !r.isPeriodic() && slices.ContainsFunc(r.Modifiers, func(m Modifier) bool { return m.When != nil })
	r.hasHooks = r.Def.OnApply != nil || r.Def.OnStack != nil || r.Def.OnRemove != nil

	r.hasConditions = r.Chance != nil || r.RequiresOfSource != nil
	r.canStack = r.Def.Stacking != nil
	r.hasSequel = r.hasHooks || r.RemovedBy != nil || r.Removes != nil || len(r.GrantsAbilities) > 0 || len(r.Cues) > 0

	r.fixedTimes = times{}
	if r.Duration != nil && r.Duration.Source == nil && r.PeriodMicros != Computed {
		r.fixedTimes = times{duration: r.lengthOf(r.Duration.Number), period: r.PeriodMicros}
	}

	for i := range r.Modifiers {
		m := &r.Modifiers[i]
		m.isPlain = m.Channel == 0 && m.Strongest == "" && m.When == nil
	}

	r.modifiedBits = 0
	if !r.isPeriodic() {
		for i := range r.Modifiers {
			r.modifiedBits |= r.Modifiers[i].Attribute.Bit
		}
	}

	r.fixedAmounts = nil
	varies := slices.ContainsFunc(r.Modifiers, func(m Modifier) bool { return m.Magnitude.Source != nil })
	if !varies {
		r.fixedAmounts = make([]amount, len(r.Modifiers))
		for i := range r.Modifiers {
			r.fixedAmounts[i].value = r.Modifiers[i].Magnitude.Number
		}
	}
}

func (r *EffectRules) isPeriodic() bool { return r.PeriodMicros != 0 }

// watchesTags reports whether a change of the target's tags can inhibit or end the effect, or switch one of its modifiers.
func (r *EffectRules) watchesTags() bool {
	return r.RequiresOngoing != nil || r.RemovedBy != nil || r.hasWhen
}

// Modifier is a linked modifier. How its fields act is in aggregate.go.
type Modifier struct {
	Attribute Attribute
	Operation def.Operation
	// isPlain is set if it has none of the next three.
	isPlain   bool
	Channel   int
	Strongest string
	When      *tag.Query
	Magnitude Magnitude
}

// Rules is a linked ability.
type Rules struct {
	_ struct{} `snapshot:"fixed"`

	Def                      *def.Ability
	At                       def.Origin
	Tags                     tag.Set
	GrantsTags, CooldownTags []tag.ID
	Cost                     []Cost
	Cooldown                 *Magnitude
	CooldownClock            tag.ID
	Triggers                 []Trigger
	Camera                   *camera.ModeSlot
	// A nil query means no such rule.
	Requires, InterruptedBy, Blocks, Cancels *tag.Query
}

// Cost is a linked cost.
type Cost struct {
	Attribute Attribute
	Amount    Magnitude
}

// Trigger is a linked trigger.
type Trigger struct {
	On       def.TriggerKind
	Tag      tag.ID
	Priority float64
}

// Relationship is a linked row of a relationship map. It adds to the rules of each ability that has the tag Ability.
type Relationship struct {
	Ability                   tag.ID
	Blocks, Cancels, Requires *tag.Query
}

// GrantRules is a linked grant of an ability. Level is nil where none was given.
type GrantRules struct {
	Ability *Slot
	Level   *float64
	Input   tag.ID
}

// LoanRules is a linked grant of an effect, which its giver will take back: see claim.go.
type LoanRules struct {
	Effect *EffectSlot
	Level  float64
}

// AbilitySet is a linked ability set.
type AbilitySet struct {
	_ struct{} `snapshot:"fixed"`

	Attributes []*SetSlot
	Abilities  []GrantRules
	Effects    []LoanRules
}

// Level returns a level that defaults to 1.
func Level(given *float64) float64 {
	if given == nil {
		return 1
	}
	return *given
}
