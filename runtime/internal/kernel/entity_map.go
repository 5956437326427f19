package kernel

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
)

// EntityMap is where a subsystem keeps something for some entities. It cannot hold a value for an entity that is gone:
// the value goes with its entity, just after the hooks Forget, and Put does nothing from then on.
type EntityMap[T any] struct {
	slots.Map[T]
	kernel *Kernel
}

// NewEntityMap returns an empty map for the entities of a world.
func NewEntityMap[T any](k *Kernel) *EntityMap[T] {
	m := &EntityMap[T]{kernel: k}
	k.entityMaps = append(k.entityMaps, m)
	return m
}

// Put sets an entity's value, unless the entity is gone. Another may have its slot by then.
func (m *EntityMap[T]) Put(e def.Entity, value T) {
	if m.kernel.Exists(e) {
		m.Map.Put(e, value)
	}
}

// ForgetEntity runs the hooks Forget for an entity that is being destroyed, and then takes it out of every EntityMap.
func (k *Kernel) ForgetEntity(e def.Entity) {
	for _, s := range k.Subsystems {
		s.Forget(e)
	}
	for _, m := range k.entityMaps {
		m.Delete(e)
	}
}
