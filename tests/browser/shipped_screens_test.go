package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// hunter is a designer's page on the shipped hunt.
type hunter struct {
	*page
	game *playground
}

// Starting a runner and a page takes longer than any of these parts, so they share one. Each starts with an empty bag.
func TestTheHuntsScreens(t *testing.T) {
	g := newPlayground(t).serve("hunt", "--arg", "bots=0", "--arg", "waves=99")
	p := visit(t, g.designerURL, "game")
	p.see("[data-role=bindings]", "Crafting C")
	// Living goblins keep the hunt from ending, so the first wave stands helpless in a corner, where it hides nothing.
	// It may have killed the hero while the page loaded.
	p.wait(`replica.tick > 1`)
	p.luaUnseen(`for number, goblin in ipairs(world:find("Monster")) do
			goblin:add_tag("State.Helpless")
			goblin.position = vec3(-1400, -1400 + 100 * number, 0)
		end
		me.player:spawn()`)

	parts := []struct {
		name string
		run  func(hunter)
	}{
		{"LootByMouse", hunter.lootByMouse},
		{"LootByKeyboard", hunter.lootByKeyboard},
		{"TradeByMouse", hunter.tradeByMouse},
		{"TradeByKeyboard", hunter.tradeByKeyboard},
		{"CraftByMouse", hunter.craftByMouse},
		{"CraftByKeyboard", hunter.craftByKeyboard},
		{"Chat", hunter.chat},
	}
	for _, part := range parts {
		t.Run(part.name, func(t *testing.T) {
			h := hunter{p.in(t), g}
			h.luaUnseen(`for _, stack in ipairs(me:items()) do me:take(stack, stack.count) end`)
			h.wait(`!$(%s)`, inBackpack)
			part.run(h)
		})
	}
}

const inBackpack = "[data-widget=inventory] [data-entry]"

// use stands before the first thing with a tag, facing it, and presses E.
func (h hunter) use(tag, opens string) screen {
	h.t.Helper()
	h.luaUnseen(fmt.Sprintf(`local thing = world:find(%q)[1]
		me.position = thing.position - thing.position:normalized() * 180
		me.yaw = thing.position:angles()`, tag))
	h.press("e")
	s := h.screen(opens)
	s.waitUntilOpen()
	return s
}

// expectInBag waits until the hero has so many of an item.
func (h hunter) expectInBag(item string, count int) {
	h.t.Helper()
	h.wait(`(replica.you.widgets.find(({ type }) => type === "inventory").entries ?? [])
		.filter(({ id }) => id === %s).reduce((sum, { count = 1 }) => sum + count, 0) === %s`, item, count)
}

// openChest opens one that is still shut. It holds its own treasure, and seven coins that no loot table could have rolled.
func (h hunter) openChest() screen {
	h.t.Helper()
	h.luaUnseen(`world:find("Chest.Closed")[1]:give("trading_post:coin", 7)`)
	return h.use("Chest.Closed", "loot_window:window")
}

func (h hunter) lootByMouse() {
	chest := h.openChest()
	chest.review("chest")
	h.click(chest.item("inside", "trading_post:coin"))
	h.expectInBag("trading_post:coin", 7)
	h.expect(`$$(%s).length === 1`, inBackpack)
	chest.clickNode("all")
	chest.shows("Empty")
	h.wait(`$$(%s).length >= 3`, inBackpack)
	chest.clickNode("close")
	chest.waitUntilClosed()
}

func (h hunter) lootByKeyboard() {
	chest := h.openChest()
	h.pressUntilFocus(kb.Tab, chest.item("inside", "trading_post:coin"))
	h.press(kb.Enter)
	h.expectInBag("trading_post:coin", 7)
	h.press("r")
	chest.shows("Empty")
	h.wait(`$$(%s).length >= 3`, inBackpack)
	h.press("e")
	chest.waitUntilClosed()
}

// sellButton selects the shop's button for the first stack that the trader wants.
const sellButton = `.screen [data-key^="sell "]`

func (h hunter) tradeByMouse() {
	h.luaUnseen(`me:give("gear:ring"); me:give("weapons:dirk", 1, { rarity = "Rare" }); me:give("supplies:mana_crystal", 3)`)
	dialogue := h.use("TradingPost", "trading_post:dialogue")
	dialogue.review("dialogue")
	dialogue.clickNode("hunt_camp:coins")
	dialogue.shows("Bring me what the goblins drop")
	dialogue.clickNode("shop")

	shop := h.screen("trading_post:shop")
	shop.waitUntilDisabled("hunt_camp:potion")
	h.click(sellButton)
	shop.shows("Coin × 15")
	shop.review("shop")
	shop.clickNode("hunt_camp:potion")
	shop.shows("Coin × 7", "5 left")
	h.expectInBag("supplies:health_potion", 1)
	h.expectInBag("gear:ring", 0)
	shop.clickNode("leave")
	shop.waitUntilClosed()
}

