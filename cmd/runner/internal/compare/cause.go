package compare

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/shrink"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

const (
	// longestSearch bounds the real time spent on undoing edits.
	longestSearch = 5 * time.Second
	// mostCauses is how many edits are listed. Lines that were not edited may take the list to twice that.
	mostCauses = 8
)

// search finds the lines that cause a difference by experiment: it undoes edits, and keeps those without
// which the difference does not come about.
//
// Each try plays from the start, and no snapshot can spare it that. A try runs other files from its first tick, and a game
// that was reloaded to them midway is another: its locals are new, and its tasks have started again.
type search struct {
	recording         *bindings.Recording
	recorded, changed *bindings.Catalog
	features          []string // of either game

	// The changed game differs at a tick, in the event at an index, or in its hash if the index is -1.
	tick   int64
	events []event.Event
	index  int
	hash   string
	// suspects are the events, of either game, that may name the definitions involved.
	suspects []event.Event
}

// setTarget sets the difference to explain: that of the events at index i, or if i is -1 that of the hashes.
func (s *search) setTarget(recorded, changed *side, before, after []event.Event, i int) {
	s.recorded = recorded.Game().Catalog()
	s.features = sortedSet(slices.Concat(recorded.world.Features(), changed.world.Features()))
	s.tick = changed.world.Tick()
	s.events = after
	s.index = i
	s.hash = changed.world.Hash()
	// The suspects are the event that differs and the one before it.
	for _, events := range [][]event.Event{before, after} {
		from := min(max(i-1, 0), len(events))
		to := min(i+1, len(events))
		s.suspects = append(s.suspects, events[from:to]...)
	}
}

