package mirror

import (
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// abilityOf returns the ability that a widget shows now, or "" if its input starts none.
func (m *Mirror) abilityOf(w widget) string {
	if w.Input == "" {
		return w.Ability
	}
	candidates, _ := m.world.AbilitiesOn(w.of, w.Input)
	if len(candidates) == 0 {
		return ""
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	// Abilities that share an input usually take turns by their tags. One that must only wait still has its turn.
	outOfTurn := func(r def.Refusal) bool { return r.Reason != "cooldown" && r.Reason != "cost" && r.Reason != "active" }
	for _, id := range candidates {
		refusals, _ := m.world.WhyNot(w.of, id, nil)
		if !slices.ContainsFunc(refusals, outOfTurn) {
			return id
		}
	}
	return candidates[0]
}

// keysOf returns the player's keys that start the ability of a widget.
func (m *Mirror) keysOf(player def.Entity, w widget) (keys jsonl.List) {
	grants, _ := m.world.Grants(w.of)
	for _, b := range m.Bindings(player) {
		starts := func(g def.AbilityGrant) bool { return g.Ability == w.Ability && g.Input == b.Tag }
		if b.Key != "" && (strings.EqualFold(b.Tag, w.Input) || slices.ContainsFunc(grants, starts)) {
			keys = append(keys, b.Key)
		}
	}
	return keys
}

func (m *Mirror) cooldown(player def.Entity, w widget) jsonl.Object {
	ability := m.abilityOf(w)
	// An ability that is not defined has no charges, and is not active.
	seconds, charges, _ := m.world.Cooldown(w.of, ability)
	active, _ := m.world.IsActive(w.of, ability)
	readyAt := 0.0
	if math.IsInf(seconds, 1) {
		charges = 0
	} else if seconds > 0 {
		readyAt = round(m.world.Time() + seconds)
	}
	return jsonl.Object{"ability", ability, "ready_at", readyAt, "charges", charges, "active", active, "keys", m.keysOf(player, w)}
}

// target describes a crosshair widget. It names the entity under the crosshair only while its ability could start.
func (m *Mirror) target(player def.Entity, w widget) jsonl.Object {
	ability := m.abilityOf(w)
	fields := jsonl.Object{"ability", ability, "keys", m.keysOf(player, w)}
	hit, _, _ := m.world.Crosshair(w.of, w.Range)
	if hit.Entity == 0 {
		return fields
	}
	refusals, err := m.world.WhyNot(w.of, ability, nil)
	if err != nil || len(refusals) > 0 {
		return fields
	}
	return append(fields, "entity", hit.Entity)
}
