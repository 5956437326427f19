package component

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Save writes the dormant components. The running ones are saved with their gifts.
func (s *System) Save(w *saved.Writer) {
	for e, is := range w.EachEntity() {
		for _, c := range s.dormant.Get(e) {
			is.Dormant = append(is.Dormant, *c.Save(w))
		}
	}
}

// Load is the inverse of Save.
func (s *System) Load(r *saved.Reader) {
	for e, was := range r.EachEntity() {
		for i := range was.Dormant {
			s.LoadInstance(r, e, s.table.Slot(was.Dormant[i].ID), &was.Dormant[i]).KeepDormant()
		}
	}
}

// Save describes an instance.
func (c *Instance) Save(w *saved.Writer) *saved.Component {
	return &saved.Component{
		ID:       c.Slot.ID,
		Fields:   w.Table(c.Fields),
		Defaults: w.Table(c.defaults),
		Every:    saved.Micros(c.every),
		Last:     saved.Micros(c.last),
		Rank:     saved.Serial(c.rank),
		Removed:  c.stopped,
	}
}

// LoadInstance is the inverse of [Instance.Save]. Resume or KeepDormant must follow.
func (s *System) LoadInstance(r *saved.Reader, e def.Entity, slot *Slot, was *saved.Component) *Instance {
	return &Instance{
		Slot:     slot,
		Fields:   cmp.Or(r.Table(was.Fields), &plain.Table{}),
		system:   s,
		entity:   e,
		defaults: r.Table(was.Defaults),
		rank:     uint64(was.Rank),
		every:    int64(was.Every),
		last:     int64(was.Last),
		stopped:  was.Removed,
	}
}

// Resume lets a loaded instance go on in its rhythm. Refresh or Stop must follow.
func (c *Instance) Resume(r *saved.Reader) {
	c.rules = c.Slot.Current
	if c.every != never {
		next := saved.Timer{At: saved.Micros(c.nextTick()), Order: saved.Serial(c.rank)}
		r.Set(c.system.ComponentTimers, &c.timer, c, clock.Execution, &next)
	}
}
