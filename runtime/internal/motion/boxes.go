package motion

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// The limits on boxes.
const (
	// MostSteps bounds the steps of one box.
	MostSteps = 100
	// mostAddedSolids bounds the boxes that are added in play, of which each step counts as one.
	mostAddedSolids = 100_000
)

// addedBoxes holds the boxes that were added in play.
type addedBoxes struct {
	// list is oldest first.
	list []*addedBox
	// ranks holds, by ID among the obstacles, the place of each solid in the order of list, counted from 1 and with gaps.
	// It settles ties between rays, which the IDs cannot, since they differ after a load. Other IDs have zero.
	ranks []uint64
	// solids counts those of all the boxes, and solidsOf those of each feature.
	solids   int
	solidsOf map[string]int
	// revision counts the changes to list.
	revision uint64
}

type addedBox struct {
	def.AddedBox
	// ids are those of its solids among the obstacles.
	ids []uint32
}

// bytes estimates the memory that a box takes. The building site lists a solid in each cube that it touches, up to a limit.
func (box *addedBox) bytes() int64 {
	const (
		solidBytes, cubeBytes = 500, 100
		cubeSide, mostCubes   = 400, 512
	)
	cubes := func(length float64) float64 { return math.Ceil(length / cubeSide) }
	touched := cubes(box.Size.X/float64(len(box.ids))) * cubes(box.Size.Y) * cubes(box.Size.Z)
	return int64(len(box.ids)) * (solidBytes + cubeBytes*int64(min(touched, mostCubes)))
}

// Solids returns what some boxes of a map are made of: each itself, or else its steps.
func Solids(boxes ...def.Box) []space.Box {
	solids := make([]space.Box, 0, len(boxes))
	for i := range boxes {
		b := &boxes[i]
		if b.Steps <= 1 {
			solids = append(solids, wholeOf(b))
			continue
		}
		for step := range b.Steps {
			solids = append(solids, stepOf(wholeOf(b), step, b.Steps))
		}
	}
	return solids
}

func wholeOf(b *def.Box) space.Box {
	return space.Box{Center: b.Position, Half: b.Size.Scale(0.5), Yaw: b.Yaw}
}

// CheckBox returns the fault of a box that cannot be added, or nil.
func (s *Scene) CheckBox(b *def.Box) error {
	switch {
	case clamp(b.Position) != b.Position || clamp(b.Size) != b.Size || !geom.IsFinite(b.Yaw):
		return &def.Fault{
			Message: "a box has a position, size or yaw that is out of range",
			Hint:    fmt.Sprintf("each must be finite, and each coordinate within ±%v", Farthest),
		}
	case min(b.Size.X, b.Size.Y, b.Size.Z) <= 0:
		return &def.Fault{
			Message: fmt.Sprintf("a box cannot have the size (%v, %v, %v)", b.Size.X, b.Size.Y, b.Size.Z),
			Hint:    "give more than zero along each axis",
		}
	case b.Steps < 0 || b.Steps > MostSteps:
		return &def.Fault{Message: fmt.Sprintf("a box cannot have %d steps", b.Steps), Hint: fmt.Sprintf("give 1 to %d", MostSteps)}
	case s.added.solids+max(1, b.Steps) > mostAddedSolids:
		return &def.Fault{
			Message: fmt.Sprintf("a world holds at most %d added boxes, of which each step counts as one", mostAddedSolids),
			Hint:    "remove those that are no longer needed, or join neighbours into one",
		}
	}
	return nil
}

// AddBox adds a box that has passed CheckBox, and whose handle is newer than those of all the others.
func (s *Scene) AddBox(added def.AddedBox) {
	box := &addedBox{AddedBox: added}
	s.added.list = append(s.added.list, box)
	solids := s.enterBox(box)
	s.added.count(box.Feature, len(solids))
	s.host.BoxChanged(box.Handle, solids)
	s.wakeWalkersAt(wholeOf(&box.Box))
}

