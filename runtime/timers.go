package runtime

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Timer names a timer of an entity. Each feature has names of its own, and the host those of no Feature.
type Timer struct {
	Entity        def.Entity
	Feature, Name string
}

// namedTimer is data alone, so unlike a task it outlasts reloads and saves.
type namedTimer struct {
	Timer
	world   *World
	event   string
	payload *plain.Table
	due     clock.Timer
	rank    uint64
	dormant bool // its feature is off, or its event is not declared
}

// StartTimer sends an event to an entity after some seconds, at the next tick at least, with a copy of the
// payload. It replaces a timer of the same name. The timer goes with its entity, and is held back while its feature is off.
func (w *World) StartTimer(name Timer, seconds float64, event string, payload *plain.Table) error {
	e, err := w.mutable(name.Entity)
	_, unknown := w.content.Tags.Find(event)
	if err = cmp.Or(err, unknown, finite("a timer's seconds", seconds)); err != nil {
		return err
	}
	if seconds < 0 {
		return &def.Fault{Message: fmt.Sprintf("a timer cannot run for %v seconds", seconds), Hint: "give zero or more"}
	}
	t := &namedTimer{Timer: name, world: w, event: event, payload: payload.Copy(), rank: w.abilities.Timers.Rank()}
	t.due.Deadline = w.clock.Now + max(1, clock.Micros(seconds))
	w.addTimer(e, t)
	return nil
}

func (w *World) addTimer(e *entity, t *namedTimer) {
	w.dropTimer(e, t.Timer)
	if e.timers == nil {
		w.own(e).timers = map[Timer]*namedTimer{}
	}
	if e.timers[t.Timer] = t; !t.dormant {
		t.set()
	}
}

func (t *namedTimer) set() {
	t.world.abilities.Timers.Repeat(&t.due, t, clock.Wait, t.rank, t.due.Deadline)
}

// StopTimer keeps a timer from firing, and reports whether it had yet to.
func (w *World) StopTimer(name Timer) (bool, error) {
	e, err := w.mutable(name.Entity)
	return err == nil && w.dropTimer(e, name), err
}

func (w *World) dropTimer(e *entity, name Timer) bool {
	t := e.timers[name]
	if t != nil {
		w.abilities.Timers.Stop(&t.due)
		delete(e.timers, name)
	}
	return t != nil
}

// TimeLeft returns the seconds until a timer fires, if it has yet to.
func (w *World) TimeLeft(name Timer) (seconds float64, running bool, err error) {
	e, err := w.find(name.Entity)
	if err != nil || e.timers[name] == nil {
		return 0, false, err
	}
	return clock.Seconds(max(0, e.timers[name].due.Deadline-w.clock.Now)), true, nil
}

// Fire sends the event.
func (t *namedTimer) Fire(clock.Kind) {
	w := t.world
	account := w.abilities.Work.Account(t.Feature)
	if account.IsOff() {
		t.hold()
		return
	}
	w.dropTimer(w.entities.get(t.Entity), t.Timer)
	w.abilities.Work.Begin(account)
	w.journal.Report(&def.Origin{Feature: t.Feature, Kind: "timer", ID: t.Name}, "", w.Send(t.Entity, t.event, t.payload))
	w.abilities.Work.End(work.Timer)
}

func (t *namedTimer) hold() {
	t.world.abilities.Timers.Stop(&t.due)
	t.dormant = true
}

// holdTimers holds back the timers of a feature that is off.
func (e *entity) holdTimers(feature string) {
	for _, t := range e.timers {
		if t.Feature == feature {
			t.hold()
		}
	}
}

// reviewTimers holds back the timers whose event is gone, and lets those go on whose feature and event are
// back. Those that are overdue fire on the next tick.
func (w *World) reviewTimers(e *entity) {
	for _, t := range e.sortedTimers() {
		switch _, unknown := w.content.Tags.Find(t.event); {
		case unknown != nil && !t.dormant:
			t.hold()
			w.log("warn", "the timer %q of %s waits until its event %s is declared again; if that was renamed, add it to define.tag_redirects",
				t.Name, cmp.Or(t.Feature, "the host"), t.event)
		case unknown == nil && t.dormant && w.isRunning(t.Feature):
			t.dormant = false
			t.set()
		}
	}
}

// isRunning reports whether a feature is active and not switched off. The host always is.
func (w *World) isRunning(feature string) bool {
	return feature == "" || w.content.Ranks[feature] != 0 && !w.abilities.Work.Account(feature).IsOff()
}

func (e *entity) sortedTimers() []*namedTimer {
	if len(e.timers) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Values(e.timers), func(a, b *namedTimer) int {
		return cmp.Or(strings.Compare(a.Feature, b.Feature), strings.Compare(a.Name, b.Name))
	})
}

func (t *namedTimer) hash(d *digest.Digest) {
	d.String(t.Feature, t.Name, strings.ToLower(t.event))
	d.Int(t.due.Deadline)
	d.Value(t.payload)
}

func (t *namedTimer) save(to *saved.Writer) saved.NamedTimer {
	return saved.NamedTimer{
		Feature: t.Feature, Name: t.Name, Event: t.event, Payload: to.Table(t.payload), Dormant: t.dormant,
		Timer: saved.Timer{At: saved.Micros(t.due.Deadline), Order: saved.Serial(t.rank)},
	}
}

func (w *World) loadTimer(r *saved.Reader, e *entity, was *saved.NamedTimer) {
	t := &namedTimer{
		Timer: Timer{e.Entity, was.Feature, was.Name}, world: w, event: was.Event, payload: r.Table(was.Payload),
		rank: uint64(was.Timer.Order), dormant: was.Dormant,
	}
	t.due.Deadline = int64(was.Timer.At)
	w.addTimer(e, t)
}
