package room_test

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// moves are what happens in a game of spies. Those that are secret are left out of one that has no conceal action.
var moves = []struct {
	weight   int
	isSecret bool
	make     func(g *spyGame)
}{
	{6, false, func(g *spyGame) { g.on(g.pick("Pawn"), "it.position = %s", g.somewhere()) }},
	{4, false, func(g *spyGame) {
		g.on(g.pick("Pawn"), "it.position = it.position + vec3(40.3, 0.2, 0); it:aim(%d.5, 3)", g.IntN(360))
	}},
	{2, false, func(g *spyGame) {
		g.run(`world:spawn("agent", { position = %s })`, g.somewhere())
	}},
	{1, false, func(g *spyGame) {
		g.on(g.pick("Pawn", "Player"), `world:place("post", { position = %s, owner = it })`, g.somewhere())
	}},
	{1, false, func(g *spyGame) { g.on(g.pick("Pawn", "Structure", "Pickup"), "it:destroy()") }},
	{1, false, func(g *spyGame) { g.on(g.pick("Player"), "it:spawn()") }},
	{2, false, func(g *spyGame) { g.onBoth(g.pick("Player"), g.pick("Pawn"), "it:possess(other)") }},
	{1, false, func(g *spyGame) { g.on(g.pick("Player"), "it:possess(nil)") }},
	{3, false, func(g *spyGame) {
		const toggle = `local tag = %q; if it:has_tag(tag) then it:remove_tag(tag) else it:add_tag(tag) end`
		g.on(g.pick("Player", "Pawn"), toggle, g.oneOf("Team.Red", "Team.Blue"))
	}},
	{4, false, (*spyGame).changeAudience},
	{2, false, (*spyGame).changeSight},
	{4, false, (*spyGame).shout},
	{1, false, func(g *spyGame) {
		g.onBoth(g.pick("Player"), g.pick("Pawn"), `it:notify("seen", { who = other, { other, it }, [other] = true })`)
	}},
	{1, false, (*spyGame).wipeAndReveal},
	{1, false, (*spyGame).comeOrGo},

	{2, true, func(g *spyGame) { g.onBoth(g.pick("Pawn"), g.pick("Pawn"), `it:apply("disguise", { source = other })`) }},
	{2, true, func(g *spyGame) { g.on(g.pick("Pawn"), `it:activate("peek"); it:activate("confess")`) }},
	{2, true, func(g *spyGame) {
		g.on(g.pick("Pawn"), `it:set_base("Gold", 0); it:apply("wage", { values = { amount = 7000000 + it.id } })`)
	}},
	{1, true, func(g *spyGame) { g.on(g.pick("Player"), `it:add_tag("Role.Spy")`) }},
	{2, true, func(g *spyGame) {
		g.on(g.pick("Pawn"), `local _, ring = it:give("ring"); ring:rename(tostring(7000000 + it.id)); it:equip(ring)`)
	}},
	{1, true, func(g *spyGame) { g.run(`world:spawn_pickup("parcel", { position = %s })`, g.somewhere()) }},
	{1, true, func(g *spyGame) { g.onBoth(g.pick("Player"), g.pick("Pawn"), `it:show("bag", { of = other })`) }},
}

func (g *spyGame) move() {
	for {
		m := moves[g.IntN(len(moves))]
		if g.IntN(6) < m.weight && (g.conceals || !m.isSecret) {
			m.make(g)
			return
		}
	}
}

func (g *spyGame) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// somewhere is on a coarse grid, so that many things are at just the view distance.
func (g *spyGame) somewhere() string {
	return fmt.Sprintf("vec3(%d, %d, 0)", 500*g.IntN(8)-1400, 500*g.IntN(3)-500)
}

func (g *spyGame) requirement() (inModel, inLua string) {
	inModel = g.oneOf("Team.Red", "Team.Blue", "not Team.Red")
	if tag, isNegated := strings.CutPrefix(inModel, "not "); isNegated {
		return inModel, fmt.Sprintf("{ none = %q }", tag)
	}
	return inModel, fmt.Sprintf("%q", inModel)
}

func (g *spyGame) changeAudience() {
	e := g.pick("Pawn", "Pawn", "Structure", "Pickup", "Player")
	who, inLua := g.requirement()
	switch g.IntN(4) {
	case 0:
		who, inLua = "owner", `"owner"`
	case 1, 2:
		who, inLua = "", `"all"`
	}
	g.shownTo[e] = who
	g.on(e, "it:show_to(%s)", inLua)
}

func (g *spyGame) changeSight() {
	e := g.pick("Pawn", "Structure")
	who, inLua := g.requirement()
	g.sharesWith[e] = who
	if g.IntN(3) == 0 {
		delete(g.sharesWith, e)
		inLua = "nil"
	}
	g.on(e, "it:share_sight(%s)", inLua)
}

// wipeAndReveal has a secret come and go between two frames, on an entity that all may know of before and after.
func (g *spyGame) wipeAndReveal() {
	if e := g.pick("Pawn"); g.shownTo[e] == "" {
		g.on(e, `it:show_to("owner"); it:set_base("Note", 7000000 + it.id); it:set_base("Note", 0); it:show_to("all")`)
	}
}

// shout sends a cue that is no secret, which each client that sees its entity must get.
func (g *spyGame) shout() {
	e, other := g.pick("Pawn", "Structure"), g.pick("Pawn")
	if e == 0 || other == 0 {
		return
	}
	g.shouts++
	g.onBoth(e, other, `it:cue("GameplayCue.Shout", { number = %d, source = other, who = other, all = { it, other } })`, g.shouts)
	g.tick()
	for _, c := range g.spies {
		if c.designer || g.world.Exists(e) && g.sees(c.player(g), c.eye, e) {
			c.shoutsDue = append(c.shoutsDue, float64(g.shouts))
		}
	}
}

// comeOrGo has a guest leave if it plays, and otherwise join.
func (g *spyGame) comeOrGo() {
	g.tick() // one who has left sees from where it did in its last frame
	c := g.spies[g.IntN(len(g.spies))]
	if c.Player != 0 {
		c.say(`{"type":"leave"}`)
	} else if c.joins < 4 {
		c.join(g)
	}
	g.tick()
}

// pick returns an entity with one of some tags, or zero.
func (g *spyGame) pick(tags ...string) def.Entity {
	wanted := g.oneOf(tags...)
	var found []def.Entity
	for _, e := range g.world.Find(nil) {
		if info, _ := g.world.Info(e); info.Kind == wanted {
			found = append(found, e)
		}
	}
	if len(found) == 0 {
		return 0
	}
	return found[g.IntN(len(found))]
}

func (g *spyGame) run(format string, args ...any) {
	g.onBoth(g.world.Game(), g.world.Game(), format, args...)
}

func (g *spyGame) on(it def.Entity, format string, args ...any) { g.onBoth(it, it, format, args...) }

// onBoth runs a line in which two entities are "it" and "other", unless either is zero.
func (g *spyGame) onBoth(it, other def.Entity, format string, args ...any) {
	if it == 0 || other == 0 {
		return
	}
	line := fmt.Sprintf(format, args...)
	g.log = append(g.log, fmt.Sprintf("tick %d, it = %d, other = %d: %s", g.world.Tick(), it.ID(), other.ID(), line))
	if _, err := g.Game().EvalIn("spies", line, map[string]def.Entity{"it": it, "other": other}); err != nil {
		g.fail("%v", err)
	}
	g.note()
}
