package mirror

import (
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// sight is a client's vantage at one revision, with the parts of the grid that it reaches.
type sight struct {
	def.Vantage
	// own holds its player and its pawn. Either may be nil.
	own       [2]*entity
	audiences []audience
	cells     []cell
}

// sightOf returns that of a feed's client, whose player is zero for a spectator.
func (m *Mirror) sightOf(f *Feed, player def.Entity) *sight {
	s := &sight{Vantage: m.world.Vantage(player), audiences: []audience{{}}}
	if e := m.entities[s.Player.ID()]; e != nil {
		s.own = [...]*entity{e, m.entities[e.partner.ID()]}
		s.audiences = append(s.audiences, privateTo(s.Player).audience)
	}
	for q := range m.grid.requirements {
		if s.Meets(q) {
			s.audiences = append(s.audiences, audience{Audience: def.Audience{Viewers: q}})
		}
	}
	if len(s.Eyes) == 0 {
		return s
	}

	// The world knows where a player's last pawn was, but nothing of a client whose player has gone.
	if s.Player != 0 {
		f.lastEye = new(s.Eyes[0])
	} else if f.lastEye != nil {
		s.Eyes[0] = *f.lastEye
	}
	s.cells = m.grid.cellsAround(s)
	return s
}

// cellsAround returns those that any of the eyes reaches.
func (g *grid) cellsAround(s *sight) []cell {
	var centres []cell
	cells := make([]cell, 0, 9)
	for _, eye := range s.Eyes {
		centre := g.cellOf(eye)
		if slices.Contains(centres, centre) {
			continue
		}
		centres = append(centres, centre)
		for _, dx := range [...]float64{-1, 0, 1} {
			for _, dy := range [...]float64{-1, 0, 1} {
				cells = append(cells, cell{x: centre.x + dx, y: centre.y + dy})
			}
		}
	}
	return cells
}

// reach yields the buckets that may hold something that a guest sees. It may yield one twice.
func (g *grid) reach(s *sight) iter.Seq[*bucket] {
	return func(yield func(*bucket) bool) {
		offer := func(key bucketKey) bool {
			b := g.buckets[key]
			return b == nil || yield(b)
		}
		for _, a := range s.audiences {
			if !offer(bucketKey{audience: a}) {
				return
			}
			for _, c := range s.cells {
				if !offer(bucketKey{audience: a, hasCell: true, cell: c}) {
					return
				}
			}
		}
	}
}

// seesAlike reports whether two sights agree on every entity of a bucket, apart from their own players and pawns.
func seesAlike(a, b *sight, key *bucketKey, sameEyes bool) bool {
	if a.Player != b.Player || key.hasCell && !sameEyes {
		return false
	}
	return slices.Contains(a.audiences, key.audience) && slices.Contains(b.audiences, key.audience)
}
