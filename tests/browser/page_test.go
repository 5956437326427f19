package browser_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save a picture of each failed test's page, and of the overlays, in this `folder`")

const windowWidth, windowHeight = 960, 600

// page is a browser window with storage of its own. Its test fails if it throws or logs an error.
type page struct {
	t   *testing.T
	ctx context.Context
	// expectsRefusal lets the server refuse an upload, which the browser logs as an error.
	expectsRefusal *atomic.Bool
}

// skipPixels spares the browser nearly all the cost of drawing without a graphics card. The page still compiles its
// shaders and runs all its code for a frame, but at most 20 times a second, and WebGL fills no pixel.
const skipPixels = `
	for (const name of ["clear", "drawElements", "drawElementsInstanced", "blitFramebuffer"]) {
		WebGL2RenderingContext.prototype[name] = () => {};
	}
	globalThis.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 50);`

// newPage opens a window whose canvas stays blank, unless -screenshots asks for pictures.
func newPage(t *testing.T) *page {
	t.Helper()
	return newDrawnPage(t).withoutPixels()
}

// newTab opens another tab of the same user, with the same lasting storage.
func (p *page) newTab() *page {
	p.t.Helper()
	return openWindow(p.ctx, p.t).withoutPixels()
}

func (p *page) withoutPixels() *page {
	if *screenshots == "" {
		call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: skipPixels})
	}
	return p
}

// newDrawnPage opens a window that draws the world as a user's does, for a test that looks at the picture.
func newDrawnPage(t *testing.T) *page {
	t.Helper()
	browser, err := startBrowser()
	must(t, err)
	return openWindow(browser, t, chromedp.WithNewBrowserContext())
}

func openWindow(parent context.Context, t *testing.T, options ...chromedp.ContextOption) *page {
	t.Helper()
	var (
		mu             sync.Mutex
		errors         []string
		expectsRefusal atomic.Bool
	)
	listener := chromedp.WithListener(func(event any) {
		if text := errorIn(event); text != "" && (!expectsRefusal.Load() || !strings.Contains(text, "status of 422")) {
			mu.Lock()
			defer mu.Unlock()
			errors = append(errors, text)
		}
	})
	ctx, closeWindow := chromedp.NewContext(parent, append(options, listener)...)
	p := &page{t, ctx, &expectsRefusal}
	t.Cleanup(func() {
		if t.Failed() {
			p.report()
		}
		closeWindow()
		mu.Lock()
		defer mu.Unlock()
		for _, text := range errors[:min(len(errors), 5)] {
			t.Errorf("the browser's console: %s", text)
		}
	})
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(windowWidth, windowHeight)))
	return p
}

// visit opens an address in a new window, and waits for one of the page's screens.
func visit(t *testing.T, url, screen string) *page {
	t.Helper()
	p := newPage(t)
	run(p, chromedp.Navigate(url))
	p.waitForScreen(screen)
	return p
}

// joinAsGuest takes the name that a guest's page offers.
func (p *page) joinAsGuest() *page {
	p.t.Helper()
	p.waitForScreen("naming")
	p.press(kb.Enter)
	p.waitForScreen("game")
	return p
}

// waitForScreen also waits for a pawn and its controls, if the screen is the game's.
func (p *page) waitForScreen(screen string) {
	p.t.Helper()
	p.wait("document.body.dataset.screen === %s", screen)
	if screen == "game" {
		p.wait("replica.pawn && replica.you.bindings")
	}
}

// catchUp returns once the server has answered all that the page has sent.
func (p *page) catchUp() {
	p.t.Helper()
	run(p, chromedp.Evaluate[bool](`lyrebird.connection.request({ type: "ping" }).then(() => true)`, chromedp.EvalAwaitPromise))
}

// waitForTicks returns once the game has run so many ticks, with all input so far.
func (p *page) waitForTicks(ticks int) {
	p.t.Helper()
	p.catchUp()
	p.wait("replica.tick > %s", read[int](p, "replica.tick")+ticks)
}

func errorIn(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			return e.ExceptionDetails.Text + " " + thrown.Description
		}
		return e.ExceptionDetails.Text
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			text := "console." + string(e.Type)
			for _, arg := range e.Args {
				text += fmt.Sprintf(" %s%s", arg.Value, arg.Description)
			}
			return text
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			return e.Entry.Text + " " + e.Entry.URL
		}
	}
	return ""
}

func (p *page) report() {
	text, _ := try(p, chromedp.Evaluate[string]("document.body.innerText"))
	p.t.Logf("the page says: %s", strings.Join(strings.Fields(text), " "))
	p.picture("")
}

// picture saves one under the test's name and a suffix, if -screenshots asks for that.
func (p *page) picture(suffix string) {
	if *screenshots == "" {
		return
	}
	name := strings.TrimSuffix(strings.ReplaceAll(p.t.Name(), "/", "-")+"-"+suffix, "-")
	picture, err := try(p, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600)
	}
	if err != nil {
		p.t.Log("no screenshot:", err)
	}
}

// in returns the same window, for a subtest.
func (p *page) in(t *testing.T) *page { return &page{t, p.ctx, p.expectsRefusal} }

func try[T any](p *page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := try(p, action)
	must(p.t, err)
	return result
}

func call[P, R any](p *page, command cdp.Command[P, R], params P) {
	p.t.Helper()
	run(p, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}
