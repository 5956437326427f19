package ability

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
)

// Handlers is a linked action.on_ability.
type Handlers struct {
	_ struct{} `snapshot:"fixed"`

	audience
	Def *def.OnAbility
}

// price is the outcome of showing an attempt to the Price handlers, apart from its costs.
type price struct {
	cooldown float64
	// cooldownErr is why the ability's own cooldown could not be worked out. It refuses only a start that commits, as it
	// would without handlers.
	cooldownErr error
	adjustments adjustments
}

func (h *Handlers) prices(try *attempt) bool {
	return h.Def.Price != nil && h.hears(try.actor, &try.rules.Tags)
}

// isPriced reports whether a handler has a say in the price of an attempt.
func (s *System) isPriced(try *attempt) bool {
	for _, h := range s.Listeners.Abilities {
		if h.prices(try) {
			return true
		}
	}
	return false
}

// quotePrice works out the costs and the cooldown together, and shows them to each handler. It returns the costs, and
// leaves the rest in the attempt. If the ability's own costs cannot be worked out, it refuses and returns nil.
func (s *System) quotePrice(try *attempt) []payment {
	costs := s.quoteCosts(try, nil)
	if len(costs) < len(try.rules.Cost) {
		return nil
	}
	p := &price{}
	if try.rules.Cooldown != nil {
		p.cooldown, p.cooldownErr = try.quote(try.rules.Cooldown)
	}
	try.price = p

	owner := try.actor.Entity
	for _, h := range s.Listeners.Abilities {
		if !h.prices(try) {
			continue
		}
		spec := &def.AbilitySpec{Ability: try.slot.ID, Level: Level(try.level), ForDisplay: s.Cosmetic(), Price: p.with(costs)}
		err := s.Purely(func() error { return h.Def.Price(owner, spec) })
		if err == nil {
			err = s.checkPrice(&spec.Price)
		}
		if err == nil {
			costs = s.adoptPrice(p, costs, &spec.Price, &h.At)
		}
		s.Journal.Report(&h.At, "handlers.price", err)
	}
	return costs
}

// with returns the whole price, in its public form.
func (p *price) with(costs []payment) def.Price {
	whole := def.Price{Cost: make(map[string]float64, len(costs)), Cooldown: p.cooldown}
	for _, cost := range costs {
		whole.Cost[cost.attribute.ID] = cost.amount
	}
	return whole
}

// checkPrice returns the first fault in what a handler has made of a price, or nil.
func (s *System) checkPrice(p *def.Price) error {
	for _, name := range slices.Sorted(maps.Keys(p.Cost)) {
		_, unknown := s.tables.Attributes.Find(name)
		if err := cmp.Or(unknown, valid.Finite("spec.cost."+name, p.Cost[name])); err != nil {
			return err
		}
	}
	return CheckLength("spec.cooldown", p.Cooldown)
}

// adoptPrice takes what a handler has changed, and returns the costs. Those that it has added come last, by name.
func (s *System) adoptPrice(p *price, costs []payment, next *def.Price, by *def.Origin) []payment {
	for _, name := range slices.Sorted(maps.Keys(next.Cost)) {
		if !slices.ContainsFunc(costs, func(c payment) bool { return c.attribute.ID == name }) {
			costs = append(costs, payment{attribute: s.tables.Attributes.Lookup(name)})
		}
	}
	for i, cost := range costs {
		costs[i].amount = max(0, next.Cost[cost.attribute.ID])
		if costs[i].amount != cost.amount {
			p.adjustments.add("cost."+cost.attribute.ID, cost.amount, costs[i].amount, by)
		}
	}

	cooldown := max(0, min(next.Cooldown, clock.Seconds(clock.Longest)))
	p.adjustments.add("cooldown", p.cooldown, cooldown, by)
	p.cooldown = cooldown
	return costs
}

// blamePrice adds to a refusal the handlers that changed one number of a price, which may be nil. Its place is the last one's.
func (s *System) blamePrice(x *def.Refusal, p *price, what string) {
	if p == nil {
		return
	}
	x.Message += s.mention(p.adjustments, what)
	for _, a := range p.adjustments {
		if a.what == what {
			x.At = s.Journal.Place(a.by)
		}
	}
}

// Price returns what a start of an ability would take now, and who has had a say in that. It runs scripts, and the caller
// limits their nesting. The price is nil if the ability's own numbers cannot be worked out without a payload.
func (s *System) Price(a *Actor, slot *Slot) (*def.Price, []def.Adjustment) {
	try := attempt{quiet: true}
	try.aimAt(a, slot, a.grantOf(slot))
	costs := s.quotePrice(&try)
	if try.refused || try.price.cooldownErr != nil {
		return nil, nil
	}
	whole := try.price.with(costs)
	whole.Cooldown = clock.Seconds(s.quoteCooldown(&try))
	return &whole, s.locate(try.price.adjustments)
}
