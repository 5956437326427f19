package browser_test

import "testing"

// inTheMiddle is an expression for the entity that is drawn under the crosshair.
const inTheMiddle = `(({ left, top }) => lyrebird.stage.pick(left + 3, top + 3))($(".crosshair").getBoundingClientRect())`

func TestThePieceThatXWouldTakeIsTheOneDrawnUnderTheCrosshair(t *testing.T) {
	p := visit(t, newPlayground(t).serve("homestead", "--arg", "settler=false").designerURL, "game")
	// The walls behind the hero and at its shoulder both move the camera.
	p.lua(
		`local owner = me.player`,
		`local base = world:place("building:foundation", { position = vec3(0, 0, 10), owner = owner })`,
		`local wall = world:place("building:wall", { host = base, socket = "Wall_North", owner = owner })`,
		`world:place("building:wall", { host = base, socket = "Wall_South" })`,
		`world:place("building:wall", { host = base, socket = "Wall_East" })`,
		`world:place("building:lamp", { host = wall, socket = "Lamp_Inside", owner = owner })`,
	)
	p.wait(named, "building:lamp")
	lamp := read[int](p, named+".id", "building:lamp")

	for _, stance := range []string{
		`me.position = vec3(-90, -60, 20); me.yaw = 0; me.pitch = 0`,
		`me.position = vec3(-60, 102, 20); me.yaw = -41; me.pitch = 2`,
	} {
		p.lua(`me.yaw = 180`)
		p.wait(`!shown("[data-widget=crosshair]")`) // that wall is nobody's
		p.lua(stance)
		p.see("[data-widget=crosshair]", "X", "Demolish", "Wall lamp")
		p.wait(inTheMiddle+" === %s", lamp)
	}

	p.capture()
	p.press("x")
	p.wait("!"+named, "building:lamp")
	p.expect("[...replica.entities.values()].filter(({ kind }) => kind === 'structure').length === 4")
}

func TestTheHudFollowsWhatIsWornAndCarried(t *testing.T) {
	p := visit(t, newPlayground(t).serve("hunt", "--arg", "bots=0", "--arg", "waves=99").designerURL, "game")
	p.lua(
		`me:add_tag("State.Invulnerable")`,
		`me:give("supplies:health_potion")`,
		`repeat me:take("weapons:greatsword"); _, sword = me:give("weapons:greatsword") until #sword.affixes == 2`,
		`me:equip(sword)`,
	)
	p.wait(`$$("[data-widget=inventory] [data-entry]").length === 2`)
	const potion = `[data-widget=inventory] [aria-label="Health Potion"]`
	p.pointAt(potion)
	p.see(".hud-tooltip", "Restores 40 Health")
	p.lua(`me:set_base("Health", 1000)`)
	p.click(potion)
	p.see("[data-role=refusal]", "most of it would be wasted")
	p.pointAt(`[data-widget=inventory] [aria-label="Greatsword"]`)
	p.see(".hud-tooltip", read[[]string](p, `replica.you.widgets.find(({ type }) => type === "quick_bar").entries[0].affixes`)...)

	p.lua(`me:press("InputTag.Attack")`)
	p.wait(`$$("[data-widget=cooldown].spent").some((tile) => /Attack/.test(tile.textContent) && /\d\.\d/.test(tile.textContent))`)
}

func TestDyingShowsACountdown(t *testing.T) {
	p := visit(t, newPlayground(t).serve("arena", "--arg", "bots=0").designerURL, "game")
	p.lua(`me:apply("statuses:stun", { values = { seconds = 500 } })`)
	p.see("[data-widget=effects]", "Stunned")
	p.setPaused(true)
	p.lua(`me:set_base("Health", 0)`)
	p.wait(`/Respawning\s*3\.0/.test(shown("[data-widget=effects]"))`)
	p.expect(`lyrebird.connection.request({ type: "step", ticks: 90 })`)
	p.wait(`/Respawning\s*1\.5/.test(shown("[data-widget=effects]"))`)
	p.setPaused(false)
	p.wait(`!shown("[data-widget=effects]") && replica.pawn.attributes.Health === 100`)
}
