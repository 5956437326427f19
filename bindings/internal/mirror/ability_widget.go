package mirror

import (
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// abilityOf returns the ability that a widget shows now, or "" if its input starts none.
func (m *Mirror) abilityOf(w *widget) string {
	if w.Input == "" {
		return w.Ability
	}
	candidates, _ := m.world.AbilitiesOn(w.entity, w.Input)
	if len(candidates) == 0 {
		return ""
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	// Abilities that share an input usually take turns by their tags. One that must only wait still has its turn.
	outOfTurn := func(r def.Refusal) bool { return r.Reason != "cooldown" && r.Reason != "cost" && r.Reason != "active" }
	for _, id := range candidates {
		refusals, _ := m.world.WhyNot(w.entity, id, nil)
		if !slices.ContainsFunc(refusals, outOfTurn) {
			return id
		}
	}
	return candidates[0]
}

// keyFinder finds a player's keys, for one reading of its widgets.
type keyFinder struct {
	world    *runtime.World
	bindings []def.Binding
	// grants are those of the entity that was last asked about.
	entity def.Entity
	grants []def.AbilityGrant
}

// of returns the keys that start the ability of a widget.
func (k *keyFinder) of(w *widget) *[]string {
	if k.entity != w.entity {
		k.entity = w.entity
		k.grants, _ = k.world.Grants(w.entity)
	}
	inputs := make([]string, 0, 4)
	for _, g := range k.grants {
		if g.Ability == w.Ability {
			inputs = append(inputs, g.Input)
		}
	}
	if w.keys != nil && slices.Equal(inputs, w.inputs) {
		return w.keys
	}

	w.inputs = slices.Clone(inputs)
	w.keys = new([]string)
	for _, b := range k.bindings {
		if b.Key != "" && (strings.EqualFold(b.Tag, w.Input) || slices.Contains(inputs, b.Tag)) {
			*w.keys = append(*w.keys, b.Key)
		}
	}
	return w.keys
}

// fillCooldown gives a cooldown without an end no time and no charges.
func (m *Mirror) fillCooldown(described *protocol.Widget, w *widget) {
	ability := m.abilityOf(w)
	// An ability that is not defined has no charges, and is not active.
	seconds, charges, _ := m.world.Cooldown(w.entity, ability)
	active, _ := m.world.IsActive(w.entity, ability)
	readyAt := 0.0
	definition := m.ability(ability)
	switch {
	case math.IsInf(seconds, 1):
		charges = 0
	case seconds > 0 && definition.CooldownClock != "":
		described.Remaining = &seconds
		charges = 0
	case seconds > 0:
		readyAt = round(m.world.Time() + seconds)
	}
	described.Name = definition.Name
	described.Icon = icon(definition.Icon)
	described.Description = definition.Description
	described.Ability = &ability
	described.ReadyAt = &readyAt
	described.Charges = &charges
	described.Active = &active
}

// fillCrosshair names the entity under the crosshair only while the widget's ability could start.
func (m *Mirror) fillCrosshair(described *protocol.Widget, feed *Feed, w *widget) {
	ability := m.abilityOf(w)
	described.Ability = &ability
	hit, _, _ := m.world.Crosshair(w.entity, w.Range)
	if hit.Entity == 0 || !feed.mayName(hit.Entity) {
		return
	}
	refusals, err := m.world.WhyNot(w.entity, ability, nil)
	if err == nil && len(refusals) == 0 {
		described.Entity = hit.Entity
	}
}
