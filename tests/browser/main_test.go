// Package browser_test plays the playground of the real runner in headless Chromium.
package browser_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

const root = "../.."

// patience bounds each wait. Only a failing test comes near it.
const patience = 45 * time.Second

// The tests share one binary and one browser, made when first needed.
var (
	scratch      string
	buildRunner  = sync.OnceValues(func() (string, error) { return testenv.BuildRunner(root, scratch) })
	startBrowser = sync.OnceValues(launch)
	stopBrowser  = func() {}
)

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "browser")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	defer func() { stopBrowser() }()
	m.Run()
}

func findChromium() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// unusedFeatures are parts of Chromium that no test needs. It ignores a name that it does not know.
var unusedFeatures = []string{
	// chromedp turns these off by default, with the flag that this list replaces.
	"Translate", "BlinkGenPropertyTrees",
	// Even when headless, each window would start processes to draw its own toolbar and address bar.
	"InitialWebUI", "WebUIReloadButton", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI",
	// Each window has storage of its own, so it cannot use a process that was started ahead for another.
	"SpareRendererForSitePerProcess",
}

func launch() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium()),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", strings.Join(unusedFeatures, ",")),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, quit := chromedp.NewContext(allocator)
	stopBrowser = func() {
		quit()
		release()
	}
	return browser, chromedp.Do(browser)
}

// needChromium skips a test that cannot run here, except in CI, where it must.
func needChromium(t *testing.T) {
	t.Helper()
	testenv.Need(t, findChromium() != "", "chromium on the PATH")
	if testing.Short() {
		t.Skip("it starts a browser")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
