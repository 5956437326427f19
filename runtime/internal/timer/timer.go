// Package timer runs named timers, each of which sends an event to its entity. A named timer is data alone, so unlike
// a task it outlasts reloads and saves.
package timer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Name names a timer of an entity. Each feature has names of its own, and the host those of no Feature.
type Name struct {
	Entity        def.Entity
	Feature, Name string
}

// Send sends an event to an entity.
type Send func(e def.Entity, event string, payload *plain.Table) error

// System runs the named timers of one world.
type System struct {
	*kernel.Kernel

	send     Send
	byEntity *kernel.EntityMap[map[Name]*timer]
	// lastRankBeforeTick tells the timers that were started in this tick, whose ranks are higher.
	lastRankBeforeTick uint64
}

type timer struct {
	name    Name
	system  *System
	event   string
	payload *plain.Table
	due     clock.Timer
	// rank is its place among the timers that share a deadline. It keeps that while it is dormant.
	rank uint64
	// dormant is set while its feature is off, or its event is not declared.
	dormant bool
}

// New returns a system without timers.
func New(k *kernel.Kernel, send Send) *System {
	return &System{Kernel: k, send: send, byEntity: kernel.NewEntityMap[map[Name]*timer](k)}
}

// BeginTick comes before anything in a tick can start a timer.
func (s *System) BeginTick() { s.lastRankBeforeTick = s.Timers.Made }

// Start starts a timer of a live entity, in place of any of the same name. It fires at the next tick at least.
func (s *System) Start(name Name, seconds float64, event string, payload *plain.Table) {
	t := &timer{name: name, system: s, event: event, payload: payload, rank: s.Timers.Rank()}
	t.due.Deadline = s.Clock.Now + max(1, clock.Micros(seconds))
	s.add(t)
}

func (s *System) add(t *timer) {
	s.Stop(t.name)
	timers := s.byEntity.Get(t.name.Entity)
	if timers == nil {
		timers = map[Name]*timer{}
		s.byEntity.Put(t.name.Entity, timers)
	}
	timers[t.name] = t
	if !t.dormant {
		t.set()
	}
}

// Stop keeps a timer from firing, and reports whether it had yet to.
func (s *System) Stop(name Name) bool {
	timers := s.byEntity.Get(name.Entity)
	t := timers[name]
	if t == nil {
		return false
	}
	s.Timers.Stop(&t.due)
	delete(timers, name)
	return true
}

// TimeLeft returns the seconds until a timer fires, if it has yet to.
func (s *System) TimeLeft(name Name) (seconds float64, running bool) {
	t := s.byEntity.Get(name.Entity)[name]
	if t == nil {
		return 0, false
	}
	return clock.Seconds(max(0, t.due.Deadline-s.Clock.Now)), true
}

// set puts the timer on the wheel. If it is overdue, it fires on the next tick.
func (t *timer) set() {
	t.dormant = false
	t.system.Timers.Repeat(&t.due, t, clock.Wait, t.rank, t.due.Deadline)
}

// holdBack makes the timer dormant. Its deadline stays.
func (t *timer) holdBack() {
	t.dormant = true
	t.system.Timers.Stop(&t.due)
}

// Fire sends the event.
func (t *timer) Fire(clock.Kind) {
	s := t.system
	account := s.Work.Account(t.name.Feature)
	if account.IsOff() {
		t.holdBack()
		return
	}
	s.Stop(t.name)
	s.Work.Begin(account)
	err := s.send(t.name.Entity, t.event, t.payload)
	s.Journal.Report(&def.Origin{Feature: t.name.Feature, Kind: "timer", ID: t.name.Name}, "", err)
	s.Work.End(work.Timer)
}

// sorted returns an entity's timers by feature and name, so that nothing depends on the order of a map.
func (s *System) sorted(e def.Entity) []*timer {
	timers := s.byEntity.Get(e)
	if len(timers) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Values(timers), func(a, b *timer) int {
		return cmp.Or(strings.Compare(a.name.Feature, b.name.Feature), strings.Compare(a.name.Name, b.name.Name))
	})
}

// of returns the timers of one feature, in no order.
func (s *System) of(feature string) (found []*timer) {
	for timers := range s.byEntity.Values() {
		for _, t := range timers {
			if t.name.Feature == feature {
				found = append(found, t)
			}
		}
	}
	return found
}

// Hash adds an entity's timers.
func (s *System) Hash(d *digest.Digest, e def.Entity) {
	for _, t := range s.sorted(e) {
		d.String(t.name.Feature, t.name.Name, strings.ToLower(t.event))
		d.Int(t.due.Deadline)
		d.Value(t.payload)
	}
}
