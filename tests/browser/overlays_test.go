package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func (p *page) switchOverlays(names ...string) {
	p.t.Helper()
	p.openPanel("overlays")
	for _, name := range names {
		p.click("[data-overlay=" + name + "]")
	}
	p.catchUp()
}

// order right-clicks a place of the world.
func (p *page) order(at place) {
	p.t.Helper()
	p.waitForCameraFromAbove()
	p.clickAt(p.onScreen(at), chromedp.ButtonRight)
}

func TestAGameIsPlayedFromAboveByClicking(t *testing.T) {
	g := newPlayground(t).serve("above")
	p := visit(t, g.guestURL, "naming").joinAsGuest()
	p.expect(`(globalThis.menus = [], addEventListener("contextmenu", (event) => menus.push(event.defaultPrevented)), true)`)
	const near = "Math.hypot(replica.pawn.position.x - %s, replica.pawn.position.y - %s) < %s"

	p.order(place{-600, -100, 0}) // behind the wall
	p.wait(near, -600, -100, 20)
	p.order(place{-700, 300, 100}) // on the post
	p.wait(near, -700, 300, 101)
	p.order(place{200, 0, 0})
	p.wait(near, 200, 0, 20)
	p.order(place{850, 200, 160}) // the top of the stairs
	p.wait(near+" && replica.pawn.position.z > 159", 850, 200, 20)
	p.expect("!document.pointerLockElement && menus.length === 4 && menus.every(Boolean)")
}

func TestOverlaysShowGroundAndPaths(t *testing.T) {
	p := visitFromAbove(t, newPlayground(t).serve("above").designerURL)
	p.switchOverlays("walkable", "path")
	const heights = "new Set(lyrebird.stage.overlays.walkable.map(([corner]) => Math.round(corner.z)))"
	p.wait(heights + ".size >= 5") // the ground and four steps
	p.see("[data-panel=overlays]", "going nowhere")
	p.expectNothingCutOff("[data-panel=overlays]")

	p.setPaused(true)
	p.lua(`me:move_to(vec3(-600, 100, 0))`)
	p.click("[data-control=step]")
	p.wait("lyrebird.stage.overlays.path.route.corners.length > 1")
	p.picture("path")

	p.lua(`me:move_to(vec3(-350, 100, 200))`)
	p.click("[data-control=step]")
	p.wait("lyrebird.stage.overlays.path.route.blocked")
	panel := p.openPanel("inspector")
	p.click(panel + " .entity-list button")
	p.see(panel, "blocked", read[string](p, "lyrebird.stage.overlays.path.route.blocked"))
	p.picture("blocked")

	p.switchOverlays("walkable", "path")
	p.expect("lyrebird.stage.overlays.walkable.length === 0 && !lyrebird.stage.overlays.path")
}

func TestOverlaysShowShapesUntilTheyFade(t *testing.T) {
	p := visitFromAbove(t, newPlayground(t).serve("above").designerURL)
	p.switchOverlays("targeting", "traces")
	p.setPaused(true)
	p.lua(`me.yaw = 150; me:target({ shape = "cone", range = 900, angle = 50 })`,
		`me.yaw = -90; me:target({ shape = "box", size = vec3(400, 200, 100) })`,
		`me.yaw, me.pitch = -30, -12; me:target({ shape = "ground", radius = 150 })`,
		`me.yaw, me.pitch = 90, -15; me:target({ shape = "ray" })`,
		`world:trace(vec3(100, 200, 100), vec3(1, 0, 0), 2000, { radius = 40 })`)
	const kinds = "[...lyrebird.stage.overlays.targeting, ...lyrebird.stage.overlays.traces].map(({ kind }) => kind).join()"
	p.wait(kinds + ` === "cone,box,ground,ray,trace"`)
	p.expect("lyrebird.stage.overlays.targeting[0].hits[0].x === -700")
	p.expect("(({ radius, to, hits }) => radius === 40 && to.x < hits[0].x && hits[0].x <= 700)(lyrebird.stage.overlays.traces[0])")
	p.waitForCameraFromAbove()
	p.wait(`!visible($("#loading"))`)
	p.picture("shapes")

	p.setPaused(false)
	p.wait(kinds + ` === ""`)
}
