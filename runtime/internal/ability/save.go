package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// saver writes the ability system into one save.
type saver struct {
	*saved.Writer
	system *System
	// busy holds the starters that have a task that has not ended.
	busy map[uint64]bool
	GrantRefs

	tags       saved.Repeats[saved.Tag]
	sets       saved.Repeats[saved.Set]
	attributes saved.Slab[saved.Attribute]
}

// Save writes every actor, and adds to each task what it holds. The tasks must have been written.
func (s *System) Save(w *saved.Writer) {
	sv := &saver{Writer: w, system: s, busy: s.tasks.BusyStarters(), GrantRefs: GrantRefs{}}
	for e, is := range w.EachEntity() {
		is.Actor = sv.actor(s.host.Actor(e), is.Plan)
	}
	for i, t := range s.tasks.All() {
		sv.task(t, &w.Tasks[i])
	}
	w.Holding = saved.Map(s.holding, func(a *Actor) saved.ID { return w.Entity(a.Entity) })
	w.Finally(sv.departed)
}

func (sv *saver) task(t *task.Task, is *saved.Task) {
	if b := borrowerOf(t); b != nil {
		is.Loans = saveSerials(b.loans)
	}
	if c := asCast(t); c != nil {
		is.Grant = sv.Of(c.grant)
		is.Tags = saved.Map(c.rules.GrantsTags, sv.Tag)
	}
}

// departed adds the destroyed actors that the rest of the save refers to, newest first.
func (sv *saver) departed() {
	for one := range sv.system.departed.newestFirst() {
		if !sv.Mentions(one.entity) {
			continue
		}
		values := map[string]float64{}
		for _, v := range one.values {
			values[v.Name] = v.Current
		}
		sv.Departed = append(sv.Departed, saved.Departed{Entity: sv.Entity(one.entity), Age: uint16(one.age), Attributes: values})
	}
}

// GrantRefs finds the places of grants for one save. It remembers those in long lists.
type GrantRefs map[*Grant]saved.Ref

// Of returns the place of a grant among its owner's, or zero for nil and once it is revoked.
func (known GrantRefs) Of(g *Grant) saved.Ref {
	if g == nil || g.owner == nil {
		return 0
	}
	grants := g.owner.grants
	if len(grants) <= kernel.LongList {
		return saved.Ref(slices.Index(grants, g) + 1)
	}
	if known[g] == 0 {
		for i, other := range grants {
			known[other] = saved.Ref(i + 1)
		}
	}
	return known[g]
}

// ofAll leaves out those that have been revoked.
func (known GrantRefs) ofAll(grants []*Grant) []saved.Ref {
	return slices.DeleteFunc(saved.Map(grants, known.Of), func(ref saved.Ref) bool { return ref == 0 })
}

func saveSerials(list []uint64) []saved.Serial {
	return saved.Map(list, func(n uint64) saved.Serial { return saved.Serial(n) })
}

// SetIDs returns the IDs of some attribute sets.
func SetIDs(sets []*SetSlot) []string {
	return saved.Map(sets, func(slot *SetSlot) string { return slot.ID })
}

func (sv *saver) actor(a *Actor, plan saved.Ref) saved.Actor {
	captors := saved.Map(a.captors, func(e *Active) saved.Serial { return saved.Serial(e.serial) })
	return saved.Actor{
		Tags:       saved.MapRepeated(&sv.tags, plan, a.loose, sv.looseTag),
		Sets:       saved.MapRepeated(&sv.sets, plan, a.sets, saveSet),
		Attributes: sv.attributesOf(a),
		Effects:    saved.Map(a.effects, sv.effect),
		Grants:     saved.Map(a.grants, sv.grant),
		Bundles:    saved.Map(a.bundles, sv.bundle),
		Cooldowns:  saved.Map(a.cooldowns, sv.cooldown),
		Captors:    slices.Compact(captors),
		Held:       saved.Map(a.held, sv.Tag),
	}
}

func (sv *saver) looseTag(l *looseTag) saved.Tag {
	return saved.Tag{Name: sv.Tag(l.id), Count: uint32(l.count), By: kernel.FeatureOf(l.by), Spawn: l.spawn}
}

func saveSet(h *heldSet) saved.Set { return saved.Set{ID: h.slot.ID, Givers: uint32(h.count)} }

