package camera

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
)

// Cursor is what an entity last pointed at. Unlike the rest of a camera it is input, so rules may read it.
type Cursor struct {
	Position geom.Vec3
	// Pointed may be zero, or gone.
	Pointed def.Entity
}

// Point sets an entity's cursor.
func (s *System) Point(e def.Entity, c Cursor) { s.cursors.Put(e, c) }

// DropCursor makes it as if an entity had never pointed.
func (s *System) DropCursor(e def.Entity) { s.cursors.Delete(e) }

// Cursor returns an entity's cursor, if it has one. A pointed entity that is gone is zero.
func (s *System) Cursor(e def.Entity) (c Cursor, ok bool) {
	if !s.cursors.Has(e) {
		return c, false
	}
	c = s.cursors.Get(e)
	if c.Pointed != 0 && !s.Exists(c.Pointed) {
		c.Pointed = 0
	}
	return c, true
}

// HashCursor adds an entity's cursor, and nothing if it has none.
func (s *System) HashCursor(d *digest.Digest, e def.Entity) {
	if c, ok := s.Cursor(e); ok {
		d.String("cursor")
		d.Value(c.Position)
		d.Value(c.Pointed)
	}
}

const cursorSection = "cursors"

type savedCursor struct {
	Entity   saved.ID
	Position saved.Vec
	Pointed  saved.ID `cbor:",omitempty"`
}

func (s *System) saveCursors(w *saved.Writer) {
	var section []savedCursor
	for e := range w.EachEntity() {
		if c, ok := s.Cursor(e); ok {
			section = append(section, savedCursor{Entity: w.Entity(e), Position: saved.VecOf(c.Position), Pointed: w.Entity(c.Pointed)})
		}
	}
	w.Put(cursorSection, section)
}

func (s *System) loadCursors(r *saved.Reader) {
	for _, was := range saved.Get[[]savedCursor](r, cursorSection) {
		position := was.Position.Vec3()
		r.Require(valid.Vector("a cursor", position) == nil, "a cursor is outside the world")
		s.Point(r.Entity(was.Entity), Cursor{Position: position, Pointed: r.Entity(was.Pointed)})
	}
}
