package room_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// stall is a playground of testdata/stall.
type stall struct {
	*host
	faults def.Faults
	events []event.Event
}

// shopper is a player's client, which keeps the text of all that it is sent.
type shopper struct {
	*visitor
	player def.Entity
	heard  []string
}

func newStall(t *testing.T) *stall {
	s := &stall{host: &host{t: t, clock: time.Unix(1, 0)}}
	s.Room = sure(room.New(room.Config{
		Catalog:       sure(bindings.Open(bindings.Config{Dirs: []string{"testdata"}})),
		Game:          bindings.GameConfig{Experience: "stall"},
		DesignerToken: "secret",
		Now:           func() time.Time { return s.clock },
		OnFaults:      func(faults def.Faults) { s.faults = append(s.faults, faults...) },
		OnEvents:      func(events []event.Event) { s.events = append(s.events, events...) },
	}))
	t.Cleanup(s.Close)
	return s
}

// join adds a player who has some screens open. The one called Ada is a designer.
func (s *stall) join(name string, screens ...string) *shopper {
	s.t.Helper()
	c := &shopper{visitor: &visitor{t: s.t}}
	c.Client = s.Connect(func(text []byte, _ string) { c.heard = append(c.heard, string(text)) })
	greeting := `{"type":"hello","version":1}`
	if name == "Ada" {
		greeting = hello
	}
	c.say(greeting, `{"type":"join","name":"`+name+`"}`)
	s.play(1)

	world := s.Game().World()
	c.player = world.Players()[len(world.Players())-1]
	for _, screen := range screens {
		if err := world.Show(c.player, "stall:"+screen, nil, nil); err != nil {
			s.t.Fatal(err)
		}
	}
	return c
}

func (s *stall) play(ticks int) {
	for range ticks {
		s.updateAfter(time.Second / 60)
	}
}

func (s *stall) set(designer *shopper, name string, value any) {
	designer.say(fmt.Sprintf(`{"type":"console","line":"world:feature('stall').state('%s', %v)"}`, name, value))
}

// expect checks how many of the messages since the last forget have a text.
func (c *shopper) expect(count int, text string) {
	c.t.Helper()
	got := slices.DeleteFunc(slices.Clone(c.heard), func(message string) bool { return !strings.Contains(message, text) })
	if len(got) != count {
		c.t.Errorf("%d messages have %s, want %d; got\n%s", len(got), text, count, strings.Join(c.heard, "\n"))
	}
}

func (c *shopper) forget() { c.heard = nil }

// renders counts those of a screen since the designer last asked.
func (s *stall) renders(designer *shopper, screen string) (calls float64) {
	designer.say(`{"type":"profile","id":1}`, `{"type":"profile","reset":true}`)
	s.updateAfter(0)
	var reply struct{ Result struct{ Callbacks []object } }
	for _, message := range designer.heard {
		if strings.HasPrefix(message, `{"type":"reply"`) {
			sure(0, json.Unmarshal([]byte(message), &reply))
		}
	}
	for _, callback := range reply.Result.Callbacks {
		if callback["callback"] == "screen stall:"+screen+" render" {
			return callback["calls"].(float64)
		}
	}
	return 0
}

const buy = `{"type":"click","screen":"stall:shop","key":"buy"}`

