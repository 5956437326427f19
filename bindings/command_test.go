package bindings_test

import (
	"maps"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The kinds are counted out, so a new one is tested as soon as it has a row in the runtime.
func TestEachKindOfCommandSurvivesARecording(t *testing.T) {
	for kind := runtime.CommandKind(1); kind.Name() != ""; kind++ {
		if kind == runtime.Call {
			continue // a function cannot be recorded
		}
		t.Run(kind.Name(), func(t *testing.T) {
			k := newTake(t, bindings.Config{}, bindings.GameConfig{Experience: "yard"})
			command := runtime.Command{
				Kind: kind, Entity: k.join("ann"), Name: "Event.Note", Direction: geom.Vec3{X: 0.1, Y: 0.2}, Yaw: 3, Pitch: 4, Scale: 0.5,
				Payload: plain.Of("text", "hello"), Account: "account", SecretHash: "hash",
			}
			k.World().Submit(command)
			k.step(2)

			recording := k.finish()
			inputs := maps.Collect(recording.Inputs())
			if len(inputs) != 2 || inputs[1].Command.Kind != kind || inputs[1].Command.Name != command.Name {
				t.Fatalf("after the join, the recording holds %+v", inputs[1])
			}
			replayed := playOut(t, recording, bindings.ReplayConfig{}).Game().World()
			if got, want := sure(replayed.Checksum()), sure(k.World().Checksum()); got != want {
				t.Errorf("the replay ends with the checksum %s, and the game with %s", got, want)
			}
		})
	}
}
