package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Grant grants an ability, or the ability set of that ID if there is no such ability. A set takes no
// level or input. The grant goes when the feature of by, if any, is turned off.
func (w *World) Grant(h def.Entity, grant def.AbilityGrant, by *def.Origin) (def.GrantHandle, error) {
	e, err := w.mutable(h)
	if err != nil {
		return def.GrantHandle{}, err
	}
	bundle, err := w.bundleFor(grant)
	if err != nil {
		return def.GrantHandle{}, err
	}
	serial, err := w.abilities.GrantBundle(&e.Actor, bundle, ability.Giver{By: by})
	return def.GrantHandle{Owner: h, Serial: serial}, err
}

func (w *World) bundleFor(grant def.AbilityGrant) (*ability.AbilitySet, error) {
	slot, err := w.tables.Abilities.Find(grant.Ability)
	if err != nil {
		set, unknown := w.tables.AbilitySets.Find(grant.Ability)
		if unknown != nil {
			return nil, err
		}
		if grant.Level != nil || grant.Input != "" {
			return nil, &def.Fault{Message: set.ID + " is an ability set, which takes no level or input", Hint: "put them in its definition"}
		}
		return set.Current, nil
	}
	rules := ability.GrantRules{Ability: slot, Level: grant.Level}
	if grant.Input != "" {
		rules.Input, err = w.content.Tags.Find(grant.Input)
	}
	return &ability.AbilitySet{Abilities: []ability.GrantRules{rules}}, cmp.Or(err, finite("a level", ability.Level(grant.Level)))
}

// Revoke takes back exactly what a Grant gave, and reports whether that was still in force.
func (w *World) Revoke(h def.GrantHandle) (bool, error) {
	err := w.changeable()
	e := w.entities.get(h.Owner)
	return err == nil && e != nil && w.abilities.RevokeBundle(&e.Actor, h.Serial), err
}

// Abilities returns the IDs of the abilities that an entity is granted, sorted.
func (w *World) Abilities(h def.Entity) ([]string, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	return e.Abilities(), nil
}

// Grants describes each grant of an ability to an entity, oldest first.
func (w *World) Grants(h def.Entity) (grants []def.AbilityGrant, err error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	for _, g := range e.Grants() {
		grants = append(grants, def.AbilityGrant{Ability: g.Slot.ID, Level: new(g.Level), Input: w.tables.Tags.Name(g.Input)})
	}
	return grants, nil
}

// AbilitiesOn returns the IDs of the abilities that a press of an input tag would try, in that order. Those that
// equipment shadows are left out.
func (w *World) AbilitiesOn(h def.Entity, input string) ([]string, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	id, err := w.content.Tags.FindKnown(input)
	if err != nil {
		return nil, err
	}
	return e.AbilitiesOn(id), nil
}

// ability finds an entity and an ability. The slot is empty if the ability's feature was turned off.
func (w *World) ability(h def.Entity, id string, changes bool) (*ability.Actor, *ability.Slot, error) {
	if changes {
		if err := w.changeable(); err != nil {
			return nil, nil, err
		}
	}
	e, err := w.find(h)
	if err != nil {
		return nil, nil, err
	}
	slot, err := w.tables.Abilities.FindKnown(id)
	return &e.Actor, slot, err
}

func undefined(slot *ability.Slot) []def.Refusal {
	return []def.Refusal{{Reason: "not_granted", Message: "no active feature defines " + slot.ID}}
}

// Activate starts an ability and runs it up to its first wait, or returns every reason why it cannot.
func (w *World) Activate(h def.Entity, id string, payload *plain.Table) ([]def.Refusal, error) {
	a, slot, err := w.ability(h, id, true)
	if err != nil {
		return nil, err
	}
	if slot.Current == nil {
		return undefined(slot), nil
	}
	return w.abilities.Activate(a, slot, payload)
}

// WhyNot returns the reasons that Activate would give, without starting anything.
func (w *World) WhyNot(h def.Entity, id string, payload *plain.Table) ([]def.Refusal, error) {
	a, slot, err := w.ability(h, id, false)
	if err != nil {
		return nil, err
	}
	if slot.Current == nil {
		return undefined(slot), nil
	}
	// A cue handler's question counts against the nesting of cues, or it could make gameplay hit its limit.
	if w.Cosmetic() {
		// An observer asks without the payload that a script may count on, so an error is no fault of the script's.
		defer func(muted bool) { w.journal.Muted = muted }(w.journal.Muted)
		w.journal.Muted = w.observing
		var refusals []def.Refusal
		err := w.cues.Cosmetically(func() { refusals = w.abilities.WhyNot(a, slot, payload) })
		return refusals, err
	}
	if err := w.abilities.Enter(); err != nil {
		return nil, err
	}
	defer w.abilities.Leave()
	return w.abilities.WhyNot(a, slot, payload), nil
}

// IsActive reports whether an entity is casting an ability.
func (w *World) IsActive(h def.Entity, id string) (bool, error) {
	a, slot, err := w.ability(h, id, false)
	return err == nil && a.IsActive(slot), err
}

// Cancel ends an entity's casts of an ability, unless it is uncancellable. It reports whether it ended any.
func (w *World) Cancel(h def.Entity, id string) (bool, error) {
	a, slot, err := w.ability(h, id, true)
	return err == nil && w.abilities.Cancel(a, slot), err
}

// Cooldown returns the seconds until an ability is off cooldown, and how many charges are left.
func (w *World) Cooldown(h def.Entity, id string) (seconds float64, charges int, err error) {
	a, slot, err := w.ability(h, id, false)
	if err == nil && slot.Current != nil {
		seconds, charges = w.abilities.Cooldown(a, slot)
	}
	return seconds, charges, err
}

// ResetCooldown returns all the charges of an ability.
func (w *World) ResetCooldown(h def.Entity, id string) error {
	a, slot, err := w.ability(h, id, true)
	if err == nil {
		w.abilities.ResetCooldown(a, slot)
	}
	return err
}
