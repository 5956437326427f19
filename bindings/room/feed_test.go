package room_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/tests/testenv/replica"
)

// listener is a client with a copy of the world, and the text of all that it was sent.
type listener struct {
	*visitor
	replica.Replica
	text strings.Builder
}

// listen connects a client whose hello has some more fields. With a name, it joins.
func (h *host) listen(helloFields, name string) *listener {
	l := &listener{visitor: &visitor{t: h.t}}
	l.Client = h.Connect(func(text []byte, _ string) {
		l.last = sure(l.Apply(text))
		l.text.Write(text)
	})
	l.say(`{"type":"hello","version":1` + helloFields + `}`)
	if name != "" {
		l.say(fmt.Sprintf(`{"type":"join","name":%q}`, name))
	}
	h.playFrames(3)
	return l
}

func (h *host) playFrames(count int) {
	for range count {
		h.updateAfter(time.Second / 60)
	}
}

func TestARateIsKeptAndLosesNothing(t *testing.T) {
	h := newHost(t, room.Config{})
	listeners := map[int]*listener{}
	for _, rate := range []int{1, 7, 20, 45, 60, 1000} {
		listeners[rate] = h.listen(fmt.Sprint(`,"rate":`, rate), "")
	}
	for _, l := range listeners {
		l.Ticks, l.Events = 0, nil
	}
	for i := range 180 {
		sure(h.Game().Eval(fmt.Sprintf(`world:announce("%d")`, i), nil))
		h.playFrames(1)
	}
	for rate, l := range listeners {
		if want := 3 * min(rate, 60); l.Ticks != want {
			t.Errorf("at the rate %d: got %d ticks in three seconds, want %d", rate, l.Ticks, want)
		}
	}

	// The end of a game cannot wait, since another may take its place.
	sure(h.Game().Eval(`world:finish()`, nil))
	h.playFrames(1)
	for rate, l := range listeners {
		if len(l.Events) != 181 || l.Events[179]["message"] != "179" || l.Events[180]["kind"] != "finish" {
			t.Errorf("at the rate %d: got the events %v", rate, l.Events)
		}
	}
}

func TestAWrongRateOrSeqIsMalformed(t *testing.T) {
	h := newHost(t, room.Config{})
	v := h.connect()
	for _, step := range [][2]string{
		{`{"type":"hello","version":1,"rate":0}`, `"rate" must be 1 or more`},
		{`{"type":"hello","version":1,"rate":"fast"}`, `"rate" needs a finite number`},
		{`{"type":"hello","version":1,"compact":1}`, `"compact" needs true or false`},
		{`{"type":"move","x":1,"y":0,"seq":-1}`, `"seq" needs a whole number of zero or more`},
	} {
		if err := v.Receive([]byte(step[0])); err == nil || !strings.Contains(err.Error(), step[1]) || v.last["code"] != "malformed" {
			t.Errorf("%s: got %v, want %s", step[0], err, step[1])
		}
	}
}

func TestAnAckComesWithTheTickThatHadItsInput(t *testing.T) {
	for _, form := range []string{"", `,"compact":true`} {
		h := newHost(t, room.Config{})
		ada := h.listen(form, "Ada")
		if ada.You["ack"] != nil || ada.You["velocity"] != nil {
			t.Errorf("without a seq: got %v", ada.You)
		}
		before := ada.Pawn()["position"].(replica.Object)["y"].(float64)
		ada.say(`{"type":"aim","yaw":90,"pitch":0,"seq":0}`, `{"type":"move","x":0,"y":1,"seq":1.0}`, `{"type":"ping","seq":9}`)
		h.playFrames(1)
		moved := ada.Pawn()["position"].(replica.Object)["y"].(float64) - before
		velocity, _ := ada.You["velocity"].(replica.Object)
		if ada.You["ack"] != 1.0 || ada.You["grounded"] != true || moved <= 0 || math.Abs(velocity["y"].(float64)-moved*60) > 0.1 {
			t.Errorf("it moved by %v, and got the ack %v, the velocity %v and grounded %v", moved, ada.You["ack"], velocity, ada.You["grounded"])
		}

		ada.say(`{"type":"choose","widget":"none","entry":"none","seq":2}`, `{"type":"key","key":"Space","down":true}`)
		h.playFrames(3)
		if ada.You["ack"] != 2.0 || ada.You["grounded"] != false {
			t.Errorf("after a refusal and a jump: got the ack %v and grounded %v", ada.You["ack"], ada.You["grounded"])
		}
	}
}

func TestAPausedGameAcknowledgesNothing(t *testing.T) {
	h := newHost(t, room.Config{DesignerToken: "secret"})
	ada := h.listen(`,"token":"secret","rate":1`, "Ada")
	ada.say(`{"type":"pause","paused":true}`, `{"type":"move","x":1,"y":0,"seq":4}`, `{"type":"speed","speed":2}`)
	h.playFrames(3)
	if ada.You["ack"] != nil {
		t.Errorf("before a step: got the ack %v", ada.You["ack"])
	}
	ada.say(`{"type":"step"}`)
	h.playFrames(1)
	if ada.You["ack"] != 4.0 {
		t.Errorf("after a step: got the ack %v, want 4", ada.You["ack"])
	}
}

