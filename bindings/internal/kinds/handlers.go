package kinds

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// The actions that hear of effects, abilities and entities.

// hearsOf returns the first argument of such an action.
func hearsOf(target **tag.Requirement) entry {
	return field("requirement", convert(AnyOf, unlessEmpty), target, "A bare list means any of its tags, and `{}` matches all.").required()
}

var onEffect = record("", func(a *def.OnEffect) []entry {
	applying := callback("fun(target: lyrebird.Entity, spec: lyrebird.EffectSpec): boolean?", Script.Applying)
	applied := callback("fun(target: lyrebird.Entity, handle: lyrebird.EffectHandle)", Script.Applied)
	removed := callback(`fun(target: lyrebird.Entity, effect: string, reason: "expired"|"removed")`, Script.Removed)
	return []entry{
		hearsOf(&a.Effects),
		group("handlers", "EffectHandlers", "",
			field("applying", applying, &a.Applying, "After immunity, requirements and chance. Returning `false` refuses it."),
			field("applied", applied, &a.Applied, "After each application that was not refused."),
			field("removed", removed, &a.Removed, "After a lasting one has gone."),
		).required(),
		toEntities(&a.To),
		priority(&a.Priority),
	}
})

var onAbility = record("", func(a *def.OnAbility) []entry {
	price := callback("fun(owner: lyrebird.Entity, spec: lyrebird.AbilitySpec)", Script.Price)
	started := callback("fun(owner: lyrebird.Entity, ability: string)", Script.Started)
	ended := callback("fun(owner: lyrebird.Entity, ability: string, cancelled: boolean)", Script.Ended)
	return []entry{
		hearsOf(&a.Abilities),
		group("handlers", "AbilityHandlers", "",
			field("price", price, &a.Price, "Whenever a cost or cooldown is worked out, for displays too. It is pure."),
			field("started", started, &a.Started, "Before the body of each cast."),
			field("ended", ended, &a.Ended, "After its `on_end`."),
		).required(),
		toEntities(&a.To),
		priority(&a.Priority),
	}
})

var onSpawn = record("", func(a *def.OnSpawn) []entry {
	return []entry{
		field("handler", entityCallback, &a.Handle, "").required(),
		field("to", AllOf, &a.To, "A requirement on spawn tags. Left out, every entity but the game."),
	}
})

var onDestroy = record("", func(a *def.OnDestroy) []entry {
	return []entry{
		field("handler", entityCallback, &a.Handle, "").required(),
		toEntities(&a.To),
	}
})

var onJoin = record("", func(a *def.OnJoin) []entry {
	handler := callback("fun(player: lyrebird.Entity, how: { behind: boolean })", Script.OnJoin)
	return []entry{field("handler", handler, &a.Handle, "`behind` is set if its profile has just been replaced with a later one.").required()}
})

var onLeave = record("", func(a *def.OnLeave) []entry {
	handler := callback("fun(player: lyrebird.Entity, how: { reason: string })", Script.OnLeave)
	return []entry{field("handler", handler, &a.Handle, "The reason is `left`, `away`, `finished`, `stopped` or `replaced`.").required()}
})
