package build

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Terrain is what is solid before anything is built.
type Terrain struct {
	// Ground is the height of the ground plane, unless NoGround is set.
	Ground   float64
	NoGround bool
	Boxes    []Box
}

// Box is a solid turned about Z. Size is its whole extent along each axis, and Yaw is in degrees.
type Box struct {
	Center, Size geom.Vec3
	Yaw          float64
}

// Site holds pieces. Make one with [NewSite]. One goroutine at a time may use it, even only to ask.
type Site struct {
	terrain      Terrain
	terrainBoxes []*piece
	extraBoxes   map[uint64][]*piece
	pieces       map[uint64]*piece
	// solids finds the pieces and the boxes of the terrain.
	solids grid[*piece]
	// vacant finds, for each type, the sockets that nothing fills.
	vacant map[string]*grid[*socket]
	// search numbers the calls of Remove. A piece with that number as its mark may be about to fall.
	search uint64
	// reheld is what Reheld returns.
	reheld []uint64
}

// piece is a piece, or with a zero ID a box of the terrain.
type piece struct {
	box
	id       uint64
	passable bool
	// standing is set if it needs nothing to hold it.
	standing  bool
	structure *Structure
	placement Placement
	// Its exact pose is relative to the first piece of its building, so that rounding does not add up.
	frame    *frame
	local    geom.Vec3
	localYaw float64

	// sockets are its own, and filled are those of other pieces that it occupies.
	sockets []*socket
	filled  []*socket
	// holders support it, and it supports held.
	holders, held []*piece
	mark          uint64

	_ [32]byte // rounds it up to whole cache lines, so that its box fills just one
}

// frame is the pose of the first piece of a building, which the pieces that are snapped to it share.
type frame struct {
	origin geom.Vec3
	yaw    float64
}

// The sides of the cubes of the grids, in centimetres.
const (
	solidCube  = 400
	socketCube = 700
)

// NewSite returns a site without pieces.
func NewSite(terrain Terrain) *Site {
	s := &Site{pieces: map[uint64]*piece{}, solids: grid[*piece]{side: solidCube}, vacant: map[string]*grid[*socket]{}}
	s.SetTerrain(terrain)
	return s
}

// SetTerrain replaces the terrain. No piece moves or falls.
func (s *Site) SetTerrain(terrain Terrain) {
	for _, old := range s.terrainBoxes {
		s.removeSolid(old)
	}
	s.terrain = terrain
	s.terrainBoxes = s.addTerrainBoxes(terrain.Boxes)
}

// SetExtraTerrain replaces the boxes that the terrain has under a key, beside its own. They outlast [Site.SetTerrain].
// No piece moves or falls.
func (s *Site) SetExtraTerrain(key uint64, boxes []Box) {
	for _, old := range s.extraBoxes[key] {
		s.removeSolid(old)
	}
	delete(s.extraBoxes, key)
	if len(boxes) == 0 {
		return
	}
	if s.extraBoxes == nil {
		s.extraBoxes = map[uint64][]*piece{}
	}
	s.extraBoxes[key] = s.addTerrainBoxes(boxes)
}

func (s *Site) addTerrainBoxes(boxes []Box) (added []*piece) {
	for _, b := range boxes {
		solid := &piece{box: newBox(b.Center, b.Size, b.Yaw)}
		added = append(added, solid)
		s.addSolid(solid)
	}
	return added
}

func (s *Site) addSolid(p *piece) {
	low, high := p.bounds(slack)
	s.solids.add(p, low, high, &p.box)
}

func (s *Site) removeSolid(p *piece) {
	low, high := p.bounds(slack)
	s.solids.remove(p, low, high)
}

// Len returns the number of pieces.
func (s *Site) Len() int { return len(s.pieces) }

