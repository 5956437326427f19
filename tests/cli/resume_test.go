package cli_test

import (
	"bytes"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestAPlaygroundLoadsSavesAndRefusesBadOnes(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "play", "ledger")
	v := h.designer("Ada")
	v.refused("refused", "save first", "load")
	v.ask("step", "ticks", 30)
	v.eval(payMe)
	v.ask("save")
	v.eval(payMe)
	save := h.download("/save")
	v.ask("load")
	if v.gold() != 3 || v.eval("#world:players()") != "1" {
		t.Errorf("the quick save gives %v", v.entities)
	}

	altered := slices.Clone(save)
	altered[len(altered)/2] ^= 1
	for says, bad := range map[string][]byte{
		"cut":     save[:len(save)/2],
		"altered": altered,
		"not a":   []byte("Dear diary, today I wrote no save"),
	} {
		status, text := h.transfer("/save", h.token, bytes.NewReader(bad))
		if status != http.StatusUnprocessableEntity || !strings.Contains(string(text), says) {
			t.Errorf("a file that is %s: %d %s", says, status, text)
		}
	}
	huge := bytes.NewReader(make([]byte, 64<<20+1))
	if status, text := h.transfer("/save", h.token, huge, "Expect", "100-continue"); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge file: %d %s", status, text)
	}
	v.ask("step")
	if v.gold() != 3 {
		t.Error("a bad file changed the game")
	}

	v.ask("leave")
	status, text := h.transfer("/save", h.token, bytes.NewReader(save))
	if status != http.StatusOK || !strings.Contains(string(text), `"waiting":["Ada"]`) {
		t.Fatalf("a good file: %d %s", status, text)
	}
	v.ask("join", "name", "Ada")
	if v.gold() != 6 || v.last["joined"]["resumed"] != true {
		t.Errorf("Ada comes back to %v", v.pawn())
	}

	// The recording of a loaded game starts at the save.
	v.ask("step", "ticks", 30)
	if got := v.ask("seek", "tick", 0).(object); got["tick"] != 30.0 || got["mismatch"] != nil || v.gold() != 6 {
		t.Errorf("the start of a loaded game is %v, with %v", got, v.pawn())
	}
	v.ask("start")
	if v.gold() != 0 || v.last["snapshot"]["tick"] != 0.0 {
		t.Error("a restart does not start afresh")
	}
}

func TestServeResumesAndPlayersComeBackByName(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/world.lysave"
	args := []string{"serve", "ledger", "--load", file, "--save", file}
	h := hostLedger(t, args...)
	ada := h.player("Ada")
	h.player("Bo")
	ada.ask("key", "key", "W", "down", true)
	start := ada.x()
	ada.await("a walk", func() bool { return ada.x() != start })
	h.stop(syscall.SIGTERM)

	h = hostLedger(t, args...)
	back := h.player("Ada")
	x := back.x()
	back.ticks(5)
	if back.pawn()["id"] != ada.pawn()["id"] || x == start || back.x() != x {
		t.Errorf("Ada left as %v, and is back as %v", ada.pawn(), back.pawn())
	}
	// A namesake takes nobody's player, and in a full game gets the place of one who has not come back.
	if twin := h.player("Ada"); twin.pawn()["id"] == back.pawn()["id"] || twin.last["joined"]["resumed"] != false {
		t.Errorf("a second Ada gets %v", twin.last["joined"])
	}
	h.visit("").refused("full", "room", "join", "name", "Bo")
	h.stop(syscall.SIGTERM)
	if _, err := os.Stat(strings.Replace(file, "world.", "world-2.", 1)); err == nil {
		t.Error("a save that was loaded has been set aside")
	}
}

func TestAPlayerOfASavedWorldWaitsForItsName(t *testing.T) {
	t.Parallel()
	h := hostLedger(t, "serve", "ledger", "--save", t.TempDir()+"/world.lysave")
	ada := h.player("Ada")
	pawn := ada.pawn()["id"]
	for _, hangUp := range []func() error{
		func() error { return ada.socket.CloseNow() },
		func() error { return ada.socket.Close(websocket.StatusNormalClosure, "") },
	} {
		h.must(hangUp())
		// Until the server has seen the connection end, the name gives a namesake.
		for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
			ada = h.player("Ada")
			if ada.pawn()["id"] == pawn {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("Ada had the pawn %v, and is back as %v", pawn, ada.pawn())
			}
			ada.ask("leave")
			ada.await("her leaving", func() bool { return ada.last["left"] != nil })
			h.must(ada.socket.CloseNow())
		}
	}
}

func TestAutosaveKeepsAnotherGamesSaveAndOutlivesAFailure(t *testing.T) {
	t.Parallel()
	dir := t.TempDir() + "/saves"
	file := dir + "/world.lysave"
	playground := hostLedger(t, "play", "ledger")
	old := playground.download("/save")
	playground.must(os.Mkdir(dir, 0o777))
	playground.must(os.WriteFile(file, old, 0o666))

	h := hostLedger(t, "serve", "ledger", "--seed", "2", "--save", file, "--autosave", "20ms")
	v := h.player("Ada")
	saved := func() bool {
		now, err := os.ReadFile(file)
		return err == nil && !bytes.Equal(now, old)
	}
	v.await("an autosave", saved)
	if kept, _ := os.ReadFile(dir + "/world-2.lysave"); !bytes.Equal(kept, old) {
		t.Error("the earlier save is lost")
	}
	h.must(os.Rename(dir, dir+"-away"))
	v.ask("ping") // so that the ticks are new ones
	v.ticks(30)
	h.must(os.Mkdir(dir, 0o777))
	v.await("another autosave", saved)
	h.stop(syscall.SIGTERM)
	if !strings.Contains(h.stderr.String(), "the autosave failed, and the game goes on") {
		t.Error("the failure was not logged")
	}
}

func TestAServerRefusesFilesThatItCouldHarmOrNotWrite(t *testing.T) {
	t.Parallel()
	p := &process{t: t, dir: t.TempDir()}
	p.write("notes.txt", "Dear diary")
	for flags, says := range map[string]string{
		"--save notes.txt": "notes.txt", "--record notes.txt": "not a recording", "--load notes.txt --save notes.txt": "notes.txt",
		"--load absent": "absent", "--save no/save": "folder", "--record no/fight": "folder",
		"--autosave 1s": "add --save", "--record a --save a": "another name",
	} {
		if out, status := p.runBeside(strings.Fields("serve --addr 127.0.0.1:0 " + flags)...); status == 0 || !strings.Contains(out, says) {
			t.Errorf("%s: status %d, and\n%s", flags, status, out)
		}
	}
	if text, _ := os.ReadFile(p.path("notes.txt")); string(text) != "Dear diary" {
		t.Errorf("the notes now say %q", text)
	}
}
