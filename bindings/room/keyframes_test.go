package room_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
)

const roomy = 256 << 20

func TestASeekFromAKeyframeGivesWhatAReplayFromTheStartDoes(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.meddle()
	s.expectSeeks("at first")

	// Playing on leaves the keyframes before that moment in use, and those of the replay since.
	s.seek(60, false)
	s.step(75)
	s.ask("play_on")
	s.ask("pause", "paused", true)
	s.meddle()
	s.expectSeeks("after playing on")
}

func TestTheEventsAfterASeekAreThoseOfTheLiveGame(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.meddle()
	live := s.events
	for _, tick := range []int64{51, 71, 91, 131} {
		s.seek(tick, false)
		s.events = nil
		s.step(150)
		want := live[max(len(live)-len(s.events), 0):]
		if len(s.events) == 0 || !slices.Equal(s.events, want) {
			t.Fatalf("from tick %d: got\n%s\nwant\n%s", tick, strings.Join(s.events, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestASeekTellsWhatLedToItsMoment(t *testing.T) {
	s := newStudio(t, roomy, nil)
	for i := range 10 {
		s.ask("console", "line", fmt.Sprintf("world:announce('at %d')", 10*i))
		s.step(10)
	}
	for _, changed := range []bool{false, true} {
		s.seek(65, changed)
		var got []any
		for _, e := range s.latest["snapshot"]["lead_up"].([]any) {
			if e.(object)["kind"] == "announce" {
				got = append(got, e.(object)["message"])
			}
		}
		if fmt.Sprint(got) != "[at 40 at 50 at 60]" {
			t.Errorf("with changed %v, the announcements before tick 65 are %v", changed, got)
		}
	}
	s.ask("live")
	if events := s.latest["snapshot"]["lead_up"]; events != nil {
		t.Errorf("the live game has the lead-up %v", events)
	}
}

func TestSeeksWithChangesAreShortAfterTheFirstPass(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.meddle()
	for _, step := range []string{"7", "8"} {
		s.edit("yard/step.csv", "step\n", "step\n"+step)
		want := s.fromStart(bindings.ReplayConfig{Against: s.catalog})
		if played := s.seek(150, true); played < 150 {
			t.Fatalf("the first pass after an edit plays only %d ticks", played)
		}
		for tick := int64(0); tick <= 150; tick += 25 {
			played := s.seek(tick, true)
			if s.checksum() != want[tick] || played > mostTicksOfASeek {
				t.Fatalf("a seek to tick %d plays %d ticks, and gives %s, want %s", tick, played, s.checksum(), want[tick])
			}
		}
	}

	s.seek(120, true)
	s.ask("play_on")
	s.ask("pause", "paused", true)
	s.step(40)
	s.expectSeeks("after playing on with changes")
}

func TestAKeyframeOfChangesKeepsTheFaultsBeforeIt(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.step(100)
	s.seek(0, false)
	s.edit(yardFile, "actions = {", "actions = { action.run(function() wait(1); error('sprung') end),")
	for _, c := range []struct {
		tick   int64
		faults int
	}{{100, 1}, {5, 0}, {90, 1}} {
		s.seek(c.tick, true)
		if faults := s.latest["script_faults"]["faults"].([]any); len(faults) != c.faults {
			t.Errorf("at tick %d the faults are %v, want %d", c.tick, faults, c.faults)
		}
	}
}

func TestKeyframesAreThinnedToStayUnderTheirBound(t *testing.T) {
	const bound = 2_200_000
	s := newStudio(t, bound, map[string]string{"statues": "100"})
	for range 20 {
		s.step(100)
		if _, bytes := s.Keyframes(); bytes > bound {
			t.Fatalf("the keyframes take %d bytes", bytes)
		}
	}

	ticks, _ := s.Keyframes()
	var gaps []int64
	for i := 1; i < len(ticks); i++ {
		gaps = append(gaps, ticks[i]-ticks[i-1])
	}
	isCloserLater := ticks[len(ticks)/2] > 1000
	if len(ticks) < 5 || len(ticks) > 50 || ticks[0] != 0 || slices.Max(gaps) > 3*2000/int64(len(gaps)) || !isCloserLater {
		t.Errorf("the keyframes are at %v, want fewer than were taken, all through the game, and closer towards its end", ticks)
	}
}

func TestSeeksWorkWithoutKeyframes(t *testing.T) {
	s := newStudio(t, 100_000, map[string]string{"statues": "300"})
	s.step(100)
	want := s.checksum()
	played := s.seek(100, false)
	if ticks, _ := s.Keyframes(); ticks != nil || played < 100 || s.checksum() != want {
		t.Errorf("a world over the bound has the keyframes %v, and a seek plays %d ticks to %s, want %s", ticks, played, s.checksum(), want)
	}
}

// holdClosure starts a task that no snapshot can copy, and that a replay lacks.
func (s *studio) holdClosure() {
	wait := def.Wait{For: def.WaitForever}
	sure(s.LiveGame().World().StartTask(func(*def.Task) (def.Wait, error) { return wait, nil }, nil))
}

func TestAGameThatCannotBeCopiedIsSoughtAndSavedAllTheSame(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.holdClosure()
	s.step(70)
	want := s.Game().World().Hash()
	s.step(30)
	if ticks, _ := s.Keyframes(); !slices.Equal(ticks, []int64{0}) {
		t.Fatalf("the keyframes are at %v, want only the start", ticks)
	}
	s.seek(70, false)
	if got := s.Game().World().Hash(); got != want {
		t.Errorf("the seek gives the hash %s, want %s", got, want)
	}

	s.ask("live")
	s.ask("save")
	s.step(10)
	s.ask("load")
	if tick, first := s.Game().World().Tick(), s.latest["history"]["first"]; tick != 100 || first != 100.0 {
		t.Errorf("the load is at tick %d of a recording from %v, want a new one from the save", tick, first)
	}
}

func TestAFullRecordingCanBeSoughtInAndALoadBeginsAnother(t *testing.T) {
	s := newStudio(t, roomy, nil)
	s.step(100)
	want := s.checksum()
	s.step(10)
	for range 65 {
		// A refused toggle is recorded too.
		_ = s.LiveGame().Toggle(strings.Repeat("x", 1<<20), false)
	}
	s.step(100)
	s.ask("save")
	if s.latest["history"]["full"] != true {
		t.Fatalf("the history is %v", s.latest["history"])
	}

	if played := s.seek(100, false); played > mostTicksOfASeek || s.checksum() != want {
		t.Errorf("a seek plays %d ticks to %s, want %s", played, s.checksum(), want)
	}
	s.ask("load")
	if history := s.latest["history"]; history["full"] != false || history["first"] != 210.0 {
		t.Errorf("after the load the history is %v", history)
	}
}
