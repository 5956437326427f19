package link

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/spelling"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// linkItem links an item. It reads ability sets and fragments, which an earlier pass has linked.
func linkItem(p place, d *def.Item) *item.Rules {
	r := &item.Rules{Def: d, At: p.Origin, Tags: p.tagSet(p.in("tags").tags(d.Tags))}
	p.in("max_stack").within(float64(d.MaxStack), 0, loot.MaxCount)
	p.in("drop_weight").atLeast(ability.Level(d.DropWeight), 0)
	at := p.in("fragments")
	if d.Equippable != nil {
		r.Slots = at.in("equippable.slot").equipmentSlots(d.Equippable)
		for i, id := range d.Equippable.AbilitySets {
			set := findAndRead(at.in("equippable.ability_sets").entry(i), &p.AbilitySets, id)
			r.Worn.Attributes = append(r.Worn.Attributes, set.Attributes...)
			r.Worn.Abilities = append(r.Worn.Abilities, set.Abilities...)
			r.Worn.Effects = append(r.Worn.Effects, set.Effects...)
		}
	}
	if d.Stats != nil {
		if d.MaxStack > 1 {
			p.in("max_stack").fail("an item with rolled stats cannot stack", "remove max_stack, or the stats")
		}
		if effect := at.in("stats").stats(d); effect != nil {
			r.Worn.Effects = append(r.Worn.Effects, ability.LoanRules{Effect: effect, Level: 1})
		}
		r.AffixEffects = at.in("stats.affixes").affixEffects(d)
	}
	if d.Consumable != nil {
		r.Uses = at.in("consumable.effects").effectGrants(d.Consumable.Effects)
	}
	r.Fragments = at.fragmentUses(d.Fragments)
	return r
}

// equipmentSlots checks and returns the slots in any one of which an item is worn.
func (p place) equipmentSlots(d *def.Equippable) []string {
	if len(d.Slots) == 0 && d.Slot != "" {
		return []string{d.Slot}
	}
	for i, slot := range d.Slots {
		if slot == "" {
			p.entry(i).fail("a slot needs a name", `give one, such as "left_hand"`)
		} else if slices.Contains(d.Slots[:i], slot) {
			p.entry(i).fail(fmt.Sprintf("the slot %q is given twice", slot), "give each slot a name of its own")
		}
	}
	return d.Slots
}

// affixEffects links the effects of an item's affixes, or returns nil if none has any.
func (p place) affixEffects(d *def.Item) (byAffix map[string][]item.AffixEffect) {
	for i, affix := range d.Stats.Affixes {
		if len(affix.Effects) == 0 {
			continue
		}
		at := p.entry(i).in("effects")
		at.warnIf(d.Equippable == nil, "the item cannot be worn, so these are never applied", "give it the fragment equippable")
		var effects []item.AffixEffect
		for j, loan := range at.effectGrants(affix.Effects) {
			at.entry(j).affixEffect(loan.Effect, slices.Concat(d.Stats.Ranges, affix.Ranges))
			effects = append(effects, item.AffixEffect{Effect: loan.Effect, Level: affix.Effects[j].Level})
		}
		// A stack knows its affixes by name alone, so those of one name must apply the same.
		isRival := func(other def.Affix) bool {
			return other.Name == affix.Name && !reflect.DeepEqual(other.Effects, affix.Effects)
		}
		if slices.ContainsFunc(d.Stats.Affixes, isRival) {
			at.fail(fmt.Sprintf("another affix is also called %q, and has other effects", affix.Name), "give each a name of its own")
		}
		if byAffix == nil {
			byAffix = map[string][]item.AffixEffect{}
		}
		byAffix[affix.Name] = effects
	}
	return byAffix
}

