package mirror

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Inspect describes all of an entity, for a designer.
func (m *Mirror) Inspect(id uint64) (whole jsonl.Object, err error) {
	h := m.Entity(id)
	info, err := m.world.Info(h)
	if err != nil {
		return nil, fmt.Errorf("there is no entity %d now", id)
	}
	// It exists, and observing cannot destroy it, so no question about it can fail.
	m.world.Observe(func() {
		pose, _ := m.world.Pose(h)
		tags, _ := m.world.Tags(h)
		attributes, _ := m.world.Attributes(h)
		effects, _ := m.world.Effects(h)
		whole = jsonl.Object{
			"id", h, "name", info.Name, "definition", info.Definition, "kind", strings.ToLower(info.Kind), "position", pose.Position,
			"tags", jsonl.Each(tags, func(tag string) jsonl.Object {
				_, count, _ := m.world.TagCount(h, tag)
				return jsonl.Object{"tag", tag, "count", count}
			}),
			"attributes", jsonl.Each(attributes, func(name string) jsonl.Object { return m.explain(h, name) }),
			"effects", jsonl.Each(effects, func(e def.ActiveEffect) jsonl.Object {
				return jsonl.Object{"effect", e.Effect, "source", unlessZero(e.Source), "level", e.Level, "stacks", e.Stacks, "remaining", e.Remaining, "inhibited", e.Inhibited}
			}),
			"abilities", m.abilities(h), "inventory", describeEntries(m.entries(widget{Widget: def.Widget{Type: "inventory"}, of: h})),
			"components", m.components(h),
		}
	})
	return whole, nil
}

func (m *Mirror) explain(h def.Entity, name string) jsonl.Object {
	x, _ := m.world.Explain(h, name)
	return jsonl.Object{
		"name", name, "base", x.Base, "current", x.Current, "min", x.Min, "max", x.Max,
		"modifiers", jsonl.Each(x.Modifiers, func(c def.Contribution) jsonl.Object {
			return jsonl.Object{
				"effect", c.Effect, "source", unlessZero(c.Source), "operation", c.Operation.String(), "value", c.Value,
				"stacks", c.Stacks, "channel", c.Channel, "ignored", c.Ignored, "at", c.At.String(),
			}
		}),
	}
}

func (m *Mirror) abilities(h def.Entity) jsonl.List {
	grants, _ := m.world.Grants(h)
	return jsonl.Each(grants, func(g def.AbilityGrant) jsonl.Object {
		active, _ := m.world.IsActive(h, g.Ability)
		cooldown, charges, _ := m.world.Cooldown(h, g.Ability)
		refusals, _ := m.world.WhyNot(h, g.Ability, nil)
		return jsonl.Object{
			"ability", g.Ability, "level", *g.Level, "input", g.Input, "active", active, "cooldown", cooldown, "charges", charges,
			"refusals", jsonl.Each(refusals, func(r def.Refusal) jsonl.Object { return jsonl.Object{"reason", r.Reason, "message", r.Message} }),
		}
	})
}

func (m *Mirror) components(h def.Entity) jsonl.Object {
	all := jsonl.Object{}
	ids, _ := m.world.Components(h)
	for _, id := range ids {
		fields, _ := m.world.Component(h, id)
		all = append(all, id, fields)
	}
	return all
}
