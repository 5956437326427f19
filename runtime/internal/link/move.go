package link

import (
	"reflect"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Move is the difference between a plan and the one that takes its place. It is worked out once for all their entities.
type Move struct {
	From, To *Plan
	// Keeps is set if both plans have the same gifts, though maybe with other settings.
	Keeps bool
	// Alike is set if an entity would get just the same from both, apart from the definitions in the slots.
	Alike bool

	successors []*Gift
}

// Successor is [Plan.Successor] of the later plan.
func (m *Move) Successor(g *Gift) *Gift {
	if m.From.has(g) {
		return m.successors[g.place]
	}
	return m.To.Successor(g)
}

// Moves finds how plans from earlier content move to the next. It lasts for one swap or load.
type Moves struct {
	next   *Content
	tables *Tables
	known  map[*Plan]*Move
}

// Moves returns the moves to this content.
func (c *Content) Moves(t *Tables) Moves { return Moves{c, t, map[*Plan]*Move{}} }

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
		return &Move{From: from, To: to, Keeps: true, Alike: true, successors: from.Gifts}
	}
	m := &Move{From: from, To: to, successors: make([]*Gift, len(from.Gifts))}
	for i, g := range from.Gifts {
		m.successors[i] = to.Successor(g)
	}
	m.Keeps = len(from.Gifts) == len(to.Gifts) && !slices.Contains(m.successors, nil)
	m.Alike = m.Keeps && slices.EqualFunc(from.Gifts, m.successors, alike) && from.Kind == to.Kind && sameBody(from.Pawn, to.Pawn) &&
		slices.Equal(from.Sets, to.Sets) && reflect.DeepEqual(&from.Profile, &to.Profile)
	return m
}

func alike(a, b *Gift) bool { return a.Grant == b.Grant && plain.Equal(a.Fields, b.Fields) }

func sameBody(a, b *Pawn) bool { return a == b || a != nil && b != nil && a.Def == b.Def }