// affixEffect warns of an effect that would not work as one of an affix, with which an item is sure to have some stats.
func (p place) affixEffect(slot *ability.EffectSlot, stats []def.StatRange) {
	r := read(p, slot)
	if r == nil {
		return
	}
	p.warnIf(r.Duration == nil, slot.ID+" is instant, so it executes each time that the item is put on", `give it duration = "infinite"`)
	for _, m := range r.Def.Modifiers {
		wanted, ok := m.Magnitude.(def.CallerValue)
		if ok && wanted.Default == nil && !slices.ContainsFunc(stats, func(stat def.StatRange) bool { return stat.Name == wanted.Name }) {
			p.warn(fmt.Sprintf("%s needs the value %q, and neither the affix nor the item has such a stat", slot.ID, wanted.Name),
				"add the stat, or give the value a default")
		}
	}
}

func linkFragment(p place, d *def.Fragment) *item.FragmentRules {
	return &item.FragmentRules{Def: d, At: p.Origin}
}

// fragmentUses links an item's fragments of the features' own types. It leaves out those that are unknown.
func (p place) fragmentUses(list []def.FragmentUse) (uses []item.FragmentUse) {
	for _, use := range list {
		at := p.in(use.Fragment)
		slot := find(at, &p.Fragments, use.Fragment)
		fragment := read(at, slot)
		if fragment == nil {
			continue
		}
		for _, f := range CheckFields("fragment", slot.ID, fragment.Def.Fields, use.Fields) {
			at.in(f.Word).fault(f)
		}
		uses = append(uses, item.FragmentUse{Fragment: slot, Fields: fragment.Def.Fields.With(use.Fields)})
	}
	return uses
}

// statsSuffix follows an item's ID in that of the effect that adds its stats.
const statsSuffix = " (stats)"

// IsStatsOfItem reports whether an effect's ID is that of one that adds the stats of a worn item, and so names the item.
func IsStatsOfItem(effect string) bool { return strings.HasSuffix(effect, statsSuffix) }

// stats checks an item's stats. If the item can be worn and any stat is an attribute, it stages the effect that adds
// them, and returns its slot.
func (p place) stats(d *def.Item) *ability.EffectSlot {
	effect := &def.Effect{ID: d.ID + statsSuffix, Duration: def.Infinite()}
	p.statRanges(d.Stats.Ranges, effect)
	rarities := p.in("rarities").rarities(d.Stats.Rarities)
	for i, affix := range d.Stats.Affixes {
		at := p.in("affixes").entry(i)
		at.in("weight").within(affix.Weight, 0, motion.Farthest)
		at.in("min_level").finite(affix.MinLevel)
		at.in("stats").statRanges(affix.Ranges, effect)
		for _, name := range affix.Rarities {
			if !slices.Contains(rarities, name) {
				at.in("rarities").fault(names.Unknown("rarity", name, rarities))
			}
		}
	}
	if d.Equippable == nil || effect.Modifiers == nil {
		return nil
	}
	slot := p.Effects.Slot(effect.ID)
	stage(p, slot, p.effect(effect))
	return slot
}

// statRanges checks some ranges, and gives an effect one modifier for each attribute among them.
func (p place) statRanges(list []def.StatRange, effect *def.Effect) {
	for _, r := range list {
		at := p.in(r.Name)
		at.statRange(r)
		hasModifier := slices.ContainsFunc(effect.Modifiers, func(m def.Modifier) bool { return m.Attribute == r.Name })
		if at.isWornAttribute(r.Name) && !hasModifier {
			effect.Modifiers = append(effect.Modifiers, statModifier(r.Name))
		}
	}
}

// statModifier adds a stack's stat to the attribute of that name.
func statModifier(name string) def.Modifier {
	return def.Modifier{Attribute: name, Magnitude: def.CallerValue{Name: name, Default: new(0.0)}}
}

