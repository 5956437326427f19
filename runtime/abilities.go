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

// SetGrantLevel sets the level of each ability that a Grant gave, and reports whether that is still in force. A cast in
// progress keeps its level.
func (w *World) SetGrantLevel(h def.GrantHandle, level float64) (bool, error) {
	a, err := w.changeableActor(h.Owner, valid.Finite("a level", level))
	if a == nil {
		return false, err
	}
	return a.SetBundleLevel(h.Serial, level), nil
}

// AbilityLevel returns the level at which an entity would start an ability, if it is granted that.
func (w *World) AbilityLevel(h def.Entity, id string) (level float64, granted bool, err error) {
	a, slot, err := w.findAbility(h, id)
	if err != nil {
		return 0, false, err
	}
	level, granted = a.LevelOf(slot)
	return level, granted, nil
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
func (w *World) WhyNot(h def.Entity, id string, payload *plain.Table) (refusals []def.Refusal, err error) {
	a, slot, err := w.findAbility(h, id)
	if err != nil {
		return nil, err
	}
	if slot.Current == nil {
		return refuseUndefined(slot), nil
	}
	err = w.ask(func() { refusals = w.abilities.WhyNot(a, slot, payload) })
	return refusals, err
}

// Price returns what a start of an ability without a payload would take now, and the changes that handlers have made to
// that. The price is nil if it cannot be worked out.
func (w *World) Price(h def.Entity, id string) (price *def.Price, changes []def.Adjustment, err error) {
	a, slot, err := w.findAbility(h, id)
	if err != nil || slot.Current == nil {
		return nil, nil, err
	}
	err = w.ask(func() { price, changes = w.abilities.Price(a, slot) })
	return price, changes, err
}

// ask puts a question that runs scripts. A cue handler's counts against the nesting of cues, or it could make gameplay hit
// its limit.
func (w *World) ask(question func()) error {
	if !w.Cosmetic() {
		if err := w.kernel.Enter(); err != nil {
			return err
		}
		defer w.kernel.Leave()
		question()
		return nil
	}

	// An observer asks without the payload that a script may count on, so an error is no fault of the script's.
	journal := &w.kernel.Journal
	wasMuted := journal.Muted
	journal.Muted = w.observing
	defer func() { journal.Muted = wasMuted }()
	return w.kernel.Cosmetically(question)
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

// Cooldown returns the seconds, or the events of its clock, until an ability is off cooldown, and how many charges are left.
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

// AdjustCooldown adds to the time until an ability's next charge returns. If that leaves none, that one charge returns at
// once. With every charge there, it does nothing. WhyNot tells who did it, which may be nil.
func (w *World) AdjustCooldown(h def.Entity, id string, seconds float64, by *def.Origin) error {
	a, slot, err := w.mutableAbility(h, id)
	if err := cmp.Or(err, ability.CheckLength("the time", seconds)); err != nil {
		return err
	}
	w.abilities.AdjustCooldown(a, slot, seconds, by)
	return nil
}
