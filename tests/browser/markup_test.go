package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestMarkupFromScriptsAndPlayersStaysText(t *testing.T) {
	g := newPlayground(t).serve()
	p := visit(t, g.designerURL, "lobby")
	markup := func(text string) string { return "<blink>" + text + "</blink>" }
	// The page makes no such element of its own, so one that exists for a moment came from markup.
	p.expect(`!new MutationObserver(() => {
		globalThis.parsed ||= !!$("blink");
	}).observe(document.body, { childList: true, subtree: true })`)

	p.see("#lobby", markup("title"), markup("subtitle"), markup("description"))
	p.fill("#lobby [name=name]", markup("player"))
	p.click(`[data-experience="graffiti:graffiti"]`)
	p.waitForScreen("game")
	p.see("#top-bar", markup("title"))
	p.wait(`$("#top-bar").textContent.includes(%s)`, markup("player"))
	p.wait(`$("[data-widget=label]").textContent.includes(%s)`, markup("label"))

	p.lua(`me:give("graffiti:can")`, `world:announce("<blink>announce</blink>")`, `print("<blink>print</blink>")`)
	console := p.openPanel("console")
	p.see(console+" [data-line=log]", markup("print"))
	p.fill(console+" textarea", `error("<blink>error</blink>")`)
	p.press(kb.Enter)
	p.see(console+" [data-line=fault]", markup("error"))

	p.see(p.openPanel("timeline"), markup("announce"), markup("player"))
	p.see(p.openPanel("features"), markup("feature"), markup("author"), markup("license"), markup("homepage"))
	p.expect(`!$("[data-key=graffiti] a")`) // only a web address is a link
	p.choose(p.openPanel("loot")+" select", "graffiti:cans")
	p.see("[data-panel=loot]", markup("item"))
	p.see(p.openPanel("inspector"), markup("pawn"), markup("player"))
	p.click(".entity-list [data-entity]")
	p.see(".entity-sheet", markup("player"), markup("item"))

	g.edit("graffiti", `pawn = "hero:hero"`, `pawn = "<blink>fault</blink>"`)
	p.see(faults, markup("fault"))
	p.expect(`!globalThis.parsed && !$("blink")`)
}
