package browser_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

const dice = `
define.experience("dice", { args = { sides = 6, style = "a" } })
return { actions = { action.run(function()
  world:record("<img src=x>roll", math.random(world.args.sides))
  world:record("huge", math.random(2) == 1 and 1.7e308 or -1.7e308)
  world:record("tiny", math.random() * 1e-320)
  world:record("same", 0.1)
  world:record("zero", 0)
  if world.args.sides == 20 then world:record("rare", 2) end
  world:finish()
  assert(math.random(30) > 1, "<b>unlucky</b>")
end) } }`

func TestASweepsReportStandsAlone(t *testing.T) {
	needChromium(t)
	testenv.DependOnSources(t, root)
	runner, err := buildRunner()
	must(t, err)
	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, "features", "dice"), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, "features", "dice", "feature.lua"), []byte(dice), 0o644))
	command := exec.Command(runner, "sweep", "dice", "--runs", "100",
		"--vary", "arg.sides=20,4,6", "--vary", "arg.style=a,<i>b", "--html", "report.html")
	command.Dir = dir
	out, _ := command.CombinedOutput() // some runs have a fault
	text, err := os.ReadFile(filepath.Join(dir, "report.html"))
	if err != nil || strings.Contains(string(text), "NaN") || strings.Contains(string(text), "Inf") {
		t.Fatalf("%v\n%s\n%s", err, out, text)
	}

	p := newPage(t)
	run(p, chromedp.Navigate("file://"+filepath.ToSlash(filepath.Join(dir, "report.html"))))
	p.see("h2", "<img src=x>roll")
	p.see("#faults", "<b>unlucky</b>", "runner run dice:dice --vary arg.sides=20")
	p.see("td", "No run recorded it.")
	p.expect(`document.querySelectorAll("img, i, script").length + performance.getEntriesByType("resource").length === 0`)
	p.expect(`[...document.querySelectorAll("#m0 tr")].slice(1)
		.map((row) => row.querySelectorAll("rect").length).join() === "20,20,4,4,6,6"`)
	// The mean roll rises with the sides, whatever order they were given in.
	p.expect(`[...document.querySelector("#m0 polyline").points]
		.every((at, i, all) => all.length === 3 && (i === 0 || at.x > all[i - 1].x && at.y < all[i - 1].y))`)
}
