package api

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// placementValue returns a table that world:place takes.
func (s *Script) placementValue(o *def.BuildOrder) *lua.LTable {
	position, yaw := o.Pose()
	bytes, _ := o.MarshalBinary() // it never fails
	t := s.Host.Bridge.Record(
		"position", position, "yaw", yaw, "host", s.Host.World.Entity(o.Host), "socket", o.Socket,
		"bytes", string(bytes), "builder", o.Builder,
	)
	if o.Range != nil {
		t.RawSetString("range", lua.LNumber(*o.Range))
	}
	return t
}

// holdsNonFinite reports whether an argument is a table with an infinity or a NaN, alone or in a vector.
func (c Call) holdsNonFinite(i int) bool {
	t, isTable := c.Arg(i).(*lua.LTable)
	if !isTable {
		return false
	}
	for _, v := range value.Pairs(c.L, t) {
		vector, _ := value.VectorOf(v)
		x, _ := v.(lua.LNumber)
		if !vector.IsFinite() || !geom.IsFinite(float64(x)) {
			return true
		}
	}
	return false
}

// buildOrder reads a placement: a position, a socket of a host, or the bytes that a client sent.
// It reports false if the placement is malformed.
func (c Call) buildOrder(i int) (o def.BuildOrder, ok bool) {
	// A client may have sent any number, so one that is not finite is refused and is no mistake of the script's.
	if c.holdsNonFinite(i) {
		return o, false
	}

	n := c.read(i, kinds.Placement)
	o = def.BuildOrder{
		Builder: schema.As[def.Entity](n.Get("builder")),
		Range:   n.Optional("range"),
		Owner:   schema.As[def.Entity](n.Get("owner")),
	}
	host := schema.As[def.Entity](n.Get("host"))
	socket := n.Text("socket")

	switch {
	case n.Get("position") != nil:
		yaw := n.Number("yaw")
		if n.Get("yaw") == nil && host != 0 && socket != "" {
			_, yaw = c.snap(host, socket).Pose()
		}
		o.Placement, ok = build.Round(n.Vector("position"), yaw)
		o.Host = host.ID()
		o.Socket = socket
		if host == 0 && socket != "" && n.Get("bytes") != nil {
			// The host is gone, and only the bytes still name it.
			ok = o.UnmarshalBinary([]byte(n.Text("bytes"))) == nil
		}
	case host != 0 && socket != "":
		o.Placement = c.snap(host, socket)
		ok = true
	case n.Get("bytes") != nil && o.Builder == 0:
		c.check(errors.New("bytes come from a client, so their range, sight and cost must be checked; give the builder too"))
	case n.Get("bytes") != nil:
		ok = o.UnmarshalBinary([]byte(n.Text("bytes"))) == nil
	default:
		c.Reject(i, "a table with a position, or with a host and a socket")
	}
	return o, ok
}

// snap returns the placement at a socket. That of a host that is gone or falling names the socket alone.
func (c Call) snap(host def.Entity, socket string) build.Placement {
	sockets, err := c.world().Sockets(host)
	var known []string
	for _, s := range sockets {
		if s.Placement.Socket == socket {
			return s.Placement
		}
		known = append(known, s.Placement.Socket)
	}
	if err == nil && !c.world().Falling(host) {
		hint := cmp.Or(value.DidYouMean(socket, known), "; its sockets are "+cmp.Or(strings.Join(known, ", "), "none"))
		c.check(fmt.Errorf("%v has no socket %q%s", host, socket, hint))
	}
	return build.Placement{Host: host.ID(), Socket: socket}
}

// worldBuilding lists the world's members for placing structures.
func worldBuilding() []*Member {
	return []*Member{
		Function("place(structure: string, placement: Placement): Entity?, string?",
			"Builds a piece, after checking the placement again. A refusal costs nothing.",
			func(c Call) int {
				c.charge(spawnCost)
				order, ok := c.buildOrder(2)
				if !ok {
					order.Yaw = math.MaxUint16 // no yaw is this large, so the world refuses it as malformed
				}
				piece, refusal, err := c.world().Place(c.definition(1), order)
				c.check(err)
				if refusal != "" {
					return c.refuse(refusal)
				}
				return c.Return(c.entityValue(piece))
			}),
	}
}

// entityBuilding lists the members of structures, and of the pawns that build them.
func entityBuilding() []*Member {
	return []*Member{
		property("owner: Entity?",
			"Who owns a structure. It may be destroyed.",
			func(c Call) lua.LValue { return c.entityValue(c.info().Owner) }),
		property("solid: boolean",
			"Whether it stops rays. A structure that is made passable, as an open door, stops nothing.",
			func(c Call) lua.LValue { return lua.LBool(c.info().Solid) }).assignable(func(c Call) {
			if c.Arg(1).Type() != lua.LTBool {
				c.Reject(1, "true or false")
			}
			c.check(c.world().SetSolid(c.self(), c.Arg(1) == lua.LTrue))
		}),
		Function("sockets(): SocketState[]",
			"A structure's sockets.",
			func(c Call) int {
				c.charge(changeCost)
				sockets, err := c.world().Sockets(c.self())
				c.check(err)
				return c.Return(value.List(sockets, func(s build.SocketState) lua.LValue {
					position, yaw := s.Placement.Pose()
					occupant := c.world().Entity(s.Occupant)
					return c.record("name", s.Placement.Socket, "type", s.Type, "position", position, "yaw", yaw, "occupant", occupant)
				}))
			}),
		Function("preview(): Preview?",
			"While it waits for a placement: where its aim puts the piece now.",
			func(c Call) int {
				c.charge(changeCost)
				p, ok, err := c.world().Preview(c.self())
				c.check(err)
				if !ok {
					return c.Return(lua.LNil)
				}
				position, yaw := p.Pose()
				return c.Return(c.record(
					"structure", p.Structure, "position", position, "yaw", yaw, "size", p.Size,
					"host", c.world().Entity(p.Host), "socket", p.Socket, "valid", p.Reason == "", "reason", p.Reason,
				))
			}),
	}
}
