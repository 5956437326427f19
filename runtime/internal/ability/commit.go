package ability

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// cooldown is the charges of one ability that an actor has spent.
type cooldown struct {
	system *System
	owner  *Actor
	slot   *Slot
	spent  int
	length int64
	tags   []tag.ID // on the owner while no charge is left
	timer  clock.Timer
}

func (a *Actor) cooldownOf(slot *Slot) *cooldown {
	for _, c := range a.cooldowns {
		if c.slot == slot {
			return c
		}
	}
	return nil
}

// Fire returns one charge.
func (c *cooldown) Fire(clock.Kind) {
	s, a := c.system, c.owner
	mark := len(s.pending)
	c.spent--
	c.syncTags()
	if c.spent > 0 {
		s.Cooldowns.Set(&c.timer, c, clock.Expiry, c.timer.Deadline+c.length)
	} else {
		a.cooldowns = without(a.cooldowns, c)
		s.idleClocks.free = append(s.idleClocks.free, c)
	}
	s.settle(mark)
}

// syncTags puts the ability's cooldown tags on the owner if no charge is left, and otherwise takes them
// off. The caller settles.
func (c *cooldown) syncTags() {
	old := c.tags
	c.tags = nil
	if r := c.slot.Current; r != nil && c.spent >= max(1, r.Def.Charges) {
		c.tags = r.CooldownTags
	}
	c.system.gain(c.owner, c.tags...)
	c.system.lose(c.owner, old...)
}

// Cooldown returns the seconds until an ability is off cooldown, and how many charges are left.
func (s *System) Cooldown(a *Actor, slot *Slot) (seconds float64, charges int) {
	r, until := slot.Current, s.Clock.Now
	charges = max(1, r.Def.Charges)
	if c := a.cooldownOf(slot); c != nil {
		if charges -= c.spent; charges <= 0 {
			until, charges = c.timer.Deadline+int64(-charges)*c.length, 0
		}
	}
	for _, shared := range r.CooldownTags {
		if !a.Tags.Has(shared) {
			continue
		}
		under := func(id tag.ID) bool { return s.Tags.Under(id, shared) }
		known := false
		for _, c := range a.cooldowns {
			if slices.ContainsFunc(c.tags, under) {
				until, known = max(until, c.timer.Deadline), true
			}
		}
		for _, e := range a.effects {
			if !e.inhibited && e.timed && slices.ContainsFunc(e.rules.GrantsTags, under) {
				until, known = max(until, e.expiry.Deadline), true
			}
		}
		if !known {
			return math.Inf(1), charges
		}
	}
	return clock.Seconds(until - s.Clock.Now), charges
}

// ResetCooldown returns all the charges of an ability.
func (s *System) ResetCooldown(a *Actor, slot *Slot) {
	if c := a.cooldownOf(slot); c != nil {
		s.Cooldowns.Stop(&c.timer)
		c.spent = 1
		c.Fire(clock.Expiry)
	}
}

func (s *System) checkCooldown(v *verdict, a *Actor, slot *Slot, r *Rules) {
	if c := a.cooldownOf(slot); c != nil && c.spent >= max(1, r.Def.Charges) {
		v.refuse("cooldown", func(x *def.Refusal) {
			x.By = slot.ID
			x.Message = fmt.Sprintf("%s is ready in %.3g s", slot.ID, clock.Seconds(c.timer.Deadline-s.Clock.Now))
		})
		return
	}
	for _, id := range r.CooldownTags {
		if a.Tags.Has(id) {
			v.refuse("cooldown", func(x *def.Refusal) { s.blameTag(x, a, id) })
			return
		}
	}
}

// quoteCosts appends the amount of each cost, or returns nil if one cannot be worked out.
func (s *System) quoteCosts(v *verdict, a *Actor, r *Rules, level float64, item *def.ItemHandle, payload *plain.Table, costs []float64) []float64 {
	for i := range r.Cost {
		amount, ok := s.price(&r.Cost[i].Amount, a, r, level, item, payload, "cost")
		if !ok {
			v.refuse("cost", func(x *def.Refusal) { x.Message = "its cost could not be worked out" })
			return nil
		}
		costs = append(costs, amount)
	}
	return costs
}

