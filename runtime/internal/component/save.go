package component

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Save describes an instance, or returns nil for nil.
func (c *Instance) Save(w *saved.Writer) *saved.Component {
	if c == nil {
		return nil
	}
	return &saved.Component{
		ID: c.Slot.ID, Fields: w.Table(c.Fields), Defaults: w.Table(c.defaults),
		Every: saved.Micros(c.every), Last: saved.Micros(c.last), Rank: saved.Serial(c.rank), Removed: c.stopped,
	}
}

// Load is the inverse of Save. The instance lies dormant until Resume or Wake.
func (s *System) Load(r *saved.Reader, e def.Entity, slot *Slot, was *saved.Component) *Instance {
	return &Instance{
		Slot: slot, Fields: cmp.Or(r.Table(was.Fields), &plain.Table{}), system: s, entity: e, defaults: r.Table(was.Defaults),
		rank: uint64(was.Rank), every: int64(was.Every), last: int64(was.Last), stopped: was.Removed,
	}
}

// Resume lets a loaded instance go on in its rhythm. Refresh or Stop must follow.
func (c *Instance) Resume(r *saved.Reader) {
	if c.rules = c.Slot.Current; c.every >= 0 {
		r.Set(c.system.Timers, &c.timer, c, clock.Execution, &saved.Timer{At: saved.Micros(c.last + max(1, c.every)), Order: saved.Serial(c.rank)})
	}
}

// Wake gives an instance that lay dormant its definition and defaults again. Start follows.
func (c *Instance) Wake(defaults *plain.Table) {
	c.Fields.Rebase(c.defaults, defaults)
	c.rules, c.defaults = c.Slot.Current, defaults
	c.added = !c.stopped
	c.stopped = false
}
