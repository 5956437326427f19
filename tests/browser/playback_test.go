package browser_test

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestThePictureRunsSmoothlyBetweenUpdates(t *testing.T) {
	t.Parallel()
	g := newPlayground(t).host("serve", "yard")
	checks, err := os.ReadFile("testdata/playback.js")
	must(t, err)
	p := newPage(t)
	run(p, chromedp.Navigate(g.guestURL+"health"))
	for _, failure := range run(p, chromedp.Evaluate[[]string](string(checks), chromedp.EvalAwaitPromise)) {
		t.Error(failure)
	}
}

func TestWhatIsHiddenLeavesNoLabelBehind(t *testing.T) {
	t.Parallel()
	p := visit(t, newPlayground(t).host("serve", "yard").guestURL, "naming").joinAsGuest()
	tell := func(fields string) {
		p.expect(`[{ type: "tick", tick: replica.tick, time: replica.time, ` + fields + ` }].every((message) =>
			(replica.apply(message), lyrebird.stage.receive(message), true))`)
	}
	// Its player is hidden, and so is the attribute of its second bar.
	const stranger = `entities: [{ id: 900, kind: "pawn", name: "Stranger", position: { x: 500, y: 0, z: 0 },
		attributes: { Health: 50 }, bars: [{ attribute: "Health" }, { attribute: "Mana", max: "MaxMana" }] }]`
	for range 2 {
		tell(stranger)
		p.see(".stage-plate", "Stranger")
		p.expect(`$$(".stage-plate").find((plate) => plate.innerText.includes("Stranger")).querySelectorAll(".stage-bar").length === 1`)
		tell("removed: [900]")
		p.seeNo(".stage-plate", "Stranger")
	}
}

func TestTheCameraTurnsBeforeTheServerHasHeard(t *testing.T) {
	t.Parallel()
	p := visit(t, newPlayground(t).host("serve", "yard").guestURL, "naming").joinAsGuest()
	const ahead = "lyrebird.stage.locate({ x: 5000, y: 0, z: 0 })"
	p.wait("Math.abs(" + ahead + ".x - innerWidth / 2) < 50")
	p.expect("lyrebird.connection.send = () => {}")
	p.hold([]rune(kb.ArrowRight)[0], "!("+ahead+"?.x > innerWidth / 4)")
	p.expect("!replica.pawn.yaw")
}
