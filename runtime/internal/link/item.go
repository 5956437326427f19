package link

import (
	"fmt"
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

// linkItems links a feature's items and pickups. Their ability sets and fragments are staged by now.
func (l *linker) linkItems(f *def.Feature) {
	for _, d := range f.Items {
		*l.Items.Slot(d.ID).Staged = l.at(f.ID, l.Items.Kind, d.ID).item(d)
	}
	for _, d := range f.Pickups {
		*l.Pickups.Slot(d.ID).Staged = l.at(f.ID, l.Pickups.Kind, d.ID).pickup(d)
	}
}

func (p place) item(d *def.Item) item.Rules {
	r := item.Rules{Def: d, At: p.Origin, Tags: p.tagSet(p.in("tags").tags(d.Tags))}
	p.in("max_stack").within(float64(d.MaxStack), 0, loot.MaxCount)
	p.in("drop_weight").atLeast(ability.Level(d.DropWeight), 0)
	at := p.in("fragments")
	if d.Equippable != nil {
		for i, id := range d.Equippable.AbilitySets {
			set := staged(at.in("equippable.ability_sets").entry(i), &p.AbilitySets, id)
			r.Worn.Attributes, r.Worn.Abilities = append(r.Worn.Attributes, set.Attributes...), append(r.Worn.Abilities, set.Abilities...)
			r.Worn.Effects = append(r.Worn.Effects, set.Effects...)
		}
	}
	if d.Stats != nil {
		if d.MaxStack > 1 {
			p.in("max_stack").fail("an item with rolled stats cannot stack", "remove max_stack, or the stats")
		}
		if worn := at.in("stats").stats(d); worn != nil {
			r.Worn.Effects = append(r.Worn.Effects, ability.LoanRules{Effect: worn, Level: 1})
		}
	}
	if d.Consumable != nil {
		r.Uses = at.in("consumable").bundle(nil, nil, d.Consumable.Effects).Effects
	}
	for _, use := range d.Fragments {
		slot := find(at.in(use.Fragment), &p.Fragments, use.Fragment)
		if read(at, slot) == nil {
			continue
		}
		for _, f := range CheckFields("fragment", slot.ID, slot.Staged.Def.Fields, use.Fields) {
			at.in(use.Fragment).in(f.Word).fault(f)
		}
		r.Fragments = append(r.Fragments, item.FragmentUse{Fragment: slot, Fields: slot.Staged.Def.Fields.With(use.Fields)})
	}
	return r
}

// stats checks an item's stats. It stages and returns the effect that adds them while it is worn, if any
// is an attribute.
func (p place) stats(d *def.Item) *ability.EffectSlot {
	effect := &def.Effect{ID: d.ID + " (stats)", Duration: def.Infinite()}
	ranges := func(at place, list []def.StatRange) {
		for _, r := range list {
			at.in(r.Name).within(r.Min, -motion.Farthest, motion.Farthest)
			at.in(r.Name).within(r.Max, -motion.Farthest, motion.Farthest)
			if r.Min > r.Max {
				at.in(r.Name).fail(fmt.Sprintf("the range from %v to %v is reversed", r.Min, r.Max), "put the smaller number first")
			}
			if at.in(r.Name).isWornAttribute(r.Name) && !slices.ContainsFunc(effect.Modifiers, func(m def.Modifier) bool { return m.Attribute == r.Name }) {
				effect.Modifiers = append(effect.Modifiers, def.Modifier{Attribute: r.Name, Magnitude: def.CallerValue{Name: r.Name, Default: new(0.0)}})
			}
		}
	}
	ranges(p, d.Stats.Ranges)
	var rarities []string
	for i, rarity := range d.Stats.Rarities {
		p.in("rarities").entry(i).in("weight").within(rarity.Weight, 0, motion.Farthest)
		rarities = append(rarities, rarity.Name)
	}
	if rarities != nil && !slices.ContainsFunc(d.Stats.Rarities, func(r def.Rarity) bool { return r.Weight > 0 }) {
		p.in("rarities").fail("every weight is zero", "make one more than zero")
	}
	for i, affix := range d.Stats.Affixes {
		at := p.in("affixes").entry(i)
		at.in("weight").within(affix.Weight, 0, motion.Farthest)
		ranges(at.in("stats"), affix.Ranges)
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

// isWornAttribute reports whether a stat is added to an attribute. Any other is only data, unless it
// looks misspelled.
func (p place) isWornAttribute(name string) bool {
	if attribute := read(p, p.Attributes.Slot(name)); attribute != nil {
		return !attribute.Def.Meta
	}
	near := survey(p, &p.Attributes, func(s ability.Attribute) bool { return oneSlipApart(name, s.ID) && !s.Staged.Def.Meta })
	if match := def.Suggest(name, near); match != "" {
		p.warn(fmt.Sprintf("the stat %q is no attribute, so wearing the item does not add it", name), fmt.Sprintf("did you mean %q?", match))
	}
	return false
}

// oneSlipApart reports whether two words differ, apart from case, by at most one letter or one swap of neighbours.
// A stat may have any name, so only such a near miss is worth a warning.
func oneSlipApart(a, b string) bool {
	longer := utf8.RuneCountInString(a) - utf8.RuneCountInString(b) // which rules out most, and is quick
	return longer >= -1 && longer <= 1 && spelling.Typos(strings.ToLower(a), strings.ToLower(b)) <= 1
}

func (p place) pickup(d *def.Pickup) item.PickupRules {
	p.in("tags").tags(d.Tags)
	p.in("count").within(float64(d.Count), 0, loot.MaxCount)
	p.in("radius").within(ability.Level(d.Radius), 0, motion.Farthest)
	p.in("spin").within(ability.Level(d.Spin), -motion.Farthest, motion.Farthest)
	p.in("bob.amplitude").within(d.BobAmplitude, -motion.Farthest, motion.Farthest)
	p.in("bob.rate").within(d.BobRate, -motion.Farthest, motion.Farthest)
	p.in("lifetime").atLeast(d.Lifetime, 0)
	p.in("respawn").atLeast(d.Respawn, 0)
	return item.PickupRules{
		Def: d, At: p.Origin, Requires: p.in("requires").query(d.Requires),
		Effect: optional(p.in("effect"), &p.Effects, d.Effect), Item: optional(p.in("item"), &p.Items, d.Item),
	}
}
