package item

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// The slots of the definitions that this package runs.
type (
	Slot         = names.Slot[Rules]
	FragmentSlot = names.Slot[FragmentRules]
	PickupSlot   = names.Slot[PickupRules]
)

// Rules is a linked item.
type Rules struct {
	_ struct{} `snapshot:"fixed"`

	Def  *def.Item
	At   def.Origin
	Tags tag.Set
	// Slots holds the equipment slots in any one of which it is worn.
	Slots []string
	// Worn is what wearing it grants. Its last effect, if it has stats, adds them.
	Worn ability.AbilitySet
	// AffixEffects holds, by the name of an affix, what wearing an item with it applies.
	AffixEffects map[string][]AffixEffect
	// Uses holds the effects that using it applies.
	Uses      []ability.LoanRules
	Fragments []FragmentUse
}

func (r *Rules) maxStack() int { return max(1, r.Def.MaxStack) }

// stacksFor returns how many stacks some of the item make.
func (r *Rules) stacksFor(count int) int { return (max(0, count) + r.maxStack() - 1) / r.maxStack() }

// hasStat reports whether the item or one of its affixes has a range for a stat.
func (r *Rules) hasStat(name string) bool {
	stats := r.Def.Stats
	isNamed := func(r def.StatRange) bool { return r.Name == name }
	inAffix := func(a def.Affix) bool { return slices.ContainsFunc(a.Ranges, isNamed) }
	return stats != nil && (slices.ContainsFunc(stats.Ranges, isNamed) || slices.ContainsFunc(stats.Affixes, inAffix))
}

// AffixEffect is a linked effect of an affix.
type AffixEffect struct {
	Effect *ability.EffectSlot
	// Level is the item's if nil.
	Level *float64
}

// FragmentUse is a linked use of a fragment.
type FragmentUse struct {
	Fragment *FragmentSlot
	// Fields holds the fragment's defaults, with the item's overrides.
	Fields *plain.Table
}

// FragmentRules is a linked fragment.
type FragmentRules struct {
	Def *def.Fragment
	At  def.Origin
}

// PickupRules is a linked pickup. Effect, Item and Requires are nil where the definition has none.
type PickupRules struct {
	_ struct{} `snapshot:"fixed"`

	Def      *def.Pickup
	At       def.Origin
	Effect   *ability.EffectSlot
	Item     *Slot
	Requires *tag.Query
}

const (
	defaultRadius = 50
	defaultSpin   = 45 // degrees a second
)

func (r *PickupRules) radius() float64 {
	if r.Def.Radius == nil {
		return defaultRadius
	}
	return *r.Def.Radius
}

func (r *PickupRules) spin() float64 {
	if r.Def.Spin == nil {
		return defaultSpin
	}
	return *r.Def.Spin
}
