package runtime_test

import (
	"bytes"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// kiosk is a feature whose screen has a button that sends its props.
func kiosk(screens ...string) *def.Feature {
	f := &def.Feature{Manifest: def.Manifest{ID: "kiosk"}, Tags: []string{"Event.Buy"}}
	for _, id := range screens {
		f.Screens = append(f.Screens, &def.Screen{ID: id, Modal: true, Render: func(call *def.ScreenCall) (*plain.Table, error) {
			return plain.Of("type", "button", "key", "buy", "event", "Event.Buy", "payload", call.Props), nil
		}})
	}
	return f
}

// openKiosk returns a game whose player has two screens open, and has just clicked on one.
func openKiosk(t *testing.T) *game {
	g := &game{}
	g.start(t, runtime.Config{Features: []*def.Feature{kiosk("kiosk:door", "kiosk:shelf")}})
	ada, _, err := g.Join("Ada")
	g.ok(err)
	g.ok(g.Show(ada, "kiosk:shelf", plain.Of("buyer", ada), &def.Origin{Feature: "kiosk"}))
	g.ok(g.Show(ada, "kiosk:door", nil, nil))
	g.ok(g.Input(runtime.Command{Kind: runtime.Click, Entity: ada, Name: "kiosk:shelf", Payload: plain.Of("key", "buy")}))
	return g
}

func (g *game) openScreens(w *runtime.World) (ids []string) {
	open, err := w.OpenScreens(w.Players()[0])
	g.ok(err)
	for _, s := range open {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestScreensAndClicksSurviveASave(t *testing.T) {
	g := openKiosk(t)
	loaded, _ := runtime.New(runtime.Config{Features: []*def.Feature{kiosk("kiosk:door", "kiosk:shelf")}})
	g.survivesASave(loaded)
	g.same("the open screens", g.openScreens(loaded), []string{"kiosk:shelf", "kiosk:door"})

	loaded.Events()
	loaded.Step()
	events := loaded.Events()
	if len(events) != 1 || events[0].Kind != event.Message {
		t.Fatalf("the click led to %v", events)
	}
	g.same("the buyer", events[0].Detail.(*plain.Table).Field("buyer"), any(loaded.Players()[0]))
}

func TestAScreenThatALoadLacksWaitsForItsDefinition(t *testing.T) {
	g := openKiosk(t)
	save, err := runtime.ReadSave(bytes.NewReader(encode(t, g.World)))
	g.ok(err)
	loaded, _ := runtime.New(runtime.Config{Features: []*def.Feature{kiosk("kiosk:door")}})
	g.same("whether the load failed", loaded.Load(save).Failed(), false)
	loaded.Step()
	g.same("the faults", loaded.FaultCount(), 0)
	g.same("the open screens", g.openScreens(loaded), []string{"kiosk:door"})

	g.same("whether the swap failed", loaded.Swap([]*def.Feature{kiosk("kiosk:door", "kiosk:shelf")}).Failed(), false)
	g.same("the open screens", g.openScreens(loaded), []string{"kiosk:shelf", "kiosk:door"})
}

func TestAGoMessageNeedsTypesThatExist(t *testing.T) {
	f := kiosk()
	f.Messages = []*def.Message{{ID: "kiosk:order", Event: "Event.Buy", Fields: []def.MessageField{{Name: "count", Type: "int"}}}}
	_, faults := runtime.New(runtime.Config{Features: []*def.Feature{f}})
	if len(faults) != 1 || faults[0].Subject() != "message kiosk:order: fields.count" {
		t.Errorf("got the faults %v", faults)
	}
}
