package browser_test

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/google/go-dap"
)

// debug has `runner debug` serve the playground. It returns a function that sends the debugger a request.
func (g *playground) debug(args ...string) (ask func(command string, arguments any)) {
	t := g.t
	t.Helper()
	runner, err := buildRunner()
	must(t, err)
	adapter := exec.Command(runner, "debug")
	stdin, err := adapter.StdinPipe()
	must(t, err)
	stdout, err := adapter.StdoutPipe()
	must(t, err)
	must(t, adapter.Start())
	t.Cleanup(func() {
		_ = stdin.Close()
		must(t, adapter.Wait())
	})

	ask = func(command string, arguments any) {
		request, err := json.Marshal(map[string]any{"type": "request", "command": command, "arguments": arguments})
		must(t, err)
		must(t, dap.WriteBaseMessage(stdin, request))
	}
	ask("initialize", nil)
	ask("launch", map[string]any{"command": "play", "args": append(args, "--addr", "127.0.0.1:0"), "cwd": filepath.Dir(g.features)})
	ask("configurationDone", nil)

	giveUp := time.AfterFunc(patience, func() { _ = adapter.Process.Kill() })
	defer giveUp.Stop()
	for messages := bufio.NewReader(stdout); g.designerURL == ""; {
		message, err := dap.ReadBaseMessage(messages)
		must(t, err)
		g.designerURL = printedURL.FindString(string(message))
	}
	return ask
}

func TestThePageSaysThatADebuggerHasStoppedTheGame(t *testing.T) {
	const banner = "[data-role=state]"
	g := newPlayground(t)
	ask := g.debug("yard")
	p := visit(t, g.designerURL, "game")
	pawn := read[int](p, "replica.pawn.id")

	ask("pause", nil)
	p.see(banner, "Paused in the debugger")
	p.catchUp()
	p.picture("stopped")

	latecomer := newPage(t)
	run(latecomer, chromedp.Navigate(g.designerURL))
	latecomer.see("body", "Paused in the debugger")

	ask("continue", nil)
	p.seeNo("body", "Paused")
	p.waitForTicks(2)
	p.expect("replica.pawn.id === %s", pawn)
	latecomer.waitForScreen("game")
}
