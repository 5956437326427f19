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
	counts
	playback *playback.Playback
	world    *runtime.World
	outcome  *timeline.Outcome

	// lastTick is where the spec ends.
	lastTick int64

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
	// first is the features at the start, and originals is how the files that are reloaded began.
	first     *bindings.Catalog
	originals edits
}

// write returns the spec up to a tick, and the features that its game began with. The deaths are those to check.
func (j *job) write(ctx context.Context, lastTick int64, deaths []timeline.Death) ([]byte, *bindings.Catalog, error) {
	s := &script{
		job:       j,
		counts:    newCounts(),
		lastTick:  lastTick,
		names:     map[uint64]string{},
		used:      map[string]bool{},
		deaths:    deaths[:min(len(deaths), mostDeaths)],
		originals: edits{},
	}
	_, err := j.play(ctx, j.skipped, lastTick, observer{onEvents: s.onEvents, beforeInput: s.writeInput})
	if err != nil {
		return nil, nil, err
	}
	if j.spec.Fault != nil {
		s.paragraph("the fault has come by now, and any fault fails a test")
	} else {
		s.checkEnd()
	}
	return s.text(), s.first, nil
}

// onEvents writes the checks that are due, and ends the playing at the fault if there is one.
func (s *script) onEvents(p *playback.Playback, events []event.Event) bool {
	if s.playback == nil {
		s.playback = p
		s.world = p.Game().World()
		s.outcome = timeline.NewOutcome(s.world)
		s.first = p.Game().Catalog()
	}
	stepped := s.catchUp(events)
	if s.spec.Fault != nil {
		return !slices.ContainsFunc(events, s.isFault)
	}
	s.checkDeaths()
	if stepped && s.tick%s.checkInterval() == 0 && s.tick < s.lastTick {
		s.checkPlayers()
	}
	return true
}

// checkInterval returns the ticks between checks of the players: ten seconds, or in a long game enough for at most six.
func (s *script) checkInterval() int64 {
	rate := int64(s.recording.TickRate)
	return 10 * rate * (1 + s.lastTick/(70*rate))
}

// catchUp writes the inputs that waited for these events, and reports whether the game has stepped.
func (s *script) catchUp(events []event.Event) (stepped bool) {
	if s.pending != nil {
		s.pending()
		s.pending = nil
	}
	for _, e := range events {
		if e.Kind == event.Destroy && e.Tick == s.tick {
			s.held = slices.DeleteFunc(s.held, func(in heldInput) bool { return in.entity == e.Entity })
		}
	}
	stepped = s.world.Tick() > s.tick
	if stepped {
		for _, in := range s.held {
			s.input("%s", in.code)
		}
		s.held = nil
		s.tick = s.world.Tick()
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

// wait writes the line that brings the world to the current tick, if it is not there. It gives the wait in seconds
// where that is a whole number of tenths.
func (s *script) wait() {
	ticks := s.tick - s.reached
	if ticks == 0 {
		return
	}
	s.reached = s.tick
	rate := int64(s.recording.TickRate)
	if ticks*10%rate == 0 {
		s.line("world:advance(%s) -- to %s", number(float64(ticks)/float64(rate)), s.time())
	} else {
		s.line("world:step(%d) -- to %s", ticks, s.time())
	}
}

func (s *script) time() string {
	return number(math.Round(100*float64(s.tick)/float64(s.recording.TickRate))/100) + " s"
}

// paragraph begins a paragraph of the test, with a comment that has the time.
func (s *script) paragraph(text string) {
	s.wait()
	if len(s.body) > 0 && s.body[len(s.body)-1] != "" {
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

// text returns the whole spec: its heading, its world, the functions that it uses, and its one test.
func (s *script) text() []byte {
	var b strings.Builder
	body := s.layOut()
	title := "goes as it was recorded"
	fmt.Fprintf(&b, "-- From %s: %s of %s.\n", comment(s.Name), s.time(), comment(s.recording.Experience))
	if f := s.spec.Fault; f != nil {
		title = "guards against the fault at " + f.String()
		fmt.Fprintf(&b, `--
-- These inputs cause a fault:
--   %s
-- So this test fails until that is fixed, and from then on keeps it from coming back.
`, comment(f.Error()))
	} else if len(s.skipped) > 0 {
		fmt.Fprintf(&b, "-- Left out: %s that changed nothing.\n", term.Count(len(s.skipped), "input"))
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

// options returns the argument of use_world.
func (s *script) options() string {
	r := s.recording
	options := map[string]string{"experience": quote(r.Experience), "seed": fmt.Sprint(r.Seed)}
	if r.Seed > 1<<53 { // which a Lua number cannot hold exactly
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
	if len(s.originals) > 0 {
		options["files"] = files(s.originals, "  ")
		if s.spec.Fault != nil {
			ids := strings.Join(slices.Sorted(maps.Keys(s.originals)), ", ")
			s.warn("the fault needs a reload, so the spec has its own copies of files of %s; a fix to those goes there too", ids)
		}
	}
	return fields(options, "", func(code string) string { return code })
}
