package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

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
	Def        *def.AttributeSet
	At         def.Origin
	Attributes []AttributeRules
}

// AttributeRules is a linked attribute.
type AttributeRules struct {
	Def      *def.Attribute
	At       def.Origin
	Slot     Attribute
	Min, Max Bound
}

// Bound is an attribute's current value, or Number if the actor has no such attribute.
type Bound struct {
	Attribute Attribute
	Number    float64
}

// EffectRules is a linked effect.
type EffectRules struct {
	Def  *def.Effect
	Slot *EffectSlot
	At   def.Origin
	// Duration is nil for an instant effect, and Chance for a certain one.
	Duration, Chance *Magnitude
	// PeriodMicros is the period in microseconds.
	PeriodMicros int64
	Modifiers    []Modifier
	// Identity holds the effect's own and granted tags, for immunity and removal to match.
	Identity        tag.Set
	GrantsTags      []tag.ID
	GrantsAbilities []GrantRules
	Cues            []tag.ID
	OverflowEffects []*EffectSlot
	// A nil query means no such rule.
	RequiresToApply, RequiresOngoing, RemovedBy, Blocks, ImmuneTo, Removes *tag.Query

	// fixed holds the amounts if they are the same for every application, and follows is set if any is a live capture.
	fixed   []amount
	follows bool
	// lasting has the Bit of each attribute that it modifies for as long as it lasts.
	lasting uint64
}

// Prepare must follow once the other fields are set.
func (r *EffectRules) Prepare() {
	r.fixed, r.follows = nil, slices.ContainsFunc(r.Modifiers, func(m Modifier) bool { return m.Magnitude.live() })
	r.lasting = 0
	for i := 0; r.PeriodMicros == 0 && i < len(r.Modifiers); i++ {
		r.lasting |= r.Modifiers[i].Attribute.Bit
	}
	if !slices.ContainsFunc(r.Modifiers, func(m Modifier) bool { return m.Magnitude.Source != nil }) {
		r.fixed = make([]amount, len(r.Modifiers))
		for i := range r.Modifiers {
			r.fixed[i].value = r.Modifiers[i].Magnitude.Number
		}
	}
}

func (r *EffectRules) conditional() bool { return r.RequiresOngoing != nil || r.RemovedBy != nil }

// Modifier is a linked modifier.
type Modifier struct {
	Attribute Attribute
	Operation def.Operation
	Channel   int
	Strongest string
	Magnitude Magnitude
}

// Rules is a linked ability.
type Rules struct {
	Def                      *def.Ability
	At                       def.Origin
	Tags                     tag.Set
	GrantsTags, CooldownTags []tag.ID
	Cost                     []Cost
	Cooldown                 *Magnitude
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

// Relationship is a linked row of a relationship map.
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

// LoanRules is a linked grant of an effect.
type LoanRules struct {
	Effect *EffectSlot
	Level  float64
}

// AbilitySet is a linked ability set.
type AbilitySet struct {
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
