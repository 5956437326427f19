package recording

import (
	"reflect"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

func TestTheKindsInExistingFilesKeepTheirNumbers(t *testing.T) {
	want := []string{
		1: "key_down", "key_up", "press", "release", "confirm_target", "cancel_target", "aim", "move", "send",
		10: "join", "leave", "scale_camera", 16: "go_away", "come_back", "point",
	}
	for number, name := range want {
		if got := Kind(number).commandKind().Name(); got != name {
			t.Errorf("kind %d is %q, want %q", number, got, name)
		}
	}
}

// A kind that is added later is recorded with every field. This fails when Command gets one that is not.
func TestALaterKindOfCommandKeepsEveryField(t *testing.T) {
	given := runtime.Command{
		Kind: runtime.ComeBack + 1, Entity: 7, Name: "name", Direction: geom.Vec3{X: 1, Y: 2, Z: 3}, Yaw: 4, Pitch: 5, Scale: 6,
		Payload: plain.Of("n", 8), Account: "account", SecretHash: "hash", Joined: func(def.Entity, string) {},
		Position: geom.Vec3{X: 9, Y: 10, Z: 11}, Other: 12, Profile: []byte("profile"), Revision: 13,
	}
	in, err := FromCommand(given)
	if err != nil || !in.On {
		t.Fatalf("got %+v, %v", in, err)
	}
	in.Target.Entity = uint64(given.Entity)
	got := runtime.Command{Kind: given.Kind}
	if err := in.fill(&got); err != nil {
		t.Fatal(err)
	}

	for field, value := range reflect.ValueOf(given).Fields() {
		if slices.Contains([]string{"Joined", "Do"}, field.Name) {
			continue
		}
		if value.IsZero() {
			t.Errorf("give Command.%s a value in this test", field.Name)
		}
		if back := reflect.ValueOf(got).FieldByName(field.Name); !reflect.DeepEqual(back.Interface(), value.Interface()) {
			t.Errorf("Command.%s comes back as %v, and not as %v; record it in FromCommand and fill", field.Name, back, value)
		}
	}
}
