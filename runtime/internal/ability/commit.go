package ability

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// Ended returns the refusal to commit a cast that is over.
func Ended() []def.Refusal { return []def.Refusal{{Reason: "ended", Message: "the cast has ended"}} }

// Commit pays for a cast, unless that is done already. It returns the reasons if it cannot. Any other task is free.
func (s *System) Commit(t *task.Task) ([]def.Refusal, error) {
	c := asCast(t)
	if c == nil || c.committed {
		return nil, nil
	}
	if err := s.Enter(); err != nil {
		return nil, err
	}
	defer s.Leave()

	try := attempt{actor: c.owner, slot: c.grant.Slot, rules: c.rules, grant: c.grant, level: &c.Level, payload: c.Payload}
	var room [4]payment
	var costs []payment
	var recharge int64
	if s.isPriced(&try) {
		costs = s.quotePrice(&try)
		recharge = s.quoteCooldown(&try)
	} else {
		recharge = s.quoteCooldown(&try)
		costs = s.quoteCosts(&try, room[:0])
	}

	// The quotes may have run scripts.
	if c.committed {
		return nil, nil
	}
	if c.Ended() || c.owner.Dying {
		return Ended(), nil
	}
	s.checkCooldown(&try)
	s.checkFunds(&try, costs)
	if try.refused {
		return try.refusals, nil
	}

	c.committed = true
	mark := len(s.pending)
	s.pay(&try, costs, recharge)
	s.settle(mark)
	return nil, nil
}

// payment is a cost as it was worked out.
type payment struct {
	attribute Attribute
	amount    float64
}

// quoteCosts appends each of the ability's own costs. If one cannot be worked out, it refuses and returns nil.
func (s *System) quoteCosts(try *attempt, costs []payment) []payment {
	for i := range try.rules.Cost {
		cost := &try.rules.Cost[i]
		amount, err := try.quote(&cost.Amount)
		if err != nil {
			s.refuseUnquoted(try, "cost", err)
			return nil
		}
		costs = append(costs, payment{attribute: cost.Attribute, amount: amount})
	}
	return costs
}

// quoteCooldown returns the microseconds that one charge takes to return. It refuses if they cannot be worked out.
func (s *System) quoteCooldown(try *attempt) int64 {
	var seconds float64
	var err error
	switch {
	case try.price != nil:
		seconds, err = try.price.cooldown, try.price.cooldownErr
	case try.rules.Cooldown != nil:
		seconds, err = try.quote(try.rules.Cooldown)
	default:
		return 0
	}

	if err != nil {
		s.refuseUnquoted(try, "cooldown", err)
	}
	return lengthOn(try.rules.CooldownClock, seconds)
}

// quote works out a cost or a cooldown, which is never below zero.
func (try *attempt) quote(m *Magnitude) (float64, error) {
	if m.Source == nil {
		return m.Number, nil
	}
	return try.compute(m)
}

// compute is apart from quote so that the case of a plain number is inlined. The payload gives caller values.
func (try *attempt) compute(m *Magnitude) (float64, error) {
	try.ranScripts = true
	a, r := try.actor, try.rules
	app := Application{From: a.Entity, Level: Level(try.level), Values: try.payload, Payload: try.payload, target: a}
	if try.grant != nil {
		app.Item = try.grant.Item
	}
	result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, 1)
	if err != nil {
		return 0, err
	}
	return max(0, result.value), nil
}

// refuseUnquoted reports why the field "cost" or "cooldown" could not be worked out, and refuses for that.
func (s *System) refuseUnquoted(try *attempt, field string, err error) {
	s.Journal.Report(&try.rules.At, field, err)
	try.refuse(field, func(x *def.Refusal) { x.Message = "its " + field + " could not be worked out" })
}

// checkFunds refuses for the first cost that the actor cannot pay.
func (s *System) checkFunds(try *attempt, costs []payment) {
	for _, cost := range costs {
		have := try.actor.spendable(cost.attribute)
		if cost.amount > 0 && have < cost.amount {
			try.refuse("cost", func(x *def.Refusal) {
				x.Attribute = cost.attribute.ID
				x.Message = fmt.Sprintf("it costs %.14g %s, and the owner has %.14g to spend", cost.amount, x.Attribute, have)
				s.blamePrice(x, try.price, "cost."+x.Attribute)
			})
			return
		}
	}
}

// spendable returns how far an attribute's base is above its minimum, or above zero if it has none.
func (a *Actor) spendable(name Attribute) float64 {
	at := a.attribute(name)
	if at == nil {
		return 0
	}
	floor := a.bound(&at.rules.Min)
	if math.IsInf(floor, -1) {
		return at.base
	}
	return at.base - floor
}

// pay takes the costs, and spends a charge unless that would return at once. No script runs, and the caller settles.
func (s *System) pay(try *attempt, costs []payment, recharge int64) {
	a := try.actor
	for _, cost := range costs {
		if at := a.attribute(cost.attribute); at != nil {
			s.changeBase(a, at, at.base-cost.amount, try.rules.Def.ID, a.Entity)
		}
	}
	if recharge == 0 {
		return
	}

	c := s.spendCharge(a, try.slot, recharge)
	if try.price != nil {
		c.adjustments = try.price.adjustments
	} else if c.adjustments != nil {
		c.adjustments = nil
	}
}
