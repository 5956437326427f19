package motion

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// Bodies that push keep apart in two ways. One that walks holds back from going deep into another, so that a crowd
// cannot crush itself. And those that overlap part, each in its own turn, which is also how one shoves another aside.
const (
	// give is how far a body walks into another.
	give = 8
	// skin is how much further than touching they part, so that parting comes to an end.
	skin = 1
	// partingSpeed is the most at which they do, in centimetres a second.
	partingSpeed = 600
	// stillness is the least move of parting. One that would be less is wedged, and sleeps.
	stillness = 0.01
	// sidestep is the share of what a guided body would walk into another that it walks round it.
	sidestep = 0.8
)

// Spacing returns how near two bodies can be sure to come to each other, which is zero unless both push.
func Spacing(a, b *Body) float64 {
	if a == b || !a.pushes || !b.pushes {
		return 0
	}
	return a.pushRadius() + b.pushRadius() + 2*skin
}

// Touching returns the bodies that push, and that one which does is up against. The list is valid until a body moves.
func (s *Scene) Touching(b *Body) []*Body { return s.crowd.near(b, give) }

// bearing returns the level direction from one body to another, and the gap between them, which is negative if they overlap.
func bearing(from, to *Body) (direction geom.Vec3, gap float64) {
	offset := geom.Vec3{X: to.Position.X - from.Position.X, Y: to.Position.Y - from.Position.Y}
	distance := offset.Length()
	gap = distance - from.pushRadius() - to.pushRadius()
	if distance > stillness {
		return offset.Scale(1 / distance), gap
	}

	// Two in one place part along a line of their own. Steps of the golden angle spread those of a heap evenly.
	const goldenAngle, turns = 137.5, 1 << 20
	direction = geom.Direction(float64(goldenAngle*float64((from.Entity.ID()+to.Entity.ID())%turns)), 0)
	if from.Entity > to.Entity {
		direction = direction.Scale(-1)
	}
	return direction, gap
}

// holdBack shortens a body's move so that it goes into none of some others by more than they give. A guided one also
// steps round the first that is in its way, to the side that it is already on, and head on always to the same.
func holdBack(b *Body, move geom.Vec3, others []*Body) geom.Vec3 {
	stride := move.Length()
	mayDodge := b.Guided
	// Sliding off one may lead into another, so it takes two rounds.
	for range 2 {
		for _, other := range others {
			toward, gap := bearing(b, other)
			inward := move.Dot(toward)
			if inward <= max(0, gap) {
				continue
			}
			move = move.Sub(toward.Scale(max(0, inward-max(0, gap+give))))
			if mayDodge {
				mayDodge = false
				move = move.Add(aside(toward, move).Scale(float64(sidestep * (inward - max(0, gap)))))
			}
		}
	}
	if length := move.Length(); length > stride {
		move = move.Scale(stride / length)
	}
	return move
}

// freeShare returns the share of a move that takes a body into none of some others by more than they give.
func freeShare(b *Body, move geom.Vec3, others []*Body) float64 {
	share := 1.0
	for _, other := range others {
		toward, gap := bearing(b, other)
		room := max(0, gap+give)
		if inward := move.Dot(toward); inward > room+skin {
			share = min(share, room/inward)
		}
	}
	return share
}

// aside returns the level direction across another that a move leans to.
func aside(direction, move geom.Vec3) geom.Vec3 {
	const headOn = 1e-6
	across := geom.Vec3{X: -direction.Y, Y: direction.X}
	if across.Dot(move) < -headOn {
		return across.Scale(-1)
	}
	return across
}

// yieldsTo reports whether another body pushes this one at the first touch. Of two with goals the older has the right
// of way, or they could hold each other off for ever.
func (s *Scene) yieldsTo(b, other *Body) bool {
	return other.Entity < b.Entity || !s.isOnItsWay(b) || !s.isOnItsWay(other)
}

// heeded returns those near a body that it keeps out of. It uses up the list.
func (s *Scene) heeded(b *Body, near []*Body) []*Body {
	squeezes := func(who *Body) bool { return who.Guided && s.Guide.IsSqueezing(who) && s.isOnItsWay(who) }
	if len(near) == 0 || squeezes(b) {
		return nil
	}
	return slices.DeleteFunc(near, squeezes)
}

