package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	ending = "[data-role=ending]"
	news   = "[data-kind=news]"
)

func TestAGuestIsAskedForANameAndToldOfALostPlayer(t *testing.T) {
	p := visit(t, newPlayground(t).serve("yard").guestURL, "naming")
	p.see("#naming", "The yard", "Your name")
	p.click("#naming [type=button]")
	p.see("[data-role=state]", "Spectating")
	p.expect("![...replica.entities.values()].some(({ kind }) => kind === 'player')")
	p.click(seatButton)
	p.waitForScreen("naming")
	p.press("ada" + kb.Enter)
	p.waitForScreen("game")
	p.expect("replica.pawn.name === 'ada'")

	run(p, chromedp.Reload())
	p.waitForScreen("game")
	p.expect("!shown(%s)", news)

	// The tab does not know that its player has left, as after a minute away.
	p.expect(`lyrebird.connection.request({ type: "leave" })`)
	p.wait("replica.player === 0")
	p.expect(`!sessionStorage.setItem("lyrebird.had player", "true")`)
	run(p, chromedp.Reload())
	p.waitForScreen("game")
	p.see(news, "you have a new one")
}

func TestTheLobbyTakesANameByEnterAndLoadsASave(t *testing.T) {
	first := visit(t, newPlayground(t).serve().designerURL, "lobby")
	first.fill("#lobby [name=name]", "Ada")
	first.press(kb.Enter)
	first.waitForScreen("game")
	first.expect("replica.pawn.name === 'Ada'")
	first.lua(`me:set_base("Charm", 40)`)
	save := first.fetchSave()
	run(first, chromedp.Navigate("about:blank"))

	p := visit(t, newPlayground(t).serve().designerURL, "lobby")
	p.see("#lobby", "Load a save")
	p.expectsRefusal.Store(true)
	p.pickFile("#lobby", save[:len(save)/2])
	p.see(".lobby-refusal", "cannot load the file")
	p.fill("#lobby [name=name]", "Ada")
	p.pickFile("#lobby", save)
	p.waitForScreen("game")
	p.see(charm, "43")
}

func TestARefusedStartKeepsThePlayerAndPromisesNothing(t *testing.T) {
	g := newPlayground(t).serve("yard")
	p := visit(t, g.designerURL, "game")
	player := read[int](p, "replica.player")
	g.edit("graffiti", `pawn = "hero:hero"`, `pawn = "nobody"`)
	g.edit("yard", sound, broken)
	p.see(faults, broken)
	p.click("[data-action=lobby]")
	p.fill("#lobby [name=name]", "Ada")
	p.click(`[data-experience="graffiti:graffiti"]`)
	p.click("[data-action=agree]")
	p.see(".lobby-refusal", "nobody", "The running game goes on")
	p.expect("replica.player === %s", player)
}

func TestWhoeverMeetsAFinishedGameIsToldTheWayOn(t *testing.T) {
	g := newPlayground(t).serve("yard")
	host := visit(t, g.designerURL, "game")
	host.lua("world:finish()")
	host.see(ending, "Play again")
	guest := visit(t, g.guestURL, "naming")
	guest.see("#naming", "This game is over", "The host can start it again")
	guest.joinAsGuest()
	guest.see("#notices", "Game over", "The host can start it again")

	host.click("[data-role=state] button")
	guest.wait("!replica.status.finished && replica.pawn && !shown(%s)", ending)
}

func TestADedicatedServerSaysThatTheNextGameFollows(t *testing.T) {
	g := newPlayground(t)
	g.edit("yard", "action.add_widgets(", "action.run(function() world:finish() end), action.add_widgets(")
	p := visit(t, g.host("serve", "yard").guestURL, "naming")
	p.see("#naming", "The next game starts")
	p.joinAsGuest()
	p.see(ending, "The next game starts")
}
