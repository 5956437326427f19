package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// bazaar is a designer's page on the feature of that name in testdata.
type bazaar struct {
	*page
	game *playground
}

// Starting a runner and a page takes longer than any of these parts, so they share one. Each starts with no screen open.
func TestScreens(t *testing.T) {
	g := newPlayground(t)
	must(t, os.CopyFS(filepath.Join(g.features, "bazaar"), os.DirFS("testdata/bazaar")))
	p := visit(t, g.serve("yard", "--with", "bazaar").designerURL, "game")
	p.recordKeys()

	parts := []struct {
		name string
		run  func(bazaar)
	}{
		{"ByMouse", bazaar.workByMouse},
		{"ByKeyboard", bazaar.workByKeyboard},
		{"Items", bazaar.loot},
		{"ModalKeys", bazaar.takeAndReturnTheKeys},
		{"OneEnterTooMany", bazaar.buyTheLastOne},
		{"Mashing", bazaar.mash},
		{"Drafts", bazaar.sendDrafts},
		{"Paused", bazaar.waitWhilePaused},
		{"Chat", bazaar.chat},
		{"Updates", bazaar.keepThroughUpdates},
		{"Markup", bazaar.showMarkup},
		{"Tools", bazaar.useTheTools},
		{"Flood", bazaar.flood},
		{"Fit", bazaar.fit},
		{"Pictures", bazaar.layOutPictures},
		{"Saves", bazaar.keepThroughSaves},
		{"Replay", bazaar.replay},
		{"Ending", bazaar.finish},
	}
	for _, part := range parts {
		t.Run(part.name, func(t *testing.T) {
			b := bazaar{p.in(t), g}
			b.reset()
			part.run(b)
		})
	}
}

func (b bazaar) reset() {
	b.t.Helper()
	b.luaUnseen(`for _, name in ipairs({ "shop", "dialogue", "chest", "form", "scores", "won", "quest", "chat", "blank" }) do
		me.player:hide("bazaar:" .. name)
	end`)
	b.set("heard", "{}")
	b.set("gold", "100")
	b.set("stock", "{ potion = 1, elixir = 1, rope = 9, map = 9 }")
	b.set("form", `{ music = false, volume = 40, size = 2, motto = "Onward", locked = false }`)
	b.set("warning", "nil")
	b.set("lines", "{}")
	b.wait(`!$(".screen")`)
	// The end of a capture gives the game an Escape.
	run(b.page, chromedp.Evaluate[bool](`!document.pointerLockElement || new Promise((resolve) => {
		document.addEventListener("pointerlockchange", () => resolve(true), { once: true });
		document.exitPointerLock();
	})`, chromedp.EvalAwaitPromise))
	b.expect("sent.splice(0)")
}

// set gives a field of the feature's state the value of a Lua expression.
func (b bazaar) set(name, value string) {
	b.t.Helper()
	b.luaUnseen(fmt.Sprintf(`world:feature("bazaar").set(%q, %s)`, name, value))
}

func (b bazaar) open(name string) screen {
	b.t.Helper()
	return b.openWith(name, "{}")
}

func (b bazaar) openWith(name, props string) screen {
	b.t.Helper()
	b.luaUnseen(fmt.Sprintf(`me.player:show("bazaar:%s", %s)`, name, props))
	s := b.screen("bazaar:" + name)
	s.waitUntilOpen()
	return s
}

func (b bazaar) openChest() screen {
	b.t.Helper()
	return b.openWith("chest", `{ chest = (function()
		local chest = world:spawn("bazaar:chest", { position = vec3(0, 900, 0) })
		chest:give("bazaar:gem", 3)
		chest:give("bazaar:blade", 1, { rarity = "Epic" })
		chest:give("bazaar:bread", 12)
		return chest
	end)() }`)
}

