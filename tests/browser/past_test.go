package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

const scriptFault = "[data-role=toast][data-kind=fault]"

// watchReloads collects the text of reloads' toasts in `reloads`. A toast goes by itself, and a slow machine might
// look too late.
func (p *page) watchReloads() {
	p.t.Helper()
	p.expect(`globalThis.reloads = "", !new MutationObserver((changes) => {
		for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
			if (node.matches?.(".toast[data-kind=reload]")) reloads += node.textContent;
		}
	}).observe(document.body, { childList: true, subtree: true })`)
}

func TestAScriptsFaultShowsForAsLongAsItsCodeRuns(t *testing.T) {
	const idle, failing = "on_tick = function() end", `on_tick = function() error("sprung") end`
	g := newPlayground(t)
	place := fmt.Sprintf("feature.lua:%d", g.edit("yard", idle, failing))
	p := visit(t, g.serve("yard").designerURL, "game")
	p.see(scriptFault, place, "sprung")
	run(p, chromedp.Reload())
	p.waitForScreen("game")
	p.see(scriptFault, place)

	p.scrub(0)
	p.wait("replica.status.replay && replica.tick === 0")
	p.click("[data-control=live]")
	p.wait("!replica.status.replay")
	p.see(scriptFault, place)

	p.click(scriptFault + " button")
	p.wait("!shown(%s)", scriptFault)
	g.edit("yard", "sprung", "snapped")
	p.see(scriptFault, "snapped")
	g.edit("yard", `error("snapped") `, "")
	p.wait("!shown(%s)", scriptFault)

	line := g.edit("stilts", "grants_tags", "grant_tags")
	p.see(p.openPanel("features")+" [data-key=stilts]", "broken", fmt.Sprintf("feature.lua:%d", line), "grant_tags")
}

func TestALookAtThePastLeavesTheToolsAsTheyWere(t *testing.T) {
	const list, sheet = ".timeline-list", ".entity-sheet"
	const teas = `$$(".timeline-list > div").filter((row) => row.textContent.includes("Tea")).length`
	g := newPlayground(t).serve("yard")
	p := visit(t, g.designerURL, "game")
	p.watchReloads()
	g.edit("yard", "add = 3", "add = 35")
	p.wait("reloads")
	p.lua(`world:announce("Tea is served")`, `print("poured")`, `world:spawn("yard:crate", { name = "Hamper" })`)
	p.waitForTicks(5)
	p.setPaused(true)
	p.openPanel("timeline")
	p.click(list + " :nth-last-child(1 of [data-kind=spawn]) [data-entity]")
	p.see(sheet+" header", "Hamper")
	p.expect(`!(reloads = "")`)

	p.scrub(0)
	p.see(sheet, "Hamper", "is not there at this moment")
	p.openPanel("timeline")
	p.seeNo(list, "Tea")
	p.expect(`lyrebird.connection.request({ type: "speed", speed: 16 })`)
	p.click("[data-control=pause]")
	p.see(list, "Tea is served", "Reloaded yard")
	p.expect(`reloads === "" && $$("[data-line=log]").length === 1`)
	g.edit("yard", sound, broken)
	p.see(faults, broken)
	g.edit("yard", broken+"5", sound+"6")
	p.wait("!shown(%s)", faults)

	p.scrub(0)
	p.seeNo(list, "Tea")
	p.click("[data-control=live]")
	p.wait(`reloads.includes("35 → 36") && ` + teas + " === 1")
	p.openPanel("inspector")
	p.see(sheet+" header", "Hamper")
	p.seeNo(sheet, "is not there")

	// Playing on keeps what came before, and drops what came after.
	p.openPanel("timeline")
	p.scrub(1)
	p.click("[data-control=play-on]")
	p.wait("!replica.status.replay && " + teas + " === 1")
	p.scrub(0)
	p.wait("replica.tick === 0")
	p.click("[data-control=play-on]")
	p.wait("!replica.status.replay && " + teas + " === 0")

	p.lua(`world:announce("Tea again")`)
	p.see(p.openPanel("timeline"), "Tea again")
	p.click("[data-control=restart]")
	p.seeNo(list, "Tea")
	p.see(p.openPanel("inspector"), "Choose an entity")
}