func TestAScreenIsSentToItsPlayerWhenItChanges(t *testing.T) {
	s := newStall(t)
	ada := s.join("Ada")
	bo := s.join("Bo", "board", "shop")
	s.play(60)
	ada.expect(0, `"screens"`)
	ada.expect(0, `"trees"`)
	bo.expect(1, `"screens":[{"id":"stall:board","slot":"top"},{"id":"stall:shop","title":"Shop","modal":true,"closable":true}]`)
	bo.expect(1, `"trees"`)
	bo.expect(1, `{"type":"text","text":"Bo"}`)
	bo.expect(0, "secret")
	bo.expect(0, "Event.Buy")

	bo.forget()
	bo.say(buy)
	s.play(1)
	bo.expect(1, `"trees":{"stall:board":{"type":"table","headers":["Stock"],"rows":[[1]]}}`)

	bo.say(buy, buy, `{"type":"close","screen":"stall:board"}`)
	s.play(1)
	bo.expect(1, `{"type":"button","key":"buy","disabled":true,"clickable":true}`)
	bo.expect(1, `"rows":[[0]]`)
	bo.expect(0, `"screens"`)

	bo.forget()
	bo.say(`{"type":"close","screen":"stall:shop"}`)
	s.play(60)
	bo.expect(1, `"screens":[{"id":"stall:board","slot":"top"}]`)
	bo.expect(0, `"trees"`)
}

func TestWhatIsToldReachesOneClientInItsOrder(t *testing.T) {
	s := newStall(t)
	ada, bo, cy := s.join("Ada"), s.join("Bo", "shop"), s.join("Cy")
	bo.say(buy)
	s.play(1)
	const format = `"message":"sold"},{"tick":%d,"kind":"announce","entity":%d,"message":"thanks"},` +
		`{"tick":%[1]d,"kind":"notice","entity":%[2]d,"name":"receipt","payload":{"buyer":%[2]d}}`
	bo.expect(1, fmt.Sprintf(format, s.Game().World().Tick(), bo.player.ID()))
	for _, other := range []*shopper{ada, cy} {
		other.expect(1, "sold")
		other.expect(0, "thanks")
		other.expect(0, "receipt")
	}
}

func TestAMessageIsCheckedBeforeItReachesTheGame(t *testing.T) {
	s := newStall(t)
	bo := s.join("Bo")
	send := func(fields string) {
		bo.forget()
		_ = bo.Receive([]byte(`{"type":"send","message":"stall:wave","fields":` + fields + `}`)) // the client hears of any error
		s.play(1)
	}
	send(`{"at":1,"extra":{"list":[1,"two"],"gone":null}}`)
	bo.expect(1, `"name":"waved","payload":{"at":1,"extra":{"list":[1,"two"]},"times":1}`)

	deep := strings.Repeat("[", 500) + strings.Repeat("]", 500)
	for _, fields := range []string{
		`{}`, `null`, `[1]`, `{"at":99}`, `{"at":1.5}`, `{"at":-1}`, `{"at":"1"}`, `{"at":[1]}`,
		`{"at":1,"times":"2"}`, `{"at":1,"times":1e999}`, `{"at":1,"more":1}`, `{"at":1,"extra":` + deep + `}`,
	} {
		send(fields)
		bo.expect(1, `"type":"error"`)
		bo.expect(0, "waved")
	}
	bo.say(`{"type":"send","message":"stall:waev"}`)
	s.play(1)
	bo.expect(1, `did you mean \"stall:wave\"`)
}

func TestForgedAndFloodingClicksChangeNothing(t *testing.T) {
	s, quiet := newStall(t), newStall(t)
	bo := s.join("Bo", "shop")
	quiet.join("Bo", "shop")
	bo.say(
		`{"type":"click","screen":"stall:nothing","key":"buy"}`,
		`{"type":"close","screen":"stall:nothing"}`,
		`{"type":"click","screen":"stall:shop","key":""}`,
		`{"type":"click","screen":"stall:shop","key":"buy","value":{"secret":2}}`,
	)
	s.play(1)
	bo.expect(4, `"type":"error"`)

	bo.say(`{"type":"click","screen":"stall:shop","key":"buy","value":1}`, `{"type":"click","screen":"stall:board","key":"buy"}`)
	for range 100 {
		bo.say(`{"type":"click","screen":"stall:shop","key":"steal"}`)
	}
	s.play(1)
	quiet.play(2)
	bo.expect(102-64, "too many clicks")
	if got, want := s.Game().World().Hash(), quiet.Game().World().Hash(); got != want {
		t.Errorf("the hash is %s, and without the clicks %s", got, want)
	}
	if faults := s.Game().World().FaultCount(); faults != 0 {
		t.Errorf("the clicks made %d faults", faults)
	}
}

