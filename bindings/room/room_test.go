package room_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/features"
)

// The tests of the protocol go through the real server, in tests/cli. These are of what only another host meets.

const hello = `{"type":"hello","version":1,"token":"secret"}`

// host is a room with a clock that the test moves.
type host struct {
	*room.Room
	t     *testing.T
	clock time.Time
}

func openCatalog(t *testing.T) *bindings.Catalog {
	t.Helper()
	catalog, err := bindings.Open(bindings.Config{BuiltIn: features.FS})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func newHost(t *testing.T, config room.Config) *host {
	t.Helper()
	h := &host{t: t, clock: time.Unix(1, 0)}
	config.Catalog = openCatalog(t)
	config.Game = bindings.GameConfig{Experience: "arena", Args: map[string]string{"bots": "0"}}
	config.Now = func() time.Time { return h.clock }
	var err error
	h.Room, err = room.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h
}

func (h *host) updateAfter(span time.Duration) {
	h.t.Helper()
	h.clock = h.clock.Add(span)
	if err := h.Update(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) expectPlayers(when string, wantAll, wantAway int) {
	h.t.Helper()
	if all, away := h.Players(); all != wantAll || away != wantAway {
		h.t.Errorf("%s: got %d players of whom %d are away, want %d and %d", when, all, away, wantAll, wantAway)
	}
}

// visitor is a client that keeps the last message of each type, and the last of all.
type visitor struct {
	*room.Client
	t       *testing.T
	latest  map[string]map[string]any
	last    map[string]any
	closing string
}

func (h *host) connect(messages ...string) *visitor {
	h.t.Helper()
	v := &visitor{t: h.t, latest: map[string]map[string]any{}}
	v.Client = h.Connect(func(text []byte, closing string) {
		v.last = nil
		if err := json.Unmarshal(text, &v.last); err != nil {
			h.t.Fatalf("%v in %s", err, text)
		}
		v.latest[v.last["type"].(string)] = v.last
		v.closing = closing
	})
	v.say(messages...)
	h.updateAfter(0)
	return v
}

func (v *visitor) say(messages ...string) {
	v.t.Helper()
	for _, message := range messages {
		if err := v.Receive([]byte(message)); err != nil {
			v.t.Fatalf("%s: %v", message, err)
		}
	}
}

func TestTheHostsClockPacesTheGame(t *testing.T) {
	h := newHost(t, room.Config{})
	world := h.Game().World()
	h.updateAfter(0)
	for range 10 {
		h.updateAfter(100 * time.Millisecond)
	}
	if world.Tick() != 61 {
		t.Errorf("at 10 updates a second: got tick %d, want the first and 60 more", world.Tick())
	}
	h.updateAfter(time.Hour)
	if world.Tick() != 62 {
		t.Errorf("after a stall: got tick %d, want just one more", world.Tick())
	}
	if wait := h.Due().Sub(h.clock); wait != time.Second/60 {
		t.Errorf("the next update is due in %v, want a tick", wait)
	}
}

func TestAPlayerWaitsOnlyForALostConnection(t *testing.T) {
	h := newHost(t, room.Config{})
	h.connect(hello, `{"type":"join","name":"Ada"}`).Close()
	h.connect(hello, `{"type":"join","name":"Bo"}`).Drop("")
	h.updateAfter(0)
	h.updateAfter(59 * time.Second)
	h.expectPlayers("within a minute", 1, 0)
	h.updateAfter(2 * time.Second)
	h.expectPlayers("after a minute", 0, 0)
}

func TestAKeptPlayerOutlastsItsRoom(t *testing.T) {
	first := newHost(t, room.Config{KeepPlayers: true})
	ada := first.connect(hello, `{"type":"join","name":"Ada"}`)
	ada.Close()
	first.updateAfter(0)
	first.updateAfter(time.Hour)
	first.expectPlayers("after an hour", 1, 1)
	first.Close()
	save, err := first.Game().Save()
	if err != nil {
		t.Fatal(err)
	}

	var change room.Replacement
	second := newHost(t, room.Config{KeepPlayers: true, OnReplace: func(r room.Replacement) { change = r }})
	old := second.Game()
	if _, err := second.Load(save); err != nil {
		t.Fatal(err)
	}
	if want := (room.Replacement{Old: old, New: second.Game(), Save: save}); change != want {
		t.Errorf("OnReplace got %+v, want %+v", change, want)
	}
	back := second.connect(hello, `{"type":"join","name":"Other","resume":"`+ada.latest["joined"]["resume"].(string)+`"}`)
	if joined := back.latest["joined"]; joined["resumed"] != true || joined["name"] != "Ada" {
		t.Errorf("got %v, want Ada back", joined)
	}
}

func TestAnErrorThatClosesIsTheLastMessage(t *testing.T) {
	refusals := map[string]func(*visitor){
		"too_large": func(v *visitor) { _ = v.Receive(make([]byte, v.MaxMessage()+1)) },
		"too_fast":  func(v *visitor) { v.Refuse(nil, "too_fast", "slow down") },
	}
	for code, refuse := range refusals {
		h := newHost(t, room.Config{KeepPlayers: true})
		v := h.connect(hello, `{"type":"join","name":"Ada"}`)
		refuse(v)
		h.updateAfter(time.Second)
		if v.closing != code || v.last["code"] != code {
			t.Errorf("the last message is %v, closing with %q; want the error %s", v.last, v.closing, code)
		}
		h.expectPlayers("after "+code, 1, 1)
		if v.Receive([]byte(`{"type":"ping"}`)) == nil {
			t.Errorf("a message after %s was taken", code)
		}
	}
}

func TestAClientMayAnswerFromItsSendFunction(t *testing.T) {
	h := newHost(t, room.Config{})
	var bot *room.Client
	var nested error
	bot = h.Connect(func(message []byte, _ string) {
		if strings.HasPrefix(string(message), `{"type":"snapshot"`) {
			_ = bot.Receive([]byte(`{"type":"join","name":"Bot"}`)) // the count of players shows whether it worked
			nested = h.Update()
		}
	})
	if err := bot.Receive([]byte(hello)); err != nil {
		t.Fatal(err)
	}
	h.updateAfter(0)
	h.updateAfter(0)
	h.expectPlayers("after the bot's join", 1, 0)
	if nested == nil {
		t.Error("an Update within an Update was not refused")
	}
}

func TestASeekArrivesInALaterUpdate(t *testing.T) {
	h := newHost(t, room.Config{DesignerToken: "secret"})
	live := h.Game()
	designer := h.connect(hello, `{"type":"step","ticks":30}`, `{"type":"compare"}`, `{"type":"seek","tick":10,"id":1}`)
	if code := designer.latest["error"]["code"]; code != "refused" {
		t.Errorf("compare without Config.Compare got the code %v, want refused", code)
	}
	deadline := time.Now().Add(time.Minute)
	for designer.latest["reply"] == nil && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
		h.updateAfter(0)
	}
	if h.Game() == live || h.Game().World().Tick() != 10 {
		t.Errorf("tick %d is on show, want a replay at tick 10", h.Game().World().Tick())
	}
	if h.LiveGame() != live {
		t.Error("the replay has taken the place of the live game")
	}
	recording, err := bindings.ReadRecording(h.Recording())
	if err != nil {
		t.Fatal(err)
	}
	if recording.LastTick != 30 {
		t.Errorf("the recording ends at tick %d, want 30", recording.LastTick)
	}
}

func TestAHostsMistakesAreErrors(t *testing.T) {
	catalog := openCatalog(t)
	configs := map[string]room.Config{
		"needs a Catalog":   {},
		"leave Game.Record": {Catalog: catalog, Game: bindings.GameConfig{Record: io.Discard}},
		"nowhere":           {Catalog: catalog, Game: bindings.GameConfig{Experience: "nowhere"}},
	}
	for want, config := range configs {
		if _, err := room.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}

	h := newHost(t, room.Config{})
	v := h.connect(hello)
	if _, err := h.Load(nil); err == nil {
		t.Error("a nil save was loaded")
	}
	if h.Recording() != nil {
		t.Error("a dedicated room has a recording")
	}
	h.Close()
	if h.Update() == nil || v.Receive([]byte(`{"type":"ping"}`)) == nil {
		t.Error("a closed room took a call")
	}
}

func TestAPanicOfTheHostsCostsNoOtherClientItsRequest(t *testing.T) {
	h := newHost(t, room.Config{})
	rude := h.Connect(func([]byte, string) { panic("the host's") })
	heard := 0
	polite := h.Connect(func([]byte, string) { heard++ })
	if err := errors.Join(rude.Receive([]byte(hello)), polite.Receive([]byte(hello))); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		func() {
			defer func() { _ = recover() }()
			_ = h.Update()
		}()
	}
	if heard == 0 {
		t.Error("the second client's hello was lost")
	}
}
