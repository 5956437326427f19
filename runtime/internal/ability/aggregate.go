package ability

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// The modifiers of lasting effects that have no period leave an attribute's base alone, and give its current value:
//
//	((base + Σadd) × max(0, 1 + Σpercent/100) ÷ (1 + Σ(divide − 1)) × Πmultiply) + Σadd_final
//
// A stack counts as one more copy of each modifier. The formula runs once for each channel, lowest first, on the result
// of the one before, and the newest override of a channel replaces its result. Of the modifiers that name the same
// "strongest" group, only one counts. Sums are taken oldest effect first, so that they round alike in every run.

// channel holds the sums and the product of the formula, for one channel. Its product must begin at 1.
type channel struct {
	sum, percent, divisor, product, final float64

	override   float64
	overridden bool
}

// add counts a modifier in, once for each stack.
func (c *channel) add(op def.Operation, value float64, stacks int) {
	stacked := func(x float64) float64 { return saturate(float64(x * float64(stacks))) }
	switch op {
	case def.Add:
		c.sum = saturate(c.sum + stacked(value))
	case def.Percent:
		c.percent = saturate(c.percent + stacked(value))
	case def.Divide:
		c.divisor = saturate(c.divisor + stacked(value-1))
	case def.Multiply:
		if stacks > 1 {
			value = saturate(geom.Pow(value, float64(stacks)))
		}
		c.product = saturate(float64(c.product * value))
	case def.AddFinal:
		c.final = saturate(c.final + stacked(value))
	case def.Override:
		c.override = value
		c.overridden = true
	}
}

// result applies the formula to a value. A divisor of zero or less counts as 1.
func (c *channel) result(x float64) float64 {
	if c.overridden {
		return c.override
	}
	x = saturate(x + c.sum)
	if c.percent != 0 {
		// Dividing last keeps round figures round: 500 with 10 percent is exactly 550.
		scaled := float64(x * max(0, 100+c.percent))
		if geom.IsFinite(scaled) {
			x = scaled / 100
		} else {
			x = saturate(float64(x * max(0, 1+c.percent/100)))
		}
	}
	if divisor := 1 + c.divisor; divisor > 0 && divisor != 1 {
		x = saturate(x / divisor)
	}
	x = saturate(float64(x * c.product))
	return saturate(x + c.final)
}

// operate applies one modifier, with its stacks, to a value. Nearly all damage and healing takes its short path.
func operate(x float64, op def.Operation, value float64, stacks int) float64 {
	if op == def.Add && stacks == 1 {
		return saturate(x + value)
	}
	return operateByFormula(x, op, value, stacks)
}

func operateByFormula(x float64, op def.Operation, value float64, stacks int) float64 {
	c := channel{product: 1}
	c.add(op, value, stacks)
	return c.result(x)
}

// modifiedValue returns an attribute's current value, before its bounds. It works out the usual case itself, which is
// add, percent and unstacked multiply in channel 0 with no overflow. It leaves any other to aggregate, with which it
// must agree to the last bit.
func (a *Actor) modifiedValue(at *attribute) float64 {
	name := at.name()
	var sum, percent float64
	product := 1.0
	for _, e := range a.effects {
		r := e.rules
		if r.modifiedBits&name.Bit == 0 || e.inhibited {
			continue
		}
		amounts := e.amounts()
		modifiers := r.Modifiers[:len(amounts)]
		stacks := float64(e.stacks)
		for i := range modifiers {
			m := &modifiers[i]
			switch {
			case m.Attribute != name:
				continue
			case !m.isPlain:
				return a.aggregate(at, nil)
			case m.Operation == def.Add:
				sum += float64(amounts[i].value * stacks)
			case m.Operation == def.Percent:
				percent += float64(amounts[i].value * stacks)
			case m.Operation == def.Multiply && stacks == 1:
				product *= amounts[i].value
			default:
				return a.aggregate(at, nil)
			}
		}
	}

	value := at.base + sum
	if percent != 0 {
		if percent <= -100 {
			return a.aggregate(at, nil)
		}
		value = float64(value*(100+percent)) / 100
	}
	value = float64(value * product)
	if !geom.IsFinite(value) {
		return a.aggregate(at, nil)
	}
	return value
}

// term is one modifier of an active effect, as a part of the formula.
type term struct {
	effect *Active
	index  int // among the effect's modifiers
	// ignored is why it does not count: "inhibited", "unmet", "weaker" or "overridden". It is empty if it does.
	ignored string
}

func (t *term) modifier() *Modifier { return &t.effect.rules.Modifiers[t.index] }
func (t *term) value() float64      { return t.effect.amounts()[t.index].value }

