package specgen

import (
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

func TestATryStartsFromTheLastCheckpointBeforeItDiffers(t *testing.T) {
	s := record(t, 1, "1")
	ada := s.join("Ada")
	for _, to := range []float64{1, 7, 2} {
		s.step(50)
		s.pull(ada, to)
	}
	s.step(50)
	s.world.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: ada, Name: "K"})
	s.step(5)
	s.must(s.game.StopRecording())
	recording, err := bindings.ReadRecording(&s.file)
	s.must(err)

	j := &job{recording: recording}
	for _, in := range recording.Inputs() {
		j.inputs = append(j.inputs, in)
	}
	// The recorded game does not fail, since the third pull moves the lever on.
	const thirdPull = 3
	j.skipped = map[int]bool{thirdPull: true}
	whole := &trail{}
	_, err = j.play(t.Context(), j.skipped, recording.LastTick, observer{onEvents: func(p *playback.Playback, events []event.Event) bool {
		if p.Game().World().Tick()%25 == 0 {
			whole.due = time.Time{}
			whole.follow(p)
		}
		return j.surveyEvents(&survey{checksums: checksums{}, aims: newAimTracker(0)}, p, events)
	}})
	s.must(err)

	for _, c := range []struct {
		kept  []int
		from  int64
		fails bool
	}{
		{[]int{0, 1, 2, 3, 4}, 150, false},
		{[]int{0, 1, 4}, 100, false},
		{[]int{0, 2, 4}, 50, true},
		{[]int{0, 1, 2}, 200, false},
		{[]int{1, 2, 4}, 0, false},
	} {
		j.skipped = map[int]bool{thirdPull: true}
		search := &shrinker{job: j, horizon: recording.LastTick, trail: whole}
		from := whole.branch(search.firstDifference(j.allBut(c.kept))).last().Tick()
		if fails := search.reproduces(t.Context(), c.kept); from != c.from || fails != c.fails {
			t.Errorf("with the inputs %v: it starts at tick %d, and fails: %v; want %d and %v", c.kept, from, fails, c.from, c.fails)
		}
	}
}
