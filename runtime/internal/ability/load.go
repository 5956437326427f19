package ability

import (
	"cmp"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Loader puts the ability system back as a save has it, with no script running and no one told. Where a
// definition has changed or gone, a stand-in takes its place until Refresh moves the actor on, as after a reload.
type Loader struct {
	*saved.Reader
	System     *System
	Attributes *names.Table[AttributeRules]
	Sets       *names.Table[SetRules]
	Effects    *names.Table[EffectRules]
	Abilities  *names.Table[Rules]

	rules       []*EffectRules // by Ref
	interrupted []*Task
	busy        []*Grant
	restarts    map[*Grant]bool
}

// Begin comes first.
func (l *Loader) Begin() {
	s := l.System
	s.serial, s.Timers.Made, s.Cooldowns.Made = uint64(l.Counters.Abilities), uint64(l.Counters.EffectTimers), uint64(l.Counters.CooldownTimers)
	l.rules, l.restarts = saved.Map(l.World.Effects, l.effectRules), map[*Grant]bool{}
	for _, gone := range l.Departed {
		a := &Actor{Entity: l.Entity(gone.Entity)}
		for name, value := range gone.Attributes {
			a.attributes = append(a.attributes, unruled(l.Attributes.Slot(name), value, value, value))
		}
		s.departed.recall(a, int(gone.Age))
	}
}

// Actor restores an actor. All actors must exist by now.
func (l *Loader) Actor(a *Actor, was *saved.Actor) {
	s := l.System
	for _, t := range was.Tags {
		loose := looseTag{id: l.Tags([]string{t.Name})[0], count: int32(t.Count), by: l.Origin(t.By), spawn: t.Spawn}
		if l.Require(t.Count > 0 && t.Count <= mostCounted, "a tag's count is out of range") {
			a.loose = append(a.loose, loose)
			for range t.Count {
				a.Tags.Add(s.Tags, loose.id)
			}
		}
	}
	a.sets = saved.Map(was.Sets, func(set saved.Set) heldSet { return heldSet{l.Sets.Slot(set.ID), int32(set.Givers)} })
	for _, at := range was.Attributes {
		l.attribute(a, at)
	}
	for _, g := range was.Grants {
		grant := &Grant{Slot: l.Abilities.Slot(g.Ability), Level: g.Level, Input: l.Tag(g.Input), Item: l.Item(g.Item), owner: a, started: g.Started}
		a.own().grants = append(a.grants, grant)
		if a.adopt(grant, grant.Slot.Current); g.Busy {
			l.busy, l.restarts[grant] = append(l.busy, grant), true
		}
	}
	for _, b := range was.Bundles {
		a.own().bundles = append(a.bundles, &bundle{serial: uint64(b.Serial), feature: b.Feature, sets: saved.Map(b.Sets, l.Sets.Slot), grants: l.grants(a, b.Grants), loans: numbers(b.Loans)})
	}
	for i := range was.Effects {
		l.effect(a, &was.Effects[i])
	}
	for _, was := range was.Cooldowns {
		c := &cooldown{system: s, owner: a, slot: l.Abilities.Slot(was.Ability), spent: int(was.Spent), length: int64(was.Length)}
		l.Require(c.spent > 0 && c.spent <= mostCounted && c.length > 0, "a cooldown is malformed")
		l.Set(s.Cooldowns, &c.timer, c, clock.Expiry, &was.Timer)
		a.own().cooldowns = append(a.cooldowns, c)
		c.syncTags()
	}
	if len(was.Held) > 0 {
		a.own().held = l.Tags(was.Held)
	}
	s.pending = s.pending[:0]
}

// mostCounted bounds what is counted out one at a time.
const mostCounted = 1 << 24

func numbers(list []saved.Serial) []uint64 {
	return saved.Map(list, func(n saved.Serial) uint64 { return uint64(n) })
}

// Grant returns one of an actor's grants, or nil for the zero Ref.
func (l *Loader) Grant(a *Actor, ref saved.Ref) *Grant { return saved.Find(l.Reader, a.grants, ref) }

func (l *Loader) grants(a *Actor, refs []saved.Ref) []*Grant {
	return slices.DeleteFunc(saved.Map(refs, func(ref saved.Ref) *Grant { return l.Grant(a, ref) }), func(g *Grant) bool { return g == nil })
}

// attribute restores an attribute, which lies dormant unless one of the actor's sets has it.
func (l *Loader) attribute(a *Actor, was saved.Attribute) {
	name := l.Attributes.Slot(was.Name)
	if !l.Require(a.attribute(name) == nil, "an entity has an attribute twice") {
		return
	}
	for _, held := range a.sets {
		for i := 0; held.slot.Current != nil && i < len(held.slot.Current.Attributes); i++ {
			if rules := &held.slot.Current.Attributes[i]; rules.Slot == name {
				a.attributes = append(a.attributes, attribute{rules: rules, base: was.Base, current: was.Current, initial: was.Default, bounds: true})
				return
			}
		}
	}
	a.own().dormant = append(a.dormant, unruled(name, was.Base, was.Current, was.Default))
}

func (l *Loader) effect(a *Actor, was *saved.Effect) {
	s, r := l.System, saved.Find(l.Reader, l.rules, was.Rules)
	sound := r != nil && len(was.Amounts) == len(r.Modifiers) && was.Stacks > 0 && was.Stacks <= mostCounted &&
		(was.Pulse != nil) == (r.PeriodMicros != 0) && (was.Expiry == nil || was.Expiry.At > was.Start) && was.NewestDuration >= 0
	if !l.Require(sound, "an effect is malformed") {
		return
	}
	e := &Active{
		rules: r, target: a, details: &s.noDetails, serial: uint64(was.Serial), stacks: int32(was.Stacks),
		start: int64(was.Start), timed: was.Expiry != nil, inhibited: was.Inhibited, loans: was.Loans,
	}
	e.take(&Application{
		From: l.Entity(was.Source), Level: was.Level, Values: l.Table(was.Values), Payload: l.Table(was.Payload), By: l.Origin(was.By), Item: l.Item(was.Item),
	}, saved.Map(was.Amounts, func(pair [2]float64) amount { return amount{pair[0], pair[1]} }))
	e.setNewestDuration(int64(was.NewestDuration))
	if len(was.Grants) > 0 {
		e.own().grants = l.grants(a, was.Grants)
	}
	if e.soleClaim = was.Stacks == 1 && slices.Equal(was.Claims, []saved.Claim{{Feature: was.By, Stacks: 1}}); !e.soleClaim && len(was.Claims) > 0 {
		e.own().claims = saved.Map(was.Claims, func(c saved.Claim) claim { return claim{c.Feature, int(max(1, min(c.Stacks, was.Stacks)))} })
	}
	l.Set(s.Timers, &e.expiry, e, clock.Expiry, was.Expiry)
	l.Set(s.Timers, &e.pulse, e, clock.Execution, was.Pulse)
	a.effects = append(a.effects, e)
	if s.enlist(e, 1); !e.inhibited {
		s.gain(a, r.GrantsTags...)
	}
}

// effectRules returns an effect's definition if it is as it was, and otherwise a stand-in.
func (l *Loader) effectRules(was saved.EffectRules) *EffectRules {
	standIn := EffectRules{Def: &def.Effect{ID: was.ID}, Slot: l.Effects.Slot(was.ID)}
	if r := l.Effects.Slot(was.ID).Current; r != nil && r.Duration != nil {
		now := l.System.outline(r)
		if now.Numbers == was.Numbers && now.Period == was.Period && slices.Equal(now.Tags, was.Tags) && slices.Equal(now.Modifiers, was.Modifiers) {
			return r
		}
		standIn = *r
	}
	l.Require(was.Period == 0 || was.Period >= clock.Second/1000, "an effect's period is out of range")
	if standIn.Duration, standIn.PeriodMicros, standIn.GrantsTags = (&Magnitude{}), int64(was.Period), l.Tags(was.Tags); was.Measured {
		standIn.Duration.Source = def.Formula(nil)
	}
	standIn.Modifiers = saved.Map(was.Modifiers, func(m saved.Modifier) Modifier {
		change := Modifier{Attribute: l.Attributes.Slot(m.Attribute), Channel: int(m.Channel), Strongest: m.Strongest}
		for change.Operation < def.Override && change.Operation.String() != m.Operation {
			change.Operation++
		}
		if m.Captured != "" {
			// It follows nothing, since the save lacks its numbers. Its source says what it was.
			change.Magnitude = Magnitude{
				Source:   def.Capture{Snapshot: m.Snapshot},
				Captured: l.Attributes.Slot(m.Captured), Capture: def.Capture{FromTarget: m.FromTarget, Snapshot: true},
			}
		}
		return change
	})
	standIn.Prepare()
	standIn.fixed = nil // its amounts are in the save
	return &standIn
}

// Join restores what lies between actors, once they all are.
func (l *Loader) Join() {
	s := l.System
	for i := range l.Entities {
		a, places := s.Host.Actor(l.Entity(l.Entities[i].ID)), map[uint64]int{}
		for place, serial := range slices.Backward(l.Entities[i].Actor.Captors) {
			places[uint64(serial)] = place + 1
		}
		slices.SortStableFunc(a.captors, func(x, y *Active) int {
			return cmp.Compare(cmp.Or(places[x.serial], math.MaxInt), cmp.Or(places[y.serial], math.MaxInt))
		})
	}
	for _, id := range l.Holding {
		if a := s.Host.Actor(l.Entity(id)); l.Require(a != nil && len(a.held) > 0, "input is held by no one") {
			s.holding = append(s.holding, a)
		}
	}
	for i := range l.Tasks {
		l.task(&l.Tasks[i])
	}
}

// task restores a task without its code, so that it can end as any other does.
func (l *Loader) task(was *saved.Task) {
	s := l.System
	a := s.Host.Actor(l.Entity(was.Owner))
	if !l.Require(a != nil, "a task has no owner") {
		return
	}
	t := s.newTask(a, nil, nil)
	t.loans, t.lingers, l.interrupted = numbers(was.Loans), was.Lasting, append(l.interrupted, t)
	if t.grant = l.Grant(a, was.Grant); t.grant != nil {
		t.rules = new(*cmp.Or(t.grant.Slot.Current, &Rules{Def: &def.Ability{}}))
		t.rules.GrantsTags, t.at, t.committed = l.Tags(was.Tags), &t.rules.At, true
		t.Ability, t.Level, t.Payload, t.Event, t.Item = t.grant.Slot.ID, was.Level, l.Table(was.Payload), was.Event, itemOf(t.grant.Item)
		if t.lingers = l.restarts[t.grant]; was.Data != 0 {
			t.Data = l.Table(was.Data)
		}
		a.own().casts = append(a.casts, t)
		s.gain(a, t.rules.GrantsTags...)
		s.pending = s.pending[:0]
	}
}

// Cancel ends the tasks that were running, newest first.
func (l *Loader) Cancel() {
	for _, t := range slices.Backward(l.interrupted) {
		l.System.end(t, true)
	}
}

// Settle follows Refresh. It shows the cues of an actor's effects, and keeps the attributes that it has lost as dormant.
func (l *Loader) Settle(a *Actor, was *saved.Actor) {
	each(a.effects, func(e *Active) {
		l.System.syncCues(e)
		l.System.syncGrants(e)
	})
	for _, at := range was.Attributes {
		if name := l.Attributes.Slot(at.Name); a.attribute(name) == nil && a.sleeper(name) < 0 {
			a.own().dormant = append(a.dormant, unruled(name, at.Base, at.Current, at.Default))
		}
	}
}

// Restarts reports whether Restart will try a grant.
func (l *Loader) Restarts(g *Grant) bool { return l.restarts[g] }

// Restart starts again the abilities that were running unprompted.
func (l *Loader) Restart() {
	for _, g := range l.busy {
		if a := g.owner; a != nil && a.warrants(g.rules) && !a.IsActive(g.Slot) {
			l.System.try(g, &start{restarted: true, resumed: true})
		}
	}
}
