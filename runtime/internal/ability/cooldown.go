package ability

import (
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// cooldown is the charges of one ability that an actor has spent. They return one at a time.
type cooldown struct {
	owner *Actor
	slot  *Slot
	spent int
	// length is the microseconds that one charge takes to return.
	length int64
	// tags are on the owner while no charge is left.
	tags  []tag.ID
	timer clock.Timer
}

// charges returns how many casts the ability allows before it has to recharge.
func (r *Rules) charges() int { return max(1, r.Def.Charges) }

// cooldownOf returns nil if the actor has all the charges of an ability.
func (a *Actor) cooldownOf(slot *Slot) *cooldown {
	for _, c := range a.cooldowns {
		if c.slot == slot {
			return c
		}
	}
	return nil
}

// spendCharge spends one, which returns after some microseconds once those before it have. The caller settles.
func (s *System) spendCharge(a *Actor, slot *Slot, length int64) {
	c := a.cooldownOf(slot)
	if c == nil {
		c = s.idleCooldowns.Take(s.Kernel)
		*c = cooldown{owner: a, slot: slot}
		a.own().cooldowns = append(a.cooldowns, c)
		s.Cooldowns.Set(&c.timer, c, clock.Expiry, s.Clock.Now+length)
	}
	c.length = length
	c.spent++
	c.syncTags()
}

// Fire returns one charge.
func (c *cooldown) Fire(clock.Kind) {
	a := c.owner
	s := a.system
	mark := len(s.pending)
	c.spent--
	c.syncTags()
	if c.spent > 0 {
		s.Cooldowns.Set(&c.timer, c, clock.Expiry, c.timer.Deadline+c.length)
	} else {
		a.cooldowns = kernel.Without(a.cooldowns, c)
		s.idleCooldowns.Free(c)
	}
	s.settle(mark)
}

// syncTags puts the ability's cooldown tags on the owner if no charge is left, and otherwise takes them
// off. The caller settles.
func (c *cooldown) syncTags() {
	s := c.owner.system
	old := c.tags
	c.tags = nil
	if r := c.slot.Current; r != nil && c.spent >= r.charges() {
		c.tags = r.CooldownTags
	}
	s.gain(c.owner, c.tags...)
	s.lose(c.owner, old...)
}

// ResetCooldown returns all the charges of an ability.
func (s *System) ResetCooldown(a *Actor, slot *Slot) {
	if c := a.cooldownOf(slot); c != nil {
		s.Cooldowns.Stop(&c.timer)
		c.spent = 1
		c.Fire(clock.Expiry)
	}
}

// Cooldown returns the seconds until an ability is off cooldown, and how many charges are left. The seconds are
// infinite if the actor has one of the ability's cooldown tags from something that has no end.
func (s *System) Cooldown(a *Actor, slot *Slot) (seconds float64, charges int) {
	r := slot.Current
	readyAt := s.Clock.Now
	charges = r.charges()
	if c := a.cooldownOf(slot); c != nil {
		charges -= c.spent
		if charges <= 0 {
			// A reload may have left it with fewer charges than it has spent.
			readyAt = c.timer.Deadline + int64(-charges)*c.length
			charges = 0
		}
	}
	for _, id := range r.CooldownTags {
		if !a.Tags.Has(id) {
			continue
		}
		goesAt, known := s.endOfTag(a, id)
		if !known {
			return math.Inf(1), charges
		}
		readyAt = max(readyAt, goesAt)
	}
	return clock.Seconds(readyAt - s.Clock.Now), charges
}

// endOfTag returns the last end among the cooldowns and timed effects that give an actor a tag, if there are any.
func (s *System) endOfTag(a *Actor, id tag.ID) (end int64, known bool) {
	under := func(held tag.ID) bool { return s.Tags.Under(held, id) }
	for _, c := range a.cooldowns {
		if slices.ContainsFunc(c.tags, under) {
			end = max(end, c.timer.Deadline)
			known = true
		}
	}
	for _, e := range a.effects {
		if !e.inhibited && e.timed && slices.ContainsFunc(e.rules.GrantsTags, under) {
			end = max(end, e.expiry.Deadline)
			known = true
		}
	}
	return end, known
}

// checkCooldown refuses if no charge is left, or the actor has one of the ability's cooldown tags from elsewhere.
func (s *System) checkCooldown(try *attempt) {
	a, slot := try.actor, try.slot
	if c := a.cooldownOf(slot); c != nil && c.spent >= try.rules.charges() {
		try.refuse("cooldown", func(x *def.Refusal) {
			x.By = slot.ID
			x.Message = fmt.Sprintf("%s is ready in %.3g s", slot.ID, clock.Seconds(c.timer.Deadline-s.Clock.Now))
		})
		return
	}
	for _, id := range try.rules.CooldownTags {
		if a.Tags.Has(id) {
			try.refuse("cooldown", func(x *def.Refusal) { s.blameTag(x, a, id) })
			return
		}
	}
}