// quoteCooldown returns the microseconds that one charge takes to return.
func (s *System) quoteCooldown(v *verdict, a *Actor, r *Rules, level float64, item *def.ItemHandle, payload *plain.Table) int64 {
	if r.Cooldown == nil {
		return 0
	}
	seconds, ok := s.price(r.Cooldown, a, r, level, item, payload, "cooldown")
	if !ok {
		v.refuse("cooldown", func(x *def.Refusal) { x.Message = "its cooldown could not be worked out" })
		return 0
	}
	return clock.Micros(seconds)
}

// checkFunds lets a payment take a base down to its minimum, or to zero if it has none.
func checkFunds(v *verdict, a *Actor, r *Rules, costs []float64) {
	for i, need := range costs {
		name, have := r.Cost[i].Attribute, 0.0
		if at := a.attribute(name); at != nil {
			have = at.base
			if floor := a.bound(&at.rules.Min); !math.IsInf(floor, -1) {
				have -= floor
			}
		}
		if need > 0 && have < need {
			v.refuse("cost", func(x *def.Refusal) {
				x.Attribute = name.ID
				x.Message = fmt.Sprintf("it costs %.14g %s, and the owner has %.14g to spend", need, name.ID, have)
			})
			return
		}
	}
}

// price works out a cost or a cooldown, which is never below zero. The payload gives caller values.
func (s *System) price(m *Magnitude, a *Actor, r *Rules, level float64, item *def.ItemHandle, payload *plain.Table, field string) (float64, bool) {
	if m.Source == nil {
		return m.Number, true
	}
	app := Application{From: a.Entity, Level: level, Item: item, Values: payload, Payload: payload, target: a}
	result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, 1)
	s.Journal.Report(&r.At, field, err)
	return max(0, result.value), err == nil
}

// pay takes the costs and spends a charge. No script runs, and the caller settles.
func (s *System) pay(a *Actor, slot *Slot, r *Rules, costs []float64, length int64) {
	for i, amount := range costs {
		if at := a.attribute(r.Cost[i].Attribute); at != nil {
			s.changeBase(a, at, at.base-amount, r.Def.ID, a.Entity)
		}
	}
	if length == 0 {
		return
	}
	c := a.cooldownOf(slot)
	if c == nil {
		c = s.idleClocks.take()
		*c = cooldown{system: s, owner: a, slot: slot}
		a.own().cooldowns = append(a.cooldowns, c)
		s.Cooldowns.Set(&c.timer, c, clock.Expiry, s.Clock.Now+length)
	}
	c.length = length
	c.spent++
	c.syncTags()
}

// Ended returns the refusal to commit a cast that is over.
func Ended() []def.Refusal { return []def.Refusal{{Reason: "ended", Message: "the cast has ended"}} }

// Commit pays for a cast, unless that is done already. It returns the reasons if it cannot.
func (s *System) Commit(t *Task) ([]def.Refusal, error) {
	if t.rules == nil || t.committed {
		return nil, nil
	}
	if err := s.Enter(); err != nil {
		return nil, err
	}
	defer s.Leave()
	var v verdict
	var room [4]float64
	a, slot, r := t.owner, t.grant.Slot, t.rules
	recharge := s.quoteCooldown(&v, a, r, t.Level, t.grant.Item, t.Payload)
	costs := s.quoteCosts(&v, a, r, t.Level, t.grant.Item, t.Payload, room[:0])
	switch {
	case t.committed:
		return nil, nil
	case t.ended || a.Dying:
		return Ended(), nil
	}
	s.checkCooldown(&v, a, slot, r)
	checkFunds(&v, a, r, costs)
	if t.committed = !v.refused; t.committed {
		mark := len(s.pending)
		s.pay(a, slot, r, costs, recharge)
		s.settle(mark)
	}
	return v.refusals, nil
}
