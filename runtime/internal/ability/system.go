// Package ability is the ability system: the tags, attributes, effects, abilities and tasks of actors.
//
// A change happens in two steps. First the state changes, with no script running. Then whatever
// watches that state reacts, before the call returns (see reaction.go). A script may do anything,
// so code that has run one looks again at whether its actor, effect or task is still there.
package ability

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/journal"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/stream"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Host is the rest of the world, as the ability system needs it.
type Host interface {
	// Actor returns the actor of an entity, or nil if it is gone.
	Actor(def.Entity) *Actor
	// Actors returns every actor, oldest first.
	Actors() []*Actor
	// Rank returns a feature's place in the order of activation.
	Rank(feature string) int
	// Fingerprint returns that of an active feature.
	Fingerprint(feature string) string
	// Hear is told of each event that is sent to an actor, before anyone else.
	Hear(a *Actor, id tag.ID, payload *plain.Table)
	Cue(a *Actor, id tag.ID, phase cue.Phase, params *def.Cue)
	// HoldCamera asks for a camera mode on behalf of a task, until release is called.
	HoldCamera(a *Actor, task def.TaskHandle, mode *camera.ModeSlot) (release func())
	// PreparePlacement checks a wait for a placement, and BeginPlacement starts its preview.
	// ConfirmPlacement returns nil if that is not valid.
	PreparePlacement(w *def.Wait) error
	BeginPlacement(t *Task, w *def.Wait)
	ConfirmPlacement(t *Task) *def.BuildOrder
	Target(a *Actor, t *def.Targeting) (*def.Target, error)
}

// System is the ability system of one world.
type System struct {
	Host    Host
	Clock   *clock.Clock
	Journal *journal.Journal
	Streams *stream.Set
	Tags    *tag.Registry
	// Timers holds executions, expiries and waits. Cooldowns have a wheel of their own, which fires
	// before input is read, so that a press on the tick a cooldown ends is accepted.
	Timers, Cooldowns *clock.Wheel
	Listeners         Listeners
	// Declared is the tags that the active features declare.
	Declared *names.Tags
	// Changed, if set, is told when an actor's tags or attributes change.
	Changed func(*Actor)
	// KeepsDormant is set during a reload, in which an actor keeps the values of the attributes that it loses.
	KeepsDormant bool
	// Work counts what features set off.
	Work work.Meter

	noTies     ties
	noDetails  details
	executions []execution // innermost last

	warmed     int32 // keeps the reads of Warm from being optimised away
	serial     uint64
	lasting    lineage // that of the lasting code that is running, if any
	departed   departed
	pending    []reaction
	recipients []recipient
	roaming    []*Task // tasks that wait for an event on any entity
	holding    []*Actor
	leftovers  []leftover
	tasks      []*Task // by the low bits of their handles
	idleTasks  pool[Task]
	idle       pool[Active]
	idleClocks pool[cooldown]

	depth, effectDepth int
	runaway            bool // a nesting limit was hit, and the calls that led there are still unwinding
	overrun            error
}

const (
	maxEffectDepth = 16
	maxDepth       = 100
)

// Enter counts one more level of calls that may run scripts. Unless it fails, Leave must follow.
// Once it has failed it keeps failing until all levels are left, which also stops loops that branch.
func (s *System) Enter() error {
	if s.depth >= maxDepth || s.runaway {
		return s.tooDeep()
	}
	s.depth++
	return nil
}

func (s *System) tooDeep() error {
	return s.runAway(fmt.Sprintf("abilities, events and tag changes are nested more than %d deep", maxDepth))
}

// Leave undoes Enter.
func (s *System) Leave() {
	if s.depth--; s.depth == 0 {
		s.rest()
	}
}

func (s *System) rest() {
	s.runaway = false
	s.idle.release()
	s.idleTasks.release()
}

// Busy reports whether a call that may run scripts is under way.
func (s *System) Busy() bool { return s.depth > 0 }

// Descend is Enter for work that must happen however deep the calls are, such as cleaning up.
func (s *System) Descend() { s.depth++ }

func (s *System) runAway(message string) error {
	if !s.runaway {
		s.runaway = true
		s.overrun = &def.Fault{Message: message, Hint: "they trigger each other without end: add a condition, or a wait"}
	}
	return s.overrun
}

// Serial returns a number that no other effect, grant or wait of this world has.
func (s *System) Serial() uint64 {
	s.serial++
	return s.serial
}

// pool recycles objects. A retired one is reused only after release, when no caller can still hold it.
type pool[T any] struct{ free, retired []*T }

func (p *pool[T]) take() *T {
	last := len(p.free) - 1
	if last < 0 {
		return new(T)
	}
	item := p.free[last]
	p.free = p.free[:last]
	return item
}

func (p *pool[T]) retire(item *T) { p.retired = append(p.retired, item) }

func (p *pool[T]) release() {
	if len(p.retired) > 0 {
		p.free, p.retired = append(p.free, p.retired...), p.retired[:0]
	}
}

// without removes one occurrence of an item, keeping the order of the rest.
func without[T comparable](list []T, item T) []T {
	var zero T
	if last := len(list) - 1; last >= 0 && list[last] == item {
		list[last] = zero
		return list[:last]
	}
	if len(list) > longList {
		return withoutFromEitherEnd(list, item)
	}
	for i := len(list) - 2; i >= 0; i-- {
		if list[i] == item {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

// longList is a length that only a leak reaches. Clearing one away must not take the square of its length.
const longList = 64

func withoutFromEitherEnd[T comparable](list []T, item T) []T {
	for front, back := 0, len(list)-1; front <= back; front, back = front+1, back-1 {
		switch item {
		case list[back]:
			return slices.Delete(list, back, back+1)
		case list[front]:
			copy(list[1:], list[:front])
			clear(list[:1])
			return list[1:]
		}
	}
	return list
}

// each calls visit for the items that are in a list now, even if visit changes the list.
func each[T any](list []T, visit func(T)) {
	if len(list) == 0 {
		return
	}
	var room [16]T
	for _, item := range append(room[:0], list...) {
		visit(item)
	}
}
