package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Grant grants an ability, or the ability set of that ID if there is no such ability. A set takes no
// level or input. The grant goes when the feature of by, if any, is turned off.
func (w *World) Grant(h def.Entity, grant def.AbilityGrant, by *def.Origin) (def.GrantHandle, error) {
	e, err := w.mutable(h)
	if err != nil {
		return def.GrantHandle{}, err
	}
	set, err := w.abilitySetFor(grant)
	if err != nil {
		return def.GrantHandle{}, err
	}
	serial, err := w.abilities.GrantBundle(&e.Actor, set, ability.Giver{By: by})
	return def.GrantHandle{Owner: h, Serial: serial}, err
}

// abilitySetFor returns the set that a grant names, or a set of the one ability that it names.
func (w *World) abilitySetFor(grant def.AbilityGrant) (*ability.AbilitySet, error) {
	slot, err := w.tables.Abilities.Find(grant.Ability)
	if err != nil {
		if !w.tables.AbilitySets.Has(grant.Ability) {
			return nil, err
		}
		if grant.Level != nil || grant.Input != "" {
			return nil, &def.Fault{
				Message: grant.Ability + " is an ability set, which takes no level or input",
				Hint:    "put them in its definition",
			}
		}
		return w.tables.AbilitySets.Slot(grant.Ability).Current, nil
	}

	rules := ability.GrantRules{Ability: slot, Level: grant.Level}
	if grant.Input != "" {
		rules.Input, err = w.kernel.Declared.Find(grant.Input)
	}
	err = cmp.Or(err, valid.Finite("a level", ability.Level(grant.Level)))
	return &ability.AbilitySet{Abilities: []ability.GrantRules{rules}}, err
}

// Revoke takes back exactly what a Grant gave, and reports whether that was still in force.
func (w *World) Revoke(h def.GrantHandle) (bool, error) {
	if err := w.changeable(); err != nil {
		return false, err
	}
	e := w.entities.Get(h.Owner)
	if e == nil {
		return false, nil
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return w.abilities.RevokeBundle(&e.Actor, h.Serial), nil
}

// Abilities returns the IDs of the abilities that an entity is granted, sorted.
func (w *World) Abilities(h def.Entity) ([]string, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	return e.Abilities(), nil
}

// Grants describes each grant of an ability to an entity, oldest first.
func (w *World) Grants(h def.Entity) (grants []def.AbilityGrant, err error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	for _, g := range e.Grants() {
		grants = append(grants, def.AbilityGrant{Ability: g.Slot.ID, Level: new(g.Level), Input: w.kernel.Tags.Name(g.Input)})
	}
	return grants, nil
}

// AbilitiesOn returns the IDs of the abilities that a press of an input tag would try, in that order. Those that
// equipment shadows are left out.
func (w *World) AbilitiesOn(h def.Entity, input string) ([]string, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	id, err := w.kernel.Declared.FindKnown(input)
	if err != nil {
		return nil, err
	}
	return e.AbilitiesOn(id), nil
}

// findAbility finds an entity to read and an ability. The slot is empty if the ability's feature was turned off.
func (w *World) findAbility(h def.Entity, id string) (*ability.Actor, *ability.Slot, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, nil, err
	}
	slot, err := w.tables.Abilities.FindKnown(id)
	return &e.Actor, slot, err
}

// mutableAbility is findAbility for an entity to change.
func (w *World) mutableAbility(h def.Entity, id string) (*ability.Actor, *ability.Slot, error) {
	e, err := w.mutable(h)
	if err != nil {
		return nil, nil, err
	}
	slot, err := w.tables.Abilities.FindKnown(id)
	return &e.Actor, slot, err
}

func refuseUndefined(slot *ability.Slot) []def.Refusal {
	return []def.Refusal{{Reason: "not_granted", Message: "no active feature defines " + slot.ID}}
}

// Activate starts an ability and runs it up to its first wait, or returns every reason why it cannot.
func (w *World) Activate(h def.Entity, id string, payload *plain.Table) ([]def.Refusal, error) {
	a, slot, err := w.mutableAbility(h, id)
	if err != nil {
		return nil, err
	}
	if slot.Current == nil {
		return refuseUndefined(slot), nil
	}
	return w.abilities.Activate(a, slot, payload)
}

// WhyNot returns the reasons that Activate would give, without starting anything.
func (w *World) WhyNot(h def.Entity, id string, payload *plain.Table) ([]def.Refusal, error) {
	a, slot, err := w.findAbility(h, id)
	if err != nil {
		return nil, err
	}
	if slot.Current == nil {
		return refuseUndefined(slot), nil
	}
	if w.Cosmetic() {
		return w.whyNotCosmetically(a, slot, payload)
	}
	if err := w.kernel.Enter(); err != nil {
		return nil, err
	}
	defer w.kernel.Leave()
	return w.abilities.WhyNot(a, slot, payload), nil
}

// whyNotCosmetically counts a cue handler's question against the nesting of cues, or it could make gameplay hit its limit.
func (w *World) whyNotCosmetically(a *ability.Actor, slot *ability.Slot, payload *plain.Table) (refusals []def.Refusal, err error) {
	// An observer asks without the payload that a script may count on, so an error is no fault of the script's.
	journal := &w.kernel.Journal
	wasMuted := journal.Muted
	journal.Muted = w.observing
	defer func() { journal.Muted = wasMuted }()
	err = w.kernel.Cosmetically(func() { refusals = w.abilities.WhyNot(a, slot, payload) })
	return refusals, err
}

// IsActive reports whether an entity is casting an ability.
func (w *World) IsActive(h def.Entity, id string) (bool, error) {
	a, slot, err := w.findAbility(h, id)
	if err != nil {
		return false, err
	}
	return a.IsActive(slot), nil
}

// Cancel ends an entity's casts of an ability, unless it is uncancellable. It reports whether it ended any.
func (w *World) Cancel(h def.Entity, id string) (bool, error) {
	a, slot, err := w.mutableAbility(h, id)
	if err != nil {
		return false, err
	}
	return w.abilities.Cancel(a, slot), nil
}

// Cooldown returns the seconds until an ability is off cooldown, and how many charges are left.
func (w *World) Cooldown(h def.Entity, id string) (seconds float64, charges int, err error) {
	a, slot, err := w.findAbility(h, id)
	if err != nil || slot.Current == nil {
		return 0, 0, err
	}
	seconds, charges = w.abilities.Cooldown(a, slot)
	return seconds, charges, nil
}

// ResetCooldown returns all the charges of an ability.
func (w *World) ResetCooldown(h def.Entity, id string) error {
	a, slot, err := w.mutableAbility(h, id)
	if err != nil {
		return err
	}
	w.abilities.ResetCooldown(a, slot)
	return nil
}
