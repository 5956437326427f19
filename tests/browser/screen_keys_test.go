package browser_test

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// These are parts of TestScreens.

func (b bazaar) workByKeyboard() {
	form := b.open("form")
	b.waitForFocus(form.node("music"))
	b.press(kb.ArrowUp + " " + kb.ArrowDown + kb.ArrowDown + kb.ArrowRight)
	form.shows("Volume 50")

	b.press(kb.ArrowDown + kb.End + "s wasd")
	call(b.page, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "に", SelectionStart: 1, SelectionEnd: 1})
	call(b.page, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter", Code: "Enter"})
	call(b.page, input.InsertText, input.InsertTextParams{Text: "二"})
	b.press(kb.Enter + kb.Tab + kb.ArrowDown)
	b.press(kb.Tab + kb.Enter + kb.ArrowRight + " ")
	b.see("[role=tooltip]", "All nine of them")
	b.press(kb.ArrowRight + kb.Enter + kb.ArrowDown)
	b.waitForFocus(form.node("burn"))
	b.press(kb.Enter + kb.ArrowLeft + kb.Enter)
	b.expectClicks("after a key on each", "music=true volume=50 motto=Onwards wasd二 size=3 card word seal sign")
	b.wait("$(%s).value === 'Onwards wasd二'", form.field("motto"))

	// Tab goes on to the page's own controls, and Escape comes back from them.
	b.pressUntilFocus(kb.Tab, "#dock")
	b.press(kb.Escape + kb.ArrowDown)
	b.waitForFocus(form.root)
	b.press(kb.Escape)
	form.waitUntilClosed()

	quest := b.open("quest")
	b.pressUntilFocus(kb.Tab, quest.node("track"))
	b.press(kb.Enter + kb.Escape)
	b.expectClicks("after Tab to a slot's screen", "track")
	b.expectKeys("while the screens had the keys", "")
}

func (b bazaar) loot() {
	chest := b.openChest()
	chest.shows("Star sapphire 3", "Moon blade", "Bread 12", "Empty")
	b.waitForFocus(chest.item("chest", "bazaar:gem"))
	b.press(kb.ArrowRight + kb.ArrowLeft)
	b.see("[role=tooltip]", "Cold to the touch.")
	b.press(kb.ArrowRight)
	b.see("[role=tooltip]", "Epic", "Power 12")
	b.expect(`getComputedStyle(document.activeElement).color === "rgb(192, 123, 255)"`)

	b.press(kb.Enter)
	b.see(chest.node("bag"), "Moon blade")
	b.click(chest.item("chest", "bazaar:gem"))
	b.see(chest.node("bag"), "Star sapphire 3")
	b.press(kb.ArrowRight + kb.Enter)
	b.see(chest.node("chest"), "Empty")
}

func (b bazaar) takeAndReturnTheKeys() {
	quest := b.open("quest")
	shop := b.screen("bazaar:shop")
	middle := b.capture()
	b.press("q")
	b.clickAt(middle)
	b.expectClicks("after hotkeys with the mouse captured", "track ping")

	b.whileHolding("w", func() {
		b.whileHolding(" ", func() {
			b.waitForFocus(shop.node("potion"))
			b.repeat(" ")
		})
		b.wait("!document.pointerLockElement")
		b.expectKeys("as the shop opened", "+W +Space -W -Space")
	})
	b.press("qwb3")
	b.expectClicks("with the shop open", "rope")

	b.press("T")
	dialogue := b.screen("bazaar:dialogue")
	b.waitForFocus(dialogue.node("ask"))
	b.press("2")
	b.expectClicks("with a dialogue over the shop", "boast")
	b.expect("$(%s).inert && $(%s).inert", shop.root, quest.root)
	b.picture("stacked")
	b.whileHolding(kb.Escape, func() {
		b.waitForFocus(shop.node("potion"))
		b.repeat(kb.Escape)
	})
	b.waitForTicks(2)
	shop.waitUntilOpen()
	b.press(kb.Escape)
	shop.waitUntilClosed()
	b.expectKeys("while screens were open", "")
	b.press("w")
	b.expectKeys("once they had closed", "+W -W")

	b.luaUnseen(`me.player:show("bazaar:blank")`)
	b.wait("$(%s)", b.screen("bazaar:blank").root)
	b.capture()
	b.press("w")
	b.expectKeys("under a modal screen with nothing to draw", "+W -W")
}

