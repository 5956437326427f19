package browser_test

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// screen is one of the game's screens on a page, open or not.
type screen struct {
	*page
	// root selects its frame.
	root string
}

// screen returns the screen of a full ID, such as "shop:shop".
func (p *page) screen(id string) screen {
	return screen{p, fmt.Sprintf(".screen[data-screen=%q]", id)}
}

// node selects the node that has a key.
func (s screen) node(key string) string { return fmt.Sprintf("%s [data-key=%q]", s.root, key) }

// field selects the element that holds the value of a slider, a select or an input.
func (s screen) field(key string) string { return s.node(key) + " :is(input, select)" }

// item selects the stacks of an item, by its full ID, in an items node.
func (s screen) item(key, id string) string { return fmt.Sprintf("%s [data-item=%q]", s.node(key), id) }

func (s screen) waitUntilOpen() {
	s.t.Helper()
	s.wait("visible($(%s))", s.root)
}

// waitUntilClosed also returns for a screen that is open but has nothing to draw.
func (s screen) waitUntilClosed() {
	s.t.Helper()
	s.wait("!$$(%s).some(visible)", s.root)
}

// text returns what the screen shows now, with single spaces between its words.
func (s screen) text() string {
	s.t.Helper()
	return read[string](s.page, "shown(%s)", s.root)
}

// shows waits until the screen shows each text.
func (s screen) shows(texts ...string) {
	s.t.Helper()
	s.see(s.root, texts...)
}

// clickNode waits until a node is enabled, and clicks it with the mouse.
func (s screen) clickNode(key string) {
	s.t.Helper()
	s.wait(`!$(%s).matches(".disabled")`, s.node(key))
	s.click(s.node(key))
}

// clickClose clicks the button in the title bar.
func (s screen) clickClose() {
	s.t.Helper()
	s.click(s.root + " [data-action=close]")
}

func (s screen) waitUntilDisabled(key string) {
	s.t.Helper()
	s.wait(`$(%s).matches(".disabled")`, s.node(key))
}

// waitForFocus returns once the focus is on what a selector matches, or inside it.
func (p *page) waitForFocus(selector string) {
	p.t.Helper()
	p.wait("document.activeElement.closest(%s)", selector)
}

// pressUntilFocus presses a key, such as Tab or an arrow, until the focus is on what a selector matches, or inside it.
func (p *page) pressUntilFocus(key, selector string) {
	p.t.Helper()
	const mostPresses = 100
	p.wait("$(%s)", selector)
	for range mostPresses {
		if read[bool](p, "!!document.activeElement.closest(%s)", selector) {
			return
		}
		p.press(key)
	}
	p.t.Fatalf("%q never led to %s", key, selector)
}

// repeat sends what a keyboard does while a key stays down. Call it within whileHolding.
func (p *page) repeat(key string) {
	p.t.Helper()
	down, _ := keystroke([]rune(key)[0])
	down.AutoRepeat = new(true)
	call(p, input.DispatchKeyEvent, down)
}

// whilePressing keeps the left mouse button down on a point for as long as a function runs.
func (p *page) whilePressing(at point, do func()) {
	p.t.Helper()
	run(p, chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	do()
	run(p, chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// recordKeys starts the record that expectKeys checks.
func (p *page) recordKeys() {
	p.t.Helper()
	p.expect(`globalThis.sent = [], lyrebird.connection.send = ((send) => function (message) {
		if (message.type === "key") sent.push((message.down ? "+" : "-") + message.key);
		send.call(this, message);
	})(lyrebird.connection.send)`)
}

// expectToFit fails if the screen reaches out of the game's part of the window, or if anything in it overflows sideways.
func (s screen) expectToFit() {
	s.t.Helper()
	const problems = `((frame, room) => {
		const box = frame.getBoundingClientRect();
		const outside = box.left < room.left || box.right > room.right + 1 || box.top < room.top || box.bottom > room.bottom + 1;
		const spilling = [...frame.querySelectorAll(".screen-body, [data-type]")]
			.filter((node) => visible(node) && (node.scrollWidth > node.clientWidth + 4 || node.getBoundingClientRect().right > box.right));
		return [...(outside ? ["the frame"] : []), ...spilling.map((node) => node.dataset.type + ": " + node.innerText.slice(0, 40))];
	})($(%s), $("#viewport").getBoundingClientRect())`
	if found := read[[]string](s.page, problems, s.root); len(found) > 0 {
		size := read[string](s.page, `innerWidth + "×" + innerHeight`)
		s.t.Errorf("at %s, these do not fit in %s: %q", size, s.root, found)
	}
}

// luaUnseen runs a line as the console would, but leaves the pointer and the focus where they are.
func (p *page) luaUnseen(line string) {
	p.t.Helper()
	request := script(`lyrebird.connection.request({ type: "console", line: %s }).then(({ fault }) => fault?.message ?? "")`, line)
	if fault := run(p, chromedp.Evaluate[string](request, chromedp.EvalAwaitPromise)); fault != "" {
		p.t.Fatalf("%s: %s", line, fault)
	}
}
