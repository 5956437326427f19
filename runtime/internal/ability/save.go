package ability

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Saver writes the ability system into a save.
type Saver struct {
	*saved.Writer
	system *System
	roots  map[uint64]bool
	// places holds the place of each grant in a long list.
	places map[*Grant]saved.Ref
}

// Save begins a save with what belongs to no one actor. Finish follows, after all else.
func (s *System) Save(w *saved.Writer) *Saver {
	sv := &Saver{Writer: w, system: s, roots: map[uint64]bool{}, places: map[*Grant]saved.Ref{}}
	w.Counters.Abilities = saved.Serial(s.serial)
	w.Counters.EffectTimers, w.Counters.CooldownTimers = saved.Serial(s.Timers.Made), saved.Serial(s.Cooldowns.Made)
	w.Holding = saved.Map(s.holding, func(a *Actor) saved.ID { return w.Entity(a.Entity) })
	w.Tasks = saved.Map(s.Tasks(), func(t *Task) saved.Task {
		task := saved.Task{Owner: w.Entity(t.Owner), Level: t.Level, Loans: serials(t.loans), Lasting: t.root != 0}
		w.Subject = func() string { return "the payload of " + t.Ability }
		if sv.roots[t.root] = t.root != 0; t.rules != nil {
			task.Grant, task.Tags, task.Payload, task.Event = sv.GrantRef(t.grant), saved.Map(t.rules.GrantsTags, w.Tag), w.Table(t.Payload), t.Event
			if data, ok := t.Data.(interface{ Save() *plain.Table }); ok {
				task.Data = w.Table(data.Save())
			}
		} else {
			task.Feature, task.Where = featureOf(t.at), t.Where()
		}
		return task
	})
	return sv
}

