package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Gift is one thing that a pawn's definition or an action gives an entity. One of Grant, Loan,
// Component and Custom is set.
type Gift struct {
	_ struct{} `snapshot:"fixed"`

	At def.Origin
	// Grant is an ability, and Loan is an effect that stays for as long as the gift does.
	Grant     ability.GrantRules
	Loan      ability.LoanRules
	Component *component.Slot
	// Fields holds the component's defaults. In a plan, they include every adder's overrides.
	Fields *plain.Table
	Custom *def.Custom

	key giftKey
	// index is its position among the gifts of its plan.
	index int
	// overrides holds the fields that its giver sets on the component.
	overrides *plain.Table
}

// giftKey is the same for the same gift across reloads and saves.
type giftKey struct {
	// kind is "ability", "effect", "component" or "custom". Features share a component, so its feature is empty.
	kind, id, feature string
	// nth tells apart those that are otherwise alike.
	nth int
	// level and lasting are an effect's. If either changes, it is another gift.
	level   float64
	lasting bool
	// epoch is that of a custom action's feature, so that new code undoes the action and applies it again.
	epoch int
}

// subject returns the slot that the gift gives, or nil if that is no longer defined. A custom action is its own subject.
func (g *Gift) subject() any {
	switch {
	case g.Grant.Ability != nil && g.Grant.Ability.Staged != nil:
		return g.Grant.Ability
	case g.Loan.Effect != nil && g.Loan.Effect.Staged != nil:
		return g.Loan.Effect
	case g.Component != nil && g.Component.Staged != nil:
		return g.Component
	case g.Custom != nil:
		return g
	}
	return nil
}

// giver is what one action, or one pawn's definition, gives.
type giver struct {
	_ struct{} `snapshot:"fixed"`

	at def.Origin
	// to is what an entity's spawn tags must match. It is nil for a pawn's own giver.
	to       *tag.Query
	sets     []givenSet
	gifts    []Gift
	bindings []bindings
	widgets  []def.Widget
	screens  []*screen.Slot
	conceals Concealment
}

// givenSet is an attribute set, with the place to blame if it clashes with another.
type givenSet struct {
	slot *ability.SetSlot
	at   def.Origin
}

func (g *giver) addAbilitySet(p place, set ability.AbilitySet) {
	for _, slot := range set.Attributes {
		g.sets = append(g.sets, givenSet{slot: slot, at: p.Origin})
	}
	for _, grant := range set.Abilities {
		key := giftKey{kind: "ability", id: grant.Ability.ID, feature: p.Feature}
		g.gifts = append(g.gifts, Gift{At: p.Origin, Grant: grant, key: key})
	}
	for _, loan := range set.Effects {
		effect := read(p, loan.Effect)
		lasting := effect != nil && effect.Duration != nil
		key := giftKey{kind: "effect", id: loan.Effect.ID, feature: p.Feature, level: loan.Level, lasting: lasting}
		g.gifts = append(g.gifts, Gift{At: p.Origin, Loan: loan, key: key})
	}
}

func (g *giver) addNamedAbilitySets(p place, ids []string) {
	for i, id := range ids {
		at := p.entry(i)
		g.addAbilitySet(at, *findAndRead(at, &p.AbilitySets, id))
	}
}

func (g *giver) addComponents(p place, uses []def.ComponentUse) {
	for _, use := range uses {
		if slot := p.componentUse(use); slot.IsStaged() {
			key := giftKey{kind: "component", id: slot.ID}
			g.gifts = append(g.gifts, Gift{At: p.Origin, Component: slot, overrides: use.Fields, key: key})
		}
	}
}

// addCustom adds the nth custom action of a definition.
func (g *giver) addCustom(p place, action *def.Custom, nth int) {
	key := giftKey{kind: "custom", id: p.Kind + " " + p.ID, feature: p.Feature, nth: nth, epoch: p.next.Epochs[p.Feature]}
	g.gifts = append(g.gifts, Gift{At: p.Origin, Custom: action, key: key})
}
