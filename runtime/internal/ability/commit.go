package ability

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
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
	recharge := s.quoteCooldown(&try)
	var room [4]float64
	costs := s.quoteCosts(&try, room[:0])

	// The quotes may have run scripts.
	if c.committed {
		return nil, nil
	}
	if c.Ended() || c.owner.Dying {
		return Ended(), nil
	}
	s.checkCooldown(&try)
	checkFunds(&try, costs)
	if try.refused {
		return try.refusals, nil
	}

	c.committed = true
	mark := len(s.pending)
	s.pay(&try, costs, recharge)
	s.settle(mark)
	return nil, nil
}

// quoteCosts appends the amount of each cost. If one cannot be worked out, it refuses and returns nil.
func (s *System) quoteCosts(try *attempt, costs []float64) []float64 {
	for i := range try.rules.Cost {
		amount, ok := s.quote(try, &try.rules.Cost[i].Amount, "cost")
		if !ok {
			return nil
		}
		costs = append(costs, amount)
	}
	return costs
}

// quoteCooldown returns the microseconds that one charge takes to return. It refuses if they cannot be worked out.
func (s *System) quoteCooldown(try *attempt) int64 {
	if try.rules.Cooldown == nil {
		return 0
	}
	seconds, _ := s.quote(try, try.rules.Cooldown, "cooldown")
	return clock.Micros(seconds)
}

// quote works out the field "cost" or "cooldown", which is never below zero. The payload gives caller values.
func (s *System) quote(try *attempt, m *Magnitude, field string) (value float64, ok bool) {
	if m.Source == nil {
		return m.Number, true
	}
	a, r := try.actor, try.rules
	app := Application{From: a.Entity, Level: Level(try.level), Values: try.payload, Payload: try.payload, target: a}
	if try.grant != nil {
		app.Item = try.grant.Item
	}
	result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, 1)
	if err != nil {
		s.Journal.Report(&r.At, field, err)
		try.refuse(field, func(x *def.Refusal) { x.Message = "its " + field + " could not be worked out" })
		return 0, false
	}
	return max(0, result.value), true
}

// checkFunds refuses for the first cost that the actor cannot pay.
func checkFunds(try *attempt, costs []float64) {
	for i, need := range costs {
		name := try.rules.Cost[i].Attribute
		have := try.actor.spendable(name)
		if need > 0 && have < need {
			try.refuse("cost", func(x *def.Refusal) {
				x.Attribute = name.ID
				x.Message = fmt.Sprintf("it costs %.14g %s, and the owner has %.14g to spend", need, name.ID, have)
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
func (s *System) pay(try *attempt, costs []float64, recharge int64) {
	a, r := try.actor, try.rules
	for i, amount := range costs {
		if at := a.attribute(r.Cost[i].Attribute); at != nil {
			s.changeBase(a, at, at.base-amount, r.Def.ID, a.Entity)
		}
	}
	if recharge != 0 {
		s.spendCharge(a, try.slot, recharge)
	}
}
