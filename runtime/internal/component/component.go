// Package component runs components: data on an entity, with callbacks for its life and its ticks.
package component

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/journal"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Slot is the slot of a component's definition.
type Slot = names.Slot[Rules]

// Rules is a linked component.
type Rules struct {
	Def *def.Component
	At  def.Origin
}

// interval returns the microseconds between ticks: 0 for every world tick, or -1 for never.
func (r *Rules) interval() int64 {
	if r.Def.OnTick == nil {
		return -1
	}
	return clock.Micros(r.Def.Every)
}

// System runs the components of one world.
type System struct {
	Clock   *clock.Clock
	Journal *journal.Journal
	Timers  *clock.Wheel
}

// Instance is a component on an entity.
type Instance struct {
	Slot   *Slot
	Fields *plain.Table

	system   *System
	entity   def.Entity
	rules    *Rules
	defaults *plain.Table
	timer    clock.Timer
	rank     uint64
	every    int64 // the interval that it ticks at
	last     int64 // when it was added or last due
	// stopped is set once its OnRemove has run. added is set for one that wakes without that, as after a load.
	stopped, added bool
}

// New returns an instance whose fields are the defaults, and then the overrides. Start follows.
func (s *System) New(e def.Entity, slot *Slot, defaults, overrides *plain.Table) *Instance {
	return &Instance{Slot: slot, Fields: defaults.With(overrides), system: s, entity: e, rules: slot.Current, defaults: defaults}
}

// Defaults returns those that the fields were last based on, which a reload or a load compares with the new ones.
func (c *Instance) Defaults() *plain.Table { return c.defaults }

// Start sets the instance ticking, and runs its OnAdd unless an earlier one still stands.
func (c *Instance) Start() {
	c.rank, c.every, c.last = c.system.Timers.Rank(), c.rules.interval(), c.system.Clock.Now
	c.schedule()
	if rules := c.rules; rules.Def.OnAdd != nil && !c.added {
		c.system.Journal.Report(&rules.At, "on_add", rules.Def.OnAdd(c.Fields, c.entity))
	}
}

// Stop ends the ticking, and runs OnRemove once.
func (c *Instance) Stop() {
	rules := c.rules
	if rules == nil {
		return
	}
	c.rules, c.stopped = nil, true
	c.system.Timers.Stop(&c.timer)
	if rules.Def.OnRemove != nil {
		c.system.Journal.Report(&rules.At, "on_remove", rules.Def.OnRemove(c.Fields, c.entity))
	}
}

// Refresh moves the instance to its current definition and to new defaults. It keeps its rhythm.
func (c *Instance) Refresh(defaults *plain.Table) {
	if c.rules == nil {
		return
	}
	c.Fields.Rebase(c.defaults, defaults)
	old, now := c.every, c.system.Clock.Now
	c.rules, c.defaults = c.Slot.Current, defaults
	if c.every = c.rules.interval(); c.every != old {
		if c.every > 0 && old > 0 {
			c.last += (now - c.last) / c.every * c.every
		} else {
			c.last = now
		}
		c.schedule()
	}
}

func (c *Instance) schedule() {
	if c.every < 0 {
		c.system.Timers.Stop(&c.timer)
	} else {
		c.system.Timers.Repeat(&c.timer, c, clock.Execution, c.rank, c.last+max(1, c.every))
	}
}

// Fire runs OnTick.
func (c *Instance) Fire(clock.Kind) {
	rules, dt := c.rules, c.rules.Def.Every
	if c.last = c.timer.Deadline; dt == 0 {
		c.last, dt = c.system.Clock.Now, 1/float64(c.system.Clock.Rate)
	}
	c.schedule()
	c.system.Journal.Report(&rules.At, "on_tick", rules.Def.OnTick(c.Fields, c.entity, dt))
}

// Hash adds the instance's lasting state.
func (c *Instance) Hash(d *digest.Digest) {
	d.String(c.Slot.ID)
	d.Value(c.Fields)
	if c.timer.IsSet() {
		d.Int(c.timer.Deadline)
	}
}
