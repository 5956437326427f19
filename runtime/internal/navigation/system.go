// Package navigation is the subsystem that walks entities to their goals. Package navmesh finds their paths.
package navigation

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// Host is the rest of the world, as navigation needs it.
type Host interface {
	// Body returns an entity's body, or nil if the entity is gone.
	Body(def.Entity) *motion.Body
	// Place returns where an entity that exists is, also if it is a pickup.
	Place(def.Entity) geom.Vec3
	// BodyInSpace is Body, but for a player it is that of its pawn, if it has one.
	BodyInSpace(def.Entity) *motion.Body
}

// System holds the journeys of one world.
type System struct {
	*kernel.Kernel
	host  Host
	tasks *task.System
	scene *motion.Scene

	// level is the scene's, as of the last Adopt.
	level *space.Level
	// cache is all that is known of the level. It is made on first use.
	cache *navmesh.Finder `snapshot:"-"`
	// changes counts those of the level.
	changes uint64

	journeys *kernel.EntityMap[*journey]
	// underWay lists the journeys that have not ended, in no order.
	underWay []*journey
	// orphans are the journeys of entities that are being destroyed, until their waiters have heard of that.
	orphans []*journey
	planner
}

// New returns a system without journeys.
func New(k *kernel.Kernel, host Host, tasks *task.System, scene *motion.Scene) *System {
	s := &System{Kernel: k, host: host, tasks: tasks, scene: scene, journeys: kernel.NewEntityMap[*journey](k)}
	scene.Guide = s
	tasks.Define(def.WaitArrival, task.Kind{Prepare: s.prepareWait, Holds: s.holds})
	return s
}

// Finder returns what answers queries about the level as it is now.
func (s *System) Finder() *navmesh.Finder {
	if s.cache == nil {
		s.cache = navmesh.NewFinder(s.level)
	}
	return s.cache
}

// LevelChanges returns a number that differs whenever the level does.
func (s *System) LevelChanges() uint64 { return s.changes }

// WalkerOf returns a walking body as the mesh knows it.
func WalkerOf(b *motion.Body) navmesh.Walker {
	gait := b.Gait()
	return navmesh.Walker{Radius: gait.Radius, Height: gait.Height, StepHeight: gait.StepHeight}
}

// flat returns a vector as seen from above.
func flat(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Y: v.Y} }

// levelDistance returns how far apart two points are as seen from above.
func levelDistance(a, b geom.Vec3) float64 { return flat(a.Sub(b)).Length() }

// distanceToLeg returns how far a point is from the line between two others, as seen from above.
func distanceToLeg(p, from, to geom.Vec3) float64 {
	leg := flat(to.Sub(from))
	share := 0.0
	if leg != (geom.Vec3{}) {
		share = max(0, min(1, p.Sub(from).Dot(leg)/leg.Dot(leg)))
	}
	return levelDistance(p, from.Add(leg.Scale(share)))
}
