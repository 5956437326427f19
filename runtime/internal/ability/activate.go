package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// attempt is one try at starting an ability: why and how it is to start, and the reasons so far why it cannot.
type attempt struct {
	actor *Actor
	slot  *Slot
	rules *Rules
	// grant is nil if the actor has none.
	grant *Grant
	// level points at the grant's, or at a higher one, since a script may change that before the cast begins.
	level *float64

	payload *plain.Table
	// event is the tag that triggered it, if one did.
	event string
	// restarted is set if it takes the place of a cast that a reload or a load ended, so it costs nothing.
	restarted bool
	// resumed is set if that cast was running until a load, so what allowed it then still does.
	resumed bool
	// quiet is set if nobody will read the reasons for a refusal.
	quiet bool

	// ranScripts is set once a script may have changed what the checks have found.
	ranScripts bool
	// price is nil unless handlers have had a say in it.
	price *price

	refused  bool
	refusals []def.Refusal
}

// aimAt fills in what is to start. The grant may be nil.
func (try *attempt) aimAt(a *Actor, slot *Slot, g *Grant) {
	try.actor = a
	try.slot = slot
	try.rules = slot.Current
	try.grant = g
	if g != nil {
		try.level = &g.Level
	}
}

// refuse notes a reason. It calls explain only if someone will read the result.
func (try *attempt) refuse(reason string, explain func(*def.Refusal)) {
	try.refused = true
	if !try.quiet {
		refusal := def.Refusal{Reason: reason}
		explain(&refusal)
		try.refusals = append(try.refusals, refusal)
	}
}

// Activate starts an ability, or returns every reason why not.
func (s *System) Activate(a *Actor, slot *Slot, payload *plain.Table) ([]def.Refusal, error) {
	try := attempt{payload: payload}
	try.aimAt(a, slot, a.grantOf(slot))
	err := s.activate(&try)
	return try.refusals, err
}

// tryGrant is Activate for input and triggers, which have no caller to take an error. The ability starts at the highest
// level at which the actor is granted it.
func (s *System) tryGrant(g *Grant, try *attempt) {
	if g.owner == nil || g.Slot.Current == nil || g.owner.Dying {
		return
	}
	try.aimAt(g.owner, g.Slot, g)
	if best := g.owner.grantOf(g.Slot); best != nil && best.Level > g.Level {
		try.level = &best.Level
		// The cast of an item stays that item's, since it may read its stats.
		if g.Item == nil {
			try.grant = best
		}
	}
	s.Journal.Report(&try.rules.At, "", s.activate(try))
}

// activate checks an attempt, pays for it and starts the cast. The attempt says whether it was refused.
func (s *System) activate(try *attempt) error {
	if err := s.Enter(); err != nil {
		return err
	}
	defer s.Leave()
	a, d := try.actor, try.rules.Def

	var room [4]payment
	costs := s.check(try, room[:0])
	if !try.refused && try.retriggers() {
		try.ranScripts = true
		if running := a.castOf(try.slot); running != nil {
			s.cancel(running)
		}
	}
	commits := !try.restarted && (!d.ManualCommit || d.Activate == nil)
	var recharge int64
	if commits && !try.refused {
		recharge = s.quoteCooldown(try)
	}
	s.checkAgain(try, commits, costs)

	if try.refused {
		if !try.quiet {
			refused := s.Journal.Add(event.AbilityRefused, a.Entity, try.slot.ID)
			refused.Text = try.refusals[0].Reason
			refused.Detail = try.refusals
		}
		return nil
	}

	mark := len(s.pending)
	if commits {
		s.pay(try, costs, recharge)
	}
	c := s.beginCast(try)
	c.committed = commits || try.restarted
	c.owesStarted = len(s.Listeners.Abilities) > 0
	if len(a.casts) > 1 {
		s.cancelRivals(c)
	}
	s.settle(mark)
	if try.rules.InterruptedBy != nil {
		s.interrupt(a)
	}
	if c.owesStarted {
		s.tellStarted(c)
	}
	s.tasks.Resume(c.Task)
	return nil
}

// retriggers reports whether the ability takes the place of a cast of its own that is running.
func (try *attempt) retriggers() bool { return try.rules.Def.Retrigger && !try.rules.Def.PerExecution }

// checkAgain repeats the checks that run no script. The others may have taken the grant, started abilities or spent
// what this one costs.
func (s *System) checkAgain(try *attempt, commits bool, costs []payment) {
	if !try.refused && (try.grant.owner == nil || try.actor.Dying) {
		try.refuse("not_granted", func(x *def.Refusal) { x.Message = try.slot.ID + " was revoked as it started" })
	}
	if !try.ranScripts {
		return
	}
	if !try.refused && commits {
		s.checkCooldown(try)
		s.checkFunds(try, costs)
	}
	if !try.refused {
		s.checkCasts(try, nil)
	}
}

// beginCast makes the cast of an attempt, and gives it its tags and camera. No script runs, and the caller settles.
func (s *System) beginCast(try *attempt) *Cast {
	a, r := try.actor, try.rules
	g := try.grant
	t := s.tasks.Create(a.Entity, r.Def.Activate, &r.At)
	t.Level = *try.level
	t.Payload = try.payload
	t.Event = try.event
	t.Restarted = try.restarted
	if r.Def.Policy == def.Passive {
		t.Starter = t.Serial()
		g.starter = t.Starter
		if code := r.Def.InheritsCodeOf; code != "" {
			t.Inherited = &task.Inheritance{Heir: r.At.Feature, Code: code}
		}
	}
	g.started = true
	g.startedAt = s.Clock.Tick

	c := s.makeCast(t, a, g, r)
	s.Journal.Add(event.AbilityStarted, a.Entity, try.slot.ID).Value = t.Level
	s.gain(a, r.GrantsTags...)
	if r.Camera != nil {
		c.camera = s.host.HoldCamera(a, t.Handle, r.Camera)
	}
	return c
}

// cancelRivals ends the casts that a new one cancels by their tags, or replaces in its group.
func (s *System) cancelRivals(newest *Cast) {
	a, r := newest.owner, newest.rules
	kernel.Each(a.casts, func(c *Cast) {
		if c == newest {
			return
		}
		cancelled := a.cancels(r, c.rules) && !c.rules.Def.Uncancellable
		replaced := r.Def.Group != def.Independent && c.rules.Def.Group == def.Replaceable
		if cancelled || replaced {
			s.cancel(c)
		}
	})
}

// cancels reports whether one ability cancels another, by its own rule or by one of the actor's relationships.
func (a *Actor) cancels(r, other *Rules) bool {
	if r.Cancels != nil && r.Cancels.Matches(&other.Tags) {
		return true
	}
	for _, row := range a.Profile.Relationships {
		if row.Cancels != nil && r.Tags.Has(row.Ability) && row.Cancels.Matches(&other.Tags) {
			return true
		}
	}
	return false
}
