package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// bundle is the record of one grant of an ability set: what it gave, to be taken back as a whole.
type bundle struct {
	serial uint64
	// feature is the one whose script granted it. It is empty for the host and for equipment.
	feature string
	sets    []*SetSlot
	grants  []*Grant
	// loans holds the serials of its effects, with zero for one that was refused.
	loans []uint64
}

// Giver is who grants a bundle: a script or the host, or else a piece of equipment with its stats.
type Giver struct {
	By   *def.Origin
	Item *def.ItemHandle
	// Values is copied for the caller values of each effect.
	Values *plain.Table
}

// Equal reports whether two ability sets grant the same.
func (b *AbilitySet) Equal(other *AbilitySet) bool {
	sameGrant := func(x, y GrantRules) bool {
		return x.Ability == y.Ability && x.Input == y.Input && Level(x.Level) == Level(y.Level)
	}
	return slices.Equal(b.Attributes, other.Attributes) &&
		slices.Equal(b.Effects, other.Effects) &&
		slices.EqualFunc(b.Abilities, other.Abilities, sameGrant)
}

// GrantBundle grants attribute sets, abilities and then effects, and returns a serial for RevokeBundle.
// After an error nothing is left granted.
func (s *System) GrantBundle(a *Actor, rules *AbilitySet, giver Giver) (uint64, error) {
	if err := a.CanHold(rules.Attributes); err != nil {
		return 0, err
	}
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()

	b := &bundle{serial: s.Serial(), feature: kernel.FeatureOf(giver.By), sets: rules.Attributes}
	err := s.fillBundle(a, b, rules, giver)
	a.own().bundles = append(a.bundles, b)
	if err != nil {
		s.RevokeBundle(a, b.serial)
		return 0, err
	}
	return b.serial, nil
}

// fillBundle grants the parts of an ability set up to the first error, and records them in a bundle.
func (s *System) fillBundle(a *Actor, b *bundle, rules *AbilitySet, giver Giver) error {
	if len(b.sets) > 0 {
		if err := s.ChangeSets(a, b.sets, nil, nil); err != nil {
			return err
		}
	}
	for _, r := range rules.Abilities {
		g := &Grant{Slot: r.Ability, Level: Level(r.Level), Input: r.Input, Item: giver.Item}
		b.grants = append(b.grants, g)
		s.Grant(a, g)
	}
	for _, r := range rules.Effects {
		app := Application{Level: r.Level, By: giver.By, Item: giver.Item, Values: giver.Values.Copy()}
		serial, _, err := s.Lend(a, r.Effect, &app)
		b.loans = append(b.loans, serial)
		if err != nil {
			return err
		}
	}
	return nil
}

// RevokeBundle takes back, in reverse, what GrantBundle gave. It reports whether that was in force.
func (s *System) RevokeBundle(a *Actor, serial uint64) bool {
	// The search starts at the newest, since those go first when a feature is turned off.
	i := len(a.bundles) - 1
	for i >= 0 && a.bundles[i].serial != serial {
		i--
	}
	if i < 0 {
		return false
	}
	b := a.bundles[i]
	a.bundles = slices.Delete(a.bundles, i, i+1)

	s.returnLoans(a, b.loans)
	for _, g := range slices.Backward(b.grants) {
		s.Revoke(g)
	}
	if len(b.sets) > 0 {
		err := s.ChangeSets(a, nil, b.sets, nil)
		s.Journal.Report(nil, "", err)
	}
	return true
}

// SetBundleLevel sets the level of each ability that GrantBundle gave. It reports whether that is in force.
func (a *Actor) SetBundleLevel(serial uint64, level float64) bool {
	b := a.findBundle(serial)
	if b == nil {
		return false
	}
	for _, g := range b.grants {
		g.Level = level
	}
	return true
}
