package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Gift is one thing that a pawn's definition or an action gives an entity. One of Grant, Loan,
// Component and Custom is set.
type Gift struct {
	At        def.Origin
	Grant     ability.GrantRules
	Loan      ability.LoanRules
	Component *component.Slot
	// Fields holds the component's defaults. In a plan, they include every adder's overrides.
	Fields *plain.Table
	Custom *def.Custom

	key       giftKey
	place     int // among the gifts of its plan
	overrides *plain.Table
}

// giftKey is the same for the same gift across reloads and saves.
type giftKey struct {
	kind, id, feature string
	nth               int // among those that are otherwise alike
	level             float64
	lasting           bool
	epoch             int
}

// subject returns the slot that the gift gives, if it is still defined, and otherwise nil.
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
	at       def.Origin
	to       *tag.Query
	sets     []givenSet
	gifts    []Gift
	bindings []bindings
	widgets  []def.Widget
}

type givenSet struct {
	slot *ability.SetSlot
	at   def.Origin
}

func (g *giver) addBundle(p place, b ability.AbilitySet) {
	for _, slot := range b.Attributes {
		g.sets = append(g.sets, givenSet{slot, p.Origin})
	}
	for _, r := range b.Abilities {
		g.gifts = append(g.gifts, Gift{At: p.Origin, Grant: r, key: giftKey{kind: "ability", id: r.Ability.ID, feature: p.Feature}})
	}
	for _, r := range b.Effects {
		lasting := read(p, r.Effect) != nil && r.Effect.Staged.Duration != nil
		key := giftKey{kind: "effect", id: r.Effect.ID, feature: p.Feature, level: r.Level, lasting: lasting}
		g.gifts = append(g.gifts, Gift{At: p.Origin, Loan: r, key: key})
	}
}

func (g *giver) addAbilitySets(p place, ids []string) {
	for i, id := range ids {
		g.addBundle(p.entry(i), *staged(p.entry(i), &p.AbilitySets, id))
	}
}

func (g *giver) addComponents(p place, uses []def.ComponentUse) {
	for _, use := range uses {
		if slot := p.componentUse(use); slot.Staged != nil {
			g.gifts = append(g.gifts, Gift{At: p.Origin, Component: slot, overrides: use.Fields, key: giftKey{kind: "component", id: slot.ID}})
		}
	}
}
