package build

import (
	"cmp"
	"maps"
	"math"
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

// Box is a solid turned about Z.
type Box struct {
	Center, Size geom.Vec3
	Yaw          float64
}

// Site holds pieces. One goroutine at a time may use it.
type Site struct {
	terrain Terrain
	rocks   []*piece // the terrain's boxes
	pieces  map[uint64]*piece
	solids  grid[*piece]
	vacant  map[string]*grid[*socket] // by type
	search  uint64                    // marks the pieces of the current search
}

// piece is a piece, or with a zero ID a box of the terrain.
type piece struct {
	box
	id        uint64
	passable  bool
	standing  bool
	structure *Structure
	placement Placement
	// Its exact pose is relative to the first piece of its building, so that rounding does not add up.
	frame    *frame
	local    geom.Vec3
	localYaw float64

	sockets       []*socket
	filled        []*socket // the sockets that it occupies
	holders, held []*piece
	mark          uint64

	_ [32]byte // rounds it up to whole cache lines, so that its box fills just one
}

type frame struct {
	origin geom.Vec3
	yaw    float64
}

type socket struct {
	position geom.Vec3
	sin, cos float64
	*Socket
	host      *piece
	placement Placement
	occupant  *piece
}

const solidCell, socketCell = 400, 700

// NewSite returns a site without pieces.
func NewSite(terrain Terrain) *Site {
	s := &Site{pieces: map[uint64]*piece{}, solids: grid[*piece]{side: solidCell}, vacant: map[string]*grid[*socket]{}}
	s.SetTerrain(terrain)
	return s
}

// SetTerrain replaces the terrain. No piece moves or falls.
func (s *Site) SetTerrain(terrain Terrain) {
	for _, rock := range s.rocks {
		s.unlist(rock)
	}
	s.terrain, s.rocks = terrain, nil
	for _, b := range terrain.Boxes {
		rock := &piece{box: newBox(b.Center, b.Size, b.Yaw)}
		s.rocks = append(s.rocks, rock)
		s.list(rock)
	}
}

func (s *Site) list(p *piece) {
	low, high := p.bounds(slack)
	s.solids.add(p, low, high, &p.box)
}

func (s *Site) unlist(p *piece) {
	low, high := p.bounds(slack)
	s.solids.remove(p, low, high)
}

// Len returns the number of pieces.
func (s *Site) Len() int { return len(s.pieces) }

// Add builds a piece under an ID, which must not be zero or in use, unless Check refuses it for no builder.
func (s *Site) Add(id uint64, structure *Structure, at Placement) Reason {
	if id == 0 || s.pieces[id] != nil {
		panic("build: the ID of a piece is zero or in use")
	}
	if reason := s.Check(structure, at, nil); reason != "" {
		return reason
	}
	position, yaw := at.Pose()
	p := &piece{box: newBox(position, structure.Size, yaw), id: id, structure: structure, placement: at, standing: structure.Anchor}
	if snapped := s.socketAt(at.Host, at.Socket); snapped != nil {
		p.frame = snapped.host.frame
		p.local, p.localYaw = snapped.host.localPose(snapped.Socket)
	} else {
		grounded, under := s.footing(&p.box)
		p.frame, p.standing = &frame{position, yaw}, p.standing || grounded || len(under) == 0
		for _, holder := range under {
			hold(holder, p)
		}
	}
	s.pieces[id] = p
	s.list(p)
	s.connect(p)
	return ""
}

func (p *piece) localPose(socket *Socket) (geom.Vec3, float64) {
	return p.local.Add(socket.Position.Rotate(p.localYaw, 0)), math.Mod(p.localYaw+socket.Yaw, 360)
}

func hold(holder, p *piece) {
	if !slices.Contains(p.holders, holder) {
		p.holders, holder.held = append(p.holders, holder), append(holder.held, p)
	}
}

// connect makes a piece occupy the vacant sockets where it is, and gives it sockets of its own.
func (s *Site) connect(p *piece) {
	if vacant := s.vacant[p.structure.Type]; vacant != nil {
		var here []*socket
		margin := geom.Vec3{X: tolerance, Y: tolerance, Z: tolerance}
		vacant.near(p.center.Sub(margin), p.center.Add(margin), func(list []*socket) {
			for _, v := range list {
				if v.position.Sub(p.center).Length() <= tolerance {
					here = append(here, v)
				}
			}
		})
		for _, found := range here {
			vacant.remove(found, found.position, found.position)
			found.fill(p)
		}
	}
	for i := range p.structure.Sockets {
		local, localYaw := p.localPose(&p.structure.Sockets[i])
		at, ok := Round(p.frame.origin.Add(local.Rotate(p.frame.yaw, 0)), p.frame.yaw+localYaw)
		if !ok {
			continue
		}
		made := &socket{Socket: &p.structure.Sockets[i], host: p, placement: at}
		made.placement.Host, made.placement.Socket = p.id, made.Name
		position, yaw := at.Pose()
		made.position, p.sockets = position, append(p.sockets, made)
		made.sin, made.cos = geom.SinCosDegrees(yaw)
		s.offer(made)
	}
}

// offer gives a socket to the oldest piece of its type that is there, or else lists it as vacant.
func (s *Site) offer(free *socket) {
	var oldest *piece
	margin := geom.Vec3{X: tolerance, Y: tolerance, Z: tolerance}
	s.solids.near(free.position.Sub(margin), free.position.Add(margin), func(list []*piece) {
		for _, p := range list {
			fits := p.id != 0 && p != free.host && p.structure.Type == free.Type && p.center.Sub(free.position).Length() <= tolerance
			if fits && (oldest == nil || p.id < oldest.id) {
				oldest = p
			}
		}
	})
	if oldest != nil {
		free.fill(oldest)
		return
	}
	if s.vacant[free.Type] == nil {
		s.vacant[free.Type] = &grid[*socket]{side: socketCell}
	}
	s.vacant[free.Type].add(free, free.position, free.position, nil)
}

func (k *socket) fill(p *piece) {
	k.occupant, p.filled = p, append(p.filled, k)
	hold(k.host, p)
}

// disconnect drops a piece's sockets, and returns those that it occupied, which are in no list.
func (s *Site) disconnect(p *piece) (freed []*socket) {
	for _, own := range p.sockets {
		if own.occupant != nil {
			own.occupant.filled = without(own.occupant.filled, own)
		} else {
			s.vacant[own.Type].remove(own, own.position, own.position)
		}
	}
	for _, occupied := range p.filled {
		occupied.occupant = nil
	}
	freed, p.sockets, p.filled = p.filled, nil, nil
	return freed
}

func (s *Site) socketAt(host uint64, name string) *socket {
	if p := s.pieces[host]; p != nil {
		for _, own := range p.sockets {
			if own.Name == name {
				return own
			}
		}
	}
	return nil
}

// SocketState is a socket as it stands in a site.
type SocketState struct {
	Type string
	// Placement snaps a piece there, and names the socket.
	Placement Placement
	// Occupant is zero if it is vacant.
	Occupant uint64
}

// Sockets describes the sockets of a piece, in the order of its structure.
func (s *Site) Sockets(id uint64) (list []SocketState) {
	for _, own := range cmp.Or(s.pieces[id], &piece{}).sockets {
		list = append(list, SocketState{own.Type, own.placement, cmp.Or(own.occupant, &piece{}).id})
	}
	return list
}

// SetPassable lets rays through a piece, as through an open door, or stops them again.
func (s *Site) SetPassable(id uint64, passable bool) {
	if p := s.pieces[id]; p != nil {
		p.passable = passable
	}
}

// Redefine gives the pieces of some structures other ones. Nothing moves or falls: a piece stays held by
// what held it. It returns, sorted, the pieces that now overlap something or have lost their socket or footing.
func (s *Site) Redefine(changes map[*Structure]*Structure) (misfits []uint64) {
	var changed, affected []*piece
	for _, id := range slices.Sorted(maps.Keys(s.pieces)) {
		if p := s.pieces[id]; changes[p.structure] != nil {
			changed, affected = append(changed, p), append(append(affected, p), p.held...)
		}
	}
	for _, p := range changed {
		_, yaw := p.placement.Pose()
		freed := s.disconnect(p)
		s.unlist(p)
		p.structure = changes[p.structure]
		p.box, p.standing = newBox(p.center, p.structure.Size, yaw), p.standing || p.structure.Anchor
		s.list(p)
		for _, socket := range freed {
			s.offer(socket)
		}
		s.connect(p)
	}
	for _, p := range affected {
		grounded, under := s.footing(&p.box)
		placed := len(p.filled) > 0 || p.structure.Floating || grounded || len(under) > 0 && p.placement.Host == 0
		if s.overlaps(&p.box, p.frame, p) || !placed && (!p.structure.Anchor || p.placement.Host == 0) {
			misfits = append(misfits, p.id)
		}
	}
	slices.Sort(misfits)
	return slices.Compact(misfits)
}