func (h hunter) tradeByKeyboard() {
	h.luaUnseen(`me:give("gear:ring"); me:give("trading_post:coin", 15)`)
	dialogue := h.use("TradingPost", "trading_post:dialogue")
	h.press("2")
	dialogue.shows("Each wave is two more")
	h.pressUntilFocus(kb.Tab, dialogue.node("shop"))
	h.press(kb.Enter)

	shop := h.screen("trading_post:shop")
	h.pressUntilFocus(kb.Tab, sellButton)
	h.press(kb.Enter)
	shop.shows("Coin × 30")
	h.pressUntilFocus(kb.Tab, shop.node("hunt_camp:hauberk"))
	h.press(kb.Enter)
	shop.shows("Coin × 0", "Sold out")
	h.expectInBag("gear:hauberk", 1)
	h.press(kb.Escape)
	shop.waitUntilClosed()
}

func (h hunter) openBook() screen {
	h.t.Helper()
	h.press("c")
	book := h.screen("recipe_book:book")
	book.waitUntilOpen()
	return book
}

func (h hunter) craftByMouse() {
	h.luaUnseen(`me:give("supplies:health_potion"); me:give("supplies:mana_crystal")`)
	book := h.openBook()
	book.shows("1/2 Mana Crystal", "1/1 Health Potion")
	book.review("crafting")
	book.clickNode("hunt_camp:draught")
	book.waitUntilDisabled("hunt_camp:draught")
	h.expectInBag("hunt_camp:swift_draught", 2)
	book.clickNode("close")
	book.waitUntilClosed()

	h.click(inBackpack)
	const buff = "[data-widget=effects] .hud-label"
	h.pointAt(buff)
	h.see("[role=tooltip]", "Runs 30% faster")
}

func (h hunter) craftByKeyboard() {
	h.luaUnseen(`me:give("gear:jerkin", 2)`)
	book := h.openBook()
	h.pressUntilFocus(kb.Tab, book.node("hunt_camp:hauberk"))
	h.press(kb.Enter)
	h.expectInBag("gear:hauberk", 1)
	h.expectInBag("gear:jerkin", 0)
	h.press("c")
	book.waitUntilClosed()
}

func (h hunter) chat() {
	mine := h.screen("chat:chat")
	guest := visit(h.t, h.game.guestURL, "naming").joinAsGuest()
	theirs := guest.screen("chat:chat")
	const name = "replica.nameOf(replica.player)"

	const markup = `<img src=x><b>hello</b>`
	h.fill(mine.field("say"), markup)
	h.press(kb.Enter)
	theirs.shows(read[string](h.page, name) + ": " + markup)
	guest.expect(`!$(%s + " :is(img, b)")`, theirs.root)

	guest.press(kb.Enter)
	guest.waitForFocus(theirs.field("say"))
	guest.press("we can see you" + kb.Enter)
	mine.shows(read[string](guest, name) + ": we can see you")
	mine.review("chat")
}

func TestTheArenasScreens(t *testing.T) {
	g := newPlayground(t).serve("arena", "--arg", "bots=0", "--arg", "kill_limit=2")
	p := visit(t, g.designerURL, "game")
	p.see("[data-role=bindings]", "Scoreboard P")
	name := read[string](p, "replica.nameOf(replica.player)")
	kill := func(victim string) {
		p.luaUnseen(fmt.Sprintf(`world:feature("combat").deal_damage(world:join(%q).pawn, 1000, me)`, victim))
	}

	board := p.screen("arena:scoreboard")
	p.press("p")
	board.waitUntilOpen()
	kill("Osric")
	board.shows("1 "+name+" 1 0", "2 Osric 0 1")
	p.see(board.root+" [aria-current]", name)
	board.review("scoreboard")
	p.press("p")
	board.waitUntilClosed()
	p.capture()
	p.press("p")
	board.waitUntilOpen()

	kill("Brunhilde")
	result := p.screen("arena:result")
	final := []string{name + " wins", "1 " + name + " 2 0", "3 Brunhilde 0 1"}
	result.shows(final...)
	board.waitUntilClosed()
	result.review("result")
	p.press(kb.Escape)
	result.waitUntilClosed()

	visit(t, g.guestURL, "naming").joinAsGuest().screen("arena:result").shows(final...)
}

// review checks that the screen fits a wide and a narrow window, and takes the pictures that -screenshots asks for.
func (s screen) review(name string) {
	s.t.Helper()
	for _, width := range []int64{1280, 400} {
		run(s.page, chromedp.EmulateViewport(width, 720))
		s.expectToFit()
		s.picture(fmt.Sprint(name, "-", width))
	}
	run(s.page, chromedp.EmulateViewport(windowWidth, windowHeight))
}
