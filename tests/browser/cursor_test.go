package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

type place struct{ x, y, z int }

// onScreen returns where a place of the world is in the window.
func (p *page) onScreen(at place) point {
	p.t.Helper()
	p.wait("globalThis.located = lyrebird.stage.locate({ x: %s, y: %s, z: %s })", at.x, at.y, at.z)
	return read[point](p, "{ X: located.x, Y: located.y }")
}

// visitFromAbove opens the experience "above", and waits until the picture is that of its camera.
func visitFromAbove(t *testing.T, url string) *page {
	t.Helper()
	p := visit(t, url, "game")
	p.waitForCameraFromAbove()
	return p
}

// waitForCameraFromAbove returns once the picture has caught up with a pawn that stands still.
func (p *page) waitForCameraFromAbove() {
	p.t.Helper()
	p.wait(`((head, { x, y, width, height }) => Math.hypot(head.x - x - width / 2, head.y - y - height / 2) < 0.1)(
		lyrebird.stage.locate({ ...replica.pawn.position, z: replica.pawn.position.z + 160 }), $("#stage canvas").getBoundingClientRect())`)
}

// mark clicks a place of the world, and waits until the game has had the click.
func (p *page) mark(at place) {
	p.t.Helper()
	clicks := read[int](p, "replica.pawn.attributes.Clicks")
	p.clickAt(p.onScreen(at))
	p.wait("replica.pawn.attributes.Clicks > %s", clicks)
}

func (p *page) expectMark(at place) {
	p.t.Helper()
	const off = "(({ X, Y, Z }) => Math.hypot(X - %s, Y - %s, Z - %s))(replica.pawn.attributes)"
	if distance := read[float64](p, off, at.x, at.y, at.z); distance > 10 {
		p.t.Errorf("the cursor was at %s, want %v", read[string](p, "JSON.stringify(replica.pawn.attributes)"), at)
	}
}

func TestAFreeCursorPlaysWithoutCapturingTheMouse(t *testing.T) {
	p := visitFromAbove(t, newPlayground(t).serve("above").designerURL)
	p.expect(`!visible($(".crosshair")) && shown("[data-role=hint]") === ""`)

	for _, at := range []place{{200, -300, 0}, {-350, 100, 200}, {550, 200, 40}, {850, 200, 160}} {
		p.mark(at)
		p.expectMark(at)
		p.expect("replica.pawn.attributes.On === 0 && !document.pointerLockElement")
	}

	p.mark(place{-700, 300, 100})
	p.expect(`replica.entities.get(replica.pawn.attributes.On)?.definition === "above:post"`)
	p.expect("Math.abs(replica.pawn.yaw - 157) < 5")

	p.clickAt(p.onScreen(place{-700, 300, 100}), chromedp.ButtonModifiers(chromedp.ModifierAlt))
	p.see("[data-panel=inspector] header", "above:post")
	p.waitForCameraFromAbove()
	p.mark(place{200, -300, 0})
	p.expectMark(place{200, -300, 0})
	p.expect("replica.pawn.attributes.Clicks === 6")
}

func TestTheCursorFollowsTheWorldUnderAStillPointer(t *testing.T) {
	p := visitFromAbove(t, newPlayground(t).serve("above").designerURL)
	p.expect(`(globalThis.points = 0, ((send) => WebSocket.prototype.send = function (text) {
		points += text.includes('"point"');
		send.call(this, text);
	})(WebSocket.prototype.send))`)
	p.mark(place{200, -300, 0})
	p.waitForTicks(30)
	p.expect("points === 1")

	p.hold('w', "replica.pawn.position.y > 600")
	p.waitForTicks(5)
	p.waitForCameraFromAbove()
	p.expect("Math.abs(replica.pawn.position.x) < 1")
	walked := read[int](p, "Math.round(replica.pawn.position.y)")
	// The walk took a second for each 600, in which the page sends about four.
	p.expect("points > 1 && points < 4 + %s / 100", walked)

	p.press("q")
	p.wait("replica.pawn.attributes.Clicks === 2")
	p.expectMark(place{200, walked - 300, 0})
}

func TestAModeWithACursorFreesACapturedMouse(t *testing.T) {
	p := visitFromAbove(t, newPlayground(t).serve("above").designerURL)
	p.lua(`me:push_camera("above:behind")`)
	p.see("[data-role=hint]", "Click to look")
	p.capture()
	p.expect(`lyrebird.connection.request({ type: "console", line: "me:pop_camera()" })`)
	p.wait("!document.pointerLockElement && replica.you.view.cursor")
}

func TestAddedBoxesComeAndGoForEveryone(t *testing.T) {
	g := newPlayground(t).serve("above")
	p := visitFromAbove(t, g.designerURL)
	p.waitForTicks(2)
	before := read[int](p, "replica.tick")
	p.setPaused(true)
	p.lua(`local s = world:add_box({ position = vec3(200, -300, 50), size = vec3(200, 200, 100), steps = 2 })`,
		`world:add_box({ position = vec3(0, 0, 300), size = vec3(600, 600, 20) })`,
		`me:component("lyrebird:movement").stairs = s`)
	p.wait("replica.map.boxes.length === 4")
	p.setPaused(false)
	p.waitForTicks(10)
	p.waitForCameraFromAbove()
	p.mark(place{150, -300, 50})
	p.expectMark(place{150, -300, 50})
	// The roof hides the pawn, so the cursor goes through it.
	p.mark(place{-100, 100, 0})
	p.expectMark(place{-100, 100, 0})

	latecomer := visit(t, g.guestURL, "naming").joinAsGuest()
	latecomer.expect("replica.map.boxes.length === 4 && replica.map.boxes[2].steps === 2")
	during := read[int](p, "replica.tick")
	p.waitForTicks(2)
	p.lua(`me:component("lyrebird:movement").stairs:remove()`)
	latecomer.wait("replica.map.boxes.length === 3 && replica.map.boxes[2].position.z === 300")

	for _, moment := range [][2]int{{before - 1, 2}, {during, 4}} {
		p.expect(`lyrebird.connection.request({ type: "seek", tick: %s })`, moment[0])
		latecomer.wait("replica.tick === %s && replica.map.boxes.length === %s", moment[0], moment[1])
	}
}
