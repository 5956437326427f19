package ability

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// What a worn item has granted follows its stats. Each step here runs scripts, which may change those again or take the item off,
// so the giver is asked for anew before each.

func (a *Actor) findBundle(serial uint64) *bundle {
	for _, b := range a.bundles {
		if b.serial == serial {
			return b
		}
	}
	return nil
}

// PassValue gives one of the giver's values, which has changed, to each effect that a bundle has lent.
func (s *System) PassValue(a *Actor, serial uint64, name string, by *def.Origin, giver func() Giver) (err error) {
	b := a.findBundle(serial)
	if b == nil {
		return nil
	}
	for _, loan := range b.loans {
		// The values of an effect that stacks are those of whoever applied it last.
		e := a.effect(loan)
		value := giver().Values.Field(name)
		if e == nil || e.Item != giver().Item || e.Values.Field(name) == value {
			continue
		}
		_, failure := s.SetValue(a, loan, name, value.(float64), by)
		err = cmp.Or(err, failure)
	}
	return err
}

// ExtendBundle lends some more effects, to be taken back with a bundle.
func (s *System) ExtendBundle(a *Actor, serial uint64, more []LoanRules, giver func() Giver) (err error) {
	for _, r := range more {
		if a.findBundle(serial) == nil {
			break
		}
		app := Application{Level: r.Level, Item: giver().Item, Values: giver().Values.Copy()}
		loan, _, failure := s.Lend(a, r.Effect, &app)
		err = cmp.Or(err, failure)
		if b := a.findBundle(serial); b != nil {
			b.loans = append(b.loans, loan)
		} else {
			s.Return(a, loan)
		}
	}
	return err
}
