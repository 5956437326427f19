package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// side is one of the two games.
type side struct {
	*playback.Playback
	world   *runtime.World
	outcome *timeline.Outcome
	// firstTick is 0, unless the game goes on from a save.
	firstTick int64
	// beganFinished is set for a save of a finished game, whose only end is that of the recording.
	beganFinished bool
}

func start(recording *bindings.Recording, config bindings.ReplayConfig) (*side, error) {
	p, err := playback.Start(recording, config)
	if err != nil {
		return nil, err
	}
	world := p.Game().World()
	return &side{
		Playback:      p,
		world:         world,
		outcome:       timeline.NewOutcome(world),
		firstTick:     recording.FirstTick,
		beganFinished: recording.Save != nil && world.Finished(),
	}, nil
}

// advance plays a tick, and reports whether there was one. A host may have played on after the game finished, but that
// is no part of the game.
func (s *side) advance() bool {
	if s.world.Finished() && !s.beganFinished {
		return false
	}
	return s.Step()
}

// newEvents adds the events since the last call to the outcome, and returns those that are to be compared.
func (s *side) newEvents() []event.Event {
	events := s.Events()
	s.outcome.Add(events)
	// An added feature would always differ first by starting. What it goes on to do is the useful difference.
	return slices.DeleteFunc(events, func(e event.Event) bool { return e.Kind == event.Feature && e.Tick == s.firstTick })
}

// result sums the game up. It takes the other game so that both call the same gains healing.
func (s *side) result(other *side) Outcome {
	healing, gains := s.splitGains(other)
	return Outcome{
		Ticks:    s.world.Tick(),
		Time:     s.world.Time(),
		Finished: s.world.Finished(),
		Hash:     s.world.Hash(),
		Faults:   len(s.outcome.Faults),
		Damage:   changes(s.outcome.Damage),
		Deaths:   s.deaths(),
		Drops:    totals(s.outcome.Drops),
		Metrics:  totals(s.outcome.Metrics),
		Healing:  changes(healing),
		Gains:    totals(gains),
	}
}

// splitGains returns as healing the gains of attributes that either game damages, and the others by attribute.
func (s *side) splitGains(other *side) (map[timeline.Blow]timeline.Total, map[string]timeline.Total) {
	damaged := map[string]bool{}
	for _, game := range []*side{s, other} {
		for blow := range game.outcome.Damage {
			damaged[blow.Attribute] = true
		}
	}
	healing := map[timeline.Blow]timeline.Total{}
	gains := map[string]timeline.Total{}
	for _, blow := range sortedBlows(s.outcome.Gains) {
		gain := s.outcome.Gains[blow]
		if damaged[blow.Attribute] {
			healing[blow] = gain
			continue
		}
		before := gains[blow.Attribute]
		gains[blow.Attribute] = timeline.Total{Count: before.Count + gain.Count, Sum: before.Sum + gain.Sum}
	}

	return healing, gains
}

func (s *side) deaths() []Death {
	list := []Death{}
	for _, d := range s.outcome.Deaths {
		list = append(list, Death{
			Tick:      d.Tick,
			Time:      float64(d.Tick) / float64(s.world.TickRate()),
			Victim:    d.Victim,
			Attribute: d.By.Attribute,
			By:        d.By.String(),
		})
	}
	return list
}

func sortedBlows(byBlow map[timeline.Blow]timeline.Total) []timeline.Blow {
	return slices.SortedFunc(maps.Keys(byBlow), func(a, b timeline.Blow) int {
		return cmp.Or(strings.Compare(a.Attribute, b.Attribute), strings.Compare(a.Dealer, b.Dealer), strings.Compare(a.Effect, b.Effect))
	})
}

func changes(byBlow map[timeline.Blow]timeline.Total) []Change {
	list := []Change{}
	for _, blow := range sortedBlows(byBlow) {
		total := Total{blow.String(), byBlow[blow].Count, byBlow[blow].Sum}
		list = append(list, Change{total, blow.Attribute, blow.Dealer, blow.Effect})
	}
	return list
}

func totals(byName map[string]timeline.Total) []Total {
	list := []Total{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, Total{name, byName[name].Count, byName[name].Sum})
	}
	return list
}
