package motion

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// movables finds the bodies that are no structures, which are the only ones that can be woken. Each piece that comes or goes
// searches for them. The scene's own index would make that search meet every piece above and below, since its grid is flat, and
// every large piece anywhere, so that building or loading a town would take time as the square of its size.
type movables struct {
	// index is brought up to date only by a search, so it costs nothing in a game that builds nothing.
	index space.Index
	// stale lists the bodies whose boxes in the index are out of date.
	stale []*Body
}

// noteMove notes that the box of a body in a scene of some slots has changed.
func (m *movables) noteMove(b *Body, slots int) {
	if b.stale || b.Centered {
		return
	}
	if len(m.stale) > 2*slots {
		m.stale = withoutRemoved(m.stale)
	}
	b.stale = true
	m.stale = append(m.stale, b)
}

// near appends the slots of the bodies within the ball around a box.
func (m *movables) near(box space.Box, out []uint32) []uint32 {
	for _, b := range m.stale {
		b.stale = false
		if b.inScene {
			m.index.Set(b.Slot, b.Box())
		}
	}
	clear(m.stale)
	m.stale = m.stale[:0]
	return m.index.Near(box.Center, box.Half.Length()+1, out)
}

// withoutRemoved drops the bodies that have left the scene. They must not pile up in a list that only a search empties.
func withoutRemoved(list []*Body) []*Body {
	return slices.DeleteFunc(list, func(b *Body) bool { return !b.inScene })
}
