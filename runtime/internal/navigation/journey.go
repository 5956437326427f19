package navigation

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// Outcome is how a journey has ended, in the words of a wait for it. Saves hold these.
type Outcome string

// The outcomes. A goal that is unreachable ends nothing, since a way may open.
const (
	underWay  Outcome = ""
	arrived   Outcome = "arrived"
	cancelled Outcome = "cancelled"
	destroyed Outcome = "destroyed"
)

// journey is an entity's latest order to go somewhere. The object serves its later ones too.
type journey struct {
	def.Destination
	body    *motion.Body
	outcome Outcome

	// corners are those still to come, and behind is where the way to the first of them began.
	corners []geom.Vec3
	behind  geom.Vec3
	// length is that of the way from behind on.
	length float64
	// cause is why the latest search did not reach the goal. Any corners then lead toward it.
	cause navmesh.Cause
	// aimedAt is where the goal was for that search, and goal is the place on the floor that stood for it.
	aimedAt, goal geom.Vec3
	// walker is the body as that search knew it.
	walker navmesh.Walker
	headway

	// queued is the queue in which it waits for a search, if any.
	queued urgency
	// index is its place in System.underWay.
	index   int
	waiters []*task.Task
}

// Go sends a walking body to a destination, in place of any that it had.
func (s *System) Go(b *motion.Body, to def.Destination) {
	j := s.journeys.Get(b.Entity)
	if j == nil {
		j = &journey{body: b, outcome: cancelled}
		s.journeys.Put(b.Entity, j)
	}
	former := j.listeners()

	// A script may give the same order again and again, which should neither cost a search nor break the stride.
	if j.outcome != underWay || j.Destination != to {
		s.begin(j, to)
	}
	s.tell(former, cancelled)
}

func (s *System) begin(j *journey, to def.Destination) {
	s.stop(j, cancelled)
	j.Destination = to
	j.goal = to.Position
	if to.Target == 0 && levelDistance(j.body.Position, to.Position) <= to.Within+2*j.body.Radius() {
		j.goal = s.Finder().Settle(WalkerOf(j.body), to.Position) // it may be there already, as from the same order before
	}
	j.body.Steer = geom.Vec3{}
	switch {
	case to.Target != 0 && !s.Exists(to.Target):
		j.outcome = destroyed
	case s.isThere(j):
		j.outcome = arrived
	default:
		s.setUnderWay(j)
		s.enqueue(j, urgent)
		s.scene.Wake(j.body)
	}
}

func (s *System) setUnderWay(j *journey) {
	j.outcome = underWay
	j.body.Guided = true
	j.index = len(s.underWay)
	s.underWay = append(s.underWay, j)
}

// Cancel ends a body's journey, if it is on one.
func (s *System) Cancel(b *motion.Body) {
	if b.Guided {
		s.end(s.journeys.Get(b.Entity), cancelled)
	}
}

// end stops a journey, and tells those who wait for it.
func (s *System) end(j *journey, how Outcome) {
	s.stop(j, how)
	s.tell(j.listeners(), how)
}

// stop gives a journey that is under way its outcome. It runs no script.
func (s *System) stop(j *journey, how Outcome) {
	if j.outcome != underWay {
		return
	}
	s.dequeue(j)
	last := len(s.underWay) - 1
	s.underWay[j.index] = s.underWay[last]
	s.underWay[j.index].index = j.index
	s.underWay[last] = nil
	s.underWay = s.underWay[:last]

	j.body.Guided = false
	*j = journey{Destination: j.Destination, body: j.body, outcome: how, waiters: j.waiters}
}

// setCorners gives a journey the way that is left.
func (j *journey) setCorners(behind geom.Vec3, corners []geom.Vec3) {
	j.behind = behind
	j.corners = corners
	j.length = 0
	for _, corner := range corners {
		j.length += levelDistance(behind, corner)
		behind = corner
	}
}

// Route returns what is left of a body's journey, if it is on one.
func (s *System) Route(b *motion.Body) (route def.Route, ok bool) {
	if !b.Guided {
		return route, false
	}
	j := s.journeys.Get(b.Entity)
	route = def.Route{Goal: j.goal, Corners: append([]geom.Vec3(nil), j.corners...), Blocked: j.cause.String()}
	if s.Exists(j.Target) {
		route.Goal = s.host.Place(j.Target)
	}
	return route, true
}
