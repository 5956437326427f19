package timer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Save writes each entity's timers.
func (s *System) Save(w *saved.Writer) {
	for e, is := range w.EachEntity() {
		for _, t := range s.sorted(e) {
			is.Timers = append(is.Timers, saved.NamedTimer{
				Feature: t.name.Feature,
				Name:    t.name.Name,
				Event:   t.event,
				Payload: w.Table(t.payload),
				Timer:   saved.Timer{At: saved.Micros(t.due.Deadline), Order: saved.Serial(t.rank)},
				Dormant: t.dormant,
			})
		}
	}
}

// Load is the inverse of Save.
func (s *System) Load(r *saved.Reader) {
	for e, entity := range r.EachEntity() {
		for _, was := range entity.Timers {
			t := &timer{
				name:    Name{Entity: e, Feature: was.Feature, Name: was.Name},
				system:  s,
				event:   was.Event,
				payload: r.Table(was.Payload),
				rank:    uint64(was.Timer.Order),
				dormant: was.Dormant,
			}
			t.due.Deadline = int64(was.Timer.At)
			s.add(t)
		}
	}
}

// A timer names only its event, which RefreshEntity looks at.

func (s *System) Retire(def.Entity) {}
func (s *System) Adopt()            {}
func (s *System) Refresh()          {}

// Disown holds a feature's timers back until it returns.
func (s *System) Disown(e def.Entity, feature string) {
	for _, t := range s.byEntity.Get(e) {
		if t.name.Feature == feature {
			t.holdBack()
		}
	}
}

// RefreshEntity holds back the timers whose event is gone, and lets those go on whose feature and event are back.
func (s *System) RefreshEntity(e def.Entity) {
	for _, t := range s.sorted(e) {
		_, unknown := s.Declared.Find(t.event)
		switch {
		case unknown != nil && !t.dormant:
			t.holdBack()
			s.Log("warn", "the timer %q of %s waits until its event %s is declared again; "+
				"if that was renamed, add it to define.tag_redirects", t.name.Name, cmp.Or(t.name.Feature, "the host"), t.event)
		case unknown == nil && t.dormant && s.isRunning(t.name.Feature):
			t.set()
		}
	}
}

// isRunning reports whether a feature is active and not switched off. The host always is.
func (s *System) isRunning(feature string) bool {
	if feature == "" {
		return true
	}
	return s.IsActive(feature) && !s.Work.Account(feature).IsOff()
}

// Forget stops an entity's timers.
func (s *System) Forget(e def.Entity) {
	for _, t := range s.byEntity.Get(e) {
		s.Timers.Stop(&t.due)
	}
}

// Destroyed does nothing, since a timer goes with its entity unheard.
func (s *System) Destroyed(def.Entity) {}

// Kept counts a feature's timers.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, t := range s.of(account.Feature) {
		bytes += work.TimerBytes + int64(len(t.name.Name))
		visit(t.payload)
	}
	return bytes
}

// ClearRunaways drops a feature's timers of each event that it started, or that fell due, in great numbers in this
// tick. It holds its other timers back.
func (s *System) ClearRunaways(feature string) {
	byEvent := map[string][]*timer{}
	inThisTick := map[string]int{}
	for _, t := range s.of(feature) {
		t.holdBack()
		byEvent[t.event] = append(byEvent[t.event], t)
		if t.rank > s.lastRankBeforeTick || t.due.Deadline <= s.Clock.Now {
			inThisTick[t.event]++
		}
	}
	for _, event := range slices.Sorted(maps.Keys(inThisTick)) {
		if inThisTick[event] <= work.Runaway {
			continue
		}
		for _, t := range byEvent[event] {
			s.Stop(t.name)
		}
		s.Log("warn", "dropped the %d timers of %s that were to send %s", len(byEvent[event]), feature, event)
	}
}
