package browser_test

import (
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These are parts of TestScreens.

// say adds numbered lines to the chat, and waits for the last.
func (b bazaar) say(first, last int) {
	b.t.Helper()
	b.luaUnseen(fmt.Sprintf(`for n = %d, %d do world:feature("bazaar").say("Line " .. n) end`, first, last))
	b.screen("bazaar:chat").shows(fmt.Sprint("Line ", last))
}

func (b bazaar) keepThroughUpdates() {
	log := b.open("chat").node("log")
	const atEnd = "((log) => log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2)($(%s))"
	b.say(1, 30)
	b.expect(atEnd, log)
	b.say(31, 33)
	b.expect(atEnd, log)
	run(b.page, chromedp.EmulateViewport(windowWidth, windowHeight-100))
	b.wait(atEnd, log)
	run(b.page, chromedp.EmulateViewport(windowWidth, windowHeight))
	b.say(34, 34)
	b.expect("$(%s).scrollTop = 40", log)
	b.say(35, 36)
	b.expect("$(%s).scrollTop === 40", log)

	// The elixir's row goes between the press and the release, so the rope's row becomes the second.
	shop := b.open("shop")
	rope := shop.node("rope")
	at := b.locate(rope)
	run(b.page, chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.set("stock", "{ potion = 1, elixir = 0, rope = 9, map = 9 }")
	b.seeNo(shop.root, "Elixir")
	at = b.locate(rope)
	run(b.page, chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.expectClicks("after a press that outlasted an update", "rope")

	form := b.open("form")
	volume := form.field("volume")
	b.whilePressing(b.locate(volume), func() {
		b.expectClicks("as a drag began", "volume=50")
		b.set("form", `{ volume = 90, size = 2, motto = "Upward" }`)
		b.wait("$(%s).value === 'Upward'", form.field("motto"))
		b.expect("$(%s).value === '50'", volume)
	})
	form.shows("Volume 90")

	size := form.field("size")
	b.click(size)
	b.wait("$(%s).matches(':open')", size)
	b.set("form", `{ volume = 10, size = 2 }`)
	form.shows("Volume 10")
	b.expect("$(%s).matches(':open')", size)
	b.press(kb.ArrowUp + kb.Enter)
	b.expectClicks("after a pick from an open list", "size=1")
}

func (b bazaar) keepThroughSaves() {
	log := b.open("chat").node("log")
	b.say(1, 30)
	b.expect("$(%s).scrollTop = 40", log)
	form := b.open("form")
	motto := form.field("motto")
	b.fill(motto, "half typed")
	b.press(kb.ArrowLeft + kb.ArrowLeft)
	expectKept := func(when string) {
		b.t.Helper()
		const state = `((field) => [field === document.activeElement, field.value, field.selectionStart, $(%s).scrollTop].join())($(%s))`
		if got, want := read[string](b.page, state, log, motto), "true,half typed,8,40"; got != want {
			b.t.Errorf("%s, the focus, text, caret and scroll are %q, want %q", when, got, want)
		}
	}

	b.set("warning", `"The ink is wet"`)
	form.shows("The ink is wet")
	expectKept("after an update")

	b.game.edit("bazaar", "Music in the hall", "Music in the yard")
	form.shows("Music in the yard")
	expectKept("after a save")

	b.expect(`dispatchEvent(new Event("pagehide")) && !lyrebird.connection.connected`)
	b.wait("lyrebird.connection.connected")
	b.set("warning", `"The ink is dry"`)
	form.shows("The ink is dry")
	expectKept("after connecting again")

	const sound, broken = "local sizes = {", "error('no ink') local sizes = {"
	line := b.game.edit("bazaar", sound, broken)
	b.see(form.root+" [data-type=fault]", "no ink", fmt.Sprint("feature.lua:", line))
	b.seeNo(form.root, "Motto")
	b.picture("fault")
	b.game.edit("bazaar", broken, sound)
	form.shows("Motto")
	b.seeNo(form.root, "no ink")
	b.press(kb.Tab)
	expectKept("after a fault was fixed")
}