// sortedSet returns some names in order, each once.
func sortedSet(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// explain fills in a result's causes: the edits that the difference needs, and then other lines that are involved.
func (s *search) explain(ctx context.Context, r *Result) {
	limited, cancel := context.WithTimeout(ctx, longestSearch)
	defer cancel()
	all := editsBetween(s.recorded.Folders(), s.changed.Folders(), s.features)
	// The last try that reproduces the difference is the one with the needed edits.
	catalog := s.changed
	var lastTry *side
	needed, done := shrink.List(limited, all, func(kept []edit) bool {
		undone, err := undoAllBut(s.changed, all, kept)
		if err != nil {
			return false
		}
		game, events := s.play(limited, undone)
		if !s.reproduces(game, events) {
			return false
		}
		catalog, lastTry = undone, game
		return true
	})
	for _, e := range needed[:min(len(needed), mostCauses)] {
		r.Causes = append(r.Causes, e.cause())
	}
	if !done {
		const note = "there was no time to try every edit, so the cause is only known to be among %d of them"
		r.Notes = append(r.Notes, fmt.Sprintf(note, len(needed)))
	}
	if ctx.Err() != nil {
		return
	}
	folders := catalog.Folders()
	for _, c := range slices.Concat(s.fields(catalog), s.callbacks(ctx, lastTry, needed), s.eventLine()) {
		c.Source = sourceLine(folders, c.File, c.Line)
		r.addCause(c)
	}
}

// addCause merges a cause with one of the same line, or else lists it if its source is known and there is room.
func (r *Result) addCause(c Cause) {
	i := slices.IndexFunc(r.Causes, func(known Cause) bool { return known.File == c.File && known.Line == c.Line })
	if i >= 0 {
		r.Causes[i].What += "; " + c.What
	} else if c.Source != "" && len(r.Causes) < 2*mostCauses {
		r.Causes = append(r.Causes, c)
	}
}

// play plays under some features up to the difference, and measures the callbacks of that tick. It returns
// the game and its last events, or nil if it does not get there.
func (s *search) play(ctx context.Context, catalog *bindings.Catalog) (*side, []event.Event) {
	game, err := start(s.recording, bindings.ReplayConfig{Against: catalog})
	if err != nil {
		return nil, nil
	}
	for game.world.Tick() < s.tick {
		game.Events() // discards those of the ticks before the difference
		if game.world.Tick() == s.tick-1 {
			game.Game().StartProfile()
		}
		if ctx.Err() != nil || !game.Step() {
			return nil, nil
		}
	}
	return game, game.newEvents()
}

// reproduces reports whether what play returned agrees with the changed game, up to and including the difference.
func (s *search) reproduces(game *side, events []event.Event) bool {
	if game == nil {
		return false
	}
	if s.index < 0 {
		return game.world.Hash() == s.hash
	}
	i := firstDifference(events, s.events)
	return i < 0 || i > s.index
}

// definitionID finds what looks like "feature:name" in an event's JSON.
var definitionID = regexp.MustCompile(`"([^":\s]+:[^":\s]+)"`)

// fields returns the fields that differ in the definitions that the events name.
func (s *search) fields(changed *bindings.Catalog) (causes []Cause) {
	var ids []string
	for i := range s.suspects {
		for _, match := range definitionID.FindAllSubmatch(playback.Gist(&s.suspects[i]), mostCauses) {
			ids = append(ids, string(match[1]))
		}
	}
	game := bindings.GameConfig{Experience: s.recording.Experience, With: s.recording.With}
	for _, id := range sortedSet(ids) {
		before, _ := s.recorded.Show(id, game) // what is no definition has no fields
		after, _ := changed.Show(id, game)
		for _, fresh := range after {
			i := slices.IndexFunc(before, func(old bindings.ExpandedDefinition) bool { return old.Definition == fresh.Definition })
			if i >= 0 {
				causes = append(causes, changedFields(before[i], fresh)...)
			}
		}
	}
	return causes
}

// changedFields returns a cause for each field with a new value, at the line that set it last.
func changedFields(old, fresh bindings.ExpandedDefinition) (causes []Cause) {
	values := map[string]string{}
	for _, f := range old.Fields {
		values[f.Path] = f.Value
	}
	for _, f := range fresh.Fields {
		if values[f.Path] == f.Value {
			continue
		}
		what := fmt.Sprintf("%s %s: %s %s → %s", fresh.Kind, fresh.ID, f.Path, cmp.Or(values[f.Path], "none"), f.Value)
		cause := Cause{File: f.File, Line: f.Line, What: what}
		if len(f.Patches) > 0 {
			last := f.Patches[len(f.Patches)-1]
			cause.File = last.File
			cause.Line = last.Line
		}
		causes = append(causes, cause)
	}
	return causes
}

// callbacks returns the callbacks of added features that ran in the tick of the difference. The game is one that has been
// played up to there with the needed edits, or nil if all are needed.
func (s *search) callbacks(ctx context.Context, game *side, needed []edit) (causes []Cause) {
	var added []string
	for _, e := range needed {
		if e.before == nil && e.name == entryFile {
			added = append(added, e.feature)
		}
	}
	if added == nil || s.index < 0 {
		return nil
	}
	if game == nil {
		game, _ = s.play(ctx, s.changed)
	}
	if game == nil {
		return nil
	}
	for _, c := range game.Game().Profile() {
		if slices.Contains(added, c.Feature) {
			causes = append(causes, Cause{File: c.File, Line: c.Line, What: c.Callback + " runs in this tick"})
		}
	}
	slices.SortFunc(causes, func(a, b Cause) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return causes
}

// eventLine returns the line of the changed game's event, if it is a log or a fault.
func (s *search) eventLine() []Cause {
	if s.index >= 0 && s.index < len(s.events) {
		switch d := s.events[s.index].Detail.(type) {
		case *event.LogDetail:
			return []Cause{{File: d.At.File, Line: d.At.Line, What: "logs it"}}
		case *def.Fault:
			return []Cause{{File: d.File, Line: d.Line, What: "fails"}}
		}
	}
	return nil
}

// sourceLine returns a line of a feature's file, or "" if no feature has it.
func sourceLine(folders map[string]bindings.Folder, path string, line int) string {
	for _, folder := range folders {
		name, _ := filepath.Rel(folder.Path, path) // a path outside the folder matches none of its files
		text := lines(folder.Files[filepath.ToSlash(name)])
		if line > 0 && line <= len(text) {
			return excerpt(text[line-1])
		}
	}
	return ""
}
