// Package build places building pieces: it snaps them to sockets, checks that they fit, and works out
// what falls when one goes.
//
// Describe kinds of piece as [Structure]s, and keep the pieces in a [Site]. [Site.Aim] turns a ray into a
// [Placement], which can be sent as a few bytes; [Site.Check] judges one, and [Site.Add] builds it.
//
// Units are centimetres and degrees, and Z is up. A piece's position is the centre of its box, and it turns only about Z.
// The same calls give the same results on every CPU.
package build

import (
	"strings"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Structure is a kind of piece. It must not change once a site has it: see [Site.Redefine].
type Structure struct {
	// Type says which sockets it snaps to.
	Type string
	// Size is the whole extent of its box along each axis.
	Size geom.Vec3
	// FreePlacement lets it go where there is no socket: on a surface, or anywhere if it is Floating.
	FreePlacement, Floating bool
	// Anchor makes it need no support, wherever it is.
	Anchor bool
	// Sockets must have different names.
	Sockets []Socket
}

// Socket is a place on a piece for another of some type. Its pose, relative to its host, is that of the
// piece that snaps there.
type Socket struct {
	Name, Type string
	Position   geom.Vec3
	Yaw        float64
}

// SocketType returns the type that a socket's name gives: the longest of the types that the name starts
// with, followed by nothing, a digit or an underscore.
func SocketType(name string, types []string) (found string, ok bool) {
	for _, t := range types {
		rest, starts := strings.CutPrefix(name, t)
		endsWord := rest == "" || rest[0] == '_' || rest[0] >= '0' && rest[0] <= '9'
		if starts && endsWord && len(t) > len(found) {
			found = t
		}
	}
	return found, found != ""
}

// Reason is why a placement is refused. The empty reason is none.
type Reason string

// The reasons. Of the last six, the first that applies is given.
const (
	// Malformed is a placement that is no pose at all, or that has only one of Host and Socket.
	Malformed Reason = "malformed"
	// Stale is a placement that is not where its socket is.
	Stale Reason = "stale"
	// NeedsSocket is a free placement of a structure that allows none, or a socket or a host that does not exist.
	NeedsSocket Reason = "needs_socket"
	// WrongType is a socket for another type of structure.
	WrongType Reason = "wrong_type"
	// Occupied is a socket that a piece already fills.
	Occupied Reason = "occupied"
	// Overlap is a placement with another piece, or a box of the terrain, in the way.
	Overlap Reason = "overlap"
	// Unsupported is a free placement that rests on nothing, of a structure that does not float.
	Unsupported Reason = "unsupported"
	// OutOfRange is a placement that the builder cannot reach or cannot see.
	OutOfRange Reason = "out_of_range"
)

// Limits on a site.
const (
	// MaxCoordinate bounds each coordinate of a piece.
	MaxCoordinate = 1e9
	// MaxRange bounds a builder's range. A longer one is cut to it.
	MaxRange = 100_000
)
