package build

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// around returns four sockets of a type, one on each side.
func around(kind string, out, up, yaw float64) (sockets []Socket) {
	for side := range 4 {
		turn := 90 * float64(side)
		position := geom.Vec3{X: out, Z: up}.Rotate(turn, 0)
		sockets = append(sockets, Socket{Name: fmt.Sprint(kind, side+1), Type: kind, Position: position, Yaw: turn + yaw})
	}
	return sockets
}

var (
	foundation = &Structure{
		Type: "Foundation", Size: geom.Vec3{X: 300, Y: 300, Z: 20}, Anchor: true, FreePlacement: true,
		Sockets: slices.Concat(around("Foundation", 300, 0, 0), around("Wall", 150, 160, 90)),
	}
	wall = &Structure{Type: "Wall", Size: geom.Vec3{X: 300, Y: 20, Z: 300}, Sockets: []Socket{
		{Name: "Floor1", Type: "Floor", Position: geom.Vec3{Y: 150, Z: 160}},
		{Name: "Floor2", Type: "Floor", Position: geom.Vec3{Y: -150, Z: 160}},
	}}
	floor = &Structure{
		Type: "Floor", Size: foundation.Size,
		Sockets: slices.Concat(around("Floor", 300, 0, 0), around("Wall", 150, 160, 90)),
	}
	crate = &Structure{Type: "Crate", Size: geom.Vec3{X: 60, Y: 60, Z: 60}, FreePlacement: true}
	kinds = map[string]*Structure{"Foundation": foundation, "Wall": wall, "Floor": floor, "Crate": crate}
)

// yard builds at random, and remembers what a brute-force model needs.
type yard struct {
	*Site
	random *rand.Rand
	ids    []uint64
	last   uint64
	// set holds, for each crate, the pieces it was set on.
	set map[uint64][]uint64
}

func newYard(seed uint64) *yard {
	return &yard{Site: NewSite(Terrain{}), random: rand.New(rand.NewPCG(seed, 0)), set: map[uint64][]uint64{}}
}

func (y *yard) add(s *Structure, at Placement) bool {
	y.last++
	if y.Add(y.last, s, at) != "" {
		return false
	}
	y.ids = append(y.ids, y.last)
	return true
}

func (y *yard) found(x float64) {
	at, _ := Round(geom.Vec3{X: x, Z: 10}, 360*y.random.Float64())
	y.add(foundation, at)
}

// grow tries to fill one socket of some pieces.
func (y *yard) grow(among []uint64) {
	if sockets := y.Sockets(among[y.random.IntN(len(among))]); len(sockets) > 0 {
		chosen := sockets[y.random.IntN(len(sockets))]
		y.add(kinds[chosen.Type], chosen.Placement)
	}
}

func (y *yard) builder(among []uint64) Builder {
	r := y.random
	near := y.pieces[among[r.IntN(len(among))]].center
	eye := near.Add(geom.Vec3{X: 200*r.Float64() - 100, Y: 200*r.Float64() - 100, Z: 100 + 80*r.Float64()})
	return Builder{Eye: eye, Aim: geom.Direction(360*r.Float64(), 90*r.Float64()-60), Range: 1000}
}

func shapeAt(s *Structure, at Placement) space.Box {
	position, yaw := at.Pose()
	return space.Box{Center: position, Half: s.Size.Scale(0.5), Yaw: yaw}
}

// occupant finds by brute force the piece that fills a socket.
func (y *yard) occupant(s SocketState) uint64 {
	position, _ := s.Placement.Pose()
	for _, id := range y.ids {
		if p := y.pieces[id]; p.structure.Type == s.Type && p.center.Sub(position).Length() <= 1 {
			return id
		}
	}
	return 0
}

func TestTheTracerEqualsABruteForceSearch(t *testing.T) {
	snapped := 0
	for seed := range uint64(20) {
		y := newYard(seed)
		y.found(-700)
		for len(y.ids) < 40 {
			y.grow(y.ids)
		}
		for range 300 {
			b := y.builder(y.ids)
			s := []*Structure{foundation, wall, floor}[y.random.IntN(3)]
			solid, _, met := space.NewLevel(0, true, nil).Ray(b.Eye, b.Aim, b.Range, space.Tip{})
			if !met {
				solid = b.Range
			}
			for _, id := range y.ids {
				if d, _, ok := shapeAt(y.pieces[id].structure, y.pieces[id].placement).Ray(b.Eye, b.Aim, solid); ok {
					solid = d
				}
			}
			var want Placement
			nearest := math.Inf(1)
			for _, id := range y.ids {
				for _, socket := range y.Sockets(id) {
					d, _, ok := shapeAt(s, socket.Placement).Ray(b.Eye, b.Aim, solid+slack)
					if ok && socket.Type == s.Type && d < nearest-slack && y.occupant(socket) == 0 {
						want = socket.Placement
						nearest = d
					}
				}
			}
			got, _ := y.Aim(s, b, 0)
			position, _ := got.Pose()
			if want.Host != 0 {
				snapped++
			}
			isOffTheSolid := position.Sub(b.Eye.Add(b.Aim.Scale(solid))).Length() > s.Size.Length()/2+1
			if got.Host != want.Host || got.Socket != want.Socket || got.Host == 0 && isOffTheSolid {
				t.Fatalf("seed %d, %+v: got %+v, want %+v or a solid at %v", seed, b, got, want, solid)
			}
			if reason := y.Check(s, got, &b); got.Host != 0 && reason == OutOfRange {
				t.Fatalf("seed %d, %+v: the builder cannot see its own preview %+v", seed, b, got)
			}
		}
	}
	if snapped < 500 {
		t.Errorf("only %d rays met a socket", snapped)
	}
}

