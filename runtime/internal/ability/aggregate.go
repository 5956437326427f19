package ability

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// term is one lasting modifier of the attribute being worked out.
type term struct {
	effect  *Active
	index   int
	ignored string
}

func (t *term) modifier() *Modifier { return &t.effect.rules.Modifiers[t.index] }
func (t *term) value() float64      { return t.effect.amounts()[t.index].value }

// applyTo returns what the term alone makes of a value.
func (t *term) applyTo(x float64) float64 {
	return operate(x, t.modifier().Operation, t.value(), int(t.effect.stacks))
}

// operate applies one modifier, with its stacks, to a value.
func operate(x float64, op def.Operation, value float64, stacks int) float64 {
	if op == def.Add && stacks == 1 {
		return saturate(x + value)
	}
	return operateFully(x, op, value, stacks)
}

func operateFully(x float64, op def.Operation, value float64, stacks int) float64 {
	c := channel{product: 1}
	c.add(op, value, stacks)
	return c.result(x)
}

// channel sums up the modifiers of one channel.
type channel struct {
	sum, percent, divisor, product, final, override float64
	overridden                                      bool
}

func (c *channel) add(op def.Operation, value float64, stacks int) {
	times := func(x float64) float64 { return saturate(float64(x * float64(stacks))) }
	switch op {
	case def.Add:
		c.sum = saturate(c.sum + times(value))
	case def.Percent:
		c.percent = saturate(c.percent + times(value))
	case def.Divide:
		c.divisor = saturate(c.divisor + times(value-1))
	case def.Multiply:
		if stacks > 1 {
			value = saturate(geom.Pow(value, float64(stacks)))
		}
		c.product = saturate(float64(c.product * value))
	case def.AddFinal:
		c.final = saturate(c.final + times(value))
	case def.Override:
		c.override, c.overridden = value, true
	}
}

func (c *channel) result(x float64) float64 {
	if c.overridden {
		return c.override
	}
	x = saturate(x + c.sum)
	if c.percent != 0 {
		// Dividing last keeps round figures round: 500 with 10 percent is exactly 550.
		if scaled := float64(x * max(0, 100+c.percent)); geom.IsFinite(scaled) {
			x = scaled / 100
		} else {
			x = saturate(float64(x * max(0, 1+c.percent/100)))
		}
	}
	if divisor := 1 + c.divisor; divisor > 0 && divisor != 1 {
		x = saturate(x / divisor)
	}
	return saturate(saturate(float64(x*c.product)) + c.final)
}

// modified returns an attribute's current value before bounds. It is aggregate in short, for the usual
// modifiers and numbers that do not overflow.
func (a *Actor) modified(at *attribute) float64 {
	name, sum, percent, product := at.name(), 0.0, 0.0, 1.0
	for _, e := range a.effects {
		r := e.rules
		if r.lasting&name.Bit == 0 || e.inhibited {
			continue
		}
		for i, amount := range e.amounts() {
			switch m := &r.Modifiers[i]; {
			case m.Attribute != name:
			case m.Channel != 0 || m.Strongest != "":
				return a.aggregate(at, nil)
			case m.Operation == def.Add:
				sum += float64(amount.value * float64(e.stacks))
			case m.Operation == def.Percent:
				percent += float64(amount.value * float64(e.stacks))
			case m.Operation == def.Multiply && e.stacks == 1:
				product *= amount.value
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
	if value = float64(value * product); !geom.IsFinite(value) {
		return a.aggregate(at, nil)
	}
	return value
}

// aggregate is modified for any modifiers, also those with channels and groups. If report is given, it is shown every
// modifier, also those that do not count.
func (a *Actor) aggregate(at *attribute, report func(term)) float64 {
	var room [12]term
	terms, grouped, layered := room[:0], false, false
	for _, e := range a.effects {
		if e.rules.PeriodMicros != 0 {
			continue
		}
		for i := range e.rules.Modifiers {
			if m := &e.rules.Modifiers[i]; m.Attribute == at.name() {
				t := term{effect: e, index: i}
				if e.inhibited {
					t.ignored = "inhibited"
				}
				terms = append(terms, t)
				grouped, layered = grouped || m.Strongest != "", layered || m.Channel != 0
			}
		}
	}
	if grouped {
		dropWeaker(terms, at.base)
	}
	if layered {
		slices.SortStableFunc(terms, func(x, y term) int { return cmp.Compare(x.modifier().Channel, y.modifier().Channel) })
	}

	value := at.base
	for start := 0; start < len(terms); {
		c, end, winner := channel{product: 1}, start, -1
		for ; end < len(terms) && terms[end].modifier().Channel == terms[start].modifier().Channel; end++ {
			if t := &terms[end]; t.ignored == "" {
				c.add(t.modifier().Operation, t.value(), int(t.effect.stacks))
				if t.modifier().Operation == def.Override {
					winner = end
				}
			}
		}
		for i := start; report != nil && i < end; i++ {
			if winner >= 0 && i != winner && terms[i].ignored == "" {
				terms[i].ignored = "overridden"
			}
			report(terms[i])
		}
		value, start = c.result(value), end
	}
	return value
}

// dropWeaker keeps, of each group, the modifier that alone would move the base furthest. The oldest
// wins a tie.
func dropWeaker(terms []term, base float64) {
	reach := func(t *term, x float64) float64 { return math.Abs(t.applyTo(x) - x) }
	for i := range terms {
		t := &terms[i]
		for j := 0; j < i && t.ignored == "" && t.modifier().Strongest != ""; j++ {
			best := &terms[j]
			if best.ignored != "" || best.modifier().Strongest != t.modifier().Strongest {
				continue
			}
			// A base of zero hides the difference between factors, so 1 breaks that tie.
			if cmp.Or(cmp.Compare(reach(t, base), reach(best, base)), cmp.Compare(reach(t, 1), reach(best, 1))) > 0 {
				best.ignored = "weaker"
			} else {
				t.ignored = "weaker"
			}
		}
	}
}

// Explain tells how an attribute came by its current value.
func (s *System) Explain(a *Actor, name string) (def.Explanation, error) {
	at := a.named(name)
	if at == nil {
		return def.Explanation{}, a.Lacks(name)
	}
	x := def.Explanation{Base: at.base, Current: at.current, Min: a.bound(&at.rules.Min), Max: a.bound(&at.rules.Max)}
	a.aggregate(at, func(t term) {
		place := t.effect.rules.At
		place.Path = fmt.Sprintf("modifiers.%d", t.index+1)
		x.Modifiers = append(x.Modifiers, def.Contribution{
			Effect: t.effect.rules.Def.ID, Source: t.effect.From, Operation: t.modifier().Operation, Value: t.value(),
			Stacks: int(t.effect.stacks), Channel: t.modifier().Channel, Ignored: t.ignored,
			At: s.Journal.Place(&place), AppliedAt: s.Journal.Place(t.effect.By),
		})
	})
	return x, nil
}
