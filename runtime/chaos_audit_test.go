package runtime_test

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func (c *chaos) check(ok bool, format string, args ...any) {
	if !ok {
		c.t.Helper()
		c.t.Fatalf(format, args...)
	}
}

// definitions returns the effects and abilities of the active mods, by ID.
func (c *chaos) definitions() (map[string]*def.Effect, map[string]*def.Ability) {
	effects, abilities := map[string]*def.Effect{}, map[string]*def.Ability{}
	for _, f := range c.features {
		for _, d := range f.Effects {
			effects[d.ID] = d
		}
		for _, d := range f.Abilities {
			abilities[d.ID] = d
		}
	}
	return effects, abilities
}

// lasting is an active effect with its definition.
type lasting struct {
	def.ActiveEffect
	rules *def.Effect
}

// audit compares the world with what its definitions and the test's records say it must be.
func (c *chaos) audit() {
	c.tally()
	c.check(!c.Busy(), "the world is busy between moves")
	c.tasks = slices.DeleteFunc(c.tasks, func(t owned[def.TaskHandle]) bool { return !c.Running(t.handle) })
	c.casts = slices.DeleteFunc(c.casts, func(t cast) bool {
		running := c.Running(t.handle)
		c.check(running == (c.ends[t.handle] == 0), "%s is running: %v, and its on_end ran %d times", t.ID, running, c.ends[t.handle])
		c.check(!running || c.Exists(t.owner), "%s outlives its owner", t.ID)
		return !running
	})
	ends := 0
	for _, n := range c.ends {
		ends += n
	}
	c.check(ends == len(c.ends) && c.started == ends+len(c.casts),
		"%d casts started and %d run, but on_end ran %d times for %d of them", c.started, len(c.casts), ends, len(c.ends))
	_, tasks := c.Pending()
	c.check(tasks == len(c.tasks), "the world has %d tasks, want %d", tasks, len(c.tasks))
	c.auditHooks()
	c.auditEntities()
}

func (c *chaos) auditEntities() {
	effectRules, abilityRules := c.definitions()
	cues := 0
	for _, e := range c.Find(nil) {
		active, _ := c.Effects(e)
		var running []lasting
		for _, x := range active {
			r := effectRules[x.Effect]
			c.check(r != nil && r.Duration != nil && x.Stacks > 0, "%v has %+v, defined as %+v", e, x, r)
			c.check(x.Inhibited == (r.RequiresOngoing != nil && !c.meets(e, r.RequiresOngoing)), "%s is inhibited: %v", r.ID, x.Inhibited)
			c.check(r.RemovedBy == nil || !c.meets(e, r.RemovedBy), "%s outlasts what removes it", r.ID)
			if !x.Inhibited {
				running, cues = append(running, lasting{x, r}), cues+len(r.Cues)
			}
		}
		c.auditAttributes(e, running)
		c.auditAbilities(e, running, abilityRules)
		c.auditTags(e, running, abilityRules)
		info, _ := c.Info(e)
		partner, _ := c.Info(info.Pawn + info.Player)
		c.check(info.Pawn+info.Player == 0 || partner.Pawn+partner.Player == e, "%v is %+v, but its partner is %+v", e, info, partner)
	}
	c.check(c.activeCues == cues, "%d cues are active, want %d", c.activeCues, cues)
}

func (c *chaos) meets(e def.Entity, r *tag.Requirement) bool {
	q, err := c.Query(*r)
	c.check(err == nil, "%v", err)
	ok, _ := c.Matches(e, q)
	return ok
}

func (c *chaos) auditAbilities(e def.Entity, running []lasting, rules map[string]*def.Ability) {
	granted, _ := c.Abilities(e)
	for _, id := range granted {
		c.check(rules[id] != nil, "%v is granted %s, which is not defined", e, id)
	}
	for _, x := range running {
		for _, g := range x.rules.GrantsAbilities {
			c.check(slices.Contains(granted, g.Ability), "%s does not grant %s", x.Effect, g.Ability)
		}
	}
	for i, t := range c.casts {
		if t.owner != e {
			continue
		}
		c.check(slices.Contains(granted, t.ID), "%s runs without a grant", t.ID)
		c.check(t.InterruptedBy == nil || !c.meets(e, t.InterruptedBy), "%s was not interrupted", t.ID)
		c.check(t.Policy != def.Passive || t.Ability == rules[t.ID], "the passive %s runs on old code", t.ID)
		for _, other := range c.casts[:i] {
			c.check(other.owner != e || other.Ability != t.Ability || t.PerExecution, "%s runs twice", t.ID)
			c.check(other.owner != e || other.Group == def.Independent || t.Group == def.Independent, "%s and %s both run", t.ID, other.ID)
		}
	}
}

func (c *chaos) auditTags(e def.Entity, running []lasting, rules map[string]*def.Ability) {
	want := map[string]int{}
	grant := func(tags []string) {
		for _, name := range tags {
			want[name]++
		}
	}
	for _, x := range running {
		grant(x.rules.GrantsTags)
	}
	for _, t := range c.casts {
		if t.owner == e {
			grant(t.GrantsTags)
		}
	}
	for id, r := range rules {
		if _, charges, _ := c.Cooldown(e, id); charges == 0 {
			grant(r.CooldownTags)
		}
	}
	for l, n := range c.loose {
		if l.entity == e && n > 0 {
			want[l.name] += n
		}
	}
	got := map[string]int{}
	names, _ := c.Tags(e)
	for _, name := range names {
		if !slices.Contains([]string{"Pawn", "Player", "Game"}, name) {
			_, got[name], _ = c.TagCount(e, name)
		}
	}
	c.check(maps.Equal(got, want), "%v has the tags %v, want %v", e, got, want)
}

