package browser_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// saveAsset puts a file in the gallery's folder. Renaming keeps the runner from seeing half of it.
func (g *playground) saveAsset(name string, data []byte) {
	g.t.Helper()
	draft := filepath.Join(filepath.Dir(g.features), "draft")
	must(g.t, os.WriteFile(draft, data, 0o600))
	must(g.t, os.Rename(draft, filepath.Join(g.features, "gallery", name)))
}

func (g *playground) savePicture(side int, paint color.Color) {
	g.t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(paint), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(g.t, png.Encode(&file, picture))
	g.saveAsset("poster.png", file.Bytes())
}

// newGallery has a green picture of 8 pixels a side, and a sound.
func newGallery(t *testing.T) *playground {
	t.Helper()
	g := newPlayground(t)
	must(t, os.CopyFS(filepath.Join(g.features, "gallery"), os.DirFS("testdata/gallery")))
	g.savePicture(8, color.RGBA{G: 255, A: 255})
	bell, err := os.ReadFile(filepath.Join(root, "features/sounds/pickup.wav"))
	must(t, err)
	g.saveAsset("bell.wav", bell)
	return g
}

func TestPicturesChangeWhenSavedAndNothingComesFromElsewhere(t *testing.T) {
	g := newGallery(t).serve("gallery")
	p := newDrawnPage(t)
	run(p, chromedp.Navigate(g.designerURL))
	p.waitForScreen("game")
	p.lua(`me:give("gallery:print")`, `me:give("gallery:forgery")`, `me:cue("GameplayCue.Forged")`)
	const widthOfIcon = `$("[data-widget=inventory] .icon img").naturalWidth === %s`
	p.wait(widthOfIcon, 8)
	if _, found := findMagenta(p); found {
		t.Fatal("the wall is magenta before its picture is")
	}

	run(p, chromedp.Evaluate[any](`lyrebird.connection.request({ type: "pause", paused: true })`, chromedp.EvalAwaitPromise))
	g.savePicture(16, color.RGBA{R: 255, B: 255, A: 255})
	p.wait(widthOfIcon, 16)
	p.until("the wall has the new picture", func() bool {
		_, found := findMagenta(p)
		return found
	})

	// A request that the page's policy blocks is an error in the console, which fails the test too.
	p.expect(`$$("[data-widget=inventory] img").length === 1`)
	p.expect(`!performance.getEntriesByType("resource").some(({ name }) => name.includes("forged"))`)
}

// hearSounds keeps each sound that is started in `played`, with the nodes that it goes through.
const hearSounds = `
	globalThis.played = [];
	const { connect } = AudioNode.prototype;
	AudioNode.prototype.connect = function (next) {
		this.next = next;
		return connect.call(this, next);
	};
	const { start, stop } = AudioBufferSourceNode.prototype;
	AudioBufferSourceNode.prototype.start = function () {
		const [gain, panner] = [this.next, this.next.next];
		played.push({ source: this, loop: this.loop, gain: gain.gain.value, pan: panner.pan.value, master: panner.next.gain.value });
		start.call(this);
	};
	AudioBufferSourceNode.prototype.stop = function (when) {
		this.stopped = true;
		stop.call(this, when);
	};`

func TestCuesSoundByDistanceAndDirection(t *testing.T) {
	g := newGallery(t).serve("gallery")
	p := newPage(t)
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: hearSounds})
	run(p, chromedp.Navigate(g.designerURL))
	p.waitForScreen("game")
	ask := func(request string) {
		run(p, chromedp.Evaluate[any]("lyrebird.connection.request("+request+")", chromedp.EvalAwaitPromise))
	}
	ring := func(cue, gainAndPan string) {
		t.Helper()
		before := read[int](p, "played.length")
		p.lua(cue)
		p.wait("played.length === %s", before+1)
		p.expect(`[played.at(-1).gain, played.at(-1).pan].map((x) => Math.round(x * 100)).join() === %s`, gainAndPan)
	}

	// The bell has the volume 0.5, and the camera looks along X.
	ring(`world.game:cue("GameplayCue.Bell")`, "50,0")
	ring(`me:cue("GameplayCue.Bell", { location = me:view().position + vec3(0, 400, 0) })`, "50,80")
	ring(`me:cue("GameplayCue.Bell", { location = me:view().position + vec3(0, -1600, 0) })`, "25,-80")

	const loops = "played.filter(({ loop, source }) => loop && !source.stopped).length === %s"
	p.lua(`hum = me:apply("gallery:hum")`)
	p.wait(loops, 1)
	ask(`{ type: "pause", paused: true }`)
	p.wait(loops, 0)
	ask(`{ type: "pause", paused: false }`)
	p.wait(loops, 1)
	p.lua(`hum:remove()`)
	p.wait(loops, 0)

	// Neither a seek past the bells nor a crowd of them is a din.
	heard := read[int](p, "played.length")
	ask(`{ type: "seek", tick: lyrebird.replica.tick }`)
	ask(`{ type: "live" }`)
	p.waitForTicks(10)
	p.expect("played.length === %s", heard)
	p.lua(`for _ = 1, 100 do me:cue("GameplayCue.Bell") end`)
	p.wait("played.length > %s", heard)
	p.expect("played.length <= %s", heard+24)

	p.click("[data-action=settings]")
	p.click("[name=volume]")
	p.wait(`$("[name=volume]").value === "0.5"`)
	run(p, chromedp.Reload())
	p.waitForScreen("game")
	ring(`world.game:cue("GameplayCue.Bell")`, "50,0")
	p.expect("played[0].master === 0.5")
}
