package building

import (
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// How fast the free yaw turns, in degrees.
const (
	turnPerSecond = 300
	turnPerNotch  = 15
)

// Press hears an entity's press of an input tag. A notch of the mouse wheel turns its free yaw, if it has a preview.
func (s *System) Press(e def.Entity, input tag.ID) {
	name := s.Tags.Name(input)
	var degrees float64
	switch {
	case strings.EqualFold(name, NotchDown):
		degrees = turnPerNotch
	case strings.EqualFold(name, NotchUp):
		degrees = -turnPerNotch
	default:
		return
	}
	if s.newestPreview(e) != nil {
		s.turn(e, degrees)
	}
}

// turnByHeldInput turns a builder's free yaw for one tick, if it holds just one of RotateDown and RotateUp. A builder
// turns once however many previews it has, so nothing happens if one of those already handled is its own.
func (s *System) turnByHeldInput(builder def.Entity, handled []*preview) {
	down := s.host.Holds(builder, RotateDown)
	up := s.host.Holds(builder, RotateUp)
	if down == up || slices.ContainsFunc(handled, func(p *preview) bool { return p.order.Builder == builder }) {
		return
	}
	degrees := turnPerSecond / float64(s.Clock.Rate)
	if up {
		degrees = -degrees
	}
	s.turn(builder, degrees)
}

func (s *System) turn(builder def.Entity, degrees float64) {
	const fullTurn = 360
	s.freeYaws[builder] = math.Mod(s.freeYaws[builder]+degrees, fullTurn)
}
