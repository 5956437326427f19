package navmesh

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// These bound the cache. Passing one only costs the time of working a mesh out again.
const (
	mostMeshes  = 64
	mostCells   = 200_000
	mostChanges = 1024
)

// Finder answers queries about one level. It must be told of every box that comes or goes.
type Finder struct {
	level *space.Level
	// meshes has the one that was used last first.
	meshes []*mesh
	search search
}

// NewFinder returns a finder that knows nothing of a level yet.
func NewFinder(level *space.Level) *Finder { return &Finder{level: level} }

// Changed hears of a box that has come or gone.
func (f *Finder) Changed(box space.Box) {
	f.meshes = slices.DeleteFunc(f.meshes, func(m *mesh) bool { return len(m.changes) >= mostChanges })
	for _, m := range f.meshes {
		m.changes = append(m.changes, blockOf(box))
	}
}

// meshFor returns the mesh of a walker, as the level is now.
func (f *Finder) meshFor(w Walker) *mesh {
	const smallestBody = 1
	w.Radius = max(w.Radius, smallestBody)
	w.Height = max(w.Height, smallestBody)
	// Two floors that are a body's height apart are two storeys, however high the walker steps.
	w.StepHeight = min(w.StepHeight, w.Height-smallestBody)

	size := 0
	f.meshes = slices.DeleteFunc(f.meshes, func(m *mesh) bool {
		size += m.size
		return size > mostCells
	})
	i := slices.IndexFunc(f.meshes, func(m *mesh) bool { return m.Walker == w })
	if i < 0 {
		f.meshes = append(f.meshes[:min(len(f.meshes), mostMeshes-1)], newMesh(f.level, w))
		i = len(f.meshes) - 1
	}
	m := f.meshes[i]
	copy(f.meshes[1:], f.meshes[:i])
	f.meshes[0] = m
	m.catchUp()
	return m
}

// Result is the answer to a query for a path.
type Result struct {
	// Corners begins with the start. It is nil unless the cause is Found, or the goal is partial.
	Corners []geom.Vec3
	Cause   Cause
	// Goal is the goal's point, on its floor if the walker can stand there.
	Goal geom.Vec3
	// Cost counts the search's steps. Like the rest, it is the same however much of the mesh was ready.
	Cost int
}

// Path finds a walk from a point, or from the floor under it, to a goal.
func (f *Finder) Path(w Walker, from geom.Vec3, g Goal) Result {
	s := &f.search
	s.begin(f.meshFor(w))
	result := Result{Goal: g.Box.Center}
	spots, cause := s.find(from, g)
	if spots != nil {
		result.Corners = s.corners(from, s.addClimbs(spots))
	}
	if s.goal.cell != nil {
		result.Goal = s.position(s.goal.spot)
	}
	result.Cause = cause
	result.Cost = s.cost
	return result
}

func (s *search) find(from geom.Vec3, g Goal) ([]spot, Cause) {
	unfit := s.setGoal(g, flat(from))
	s.goal.bounds = s.goal.area.bounds().grown(s.goal.reach + seam)
	start, cause := s.locate(from, true)
	if cause != Found {
		return nil, cause
	}
	isHopeless := unfit != Found && s.goal.isSmall() && len(s.goalCells()) == 0
	if isHopeless && !g.Partial {
		return nil, unfit
	}

	spots, cause := s.run(start)
	if cause != Found && g.Partial {
		spots = s.tighten(s.stringTo(s.nearestTurn))
	}
	if isHopeless {
		return spots, unfit
	}
	return spots, cause
}

// corners gives the spots of a path their heights, and puts the start before them.
func (s *search) corners(from geom.Vec3, spots []spot) []geom.Vec3 {
	corners := append(make([]geom.Vec3, 0, len(spots)+1), from)
	for i, next := range spots {
		isLast := i == len(spots)-1
		if isLast || i > 0 || next.distance(flat(from)) > seam {
			corners = append(corners, s.position(next))
		}
	}
	return corners
}

// Settle returns where a walker would stand for a goal, or the goal itself if it cannot.
func (f *Finder) Settle(w Walker, goal geom.Vec3) geom.Vec3 {
	s := &f.search
	s.begin(f.meshFor(w))
	if found, cause := s.locate(goal, false); cause == Found {
		return s.position(found)
	}
	return goal
}

// IsStraight reports whether a walker gets from one point to another by heading straight for it.
func (f *Finder) IsStraight(w Walker, from, to geom.Vec3) bool {
	s := &f.search
	s.begin(f.meshFor(w))
	start, startCause := s.locate(from, true)
	end, endCause := s.locate(to, true)
	return startCause == Found && endCause == Found && s.isStraight(start, end)
}

// Ground returns the outlines of the cells, on all storeys, cut to the square within a reach of a point.
func (f *Finder) Ground(w Walker, center geom.Vec3, reach float64) (outlines [][]geom.Vec3) {
	area := around(flat(center), reach)
	view := block{center: flat(center), half: point{reach, reach}, axis: point{1, 0}}
	square := view.octagon(0, 0)
	square.planes = square.planes[:len(sides)]
	for c := range f.meshFor(w).cellsIn(area, everyHeight, nil) {
		part := c.outline
		for _, h := range square.planes {
			part, _ = part.clip(h, nil)
		}
		var outline []geom.Vec3
		for _, p := range part {
			outline = append(outline, p.at(c.z))
		}
		if outline != nil {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}
