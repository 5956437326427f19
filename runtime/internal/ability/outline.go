package ability

import (
	"cmp"
	"reflect"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// A save does not hold definitions, but it must tell whether one has changed since, and undo what the old one did.
// So it holds an outline of each effect that is active, from which a load makes a stand-in.

// outline describes the fields of an effect that are worked into the state of its active effects: their timers, amounts
// and granted tags. A field that is only read when it is needed, as most are, does not belong here.
func (s *System) outline(r *EffectRules) saved.EffectRules {
	code := s.Fingerprint(r.At.Feature)
	var numbers digest.Digest
	r.Duration.hash(&numbers, code)
	for i := range r.Modifiers {
		r.Modifiers[i].Magnitude.hash(&numbers, code)
	}
	if r.Period != nil {
		r.Period.hash(&numbers, code)
	}
	return saved.EffectRules{
		ID:             r.Def.ID,
		Period:         saved.Micros(r.PeriodMicros),
		Tags:           saved.Map(r.GrantsTags, s.Tags.Name),
		Modifiers:      saved.Map(r.Modifiers, outlineModifier),
		Measured:       r.Duration.readsWorld(),
		MeasuredPeriod: r.Period != nil && r.Period.readsWorld(),
		Clock:          s.Tags.Name(r.Clock),
		Numbers:        numbers.Sum(),
	}
}

func outlineModifier(m Modifier) saved.Modifier {
	outline := saved.Modifier{
		Attribute: m.Attribute.ID,
		Operation: m.Operation.String(),
		Channel:   int32(m.Channel),
		Strongest: m.Strongest,
	}
	if captured := m.Magnitude.Captured; captured != nil {
		outline.Captured = captured.ID
		outline.FromTarget = m.Magnitude.Capture.FromTarget
		outline.Snapshot = m.Magnitude.Capture.Snapshot
	}
	return outline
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

// effectRules returns an effect's definition if it still has an outline, and otherwise a stand-in: the definition as it
// is now, if there is one, with the fields of the outline as they were.
func (l *loader) effectRules(was saved.EffectRules) *EffectRules {
	slot := l.system.tables.Effects.Slot(was.ID)
	standIn := EffectRules{Def: &def.Effect{ID: was.ID}, Slot: slot}
	if now := slot.Current; now != nil && now.Duration != nil {
		if reflect.DeepEqual(l.system.outline(now), was) {
			return now
		}
		standIn = *now
	}

	l.Require(was.Period <= 0 || was.Period >= shortestPeriod, "an effect's period is out of range")
	standIn.PeriodMicros = int64(was.Period)
	standIn.GrantsTags = l.Tags(was.Tags)
	standIn.Modifiers = saved.Map(was.Modifiers, l.standInModifier)
	standIn.keepConditions(slot.Current)
	standIn.Duration = standInLength(was.Measured)
	standIn.Period = nil
	if was.Period == Computed {
		standIn.Period = standInLength(was.MeasuredPeriod)
	}
	standIn.Clock = 0
	if was.Clock != "" {
		standIn.Clock = l.Tags([]string{was.Clock})[0]
	}
	standIn.Prepare()
	standIn.fixedAmounts = nil // its amounts are in the save
	return &standIn
}

// standInLength returns a duration or a period of which only this is known: whether it was read from the world.
func standInLength(measured bool) *Magnitude {
	if measured {
		return &Magnitude{Source: def.Formula(nil)}
	}
	return &Magnitude{}
}

// keepConditions gives a stand-in's modifiers the When of those that the definition now has in their places, since a save
// holds no requirements. The definition may be nil.
func (r *EffectRules) keepConditions(now *EffectRules) {
	for i := range r.Modifiers {
		if now != nil && i < len(now.Modifiers) && now.Modifiers[i].Attribute == r.Modifiers[i].Attribute {
			r.Modifiers[i].When = now.Modifiers[i].When
		}
	}
}

func (l *loader) standInModifier(was saved.Modifier) Modifier {
	attributes := l.system.tables.Attributes
	m := Modifier{Attribute: attributes.Slot(was.Attribute), Channel: int(was.Channel), Strongest: was.Strongest}
	for m.Operation < def.Override && m.Operation.String() != was.Operation {
		m.Operation++
	}
	if was.Captured != "" {
		// It follows nothing, since the save lacks its numbers. Its source says what it was.
		m.Magnitude = Magnitude{
			Source:   def.Capture{Snapshot: was.Snapshot},
			Captured: attributes.Slot(was.Captured),
			Capture:  def.Capture{FromTarget: was.FromTarget, Snapshot: true},
		}
	}
	return m
}

// Digest is equal for ability sets that grant the same, in any world.
func (s *System) Digest(set *AbilitySet) uint64 {
	var d digest.Digest
	d.String(SetIDs(set.Attributes)...)
	for _, g := range set.Abilities {
		d.String(g.Ability.ID, s.Tags.Name(g.Input))
		d.Float(Level(g.Level))
	}
	for _, loan := range set.Effects {
		d.String(loan.Effect.ID)
		d.Float(loan.Level)
	}
	return d.Sum()
}
