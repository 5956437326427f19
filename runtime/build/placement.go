package build

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Placement is a pose for a piece, in hundredths of a centimetre and of a degree.
type Placement struct {
	X, Y, Z int64
	// Yaw is from 0 to 35999.
	Yaw uint16
	// Host, unless zero, is the piece that it snaps to, at the socket with this name.
	Host   uint64
	Socket string
}

const (
	// steps is how many of a placement's units make a centimetre or a degree.
	steps    = 100
	fullTurn = 360 * steps
)

// Round returns the free placement nearest to a pose. Halves round away from zero. It fails beyond
// MaxCoordinate, and on a number that is not finite.
func Round(position geom.Vec3, yaw float64) (Placement, bool) {
	if !inBounds(position) || !geom.IsFinite(yaw) {
		return Placement{}, false
	}
	round := func(x float64) int64 { return int64(math.Round(x * steps)) }
	return Placement{
		X:   round(position.X),
		Y:   round(position.Y),
		Z:   round(position.Z),
		Yaw: uint16((round(math.Mod(yaw, 360)) + fullTurn) % fullTurn),
	}, true
}

func inBounds(p geom.Vec3) bool {
	return math.Abs(p.X) <= MaxCoordinate && math.Abs(p.Y) <= MaxCoordinate && math.Abs(p.Z) <= MaxCoordinate
}

// Pose returns the placement in centimetres and degrees.
func (p Placement) Pose() (position geom.Vec3, yaw float64) {
	return geom.Vec3{X: float64(p.X) / steps, Y: float64(p.Y) / steps, Z: float64(p.Z) / steps}, float64(p.Yaw) / steps
}

// wellFormed reports whether the placement is in range, and names both a host and a socket or neither.
func (p Placement) wellFormed() bool {
	within := func(x int64) bool { return x >= -MaxCoordinate*steps && x <= MaxCoordinate*steps }
	return within(p.X) && within(p.Y) && within(p.Z) && p.Yaw < fullTurn && (p.Host == 0) == (p.Socket == "")
}

// MarshalBinary writes X, Y and Z as signed varints, Yaw as two bytes with the low one first, and Host as a
// varint. A socket's name follows, after its length as a varint. It never fails.
func (p Placement) MarshalBinary() ([]byte, error) {
	data := binary.AppendVarint(nil, p.X)
	data = binary.AppendVarint(data, p.Y)
	data = binary.AppendVarint(data, p.Z)
	data = binary.LittleEndian.AppendUint16(data, p.Yaw)
	data = binary.AppendUvarint(data, p.Host)
	if p.Host != 0 {
		data = binary.AppendUvarint(data, uint64(len(p.Socket)))
		data = append(data, p.Socket...)
	}
	return data, nil
}

// UnmarshalBinary reads exactly what MarshalBinary writes for a pose within MaxCoordinate, and refuses anything else.
func (p *Placement) UnmarshalBinary(data []byte) error {
	var read Placement
	var yaw [2]byte
	r := bytes.NewReader(data)
	// Errors need no check: a read that fails leaves a value that does not encode to the same bytes.
	read.X, _ = binary.ReadVarint(r)
	read.Y, _ = binary.ReadVarint(r)
	read.Z, _ = binary.ReadVarint(r)
	_, _ = r.Read(yaw[:])
	read.Yaw = binary.LittleEndian.Uint16(yaw[:])
	read.Host, _ = binary.ReadUvarint(r)
	if read.Host != 0 {
		_, _ = binary.ReadUvarint(r)
		read.Socket = string(data[len(data)-r.Len():])
	}

	again, _ := read.MarshalBinary()
	if !bytes.Equal(again, data) || !read.wellFormed() {
		return errors.New("the placement is cut short or malformed")
	}
	*p = read
	return nil
}
