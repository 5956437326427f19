package ability

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// WhyNot returns every reason why an actor cannot start an ability now. It runs scripts, and the caller
// limits their nesting.
func (s *System) WhyNot(a *Actor, slot *Slot, payload *plain.Table) []def.Refusal {
	try := attempt{payload: payload}
	try.aimAt(a, slot, a.grantOf(slot))
	s.check(&try, nil)
	return try.refusals
}

// check runs the checks in their documented order. It returns the costs, in the given room if it can.
func (s *System) check(try *attempt, costs []payment) []payment {
	a, d := try.actor, try.rules.Def
	if try.grant == nil || a.Dying {
		try.refuse("not_granted", func(x *def.Refusal) { x.Message = fmt.Sprintf("%v is not granted %s", a.Entity, try.slot.ID) })
	}
	if !try.restarted {
		s.checkCooldown(try)
		if s.isPriced(try) {
			costs = s.quotePrice(try)
		} else {
			costs = s.quoteCosts(try, costs)
		}
		s.checkFunds(try, costs)
	}

	// A cast that is about to be retriggered does not stand in the way of its successor.
	var replaced *Cast
	if try.retriggers() {
		replaced = a.castOf(try.slot)
	}
	if !try.resumed {
		s.checkBlocks(try, replaced)
		s.checkTags(try)
	}
	if d.SwitchedOff != nil {
		s.checkSwitchedOff(try)
	}
	// Once a quiet attempt is refused, a script could add nothing.
	settled := try.quiet && try.refused
	if d.CanActivate != nil && try.grant != nil && !try.resumed && !settled {
		try.ranScripts = true
		s.checkScript(try)
	}
	s.checkCasts(try, replaced)
	return costs
}

// checkCasts refuses for the sake of a running cast, other than one that is to be replaced.
func (s *System) checkCasts(try *attempt, replaced *Cast) {
	a, d := try.actor, try.rules.Def
	for _, c := range a.casts {
		if d.Group != def.Independent && c.rules.Def.Group == def.Blocking && c != replaced {
			try.refuse("group", func(x *def.Refusal) {
				x.By = c.Ability
				x.Source = a.Entity
				x.At = s.Journal.Place(&c.rules.At)
				x.Message = fmt.Sprintf("the blocking ability %s is running", c.Ability)
			})
			break
		}
	}
	if replaced == nil && !d.PerExecution && a.IsActive(try.slot) {
		try.refuse("active", func(x *def.Refusal) {
			x.By = try.slot.ID
			x.Message = try.slot.ID + " is already running"
		})
	}
}

// checkBlocks refuses for the first cast, or else effect, that blocks the ability's tags.
func (s *System) checkBlocks(try *attempt, replaced *Cast) {
	a, tags := try.actor, &try.rules.Tags
	for _, c := range a.casts {
		if c == replaced {
			continue
		}
		if q := a.ruleThatBlocks(c.rules, tags); q != nil {
			s.refuseAsBlocked(try, q, cause{kind: "ability", id: c.Ability, source: a.Entity, at: &c.rules.At})
			return
		}
	}
	for _, e := range a.effects {
		if q := e.rules.Blocks; q != nil && !e.inhibited && q.Matches(tags) {
			s.refuseAsBlocked(try, q, e.asCause())
			return
		}
	}
}

// ruleThatBlocks returns the rule by which a running ability blocks some tags: its own, or one of the actor's
// relationships. It returns nil if there is none.
func (a *Actor) ruleThatBlocks(running *Rules, tags *tag.Set) *tag.Query {
	if running.Blocks != nil && running.Blocks.Matches(tags) {
		return running.Blocks
	}
	for _, row := range a.Profile.Relationships {
		if row.Blocks != nil && running.Tags.Has(row.Ability) && row.Blocks.Matches(tags) {
			return row.Blocks
		}
	}
	return nil
}

func (s *System) refuseAsBlocked(try *attempt, rule *tag.Query, by cause) {
	try.refuse("blocked", func(x *def.Refusal) {
		s.blame(x, by)
		x.Tag = s.Tags.Name(rule.Decisive(&try.rules.Tags))
		x.Message = fmt.Sprintf("the %s %s blocks %s", by.kind, by.id, cmp.Or(x.Tag, "it"))
		x.Message += s.mentionTimes(by)
	})
}

// checkTags refuses if the actor's own tags do not allow the ability.
func (s *System) checkTags(try *attempt) {
	a := try.actor
	if rule := a.ruleThatForbids(try.rules); rule != nil {
		try.refuse("requires", func(x *def.Refusal) { s.blameTag(x, a, rule.Decisive(&a.Tags)) })
	}
}

// ruleThatForbids returns the first rule by which the actor's tags keep an ability from starting, or nil.
func (a *Actor) ruleThatForbids(r *Rules) *tag.Query {
	if !r.Requires.Matches(&a.Tags) {
		return r.Requires
	}
	if r.InterruptedBy != nil && r.InterruptedBy.Matches(&a.Tags) {
		return r.InterruptedBy
	}
	for _, row := range a.Profile.Relationships {
		if r.Tags.Has(row.Ability) && !row.Requires.Matches(&a.Tags) {
			return row.Requires
		}
	}
	return nil
}

// checkSwitchedOff refuses an ability whose script has been switched off, before it can cost anything.
func (s *System) checkSwitchedOff(try *attempt) {
	if why := s.Call(try.rules.Def.SwitchedOff); why != nil {
		s.refuseForScript(try, "activate", "activate cannot run: "+why.Error())
	}
}

// checkScript asks the ability's CanActivate. An error counts as a no.
func (s *System) checkScript(try *attempt) {
	r := try.rules
	cast := &def.Task{
		Owner:   try.actor.Entity,
		Ability: r.Def.ID,
		Level:   *try.level,
		Item:    itemOf(try.grant.Item),
		Payload: try.payload,
		Event:   try.event,
	}
	var allowed bool
	var why string
	err := s.Call(func() (err error) {
		allowed, why, err = r.Def.CanActivate(cast)
		return err
	})
	s.Journal.Report(&r.At, "can_activate", err)
	if !allowed || err != nil {
		s.refuseForScript(try, "can_activate", cmp.Or(why, "can_activate said no"))
	}
}

func (s *System) refuseForScript(try *attempt, field, message string) {
	try.refuse("script", func(x *def.Refusal) {
		at := try.rules.At
		at.Path = field
		x.At = s.Journal.Place(&at)
		x.Message = message
	})
}
