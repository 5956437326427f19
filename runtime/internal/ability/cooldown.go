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
	// clock is the tag of the events that it counts, or zero for seconds, and count its own time then: see counter.go.
	clock tag.ID
	count int64
	// adjustments are those to the newest charge's length, and to the time left since.
	adjustments adjustments
}

// now returns the time by which its deadline goes.
func (c *cooldown) now() int64 {
	if c.clock != 0 {
		return c.count
	}
	return c.owner.system.Clock.Now
}

// remaining returns the microseconds until the next charge returns.
func (c *cooldown) remaining() int64 { return c.timer.Deadline - c.now() }

func (c *cooldown) setDeadline(deadline int64) {
	if c.clock != 0 {
		c.timer.Deadline = deadline
	} else {
		c.owner.system.Cooldowns.Set(&c.timer, c, clock.Expiry, deadline)
	}
}

func (c *cooldown) setClock(id tag.ID) {
	c.clock = id
	if id != 0 {
		c.owner.system.counting = true
	}
}

// changesUnit reports whether it counts seconds and its ability now counts events, or the other way round.
func (c *cooldown) changesUnit() bool {
	r := c.slot.Current
	return r != nil && (c.clock == 0) != (r.CooldownClock == 0)
}

// reviseCooldown gives a cooldown whose unit a swap has changed a length in the new one, ahead of adoptClock.
func (s *System) reviseCooldown(c *cooldown) {
	if c.spent == 0 || !c.changesUnit() {
		return
	}
	c.length = s.freshCooldown(c.owner, c.slot)
	if c.length == 0 {
		s.ResetCooldown(c.owner, c.slot)
	}
}

// freshCooldown returns the length that a start of an ability would give now, or zero if that cannot be told. It runs scripts.
func (s *System) freshCooldown(a *Actor, slot *Slot) int64 {
	price, _ := s.Price(a, slot)
	if price == nil {
		return 0
	}
	return lengthOn(slot.Current.CooldownClock, price.Cooldown)
}

// adoptClock follows a swap. If that has changed its unit, its next charge starts afresh.
func (c *cooldown) adoptClock() {
	r := c.slot.Current
	if r == nil {
		return
	}
	changesUnit := c.changesUnit()
	c.setClock(r.CooldownClock)
	if changesUnit {
		c.owner.system.Cooldowns.Stop(&c.timer)
		c.count = 0
		c.adjustments = nil
		c.setDeadline(c.now() + c.length)
	}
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
func (s *System) spendCharge(a *Actor, slot *Slot, length int64) *cooldown {
	c := a.cooldownOf(slot)
	if c == nil {
		c = s.idleCooldowns.Take(s.Kernel)
		*c = cooldown{}
		c.owner = a
		c.slot = slot
		if r := slot.Current; r != nil && r.CooldownClock != 0 {
			c.setClock(r.CooldownClock)
		}
		a.own().cooldowns = append(a.cooldowns, c)
		c.setDeadline(c.now() + length)
	}
	c.length = length
	c.spent++
	c.syncTags()
	return c
}

// Fire returns one charge.
func (c *cooldown) Fire(clock.Kind) {
	a := c.owner
	s := a.system
	mark := len(s.pending)
	c.spent--
	c.syncTags()
	if c.spent > 0 {
		c.setDeadline(c.timer.Deadline + c.length)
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

// AdjustCooldown adds to the time until an ability's next charge returns. If that leaves none, it returns at once, and the
// one after it takes a whole cooldown from now.
func (s *System) AdjustCooldown(a *Actor, slot *Slot, seconds float64, by *def.Origin) {
	c := a.cooldownOf(slot)
	if c == nil {
		return
	}
	before := clock.Seconds(c.remaining())
	remaining := lengthOn(c.clock, before+seconds)
	c.adjustments.add("remaining", before, clock.Seconds(remaining), by)
	c.setDeadline(c.now() + remaining)
	if remaining == 0 {
		s.Cooldowns.Stop(&c.timer)
		c.Fire(clock.Expiry)
	}
}

// Cooldown returns the seconds, or the events, until an ability is off cooldown, and how many charges are left. The seconds
// are infinite if the actor has one of the ability's cooldown tags from something that has no end.
func (s *System) Cooldown(a *Actor, slot *Slot) (seconds float64, charges int) {
	r := slot.Current
	var remaining int64
	charges = r.charges()
	if c := a.cooldownOf(slot); c != nil {
		charges -= c.spent
		if charges <= 0 {
			// A reload may have left it with fewer charges than it has spent.
			remaining = c.remaining() + int64(-charges)*c.length
			charges = 0
		}
	}

	for _, id := range r.CooldownTags {
		if !a.Tags.Has(id) {
			continue
		}
		lasts, known := s.timeOfTag(a, id)
		if !known {
			return math.Inf(1), charges
		}
		remaining = max(remaining, lasts)
	}
	return clock.Seconds(remaining), charges
}

// timeOfTag returns the most time that is left to the cooldowns and timed effects that give an actor a tag, if there are any.
func (s *System) timeOfTag(a *Actor, id tag.ID) (remaining int64, known bool) {
	under := func(held tag.ID) bool { return s.Tags.Under(held, id) }
	for _, c := range a.cooldowns {
		if slices.ContainsFunc(c.tags, under) {
			remaining = max(remaining, c.remaining())
			known = true
		}
	}
	for _, e := range a.effects {
		if !e.inhibited && e.timed && slices.ContainsFunc(e.rules.GrantsTags, under) {
			remaining = max(remaining, e.remaining())
			known = true
		}
	}
	return remaining, known
}

// describeWait says when the next charge returns, and who has had a say in that.
func (s *System) describeWait(c *cooldown) string {
	left := clock.Seconds(c.remaining())
	wait := fmt.Sprintf("%.3g s", left)
	if c.clock != 0 {
		wait = fmt.Sprintf("%.0f × %s", left, s.Tags.Name(c.clock))
	}
	return fmt.Sprintf("%s is ready in %s%s", c.slot.ID, wait, s.mention(c.adjustments, "cooldown", "remaining"))
}

// checkCooldown refuses if no charge is left, or the actor has one of the ability's cooldown tags from elsewhere.
func (s *System) checkCooldown(try *attempt) {
	a, slot := try.actor, try.slot
	if c := a.cooldownOf(slot); c != nil && c.spent >= try.rules.charges() {
		try.refuse("cooldown", func(x *def.Refusal) {
			x.By = slot.ID
			x.Message = s.describeWait(c)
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
