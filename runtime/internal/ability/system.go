// Package ability is the ability system: the tags, attributes, effects, abilities and events of actors.
//
// A change happens in two steps. First the state changes, with no script running. Then whatever
// watches that state reacts, before the call returns (see reaction.go). A script may do anything,
// so code that has run one looks again at whether its actor, effect or cast is still there.
package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Host is the rest of the world, as the ability system needs it.
type Host interface {
	// Actor returns the actor of an entity, or nil if it is gone.
	Actor(def.Entity) *Actor
	// Actors returns a new list of every actor, oldest first.
	Actors() []*Actor
	// Hear is told of each event that is sent to an actor, before anyone else.
	Hear(a *Actor, id tag.ID, payload *plain.Table)
	// Cue sends a cue of an effect.
	Cue(a *Actor, of *EffectRules, id tag.ID, phase cue.Phase, params *def.Cue)
	// HoldCamera asks for a camera mode on behalf of a task. It returns the camera to pop that from.
	HoldCamera(a *Actor, task def.TaskHandle, mode *camera.ModeSlot) *camera.Camera
	// LastTags returns those that an entity had when it was destroyed, or none if that is forgotten.
	LastTags(def.Entity) *tag.Set
	// Target returns what an entity aims at now.
	Target(def.Entity, def.Targeting) (*def.Target, error)
}

// Tables holds the slots of the definitions that the ability system runs.
type Tables struct {
	Attributes    *names.Table[AttributeRules]
	AttributeSets *names.Table[SetRules]
	Effects       *names.Table[EffectRules]
	Abilities     *names.Table[Rules]
}

// System is the ability system of one world.
type System struct {
	*kernel.Kernel
	// Listeners are those of the features in force. Each swap replaces them.
	Listeners Listeners
	// Changed, if set, is told when an actor's tags or attributes change.
	Changed func(*Actor)
	// Probe, if set, is a debugger's. It is told just after such a change, with the ID of the effect or ability behind it, if known.
	Probe func(cause string) `snapshot:"-"`

	host   Host
	tasks  *task.System
	tables Tables

	// pending, recipients and executions are stacks: a nested call adds to the end, and takes its part away again.
	pending    []reaction
	recipients []recipient
	executions []execution
	// effectDepth counts the applications and executions that are under way.
	effectDepth int

	// leaving holds the effects whose end scripts are hearing of, and naming the sources of others whose scripts are running.
	leaving []*Active
	naming  []def.Entity
	// author is the effect or the cast of the innermost call of runAs.
	author Author
	// notices is a stack of those under way.
	notices []notice
	// counting is set once any effect or cooldown has counted events. Until then, no event need look for one.
	counting bool
	// bequests holds those of the effects that the reload or load under way has taken.
	bequests map[succession][]*bequest

	// waitingForAnyone holds the tasks that wait for an event on any entity.
	waitingForAnyone []*task.Task
	// holding holds the actors that have input down, in the order in which they began to.
	holding   []*Actor
	departed  departed
	handovers []handover
	// interrupted holds the grants that were running unprompted in a save, until the load starts them again.
	interrupted []*Grant

	// castsBySlot holds the cast, if any, that last had the task of each slot. A cast is used again along with its task.
	castsBySlot   []*Cast
	idleEffects   kernel.Pool[Active]
	idleCooldowns kernel.Pool[cooldown]
	// noTies and noDetails are shared by the actors and effects that have none of their own.
	noTies    ties
	noDetails details
	warmed    int32 // keeps the reads of warm from being optimised away
}

// maxEffectDepth is how deeply effects may apply one another.
const maxEffectDepth = 16

// New returns a system without actors, and teaches tasks to wait for tags, attributes, events and input.
func New(k *kernel.Kernel, host Host, tasks *task.System, tables Tables) *System {
	s := &System{Kernel: k, host: host, tasks: tasks, tables: tables}
	s.noTies.system = s
	s.defineWaits()
	k.Timers.Warm = s.warm
	return s
}
