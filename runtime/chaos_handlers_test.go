package runtime_test

import (
	"math"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// hook gives an effect hooks that count their calls. Whether an effect has them is the same in every version of its mod.
func (a author) hook(e *def.Effect) {
	e.OnApply = func(x *def.Execution) error {
		a.hooked[x.Handle]++
		a.EffectData(x.Handle).Set("level", x.Level)
		return a.script(a.id, x.Target, 0)
	}
	e.OnStack = func(x *def.Execution) error { return a.script(a.id, x.Target, 0) }
	e.OnRemove = func(x *def.Execution, _ string) error {
		a.hooked[x.Handle]--
		a.check(a.EffectData(x.Handle) != nil, "on_remove cannot read the data of %s", x.Effect)
		return a.script(a.id, x.Target, 0)
	}
}

func (a author) effectHandlers() def.Action {
	factor, more := pick(a.dice, 0.5, 1, 2), sometimes(a.dice, 3, 2)
	return &def.OnEffect{
		Effects: a.requirement(2),
		Applying: func(target def.Entity, spec *def.EffectSpec) (bool, error) {
			spec.Stacks += more
			if spec.Duration != nil {
				*spec.Duration *= factor
			}
			return !a.luck.oneIn(15), a.script(a.id, target, 0)
		},
		Applied: func(target def.Entity, _ def.EffectHandle) error { return a.script(a.id, target, 0) },
		Removed: func(target def.Entity, _, _ string) error { return a.script(a.id, target, 0) },
	}
}

func (a author) abilityHandlers() def.Action {
	factor := pick(a.dice, 0, 0.5, 2)
	return &def.OnAbility{
		Abilities: a.requirement(2),
		Price: func(owner def.Entity, spec *def.AbilitySpec) error {
			a.check(a.SetBase(owner, "X", 1) != nil, "a price has changed the world")
			spec.Cooldown *= factor
			spec.Cost["X"] += factor
			return nil
		},
		Started: func(owner def.Entity, _ string) error { return a.script(a.id, owner, 0) },
		Ended:   func(owner def.Entity, _ string, _ bool) error { return a.script(a.id, owner, 0) },
	}
}

// changeEffect changes one of an entity's running effects.
func (c *chaos) changeEffect(e def.Entity, by *def.Origin) {
	effects, _ := c.Effects(e)
	if len(effects) == 0 {
		return
	}
	d := c.luck
	switch h := pick(d, effects...).Handle; d.IntN(4) {
	case 0:
		c.appliers[h] = append(c.appliers[h], "a script that set its end")
		_, _ = c.SetEffectRemaining(h, pick(d, -1, 0, 0.2, 3, math.Inf(1)), by)
	case 1:
		_, _ = c.SetEffectStacks(h, d.IntN(5), by)
	case 2:
		_, _ = c.SetEffectLevel(h, pick(d, 1.0, 2, 3), by)
	default:
		_, _ = c.SetEffectValue(h, "n", float64(d.IntN(9)), by)
	}
}

// copyEntity imports the export of one entity to another.
func (c *chaos) copyEntity(from, to def.Entity, by *def.Origin) {
	data, err := c.Export(from)
	if err != nil || !c.Exists(to) || data.Field("effects").(*plain.Table).Len() > 8 {
		return
	}
	_, err = c.Import(to, data, by)
	c.check(err == nil || !strings.Contains(err.Error(), "data"), "an export cannot be imported: %v", err)
	// Its effects have had no on_apply, and may have joined others.
	effects, _ := c.Effects(to)
	for _, x := range effects {
		c.appliers[x.Handle] = append(c.appliers[x.Handle], "an import")
	}
	c.importers[to] = true
}

// auditHooks checks that each effect with hooks has had one on_apply, and one on_remove if it has gone.
func (c *chaos) auditHooks() {
	for h, balance := range c.hooked {
		_, lasts := c.Effect(h)
		c.check(c.importers[h.Target] || lasts == (balance == 1) && balance >= 0 && balance <= 1,
			"%v lasts: %v, with %d more calls of on_apply than of on_remove", h, lasts, balance)
	}
}
