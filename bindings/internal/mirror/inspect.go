package mirror

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Inspect describes all of an entity, for a designer.
func (m *Mirror) Inspect(id uint64) (inspection protocol.Inspection, err error) {
	h := m.Entity(id)
	info, err := m.world.Info(h)
	if err != nil {
		return inspection, fmt.Errorf("there is no entity %d now", id)
	}
	// It exists, and observing cannot destroy it, so no question about it can fail.
	m.world.Observe(func() {
		pose, _ := m.world.Pose(h)
		inspection = protocol.Inspection{
			ID:         h,
			Name:       info.Name,
			Definition: info.Definition,
			Kind:       kindOf(&info),
			Position:   pose.Position,
			Tags:       m.inspectTags(h),
			Attributes: m.inspectAttributes(h),
			Effects:    m.inspectEffects(h),
			Abilities:  m.inspectAbilities(h),
			Inventory:  describeEntries(m.inventoryEntries(h)),
			Components: m.inspectComponents(h),
			Route:      m.route(h),
			Screens:    m.inspectScreens(h, info.Player),
		}
	})
	return inspection, nil
}

func (m *Mirror) inspectTags(h def.Entity) []protocol.InspectedTag {
	tags, _ := m.world.Tags(h)
	return protocol.Each(tags, func(tag string) protocol.InspectedTag {
		_, count, _ := m.world.TagCount(h, tag)
		return protocol.InspectedTag{Tag: tag, Count: count}
	})
}

func (m *Mirror) inspectAttributes(h def.Entity) (list []protocol.InspectedAttribute) {
	names, _ := m.world.Attributes(h)
	for _, name := range names {
		explanation, _ := m.world.Explain(h, name)
		list = append(list, protocol.InspectedAttribute{
			Name:      name,
			Base:      explanation.Base,
			Current:   explanation.Current,
			Min:       ifFinite(explanation.Min),
			Max:       ifFinite(explanation.Max),
			Modifiers: protocol.Each(explanation.Modifiers, describeModifier),
		})
	}
	return list
}

func describeModifier(c def.Contribution) protocol.InspectedModifier {
	return protocol.InspectedModifier{
		Effect:    c.Effect,
		Source:    ifAny(c.Source),
		Operation: c.Operation.String(),
		Value:     c.Value,
		Stacks:    c.Stacks,
		Channel:   c.Channel,
		Ignored:   c.Ignored,
		At:        c.At.String(),
	}
}

func (m *Mirror) inspectEffects(h def.Entity) (list []protocol.InspectedEffect) {
	effects, _ := m.world.Effects(h)
	for _, e := range effects {
		details, _ := m.world.EffectDetails(e.Handle)
		list = append(list, protocol.InspectedEffect{
			Effect:    e.Effect,
			Source:    ifAny(e.Source),
			Level:     e.Level,
			Stacks:    e.Stacks,
			Remaining: ifFinite(e.Remaining),
			Inhibited: e.Inhibited,
			Clock:     details.Clock,
			Values:    unlessEmpty(details.Values),
			Data:      unlessEmpty(m.world.EffectData(e.Handle)),
			Changes:   protocol.Each(details.Adjustments, describeChange),
		})
	}
	return list
}

func (m *Mirror) inspectAbilities(h def.Entity) (list []protocol.InspectedAbility) {
	grants, _ := m.world.Grants(h)
	for _, grant := range grants {
		active, _ := m.world.IsActive(h, grant.Ability)
		cooldown, charges, _ := m.world.Cooldown(h, grant.Ability)
		refusals, _ := m.world.WhyNot(h, grant.Ability, nil)
		price, changes, _ := m.world.Price(h, grant.Ability)
		definition := m.ability(grant.Ability)
		list = append(list, protocol.InspectedAbility{
			Ability:  grant.Ability,
			Name:     definition.Name,
			Level:    *grant.Level,
			Input:    grant.Input,
			Active:   active,
			Cooldown: ifFinite(cooldown),
			Charges:  charges,
			Refusals: protocol.Each(refusals, describeRefusal),
			Clock:    definition.CooldownClock,
			Price:    describePrice(price),
			Changes:  protocol.Each(changes, describeChange),
		})
	}
	return list
}

func describePrice(p *def.Price) *protocol.Price {
	if p == nil {
		return nil
	}
	cost := protocol.Each(slices.Sorted(maps.Keys(p.Cost)), func(name string) protocol.Named[float64] {
		return protocol.Named[float64]{Name: name, Value: p.Cost[name]}
	})
	return &protocol.Price{Cost: cost, Cooldown: p.Cooldown}
}

func describeChange(a def.Adjustment) protocol.Adjustment {
	return protocol.Adjustment{What: a.What, From: ifFinite(a.From), To: ifFinite(a.To), At: a.At.String()}
}

func unlessEmpty(t *plain.Table) *protocol.Data {
	if t.Size() == 0 {
		return nil
	}
	return &protocol.Data{Table: t}
}

func describeRefusal(r def.Refusal) protocol.Refusal {
	return protocol.Refusal{Reason: r.Reason, Message: r.Message}
}

func (m *Mirror) inspectComponents(h def.Entity) protocol.ByName[protocol.Data] {
	ids, _ := m.world.Components(h)
	return protocol.Each(ids, func(id string) protocol.Named[protocol.Data] {
		fields, _ := m.world.Component(h, id)
		return protocol.Named[protocol.Data]{Name: id, Value: protocol.Data{Table: fields}}
	})
}

func ifFinite(n float64) *float64 {
	if math.IsInf(n, 0) {
		return nil
	}
	return &n
}

func ifAny(h def.Entity) *def.Entity {
	if h == 0 {
		return nil
	}
	return &h
}