// expectClicks checks which clicks have reached the game since it was last asked.
func (b bazaar) expectClicks(when, want string) {
	b.t.Helper()
	b.waitForTicks(1)
	mark := fmt.Sprintf("|%d|", read[int](b.page, "replica.tick"))
	b.luaUnseen(fmt.Sprintf(`world:feature("bazaar").report(me.player, %q)`, mark))
	const told = `$$(".feed .private").findLast((line) => line.textContent.includes(%s))`
	b.wait(told, mark)
	if got := read[string](b.page, told+".textContent.split(%s)[1]", mark, mark); got != want {
		b.t.Errorf("%s, the game heard %q, want %q", when, got, want)
	}
}

func (b bazaar) workByMouse() {
	shop := b.open("shop")
	b.expect(`new Set($$(%s + " .lined-up").map((row) => row.children[1].getBoundingClientRect().left)).size === 1`, shop.root)
	shop.clickNode("leave")

	form := b.open("form")
	form.shows("Guild charter", "Volume 40", "Renown 30 / 120")
	b.expect(`$(%s).matches(".missing") && !$(%s + " img").src`, form.node("seal"), form.node("seal"))
	for _, key := range []string{"music", "card", "word", "seal", "sign"} {
		form.clickNode(key)
	}
	b.click(form.node("burn"))
	b.click(form.field("volume"))
	form.shows("Volume 50")
	b.expectClicks("after a click on each", "music=true card word seal sign volume=50")
	b.expect(`$(%s).ariaChecked === "true"`, form.node("music"))

	// The game does not follow this one.
	form.clickNode("locked")
	b.expectClicks("after a click on a toggle", "locked=true")
	b.wait(`$(%s).ariaChecked === "false"`, form.node("locked"))

	b.pointAt(form.node("word"))
	b.see("[role=tooltip]", "All nine of them")
	form.clickClose()
	form.waitUntilClosed()

	dialogue := b.open("dialogue")
	b.wait(`$(%s + " img").naturalWidth === 64`, dialogue.root)
	dialogue.clickNode("bye")
	dialogue.waitUntilClosed()

	scores := b.open("scores")
	if got, want := scores.text(), "Scores # Player Kills Deaths Damage 1 Brunhilde 12 3 4210.5"; !strings.HasPrefix(got, want) {
		b.t.Errorf("the scoreboard reads %q, want it to begin with %q", got, want)
	}
	b.expect(`shown(%s + " [aria-current]") === "2 " + replica.nameOf(replica.player) + " 9 11 980"`, scores.root)
	b.expect(`$$(%s + " tbody tr:first-child td").map((cell) => getComputedStyle(cell).textAlign).join() === %s`,
		scores.root, "right,left,right,right,right")
}

func (b bazaar) showMarkup() {
	s := b.openWith("blank", `{ tree = { type = "column",
		{ type = "text", text = "<blink>text</blink>", key = "<blink>", tooltip = "<blink>tip</blink>" },
		{ type = "button", text = "<blink>button</blink>", icon = "url(/a)" },
		{ type = "table", columns = { "<blink>head</blink>" }, rows = { { "<blink>cell</blink>" } } },
		{ type = "select", value = "<blink>", options = { "<blink>" }, text = "<blink>select</blink>" },
		{ type = "input", value = "<blink>value</blink>" },
		{ type = "image", image = "asset:/../b" },
	} }`)
	s.shows("<blink>text</blink>", "<blink>button</blink>", "<blink>head</blink>", "<blink>cell</blink>", "<blink>select</blink>")
	b.pointAt(s.node("<blink>"))
	b.see("[role=tooltip]", "<blink>tip</blink>")
	b.expect(`!$("blink") && !$(%s + " [src]")`, s.root)

	// The server refuses such colours, so the page is given them directly.
	styles := run(b.page, chromedp.Evaluate[string](`import("./shell/screens/nodes.js").then(({ createPart }) =>
		["text", "bar", "button"].flatMap((type) => ["url(/c)", "red; background: url(/d)", "red"].map((color) => {
			const part = createPart(type, {});
			part.update({ type, color });
			return part.element.style.cssText;
		})).join(""))`, chromedp.EvalAwaitPromise))
	if want := "color: red;color: red;color: red;"; styles != want {
		b.t.Errorf("the styles are %q, want %q", styles, want)
	}
}