// Add builds a piece and returns "", or returns the reason that [Site.Check] gives without a builder.
// It panics on an ID that is zero or in use.
func (s *Site) Add(id uint64, structure *Structure, at Placement) Reason {
	if id == 0 || s.pieces[id] != nil {
		panic("build: the ID of a piece is zero or in use")
	}
	s.reheld = s.reheld[:0]
	if reason := s.Check(structure, at, nil); reason != "" {
		return reason
	}

	position, yaw := at.Pose()
	p := &piece{box: newBox(position, structure.Size, yaw), id: id, structure: structure, placement: at, standing: structure.Anchor}
	if snapped := s.socketAt(at.Host, at.Socket); snapped != nil {
		p.frame = snapped.host.frame
		p.local, p.localYaw = snapped.host.localPose(snapped.Socket)
	} else {
		// A free piece starts a building of its own. If it rests on nothing, then it is one that floats.
		p.frame = &frame{origin: position, yaw: yaw}
		grounded, under := s.footing(&p.box)
		p.standing = p.standing || grounded || len(under) == 0
		for _, holder := range under {
			s.hold(holder, p)
		}
	}
	s.insert(p)
	return ""
}

// insert makes a piece a part of the site.
func (s *Site) insert(p *piece) {
	s.pieces[p.id] = p
	s.addSolid(p)
	s.connect(p)
}

// hold notes that one piece supports another.
func (s *Site) hold(holder, p *piece) {
	if !slices.Contains(p.holders, holder) {
		p.holders = append(p.holders, holder)
		holder.held = append(holder.held, p)
		s.reheld = append(s.reheld, p.id)
	}
}

// Reheld lists the pieces that gained or lost a holder in the last Add, Remove or Redefine, for a caller that keeps
// what [Site.Piece] says. A piece may be listed twice, or have fallen. The list is valid until the next of those calls.
func (s *Site) Reheld() []uint64 { return s.reheld }

// SetPassable lets rays through a piece, as through an open door, or stops them again. It ignores an unknown ID.
func (s *Site) SetPassable(id uint64, passable bool) {
	if p := s.pieces[id]; p != nil {
		p.passable = passable
	}
}

// Redefine gives the pieces of some structures other ones: changes maps each old structure to its new one. Nothing
// moves or falls: a piece stays held by what held it. It returns, sorted, the pieces that now overlap something or
// have lost their socket or footing.
func (s *Site) Redefine(changes map[*Structure]*Structure) (misfits []uint64) {
	s.reheld = s.reheld[:0]
	var changed, affected []*piece
	for _, id := range slices.Sorted(maps.Keys(s.pieces)) {
		p := s.pieces[id]
		if changes[p.structure] != nil {
			changed = append(changed, p)
			affected = append(affected, p)
			affected = append(affected, p.held...)
		}
	}

	for _, p := range changed {
		s.setStructure(p, changes[p.structure])
	}

	for _, p := range affected {
		if s.overlaps(&p.box, p.frame, p) || !s.hasPlace(p) {
			misfits = append(misfits, p.id)
		}
	}
	slices.Sort(misfits)
	return slices.Compact(misfits)
}

// setStructure gives a piece the box and the sockets of another structure.
func (s *Site) setStructure(p *piece, structure *Structure) {
	freed := s.disconnect(p)
	s.removeSolid(p)

	_, yaw := p.placement.Pose()
	p.structure = structure
	p.box = newBox(p.center, structure.Size, yaw)
	p.standing = p.standing || structure.Anchor

	s.addSolid(p)
	for _, socket := range freed {
		s.offer(socket)
	}
	s.connect(p)
}

// hasPlace reports whether a piece still has a socket or a footing, or needs neither.
func (s *Site) hasPlace(p *piece) bool {
	grounded, under := s.footing(&p.box)
	if len(p.filled) > 0 || p.structure.Floating || grounded {
		return true
	}
	if p.placement.Host == 0 {
		return len(under) > 0
	}
	return p.structure.Anchor // A snapped anchor may outlast its host.
}
