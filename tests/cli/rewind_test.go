package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

const ledger = `define.attributes("purse", { Gold = 0 })
define.effect("wage", { modifiers = { { attribute = "Gold", add = 3 } } })
define.experience("ledger", {
  pawn = "hero:hero",
  max_players = 2,
  actions = { action.grant_abilities({ to = "Hero", attributes = { "purse" } }) },
})
define.experience("filmed", { based_on = "ledger", record = true })
return { depends = { hero = "^1.0" } }
`

const (
	ledgerFile = "features/ledger/feature.lua"
	payMe      = `me:apply("ledger:wage")`
)

func hostLedger(t *testing.T, args ...string) *host {
	t.Helper()
	return hostGame(t, map[string]string{ledgerFile: ledger}, args...)
}

// designer joins a game, and starts it again paused.
func (h *host) designer(name string) *visitor {
	h.t.Helper()
	v := h.visit(h.token)
	v.ask("pause", "paused", true)
	v.ask("join", "name", name)
	v.ask("start")
	return v
}

func (v *visitor) gold() float64 { return v.pawn()["attributes"].(object)["Gold"].(float64) }

// transfer gets a file, or with a body posts one.
func (h *host) transfer(path, token string, body io.Reader, headers ...string) (int, []byte) {
	h.t.Helper()
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(h.t.Context(), method, "http://"+h.address+path, body)
	h.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	h.must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	h.must(err)
	return response.StatusCode, data
}

func (h *host) download(path string) []byte {
	h.t.Helper()
	status, data := h.transfer(path, h.token, nil)
	if status != http.StatusOK {
		h.t.Fatalf("%s: %d %s", path, status, data)
	}
	return data
}

// runBeside runs another runner in the same folder, and returns its output and exit status.
func (p *process) runBeside(args ...string) (string, int) {
	command := exec.Command(runner, args...)
	command.Dir = p.dir
	out, _ := command.CombinedOutput()
	return string(out), command.ProcessState.ExitCode()
}

func (p *process) replaysTo(file, hash string) {
	p.t.Helper()
	if out, status := p.runBeside("replay", file); status != 0 || !strings.Contains(out, strings.Trim(hash, `"`)) {
		p.t.Errorf("%s should replay to %s, and gives the status %d:\n%s", file, hash, status, out)
	}
}

func TestSeekingGoesBothWaysAndLeavesTheLiveGameAlone(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "play", "arena")
	v := h.designer("Ada")
	v.ask("key", "key", "W", "down", true)
	var worlds []string
	for range 3 {
		v.ask("step", "ticks", 100)
		worlds = append(worlds, fmt.Sprint(v.entities))
	}
	hash := v.eval("world:hash()")
	for _, i := range []int{1, 0, 2, 0} {
		got := v.ask("seek", "tick", 100*(i+1)).(object)
		if got["mismatch"] != nil || fmt.Sprint(v.entities) != worlds[i] || v.pawn() == nil {
			t.Fatalf("%v shows\n%v\nand not\n%v", got, v.entities, worlds[i])
		}
	}
	v.ask("step", "ticks", 100)
	if fmt.Sprint(v.entities) != worlds[1] {
		t.Error("a step in the past does not follow the recording")
	}
	if history := v.last["history"]; history["showing"] != "recorded" || history["last"] != 300.0 || v.last["status"]["replay"] != true {
		t.Errorf("the past is told as %v and %v", history, v.last["status"])
	}
	v.refused("refused", "play on", "console", "line", "1")

	// Whether or not the first has arrived by then, the last one stands.
	v.say(`{"type":"seek","tick":300,"id":"first"}`)
	v.ask("seek", "tick", -5)
	if v.last["snapshot"]["tick"] != 0.0 {
		t.Errorf("the last seek shows tick %v", v.last["snapshot"]["tick"])
	}
	v.ask("live")
	if v.eval("world:hash()") != hash || v.last["status"]["replay"] != false || v.pawn() == nil {
		t.Error("the live game is not as it was left")
	}
	h.write("whole.lyrec", string(h.download("/recording")))
	h.replaysTo("whole.lyrec", hash)
}

