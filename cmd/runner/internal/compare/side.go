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
	return &side{p, world, timeline.NewOutcome(world), recording.FirstTick, recording.Save != nil && world.Finished()}, nil
}

// advance plays a tick, and reports whether there was one. A host may have played on after the game finished, but that
// is no part of the game.
func (s *side) advance() bool {
	if s.world.Finished() && !s.beganFinished {
		return false
	}
	return s.Step()
}

// listen returns the new events that are to be compared.
func (s *side) listen() []event.Event {
	events := s.Events()
	s.outcome.Add(events)
	// That a new feature starts is no news: what it does is.
	return slices.DeleteFunc(events, func(e event.Event) bool { return e.Kind == event.Feature && e.Tick == s.firstTick })
}

// result sums the game up. It takes the other game so that both call the same gains healing.
func (s *side) result(other *side) Outcome {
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

	w := s.world
	o := Outcome{
		Ticks: w.Tick(), Time: w.Time(), Finished: w.Finished(), Hash: w.Hash(), Faults: len(s.outcome.Faults),
		Damage: changes(s.outcome.Damage), Healing: changes(healing), Gains: totals(gains),
		Deaths: []Death{}, Drops: totals(s.outcome.Drops), Metrics: totals(s.outcome.Metrics),
	}
	for _, d := range s.outcome.Deaths {
		o.Deaths = append(o.Deaths, Death{d.Tick, float64(d.Tick) / float64(w.TickRate()), d.Victim, d.By.Attribute, d.By.String()})
	}
	return o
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
