package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
)

const yard = `
define.tags({ "Event.Pick", "GameplayCue.Glow", "InputTag.Secret", "InputTag.Wave" })
define.item("stone", { name = "Stone", fragments = { icon = "S" } })
define.effect("glow", { duration = "infinite", cues = { "GameplayCue.Glow" } })
define.ability("wave", { cooldown = 30 })
define.ability("secret", { can_activate = function(ctx) return ctx.payload.ok and math.random() < 2 end })
define.experience("yard", {
  pawn = "hero:hero", max_players = 2,
  actions = {
    action.grant_abilities({ to = "Hero", effects = { "glow" }, abilities = {
      { ability = "wave", input = "InputTag.Wave" }, { ability = "secret", input = "InputTag.Secret" },
    } }),
    action.bind_input({ keys = { H = "wave" }, tags = { wave = "InputTag.Wave" } }),
    action.define_cues({ ["GameplayCue.Glow"] = { look = { color = "red" } } }),
    action.custom({ apply = function(e) e:give("stone", 1) log.info("private") end }),
    action.add_widgets({ widgets = {
      { type = "cooldown", label = "Wave", ability = "wave" }, { type = "inventory", label = "Bag", event = "Event.Pick" },
    } }),
    action.on_event("Event.Pick", function(e, p) world:announce(e.name .. " picks " .. p.item.id) world:finish() end),
  },
})
return { depends = { hero = "*" } }`

func yardFiles() map[string]string { return map[string]string{"features/yard/feature.lua": yard} }

func TestPlayersMoveOnlyTheirOwnPawns(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "serve")
	ada, ben := h.player("Ada"), h.player("Ben")
	cue := objects(ben.entities[ada.pawn()["id"].(float64)]["cues"])[0]
	if fmt.Sprint(cue) != "map[look:map[color:red] tag:GameplayCue.Glow]" {
		t.Errorf("a late joiner sees the cue %v", cue)
	}
	h.visit("").refused("full", "no room", "join", "name", "Cy")

	ada.ask("key", "key", "w", "down", true, "entity", ben.pawn()["id"])
	ada.await("her to walk", func() bool { return ada.x() > 100 })
	ada.ask("action", "action", "InputTag.Secret", "down", true)
	ada.ask("action", "action", "wave", "down", true)
	ada.await("a cooldown", func() bool { return pick(ada.you["widgets"], "label", "Wave")["ready_at"] != 0.0 })
	if keys := pick(ada.you["widgets"], "label", "Wave")["keys"]; fmt.Sprint(keys) != "[H]" {
		t.Errorf("the slot's keys are %v", keys)
	}
	ben.ask("ping")
	if ben.x() != 0 || ada.saw("ability_refused", "ability", "yard:secret") || ada.saw("log", "message", "private") {
		t.Errorf("Ben is at %v, and Ada saw %v", ben.x(), ada.events)
	}
}

func TestAChoiceIsCheckedAndAFinishedGameIsFollowedByAnother(t *testing.T) {
	t.Parallel()
	ada := hostGame(t, yardFiles(), "serve").player("Ada")
	ada.await("widgets", func() bool { return ada.you["widgets"] != nil })
	bag := pick(ada.you["widgets"], "label", "Bag")
	stone := pick(bag["entries"], "icon", "S")
	ada.refused("refused", "no entry", "choose", "widget", bag["key"], "entry", "999")
	ada.refused("refused", "no widget", "choose", "widget", pick(ada.you["widgets"], "label", "Wave")["key"], "entry", stone["key"])
	ada.ask("choose", "widget", bag["key"], "entry", stone["key"])
	ada.await("the end", func() bool { return ada.last["status"]["finished"] == true })
	if !ada.saw("announce", "message", "Ada picks yard:stone") {
		t.Errorf("the events are %v", ada.events)
	}
	ada.awaitType("joined")
	ada.await("a new pawn", func() bool { return ada.pawn() != nil })
	if ada.last["snapshot"]["reason"] != "start" || ada.last["status"]["finished"] != false {
		t.Errorf("the next game began with %v", ada.last["status"])
	}
}

func TestReconnectingGivesTheSamePlayer(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "serve")
	first, watcher := h.player("Ada"), h.visit("")
	first.ask("key", "key", "W", "down", true)
	first.await("her to walk", func() bool { return first.x() > 50 })
	h.must(first.socket.CloseNow())
	watcher.await("her to stop", func() bool { return watcher.last["tick"] != nil && watcher.last["tick"]["entities"] == nil })

	second, third := h.visit(""), h.visit("")
	for _, v := range []*visitor{second, third} {
		v.ask("join", "name", "Other", "resume", first.last["joined"]["resume"])
		if v.last["joined"]["player"] != first.last["joined"]["player"] || v.pawn()["name"] != "Ada" {
			t.Fatalf("joined as %v", v.pawn())
		}
	}
	second.closed()
	if second.last["error"]["code"] != "replaced" {
		t.Errorf("the old connection heard %v", second.last["error"])
	}
	third.ask("leave")
	third.refused("not_joined", "join first", "aim", "yaw", 0, "pitch", 0)
	watcher.await("her to go", func() bool { return len(watcher.entities) == 1 })
}

