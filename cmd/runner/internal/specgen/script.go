package specgen

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/timeline"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// script is the text of a spec, written as its game is played.
type script struct {
	*job
	tally
	playback *playback.Playback
	world    *runtime.World
	outcome  *timeline.Outcome

	body []string // a statement or comment each, or "" for a blank line
	// tick is the one that lines are written at, and reached is where the lines so far have left the world.
	tick, reached int64
	// pending writes the last input, if that takes seeing what it did.
	pending func()
	// held is the input for the next tick. It is written last, so that it is read after that of scripts.
	held []heldInput

	names  map[uint64]string // the variables of players, by serial
	used   map[string]bool   // of the functions
	deaths []timeline.Death  // those that are yet to be checked
	// first is the features at the start, and pinned is how the files that are reloaded began.
	first  *bindings.Catalog
	pinned edits
}

// write returns the spec up to a tick, and the features that its game began with.
func (j *job) write(ctx context.Context, lastTick int64, deaths []timeline.Death) ([]byte, *bindings.Catalog, error) {
	s := &script{job: j, tally: newTally(), names: map[uint64]string{}, used: map[string]bool{}, deaths: deaths[:min(len(deaths), mostDeaths)], pinned: edits{}}
	// The players are checked every ten seconds, or in a long game six times.
	rate := int64(j.recording.TickRate)
	interval := 10 * rate * (1 + lastTick/(70*rate))
	// A fault may come between two ticks, so play goes on into the next.
	_, err := j.play(ctx, j.left, lastTick+1, func(p *playback.Playback, events []event.Event) bool {
		if s.playback == nil {
			s.playback, s.world, s.outcome, s.first = p, p.Game().World(), timeline.NewOutcome(p.Game().World()), p.Game().Catalog()
		}
		stepped := s.hear(events, lastTick)
		if j.spec.Fault != nil {
			return !slices.ContainsFunc(events, j.isFault)
		}
		if s.checkDeaths(); stepped && s.tick%interval == 0 && s.tick < lastTick {
			s.checkPlayers()
		}
		return true
	}, s.give)
	if err != nil {
		return nil, nil, err
	}
	if j.spec.Fault != nil {
		s.remark("the fault has come by now, and any fault fails a test")
	} else {
		s.checkEnd()
	}
	return s.whole(), s.first, nil
}

// hear catches up with the game, and reports whether it has stepped.
func (s *script) hear(events []event.Event, lastTick int64) (stepped bool) {
	if s.pending != nil {
		s.pending()
		s.pending = nil
	}
	for _, e := range events {
		if e.Kind == event.Destroy && e.Tick == s.tick {
			s.held = slices.DeleteFunc(s.held, func(in heldInput) bool { return in.entity == e.Entity })
		}
	}
	if stepped = min(s.world.Tick(), lastTick) > s.tick; stepped {
		for _, in := range s.held {
			s.input("%s", in.code)
		}
		s.held, s.tick = nil, s.world.Tick()
	}
	s.count(events)
	s.outcome.Add(events)
	return stepped
}

// line writes a line of the test, after the wait that leads to it.
func (s *script) line(format string, args ...any) {
	s.wait()
	s.body = append(s.body, fmt.Sprintf(format, args...))
}

func (s *script) wait() {
	ticks, rate := s.tick-s.reached, int64(s.recording.TickRate)
	switch s.reached = s.tick; {
	case ticks == 0:
	case ticks*10%rate == 0:
		s.line("world:advance(%s) -- to %s", number(float64(ticks)/float64(rate)), s.time())
	default:
		s.line("world:step(%d) -- to %s", ticks, s.time())
	}
}

func (s *script) time() string {
	return number(math.Round(100*float64(s.tick)/float64(s.recording.TickRate))/100) + " s"
}

// remark begins a paragraph.
func (s *script) remark(text string) {
	if s.wait(); len(s.body) > 0 && s.body[len(s.body)-1] != "" {
		s.line("")
	}
	s.line("-- %s: %s", s.time(), comment(text))
}

// comment makes any text safe after "-- ".
func comment(text string) string { return term.Line(text) }

// use returns the name of one of the spec's own functions, which it will then define.
func (s *script) use(function string) string {
	s.used[function] = true
	return function
}

func (s *script) whole() []byte {
	var b strings.Builder
	body := s.layOut()
	r, title := s.recording, "goes as it was recorded"
	fmt.Fprintf(&b, "-- From %s: %s of %s.\n", comment(s.Name), s.time(), comment(r.Experience))
	if f := s.spec.Fault; f != nil {
		title = "guards against the fault at " + f.String()
		fmt.Fprintf(&b, `--
-- These inputs cause a fault:
--   %s
-- So this test fails until that is fixed, and from then on keeps it from coming back.
`, comment(f.Error()))
	} else if len(s.left) > 0 {
		fmt.Fprintf(&b, "-- Left out: %s that changed nothing.\n", term.Count(len(s.left), "aim"))
	}
	fmt.Fprintf(&b, "\nuse_world(%s)\n\n", s.options())
	for _, f := range functions {
		if s.used[f.name] {
			b.WriteString(f.code + "\n\n")
		}
	}
	fmt.Fprintf(&b, "describe(%s, function()\n  it(%s, function()\n%s  end)\nend)\n", quote(s.Name), quote(title), body)
	return []byte(b.String())
}

func (s *script) options() string {
	r := s.recording
	options := map[string]string{"experience": quote(r.Experience), "seed": fmt.Sprint(r.Seed)}
	if r.Seed > 1<<53 {
		options["seed"] = quote(options["seed"])
	}
	if len(r.With) > 0 {
		var with []string
		for _, id := range r.With {
			with = append(with, quote(id))
		}
		options["features"] = table(with)
	}
	if len(r.Args) > 0 {
		options["args"] = fields(r.Args, "  ", argument)
	}
	if len(r.Vary) > 0 {
		vary := map[string]string{}
		for _, text := range r.Vary {
			path, value, _ := strings.Cut(text, "=")
			vary[path] = value
		}
		options["vary"] = fields(vary, "  ", argument)
	}
	if r.TickRate != cmp.Or(s.world.Experience().TickRate, def.DefaultTickRate) {
		options["tick_rate"] = fmt.Sprint(r.TickRate)
	}
	if len(s.pinned) > 0 {
		options["files"] = files(s.pinned, "  ")
		if s.spec.Fault != nil {
			s.spec.Warnings = append(s.spec.Warnings, fmt.Errorf("the fault needs a reload, so the spec has its own copies of files of %s; a fix to those goes there too",
				strings.Join(slices.Sorted(maps.Keys(s.pinned)), ", ")))
		}
	}
	return fields(options, "", func(code string) string { return code })
}
