package specgen

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/shrink"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// shrinker is the search for the fewest inputs that cause a job's fault. Each time that it reproduces the fault, it
// leaves the fault and the skipped inputs in the job, so the job always has the best found so far.
type shrinker struct {
	*job
	// horizon is the last tick to play.
	horizon int64
	// seenAt is the world's tick when the fault was last seen. That may be one more than the fault's own: trials that are
	// asked for between two ticks run as the next step begins, before the clock moves.
	seenAt int64
	// least is the fewest inputs that have sufficed, and reported is when the user last heard of it.
	least    int
	reported time.Time
	// trail is of the playing without the job's skipped inputs.
	trail *trail
}

// shrink leaves out all the inputs that the fault at a tick does not need, and returns the tick that a spec must reach to meet it.
func (j *job) shrink(ctx context.Context, tick int64) int64 {
	var needed []int
	for i, in := range j.inputs {
		if in.Tick <= tick {
			needed = append(needed, i)
		}
	}
	// With other inputs, the fault may come a little later.
	horizon := tick + 5*int64(j.recording.TickRate)
	s := &shrinker{job: j, horizon: horizon, seenAt: tick + 1, least: len(needed), trail: &trail{}}

	// A file that a reload brought would be copied into the spec, out of reach of the fix. So those here are tried first.
	j.Replay.Against = j.here
	if !s.reproduces(ctx, needed) {
		j.Replay.Against = nil
		s.reproduces(ctx, needed) // the survey has shown that it does, but has left no trail
	}
	s.search(ctx, needed)
	for i, in := range j.inputs {
		if in.Kind == bindings.ReloadInput && j.Replay.Against != nil {
			j.skipped[i] = true
		}
	}
	return s.seenAt
}

// search tries leaving out inputs until no more can go, or the patience runs out.
func (s *shrinker) search(ctx context.Context, inputs []int) {
	if len(inputs) > 0 {
		s.Progress("looking for the fewest of %s that cause the fault at %s", term.Count(len(inputs), "input"), s.spec.Fault.Origin)
	}
	ctx, cancel := context.WithTimeout(ctx, s.Patience)
	defer cancel()
	s.reported = time.Now()
	// Whole kinds go first: one try is rid of every aim.
	groups, _ := shrink.List(ctx, s.byKind(inputs), func(kept [][]int) bool { return s.try(ctx, merged(kept)) })
	_, done := shrink.List(ctx, merged(groups), func(kept []int) bool { return s.try(ctx, kept) })
	if !done {
		s.warn("the search stopped after %v, so fewer inputs may do; --shrink-for gives it longer", s.Patience)
	}
}

// try is one step of the search. Now and then it tells the user how far that has come.
func (s *shrinker) try(ctx context.Context, kept []int) bool {
	found := ctx.Err() == nil && s.reproduces(ctx, kept)
	if found {
		s.least = len(kept)
	}
	if time.Since(s.reported) > 2*time.Second {
		s.reported = time.Now()
		s.Progress("%s left", term.Count(s.least, "input"))
	}
	return found
}

// reproduces plays with only some inputs, whose indices are in order, and reports whether the fault comes.
func (s *shrinker) reproduces(ctx context.Context, kept []int) (found bool) {
	skipped := s.allBut(kept)
	branch := s.trail.branch(s.firstDifference(skipped))
	lookForFault := func(p *playback.Playback, events []event.Event) bool {
		i := slices.IndexFunc(events, s.isFault)
		if i < 0 {
			branch.follow(p)
			return true
		}
		found = true
		s.skipped = skipped
		s.trail = branch
		s.seenAt = p.Game().World().Tick()
		s.spec.Fault = events[i].Detail.(*def.Fault)
		return false
	}
	// A game that does not start has no such fault.
	_, _ = s.play(ctx, skipped, s.horizon, observer{onEvents: lookForFault, from: branch.last()})
	s.trail.stopped = branch.stopped
	return found
}

// allBut returns the set of the inputs that are not among some, whose indices are in order.
func (j *job) allBut(kept []int) map[int]bool {
	others := make(map[int]bool, len(j.inputs)-len(kept))
	for i := range j.inputs {
		if _, isKept := slices.BinarySearch(kept, i); !isKept {
			others[i] = true
		}
	}
	return others
}

// firstDifference returns the tick of the first input that only one of a try and the job leaves out, or else the horizon.
func (s *shrinker) firstDifference(skipped map[int]bool) int64 {
	for i, in := range s.inputs {
		if skipped[i] != s.skipped[i] {
			return in.Tick
		}
	}
	return s.horizon
}

// byKind groups inputs by their kind, and by their key or tag.
func (j *job) byKind(inputs []int) (groups [][]int) {
	type kind struct {
		input   bindings.RecordedInputKind
		command runtime.CommandKind
		name    string
	}
	places := map[kind]int{}
	for _, i := range inputs {
		in := j.inputs[i]
		k := kind{in.Kind, in.Command.Kind, in.Command.Name}
		place, known := places[k]
		if !known {
			place = len(groups)
			places[k] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], i)
	}
	return groups
}

// merged returns the inputs of some groups, in order.
func merged(groups [][]int) []int { return slices.Sorted(slices.Values(slices.Concat(groups...))) }

// isFault reports whether an event is the fault that is sought.
func (j *job) isFault(e event.Event) bool {
	f, ok := e.Detail.(*def.Fault)
	return ok && j.isSameFault(f)
}

// isSameFault reports whether a fault is at the same line as the one that is sought, with the same kind of message.
func (j *job) isSameFault(f *def.Fault) bool {
	want := j.spec.Fault
	samePlace := f.Feature == want.Feature && filepath.Base(f.File) == filepath.Base(want.File) && f.Line == want.Line
	return samePlace && withoutFigures(f.Message) == withoutFigures(want.Message)
}

var figures = regexp.MustCompile(`-?\d+(\.\d+)?(e[+-]\d+)?`)

// withoutFigures returns a message without its numbers and places.
func withoutFigures(message string) string {
	return figures.ReplaceAllString(playback.Place.ReplaceAllString(message, "0"), "0")
}
