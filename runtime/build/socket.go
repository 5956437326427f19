package build

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// socket is a [Socket] of one piece.
type socket struct {
	// position, sin and cos are the pose of its placement, worked out for the tracer.
	position geom.Vec3
	sin, cos float64
	*Socket
	host      *piece
	placement Placement
	// occupant is nil while it is vacant.
	occupant *piece
}

// SocketState is a socket as it stands in a site.
type SocketState struct {
	Type string
	// Placement snaps a piece there, and names the socket.
	Placement Placement
	// Occupant is the ID of the piece that fills it, or zero if it is vacant.
	Occupant uint64
}

// Sockets describes the sockets of a piece, in the order of its structure. It leaves out any that lie beyond
// MaxCoordinate, and returns nil for an unknown ID.
func (s *Site) Sockets(id uint64) (list []SocketState) {
	p := s.pieces[id]
	if p == nil {
		return nil
	}
	for _, own := range p.sockets {
		state := SocketState{Type: own.Type, Placement: own.placement}
		if own.occupant != nil {
			state.Occupant = own.occupant.id
		}
		list = append(list, state)
	}
	return list
}

// socketAt returns the socket with a name on a piece, or nil.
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

// connect makes a piece occupy the vacant sockets where it is, and gives it sockets of its own.
func (s *Site) connect(p *piece) {
	if vacant := s.vacant[p.structure.Type]; vacant != nil {
		for _, found := range socketsAt(vacant, p.center) {
			vacant.remove(found, found.position, found.position)
			s.fill(found, p)
		}
	}
	for i := range p.structure.Sockets {
		if own := p.newSocket(&p.structure.Sockets[i]); own != nil {
			p.sockets = append(p.sockets, own)
			s.offer(own)
		}
	}
}

// socketsAt returns the sockets of a grid that are within tolerance of a point.
func socketsAt(sockets *grid[*socket], point geom.Vec3) (here []*socket) {
	margin := geom.Vec3{X: tolerance, Y: tolerance, Z: tolerance}
	sockets.near(point.Sub(margin), point.Add(margin), func(list []*socket) {
		for _, candidate := range list {
			if candidate.position.Sub(point).Length() <= tolerance {
				here = append(here, candidate)
			}
		}
	})
	return here
}

// newSocket works out where a socket of the piece's structure lies. It returns nil if that is beyond MaxCoordinate.
func (p *piece) newSocket(of *Socket) *socket {
	local, localYaw := p.localPose(of)
	at, ok := Round(p.frame.origin.Add(local.Rotate(p.frame.yaw, 0)), p.frame.yaw+localYaw)
	if !ok {
		return nil
	}
	at.Host = p.id
	at.Socket = of.Name

	position, yaw := at.Pose()
	sin, cos := geom.SinCosDegrees(yaw)
	return &socket{position: position, sin: sin, cos: cos, Socket: of, host: p, placement: at}
}

// localPose returns the pose of one of the piece's sockets, in the frame of its building.
func (p *piece) localPose(socket *Socket) (position geom.Vec3, yaw float64) {
	return p.local.Add(socket.Position.Rotate(p.localYaw, 0)), math.Mod(p.localYaw+socket.Yaw, 360)
}

// offer gives a socket to the oldest piece of its type that is there, or else lists it as vacant.
func (s *Site) offer(free *socket) {
	var oldest *piece
	margin := geom.Vec3{X: tolerance, Y: tolerance, Z: tolerance}
	s.solids.near(free.position.Sub(margin), free.position.Add(margin), func(list []*piece) {
		for _, p := range list {
			if free.fits(p) && (oldest == nil || p.id < oldest.id) {
				oldest = p
			}
		}
	})
	if oldest != nil {
		s.fill(free, oldest)
		return
	}

	if s.vacant[free.Type] == nil {
		s.vacant[free.Type] = &grid[*socket]{side: socketCube}
	}
	s.vacant[free.Type].add(free, free.position, free.position, nil)
}

// fits reports whether a solid is a piece of the socket's type, other than its host, that lies in it.
func (k *socket) fits(p *piece) bool {
	return p.id != 0 && p != k.host && p.structure.Type == k.Type && p.center.Sub(k.position).Length() <= tolerance
}

// fill makes a piece a socket's occupant, which the host then supports.
func (s *Site) fill(k *socket, p *piece) {
	k.occupant = p
	p.filled = append(p.filled, k)
	s.hold(k.host, p)
}

// disconnect drops a piece's sockets, and returns those that it occupied. The caller must offer them again.
func (s *Site) disconnect(p *piece) (freed []*socket) {
	for _, own := range p.sockets {
		if own.occupant != nil {
			own.occupant.filled = without(own.occupant.filled, own)
		} else {
			s.vacant[own.Type].remove(own, own.position, own.position)
		}
	}
	p.sockets = nil

	freed = p.filled
	p.filled = nil
	for _, occupied := range freed {
		occupied.occupant = nil
	}
	return freed
}