func (b bazaar) buyTheLastOne() {
	shop := b.open("shop")
	b.waitForFocus(shop.node("potion"))
	b.press(kb.Enter)
	shop.waitUntilDisabled("potion")
	b.press(kb.Enter + "1")

	b.press(kb.ArrowDown)
	b.whileHolding(kb.Enter, func() {
		b.seeNo(shop.root, "Elixir")
		b.repeat(kb.Enter)
	})
	b.press(kb.Enter)
	b.expectClicks("after too many Enters", "potion elixir")

	b.press(kb.ArrowDown)
	b.waitForFocus(shop.node("rope"))
	b.whileHolding(kb.Enter, func() { b.repeat(kb.Enter) })
	b.expectClicks("after Enter was held", "rope")
}

func (b bazaar) mash() {
	// The presses carry their own time, so that a slow machine cannot put a pause between them.
	earlier := input.TimeSinceEpoch(time.Now().Unix() - 1)
	tap := func(key rune) {
		down, up := keystroke(key)
		down.Timestamp = earlier
		call(b.page, input.DispatchKeyEvent, down)
		call(b.page, input.DispatchKeyEvent, up)
	}
	click := func(at point) {
		event := input.DispatchMouseEventParams{X: at.X, Y: at.Y, Button: "left", ClickCount: 1, Timestamp: earlier}
		event.Type = "mousePressed"
		call(b.page, input.DispatchMouseEvent, event)
		event.Type = "mouseReleased"
		call(b.page, input.DispatchMouseEvent, event)
	}

	click(b.capture())
	tap('\r')
	tap('3')
	shop := b.open("shop")
	b.waitForFocus(shop.node("potion"))
	b.wait("!document.pointerLockElement")
	tap('\r')
	tap('3')
	click(b.locate(shop.node("elixir")))
	b.press(" ")
	b.expectClicks("after presses that were meant for the game", "")

	b.press("3t")
	b.waitForFocus(b.screen("bazaar:dialogue").node("ask"))
	b.press(" ")
	b.expectClicks("after a pause, and in the next screen", "rope ask")
}

func (b bazaar) sendDrafts() {
	form := b.open("form")
	motto := form.field("motto")
	b.fill(motto, "Tabbed")
	b.press(kb.Tab)
	b.expectClicks("after Tab left a changed input", "motto=Tabbed")

	b.fill(motto, "Burn it")
	b.click(form.node("burn"))
	b.expectClicks("after a click on a button that the text enables", "motto=Burn it burn")

	b.fill(motto, "Kept")
	b.click(form.root + " h2")
	b.expectClicks("after the focus left for no other control", "")
	b.press("g")
	b.expectClicks("after a hotkey", "motto=Kept sign")

	b.fill(motto, "Dropped")
	b.press(kb.Escape)
	form.waitUntilClosed()
	b.expectClicks("after Escape", "")
}

func (b bazaar) chat() {
	chat := b.open("chat")
	b.open("quest")
	b.wait(`$("[data-role=bindings]").textContent.includes("TrackQ")`)
	b.capture()
	b.whileHolding(kb.Enter, func() {
		b.waitForFocus(chat.field("say"))
		b.repeat(kb.Enter)
	})
	b.press("qw b" + kb.Enter)
	chat.shows("Me: qw b")
	b.expect("$(%s).value === '' && $$(%s + ' > *').length === 1", chat.field("say"), chat.node("log"))
	b.expectClicks("while typing", "")
	b.expectKeys("while typing", "")
	b.press("w")
	b.expectKeys("after a line was sent", "+W -W")

	// The browser keeps the Escape that ends a capture, so the page sees only the second of these as a key.
	for _, text := range []string{"ha", "lf"} {
		b.press(kb.Enter + text + kb.Escape)
		b.wait("document.activeElement === document.body")
		b.press("w")
		b.expectKeys("after Escape left the field", "+W -W")
	}
	b.expect("$(%s).value === 'half'", chat.field("say"))
}