// strength returns how far the term alone would move a value.
func (t *term) strength(x float64) float64 {
	moved := operate(x, t.modifier().Operation, t.value(), int(t.effect.stacks))
	return math.Abs(moved - x)
}

// aggregate is modifiedValue for any modifiers. If report is given, it is shown each of them, also those that do not count.
func (a *Actor) aggregate(at *attribute, report func(term)) float64 {
	var room [12]term
	terms := a.appendTerms(room[:0], at)

	value := at.base
	for len(terms) > 0 {
		size := 1
		for size < len(terms) && terms[size].modifier().Channel == terms[0].modifier().Channel {
			size++
		}
		value = applyChannel(value, terms[:size], report)
		terms = terms[size:]
	}
	return value
}

// appendTerms fills an empty list with the lasting modifiers of an attribute, by channel and then oldest first. It marks
// those that are inhibited, unmet or weaker.
func (a *Actor) appendTerms(terms []term, at *attribute) []term {
	var hasGroups, hasChannels bool
	for _, e := range a.effects {
		if e.rules.isPeriodic() {
			continue
		}
		for i := range e.rules.Modifiers {
			m := &e.rules.Modifiers[i]
			if m.Attribute != at.name() {
				continue
			}
			t := term{effect: e, index: i}
			if e.inhibited {
				t.ignored = "inhibited"
			} else if !m.When.Matches(&a.Tags) {
				t.ignored = "unmet"
			}
			terms = append(terms, t)
			hasGroups = hasGroups || m.Strongest != ""
			hasChannels = hasChannels || m.Channel != 0
		}
	}

	if hasGroups {
		ignoreWeaker(terms, at.base)
	}
	if hasChannels {
		slices.SortStableFunc(terms, func(x, y term) int { return cmp.Compare(x.modifier().Channel, y.modifier().Channel) })
	}
	return terms
}

// applyChannel runs the formula on a value, with the terms of one channel. It shows them to report, unless that is nil.
func applyChannel(value float64, terms []term, report func(term)) float64 {
	c := channel{product: 1}
	newestOverride := -1
	for i := range terms {
		t := &terms[i]
		if t.ignored != "" {
			continue
		}
		c.add(t.modifier().Operation, t.value(), int(t.effect.stacks))
		if t.modifier().Operation == def.Override {
			newestOverride = i
		}
	}

	if report != nil {
		for i, t := range terms {
			if c.overridden && i != newestOverride && t.ignored == "" {
				t.ignored = "overridden"
			}
			report(t)
		}
	}
	return c.result(value)
}

// ignoreWeaker marks all of each "strongest" group but the modifier that alone would move the base furthest. The oldest
// wins a tie.
func ignoreWeaker(terms []term, base float64) {
	for i := range terms {
		t := &terms[i]
		group := t.modifier().Strongest
		if group == "" {
			continue
		}
		for j := 0; j < i && t.ignored == ""; j++ {
			best := &terms[j]
			if best.ignored != "" || best.modifier().Strongest != group {
				continue
			}
			if t.isStrongerThan(best, base) {
				best.ignored = "weaker"
			} else {
				t.ignored = "weaker"
			}
		}
	}
}

func (t *term) isStrongerThan(other *term, base float64) bool {
	if order := cmp.Compare(t.strength(base), other.strength(base)); order != 0 {
		return order > 0
	}
	// A base of zero hides the difference between two factors, which a base of 1 shows.
	return t.strength(1) > other.strength(1)
}

// Explain tells how an attribute came by its current value.
func (s *System) Explain(a *Actor, name string) (def.Explanation, error) {
	at := a.attributeNamed(name)
	if at == nil {
		return def.Explanation{}, a.Lacks(name)
	}
	x := def.Explanation{Base: at.base, Current: at.current, Min: a.bound(&at.rules.Min), Max: a.bound(&at.rules.Max)}
	a.aggregate(at, func(t term) { x.Modifiers = append(x.Modifiers, s.describeTerm(t)) })
	return x, nil
}

func (s *System) describeTerm(t term) def.Contribution {
	e := t.effect
	place := e.rules.At
	place.Path = fmt.Sprintf("modifiers.%d", t.index+1)
	return def.Contribution{
		Effect:    e.rules.Def.ID,
		Source:    e.From,
		Operation: t.modifier().Operation,
		Value:     t.value(),
		Stacks:    int(e.stacks),
		Channel:   t.modifier().Channel,
		Ignored:   t.ignored,
		At:        s.Journal.Place(&place),
		AppliedAt: s.Journal.Place(e.By),
		Handle:    e.handle(),
	}
}