// Where names the line that started a task, alike on every machine. It is empty for a cast or a run action.
func (t *Task) Where() string {
	if t.rules != nil || t.root == t.serial {
		return ""
	}
	at := t.system.Journal.Place(t.at)
	at.File = at.File[strings.LastIndexAny(at.File, `/\`)+1:]
	return cmp.Or(at.String(), "the host")
}

// Feature returns the feature that a task is of, or "" for the host.
func (t *Task) Feature() string { return featureOf(t.at) }

// Busy reports whether a lasting task that came of some root is running.
func (sv *Saver) Busy(root uint64) bool { return sv.roots[root] }

// Finish adds the destroyed actors that the rest refers to.
func (sv *Saver) Finish() {
	d := &sv.system.departed
	for age := range d.order {
		e := d.order[(d.next+len(d.order)-1-age)%len(d.order)]
		if e != 0 && sv.Mentions(e) {
			values := map[string]float64{}
			for _, at := range d.values[e].attributes {
				values[at.name().ID] = at.current
			}
			sv.Departed = append(sv.Departed, saved.Departed{Entity: sv.Entity(e), Age: uint16(age), Attributes: values})
		}
	}
}

// GrantRef returns the place of a grant among its owner's, or zero for nil and once it is revoked.
func (sv *Saver) GrantRef(g *Grant) saved.Ref {
	if g == nil || g.owner == nil {
		return 0
	}
	grants := g.owner.grants
	if len(grants) <= longList {
		return saved.Ref(slices.Index(grants, g) + 1)
	}
	if sv.places[g] == 0 {
		for i, other := range grants {
			sv.places[other] = saved.Ref(i + 1)
		}
	}
	return sv.places[g]
}

func (sv *Saver) grantRefs(grants []*Grant) []saved.Ref {
	return slices.DeleteFunc(saved.Map(grants, sv.GrantRef), func(ref saved.Ref) bool { return ref == 0 })
}

func serials(list []uint64) []saved.Serial {
	return saved.Map(list, func(n uint64) saved.Serial { return saved.Serial(n) })
}

// SetIDs returns the IDs of some attribute sets.
func SetIDs(sets []*SetSlot) []string {
	return saved.Map(sets, func(slot *SetSlot) string { return slot.ID })
}

// Actor describes an actor.
func (sv *Saver) Actor(a *Actor) saved.Actor {
	return saved.Actor{
		Tags: saved.Map(a.loose, func(l looseTag) saved.Tag {
			return saved.Tag{Name: sv.Tag(l.id), Count: uint32(l.count), By: featureOf(l.by), Spawn: l.spawn}
		}),
		Sets: saved.Map(a.sets, func(h heldSet) saved.Set { return saved.Set{ID: h.slot.ID, Givers: uint32(h.count)} }),
		Attributes: saved.Map(slices.Concat(a.attributes, a.dormant), func(at attribute) saved.Attribute {
			return saved.Attribute{Name: at.name().ID, Base: at.base, Current: at.current, Default: at.initial}
		}),
		Effects: saved.Map(a.effects, sv.effect),
		Grants:  saved.Map(a.grants, sv.grant),
		Bundles: saved.Map(a.bundles, func(b *bundle) saved.Bundle {
			return saved.Bundle{Serial: saved.Serial(b.serial), Feature: b.feature, Sets: SetIDs(b.sets), Grants: sv.grantRefs(b.grants), Loans: serials(b.loans)}
		}),
		Cooldowns: saved.Map(a.cooldowns, func(c *cooldown) saved.Cooldown {
			return saved.Cooldown{Ability: c.slot.ID, Spent: uint32(c.spent), Length: saved.Micros(c.length), Timer: *saved.TimerOf(&c.timer)}
		}),
		Captors: slices.Compact(saved.Map(a.captors, func(e *Active) saved.Serial { return saved.Serial(e.serial) })),
		Held:    saved.Map(a.held, sv.Tag),
	}
}

func (sv *Saver) grant(g *Grant) saved.Grant {
	unprompted := func(t *Task) bool { return t.grant == g && g.owner.warrants(t.rules) }
	return saved.Grant{
		Ability: g.Slot.ID, Level: g.Level, Input: sv.Tag(g.Input), Item: saved.ItemOf(g.Item), Started: g.started,
		Busy: sv.roots[g.root] || slices.ContainsFunc(g.owner.casts, unprompted),
	}
}

func (sv *Saver) effect(e *Active) saved.Effect {
	claims := e.claims
	if e.soleClaim {
		claims = []claim{{featureOf(e.By), 1}}
	}
	return saved.Effect{
		Rules:  saved.Share(sv.Writer, &sv.Effects, e.rules, func() saved.EffectRules { return sv.system.outline(e.rules) }),
		Serial: saved.Serial(e.serial), Source: sv.Entity(e.From), Level: e.Level, Stacks: uint32(e.stacks),
		Values: sv.Table(e.Values), Payload: sv.Table(e.Payload), By: featureOf(e.By), Item: saved.ItemOf(e.Item),
		Amounts: saved.Map(e.amounts(), func(a amount) [2]float64 { return [2]float64{a.value, a.captured} }),
		Start:   saved.Micros(e.start), Expiry: saved.TimerOf(&e.expiry), Pulse: saved.TimerOf(&e.pulse),
		Inhibited: e.inhibited, Grants: sv.grantRefs(e.grants), Loans: e.loans, NewestDuration: saved.Micros(e.newestDuration),
		Claims: saved.Map(claims, func(c claim) saved.Claim { return saved.Claim{Feature: c.feature, Stacks: uint32(c.stacks)} }),
	}
}

// outline describes all of an effect's definition that its active effects depend on.
func (s *System) outline(r *EffectRules) saved.EffectRules {
	var numbers digest.Digest
	code := s.Host.Fingerprint(r.At.Feature)
	r.Duration.hash(&numbers, code)
	modifiers := saved.Map(r.Modifiers, func(m Modifier) saved.Modifier {
		m.Magnitude.hash(&numbers, code)
		outline := saved.Modifier{Attribute: m.Attribute.ID, Operation: m.Operation.String(), Channel: int32(m.Channel), Strongest: m.Strongest}
		if captured := m.Magnitude.Captured; captured != nil {
			outline.Captured, outline.FromTarget, outline.Snapshot = captured.ID, m.Magnitude.Capture.FromTarget, m.Magnitude.Capture.Snapshot
		}
		return outline
	})
	return saved.EffectRules{
		ID: r.Def.ID, Period: saved.Micros(r.PeriodMicros), Tags: saved.Map(r.GrantsTags, s.Tags.Name), Modifiers: modifiers,
		Measured: r.Duration.readsWorld(), Numbers: numbers.Sum(),
	}
}

// hash adds a magnitude. All that is known of a formula is the code of its feature.
func (m *Magnitude) hash(d *digest.Digest, code string) {
	switch source := m.Source.(type) {
	case def.Curve:
		for _, key := range source {
			d.Float(key.Level, key.Value)
		}
	case def.CallerValue:
		d.String(source.Name)
		d.Float(*cmp.Or(source.Default, &m.Number))
	case def.Capture:
		d.Value(source.Snapshot)
		d.Float(Level(source.Coefficient), source.Pre, source.Post)
	case def.Formula:
		d.String(code)
	default:
		d.Float(m.Number)
	}
}

// Digest is equal for bundles that grant the same, in any world.
func (s *System) Digest(b *AbilitySet) uint64 {
	var d digest.Digest
	d.String(SetIDs(b.Attributes)...)
	for _, g := range b.Abilities {
		d.String(g.Ability.ID, s.Tags.Name(g.Input))
		d.Float(Level(g.Level))
	}
	for _, loan := range b.Effects {
		d.String(loan.Effect.ID)
		d.Float(loan.Level)
	}
	return d.Sum()
}
