package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// leftover is what a task that is about to start again held. It stays until its successor has had the chance to
// take over, since a gap would show: a maximum that dips takes its attribute down for good.
type leftover struct {
	actor *Actor
	tags  []tag.ID
	loans []uint64
}

// Relieve lets go of the leftovers, once the lasting tasks have started again.
func (s *System) Relieve() {
	s.Descend()
	defer s.Leave()
	for i := 0; i < len(s.leftovers); i++ {
		l, mark := s.leftovers[i], len(s.pending)
		s.lose(l.actor, l.tags...)
		for _, serial := range slices.Backward(l.loans) {
			s.Return(l.actor, serial)
		}
		s.settle(mark)
	}
	s.leftovers = nil
	// What waits to be used again still points at its last rules, and so at the scripts of an old version.
	s.idle = pool[Active]{}
	for _, t := range s.idleTasks.free {
		t.owner, t.at, t.grant, t.rules, t.wait = nil, nil, nil, nil, wait{}
	}
}

// EndTasks cancels a feature's tasks, newest first: all, or only the lasting ones. If those will start again,
// Relieve must follow.
func (s *System) EndTasks(feature string, all, restarting bool) {
	s.Descend()
	defer s.Leave()
	for _, t := range slices.Backward(s.tasksOf(feature)) {
		if all || t.root != 0 {
			t.lingers = restarting && t.root != 0
			s.end(t, true)
		}
	}
}

// tasksOf returns a feature's part of [System.Tasks].
func (s *System) tasksOf(feature string) (tasks []*Task) {
	for _, t := range s.tasks {
		if !t.ended && featureOf(t.at) == feature {
			tasks = append(tasks, t)
		}
	}
	slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(a.serial, b.serial) })
	return tasks
}

// Disown takes the grants, tags and infinite effects that the scripts of a feature put on an actor.
func (s *System) Disown(a *Actor, feature string) {
	s.Descend()
	defer s.Leave()
	for _, b := range slices.Backward(slices.Clone(a.bundles)) {
		if b.feature == feature {
			s.RevokeBundle(a, b.serial)
		}
	}
	mark := len(s.pending)
	s.dropLoose(a, func(l looseTag) bool { return l.by != nil && l.by.Feature == feature })
	s.settle(mark)
	each(a.effects, func(e *Active) { s.disown(e, feature) })
}

// DropUndefined ends the effects, abilities and cooldowns that have no staged definition.
func (s *System) DropUndefined(a *Actor) {
	s.Descend()
	defer s.Leave()
	each(a.grants, func(g *Grant) {
		if g.Slot.Staged == nil {
			s.Revoke(g)
		}
	})
	each(a.effects, func(e *Active) {
		if e.undefined() {
			s.remove(e, "removed")
		}
	})
	each(a.cooldowns, func(c *cooldown) {
		if c.slot.Staged == nil {
			s.ResetCooldown(a, c.slot)
		}
	})
}

func (e *Active) undefined() bool { r := e.rules.Slot.Staged; return r == nil || r.Duration == nil }

func (a *Actor) holdsUndefined() bool {
	return slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot.Staged == nil }) ||
		slices.ContainsFunc(a.effects, (*Active).undefined) ||
		slices.ContainsFunc(a.cooldowns, func(c *cooldown) bool { return c.slot.Staged == nil })
}

// Outdated reports whether the last swap changed the definition of anything that the actor has.
func (a *Actor) Outdated() bool {
	return a.hasRevisedSet() ||
		slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot.Revised }) ||
		slices.ContainsFunc(a.effects, func(e *Active) bool { return e.rules != e.rules.Slot.Current }) ||
		slices.ContainsFunc(a.cooldowns, func(c *cooldown) bool { return c.slot.Revised })
}

func (a *Actor) hasRevisedSet() bool {
	return slices.ContainsFunc(a.sets, func(h heldSet) bool { return h.slot.Revised })
}

// Refresh moves an actor to the current definitions, all at once. If it has another profile, it also takes the
// defaults of that, and may change its sets.
func (s *System) Refresh(a *Actor, reprofiled bool, addSets, removeSets []*SetSlot) error {
	if a.holdsUndefined() {
		s.DropUndefined(a)
	}
	s.Descend()
	defer s.Leave()
	for _, g := range a.grants {
		if g.rules != g.Slot.Current {
			a.adopt(g, g.Slot.Current)
		}
	}

	// The numbers are worked out first, since a formula is a script. An effect that cannot take its
	// new definition goes.
	var room [8]revision
	revisions := room[:0]
	each(a.effects, func(e *Active) {
		if e.rules == e.rules.Slot.Current || e.removed {
			return
		}
		if r, err := e.revise(); err == nil {
			revisions = append(revisions, r)
		} else {
			s.Journal.Report(&e.rules.Slot.Current.At, "", err)
			s.remove(e, "removed")
		}
	})
	if a.Dying {
		return nil
	}

	mark := len(s.pending)
	for _, r := range revisions {
		s.adoptRevision(r)
	}
	for _, c := range a.cooldowns {
		c.syncTags()
	}
	var err error
	if a.countSets(addSets, removeSets); reprofiled || a.hasRevisedSet() {
		err = s.rebuildAttributes(a, nil)
	} else if s.noteChange(a); len(revisions) > 0 {
		var before [16]attribute
		s.recomputeAll(a, append(before[:0], a.attributes...))
	}
	s.settle(mark)
	s.reviewEffects(a)
	for _, r := range revisions {
		s.syncCues(r.effect)
		s.syncGrants(r.effect)
	}
	return err
}

