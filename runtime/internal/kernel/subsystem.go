package kernel

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Subsystem is a part of a world that keeps state of its own. These are all the moments at which that state needs
// care, so there are no defaults: a subsystem with nothing to do at one of them says why, in an empty method.
//
// The hooks run in the order of [Register], apart from the two that say otherwise. Scripts run between those of a
// swap, so the entity that one of them is given may be gone by then.
type Subsystem interface {
	// Save writes all of the state, and changes nothing. The world's checksum covers whatever it writes.
	Save(w *saved.Writer)
	// Load puts back, in a new world whose entities exist, what Save wrote. It runs no script and adds no event. A
	// swap follows, without Adopt, so Load may leave it to Retire and Refresh to meet definitions that have changed.
	Load(r *saved.Reader)

	// Retire is the first step of a swap. It takes from an entity what the next content will not define. The old
	// definitions are still current and the next ones are staged, and scripts may run. It runs in reverse order.
	Retire(e def.Entity)
	// Disown takes from an entity what the scripts of a feature left there, once that feature is off. Scripts may
	// run, and may leave something again, so it is called once before Adopt and once more after RefreshEntity.
	Disown(e def.Entity, feature string)
	// Adopt hears that other content is in force, in a new world too. It runs no script and adds no event.
	Adopt()
	// Refresh moves the state that belongs to no one entity to the current definitions. It runs no script.
	Refresh()
	// RefreshEntity does so for an entity, which by now has all that its plan gives. Scripts may run.
	RefreshEntity(e def.Entity)

	// Forget is the last moment of an entity that is being destroyed. It stops that entity's timers, and drops what is
	// kept for it outside an [EntityMap], which can still be read. It runs no script and adds no event.
	Forget(e def.Entity)
	// Destroyed follows every Forget, once the entity is gone, for what comes of that. Scripts may run.
	Destroyed(e def.Entity)

	// Kept estimates the bytes that a feature's scripts have made it keep, for the limit on their memory. It leaves
	// out tables of plain data, and shows each to visit.
	Kept(account *work.Account, visit func(*plain.Table)) (bytes int64)
	// ClearRunaways drops what a feature was switched off for, which would stop it again as soon as it was mended.
	// Scripts may run. It runs in reverse order.
	ClearRunaways(feature string)
}

// Register adds a subsystem to the world, and returns it.
func Register[S Subsystem](k *Kernel, s S) S {
	k.Subsystems = append(k.Subsystems, s)
	return s
}
