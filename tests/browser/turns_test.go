package browser_test

import (
	"fmt"
	"testing"
)

func TestThePageCountsTurnsAndNamesHandlers(t *testing.T) {
	p := visit(t, newPlayground(t).serve("yard", "--with", "turns,levels").designerURL, "game")
	p.lua(`me:set_base("Resistance", 0.5)`, `me:activate("turns:hex")`, `me:send("Turn")`)
	p.lua(`me:apply("shield:shield", { duration = 600 })`)
	p.see(".hud-cooldown.spent", "2", "👁 Evil Eye")
	p.see(".hud-effects:not(:empty)", "Curse 2")
	p.pointAt(".hud-cooldown.spent")
	p.see(".hud-tooltip", "Curses its own caster")

	p.openPanel("inspector")
	p.click(fmt.Sprintf(`.entity-list [data-entity="%d"]`, read[int](p, "replica.pawn.id")))
	p.see(".entity-sheet [data-key=Effects]", "2 × Turn", "doom", "duration 6 → 3", "resistance/feature.lua:")
	p.see(`.entity-sheet [data-key="turns:hex"]`, "20 Stamina, cooldown 3 × Turn", "cost.Stamina 40 → 20", "turns/feature.lua:")
}
