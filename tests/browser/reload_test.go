package browser_test

import (
	"fmt"
	"testing"
)

const (
	faults = "[data-role=faults]"
	charm  = "[data-widget=label]"

	sound  = `attribute = "Charm", add = 3`
	broken = `attribute = "Chram", add = 3`
)

func TestASaveShowsAtOnceAndABrokenOneLeavesTheGameRunning(t *testing.T) {
	g := newPlayground(t).serve("yard")
	p := visit(t, g.designerURL, "game")
	p.see(charm, "10")
	pawn := read[int](p, "replica.pawn.id")

	p.watchReloads()
	g.edit("yard", "add = 3", "add = 35")
	p.see(charm, "42")
	p.wait(`reloads.includes("yard") && reloads.includes("3 → 35")`)

	line := g.edit("yard", sound, broken)
	p.see(faults, fmt.Sprintf("feature.lua:%d", line), broken, `did you mean "Charm"`)
	p.waitForTicks(5)
	p.hold('s', "replica.pawn.position.x < -100")
	p.see(charm, "42")

	g.edit("yard", broken+"5", sound+"6")
	p.wait("!shown(%s)", faults)
	p.see(charm, "43")
	p.expect("replica.pawn.id === %s", pawn)
}

func TestContentThatIsBrokenAtTheStartWaitsForTheFix(t *testing.T) {
	g := newPlayground(t)
	line := g.edit("yard", sound, broken)
	p := visit(t, g.serve("yard").designerURL, "waiting")
	p.see(faults, fmt.Sprintf("feature.lua:%d", line), broken)

	g.edit("yard", broken, sound)
	p.waitForScreen("game")
	p.wait("!shown(%s)", faults)
	p.see(charm, "10")
	p.see(p.openPanel("features"), "stilts")
}