// revision is an active effect's numbers under its new definition.
type revision struct {
	effect   *Active
	amounts  []amount
	duration int64
}

// revise works out the new numbers. What was captured stays captured, and a duration that was read
// from the world on application stays as it was.
func (e *Active) revise() (revision, error) {
	fresh, r := e.rules.Slot.Current, revision{effect: e, duration: cmp.Or(e.newestDuration, e.duration())}
	app := e.application()
	for i := range fresh.Modifiers {
		m := &fresh.Modifiers[i].Magnitude
		if captured, ok := e.lastCaptured(m); ok {
			r.amounts = append(r.amounts, amount{m.scale(captured), captured})
			continue
		}
		result, err := app.evaluate(m, fresh.Def.ID, fresh.Def.Tags, int(e.stacks))
		if err != nil {
			return r, err
		}
		r.amounts = append(r.amounts, result)
	}
	if !fresh.Duration.readsWorld() || !e.rules.Duration.readsWorld() {
		var err error
		if r.duration, err = app.duration(fresh, int(e.stacks)); err != nil {
			return r, err
		}
	}
	return r, app.cycle(fresh, e)
}

func (m *Magnitude) readsWorld() bool {
	_, isFormula := m.Source.(def.Formula)
	return isFormula || m.Captured != nil
}

// lastCaptured returns what the effect holds of the attribute that a new magnitude captures. If it holds that both
// live and as a snapshot, it is the one of the magnitude's own sort.
func (e *Active) lastCaptured(m *Magnitude) (captured float64, found bool) {
	for i := range e.rules.Modifiers {
		old := &e.rules.Modifiers[i].Magnitude
		if m.Captured == nil || old.Captured != m.Captured || old.Capture.FromTarget != m.Capture.FromTarget {
			continue
		}
		if captured, found = e.amounts()[i].captured, true; old.Source.(def.Capture).Snapshot == m.Capture.Snapshot {
			break
		}
	}
	return captured, found
}

// adoptRevision switches an effect over, keeping its stacks, start and rhythm. The caller recomputes
// the attributes.
func (s *System) adoptRevision(r revision) {
	e := r.effect
	if e.removed {
		return
	}
	old := e.rules
	s.enlist(e, -1)
	e.rules = old.Slot.Current
	e.setAmounts(r.amounts)
	s.enlist(e, 1)
	e.reread()
	if !e.inhibited {
		s.gain(e.target, e.rules.GrantsTags...)
		s.lose(e.target, old.GrantsTags...)
	}
	s.adoptDuration(e, r.duration)
	switch beat := e.rules.PeriodMicros; {
	case beat == old.PeriodMicros:
	case beat == 0:
		s.Timers.Stop(&e.pulse)
	case old.PeriodMicros == 0:
		s.restartPeriod(e)
	default:
		last := e.pulse.Deadline - old.PeriodMicros
		s.Timers.Repeat(&e.pulse, e, clock.Execution, e.pulse.Rank(), last+((s.Clock.Now-last)/beat+1)*beat)
	}
}

// adoptDuration gives an effect the revised duration of its newest application. An end that several
// applications made stays, since only the newest can be worked out again.
func (s *System) adoptDuration(e *Active, duration int64) {
	if e.newestDuration != 0 && duration != forever {
		e.setNewestDuration(duration)
		return
	}
	e.setNewestDuration(0)
	if duration != e.duration() {
		s.restartDuration(e, e.start, duration)
	}
}

// Restart starts the passive abilities of the given features again, among grants made before a reload.
func (s *System) Restart(grants []*Grant, features map[string]bool) {
	for _, g := range grants {
		a := g.owner
		if a != nil && g.rules.Def.Policy == def.Passive && features[g.rules.At.Feature] && g == a.grantOf(g.Slot) && !a.IsActive(g.Slot) {
			s.try(g, &start{restarted: a.everStarted(g.Slot)})
		}
	}
}

func (a *Actor) everStarted(slot *Slot) bool {
	return slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot == slot && g.started })
}

// AppendPassives adds to a list the actor's grants that Restart may start.
func (a *Actor) AppendPassives(list []*Grant, features map[string]bool) []*Grant {
	for _, g := range a.grants {
		if r := g.Slot.Current; r != nil && r.Def.Policy == def.Passive && features[r.At.Feature] {
			list = append(list, g)
		}
	}
	return list
}

// Grants returns a copy of the list of the actor's grants.
func (a *Actor) Grants() []*Grant { return slices.Clone(a.grants) }