func (b bazaar) useTheTools() {
	shop := b.openWith("shop", `{ mood = "cheerful" }`)
	panel := b.openPanel("inspector")
	b.click(".entity-list [data-entity]")
	b.see(panel+" [data-key=Screens]", "bazaar:shop", `mood = "cheerful"`, "button potion “Buy”", "sends Bazaar.Buy", "price = 30")
	b.locate(panel + " [data-key=Screens] .outline-node .outline-node:last-child p")
	b.picture("inspector")

	panel = b.openPanel("profile")
	b.click(panel + " [data-key=bazaar] summary")
	b.see(panel, "screen bazaar:shop render")

	b.luaUnseen(`me.player:tell("Psst") me.player:notify("bell", { rings = 3 })`)
	b.see(".feed .private", "To you Psst")
	b.see(b.openPanel("timeline"), "is told “Psst”", "gets the notice bell { rings = 3 }")
	b.openPanel("")

	// After a click on a tool, the keys are still the screen's.
	b.press("3")
	shop.shows("95 gold left")
}

// flood uses up the player's clicks for a moment, so it comes before parts that need none.
func (b bazaar) flood() {
	quest := b.open("quest")
	b.expect(`Array.from({ length: 100 }, () => $(%s).click())`, quest.node("track"))
	quest.shows("That did not go through")
	b.expect(`!$("[data-kind=error]")`)
	b.waitForTicks(1)
}

func (b bazaar) fit() {
	sizes := []struct{ width, height int64 }{{1280, 720}, {360, 640}, {740, 340}}
	defer run(b.page, chromedp.EmulateViewport(windowWidth, windowHeight))
	check := func(name string, screens ...screen) {
		b.t.Helper()
		for _, size := range sizes {
			run(b.page, chromedp.EmulateViewport(size.width, size.height))
			for _, s := range screens {
				s.expectToFit()
			}
			b.expectWidgetsUncovered()
			b.picture(fmt.Sprint(name, "-", size.width))
		}
	}
	for _, name := range []string{"shop", "dialogue", "form"} {
		check(name, b.open(name))
		b.reset()
	}
	check("chest", b.openChest())
	b.reset()

	b.set("lines", `{ "Osric: anyone near the well?", "Brunhilde: on my way, hold the rats off until I get there", "Osric: hurry" }`)
	check("slots", b.open("chat"), b.open("quest"))
	check("scores", b.open("scores"))

	b.set("rival", `("W"):rep(60)`)
	defer b.set("rival", "nil")
	b.set("lines", `{ ("W"):rep(200) }`)
	long := b.openWith("blank", `(function(word)
		local function node(type) return { type = type, text = word } end
		local function line() return { type = "row", node("text"), node("text"), node("button") } end
		return { tree = { type = "column", line(), line(), node("toggle"), node("slider"), node("input"), node("bar"),
			{ type = "select", text = word, value = word, options = { word } },
			{ type = "grid", columns = 4, node("button"), node("text") } } }
	end)(("W"):rep(70))`)
	b.screen("bazaar:scores").shows("WWW")
	check("long", long, b.screen("bazaar:chat"), b.screen("bazaar:scores"))
}

