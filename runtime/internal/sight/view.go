package sight

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
)

// View returns what a pawn's camera sees now, with effects as its player, if it has one, has scaled them.
func (s *Sight) View(e *entity.Entity) def.View {
	scaledBy := cmp.Or(e.Partner, e)
	return s.Cameras.View(e.Entity, scaledBy.Entity, e.Eye(), e.Body.Yaw, e.Body.Pitch)
}

// Disturb starts a camera effect on the entity of a cue, or on every camera within its radius, weaker with distance.
func (s *Sight) Disturb(h def.Entity, effect *camera.Effect, params *def.Cue) {
	direction := s.directionOf(effect, params)
	play := func(e *entity.Entity, strength float64) {
		if c := s.Cameras.Of(e.Viewer().Entity); c.HasMode() {
			c.Play(effect, strength, direction, s.Streams.Seed, s.Clock.Now)
		}
	}

	radius := effect.Def.Radius
	if radius == 0 {
		if e := s.Get(h); e != nil {
			play(e, 1)
		}
		return
	}
	for _, near := range s.Nearest(*params.Location, radius, nil, math.MaxInt) {
		e := s.Get(near)
		distance := e.Body.Position.Sub(*params.Location).Length()
		play(e, 1-distance/radius)
	}
}

// directionOf returns the way that a cue's effect pushes, or zero if the cue lacks what that takes.
func (s *Sight) directionOf(effect *camera.Effect, params *def.Cue) geom.Vec3 {
	source := s.Get(params.Source)
	switch {
	case effect.Def.Direction == def.AlongSource && source != nil:
		return source.Aim()
	case effect.Def.Direction == def.AlongHitNormal && params.Normal != nil:
		return params.Normal.Normalized()
	}
	return geom.Vec3{}
}
