package browser_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	seatButton = "[data-action=seat]"
	stepButton = "[data-control=step]"
)

// whileHolding keeps a key down for as long as a function runs.
func (p *page) whileHolding(key string, do func()) {
	p.t.Helper()
	down, up := keystroke([]rune(key)[0])
	call(p, input.DispatchKeyEvent, down)
	do()
	call(p, input.DispatchKeyEvent, up)
}

func (p *page) pointAt(selector string) {
	p.t.Helper()
	at := p.locate(selector)
	run(p, chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y))
	p.wait("$(%s).matches(':hover')", selector)
}

// expectKeys checks which keys the game has been sent since it was last asked.
func (p *page) expectKeys(when, want string) {
	p.t.Helper()
	if got := read[string](p, `sent.splice(0).join(" ")`); got != want {
		p.t.Errorf("%s, the game got %q, want %q", when, got, want)
	}
}

func TestUsingAToolDoesNotReachTheGame(t *testing.T) {
	g := newPlayground(t)
	g.edit("yard", "action.add_widgets(", `action.bind_input({
		to = "Hero", tags = { wish = "InputTag.Wish" },
		keys = { LeftAlt = "wish", LeftControl = "wish", Tab = "wish", Enter = "wish", Space = "wish", Escape = "wish" },
	}),
	action.add_widgets(`)
	g.edit("yard", `"Crate", "Dummy"`, `"Crate", "Dummy", "InputTag.Wish"`)
	p := visit(t, g.serve("yard").designerURL, "game")
	p.recordKeys()
	shifted := chromedp.ButtonModifiers(chromedp.ModifierShift)
	p.setPaused(true)
	p.catchUp()
	tick := read[int](p, "replica.tick")

	p.pointAt("#stage canvas")
	p.whileHolding(kb.Shift, func() { p.click(stepButton, shifted) })
	p.wait("replica.tick === %s", tick+10)
	p.expectKeys("on a Shift-click of Step", "")
	p.pointAt(stepButton)
	p.whileHolding("w", func() { p.whileHolding(kb.Shift, func() { p.click(stepButton, shifted) }) })
	p.wait("replica.tick === %s", tick+20)
	p.expectKeys("on stepping with a key held", "+W -W")
	p.press(" " + kb.Enter)
	p.expectKeys("after a click on a button", "+Space -Space +Enter -Enter")
	p.catchUp()
	p.expect("replica.tick === %s", tick+20)

	p.whileHolding(kb.Alt, func() { p.click("#stage canvas", chromedp.ButtonModifiers(chromedp.ModifierAlt)) })
	p.whileHolding(kb.Control, func() { p.press("c", chromedp.ModifierCtrl) })
	p.expectKeys("on an Alt-click and a Ctrl+C", "")
	p.openPanel("")
	p.click("[data-action=settings]")
	p.press(kb.Escape)
	p.wait("!$(':popover-open')")
	p.expectKeys("on closing the settings", "")

	p.click("[data-control=seed]")
	p.whileHolding(kb.Shift, func() { p.press(kb.Tab, chromedp.ModifierShift) })
	p.press(kb.ArrowDown + kb.ArrowDown)
	p.wait("replica.status.speed === 4")
	p.whileHolding(kb.Shift, func() { p.press(kb.Tab, chromedp.ModifierShift) })
	p.press(" " + kb.Enter)
	p.wait("replica.tick === %s", tick+22)
	p.whileHolding(kb.Shift, func() { p.press(kb.Tab, chromedp.ModifierShift) })
	p.press(kb.Tab + kb.Escape)
	p.expectKeys("on using the toolbar by keys", "")

	// The game still gets these keys, with the mouse free or not.
	p.pointAt("#stage canvas")
	p.press(" " + kb.Shift)
	p.expectKeys("on taps", "+Space -Space +LeftShift -LeftShift")
	p.whileHolding(kb.Shift, func() { p.press("w") })
	p.expectKeys("with Shift first", "+LeftShift +W -W -LeftShift")
	p.whileHolding("w", func() { p.whileHolding(kb.Shift, func() { p.expectKeys("while walking", "+W +LeftShift") }) })
	p.expectKeys("afterwards", "-LeftShift -W")
	p.capture()
	p.whileHolding(kb.Shift, func() { p.expectKeys("with the mouse captured", "+LeftShift") })
}

func TestAPlayerIsNotRemovedWithoutAQuestion(t *testing.T) {
	p := visit(t, newPlayground(t).serve("yard").designerURL, "game")
	stays := func(player int) {
		t.Helper()
		p.wait("!$('dialog')")
		p.catchUp()
		p.expect("replica.player === %s", player)
	}
	player := read[int](p, "replica.player")
	p.click(seatButton)
	p.see("dialog", "with all it carries")
	p.press(kb.Enter)
	stays(player)

	p.click(seatButton)
	p.click("[data-action=agree]")
	p.wait("replica.player === 0")
	p.click(seatButton)
	p.waitForScreen("game")
	player = read[int](p, "replica.player")
	p.press(kb.Enter)
	stays(player)

	p.click("[data-action=lobby]")
	p.fill("#lobby [name=name]", "Ada")
	p.press(kb.Enter)
	p.see("dialog", "Play as Ada?")
	p.press(kb.Escape)
	stays(player)
	p.press(kb.Enter)
	p.click("[data-action=agree]")
	p.waitForScreen("game")
	p.wait("replica.pawn.name === 'Ada'")
}

func TestAnActionWithoutAKeyIsLeftOutOfTheControls(t *testing.T) {
	g := newPlayground(t)
	g.edit("yard", "action.add_widgets(", `action.bind_input({ to = "Hero", tags = { wish = "InputTag.Wish" } }),
	action.add_widgets(`)
	g.edit("yard", `"Crate", "Dummy"`, `"Crate", "Dummy", "InputTag.Wish"`)
	p := visit(t, g.serve("yard").designerURL, "game")
	p.wait(`replica.you.bindings?.some((binding) => binding.action === "wish")`)
	p.expect(`$("[data-role=bindings] kbd") && !$("[data-role=bindings]").textContent.includes("Wish")`)
	p.press("p") // an unbound key is compared with every binding, and an error in the page fails the test
}