// survivors returns the pieces that reach a standing one without the given piece.
func (y *yard) survivors(gone uint64) []uint64 {
	safe := map[uint64]bool{}
	for grew := true; grew; {
		before := len(safe)
		for _, id := range y.ids {
			p := y.pieces[id]
			stands := p.structure.Anchor || p.structure == crate && len(y.set[id]) == 0
			if id == gone || !stands && !safe[id] && !slices.ContainsFunc(y.set[id], func(under uint64) bool { return safe[under] }) {
				continue
			}
			safe[id] = true
			for _, socket := range y.Sockets(id) {
				if held := y.occupant(socket); held != 0 && held != gone {
					safe[held] = true
				}
			}
		}
		grew = len(safe) > before
	}
	return slices.Sorted(maps.Keys(safe))
}

func (y *yard) dropCrate() {
	at, _ := y.Aim(crate, y.builder(y.ids), 30)
	if !y.add(crate, at) {
		return
	}
	p := y.pieces[y.last]
	for _, id := range y.ids {
		if id != p.id && p.restsOn(&y.pieces[id].box) {
			y.set[p.id] = append(y.set[p.id], id)
		}
	}
}

func TestTheSurvivorsAreThoseThatReachAStandingPiece(t *testing.T) {
	fell := 0
	for seed := range uint64(30) {
		y := newYard(seed)
		for range 400 {
			switch roll := y.random.IntN(20); {
			case len(y.ids) == 0:
				y.found(0)
			case roll == 0:
				y.dropCrate()
			case roll > 2:
				y.grow(y.ids[len(y.ids)/2:])
			default:
				gone := y.ids[y.random.IntN(len(y.ids))]
				want := y.survivors(gone)
				wantFallen := slices.DeleteFunc(y.ids, func(id uint64) bool { return id == gone || slices.Contains(want, id) })
				fallen := y.Remove(gone)
				fell += len(fallen)
				y.ids = slices.Sorted(maps.Keys(y.pieces))
				if !slices.Equal(y.ids, want) || !slices.Equal(fallen, wantFallen) {
					t.Fatalf("seed %d: without %d there stand %v, not %v", seed, gone, y.ids, want)
				}
			}
		}
		for _, id := range y.ids {
			y.Remove(id)
		}
		for kind, vacant := range y.vacant {
			if len(vacant.bricks)+len(y.solids.bricks) > 0 {
				t.Fatalf("seed %d: an empty site still lists solids, or sockets for %s", seed, kind)
			}
		}
	}
	if fell < 200 {
		t.Errorf("only %d pieces fell", fell)
	}
}

func TestSocketNames(t *testing.T) {
	for name, want := range map[string]string{
		"Wall3": "Wall", "Wall_North": "Wall", "WallLamp1": "WallLamp", "Wall": "Wall", "Wallpaper1": "", "wall1": "",
	} {
		if got, _ := SocketType(name, []string{"Wall", "WallLamp"}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestHalvesRoundAwayFromZero(t *testing.T) {
	if got, _ := Round(geom.Vec3{X: 123.456, Y: -0.125, Z: 7.004}, -5); got != (Placement{X: 12346, Y: -13, Z: 700, Yaw: 35500}) {
		t.Errorf("got %+v", got)
	}
}

func FuzzPlacement(f *testing.F) {
	y := newYard(1)
	y.found(0)
	for _, socket := range y.Sockets(1) {
		data, _ := socket.Placement.MarshalBinary()
		for cut := range len(data) + 1 {
			var read Placement
			if err := read.UnmarshalBinary(data[:cut]); (err == nil) != (cut == len(data)) || err == nil && read != socket.Placement {
				f.Fatalf("%d of %d bytes gave %+v, %v", cut, len(data), read, err)
			}
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var read Placement
		if read.UnmarshalBinary(data) != nil {
			return
		}
		if again, _ := read.MarshalBinary(); !bytes.Equal(again, data) {
			t.Fatalf("%x became %x", data, again)
		}
		genuine := slices.ContainsFunc(y.Sockets(1), func(s SocketState) bool { return s.Type == "Wall" && s.Placement == read })
		if accepted := y.Check(wall, read, nil) == ""; accepted != genuine {
			t.Fatalf("%+v: accepted is %v", read, accepted)
		}
	})
}
