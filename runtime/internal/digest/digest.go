// Package digest hashes state in a form that depends on neither the CPU nor the world's history.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Digest gathers values, in an order that matters, and hashes them. The zero value is ready to use.
type Digest struct {
	// buffer holds what has been added, but for what Drain has passed on to the hash. That is nil until it has.
	buffer  []byte
	drained hash.Hash
	// tables holds the sum of each table that has been added. So a table must not change while the digest is in use.
	tables map[*plain.Table][sha256.Size]byte
}

// Int adds integers.
func (d *Digest) Int(values ...int64) {
	for _, v := range values {
		d.buffer = binary.AppendVarint(d.buffer, v)
	}
}

// Float adds numbers. The two zeros are the same.
func (d *Digest) Float(values ...float64) {
	for _, v := range values {
		if v == 0 {
			v = 0 // This turns -0 into 0.
		}
		d.buffer = binary.LittleEndian.AppendUint64(d.buffer, math.Float64bits(v))
	}
}

// String adds strings, each with its length, so that "ab", "c" differs from "a", "bc".
func (d *Digest) String(values ...string) {
	for _, v := range values {
		d.Int(int64(len(v)))
		d.buffer = append(d.buffer, v...)
	}
}

// Vec is Value for a vector, and allocates nothing.
func (d *Digest) Vec(v geom.Vec3) {
	d.buffer = append(d.buffer, 'v')
	d.Float(v.X, v.Y, v.Z)
}

// Value adds plain data, after a letter for its type. Of a handle that is no entity, it adds only the kind.
// Nil adds nothing.
func (d *Digest) Value(value any) {
	switch v := value.(type) {
	case bool:
		mark := byte('f')
		if v {
			mark = 't'
		}
		d.buffer = append(d.buffer, mark)
	case float64:
		d.buffer = append(d.buffer, 'n')
		d.Float(v)
	case string:
		d.buffer = append(d.buffer, 's')
		d.String(v)
	case geom.Vec3:
		d.Vec(v)
	case def.Entity:
		d.buffer = append(d.buffer, 'e')
		d.Int(int64(v.ID()))
	case plain.Handle:
		kind, _ := v.Identity()
		d.buffer = append(d.buffer, 'h')
		d.String(kind)
	case *plain.Table:
		d.table(v)
	}
}

// table adds the sum of a table, which is worked out once however often the table is held.
func (d *Digest) table(t *plain.Table) {
	sum, known := d.tables[t]
	if !known {
		if d.tables == nil {
			d.tables = map[*plain.Table][sha256.Size]byte{}
		}
		d.tables[t] = sum // so that a cycle, which only a host can make, ends

		start := len(d.buffer)
		for key, value := range t.All() {
			d.Value(key)
			d.Value(value)
		}
		sum = sha256.Sum256(d.buffer[start:])
		d.buffer = d.buffer[:start]
		d.tables[t] = sum
	}
	d.buffer = append(d.buffer, '{')
	d.buffer = append(d.buffer, sum[:]...)
}

// Drain keeps the digest of a large world small, if it is called now and then. It does not change the sum.
func (d *Digest) Drain() {
	const worthwhile = 16 << 10
	if len(d.buffer) >= worthwhile {
		d.passOn()
	}
}

func (d *Digest) passOn() {
	if d.drained == nil {
		d.drained = sha256.New()
	}
	d.drained.Write(d.buffer)
	d.buffer = d.buffer[:0]
}

// Sum returns the hash of all that was added.
func (d *Digest) Sum() uint64 {
	d.passOn()
	return binary.BigEndian.Uint64(d.drained.Sum(nil))
}
