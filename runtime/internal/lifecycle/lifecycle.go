// Package lifecycle takes a world through the changes that concern all of it at once: its start, a swap of features,
// a save and a load. It calls the hooks of every [kernel.Subsystem], and names only the few parts whose steps must be
// woven between those of the others.
package lifecycle

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/profile"
	"github.com/lyrebird/lyrebird/runtime/internal/state"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Lifecycle drives one world. Its exported fields are set once, as the world is wired together, and then Begin follows.
type Lifecycle struct {
	*kernel.Kernel
	Tables     *link.Tables
	Entities   *entity.System
	Tasks      *task.System
	Abilities  *ability.System
	Components *component.System
	States     *state.System
	Profiles   *profile.System
	Cues       *cue.Bus
	// ExperienceID is that of the world's experience, or empty.
	ExperienceID string
	// TickRate, unless zero, takes the place of the experience's.
	TickRate int

	started bool
	// runs holds the run actions that have begun.
	runs map[link.RunKey]run
}

// Begin puts a new world's first content in force. No script runs.
func (l *Lifecycle) Begin(content *link.Content) {
	l.runs = map[link.RunKey]run{}
	l.commit(content)
	l.States.Migrate(nil)
	l.Profiles.Upgrade(nil)
}

// Started reports whether Start or Load has been called.
func (l *Lifecycle) Started() bool { return l.started }

// Start activates the features at tick 0: the Game entity and the map's entities appear, and run actions begin.
func (l *Lifecycle) Start() {
	l.started = true
	l.BeginBusy()
	defer l.EndBusy()
	l.announceFeatures(&link.Content{})
	l.Entities.Start()
	l.startRuns()
}

// content returns that which is in force.
func (l *Lifecycle) content() *link.Content { return l.Entities.Linked }

// commit puts linked content in force. No script runs.
func (l *Lifecycle) commit(next *link.Content) {
	l.Tables.Commit()
	next.Tags.Commit(l.Declared)
	l.Content = kernel.Content{
		Features:   next.Features,
		Ranks:      next.Ranks,
		Declared:   next.Tags,
		Experience: next.Experience,
		Map:        next.Map,
	}
	l.Entities.Linked = next
	l.Abilities.Listeners = next.Listeners
	l.Cues.Handlers = next.Cues
	for _, s := range l.Subsystems {
		s.Adopt()
	}
}

// announceFeatures tells of the features that have gone since some earlier content, and then of those that have come.
func (l *Lifecycle) announceFeatures(old *link.Content) {
	for _, f := range slices.Backward(old.Features) {
		if !l.IsActive(f.ID) {
			l.Journal.Add(event.Feature, 0, f.ID).Text = "deactivated"
		}
	}
	for _, f := range l.Features {
		if old.Ranks[f.ID] == 0 {
			l.Journal.Add(event.Feature, 0, f.ID).Text = "activated"
		}
	}
}

// checkTickRate warns if the content in force asks for another tick rate than the world has.
func (l *Lifecycle) checkTickRate() def.Faults {
	wanted := cmp.Or(l.TickRate, l.Experience.TickRate, def.DefaultTickRate)
	if int64(wanted) == l.Clock.Rate {
		return nil
	}
	id := l.Experience.ID
	return def.Faults{{
		Origin:  def.Origin{Feature: link.OwnerOf(l.Features, id), Kind: "experience", ID: id, Path: "tick_rate"},
		Message: "a running world keeps its tick rate",
		Hint:    "start a new game to use the new one",
		Warning: true,
	}}
}

// Kept estimates the bytes that a feature's scripts have made the world keep. It leaves out tables of plain data, and
// shows each to visit.
func (l *Lifecycle) Kept(account *work.Account, visit func(*plain.Table)) int64 {
	bytes := account.Bytes + l.Entities.Kept(account, visit)
	for _, s := range l.Subsystems {
		bytes += s.Kept(account, visit)
	}
	return bytes
}

// ClearRunaways drops what a feature was switched off for, unless it has been reloaded meanwhile.
func (l *Lifecycle) ClearRunaways(feature string) {
	if !l.Work.Account(feature).IsOff() {
		return
	}
	for _, s := range slices.Backward(l.Subsystems) {
		s.ClearRunaways(feature)
	}
}