// HasRightOfWay reports whether a body is the oldest with a goal among those that it touches.
func (s *Scene) HasRightOfWay(b *Body) bool {
	return !slices.ContainsFunc(s.Touching(b), func(other *Body) bool { return other.Entity < b.Entity && s.isOnItsWay(other) })
}

func (s *Scene) isOnItsWay(b *Body) bool {
	return b.Guided && s.Guide.IsLeading(b) && !s.host.IsStopped(b)
}

// depthIn returns the direction of another body, and how far this one should move out of it. That is zero or less if
// it need not.
func (s *Scene) depthIn(b, other *Body) (toward geom.Vec3, depth float64) {
	toward, gap := bearing(b, other)
	depth = skin - gap
	if depth > 0 && !s.yieldsTo(b, other) {
		depth -= skin + give
	}
	return toward, depth
}

// strain measures how deep a body is in some others.
func (s *Scene) strain(b *Body, others []*Body) (sum float64) {
	for _, other := range others {
		if _, depth := s.depthIn(b, other); depth > 0 {
			sum += float64(depth * depth)
		}
	}
	return sum
}

// partingMove returns the move that takes a body out of some others, or toward the middle between them.
func (s *Scene) partingMove(b *Body, others []*Body, longest float64) geom.Vec3 {
	var push geom.Vec3
	var directions [mostContacts]geom.Vec3
	for i, other := range others {
		if toward, depth := s.depthIn(b, other); depth > 0 {
			directions[i] = toward
			push = push.Sub(toward.Scale(depth))
		}
	}
	if push.Length() < stillness {
		return geom.Vec3{}
	}

	// A body goes half of the way, since the other goes too. Among several it goes no further than to where their pushes
	// balance, which is what keeps it from swinging to and fro.
	stiffness := 0.0
	heading := push.Normalized()
	for _, toward := range directions[:len(others)] {
		stiffness += float64(heading.Dot(toward) * heading.Dot(toward))
	}
	return heading.Scale(min(push.Length()/max(2, stiffness), longest))
}

// part moves a body out of the others that it overlaps, but into no wall and off no ledge. It reports whether it did.
func (s *Scene) part(b *Body, gait space.Gait, others []*Body, dt float64) (moved bool) {
	move := s.partingMove(b, others, float64(partingSpeed*dt))
	if move == (geom.Vec3{}) {
		return false
	}
	// It has had its fall for this tick.
	gait.Gravity = 0
	walker := space.Walker{Position: b.Position, Velocity: move}
	s.obstacles.level.Move(&walker, gait, 1)
	if b.Grounded && !walker.Grounded || walker.Position.Sub(b.Position).Length() < stillness {
		return false
	}

	// A wall may have turned the move. If each one must lessen the strain, a jam can neither go in circles nor creep.
	const leastRelief = 2e-4
	start, before := b.Position, s.strain(b, others)
	b.Position = clamp(walker.Position)
	if s.strain(b, others) > float64(before*(1-leastRelief)) {
		b.Position = start
		return false
	}
	return true
}

// wakeNeighbours wakes those that a body touches, which may have to make room, or may have more.
func (s *Scene) wakeNeighbours(b *Body) {
	if !b.pushes {
		return
	}
	for _, other := range s.crowd.near(b, skin) {
		s.Wake(other)
	}
}

// wakeTouched is wakeNeighbours for a body that has walked, with those that were near it at the start.
func (s *Scene) wakeTouched(b *Body, start geom.Vec3, near []*Body) {
	if !b.pushes {
		return
	}
	for _, other := range near {
		s.Wake(other)
	}
	if b.Position.Sub(start).Length() > 2*lookout-skin || b.Guided && s.Guide.IsSqueezing(b) {
		s.wakeNeighbours(b)
	}
}

// setPushes takes a body into the crowd or out of it.
func (s *Scene) setPushes(b *Body, pushes bool) {
	if pushes == b.pushes {
		return
	}
	s.wakeNeighbours(b)
	b.pushes = pushes
	if !pushes {
		s.crowd.remove(b)
		return
	}
	s.crowd.file(b)
	s.Wake(b)
	s.wakeNeighbours(b)
}
