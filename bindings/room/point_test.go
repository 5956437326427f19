package room_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

func TestAPointNamesOnlyWhatItsClientKnows(t *testing.T) {
	h := newHost(t, room.Config{})
	ada := h.connect(hello, `{"type":"join","name":"Ada"}`)
	h.updateAfter(time.Second / 10)
	world := h.Game().World()
	player := world.Players()[0]
	info, _ := world.Info(player)
	expect := func(x float64, entity uint64, want runtime.Cursor, wantError string) {
		t.Helper()
		delete(ada.latest, "error")
		ada.say(fmt.Sprintf(`{"type":"point","position":{"x":%v,"y":0,"z":0},"entity":%d}`, x, entity))
		h.updateAfter(time.Second / 10)
		got, _, _ := world.Cursor(info.Pawn)
		problem, _ := ada.latest["error"]["message"].(string)
		if got != want || !strings.Contains(problem, wantError) || wantError == "" && problem != "" {
			t.Errorf("got %+v and the error %q, want %+v and %q", got, problem, want, wantError)
		}
	}
	expect(1, info.Pawn.ID(), runtime.Cursor{Position: geom.Vec3{X: 1}, Pointed: info.Pawn}, "")
	expect(2, 99999, runtime.Cursor{Position: geom.Vec3{X: 2}}, "you see no entity 99999")
	expect(1e300, 0, runtime.Cursor{Position: geom.Vec3{X: 2}}, `"position" must be from`)
}

func TestAPointerThatMovesInAPausedGameFillsNoQueue(t *testing.T) {
	h := newHost(t, room.Config{})
	ada := h.connect(hello, `{"type":"join","name":"Ada"}`)
	for x := range 1000 {
		ada.say(`{"type":"aim","yaw":1,"pitch":0}`, fmt.Sprintf(`{"type":"point","position":{"x":%d,"y":0,"z":0}}`, x))
	}
	h.updateAfter(time.Second / 10)
	world := h.Game().World()
	if got, _, _ := world.Cursor(world.Players()[0]); got.Position.X != 999 || ada.latest["error"] != nil {
		t.Errorf("got %+v and the error %v", got, ada.latest["error"])
	}
}
