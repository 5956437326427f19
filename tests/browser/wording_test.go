package browser_test

import (
	"os"
	"path/filepath"
	"testing"
)

const fussy = `
define.tags({ "InputTag.Fussy", "State.Swimming" })
local abilities = {
  blink = { cost = { Stamina = 1000.25 } },
  dive = { requires = "State.Swimming" },
  mute = { can_activate = function() return false end },
  pray = { can_activate = function() return false, "the owner is not at the owner's shrine" end },
  fireBall = { cost = { Stamina = function() return 500 end } },
}
for name, ability in pairs(abilities) do
  define.ability(name, ability)
end
define.ability("channel", { group = "blocking", activate = function() wait(1000) end })
define.ability("shout", { group = "replaceable" })
return {
  depends = { hero = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = { "blink", "dive", "mute", "pray", "fireBall", "channel", "shout" } }),
    action.add_widgets({ to = "Hero", widgets = {
      { type = "cooldown", label = "Deep dive", ability = "dive" },
      { type = "cooldown", label = "Shout", ability = "shout" },
    } }),
  },
}`

// addFeature writes a feature of one file, before the playground is served.
func (g *playground) addFeature(name, source string) *playground {
	g.t.Helper()
	must(g.t, os.Mkdir(filepath.Join(g.features, name), 0o755))
	must(g.t, os.WriteFile(filepath.Join(g.features, name, "feature.lua"), []byte(source), 0o600))
	return g
}

func TestRefusalsAreInAPlayersWords(t *testing.T) {
	g := newPlayground(t).addFeature("fussy", fussy).serve("yard", "--with", "fussy")
	p := visit(t, g.designerURL, "game")
	// A refusal passes quickly, so each is kept as it appears.
	p.expect(`(globalThis.told = [], new MutationObserver((changes) => {
		told.push(...changes.flatMap((change) => [...change.addedNodes]).map((node) => node.textContent));
	}).observe($("[data-role=refusal]"), { childList: true }), true)`)

	p.lua(`me:activate("fussy:channel")`)
	for _, c := range [][2]string{
		{`me:activate("fussy:blink")`, "Blink needs 1000.3 Stamina, and you have 100"},
		{`me:activate("fussy:fireBall")`, "Fire ball needs 500 Stamina, and you have 100"},
		{`me:activate("fussy:dive")`, "Deep dive can only be used while swimming"},
		{`me:activate("fussy:mute")`, "Mute cannot be used now"},
		{`me:activate("fussy:pray")`, "Pray: you are not at your shrine"},
		{`world:place("building:wall", { position = vec3(9000, 0, 0), builder = me })`, "Cannot build: it needs something to attach to"},
		{`me:activate("fussy:shout")`, "Shout cannot be used during Channel"},
		{`me:add_tag("State.Helpless") me:activate("hero:dash")`, "Dash cannot be used while helpless"},
	} {
		p.lua(c[0])
		p.wait("told.includes(%s)", c[1])
	}

	panel := p.openPanel("timeline")
	p.click(panel + " [data-chip=Refusals]")
	p.see(panel, "Stamina, and "+read[string](p, "replica.pawn.name")+" has 100 to spend")
	p.seeNo(panel, "the owner has")
}
