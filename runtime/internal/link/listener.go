package link

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

// listener links an action that listens to events, tags, attributes, entities or players.
func (p place) listener(action def.Action, into *ability.Listeners) {
	l := &ability.Listener{At: p.Origin}
	switch a := action.(type) {
	case *def.OnEvent:
		p.in("priority").finite(a.Priority)
		l.To = p.in("to").query(a.To)
		l.Priority = a.Priority
		l.OnEvent = a.Handle
		appendAt(&into.Events, p.in("tag").tag(a.Tag), l)
	case *def.OnTag:
		l.To = p.in("to").query(a.To)
		l.OnTag = a.Handle
		appendAt(&into.Tags, p.in("tag").tag(a.Tag), l)
	case *def.OnAttribute:
		l.To = p.in("to").query(a.To)
		l.OnAttribute = a.Handle
		appendAt(&into.Attributes, p.in("attribute").attribute(a.Attribute), l)
	case *def.OnSpawn:
		l.To = p.in("to").query(a.To)
		l.OnEntity = a.Handle
		into.Spawns = append(into.Spawns, l)
	case *def.OnDestroy:
		l.To = p.in("to").query(a.To)
		l.OnEntity = a.Handle
		into.Destructions = append(into.Destructions, l)
	case *def.OnJoin:
		l.OnJoin = a.Handle
		into.Joins = append(into.Joins, l)
	case *def.OnLeave:
		l.OnLeave = a.Handle
		into.Leaves = append(into.Leaves, l)
	}
	if l.OnEvent == nil && l.OnTag == nil && l.OnAttribute == nil && l.OnEntity == nil && l.OnJoin == nil && l.OnLeave == nil {
		p.fail("the action has no function to call", "give it one")
	}
}

func (p place) effectHandlers(a *def.OnEffect) *ability.EffectHandlers {
	h := &ability.EffectHandlers{Def: a}
	h.At = p.Origin
	h.To = p.in("to").query(a.To)
	h.Tags = p.in("requirement").query(a.Effects)
	p.in("priority").finite(a.Priority)
	if a.Applying == nil && a.Applied == nil && a.Removed == nil {
		p.fail("the action has no function to call", "give it applying, applied or removed")
	}
	return h
}

func (p place) abilityHandlers(a *def.OnAbility) *ability.Handlers {
	h := &ability.Handlers{Def: a}
	h.At = p.Origin
	h.To = p.in("to").query(a.To)
	h.Tags = p.in("requirement").query(a.Abilities)
	p.in("priority").finite(a.Priority)
	if a.Price == nil && a.Started == nil && a.Ended == nil {
		p.fail("the action has no function to call", "give it price, started or ended")
	}
	return h
}

// addHandlers puts more handlers of effects and abilities after those of their priority or a higher one.
func addHandlers(into *ability.Listeners, effects []*ability.EffectHandlers, abilities []*ability.Handlers) {
	into.Effects = append(into.Effects, effects...)
	slices.SortStableFunc(into.Effects, func(x, y *ability.EffectHandlers) int { return cmp.Compare(y.Def.Priority, x.Def.Priority) })
	into.Abilities = append(into.Abilities, abilities...)
	slices.SortStableFunc(into.Abilities, func(x, y *ability.Handlers) int { return cmp.Compare(y.Def.Priority, x.Def.Priority) })
}