// enterBox makes obstacles of a box's solids, and returns those.
func (s *Scene) enterBox(box *addedBox) []space.Box {
	solids := Solids(box.Box)
	box.ids = make([]uint32, len(solids))
	for step, solid := range solids {
		id := s.obstacles.takeID()
		s.obstacles.level.Set(id, solid)
		box.ids[step] = id

		if missing := int(id) + 1 - len(s.added.ranks); missing > 0 {
			s.added.ranks = append(s.added.ranks, make([]uint64, missing)...)
		}
		s.added.ranks[id] = uint64(box.Handle)*MostSteps + uint64(step)
	}
	return solids
}

// count notes that a feature has gained or lost some solids.
func (a *addedBoxes) count(feature string, change int) {
	if a.solidsOf == nil {
		a.solidsOf = map[string]int{}
	}
	a.solidsOf[feature] += change
	a.solids += change
	a.revision++
}

// find returns where in the list a box is, and whether it is there.
func (a *addedBoxes) find(h def.BoxHandle) (int, bool) {
	return slices.BinarySearchFunc(a.list, h, func(box *addedBox, h def.BoxHandle) int { return cmp.Compare(box.Handle, h) })
}

// HasBox reports whether an added box is still there.
func (s *Scene) HasBox(h def.BoxHandle) bool {
	_, found := s.added.find(h)
	return found
}

// RemoveBox removes an added box, and reports whether it was there.
func (s *Scene) RemoveBox(h def.BoxHandle) bool {
	i, found := s.added.find(h)
	if found {
		s.Work.Add(work.Scan(len(s.added.list)-i) / 8) // closing the gap is one move of memory
		s.releaseBox(s.added.list[i])
		s.added.list = slices.Delete(s.added.list, i, i+1)
	}
	return found
}

// removeBoxesOf removes the boxes that a feature added.
func (s *Scene) removeBoxesOf(feature string) {
	if s.added.solidsOf[feature] == 0 {
		return
	}
	isOwned := func(box *addedBox) bool { return box.Feature == feature }
	for _, box := range s.added.list {
		if isOwned(box) {
			s.releaseBox(box)
		}
	}
	s.added.list = slices.DeleteFunc(s.added.list, isOwned)
}

// releaseBox undoes AddBox, but leaves the box in the list.
func (s *Scene) releaseBox(box *addedBox) {
	for _, id := range box.ids {
		s.obstacles.removeBox(id)
		s.added.ranks[id] = 0
	}
	s.added.count(box.Feature, -len(box.ids))
	s.host.BoxChanged(box.Handle, nil)
	s.wakeWalkersAt(wholeOf(&box.Box))
}

// wakeWalkersAt wakes the characters that may touch a box.
func (s *Scene) wakeWalkersAt(box space.Box) {
	// A walker is a cylinder, which reaches beyond its own box if that is oblong.
	const widestBulge = 500
	s.updateIndex()
	s.found = s.index.Near(box.Center, box.Half.Length()+widestBulge, s.found[:0])
	s.Work.Add(work.Scan(len(s.found)))
	for _, slot := range s.found {
		b := s.bodies[slot]
		if own := b.Box(); b.Walk != nil && box.Distance(own.Center) <= own.Half.Length()+1 {
			s.Wake(b)
		}
	}
}

// Boxes returns the added boxes, oldest first.
func (s *Scene) Boxes() []def.AddedBox {
	return saved.Map(s.added.list, func(box *addedBox) def.AddedBox { return box.AddedBox })
}

// BoxRevision returns a number that changes whenever the result of Boxes does.
func (s *Scene) BoxRevision() uint64 { return s.added.revision }

// traceAdded returns the first added box that a ray meets.
func (s *Scene) traceAdded(origin, direction geom.Vec3, reach float64, tip space.Tip) (def.Hit, bool) {
	ranks := s.added.ranks
	isAdded := func(id uint32) bool { return int(id) < len(ranks) && ranks[id] != 0 }
	older := func(a, b uint32) bool { return ranks[a] < ranks[b] }
	first, met := s.obstacles.level.RayToBoxes(origin, direction, reach, tip, isAdded, older)
	return def.Hit{Distance: first.Distance, Normal: first.Normal}, met
}
