package ability

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// loader reads the ability system from one save.
type loader struct {
	*saved.Reader
	system *System
	// rules holds the definition, or its stand-in, of each of the save's effects.
	rules []*EffectRules
	// restarts holds the grants of System.interrupted.
	restarts map[*Grant]bool
}

// mostCounted bounds what is counted out one at a time.
const mostCounted = 1 << 24

// Load puts the actors back as a save has them, and gives the tasks, which must have been loaded, what they held.
// Where a definition has changed or gone, a stand-in takes its place until Refit. FinishLoading follows that.
func (s *System) Load(r *saved.Reader) {
	l := &loader{Reader: r, system: s, restarts: map[*Grant]bool{}}
	l.rules = saved.Map(r.Effects, l.effectRules)
	l.departed()
	for e, was := range r.EachEntity() {
		l.actor(s.host.Actor(e), &was.Actor)
		s.pending = s.pending[:0] // nothing has changed, as far as its watchers know
	}

	for e, was := range r.EachEntity() {
		s.host.Actor(e).sortCaptors(was.Actor.Captors)
	}
	for _, id := range r.Holding {
		a := s.host.Actor(r.Entity(id))
		if r.Require(a != nil && len(a.held) > 0, "input is held by no one") {
			s.holding = append(s.holding, a)
		}
	}
	for i, t := range s.tasks.Interrupted() {
		l.task(t, &r.Tasks[i])
		s.pending = s.pending[:0]
	}
}

func (l *loader) departed() {
	byAge := map[int]departure{}
	for _, was := range l.Departed {
		one := departure{entity: l.Entity(was.Entity)}
		for _, name := range slices.Sorted(maps.Keys(was.Attributes)) {
			l.system.tables.Attributes.Slot(name) // a save of version 1 is taken to know the names that have a slot
			one.values = append(one.values, LastValue{Name: name, Current: was.Attributes[name]})
		}
		byAge[int(was.Age)] = one
	}
	l.system.departed.restore(byAge)
}

// actor loads each part of an actor after those that it refers to.
func (l *loader) actor(a *Actor, was *saved.Actor) {
	for _, t := range was.Tags {
		l.looseTag(a, t)
	}
	for _, set := range was.Sets {
		a.sets = append(a.sets, heldSet{slot: l.system.tables.AttributeSets.Slot(set.ID), count: int32(set.Givers)})
	}
	for _, at := range was.Attributes {
		l.attribute(a, at)
	}
	for _, g := range was.Grants {
		l.grant(a, g)
	}
	for _, b := range was.Bundles {
		l.bundle(a, b)
	}
	for i := range was.Effects {
		l.effect(a, &was.Effects[i])
	}
	for _, c := range was.Cooldowns {
		l.cooldown(a, c)
	}
	if len(was.Held) > 0 {
		a.own().held = l.Tags(was.Held)
	}
}

func (l *loader) looseTag(a *Actor, was saved.Tag) {
	id := l.Tags([]string{was.Name})[0]
	if !l.Require(was.Count > 0 && was.Count <= mostCounted, "a tag's count is out of range") {
		return
	}
	a.loose = append(a.loose, looseTag{id: id, count: int32(was.Count), by: l.Origin(was.By), spawn: was.Spawn})
	for range was.Count {
		a.Tags.Add(l.system.Tags, id)
	}
}

// attribute loads an attribute, which lies dormant unless one of the actor's sets has it.
func (l *loader) attribute(a *Actor, was saved.Attribute) {
	name := l.system.tables.Attributes.Slot(was.Name)
	if !l.Require(a.attribute(name) == nil, "an entity has an attribute twice") {
		return
	}
	rules := a.rulesInSets(name)
	if rules == nil {
		a.own().dormant = append(a.dormant, attributeWithoutSet(name, was.Base, was.Current, was.Default))
		return
	}
	// Until Refit finds out which attributes are bounds, any may be.
	at := attribute{rules: rules, base: was.Base, current: was.Current, defaultBase: was.Default, isBound: true}
	a.attributes = append(a.attributes, at)
}

// rulesInSets returns those of an attribute in the first of the actor's sets that has it, or nil.
func (a *Actor) rulesInSets(name Attribute) *AttributeRules {
	for _, held := range a.sets {
		if held.slot.Current == nil {
			continue
		}
		for i := range held.slot.Current.Attributes {
			if rules := &held.slot.Current.Attributes[i]; rules.Slot == name {
				return rules
			}
		}
	}
	return nil
}