func TestPlayingOnDropsTheFutureAndEachGameGetsAFile(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "play", "ledger", "--record", "fight.lyrec")
	v := h.designer("Ada")
	v.ask("key", "key", "W", "down", true)
	v.ask("step", "ticks", 60)
	v.eval(payMe)
	late := h.player("Bo")
	v.ask("step", "ticks", 60)
	dropped := v.eval("world:hash()")

	v.ask("seek", "tick", 30)
	late.await("the loss of its player", func() bool { return late.last["joined"]["player"] == 0.0 })
	pawn := v.pawn()["id"]
	x := v.x()
	revision := v.last["history"]["revision"]
	h.write("draft", strings.Replace(ledger, "add = 3", "add = 50", 1))
	h.rename("draft", ledgerFile)
	v.await("the edit", func() bool { return v.last["history"]["revision"] != revision })
	v.ask("play_on")
	v.ticks(5)
	v.ask("pause", "paused", true)
	v.eval(payMe)
	if v.pawn()["id"] != pawn || v.gold() != 50 || v.x() != x || x == 0 {
		t.Errorf("the pawn %v at %v goes on as %v", pawn, x, v.pawn())
	}
	late.await("a new pawn", func() bool { return late.pawn() != nil })

	hash := v.eval("world:hash()")
	h.stop(syscall.SIGTERM)
	h.replaysTo("fight.lyrec", "")
	h.replaysTo("fight-2.lyrec", dropped)
	h.replaysTo("fight-3.lyrec", hash)
}

func TestAFightIsReplayedWithChanges(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "play", "ledger")
	v := h.designer("Ada")
	v.ask("step", "ticks", 30)
	v.eval(payMe)
	v.ask("step", "ticks", 30)
	if result := v.ask("compare").(object); result["same"] != true {
		t.Errorf("with no change: %v", result)
	}
	h.write("draft", strings.Replace(ledger, "add = 3", "add = 50", 1))
	h.rename("draft", ledgerFile)
	v.await("the reload", func() bool { return v.saw("reload", "feature", "ledger") })
	result := v.ask("compare").(object)
	if first, _ := result["first"].(object); first["tick"] != 30.0 || pick(result["causes"], "line", 2.0) == nil {
		t.Errorf("the comparison is %v", result)
	}
	v.ask("seek", "tick", 0, "changed", true, "play", true)
	v.await("the end", func() bool { return v.last["status"]["paused"] == true })
	if v.gold() != 50 || v.last["history"]["showing"] != "changed" {
		t.Errorf("the changed game ends with %v gold", v.gold())
	}
	v.ask("live")
	if v.gold() != 3 {
		t.Errorf("the live game has %v gold", v.gold())
	}
}

func TestServeRecordsAnExperienceThatAsksForIt(t *testing.T) {
	t.Parallel()
	for experience, want := range map[string]int{"ledger": 0, "filmed": 1} {
		h := hostLedger(t, "serve", experience)
		h.player("Ada").ticks(3)
		h.stop(syscall.SIGTERM)
		files, _ := os.ReadDir(h.path("recordings"))
		if len(files) != want {
			t.Fatalf("%s leaves the recordings %v", experience, files)
		}
		for _, file := range files {
			h.replaysTo("recordings/"+file.Name(), "")
		}
	}
}

func TestADiskThatTakesNothingDelaysNoTick(t *testing.T) {
	t.Parallel()
	pipe := t.TempDir() + "/pipe"
	if err := exec.Command("mkfifo", pipe).Run(); err != nil {
		t.Skip("it needs mkfifo:", err)
	}
	h := hostLedger(t, "serve", "ledger", "--record", pipe)
	h.player("Ada").ticks(10)
	h.must(h.command.Process.Signal(syscall.SIGTERM))
	data, err := os.ReadFile(pipe)
	h.must(err)
	h.end()
	h.write("late.lyrec", string(data))
	h.replaysTo("late.lyrec", "")
}

func TestOnlyDesignersFetchAndLoadFiles(t *testing.T) {
	t.Parallel()
	h, dedicated := hostLedger(t, "play", "ledger"), hostLedger(t, "serve", "ledger")
	save := h.download("/save")
	for i, path := range []string{"/recording", "/save", "/save"} {
		body := func() io.Reader { return []io.Reader{nil, nil, bytes.NewReader(save)}[i] }
		for _, token := range []string{"", h.token + "x"} {
			if status, _ := h.transfer(path, token, body()); status != http.StatusForbidden {
				t.Errorf("%s with the token %q: %d", path, token, status)
			}
		}
		if status, _ := h.transfer(path, h.token, body(), "Origin", "https://example.com"); status != http.StatusForbidden {
			t.Errorf("%s from another site: %d", path, status)
		}
		if status, _ := dedicated.transfer(path, "", body()); status != http.StatusNotFound && status != http.StatusMethodNotAllowed {
			t.Errorf("%s under serve: %d", path, status)
		}
	}
	guest := h.visit("")
	for _, kind := range []string{"play_on", "live", "compare", "save", "load"} {
		guest.refused("forbidden", "token", kind)
	}
	guest.refused("forbidden", "token", "seek", "tick", 0)
	if guest.last["history"] != nil {
		t.Error("a guest is told the history")
	}
}
