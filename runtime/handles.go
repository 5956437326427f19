package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Issued reports whether a handle is of something that the world has made by now, even if that is gone. What a copy of a
// game makes once it has gone ahead means nothing to the original, where the same handle may come to be another thing's.
func (w *World) Issued(handle plain.Handle) bool {
	_, serial := handle.Identity()
	switch h := handle.(type) {
	case def.Entity:
		return serial <= w.entities.LastID()
	case def.ItemHandle:
		return serial <= w.items.LastStack()
	case def.EffectHandle:
		return serial <= w.kernel.LastSerial() && w.Issued(h.Target)
	case def.GrantHandle, def.TaskHandle:
		return serial <= w.kernel.LastSerial()
	}
	return false
}