func (l *loader) grant(a *Actor, was saved.Grant) {
	g := &Grant{
		Slot:    l.system.tables.Abilities.Slot(was.Ability),
		Level:   was.Level,
		Input:   l.Tag(was.Input),
		Item:    l.Item(was.Item),
		started: was.Started,
	}
	a.addGrant(g)
	if was.Busy {
		l.system.interrupted = append(l.system.interrupted, g)
		l.restarts[g] = true
	}
}

// LoadedGrant is the inverse of [GrantRefs.Of], for an actor that has just been loaded.
func (a *Actor) LoadedGrant(r *saved.Reader, ref saved.Ref) *Grant {
	return saved.Find(r, a.grants, ref)
}

func (l *loader) grants(a *Actor, refs []saved.Ref) (grants []*Grant) {
	for _, ref := range refs {
		if g := a.LoadedGrant(l.Reader, ref); g != nil {
			grants = append(grants, g)
		}
	}
	return grants
}

func loadSerials(list []saved.Serial) []uint64 {
	return saved.Map(list, func(n saved.Serial) uint64 { return uint64(n) })
}

func (l *loader) bundle(a *Actor, was saved.Bundle) {
	a.own().bundles = append(a.bundles, &bundle{
		serial:  uint64(was.Serial),
		feature: was.Feature,
		sets:    saved.Map(was.Sets, l.system.tables.AttributeSets.Slot),
		grants:  l.grants(a, was.Grants),
		loans:   loadSerials(was.Loans),
	})
}

func (l *loader) cooldown(a *Actor, was saved.Cooldown) {
	c := &cooldown{owner: a, slot: l.system.tables.Abilities.Slot(was.Ability), spent: int(was.Spent), length: int64(was.Length)}
	l.Require(c.spent > 0 && c.spent <= mostCounted && c.length > 0, "a cooldown is malformed")
	c.adjustments = saved.Map(was.Adjustments, loadAdjustment)
	if was.Clock == "" {
		l.Set(l.system.Cooldowns, &c.timer, c, clock.Expiry, &was.Timer)
	} else {
		c.setClock(l.Tags([]string{was.Clock})[0])
		c.count = int64(was.Count)
		c.timer.Deadline = int64(was.Timer.At)
	}
	a.own().cooldowns = append(a.cooldowns, c)
	c.syncTags()
}

// sortCaptors puts the effects that follow the actor back in the order in which they heard of a change. Those that the
// save does not list come last.
func (a *Actor) sortCaptors(order []saved.Serial) {
	places := map[uint64]int{}
	for i, serial := range slices.Backward(order) {
		places[uint64(serial)] = i + 1
	}
	place := func(e *Active) int { return cmp.Or(places[e.serial], math.MaxInt) }
	slices.SortStableFunc(a.captors, func(x, y *Active) int { return cmp.Compare(place(x), place(y)) })
}

// task gives a task its loans, and a cast also its grant and tags, so that its end takes them away as usual.
func (l *loader) task(t *task.Task, was *saved.Task) {
	s := l.system
	a := s.host.Actor(t.Owner)
	if a == nil {
		return // the tasks have refused the save for that
	}
	if g := a.LoadedGrant(l.Reader, was.Grant); g != nil {
		standIn := Rules{Def: &def.Ability{}}
		if g.Slot.Current != nil {
			standIn = *g.Slot.Current
		}
		standIn.GrantsTags = l.Tags(was.Tags)
		t.At = &standIn.At
		t.HandsOver = l.restarts[g]
		s.makeCast(t, a, g, &standIn).committed = true
		s.gain(a, standIn.GrantsTags...)
	}
	s.makeBorrower(t).loans = loadSerials(was.Loans)
}

// FinishLoading follows Refit. It shows the cues of an actor's effects, and keeps the attributes that it has lost as dormant.
func (s *System) FinishLoading(a *Actor, was *saved.Actor) {
	kernel.Each(a.effects, func(e *Active) {
		s.syncCues(e)
		s.syncGrants(e)
	})
	for _, at := range was.Attributes {
		name := s.tables.Attributes.Slot(at.Name)
		if a.attribute(name) == nil && a.dormantIndex(name) < 0 {
			a.own().dormant = append(a.dormant, attributeWithoutSet(name, at.Base, at.Current, at.Default))
		}
	}
}
