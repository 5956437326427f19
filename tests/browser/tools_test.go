package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The subtests share one game, since loading the page is the slow part. Each can also run alone.
func TestTools(t *testing.T) {
	g := newPlayground(t).serve("yard")
	p := visit(t, g.designerURL, "game")
	t.Run("inspector", func(t *testing.T) { useInspector(p.in(t)) })
	t.Run("timeline", func(t *testing.T) { useTimeline(p.in(t)) })
	t.Run("features", func(t *testing.T) { useFeatures(p.in(t)) })
	t.Run("loot", func(t *testing.T) { useLoot(p.in(t), &playground{t: t, features: g.features}) })
	t.Run("console", func(t *testing.T) { useConsole(p.in(t)) })
	t.Run("profile", func(t *testing.T) { useProfile(p.in(t)) })
	t.Run("toolbar", func(t *testing.T) { useToolbar(p.in(t)) })
}

func useInspector(p *page) {
	const sheet, explanation = ".entity-sheet", ".entity-sheet [data-key=Charm]"
	p.lua(`me:give("yard:pebble")`)
	panel := p.openPanel("inspector")
	p.click(fmt.Sprintf(`.entity-list [data-entity="%d"]`, read[int](p, "replica.pawn.id")))
	p.see(sheet+" [data-key=Tags]", "Hero")
	p.see(sheet+" [data-key=Effects]", "yard:polish infinite")
	p.see(sheet+` [data-key="yard:wish"]`, "refused", "Charm")
	p.see(sheet+` [data-key="hero:dash"]`, "ready")
	p.see(sheet+" [data-key=Inventory]", "Pebble")
	p.click(explanation + " summary")
	p.see(explanation, "base 7", "yard:polish +3", "feature.lua:", "current 10")

	// A refresh changes the numbers, and leaves the section open and the sheet where it was.
	scrolled := read[float64](p, "$(%s).scrollTop", sheet)
	p.expect(`lyrebird.connection.request({ type: "console", line: 'me:set_base("Charm", 20)' })`)
	p.see(explanation, "base 20", "current 23")
	p.expect("$(%s).scrollTop === %s", sheet, scrolled)

	p.click(sheet + " header [data-entity]")
	p.wait(`shown(".entity-sheet h3").endsWith("#" + replica.player)`)

	p.fill(panel+" [type=search]", "dummy")
	p.wait(`$$(".entity-list [data-entity]").length === 1`)
	p.click(".entity-list [data-entity]")
	p.click(sheet + ` [data-key="yard:clockwork"] summary`)
	p.see(sheet, "springs 4")

	p.openPanel("")
	p.expect(`lyrebird.connection.send = ((send) => function (message) {
		globalThis.polled ||= message.type === "inspect";
		send.call(this, message);
	})(lyrebird.connection.send)`)
	p.waitForTicks(45)
	p.expect("!globalThis.polled")
	p.openPanel("inspector")
	p.wait("polled")
}

func useTimeline(p *page) {
	const list = ".timeline-list"
	p.lua(
		`for i = 1, 1500 do world:record("noise", i) end`,
		`world:announce("Tea is served")`,
		`world:spawn("yard:crate", { name = "Hamper", position = vec3(0, 900, 0) })`,
	)
	panel := p.openPanel("timeline")
	p.see(list, "Tea is served", "Hamper appears")
	p.seeNo(list, "noise")

	p.click("[data-chip=Metrics]")
	p.see(list, "noise records 1,500")
	p.expect("$(%s).childElementCount < 500", list)

	// The list holds still for a reader who has scrolled back.
	run(p, chromedp.ScrollIntoView(chromedp.CSS(list+" > :first-child")))
	p.expect(`lyrebird.connection.request({ type: "console", line: 'world:announce("Cake too")' })`)
	p.locate(".timeline-latest")
	p.expect("!shown(%s).includes('Cake')", list)
	p.click(".timeline-latest")
	p.see(list, "Cake too")

	p.fill(panel+" [type=search]", "tea SERVED")
	p.wait("$(%s).childElementCount === 1", list)
	p.see(list, "Tea is served")
	p.fill(panel+" [type=search]", "hamper")
	p.seeNo(list, "Tea")
	p.click(list + " [data-entity]")
	p.see(".entity-sheet header", "Hamper")

	p.openPanel("timeline")
	p.fill(panel+" [type=search]", "")
	p.see(list, "Tea is served")
	p.click("[data-chip=Selected]")
	p.seeNo(list, "Tea")
	p.see(list, "Hamper appears")
}

func useFeatures(p *page) {
	const stilts, tall = "[data-feature=stilts]", `replica.pawn.tags.includes("State.Tall")`
	panel := p.openPanel("features")
	p.click(stilts)
	p.wait(tall+" && $(%s).ariaChecked === 'true'", stilts)
	p.click(stilts)
	p.wait("!"+tall+" && $(%s).ariaChecked === 'false'", stilts)

	p.click("[data-feature=hero]")
	p.see(panel+" [data-key=hero] [role=alert]", "cannot deactivate hero", "depends on it")
	p.expect(`$("[data-feature=hero]").ariaChecked === "true"`)
}

