package jsonl

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// oddData logs a value of each kind, and data past each of the bounds.
const oddData = `
define.experience("odd", { title = "Odd" })
return { actions = { action.run(function()
  wait(0.01)
  log.info("kinds", {
    numbers = { 0, -0.5, 1e-7, 1e21, 123456789012 }, texts = { "", "<a&b>", "é\n\0", "\255" }, empty = {}, yes = true,
    keys = { [1] = "a", [3] = "c", [1.5] = 1, [true] = 2, [world.game] = 3 }, at = vec3(1, 0, -2), who = world.game,
  })
  local deep = { leaf = true }
  for _ = 1, 40 do deep = { deep } end
  log.info("deep", { deep = deep })
  local long = string.rep("é", 600000)
  log.info("long", { "x" .. long, long })
end) } }`

// The manual says that the protocol's events are those of runner run --json, and each has an encoder of its own.
func TestARoomWritesEventsAsThisPackageDoes(t *testing.T) {
	files := fstest.MapFS{"odd/feature.lua": {Data: []byte(oddData)}}
	catalog, err := bindings.Open(bindings.Config{BuiltIn: files})
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string][]byte{}
	keepLogs := func(events []event.Event) {
		for i := range events {
			if e := &events[i]; e.Kind == event.Log || e.Kind == event.Fault {
				lines[e.Text] = Encode(Event(e))
			}
		}
	}
	game := bindings.GameConfig{Experience: "odd"}
	odd, err := room.New(room.Config{Catalog: catalog, Game: game, DesignerToken: "secret", OnEvents: keepLogs})
	if err != nil {
		t.Fatal(err)
	}
	defer odd.Close()
	var sent []byte
	designer := odd.Connect(func(message []byte, _ string) { sent = append(sent, message...) })
	for _, message := range []string{`{"type":"hello","version":1,"token":"secret"}`, `{"type":"step","ticks":5}`} {
		if err := designer.Receive([]byte(message)); err != nil {
			t.Fatal(err)
		}
	}
	if err := odd.Update(); err != nil {
		t.Fatal(err)
	}

	for _, name := range []string{"kinds", "deep", "long"} {
		if lines[name] == nil {
			t.Fatalf("the script did not log %q; the designer got %.3000s", name, sent)
		}
		if !bytes.Contains(sent, lines[name]) {
			t.Errorf("the room did not send %.1000s", lines[name])
		}
	}
}
