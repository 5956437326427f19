package browser_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

const (
	scrubber = "#scrubber"
	outcome  = ".dock-panel:not([inert]) .tool-outcome"
)

func TestGoingBackComparingAndSaving(t *testing.T) {
	g := newPlayground(t).serve("yard")
	p := visit(t, g.designerURL, "game")
	p.waitForTicks(30)
	p.lua(`me:set_base("Charm", 20)`)
	p.see(charm, "23")
	p.waitForTicks(5)
	p.click("[data-control=pause]")
	p.wait("replica.status.paused")
	end := read[int](p, "replica.tick")

	p.scrub(0)
	p.wait("replica.status.replay && replica.tick === 0")
	p.see(scrubber, "Replay")
	p.scrub(1)
	p.wait("replica.tick === %s", end)
	p.see(charm, "23")

	panel := p.openPanel("replay")
	p.click("[data-control=compare]")
	p.see(panel, "Nothing differs")
	g.edit("yard", "Charm = 7", "Charm = 9")
	p.see(panel, "First difference", "feature.lua:4", "Charm = 9", "Recorded Changed")
	p.see(scrubber, "My changes")
	p.click("[data-control=download-recording]")
	p.see(outcome, "Downloaded yard-", ".lyrec")

	p.scrub(0)
	p.wait("replica.status.paused && replica.tick === 0")
	p.click("[data-control=play-on]")
	p.see(scrubber, "Live")
	p.see(charm, "12")
	p.seeNo(panel, "First difference")
	p.hold('s', "replica.pawn.position.x < -50")

	p.openPanel("saves")
	p.click("[data-control=quick-save]")
	p.see(outcome, "Saved yard at")
	p.lua(`me:set_base("Charm", 40)`)
	save := p.fetchSave()
	p.openPanel("saves")
	p.click("[data-control=quick-load]")
	p.see(charm, "12")

	p.expectsRefusal.Store(true)
	p.pickFile("#dock", save[:len(save)/2])
	p.see(outcome, "Nothing was loaded", "cannot load the file", "cut")
	p.pickFile("#dock", save)
	p.see(outcome, "Loaded yard at")
	p.see(charm, "43")
	p.wait("!shown(%s)", "[data-role=state]")
}

func TestABrokenFileRefusesALoadButNotPlayingOn(t *testing.T) {
	g := newPlayground(t).serve("yard")
	p := visit(t, g.designerURL, "game")
	p.waitForTicks(30)
	p.openPanel("saves")
	p.click("[data-control=quick-save]")
	p.see(outcome, "Saved yard at")

	g.edit("yard", "Charm = 7", "Charm = = 9")
	p.see(faults, "Charm = = 9")
	p.click("[data-control=quick-load]")
	p.see(outcome, "Nothing was loaded", "feature.lua:4")

	p.scrub(0)
	p.wait("replica.status.replay && replica.tick === 0")
	p.click("[data-control=play-on]")
	p.wait("!replica.status.replay")
	p.see(charm, "10")
	p.see(faults, "Charm = = 9")

	g.edit("yard", "Charm = = 9", "Charm = 9")
	p.wait("!shown(%s) && !shown(%s)", faults, outcome)
	p.click("[data-control=quick-load]")
	p.see(outcome, "Loaded yard at")
}

func TestANewTabComesBackToItsSavedPlayer(t *testing.T) {
	g := newPlayground(t).serve("yard", "--save", "world.lysave")
	p := visit(t, g.designerURL, "game")
	p.lua(`me:set_base("Charm", 20)`)
	p.see(charm, "23")
	run(p, chromedp.Navigate(g.guestURL+"health"))
	run(p, chromedp.Evaluate[bool]("(sessionStorage.clear(), true)"))
	run(p, chromedp.Navigate(g.guestURL))
	p.joinAsGuest()
	p.see(charm, "23")
}

func TestAHostAndAGuestOfOneNameKeepTheirOwnPlayers(t *testing.T) {
	g := newPlayground(t).serve("yard", "--save", "world.lysave")
	open := func(p *page, url, before string) {
		run(p, chromedp.Navigate(g.guestURL+"health"))
		run(p, chromedp.Evaluate[bool]("("+before+", true)"))
		run(p, chromedp.Navigate(url))
	}
	const calledSam = `localStorage.setItem("lyrebird.name", '"Sam"')`
	host, guest := newPage(t), newPage(t)
	open(host, g.designerURL, calledSam)
	host.waitForScreen("game")
	open(guest, g.guestURL, calledSam)
	guest.joinAsGuest()
	guest.wait(`replica.pawn.name === "Sam (2)"`)
	player := read[int](guest, "replica.player")

	// Even without its secret, and with the host away, the guest's tab asks for its own player.
	run(host, chromedp.Navigate(g.guestURL+"health"))
	guest.wait("[...replica.entities.values()].some(({ away }) => away)")
	open(guest, g.guestURL, `localStorage.removeItem("lyrebird.player.1.resume")`)
	guest.wait("replica.player === %s", player)
}

// scrub drags the scrubber's knob from the middle to a share of the recording.
func (p *page) scrub(share float64) {
	p.t.Helper()
	const knob = "[data-control=scrub]"
	at := p.locate(knob)
	to := at.X + (share-0.5)*read[float64](p, "$(%s).offsetWidth", knob)
	run(p, chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	run(p, chromedp.MouseEvent(chromedp.MouseMoved, to, at.Y, chromedp.ButtonLeft))
	run(p, chromedp.MouseEvent(chromedp.MouseReleased, to, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// fetchSave returns a save of the world on show.
func (p *page) fetchSave() []byte {
	p.t.Helper()
	const fetch = `lyrebird.connection.transfer("save").then((response) => response.arrayBuffer())
		.then((bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes))))`
	save, err := base64.StdEncoding.DecodeString(run(p, chromedp.Evaluate[string](fetch, chromedp.EvalAwaitPromise)))
	must(p.t, err)
	return save
}

// pickFile gives a file to the field in a part of the page.
func (p *page) pickFile(part string, data []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "picked.lysave")
	must(p.t, os.WriteFile(path, data, 0o600))
	run(p, chromedp.SetUploadFiles(chromedp.CSS(part+" [type=file]"), []string{path}))
}
