package browser_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// named is an expression for the first entity of a definition.
const named = "[...replica.entities.values()].find(({ definition }) => definition === %s)"

func TestADesignerPicksAnExperienceAndPlays(t *testing.T) {
	p := visit(t, newPlayground(t).serve().designerURL, "lobby")
	p.expect(`$("[data-experience]").dataset.experience === "yard:yard"`)
	p.see("#lobby", "Homestead", "Heroes fell trees", "The yard")
	p.click(`[data-experience="yard:yard"]`)
	p.waitForScreen("game")
	p.see("[data-widget=bar]", "Stamina")
	p.expect(`/dash/i.test($("[data-role=bindings]").textContent)`)

	p.hold('s', "replica.pawn.position.x < -100")
	p.expect("Math.abs(replica.pawn.position.y) < 1")

	// The cost soon regenerates, so the event is the evidence.
	run(p, chromedp.Evaluate[any](`lyrebird.connection.on("tick", ({ events = [] }) => {
		globalThis.paid ??= events.find((e) => e.attribute === "Stamina" && e.by === "hero:dash");
	})`))
	p.waitForTicks(20)
	stood := read[float64](p, "replica.pawn.position.x")
	p.press(kb.Shift)
	p.wait("paid.value < paid.old")
	p.wait("replica.pawn.position.x > %s + 50", stood)

	p.lua(`me.position = vec3(0, 0, 0)`, `world:spawn("yard:crate", { position = vec3(900, 0, 0) }):destroy()`)
	p.wait(named+".item.name === 'Pearl'", "yard:drop")
	p.hold('w', "!"+named, "yard:drop")
	p.wait(`$("[data-widget=inventory] [data-entry]")`)
	p.expect(`replica.you.widgets.some(({ entries }) => entries?.some(({ id }) => id === "yard:pearl"))`)
}

func TestAPlayerBuildsAWallOnAFoundation(t *testing.T) {
	p := visit(t, newPlayground(t).serve("yard").designerURL, "game")
	p.press("1")
	p.wait("replica.you.preview.structure === 'building:foundation' && !replica.you.preview.valid")
	p.wait(`shown("[data-role=preview-reason]")`)
	p.lua(`me:give("building:wood", 16)`)

	mouse := p.capture()
	mouse.Y += 170
	run(p, chromedp.MouseEvent(chromedp.MouseMoved, mouse.X, mouse.Y))
	p.wait("replica.pawn.pitch < -15 && replica.you.preview.valid")
	p.clickAt(mouse)
	p.wait(named, "building:foundation")

	p.press("2")
	p.wait("replica.you.preview.structure === 'building:wall' && replica.you.preview.valid")
	p.clickAt(mouse)
	p.wait(`((wall, foundation) => Math.abs(
		wall.position.z - wall.size.z / 2 - (foundation.position.z + foundation.size.z / 2)
	) < 0.1)(`+named+", "+named+")", "building:wall", "building:foundation")

	p.press(kb.Escape)
	p.wait("!document.pointerLockElement && !replica.you.preview")
}

func TestTheWorldIsDrawnAndCanBeClicked(t *testing.T) {
	g := newPlayground(t).serve("yard")
	p := newDrawnPage(t)
	run(p, chromedp.Navigate(g.designerURL))
	p.waitForScreen("game")
	var dummy point
	p.until("the magenta dummy is in the picture", func() (found bool) {
		dummy, found = findMagenta(p)
		return found
	})

	p.clickAt(dummy, chromedp.ButtonModifiers(chromedp.ModifierAlt))
	p.see("[data-panel=inspector] header", "yard:dummy")

	p.lua(`it:destroy()`)
	p.until("the dummy has left the picture", func() bool {
		_, found := findMagenta(p)
		return !found
	})
}

// findMagenta returns the centre of the window's magenta pixels, if there are many.
func findMagenta(p *page) (centre point, found bool) {
	p.t.Helper()
	picture, err := png.Decode(bytes.NewReader(run(p, chromedp.CaptureScreenshot())))
	must(p.t, err)
	var count float64
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); min(r, b) > 0x4000 && min(r, b) > 2*g {
				centre.X += float64(x)
				centre.Y += float64(y)
				count++
			}
		}
	}
	return point{centre.X / count, centre.Y / count}, count > 1000
}

func TestAGuestHasNoToolsAndKeepsItsPlayerAcrossAPageLoad(t *testing.T) {
	p := visit(t, newPlayground(t).serve("yard").guestURL, "naming").joinAsGuest()
	p.expect(`!$("[data-tab], [data-panel], [data-control]")`)
	const ask = `lyrebird.connection.request({ type: "pause", paused: true }).catch(({ code }) => code)`
	if code := run(p, chromedp.Evaluate[string](ask, chromedp.EvalAwaitPromise)); code != "forbidden" {
		t.Errorf("a guest's pause got %q, want forbidden", code)
	}

	p.hold('s', "replica.pawn.position.x < -100")
	player, pawn := read[int](p, "replica.player"), read[int](p, "replica.pawn.id")
	run(p, chromedp.Reload())
	p.waitForScreen("game")
	p.expect("replica.player === %s && replica.pawn.id === %s && replica.pawn.position.x < -100", player, pawn)
	p.expect("[...replica.entities.values()].filter(({ kind }) => kind === 'player').length === 1")
}

func TestCameraEffectsStartLowUnderReducedMotion(t *testing.T) {
	g := newPlayground(t).serve("yard")
	for preference, want := range map[string]string{"no-preference": "value === 1", "reduce": "value <= 0.25"} {
		t.Run(preference, func(t *testing.T) {
			p := newPage(t)
			call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: preference}},
			})
			run(p, chromedp.Navigate(g.guestURL))
			p.joinAsGuest()
			p.click("[data-action=settings]")
			p.locate(`[name="camera.shake"]`)
			p.expect(`$$("[name^='camera.']").every(({ valueAsNumber: value }) => ` + want + ")")
		})
	}
}
