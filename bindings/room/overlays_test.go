package room_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/event"
)

const (
	joinAsAda   = `{"type":"join","name":"Ada"}`
	allOverlays = `{"type":"overlays","walkable":{"x":0,"y":0,"z":0},"path":true,"targeting":true,"traces":true,"entity":%d}`
)

func console(line string) string { return fmt.Sprintf(`{"type":"console","line":%q}`, line) }

func (h *host) play(span time.Duration) {
	const frame = 50 * time.Millisecond
	for range span / frame {
		h.updateAfter(frame)
	}
}

func TestOverlaysChangeNoGame(t *testing.T) {
	var outcomes []string
	for _, watched := range []bool{false, true} {
		var events []string
		h := newHost(t, room.Config{DesignerToken: "secret", OnEvents: func(list []event.Event) {
			for _, e := range list {
				events = append(events, fmt.Sprint(e.Tick, e.Kind, e.Entity, e.Name, e.Text))
			}
		}})
		// A client's player has a random account, which is in the checksum.
		ada := h.connect(hello, console(`world:join("Bot")`))
		world := h.Game().World()
		if watched {
			ada.say(fmt.Sprintf(allOverlays, world.Players()[0].ID()))
		}
		h.play(time.Second)
		ada.say(console(`local bot = world:players()[1].pawn
			bot:move_to(vec3(900, 700, 0)); bot:target({ shape = "ray" }); world:trace(bot.eye, vec3(0, 0, 1), math.huge)`))
		h.play(time.Second)

		for _, kind := range []string{"walkable", "path", "shapes"} {
			if got := ada.latest[kind] != nil; got != watched {
				t.Errorf("whether %s came: got %t, want %t", kind, got, watched)
			}
		}
		checksum, err := world.Checksum()
		if _, cannotCopy := h.Game().Snapshot(); err != nil || cannotCopy != nil {
			t.Fatal(err, cannotCopy)
		}
		outcomes = append(outcomes, fmt.Sprint(world.Hash(), checksum, events))
	}
	if outcomes[0] != outcomes[1] {
		t.Errorf("unwatched:\n%s\nwatched:\n%s", outcomes[0], outcomes[1])
	}
}

func TestShapesAreBoundedAndReachOnlyWhoAsks(t *testing.T) {
	h := newHost(t, room.Config{DesignerToken: "secret"})
	ada := h.connect(hello, joinAsAda, `{"type":"overlays","traces":true,"targeting":true}`)
	colleague := h.connect(hello)
	guest := h.connect(`{"type":"hello","version":1}`)
	if err := guest.Receive([]byte(`{"type":"overlays","traces":true}`)); err == nil {
		t.Error("a guest may ask for overlays")
	}
	h.play(time.Second)
	flood := console(`for _ = 1, 100 do world:trace(me.eye, me.forward, 100) end; me:target({ shape = "cone", range = 300, angle = 90 })`)
	ada.say(flood)
	h.updateAfter(0)

	shapes, _ := ada.latest["shapes"]["shapes"].([]any)
	hasCone := slices.ContainsFunc(shapes, func(s any) bool { return s.(map[string]any)["kind"] == "cone" })
	if len(shapes) != 65 || !hasCone || ada.latest["shapes"]["left_out"] != 36.0 {
		t.Errorf("got %v, want 64 traces, the cone, and 36 left out", ada.latest["shapes"])
	}

	delete(ada.latest, "shapes")
	ada.say(`{"type":"overlays"}`, flood)
	h.play(time.Second)
	for _, v := range []*visitor{ada, colleague, guest} {
		if v.latest["shapes"] != nil {
			t.Error("shapes came to a client that does not want them")
		}
	}
}

func TestWalkableGroundIsSentAgainOnlyWhenItMayDiffer(t *testing.T) {
	h := newHost(t, room.Config{DesignerToken: "secret"})
	ada := h.connect(hello, joinAsAda, fmt.Sprintf(allOverlays, 0))
	expect := func(after string, want bool) {
		t.Helper()
		h.play(time.Second)
		if got := ada.latest["walkable"] != nil; got != want {
			t.Errorf("whether it came after %s: got %t", after, got)
		}
		delete(ada.latest, "walkable")
	}
	expect("the request", true)
	expect("a quiet second", false)
	ada.say(console(`world:add_box({ position = vec3(500, 500, 100), size = vec3(200, 200, 200) })`))
	expect("a new box", true)
	ada.say(`{"type":"start"}`)
	expect("a restart", true)
}