func (c *chaos) auditAttributes(e def.Entity, running []lasting) {
	names, _ := c.Attributes(e)
	for _, name := range names {
		current, base, _ := c.Attribute(e, name)
		c.check(!math.IsNaN(current+0*base) && !math.IsInf(current, 0), "%s is %v, with a base of %v", name, current, base)
		least, most := c.bounds(e, name)
		clamp := func(x float64) float64 { return max(least, min(x, most)) }
		c.check(base == clamp(base), "the base of %s is %v, outside [%v, %v]", name, base, least, most)
		if value, known := c.naiveValue(e, name, base, running); known {
			agrees := math.Abs(current-clamp(value)) <= 1e-6*max(1, math.Abs(value))
			c.check(agrees, "%s of %v is %v, want %v", name, e, current, clamp(value))
		}
	}
}

func (c *chaos) bounds(e def.Entity, name string) (least, most float64) {
	bound := func(b *def.Bound, none float64) float64 {
		switch {
		case b == nil:
			return none
		case b.Attribute == "":
			return b.Number
		}
		if value, _, err := c.Attribute(e, b.Attribute); err == nil {
			return value
		}
		return none
	}
	for _, set := range c.features["base"].AttributeSets {
		for _, a := range set.Attributes {
			if a.Name == name {
				least, most = bound(a.Min, math.Inf(-1)), bound(a.Max, math.Inf(1))
			}
		}
	}
	return least, most
}

// naiveValue applies the formula of the manual, one stack at a time. The value is not known if a number
// is large enough to swamp others, or was captured from a source that is gone.
func (c *chaos) naiveValue(e def.Entity, name string, value float64, running []lasting) (float64, bool) {
	const large = 1e8
	for channel := range 2 {
		sum := map[def.Operation]float64{def.Divide: 1, def.Multiply: 1}
		strongest := 0.0
		for _, x := range running {
			for _, m := range x.rules.Modifiers {
				if m.Attribute != name || m.Channel != channel || x.rules.Period != 0 || m.When != nil && !c.meets(e, m.When) {
					continue
				}
				amount, known := c.naiveMagnitude(e, x, m.Magnitude)
				if !known || math.Abs(amount) > large {
					return 0, false
				}
				if m.Strongest != "" {
					amount *= float64(x.Stacks)
					if math.Abs(amount) == math.Abs(strongest) && amount != strongest {
						return 0, false
					} else if math.Abs(amount) > math.Abs(strongest) {
						strongest = amount
					}
					continue
				}
				for range x.Stacks {
					addStack(sum, m.Operation, amount)
				}
			}
		}
		if sum[def.Divide] <= 0 {
			sum[def.Divide] = 1
		}
		if math.Abs(value) > large || math.Abs(sum[def.Multiply]) > large {
			return 0, false
		}
		value = (value+sum[def.Add]+strongest)*max(0, 1+sum[def.Percent]/100)/sum[def.Divide]*sum[def.Multiply] + sum[def.AddFinal]
		if override, ok := sum[def.Override]; ok {
			value = override
		}
	}
	return value, true
}

func addStack(sum map[def.Operation]float64, op def.Operation, amount float64) {
	switch op {
	case def.Multiply:
		sum[op] *= amount
	case def.Divide:
		sum[op] += amount - 1
	case def.Override:
		sum[op] = amount
	default:
		sum[op] += amount
	}
}

func (c *chaos) naiveMagnitude(e def.Entity, x lasting, m def.Magnitude) (float64, bool) {
	switch m := m.(type) {
	case def.Curve:
		return 2 + 2*x.Level, true
	case def.Formula:
		value, _ := m(nil)
		return value, true
	case def.Capture:
		if !m.FromTarget {
			e = x.Source
		}
		value, _, err := c.Attribute(e, m.Attribute)
		return *m.Coefficient*value + m.Post, err == nil
	}
	return float64(m.(def.Number)), true
}

// auditGone checks that a mod that was turned off left nothing of its own on the others' definitions.
func (c *chaos) auditGone(id string) {
	for _, t := range c.tasks {
		c.check(t.author != id || !c.Running(t.handle), "a task outlives %s", id)
	}
	for _, g := range c.grants {
		if g.author == id {
			inForce, _ := c.Revoke(g.handle)
			c.check(!inForce, "a grant outlives %s", id)
		}
	}
	for h, authors := range c.appliers {
		x, lasts := c.Effect(h)
		shared := strings.HasSuffix(x.Effect, ":e0") || slices.ContainsFunc(authors, func(a string) bool { return a != id })
		c.check(!lasts || shared || !math.IsInf(x.Remaining, 1), "the infinite effect %s outlives %s", x.Effect, id)
		if slices.Contains(authors, id) {
			// A timed effect may stay, and a reload may make it infinite afterwards.
			c.appliers[h] = append(authors, "a mod that was turned off")
		}
	}
}

// auditEmpty checks a world whose mods are all off.
func (c *chaos) auditEmpty() {
	timers, tasks := c.Pending()
	c.check(timers == 0 && tasks == 0 && c.parts == 0, "%d timers, %d tasks and %d components are left", timers, tasks, c.parts)
	for _, e := range c.Find(nil) {
		names, _ := c.Attributes(e)
		c.check(!slices.Contains(names, "Extra"), "%v keeps an attribute set", e)
	}
}
