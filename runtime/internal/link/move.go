package link

import (
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Move is the difference between a plan and the one that takes its place. It is worked out once for all their entities.
type Move struct {
	From, To *Plan
	// SameGifts is set if both plans have the same gifts, though maybe with other settings.
	SameGifts bool
	// Alike is set if an entity would get just the same from both, apart from the definitions in the slots.
	Alike bool

	// successors holds To's version of each of From's gifts, or nil.
	successors []*Gift
}

// Successor is [Plan.Successor] of the later plan.
func (m *Move) Successor(g *Gift) *Gift {
	if m.From.has(g) {
		return m.successors[g.index]
	}
	return m.To.Successor(g)
}

// Moves finds how plans from earlier content move to the next. It serves one swap or load.
type Moves struct {
	next   *Content
	tables *Tables
	known  map[*Plan]*Move
}

// Moves returns the moves to this content.
func (c *Content) Moves(t *Tables) Moves { return Moves{next: c, tables: t, known: map[*Plan]*Move{}} }

// Of returns the move of a plan.
func (ms Moves) Of(from *Plan) *Move {
	m := ms.known[from]
	if m == nil {
		m = newMove(from, ms.next.Replan(ms.tables, from))
		ms.known[from] = m
	}
	return m
}

func newMove(from, to *Plan) *Move {
	if from == to {
		return &Move{From: from, To: to, SameGifts: true, Alike: true, successors: from.Gifts}
	}
	m := &Move{From: from, To: to, successors: make([]*Gift, len(from.Gifts))}
	for i, g := range from.Gifts {
		m.successors[i] = to.Successor(g)
	}
	m.SameGifts = len(from.Gifts) == len(to.Gifts) && !slices.Contains(m.successors, nil)
	m.Alike = m.SameGifts && slices.EqualFunc(from.Gifts, m.successors, sameSettings) && sameApartFromGifts(from, to)
	return m
}

// sameSettings reports whether two versions of a gift have the same level, input and fields.
func sameSettings(a, b *Gift) bool { return a.Grant == b.Grant && plain.Equal(a.Fields, b.Fields) }

func sameApartFromGifts(a, b *Plan) bool {
	return a.Kind == b.Kind &&
		samePawn(a.Pawn, b.Pawn) &&
		slices.Equal(a.Sets, b.Sets) &&
		reflect.DeepEqual(&a.Profile, &b.Profile)
}

// samePawn reports whether two pawns are both nil, or were linked from one definition.
func samePawn(a, b *Pawn) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Def == b.Def
}