// StatEffect returns the effect that adds to an attribute a stat which a stack was given, and which its item does not have. It
// returns nil for a meta attribute, or a name that is none.
//
// It links the effect on first use, so that a game without such stats has none of them. No feature owns it, so it stays.
func (t *Tables) StatEffect(content *Content, name string) *ability.EffectSlot {
	attribute := t.Attributes.Lookup(name)
	if attribute == nil || attribute.Current == nil || attribute.Current.Def.Meta {
		return nil
	}
	id := builtIn.ID + ":" + name + " (item stat)"
	slot := t.Effects.Slot(id)
	if slot.Current == nil {
		l := &linker{Tables: t, next: content, unit: &unit{}}
		d := &def.Effect{ID: id, Duration: def.Infinite(), Modifiers: []def.Modifier{statModifier(name)}}
		slot.Staged = l.at(builtIn.ID, "effect", id).effect(d)
		slot.Current = slot.Staged
		t.Effects.Know([]string{id})
	}
	return slot
}

// statRange checks the ends of a range. Curves are straight between their keys, so they can cross only if they have at one.
func (p place) statRange(r def.StatRange) {
	keys := slices.Concat(p.statEnd("min", r.Min, r.MinCurve), p.statEnd("max", r.Max, r.MaxCurve))
	if r.MinCurve == nil && r.MaxCurve == nil {
		if r.Min > r.Max {
			p.fail(fmt.Sprintf("the range from %v to %v is reversed", r.Min, r.Max), "put the smaller number first")
		}
		return
	}
	isEmpty := func(curve *def.Curve) bool { return curve != nil && len(*curve) == 0 }
	if isEmpty(r.MinCurve) || isEmpty(r.MaxCurve) {
		return
	}
	for _, key := range keys {
		if least, most := item.EndsAt(r, key.Level); least > most {
			p.fail(fmt.Sprintf("at level %v, the range from %v to %v is reversed", key.Level, least, most), "keep min below max")
			return
		}
	}
}

// statEnd checks one end of a range, and returns the keys of its curve.
func (p place) statEnd(end string, fixed float64, curve *def.Curve) def.Curve {
	if curve == nil {
		p.within(fixed, -motion.Farthest, motion.Farthest)
		return nil
	}
	at := p.in(end).in("curve")
	at.checkCurve(*curve)
	for i, key := range *curve {
		at.entry(i).within(key.Value, -motion.Farthest, motion.Farthest)
	}
	return *curve
}

// rarities checks the weights of some rarities, and returns their names.
func (p place) rarities(list []def.Rarity) (known []string) {
	for i, rarity := range list {
		p.entry(i).in("weight").within(rarity.Weight, 0, motion.Farthest)
		p.entry(i).in("min_level").finite(rarity.MinLevel)
		known = append(known, rarity.Name)
	}
	if len(list) > 0 && !slices.ContainsFunc(list, func(r def.Rarity) bool { return r.Weight > 0 }) {
		p.fail("every weight is zero", "make one more than zero")
	}
	return known
}

// isWornAttribute reports whether a stat is added to an attribute. Any other stat is only data, and gets a warning if
// it looks like a misspelled attribute.
func (p place) isWornAttribute(name string) bool {
	if attribute := read(p, p.Attributes.Slot(name)); attribute != nil {
		return !attribute.Def.Meta
	}
	near := survey(p, &p.Attributes, func(s ability.Attribute) bool { return oneTypoApart(name, s.ID) && !s.Staged.Def.Meta })
	if match := def.Suggest(name, near); match != "" {
		p.warn(fmt.Sprintf("the stat %q is no attribute, so wearing the item does not add it", name), didYouMean(match))
	}
	return false
}

// oneTypoApart reports whether two words differ, apart from case, by at most one letter or one swap of neighbours.
// A stat may have any name, so only such a near miss is worth a warning.
func oneTypoApart(a, b string) bool {
	// Comparing lengths rules out most words, and is quick.
	longer := utf8.RuneCountInString(a) - utf8.RuneCountInString(b)
	if longer < -1 || longer > 1 {
		return false
	}
	return spelling.Typos(strings.ToLower(a), strings.ToLower(b)) <= 1
}
