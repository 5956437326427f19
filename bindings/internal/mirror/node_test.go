package mirror

import (
	"encoding/json"
	"testing"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// FuzzTrees renders any data as a tree, and reads it as a message. What the world accepts must reach a client as JSON, and take any click.
func FuzzTrees(f *testing.F) {
	for _, node := range []string{
		`"type":"slider","min":1,"max":3,"step":0.5`, `"type":"select","options":["a",2,{"value":2,"text":"b"}]`,
		`"type":"table","columns":["a"],"rows":[[1,"b"],[]]`, `"type":"input","max_length":3,"value":1`, `"type":"items"`,
		`"type":"button","icon":{"text":"a","color":"red"}`, `"type":"grid","columns":2,"enabled":false`, `"type":"toggle","value":false`,
	} {
		f.Add(`{"key":"k","event":"Go",`+node+`}`, `2`)
	}
	f.Fuzz(func(t *testing.T, treeText, valueText string) {
		var given map[string]any
		var clicked any
		if json.Unmarshal([]byte(treeText), &given) != nil || json.Unmarshal([]byte(valueText), &clicked) != nil {
			return
		}
		node, tooDeep := plainOf(given, 0)
		value, _ := plainOf(clicked, 0)
		if tooDeep != nil {
			return
		}
		render := func(*def.ScreenCall) (*plain.Table, error) { return plain.Of("type", "row", 1, node), nil }
		fields := []def.MessageField{{Name: "key", Type: "entity", List: true}, {Name: "type", Type: "vec3"}, {Name: "event", Type: "tag"}}
		world, faults := runtime.New(runtime.Config{Features: []*def.Feature{{
			Manifest: def.Manifest{ID: "f"},
			Tags:     []string{"Go"},
			Screens:  []*def.Screen{{ID: "f:s", Render: render}},
			Messages: []*def.Message{{ID: "f:m", Event: "Go", Fields: fields}},
			Actions:  []def.Action{&def.ShowScreens{Screens: []string{"f:s"}}},
		}}})
		if len(faults) > 0 {
			t.Fatal(faults)
		}
		player, _, _ := world.Join("Ada")
		m, feed := New(world), &Feed{IsDesigner: true}
		frame := m.Frame()
		m.Snapshot(feed, player, &protocol.SnapshotHeader{})
		if text, _ := frame.Tell(feed, &Viewer{Player: player}, true); !json.Valid(text) {
			t.Errorf("the client got %s", text)
		}
		if input, err := m.Message(feed, player, "f:m", given); err == nil {
			world.Submit(input)
		}
		world.Submit(runtime.Command{Kind: runtime.Click, Entity: player, Name: "f:s", Payload: plain.Of("key", "k", "value", value)})
		world.Step()
	})
}
