package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Issued reports whether a handle is as old as something that the world has made, even if that is gone.
//
// It tells which of a copy's handles are the original's too, so long as the original has stood still since the snapshot. Once
// both have gone on, each gives the same new handles to things of its own.
func (w *World) Issued(handle plain.Handle) bool {
	_, serial := handle.Identity()
	switch h := handle.(type) {
	case def.Entity:
		return serial <= w.entities.LastID()
	case def.ItemHandle:
		return serial <= w.items.LastStack()
	case def.EffectHandle:
		return serial <= w.kernel.LastSerial() && w.Issued(h.Target)
	case def.GrantHandle, def.TaskHandle, def.BoxHandle:
		return serial <= w.kernel.LastSerial()
	}
	return false
}
