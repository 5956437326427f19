package ability

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// start is why and how an ability is to start.
type start struct {
	payload   *plain.Table
	event     string
	restarted bool // it takes the place of a cast that a reload ended, so it costs nothing
	resumed   bool // that cast was running until a load, so what allowed it then still does
	quiet     bool // a refusal is of no interest
	// stronger is another grant of the ability whose level the cast takes, or nil.
	stronger *Grant
}

// level returns the level at which a grant starts its ability.
func (how *start) level(g *Grant) float64 {
	if how.stronger != nil {
		return how.stronger.Level
	}
	return g.Level
}

// verdict collects the reasons why an ability cannot start.
type verdict struct {
	quiet    bool
	refused  bool
	refusals []def.Refusal
}

// refuse notes a reason. It calls explain only if someone will read the result.
func (v *verdict) refuse(reason string, explain func(*def.Refusal)) {
	v.refused = true
	if !v.quiet {
		r := def.Refusal{Reason: reason}
		explain(&r)
		v.refusals = append(v.refusals, r)
	}
}

// WhyNot returns every reason why an actor cannot start an ability now. It runs scripts, and the caller
// limits their nesting.
func (s *System) WhyNot(a *Actor, slot *Slot, payload *plain.Table) []def.Refusal {
	var v verdict
	s.check(&v, a, slot, a.grantOf(slot), &start{payload: payload}, nil)
	return v.refusals
}

// check runs the checks in their documented order. The grant is nil if there is none. It appends the
// amount of each cost.
func (s *System) check(v *verdict, a *Actor, slot *Slot, g *Grant, how *start, costs []float64) []float64 {
	r, level := slot.Current, 1.0
	var item *def.ItemHandle
	if g != nil && !a.Dying {
		level, item = how.level(g), g.Item
	} else {
		v.refuse("not_granted", func(x *def.Refusal) { x.Message = fmt.Sprintf("%v is not granted %s", a.Entity, slot.ID) })
	}
	if !how.restarted {
		s.checkCooldown(v, a, slot, r)
		costs = s.quoteCosts(v, a, r, level, item, how.payload, costs)
		checkFunds(v, a, r, costs)
	}
	// A cast that is about to be retriggered does not stand in the way of its successor.
	var replaced *Task
	if r.Def.Retrigger && !r.Def.PerExecution {
		replaced = a.castOf(slot)
	}
	if !how.resumed {
		s.checkBlocks(v, a, r, replaced)
		s.checkTags(v, a, r)
	}
	if r.Def.SwitchedOff != nil {
		s.checkSwitchedOff(v, r)
	}
	if r.Def.CanActivate != nil && g != nil && !how.resumed && (!v.quiet || !v.refused) {
		s.checkScript(v, a, r, g, how)
	}
	s.checkCasts(v, a, slot, r, replaced)
	return costs
}

// checkCasts refuses for the sake of a running cast, other than one that is to be replaced.
func (s *System) checkCasts(v *verdict, a *Actor, slot *Slot, r *Rules, replaced *Task) {
	for _, t := range a.casts {
		if r.Def.Group != def.Independent && t.rules.Def.Group == def.Blocking && t != replaced {
			v.refuse("group", func(x *def.Refusal) {
				x.By, x.Source, x.At = t.Ability, a.Entity, s.Journal.Place(&t.rules.At)
				x.Message = fmt.Sprintf("the blocking ability %s is running", t.Ability)
			})
			break
		}
	}
	if replaced == nil && !r.Def.PerExecution && a.IsActive(slot) {
		v.refuse("active", func(x *def.Refusal) { x.By, x.Message = slot.ID, slot.ID+" is already running" })
	}
}

func (s *System) checkBlocks(v *verdict, a *Actor, r *Rules, ignore *Task) {
	blocked := func(q *tag.Query, kind, by string, source def.Entity, at *def.Origin) bool {
		if q == nil || !q.Matches(&r.Tags) {
			return false
		}
		v.refuse("blocked", func(x *def.Refusal) {
			x.Tag, x.By, x.Source, x.At = s.Tags.Name(q.Decisive(&r.Tags)), by, source, s.Journal.Place(at)
			x.Message = fmt.Sprintf("the %s %s blocks %s", kind, by, cmp.Or(x.Tag, "it"))
		})
		return true
	}
	for _, t := range a.casts {
		if t == ignore {
			continue
		}
		if blocked(t.rules.Blocks, "ability", t.Ability, a.Entity, &t.rules.At) {
			return
		}
		for _, row := range a.Profile.Relationships {
			if t.rules.Tags.Has(row.Ability) && blocked(row.Blocks, "ability", t.Ability, a.Entity, &t.rules.At) {
				return
			}
		}
	}
	for _, e := range a.effects {
		if e.rules.Blocks != nil && !e.inhibited && blocked(e.rules.Blocks, "effect", e.rules.Slot.ID, e.From, cmp.Or(e.By, &e.rules.At)) {
			return
		}
	}
}

func (s *System) checkTags(v *verdict, a *Actor, r *Rules) {
	var failed *tag.Query
	switch {
	case !r.Requires.Matches(&a.Tags):
		failed = r.Requires
	case r.InterruptedBy != nil && r.InterruptedBy.Matches(&a.Tags):
		failed = r.InterruptedBy
	}
	for _, row := range a.Profile.Relationships {
		if failed == nil && r.Tags.Has(row.Ability) && !row.Requires.Matches(&a.Tags) {
			failed = row.Requires
		}
	}
	if failed != nil {
		v.refuse("requires", func(x *def.Refusal) { s.blameTag(x, a, failed.Decisive(&a.Tags)) })
	}
}

// blameTag explains a refusal by the presence or absence of a tag.
func (s *System) blameTag(x *def.Refusal, a *Actor, id tag.ID) {
	x.Tag = s.Tags.Name(id)
	switch {
	case id == 0:
		x.Message = "its requirement can never be met"
	case !a.Tags.Has(id):
		x.Message = "the owner lacks the tag " + x.Tag
	default:
		kind, by, source, at := s.granter(a, id)
		x.By, x.Source, x.At = by, source, s.Journal.Place(at)
		x.Message = strings.TrimSpace(fmt.Sprintf("the owner has the tag %s from %s %s", x.Tag, kind, by))
		if source != 0 && source != a.Entity {
			x.Message += fmt.Sprintf(" of %v", source)
		}
		if x.At.File != "" {
			x.Message += fmt.Sprintf(" (%v)", x.At)
		}
	}
}

func (s *System) checkSwitchedOff(v *verdict, r *Rules) {
	if why := r.Def.SwitchedOff(); why != nil {
		v.refuse("script", func(x *def.Refusal) {
			at := r.At
			at.Path = "activate"
			x.Message, x.At = "activate cannot run: "+why.Error(), s.Journal.Place(&at)
		})
	}
}

func (s *System) checkScript(v *verdict, a *Actor, r *Rules, g *Grant, how *start) {
	cast := &def.Task{Owner: a.Entity, Ability: r.Def.ID, Level: how.level(g), Item: itemOf(g.Item), Payload: how.payload, Event: how.event}
	ok, why, err := r.Def.CanActivate(cast)
	s.Journal.Report(&r.At, "can_activate", err)
	if !ok || err != nil {
		v.refuse("script", func(x *def.Refusal) {
			at := r.At
			at.Path = "can_activate"
			x.Message, x.At = cmp.Or(why, "can_activate said no"), s.Journal.Place(&at)
		})
	}
}
