// Package compare plays a recording under other features, and tells what that changes.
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
	result, search := &Result{}, &search{recording: recording, changed: config.Against}
	for {
		before, after := recorded.listen(), changed.listen()
		if i := firstDifference(before, after); result.First == nil && i >= 0 {
			result.First = describe(recorded, changed, before, after, i)
			result.First.Tick = min(tickAt(before, i, recorded.world), tickAt(after, i, recorded.world))
			result.First.Time = float64(result.First.Tick) / float64(recording.TickRate)
			search.aim(recorded, changed, before, after, i)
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
	result.Recorded, result.Changed = recorded.result(changed), changed.result(recorded)
	result.Same = result.First == nil && result.Recorded.Hash == result.Changed.Hash
	if result.First == nil {
		search.aim(recorded, changed, nil, nil, -1)
	}
	result.Causes, result.Notes = []Cause{}, notes(recording, recorded, changed)
	if !result.Same {
		search.explain(ctx, result)
	}
	return result, ctx.Err()
}

// firstDifference returns an index, or -1.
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
	return a[i].Detail == nil && a[i] == b[i] || bytes.Equal(playback.Gist(&a[i]), playback.Gist(&b[i]))
}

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

func notes(recording *bindings.Recording, recorded, changed *side) []string {
	list, reloads := endNotes(recording, recorded, changed), 0
	only := func(which string, in, notIn *side) {
		if ids := slices.DeleteFunc(in.world.Features(), func(id string) bool { return slices.Contains(notIn.world.Features(), id) }); len(ids) > 0 {
			list = append(list, fmt.Sprintf("only the %s game has %s", which, strings.Join(ids, ", ")))
		}
	}
	only("recorded", recorded, changed)
	only("changed", changed, recorded)
	for _, in := range recording.Inputs() {
		played := recorded.Done() || in.Tick < recorded.world.Tick()
		if played && in.Kind == bindings.ReloadInput && len(in.Files) > 0 {
			reloads++
		}
	}
	if reloads > 0 {
		list = append(list, fmt.Sprintf("the recorded game has %s; the changed one has none, and keeps its features throughout", term.Count(reloads, "reload")))
	}
	if rate := cmp.Or(changed.world.Experience().TickRate, recording.TickRate); rate != recording.TickRate {
		list = append(list, fmt.Sprintf("both games run at the recorded %d ticks a second, and not at %d", recording.TickRate, rate))
	}
	if len(changed.outcome.Faults) > len(recorded.outcome.Faults) {
		list = append(list, fmt.Sprintf("the changed game's last fault is %v", changed.outcome.Faults[len(changed.outcome.Faults)-1]))
	}
	if m := recorded.Mismatch(); m != nil {
		list = append(list, m.Error())
	}
	return list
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
