// Package component runs components: data on an entity, with callbacks for its life and its ticks.
//
// A running component belongs to the gift that added it, and its entity starts and stops it. This package keeps those
// that lie dormant.
package component

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Slot is the slot of a component's definition.
type Slot = names.Slot[Rules]

// Rules is a linked component.
type Rules struct {
	_ struct{} `snapshot:"fixed"`

	Def *def.Component
	At  def.Origin
}

// never is the interval of a component that does not tick.
const never = -1

// interval returns the microseconds between ticks: 0 for every world tick, or never.
func (r *Rules) interval() int64 {
	if r.Def.OnTick == nil {
		return never
	}
	return clock.Micros(r.Def.Every)
}

// System runs the components of one world.
type System struct {
	*kernel.Kernel
	table *names.Table[Rules]
	// dormant holds the components whose definition went in a load or a reload, with the values of their fields.
	dormant *kernel.EntityMap[[]*Instance]
}

// New returns a system without components.
func New(k *kernel.Kernel, table *names.Table[Rules]) *System {
	return &System{Kernel: k, table: table, dormant: kernel.NewEntityMap[[]*Instance](k)}
}

// Instance is a component on an entity.
type Instance struct {
	Slot   *Slot
	Fields *plain.Table

	system *System
	entity def.Entity
	// rules is nil while it is stopped or dormant.
	rules    *Rules
	defaults *plain.Table
	timer    clock.Timer
	rank     uint64
	every    int64 // the interval that it ticks at
	last     int64 // when it was added or last due
	// stopped is set once its OnRemove has run. added is set for one that wakes without that, as after a load.
	stopped, added bool
}

// Add returns a component for an entity, and Start must follow. If the entity has a dormant one, that wakes under the
// defaults. Otherwise its fields are the defaults, and then the overrides.
func (s *System) Add(e def.Entity, slot *Slot, defaults, overrides *plain.Table) *Instance {
	dormant := s.dormant.Get(e)
	i := slices.IndexFunc(dormant, func(c *Instance) bool { return c.Slot == slot })
	if i < 0 {
		return &Instance{Slot: slot, Fields: defaults.With(overrides), system: s, entity: e, rules: slot.Current, defaults: defaults}
	}

	c := dormant[i]
	s.dormant.Put(e, slices.Delete(dormant, i, i+1))
	c.rebase(defaults)
	c.added = !c.stopped
	c.stopped = false
	return c
}

// KeepDormant keeps a component that is not running until its definition returns.
func (c *Instance) KeepDormant() {
	dormant := c.system.dormant
	dormant.Put(c.entity, append(dormant.Get(c.entity), c))
}

// Dormant returns an entity's dormant components.
func (s *System) Dormant(e def.Entity) []*Instance { return s.dormant.Get(e) }

// Defaults returns those that the fields were last based on, which a reload or a load compares with the new ones.
func (c *Instance) Defaults() *plain.Table { return c.defaults }

// rebase moves the instance to its current definition. The fields that still have their old default take the new one.
func (c *Instance) rebase(defaults *plain.Table) {
	c.Fields.Rebase(c.defaults, defaults)
	c.defaults = defaults
	c.rules = c.Slot.Current
}

// Start sets the instance ticking, and runs its OnAdd unless an earlier one still stands.
func (c *Instance) Start() {
	s, rules := c.system, c.rules
	c.rank = s.ComponentTimers.Rank()
	c.every = rules.interval()
	c.last = s.Clock.Now
	c.schedule()
	if rules.Def.OnAdd != nil && !c.added {
		s.Run(&rules.At, "on_add", func() error { return rules.Def.OnAdd(c.Fields, c.entity) })
	}
}

// Stop ends the ticking, and runs OnRemove once.
func (c *Instance) Stop() {
	s, rules := c.system, c.rules
	if rules == nil {
		return
	}
	c.rules = nil
	c.stopped = true
	s.ComponentTimers.Stop(&c.timer)
	if rules.Def.OnRemove != nil {
		s.Run(&rules.At, "on_remove", func() error { return rules.Def.OnRemove(c.Fields, c.entity) })
	}
}

// Refresh moves a running instance to its current definition and to new defaults. A new interval counts from its last tick.
func (c *Instance) Refresh(defaults *plain.Table) {
	if c.rules == nil {
		return
	}
	c.rebase(defaults)
	old := c.every
	c.every = c.rules.interval()
	if c.every == old {
		return
	}

	now := c.system.Clock.Now
	if c.every > 0 && old > 0 {
		passed := (now - c.last) / c.every
		c.last += passed * c.every
	} else {
		c.last = now
	}
	c.schedule()
}

func (c *Instance) schedule() {
	timers := c.system.ComponentTimers
	if c.every == never {
		timers.Stop(&c.timer)
	} else {
		timers.Repeat(&c.timer, c, clock.Execution, c.rank, c.nextTick())
	}
}

func (c *Instance) nextTick() int64 { return c.last + max(1, c.every) }

// Fire runs OnTick.
func (c *Instance) Fire(clock.Kind) {
	s, rules := c.system, c.rules
	seconds := rules.Def.Every
	c.last = c.timer.Deadline
	if seconds == 0 {
		seconds = 1 / float64(s.Clock.Rate)
		c.last = s.Clock.Now
	}
	c.schedule()
	s.Run(&rules.At, "on_tick", func() error { return rules.Def.OnTick(c.Fields, c.entity, seconds) })
}

// Hash adds the instance's part of the world's hash.
func (c *Instance) Hash(d *digest.Digest) {
	d.String(c.Slot.ID)
	d.Value(c.Fields)
	if c.timer.IsSet() {
		d.Int(c.timer.Deadline)
	}
}