func useLoot(p *page, g *playground) {
	panel := p.openPanel("loot")
	pearl := panel + ` [data-key="yard:pearl"]`
	p.choose(panel+" select", "yard:oyster")
	p.see(pearl, "Pearl 100% 1 1")
	p.choose(panel+" select", "yard:beach")
	p.see(pearl, "Pearl 25% 4 0.25")
	p.expect("Math.round(parseFloat($(%s).style.width)) === 33", pearl+" .tool-meter span")
	p.fill(panel+" input", "1")
	p.see(pearl, "Pearl 50% 2 0.5")
	p.expect(`!$("[data-role=moved]")`)

	g.edit("yard", "weight = 3", "weight = 12")
	p.see(pearl, "Pearl 20% 5 0.2", "▼ was 50%")
	p.see(panel+` [data-key="yard:pebble"]`, "80%", "▲ was 50%")

	// A table that was not on show at the save tells too, at any luck.
	p.watchReloads()
	g.edit("yard", `{ { item = "pearl" } }`, `{ { item = "pearl" }, { item = "pebble" } }`)
	p.wait("reloads.includes('oyster')")
	p.choose(panel+" select", "yard:oyster")
	p.see(pearl, "Pearl 50%", "▼ was 100%")
	p.fill(panel+" input", "2")
	p.see(panel+` [data-key="yard:pebble"]`, "new")

	// Caps, levels, rarities and the looter's tags.
	g.edit("yard", `define.loot("oyster"`, `
define.item("shell", { fragments = { stats = { rarities = { { name = "Rare", min_level = 5 } } } } })
define.loot("reef", { max_drops = 1, entries = {
  { item = "pearl", chance = 0.5, when = "Crate" }, { item = "shell", chance = 1, rarities = { Rare = 2 } },
} })
define.loot("oyster"`)
	p.wait("$(%s)", panel+` option[value="yard:reef"]`)
	p.choose(panel+" select", "yard:reef")
	p.see(panel, "shell 100%", "reef: at most 1 drop", "shell in reef: Rare 2")
	p.fill(panel+" [placeholder=none]", "5")
	p.see(panel+` [data-key="yard:shell Rare"]`, "Rare 100%")
	p.fill(panel+" input.tool-grow", "Crat")
	p.press(kb.Enter)
	p.see(panel, `unknown tag "Crat"`)
	p.fill(panel+" input.tool-grow", "Crate")
	p.press(kb.Enter)
	p.see(panel+` [data-key="yard:shell Rare"]`, "Rare 50%")
}

func useConsole(p *page) {
	panel := p.openPanel("console")
	field := panel + " textarea"
	p.click(field)
	p.press("local w = 6")
	p.press(kb.Enter, chromedp.ModifierShift)
	p.press("return w*7" + kb.Enter)
	p.see(panel+" [data-line=result]", "42")
	p.expect("replica.pawn.position.x === 0 && !replica.you.preview") // Typing is not playing.

	p.fill(field, `print("hel" .. "lo")`)
	p.press(kb.Enter)
	p.see(panel+" [data-line=log]", "hello")
	p.fill(field, `me:get("Chram")`)
	p.press(kb.Enter)
	p.see(panel+" [data-line=fault]", "Chram", "Charm")

	p.press("draft" + kb.ArrowUp + kb.ArrowUp + kb.ArrowUp)
	p.expect("$(%s).value === %s", field, "local w = 6\nreturn w*7")
	p.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowDown)
	p.expect("$(%s).value === 'draft'", field)

	// Inside a feature, a bare name is that feature's.
	enter := func(line string) {
		p.fill(field, line)
		p.press(kb.Enter)
	}
	enter(`@yard print({ #me:effects({ effect = "polish" }) > 0 })`)
	p.see(panel+" [data-line=log]:last-child", "{ true }")
	p.expect("$(%s).value === ''", panel+" select")
	enter("@yrad")
	p.see(panel+" [data-line=fault]:last-child", `did you mean "yard"?`)
	enter("@yard")
	p.wait("$(%s).value === 'yard'", panel+" select")
	enter(`{ hero = me, burn = me:apply("polish"), on_hit = print }`)
	p.see(panel+" [data-line=result]:last-child", "burn = effect yard:polish", "on_hit = <function>")
	p.picture("")
	enter("@")
	p.wait("$(%s).value === ''", panel+" select")
}

func useProfile(p *page) {
	panel := p.openPanel("profile")
	p.see(panel+" [data-key=yard]", "yard", "%")
	p.setPaused(true)
	p.click("[data-control=reset]")
	p.see(panel, "No script has run")
	p.click("[data-control=step]", chromedp.ButtonModifiers(chromedp.ModifierShift))
	p.wait("$(%s).children[3].textContent === '10'", panel+" [data-key=yard] .profile-row")
	p.click(panel + " [data-key=yard] summary")
	p.see(panel+" [data-key=yard]", "clockwork", "feature.lua:")
	p.setPaused(false)
}

func useToolbar(p *page) {
	p.openPanel("")
	p.setPaused(true)
	p.catchUp()
	tick := read[int](p, "replica.tick")
	p.click("[data-control=step]")
	p.wait(`shown("[data-control=tick]") === "tick " + %s`, tick+1)
	p.choose("[data-control=speed]", "2")
	p.wait("replica.status.speed === 2")
	p.expect("replica.tick === %s", tick+1)
	p.setPaused(false)
	p.waitForTicks(5)

	p.fill("[data-control=seed]", "77")
	p.click("[data-control=restart]")
	p.wait("replica.game.reason === 'start' && replica.game.seed === 77 && replica.pawn")
}

func (p *page) setPaused(paused bool) {
	p.t.Helper()
	p.click("[data-control=pause]")
	p.wait("replica.status.paused === %s", paused)
}
