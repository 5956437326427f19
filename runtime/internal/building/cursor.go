package building

import "github.com/lyrebird/lyrebird/runtime/def"

// CursorMoved hears that a builder's cursor has moved in this tick. A confirmation that follows then means where the
// cursor is now, and not what the builder saw as the tick began.
func (s *System) CursorMoved(builder def.Entity) {
	for _, p := range s.previews {
		if p.order.Builder == builder && p.fromCrosshair {
			p.atTickStart.preview = def.Preview{}
		}
	}
}
