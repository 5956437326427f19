package browser_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

// expectNothingCutOff fails if, at one of several widths, something within an element is wider than the box that shows it.
func (p *page) expectNothingCutOff(selector string) {
	p.t.Helper()
	const cutOff = `$$(%s + ", " + %s + " *")
		.filter((node) => visible(node) && node instanceof HTMLElement && node.scrollWidth > node.clientWidth + 1)
		.filter((node) => node.clientWidth > 0 && (node === document.body || getComputedStyle(node).overflowX !== "visible"))
		.map((node) => node.innerText.slice(0, 60))`
	for _, width := range []int64{420, 800, 1000, 1100, 1600} {
		run(p, chromedp.EmulateViewport(width, windowHeight))
		if texts := read[[]string](p, cutOff, selector, selector); len(texts) > 0 {
			p.t.Errorf("at %d px these are cut off: %q", width, texts)
		}
	}
	run(p, chromedp.EmulateViewport(windowWidth, windowHeight))
}

func TestASweepsReportFitsTheWindow(t *testing.T) {
	needChromium(t)
	testenv.DependOnSources(t, root)
	runner, err := buildRunner()
	must(t, err)
	report := filepath.Join(t.TempDir(), "report.html")
	out, err := exec.Command(runner, "sweep", "arena", "--runs", "3", "--for", "10s", "--html", report,
		"--vary", "ability.hero:dash.cooldown=1,2", "--vary", "effect.hero:strike.modifiers.1.add=25,30").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	p := newPage(t)
	run(p, chromedp.Navigate("file://"+filepath.ToSlash(report)))
	p.see("#m0", "distribution")
	p.expectNothingCutOff("body")
}

const infirmary = `
define.effect("mend", { modifiers = { { attribute = "Health", add = 10 } } })
return {
  depends = { combat = "^1.0" },
  actions = { action.on_event("Event.Damage.Taken", function(patient)
    patient:apply("mend")
    world:finish()
  end) },
}`

func TestAComparisonShowsHealingAndThePanelsFit(t *testing.T) {
	const feature = "an_infirmary_with_a_name_that_goes_on_and_on"
	g := newPlayground(t).addFeature(feature, infirmary).serve("yard", "--with", feature)
	p := visit(t, g.designerURL, "game")
	panel := p.openPanel("profile")
	p.see(panel, "of game time")
	p.lua(`world:feature("combat").deal_damage(me, 50)`)
	p.wait("replica.status.finished")
	p.lua(`world:feature("combat").deal_damage(me, 7)`)
	p.setPaused(true)

	p.openPanel("profile")
	p.click(panel + " [data-key=" + feature + "] summary")
	p.see(panel, "feature.lua:")
	p.expectNothingCutOff(panel)

	g.edit(feature, "add = 10", "add = 25")
	panel = p.openPanel("replay")
	p.click("[data-control=compare]")
	p.see(panel, "Healing to Health 10 25 +15", "Damage to Health 50 50", "Finished yes yes", "each game is counted to its own end")
	p.expectNothingCutOff(panel)
}