func (b bazaar) layOutPictures() {
	defer run(b.page, chromedp.EmulateViewport(windowWidth, windowHeight))
	s := b.openWith("blank", `(function()
		local function card(file, caption, hotkey)
			local image = "asset:bazaar/" .. file
			return { type = "column", { type = "image", image = image }, { type = "text", text = caption },
				{ type = "button", text = "Learn", icon = image, hotkey = hotkey } }
		end
		return { tree = { type = "column",
			{ type = "image", key = "upright", image = "asset:bazaar/upright.png", size = 80 },
			{ type = "grid", key = "cards", columns = 3,
				card("upright.png", "Kindle", "1"), card("portrait.png", "Frostbite of the North", "2"), card("large.png", "Regrowth", "3") },
			{ type = "image", key = "huge", image = "asset:bazaar/portrait.png", size = 900 } } }
	end)()`)
	const boxes = `$$(%s).map((node) => node.getBoundingClientRect())`
	cards := s.node("cards")
	b.wait(boxes+`.some(({ width, height }) => width === 40 && height === 80)`, s.node("upright")+" img")
	b.wait(`$$(%s).every(({ naturalWidth }) => naturalWidth > 0)`, s.root+" img")
	for _, width := range []int64{windowWidth, 380} {
		run(b.page, chromedp.EmulateViewport(width, 700))
		s.expectToFit()
		b.expect(`new Set(`+boxes+`.map(({ height }) => height)).size === 1`, cards+" [data-type=image]")
		b.expect(boxes+`.every(({ width, height }) => width > height)`, cards+" .screen-label")
		b.expect(`getComputedStyle($(%s)).textAlign === "center"`, cards+" [data-type=text]")
		b.picture(fmt.Sprint(width))
	}
}

func (b bazaar) waitWhilePaused() {
	shop := b.open("shop")
	const pause = `lyrebird.connection.send({ type: "pause", paused: %s }), true`
	b.expect(pause, true)
	b.wait("replica.status.paused")
	shop.clickNode("rope")
	shop.shows("waits for the game to go on")
	b.picture("")
	b.expect(pause, false)
	shop.shows("95 gold left")
	b.seeNo(shop.root, "waits for the game")
}

func (b bazaar) expectWidgetsUncovered() {
	b.t.Helper()
	const covered = `$$("#hud .screen").flatMap((screen) => $$("[data-widget]").filter(visible).filter((widget) => {
		const [a, b] = [screen, widget].map((node) => node.getBoundingClientRect());
		return a.right > b.left && b.right > a.left && a.bottom > b.top && b.bottom > a.top;
	}).map((widget) => innerWidth + " px: " + screen.dataset.screen + " over " + widget.dataset.widget))`
	for _, problem := range read[[]string](b.page, covered) {
		b.t.Error(problem)
	}
}

func (b bazaar) replay() {
	shop := b.open("shop")
	b.waitForTicks(10)
	tick := read[int](b.page, "replica.tick")
	shop.clickClose()
	shop.waitUntilClosed()

	b.expect(`lyrebird.connection.send({ type: "seek", tick: %s }), true`, tick)
	b.wait("replica.status.replay")
	shop.shows("Healing potion")
	b.expect(`$(%s).inert && !$("#modals").matches(".active")`, shop.root)
	b.press("3")
	b.click("[data-control=live]")
	b.wait("!replica.status.replay")
	shop.waitUntilClosed()
	b.expectClicks("after a hotkey in a replay", "")
}

func (b bazaar) finish() {
	b.capture()
	b.luaUnseen(`me.player:show("bazaar:won") world:finish()`)
	won := b.screen("bazaar:won")
	won.shows("Brunhilde wins")
	b.see("[data-role=ending]", "Play again")
	b.expect(`$("[data-role=state]").getBoundingClientRect().top >= $(%s).getBoundingClientRect().bottom`, won.root)
	b.expect(`getComputedStyle($("[data-role=state]")).backgroundColor === getComputedStyle($(%s)).backgroundColor`, won.root)
	b.picture("won")

	b.press(kb.Escape)
	won.waitUntilClosed()
	b.click("#notices [data-role=state] button")
	b.wait("!replica.status.finished && replica.pawn")
}
