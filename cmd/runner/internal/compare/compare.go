// Package compare plays a recording under other features, and tells what that changes.
//
// [Run] plays the two games side by side, and finds the first event that differs. It then finds the edited lines that
// cause it by undoing edits and playing again (cause.go). A [Result] is plain data, and [Result.Write] prints it.
package compare

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Run plays a recording as it was recorded, within the config's limits, and beside that under config.Against.
// Each game ends where it finishes, or else with the recording.
// The error is the context's, or the def.Faults of a game that does not start. Any goroutine may call it.
func Run(ctx context.Context, recording *bindings.Recording, config bindings.ReplayConfig) (*Result, error) {
	changed, err := start(recording, bindings.ReplayConfig{Against: config.Against})
	if err != nil {
		return nil, err
	}
	recorded, err := start(recording, bindings.ReplayConfig{Limits: config.Limits, MaxEntities: config.MaxEntities})
	if err != nil {
		return nil, err
	}
	result := &Result{Causes: []Cause{}}
	search := &search{recording: recording, changed: config.Against}
	for {
		before := recorded.newEvents()
		after := changed.newEvents()
		if i := firstDifference(before, after); result.First == nil && i >= 0 {
			result.First = describe(recorded, changed, before, after, i)
			result.First.Tick = min(tickAt(before, i, recorded.world), tickAt(after, i, recorded.world))
			result.First.Time = float64(result.First.Tick) / float64(recording.TickRate)
			search.setTarget(recorded, changed, before, after, i)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		recordedWentOn := recorded.advance()
		changedWentOn := changed.advance()
		if !recordedWentOn && !changedWentOn {
			break
		}
	}
	result.Recorded = recorded.result(changed)
	result.Changed = changed.result(recorded)
	result.Same = result.First == nil && result.Recorded.Hash == result.Changed.Hash
	if result.First == nil {
		search.setTarget(recorded, changed, nil, nil, -1)
	}
	result.Notes = notes(recording, recorded, changed)
	if !result.Same {
		search.explain(ctx, result)
	}
	return result, ctx.Err()
}

// firstDifference returns the first index at which two lists of events differ, or -1.
func firstDifference(a, b []event.Event) int {
	for i := range max(len(a), len(b)) {
		if !sameAt(a, b, i) {
			return i
		}
	}
	return -1
}

func sameAt(a, b []event.Event, i int) bool {
	if i >= len(a) || i >= len(b) {
		return i >= len(a) && i >= len(b)
	}
	// Most events are equal as they stand, which is much quicker to see.
	if a[i].Detail == nil && a[i] == b[i] {
		return true
	}
	return bytes.Equal(playback.Gist(&a[i]), playback.Gist(&b[i]))
}

// tickAt returns the tick of the event at an index, or the world's if the list is too short.
func tickAt(events []event.Event, i int, world *runtime.World) int64 {
	if i < len(events) {
		return events[i].Tick
	}
	return world.Tick()
}

// describe words the events at an index, of which one may be past the end of its game's.
func describe(recorded, changed *side, before, after []event.Event, i int) *Difference {
	worded := func(e *event.Event, text string) *Event { return &Event{text, jsonl.Encode(jsonl.Event(e))} }
	switch {
	case i >= len(before):
		return &Difference{Changed: worded(&after[i], changed.outcome.Phrase(&after[i]))}
	case i >= len(after):
		return &Difference{Recorded: worded(&before[i], recorded.outcome.Phrase(&before[i]))}
	}
	was, is := recorded.outcome.Contrast(&before[i], changed.outcome.Timeline, &after[i])
	return &Difference{Recorded: worded(&before[i], was), Changed: worded(&after[i], is)}
}

// notes returns what a reader should know before trusting the comparison.
func notes(recording *bindings.Recording, recorded, changed *side) []string {
	list := endNotes(recording, recorded, changed)
	if ids := featuresOnlyIn(recorded, changed); len(ids) > 0 {
		list = append(list, "only the recorded game has "+strings.Join(ids, ", "))
	}
	if ids := featuresOnlyIn(changed, recorded); len(ids) > 0 {
		list = append(list, "only the changed game has "+strings.Join(ids, ", "))
	}
	if reloads := countReloads(recording, recorded); reloads > 0 {
		const note = "the recorded game has %s; the changed one has none, and keeps its features throughout"
		list = append(list, fmt.Sprintf(note, term.Count(reloads, "reload")))
	}
	if rate := cmp.Or(changed.world.Experience().TickRate, recording.TickRate); rate != recording.TickRate {
		list = append(list, fmt.Sprintf("both games run at the recorded %d ticks a second, and not at %d", recording.TickRate, rate))
	}
	if faults := changed.outcome.Faults; len(faults) > len(recorded.outcome.Faults) {
		list = append(list, fmt.Sprintf("the changed game's last fault is %v", faults[len(faults)-1]))
	}
	if m := recorded.Mismatch(); m != nil {
		list = append(list, m.Error())
	}
	return list
}

// featuresOnlyIn returns the features that are active in one game and not in the other.
func featuresOnlyIn(game, other *side) []string {
	others := other.world.Features()
	return slices.DeleteFunc(game.world.Features(), func(id string) bool { return slices.Contains(others, id) })
}

// countReloads counts the reloads that changed files before the recorded game ended.
func countReloads(recording *bindings.Recording, recorded *side) (reloads int) {
	for _, in := range recording.Inputs() {
		played := recorded.Done() || in.Tick < recorded.world.Tick()
		if played && in.Kind == bindings.ReloadInput && len(in.Files) > 0 {
			reloads++
		}
	}
	return reloads
}

// endNotes tell where a game and the recording do not end together.
func endNotes(recording *bindings.Recording, recorded, changed *side) []string {
	list := []string{}
	if !recorded.Done() {
		rest := float64(recording.LastTick-recorded.world.Tick()) / float64(recording.TickRate)
		const note = "the recording goes on for %s s after its game finished; each game is counted to its own end"
		list = append(list, fmt.Sprintf(note, term.Number(rest)))
	}
	if recorded.world.Finished() && !changed.world.Finished() {
		list = append(list, "the changed game has not finished when the recording ends, and is counted up to there")
	}
	return list
}
