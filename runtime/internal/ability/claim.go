package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// Several givers may have stacks in one instance of an effect, and each must be able to take back its own and no more.
//
// A loan is an application whose giver will return it: a pawn's plan, an ability set, a worn item, or a task that holds the
// effect. The giver keeps the serial, and the effect only counts its loans.
//
// Any other application is a claim of the feature whose script made it. No one returns that. But when the feature is turned
// off, its claims on effects that would never end are taken back.
//
// An application at the stack limit counts too, although it adds no stack. So loans and claims may add up to more than the
// stacks, and a stack goes only when those that remain are too few to account for it. Stacks that
// a script sets afterwards are no one's, and go with the last giver.

// claim is the stacks that the scripts of one feature applied. The feature is empty for those that no script applied.
type claim struct {
	feature string
	stacks  int
}

// largeLoan is a loan of several stacks. It has a serial of its own, by which its giver returns just that many.
type largeLoan struct {
	serial uint64
	stacks int32
}

// Lend is Apply for a giver that will take its stacks back. The serial is for Return.
func (s *System) Lend(target *Actor, slot *EffectSlot, app *Application) (serial uint64, refusal string, err error) {
	serial, refusal, err = s.apply(target, slot, app, true)
	return app.loanOr(serial), refusal, err
}

// loanOr returns the serial of the large loan that an application has become, or else that of its effect.
func (app *Application) loanOr(effect uint64) uint64 {
	if app.Terms != nil && app.Terms.loan != 0 {
		return app.Terms.loan
	}
	return effect
}

// lent returns the effect that a loan is of, or nil if that has gone, and the loan's place among its large ones, or -1.
func (a *Actor) lent(serial uint64) (e *Active, large int) {
	if e := a.effect(serial); e != nil {
		return e, -1
	}
	for _, e := range a.effects {
		if i := slices.IndexFunc(e.largeLoans, func(l largeLoan) bool { return l.serial == serial }); i >= 0 {
			return e, i
		}
	}
	return nil, -1
}

// Return takes back what Lend gave, if the effect is still there.
func (s *System) Return(a *Actor, serial uint64) {
	e, large := a.lent(serial)
	if e == nil {
		return
	}
	stacks := int32(1)
	if large >= 0 {
		stacks = e.largeLoans[large].stacks
		e.largeLoans = slices.Delete(e.largeLoans, large, large+1)
	}

	e.loans -= stacks
	surplus := e.unaccountedStacks()
	if surplus < int(e.stacks) {
		surplus = min(surplus, int(stacks))
	}
	if surplus > 0 {
		s.dropStacks(e, surplus)
	}
}

// noteGiver counts the stacks of an application as a loan or a claim. A sole claim must have been listed.
func (e *Active) noteGiver(app *Application, loan bool) {
	stacks := app.stacks()
	if loan && stacks > 1 {
		e.addLargeLoan(app)
		return
	}
	if loan {
		e.loans++
		return
	}

	feature := kernel.FeatureOf(app.By)
	i := e.claimIndex(feature)
	if i < 0 {
		i = len(e.claims)
		e.own().claims = append(e.claims, claim{feature: feature})
	}
	e.claims[i].stacks = min(e.claims[i].stacks+stacks, int(e.stacks))
}

// addLargeLoan counts no more stacks than there can be, or many such loans would overflow the count.
func (e *Active) addLargeLoan(app *Application) {
	stacks := int32(max(1, min(app.stacks(), mostCounted-int(e.loans))))
	app.Terms.loan = e.target.system.Serial()
	e.own().largeLoans = append(e.largeLoans, largeLoan{serial: app.Terms.loan, stacks: stacks})
	e.loans += stacks
}

// claimIndex returns the place of a feature's claim in the list, or -1.
func (e *Active) claimIndex(feature string) int {
	return slices.IndexFunc(e.claims, func(c claim) bool { return c.feature == feature })
}

// listSoleClaim turns the flag soleClaim, if it is set, into the entry of the list that it stands for.
func (e *Active) listSoleClaim() {
	if e.soleClaim {
		e.soleClaim = false
		e.own().claims = append(e.claims, claim{feature: kernel.FeatureOf(e.By), stacks: 1})
	}
}

func (e *Active) claimedStacks() (stacks int) {
	if e.soleClaim {
		return 1
	}
	for _, c := range e.claims {
		stacks += c.stacks
	}
	return stacks
}

// unaccountedStacks returns how many more stacks there are than loans and claims. It may be negative.
func (e *Active) unaccountedStacks() int { return int(e.stacks-e.loans) - e.claimedStacks() }

// trimClaims follows a loss of stacks. It takes from the last claims until they add up to no more than is left.
func (e *Active) trimClaims() {
	for e.claimedStacks() > int(e.stacks) {
		last := len(e.claims) - 1
		e.claims[last].stacks -= min(e.claims[last].stacks, e.claimedStacks()-int(e.stacks))
		if e.claims[last].stacks == 0 {
			e.claims = e.claims[:last]
		}
	}
}

// dropClaim takes back the stacks that the scripts of a feature applied. An effect that will end by itself is left to do so.
func (s *System) dropClaim(e *Active, feature string) {
	stacking := e.rules.Def.Stacking
	endless := !e.timed || stacking != nil && stacking.Expire == def.ExpireRefresh
	if e.removed || !endless {
		return
	}
	if e.soleClaim && kernel.FeatureOf(e.By) == feature {
		e.listSoleClaim()
	}
	i := e.claimIndex(feature)
	if i < 0 {
		return
	}

	e.claims = slices.Delete(e.claims, i, i+1)
	if surplus := e.unaccountedStacks(); surplus > 0 {
		s.dropStacks(e, surplus)
	}
}