// attributesOf lists an actor's attributes, and then the dormant ones.
func (sv *saver) attributesOf(a *Actor) []saved.Attribute {
	list := sv.attributes.Take(len(a.attributes) + len(a.dormant))
	for i := range a.attributes {
		list[i] = saveAttribute(&a.attributes[i])
	}
	for i := range a.dormant {
		list[len(a.attributes)+i] = saveAttribute(&a.dormant[i])
	}
	return list
}

func saveAttribute(at *attribute) saved.Attribute {
	return saved.Attribute{Name: at.name().ID, Base: at.base, Current: at.current, Default: at.defaultBase}
}

func (sv *saver) cooldown(c *cooldown) saved.Cooldown {
	return saved.Cooldown{
		Ability:     c.slot.ID,
		Spent:       uint32(c.spent),
		Length:      saved.Micros(c.length),
		Timer:       *saveDeadline(&c.timer, true),
		Clock:       sv.Tag(c.clock),
		Count:       saved.Micros(c.count),
		Adjustments: saved.Map(c.adjustments, saveAdjustment),
	}
}

// saveDeadline describes a timer if it is in use. That of a clock of events is on no wheel, and so has no order.
func saveDeadline(t *clock.Timer, inUse bool) *saved.Timer {
	if inUse && !t.IsSet() {
		return &saved.Timer{At: saved.Micros(t.Deadline)}
	}
	return saved.TimerOf(t)
}

func (sv *saver) bundle(b *bundle) saved.Bundle {
	return saved.Bundle{
		Serial:  saved.Serial(b.serial),
		Feature: b.feature,
		Sets:    SetIDs(b.sets),
		Grants:  sv.ofAll(b.grants),
		Loans:   saveSerials(b.loans),
	}
}

func (sv *saver) grant(g *Grant) saved.Grant {
	unprompted := func(c *Cast) bool { return c.grant == g && g.owner.runsUnprompted(c.rules) }
	return saved.Grant{
		Ability: g.Slot.ID,
		Level:   g.Level,
		Input:   sv.Tag(g.Input),
		Item:    saved.ItemOf(g.Item),
		Started: g.started,
		Busy:    sv.busy[g.starter] || slices.ContainsFunc(g.owner.casts, unprompted),
	}
}

func (sv *saver) effect(e *Active) saved.Effect {
	claims := e.claims
	if e.soleClaim {
		claims = []claim{{feature: kernel.FeatureOf(e.By), stacks: 1}}
	}
	is := saved.Effect{
		Rules:          saved.Share(sv.Writer, &sv.Effects, e.rules, func() saved.EffectRules { return sv.system.outline(e.rules) }),
		Serial:         saved.Serial(e.serial),
		Source:         sv.Entity(e.From),
		Level:          e.Level,
		Stacks:         uint32(e.stacks),
		Values:         sv.Table(e.Values),
		Payload:        sv.Table(e.Payload),
		By:             kernel.FeatureOf(e.By),
		Item:           saved.ItemOf(e.Item),
		Amounts:        saved.Map(e.amounts(), func(a amount) [2]float64 { return [2]float64{a.value, a.captured} }),
		Start:          saved.Micros(max(0, e.start)),
		Earlier:        saved.Micros(max(0, -e.start)),
		Expiry:         saveDeadline(&e.expiry, e.timed),
		Pulse:          saveDeadline(&e.period, e.rules.isPeriodic()),
		Inhibited:      e.inhibited,
		Grants:         sv.ofAll(e.grants),
		Loans:          e.loans,
		Claims:         saved.Map(claims, saveClaim),
		NewestDuration: saved.Micros(e.newestDuration),
		Count:          saved.Micros(e.count),
		KeepsDuration:  e.keepsDuration,
		KeepsPeriod:    e.keepsPeriod,
		Swayed:         uint8(e.sway),
		LargeLoans:     saved.Map(e.largeLoans, saveLargeLoan),
		Adjustments:    saved.Map(e.adjustments, saveAdjustment),
	}
	if e.rules.PeriodMicros == Computed {
		is.Period = saved.Micros(e.computedPeriod)
	}
	if e.data.Size() > 0 {
		is.Data = sv.Table(e.data)
	}
	return is
}

func saveLargeLoan(l largeLoan) saved.LargeLoan {
	return saved.LargeLoan{Serial: saved.Serial(l.serial), Stacks: uint32(l.stacks)}
}

func saveClaim(c claim) saved.Claim { return saved.Claim{Feature: c.feature, Stacks: uint32(c.stacks)} }
