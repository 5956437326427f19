package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// bundle is what one call granted, to be taken back as a whole.
type bundle struct {
	serial  uint64
	feature string
	sets    []*SetSlot
	grants  []*Grant
	loans   []uint64
}

// Giver is who grants a bundle: a script or the host, or else a piece of equipment with its stats.
type Giver struct {
	By     *def.Origin
	Item   *def.ItemHandle
	Values *plain.Table
}

// Equal reports whether two bundles grant the same.
func (b *AbilitySet) Equal(other *AbilitySet) bool {
	return slices.Equal(b.Attributes, other.Attributes) && slices.Equal(b.Effects, other.Effects) &&
		slices.EqualFunc(b.Abilities, other.Abilities, func(x, y GrantRules) bool {
			return x.Ability == y.Ability && x.Input == y.Input && Level(x.Level) == Level(y.Level)
		})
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
	var err error
	if len(b.sets) > 0 {
		err = s.ChangeSets(a, b.sets, nil, nil)
	}
	for i := 0; i < len(rules.Abilities) && err == nil; i++ {
		r := rules.Abilities[i]
		g := &Grant{Slot: r.Ability, Level: Level(r.Level), Input: r.Input, Item: giver.Item}
		b.grants = append(b.grants, g)
		s.Grant(a, g)
	}
	for i := 0; i < len(rules.Effects) && err == nil; i++ {
		var serial uint64
		app := Application{Level: rules.Effects[i].Level, By: giver.By, Item: giver.Item, Values: giver.Values.Copy()}
		serial, _, err = s.Lend(a, rules.Effects[i].Effect, &app)
		b.loans = append(b.loans, serial)
	}
	a.own().bundles = append(a.bundles, b)
	if err != nil {
		s.RevokeBundle(a, b.serial)
		return 0, err
	}
	return b.serial, nil
}

// RevokeBundle takes back, in reverse, what GrantBundle gave. It reports whether that was in force.
func (s *System) RevokeBundle(a *Actor, serial uint64) bool {
	i := len(a.bundles) - 1 // the newest go first when a feature is turned off
	for i >= 0 && a.bundles[i].serial != serial {
		i--
	}
	if i < 0 {
		return false
	}
	b := a.bundles[i]
	a.bundles = slices.Delete(a.bundles, i, i+1)
	for _, loan := range slices.Backward(b.loans) {
		s.Return(a, loan)
	}
	for _, g := range slices.Backward(b.grants) {
		s.Revoke(g)
	}
	if len(b.sets) > 0 {
		s.Journal.Report(nil, "", s.ChangeSets(a, nil, b.sets, nil))
	}
	return true
}