func TestTheNextGameDrawsItsSeed(t *testing.T) {
	var notes string
	h := newHost(t, room.Config{DrawSeed: func() uint64 { return 77 }, OnNote: func(text string) { notes += text }})
	sure(h.Game().Eval(`world:finish()`, nil))
	for range 25 {
		h.updateAfter(time.Second / 4)
	}
	if !strings.Contains(notes, "seed 77") {
		t.Errorf("got the notes %q", notes)
	}
}

// spyRoom is a dedicated room of testdata/spies, in which Ada and Bo play.
func spyRoom(t *testing.T) (h *host, ada, bo *listener, run func(line string)) {
	h = &host{t: t, clock: time.Unix(1, 0)}
	h.Room = sure(room.New(room.Config{
		Catalog: sure(bindings.Open(bindings.Config{Dirs: []string{"testdata"}})),
		Game:    bindings.GameConfig{Experience: "spies:near"},
		Now:     func() time.Time { return h.clock },
	}))
	t.Cleanup(h.Close)
	ada, bo = h.listen("", "Ada"), h.listen("", "Bo")
	return h, ada, bo, func(line string) {
		t.Helper()
		players := h.Game().World().Players()
		sure(h.Game().EvalIn("spies", line, map[string]def.Entity{"ada": players[0], "bo": players[1]}))
		h.playFrames(12)
	}
}

func TestEachWayToASecretIsShut(t *testing.T) {
	for _, c := range []struct{ name, line, secret string }{
		{"a crosshair", `ada.pawn.position = bo.pawn.position + vec3(200, 0, 0); ada.pawn:show_to("owner")
			local mole = world:spawn("agent", { position = ada.pawn.position + vec3(200, 0, 0) })
			ada:add_tag("Team.Red"); mole:show_to("Team.Red")`, `"keys":[],"entity":`},
		{"loot for a looter", `world:spawn("hoard"):send("Busy", { source = ada.pawn })`, `"kind":"loot"`},
		{"a pickup that is taken", `world:spawn_pickup("parcel", { position = ada.pawn.position })`, `"kind":"pickup","entity"`},
		{"a refusal's sentence", `ada.pawn:add_tag("Role.Spy"); ada.pawn:activate("confess")`, `"kind":"ability_refused"`},
		{"a cause", `ada.pawn:apply("disguise")`, `"by":"spies:disguise"`},
		{"a cue's magnitude", `ada.pawn:apply("wage", { values = { amount = 41 } })`, `"magnitude":41`},
		{"a screen that all share", `ada.pawn:give("ring")`, `"id":"spies:ring"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, ada, bo, run := spyRoom(t)
			run(c.line)
			if !strings.Contains(ada.text.String(), c.secret) {
				t.Errorf("its owner did not get %s in\n%s", c.secret, ada.text.String())
			}
			if strings.Contains(bo.text.String(), c.secret) {
				t.Errorf("another got %s in\n%s", c.secret, bo.text.String())
			}
		})
	}
}

func TestARequestCannotTellAHiddenEntityFromNone(t *testing.T) {
	h, ada, bo, run := spyRoom(t)
	run(`ada.pawn:show_to("owner")`)
	var answers []string
	for _, id := range []any{ada.Pawn()["id"], 999} {
		bo.say(fmt.Sprintf(`{"type":"point","position":{"x":0,"y":0,"z":0},"entity":%v}`, id))
		bo.text.Reset()
		h.updateAfter(0)
		answers = append(answers, strings.ReplaceAll(bo.text.String(), fmt.Sprint(id), "N"))
	}
	if answers[0] != answers[1] || !strings.Contains(answers[0], "you see no entity N") {
		t.Errorf("got %q", answers)
	}
}

func TestWhatJoiningTellsAPlayerReachesIt(t *testing.T) {
	_, ada, bo, _ := spyRoom(t)
	if !strings.Contains(bo.text.String(), "Welcome, Bo") || strings.Contains(ada.text.String(), "Welcome, Bo") {
		t.Errorf("Ada got\n%s\nand Bo\n%s", ada.text.String(), bo.text.String())
	}
}

func TestASnapshotHasWhatTheHostHasJustDone(t *testing.T) {
	h := newHost(t, room.Config{})
	sure(h.Game().Eval(`gone, hidden = world:spawn("hero:hero", { name = "Gone" }), world:spawn("hero:hero", { name = "Hidden" })`, nil))
	h.playFrames(1)
	sure(h.Game().Eval(`gone:destroy(); hidden:show_to("owner")`, nil))
	late := h.listen("", "")
	if text := late.text.String(); len(late.Entities) != 1 || strings.Contains(text, `"kind":""`) || strings.Contains(text, "Hidden") {
		t.Errorf("got %s", text)
	}
}
