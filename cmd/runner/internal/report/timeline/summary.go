package timeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Summary adds up a run. It holds nothing that depends on the wall clock.
type Summary struct {
	world   *runtime.World
	seed    uint64
	counts  map[event.Kind]int
	metrics map[string]metric
}

type metric struct {
	count int
	sum   float64
	// varies is set once a sample is not 1, so that the metric is more than a tally.
	varies bool
}

func (m metric) mean() float64 { return m.sum / float64(m.count) }

// NewSummary returns the summary of a world that has yet to run.
func NewSummary(world *runtime.World, seed uint64) *Summary {
	return &Summary{world: world, seed: seed, counts: map[event.Kind]int{}, metrics: map[string]metric{}}
}

// Add counts events.
func (s *Summary) Add(events []event.Event) {
	for i := range events {
		e := &events[i]
		s.counts[e.Kind]++
		if e.Kind == event.Record {
			m := s.metrics[e.Name]
			m.count++
			m.sum += e.Value
			m.varies = m.varies || e.Value != 1
			s.metrics[e.Name] = m
		}
	}
}

// Write writes the summary for a person.
func (s *Summary) Write(out *term.Output) {
	w := s.world
	played := fmt.Sprintf("%s, %s s of game time", term.Count(w.Tick(), "tick"), term.Number(w.Time()))
	if w.Finished() {
		played += ", to the end"
	}
	rows := [][]string{
		{"experience", w.Experience().ID},
		{"features", strings.Join(w.Features(), ", ")},
		{"seed", fmt.Sprint(s.seed)},
		{"played", played},
		{"events", s.countsText()},
	}
	for _, name := range slices.Sorted(maps.Keys(s.metrics)) {
		m := s.metrics[name]
		text := fmt.Sprintf("%s: count %d, sum %s, mean %s", name, m.count, term.Number(m.sum), term.Number(m.mean()))
		if !m.varies {
			text = fmt.Sprint(name, ": ", m.count)
		}
		rows = append(rows, []string{"metric", text})
	}
	faults := fmt.Sprint(s.counts[event.Fault])
	if repeats := s.repeats(); repeats > 0 {
		faults += ", and " + term.Count(repeats, "repeat")
	}
	out.Table("", append(rows, []string{"faults", faults}, []string{"hash", w.Hash()}), term.Bold)
}

// repeats counts the faults that the world counted without giving an event.
func (s *Summary) repeats() int { return max(s.world.FaultCount()-s.counts[event.Fault], 0) }

// countedKinds are the events that the summary for a person counts, in order.
var countedKinds = []struct {
	kind event.Kind
	noun string
}{
	{event.Join, "player"},
	{event.Spawn, "spawn"},
	{event.AbilityStarted, "cast"},
	{event.EffectApplied, "effect"},
	{event.Attribute, "attribute change"},
	{event.Cue, "cue"},
	{event.Log, "log"},
	{event.Reload, "reload"},
}

func (s *Summary) countsText() string {
	var parts []string
	for _, c := range countedKinds {
		if n := s.counts[c.kind]; n > 0 {
			parts = append(parts, term.Count(n, c.noun))
		}
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, ", ")
}

// Fields returns the summary as the last line of JSON output.
func (s *Summary) Fields() jsonl.Object {
	var counts, metrics jsonl.Object
	for _, kind := range slices.Sorted(maps.Keys(s.counts)) {
		counts = append(counts, kind.String(), s.counts[kind])
	}
	for _, name := range slices.Sorted(maps.Keys(s.metrics)) {
		m := s.metrics[name]
		metrics = append(metrics, name, jsonl.Object{"count", m.count, "sum", m.sum, "mean", m.mean()})
	}
	w := s.world
	return jsonl.Object{
		"tick", w.Tick(),
		"kind", "summary",
		"experience", w.Experience().ID,
		"features", w.Features(),
		"seed", s.seed,
		"time", w.Time(),
		"finished", w.Finished(),
		"counts", counts,
		"metrics", metrics,
		"faults", s.counts[event.Fault],
		"repeats", s.repeats(),
		"hash", w.Hash(),
	}
}