func TestClicksOnACostlyScreenDoNotSwitchItsFeatureOff(t *testing.T) {
	s := newStall(t)
	ada := s.join("Ada", "heavy", "shop")
	s.set(ada, "padding", 40_000)
	for range 63 {
		ada.say(`{"type":"click","screen":"stall:heavy","key":"nothing"}`)
	}
	ada.say(buy)
	s.play(1)
	ada.expect(1, "thanks")
	ada.expect(0, `"kind":"fault"`)
}

func TestAFaultOfADisplayIsToldOnceAndIsNoEvent(t *testing.T) {
	s := newStall(t)
	ada, bo := s.join("Ada", "shop"), s.join("Bo", "shop")
	s.set(ada, "broken", true)
	s.play(60)
	ada.expect(1, `"trees":{"stall:shop":{"type":"fault","text":"testdata/stall/feature.lua:10: screen stall:shop: render: `)
	ada.expect(1, `"type":"script_faults","faults":[{`)
	bo.expect(1, `{"type":"fault","text":"This screen has a fault."}`)
	bo.expect(0, "secret")
	isFault := func(e event.Event) bool { return e.Kind == event.Fault }
	if len(s.faults) != 1 || slices.ContainsFunc(s.events, isFault) {
		t.Errorf("the host got the faults %v, and the events %v", s.faults, s.events)
	}

	bo.forget()
	s.set(ada, "broken", false)
	s.play(6)
	bo.expect(1, `"text":"Bo"`)
}

func TestAnEndlessRenderForADisplayIsNotSwitchedOff(t *testing.T) {
	s := newStall(t)
	ada := s.join("Ada", "heavy")
	s.set(ada, "padding", 1e9)
	s.play(2)
	ada.expect(1, `{"type":"fault"`)
	ada.forget()
	s.set(ada, "padding", 0)
	s.updateAfter(0)
	ada.expect(1, `"trees":{"stall:heavy":{"type":"text"`)
}

func TestScreensAreRenderedNoMoreThanTheyNeed(t *testing.T) {
	s := newStall(t)
	ada := s.join("Ada", "board", "heavy")
	for i := range 9 {
		s.join(fmt.Sprint("Guest", i), "board", "heavy")
	}
	count := func(screen string) float64 {
		s.play(60)
		s.renders(ada, screen)
		s.play(600)
		return s.renders(ada, screen)
	}
	if got := count("board"); got < 100 || got > 102 {
		t.Errorf("ten players' board was rendered %v times in ten seconds, want as often as one's", got)
	}
	if got := count("heavy"); got < 1000 || got > 1020 {
		t.Errorf("ten players' own screens were rendered %v times in ten seconds, want ten times a second each", got)
	}
	s.set(ada, "padding", 10_000)
	if got := count("heavy"); got < 20 || got > 250 {
		t.Errorf("ten costly screens were rendered %v times in ten seconds, want fewer, but each now and then", got)
	}
	if got := count("board"); got < 100 {
		t.Errorf("beside costly screens the board was rendered %v times in ten seconds, want no fewer than before", got)
	}
}

func TestAPausedGameShowsItsScreensAsTheyAre(t *testing.T) {
	s := newStall(t)
	ada := s.join("Ada", "heavy")
	ada.say(`{"type":"pause","paused":true}`)
	for range 3 {
		ada.say(`{"type":"step"}`)
		s.updateAfter(0)
		ada.expect(1, fmt.Sprintf(`"stall:heavy":{"type":"text","text":"%d"}`, s.Game().World().Tick()))
	}
	ada.say(fmt.Sprintf(`{"type":"inspect","id":1,"entity":%d}`, ada.player.ID()))
	s.updateAfter(0)
	ada.expect(1, `"screens":[{"screen":"stall:heavy","props":{},"tree":{"text":`)
}
