package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// ReviseBundle gives the effects that an item's bundle has lent the item's new values, and then lends some more. Scripts that
// run meanwhile may change those values again, so it asks for the giver at each step.
func (s *System) ReviseBundle(a *Actor, serial uint64, more []LoanRules, giver func() Giver) (err error) {
	i := slices.IndexFunc(a.bundles, func(b *bundle) bool { return b.serial == serial })
	if i < 0 {
		return nil
	}
	b := a.bundles[i]
	for _, loan := range b.loans {
		// The values of an effect that stacks are those of whoever applied it last.
		if e := a.effect(loan); e != nil && e.Item == giver().Item {
			err = cmp.Or(err, s.takeValues(e, giver().Values))
		}
	}
	for _, r := range more {
		if !slices.Contains(a.bundles, b) {
			break
		}
		app := Application{Level: r.Level, Item: giver().Item, Values: giver().Values.Copy()}
		loan, _, failure := s.Lend(a, r.Effect, &app)
		err = cmp.Or(err, failure)
		b.loans = append(b.loans, loan)
		if !slices.Contains(a.bundles, b) {
			s.Return(a, loan)
		}
	}
	return err
}

// takeValues sets some of an effect's values, and works out again the magnitudes that may read them.
func (s *System) takeValues(e *Active, values *plain.Table) error {
	merged := e.Values.With(values)
	e.own().Values = merged
	app := e.application()
	rules := e.rules
	amounts := slices.Clone(e.amounts())
	for i := range rules.Modifiers {
		m := &rules.Modifiers[i].Magnitude
		if m.Captured != nil {
			continue
		}
		result, err := app.evaluate(m, rules.Def.ID, rules.Def.Tags, int(e.stacks))
		if err != nil {
			return err
		}
		amounts[i] = result
	}
	// A formula may have ended the effect, or set a value again.
	if e.removed || e.Values != merged {
		return nil
	}
	mark := len(s.pending)
	e.setAmounts(amounts)
	e.rereadCaptures()
	s.updateModified(rules, e.target)
	s.settle(mark)
	return nil
}