func TestTheGameFollowsThePointerAlongTheStrip(t *testing.T) {
	const knob, list = "[data-control=scrub]", ".timeline-list"
	p := visit(t, newPlayground(t).serve("yard").designerURL, "game")
	p.setPaused(true)
	p.lua(`world:run(function() for n = 1, 99 do world:announce("Bell " .. n .. "."); wait(1) end end)`)
	for range 3 {
		p.expect(`lyrebird.connection.request({ type: "step", ticks: 600 })`)
	}
	p.see(p.openPanel("timeline"), "Bell 30.")

	// A page that has just been opened has seen no event of the past.
	run(p, chromedp.Reload())
	p.waitForScreen("game")
	p.openPanel("timeline")
	p.seeNo(list, "Bell")

	// The knob moves more often than it would have to rest, until the game has been at several moments.
	p.expect(`globalThis.moments = new Set(), lyrebird.connection.on("snapshot", ({ tick }) => moments.add(tick)), true`)
	p.expect(`globalThis.dragging = setInterval(() => {
		const knob = $(%s);
		knob.value = knob.valueAsNumber > 37 ? knob.valueAsNumber - 37 : knob.max;
		knob.dispatchEvent(new Event("input"));
	}, 5)`, knob)
	p.wait("moments.size >= 5")
	p.expect("!clearInterval(dragging)")

	at := p.locate(knob)
	run(p, chromedp.MouseEvent(chromedp.MousePressed, at.X+50, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	run(p, chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y, chromedp.ButtonLeft))
	p.wait("Math.abs(replica.tick - $(%s).max / 2) < 30 && replica.tick === $(%s).valueAsNumber", knob, knob)
	p.see(list, "Bell 14.")
	p.seeNo(list, "Bell 18.")
	run(p, chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// slowLink lets a test hold back a seek on its way to the server, and then the seek's arrival on its way back.
const slowLink = `{
	const send = WebSocket.prototype.send;
	WebSocket.prototype.send = function (text) {
		if (JSON.parse(text).type !== "seek") return send.call(this, text);
		WebSocket.prototype.send = send;
		const receive = this.onmessage;
		const held = [];
		this.onmessage = (event) => {
			if (held.length > 0 || JSON.parse(event.data).type === "snapshot") held.push(event);
			else receive(event);
		};
		globalThis.beginSeek = () => send.call(this, text);
		globalThis.endSeek = () => {
			this.onmessage = receive;
			held.forEach(receive);
		};
	};
}`

func TestEveryPartOfThePageTellsOfASlowSeek(t *testing.T) {
	const banner, topClock, strip = "[data-role=state]", ".toolbar-clock", "[data-control=showing]"
	const knob = "[data-control=scrub]"
	p := visit(t, newPlayground(t).serve("yard").designerURL, "game")
	p.waitForTicks(30)
	p.setPaused(true)
	seeSeeking := func() {
		t.Helper()
		for _, part := range []string{strip, banner, topClock} {
			p.see(part, "Seeking")
		}
		p.seeNo(topClock, "tick")
	}

	run(p, chromedp.Evaluate[bool](slowLink+"; true"))
	p.expect(`$(%s).value = 0, $(%s).dispatchEvent(new Event("input"))`, knob, knob)
	seeSeeking()
	p.expect("beginSeek(), true")
	p.wait("replica.status.replay")
	seeSeeking()

	p.expect("endSeek(), true")
	p.see(strip, "Replay")
	p.see(banner, "Replay, paused")
	p.see(topClock, "tick 0")
}
