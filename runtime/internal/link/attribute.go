package link

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

// declareAttributes stages a marker for the name of every attribute. A marker says only whether the name's last
// declaration is meta: the real rules belong to each attribute set, and several sets may have the same name.
func (l *linker) declareAttributes(features []*def.Feature) {
	l.Attributes.Unstage()
	for _, f := range features {
		for _, set := range f.AttributeSets {
			for i := range set.Attributes {
				l.declareAttribute(&set.Attributes[i])
			}
		}
	}
}

func (l *linker) declareAttribute(d *def.Attribute) {
	slot := l.Attributes.Slot(d.Name)
	if slot.Current != nil && slot.Current.Def.Meta == d.Meta {
		slot.Staged = slot.Current
	} else {
		slot.Staged = &ability.AttributeRules{Def: &def.Attribute{Meta: d.Meta}, Slot: slot}
	}
}

// linkAttributeSet keeps the current rules of a set that differs from them only in its OnExecute callbacks, as it does
// whenever its feature reloads. The rules get the new callbacks on Commit.
func linkAttributeSet(p place, d *def.AttributeSet) *ability.SetRules {
	source := func(r *ability.SetRules) (def.Origin, *def.AttributeSet) { return r.At, r.Def }
	fresh := linkOrKeep(p, &p.AttributeSets, d, p.reuse, place.attributeSet, source)
	old := p.AttributeSets.Slot(d.ID).Current
	if !p.reuse || old == nil || old == fresh || !reflect.DeepEqual(withoutOnExecute(*old), withoutOnExecute(*fresh)) {
		return fresh
	}
	p.onCommit = append(p.onCommit, func() {
		old.Def = fresh.Def
		copy(old.Attributes, fresh.Attributes) // in place, since actors point into the list
	})
	return old
}

// withoutOnExecute returns a copy of some rules, and of their definitions, that lacks the OnExecute callbacks.
func withoutOnExecute(set ability.SetRules) ability.SetRules {
	set.Def = new(*set.Def)
	set.Def.Attributes = nil // The rules of each attribute have its definition too.
	set.Attributes = slices.Clone(set.Attributes)
	for i := range set.Attributes {
		r := &set.Attributes[i]
		r.Def = new(*r.Def)
		r.Def.OnExecute = nil
	}
	return set
}

// attributeSet checks an attribute set, and returns new rules for it.
func (p place) attributeSet(d *def.AttributeSet) *ability.SetRules {
	set := &ability.SetRules{Def: d, At: p.Origin, Attributes: make([]ability.AttributeRules, len(d.Attributes))}
	for i := range d.Attributes {
		a := &d.Attributes[i]
		at := p.in(a.Name)
		set.Attributes[i] = at.attributeRules(a)
		if slices.ContainsFunc(d.Attributes[:i], func(earlier def.Attribute) bool { return earlier.Name == a.Name }) {
			at.fail("the attribute is in the set twice", "remove one")
		}
	}
	return set
}

// attributeRules checks one attribute of a set, and returns its rules.
func (p place) attributeRules(d *def.Attribute) ability.AttributeRules {
	p.in("base").finite(d.Base)
	r := ability.AttributeRules{
		Def:  d,
		At:   p.Origin,
		Slot: p.Attributes.Slot(d.Name),
		Min:  p.in("min").bound(d.Min, math.Inf(-1)),
		Max:  p.in("max").bound(d.Max, math.Inf(1)),
	}
	if r.Min.Number > r.Max.Number {
		p.in("min").fail(fmt.Sprintf("min is %v, which is above the max of %v", r.Min.Number, r.Max.Number), "swap them")
	}
	if d.Meta && d.Base != 0 {
		p.in("base").fail("a meta attribute rests at zero", "remove its base")
	}
	return r
}

// bound links a minimum or a maximum. None is its number if it is missing or names an attribute.
func (p place) bound(b *def.Bound, none float64) ability.Bound {
	switch {
	case b == nil:
		return ability.Bound{Number: none}
	case b.Attribute != "":
		return ability.Bound{Attribute: p.attribute(b.Attribute), Number: none}
	}
	p.finite(b.Number)
	return ability.Bound{Number: b.Number}
}

// checkBounds reports the attributes that bound each other within one set.
func (l *linker) checkBounds(f *def.Feature) {
	for _, d := range f.AttributeSets {
		l.checkBoundsOf(l.AttributeSets.Slot(d.ID).Staged)
	}
}

// checkBoundsOf reports the cycles of bounds among some sets that one entity holds.
func (l *linker) checkBoundsOf(sets ...*ability.SetRules) {
	search := boundSearch{
		linker: l,
		rules:  map[ability.Attribute]*ability.AttributeRules{},
		done:   map[*ability.AttributeRules]bool{},
	}
	for _, set := range sets {
		for i := range set.Attributes {
			search.rules[set.Attributes[i].Slot] = &set.Attributes[i]
		}
	}
	for _, set := range sets {
		for i := range set.Attributes {
			search.visit(&set.Attributes[i], nil)
		}
	}
}

// boundSearch is a depth-first search from attributes to those that bound them.
type boundSearch struct {
	linker *linker
	rules  map[ability.Attribute]*ability.AttributeRules
	done   map[*ability.AttributeRules]bool
}

// visit follows the bounds of an attribute, which may be nil. The path holds the names that led to it.
func (s *boundSearch) visit(r *ability.AttributeRules, path []string) {
	if r == nil || s.done[r] {
		return
	}
	if i := slices.Index(path, r.Def.Name); i >= 0 {
		s.linker.placeOf(r.At).fail("bounds form a cycle: "+cycleText(path[i:], r.Def.Name), "bound one of them by a number")
		return
	}
	path = append(path, r.Def.Name)
	s.visit(s.rules[r.Min.Attribute], path)
	s.visit(s.rules[r.Max.Attribute], path)
	s.done[r] = true
}