func TestALostPlayerMakesRoomAndJoiningIsLimited(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "serve")
	lost := h.player("Lost")
	polite := h.player("Polite")
	late := h.visit("")
	h.must(polite.socket.Close(websocket.StatusNormalClosure, ""))
	late.await("a player to go", func() bool { return len(late.entities) == 3 })
	h.player("Stays")
	h.must(lost.socket.CloseNow())
	late.await("the server to notice", func() bool { return h.health()["clients"] == 2.0 })
	late.ticks(2)
	late.ask("join", "name", "Late")
	for range 100 {
		late.try("leave")
		if strings.Contains(fmt.Sprint(late.try("join", "name", "Late")["message"]), "too often") {
			return
		}
	}
	t.Error("it could join without end")
}

func TestBadMessagesGetErrors(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "serve")
	early := h.dial()
	early.refused("malformed", "hello", "join", "name", "Ada")
	early.refused("version", "version 1", "hello", "version", 2)

	v := h.player("Ada")
	malformed := []string{
		"", "nonsense", "null", "[1]", `{"type":7}`, `{}`, `{"type":"aim","yaw":1e999,"pitch":0}`, strings.Repeat("[", 4000),
	}
	for _, text := range malformed {
		v.say(text)
		if v.awaitType("error")["code"] != "malformed" {
			t.Errorf("%.20q got %v", text, v.last["error"])
		}
	}
	v.refused("malformed", `did you mean "move"`, "mvoe")
	v.refused("malformed", `needs the field "down"`, "key", "key", "W")
	v.refused("malformed", `"down" needs true or false`, "key", "key", "W", "down", "yes")
	v.refused("malformed", "from 0 to 1", "camera", "effect", "shake", "scale", 2)
	v.ask("aim", "yaw", 1e300, "pitch", 91)
	v.ask("move", "x", 1e300, "y", 0)
	v.await("a pitch held to 90", func() bool { return v.pawn()["pitch"] == 90.0 && v.x() > 0 })
	h.dial().ask("hello", "version", json.RawMessage("1.0"))
	v.refused("refused", "shake, zoom, push", "camera", "effect", "blur", "scale", 1)
	v.refused("malformed", "unknown type", "console", "line", "world:finish()")
	v.refused("malformed", "1 to 32", "join", "name", "a\x1b[2J")
	v.ask("ping", "later", "field", "yaw", "of another type")

	big, fast := h.visit(""), h.visit("")
	big.say(strings.Repeat(" ", 5000))
	for range 5000 {
		_ = fast.socket.Write(t.Context(), websocket.MessageText, []byte(`{"type":"ping"}`))
	}
	for code, v := range map[string]*visitor{"version": early, "too_large": big, "too_fast": fast} {
		if status := v.closed(); status != websocket.StatusPolicyViolation || v.last["error"]["code"] != code {
			t.Errorf("%s: closed with %v after %v", code, status, v.last["error"])
		}
	}
	v.ticks(2)
}

func TestSilentClientsAreDropped(t *testing.T) {
	t.Parallel()
	h := hostGame(t, yardFiles(), "serve")
	h.dial()
	h.visit("") // it reads no more, so it answers no ping
	for v := h.visit(""); h.health()["clients"] != 1.0; {
		v.ticks(30)
		if v.last["tick"]["time"].(float64) > patience.Seconds() {
			t.Fatalf("the server has %v", h.health())
		}
	}
}

func (h *host) get(path string, header ...string) (status int, body string) {
	h.t.Helper()
	request, err := http.NewRequestWithContext(h.t.Context(), http.MethodGet, "http://"+h.address+path, nil)
	h.must(err)
	if len(header) > 0 && header[0] == "Host" {
		request.Host = header[1]
	} else if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	h.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	h.must(err)
	return response.StatusCode, string(text)
}

func (h *host) health() (report object) {
	_, body := h.get("/health")
	h.must(json.Unmarshal([]byte(body), &report))
	return report
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "play", "--allow-host", "game.test", "--allow-origin", "https://friend.test/")
	for _, c := range []struct {
		header, value string
		allowed       bool
	}{
		{"Host", "localhost:1", true}, {"Host", "[::1]:1", true}, {"Host", "Game.test", true},
		{"Host", "other.test", false}, {"Host", "localhost.other.test", false},
		{"Origin", "http://" + h.address, true}, {"Origin", "https://friend.test", true},
		{"Origin", "ws://" + h.address, true}, {"Origin", "wss://" + h.address + "/ws", true},
		{"Origin", "ws://127.0.0.1:1", false}, {"Origin", "ftp://" + h.address, false},
		{"Origin", "http://127.0.0.1:1", false}, {"Origin", "http://friend.test", false}, {"Origin", "null", false},
	} {
		for _, path := range []string{"/", "/ws", "/health"} {
			status, body := h.get(path, c.header, c.value)
			if (status != http.StatusForbidden) != c.allowed || strings.Contains(body, h.token) {
				t.Errorf("%s with %s %s: %d", path, c.header, c.value, status)
			}
		}
	}
}

func TestServeStopsCleanlyAndExplainsABusyPort(t *testing.T) {
	t.Parallel()
	h := hostGame(t, nil, "serve")
	v := h.player("Ada")
	if report := h.health(); report["status"] != "ok" || report["experience"] != "arena:arena" || report["players"] != 1.0 {
		t.Errorf("the health is %v", report)
	}
	second := exec.Command(runner, "play", "--addr", h.address)
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "the port is in use") {
		t.Errorf("a second server said %q", out)
	}
	h.must(h.command.Process.Signal(syscall.SIGTERM))
	if status := v.closed(); status != websocket.StatusGoingAway {
		t.Errorf("closed with %v", status)
	}
	h.end()
}
