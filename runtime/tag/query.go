package tag

import "slices"

// Requirement is a condition on a set of tags. Every part that is given must hold, so the zero value
// always passes.
type Requirement struct {
	// Tag, unless empty, must be held.
	Tag string
	// All must all pass.
	All []Requirement
	// Any needs one that passes. Nil is no condition; an empty list that is not nil never passes.
	Any []Requirement
	// None must all fail.
	None []Requirement
	// Exact ignores implied parents, here and in the nested requirements.
	Exact bool
}

// AllOf returns the requirement that each of the tags is held.
func AllOf(tags ...string) Requirement { return Requirement{All: leaves(tags)} }

// AnyOf returns the requirement that one of the tags is held.
func AnyOf(tags ...string) Requirement { return Requirement{Any: leaves(tags)} }

// NoneOf returns the requirement that none of the tags is held.
func NoneOf(tags ...string) Requirement { return Requirement{None: leaves(tags)} }

func leaves(tags []string) []Requirement {
	list := make([]Requirement, len(tags))
	for i, name := range tags {
		list[i].Tag = name
	}
	return list
}

// Query is a compiled [Requirement]. A nil *Query passes every set.
type Query struct {
	// words is the whole query if that is flat: it only wants some tags present, and some absent.
	words          []word
	flat           bool
	all, any, none terms
	needsAny       bool
	exact          bool
}

// word is what the bits under a mask must be, in one word of a set.
type word struct {
	index      uint
	mask, want uint64
}

type terms struct {
	tags   []ID
	nested []*Query
}

// Compile turns each tag of the requirement into an ID with resolve. No set holds the zero ID.
func (r Requirement) Compile(resolve func(name string) ID) *Query {
	q := &Query{needsAny: r.Any != nil, exact: r.Exact}
	if r.Tag != "" {
		q.all.tags = append(q.all.tags, resolve(r.Tag))
	}
	q.all.add(r.All, r.Exact, resolve)
	q.any.add(r.Any, r.Exact, resolve)
	q.none.add(r.None, r.Exact, resolve)
	contradicts := slices.ContainsFunc(q.all.tags, func(id ID) bool { return slices.Contains(q.none.tags, id) })
	if q.flat = !q.needsAny && !q.exact && !contradicts && len(q.all.nested)+len(q.none.nested) == 0; q.flat {
		for _, id := range q.all.tags {
			q.test(id).want |= 1 << (id % 64)
		}
		for _, id := range q.none.tags {
			q.test(id)
		}
	}
	return q
}

// test adds a tag to the mask of its word, and returns that word.
func (q *Query) test(id ID) *word {
	i := slices.IndexFunc(q.words, func(w word) bool { return w.index == uint(id/64) })
	if i < 0 {
		i, q.words = len(q.words), append(q.words, word{index: uint(id / 64)})
	}
	q.words[i].mask |= 1 << (id % 64)
	return &q.words[i]
}

func (t *terms) add(list []Requirement, exact bool, resolve func(string) ID) {
	for _, r := range list {
		if r.Tag != "" && r.All == nil && r.Any == nil && r.None == nil && (exact || !r.Exact) {
			t.tags = append(t.tags, resolve(r.Tag))
			continue
		}
		r.Exact = r.Exact || exact
		t.nested = append(t.nested, r.Compile(resolve))
	}
}

// Matches reports whether the set meets the requirement.
func (q *Query) Matches(s *Set) bool { return q == nil || q.matches(s) }

func (q *Query) matches(s *Set) bool {
	if !q.flat {
		return q.matchesTerms(s)
	}
	present := s.present
	for _, w := range q.words {
		if w.index < uint(len(present)) {
			if present[w.index]&w.mask != w.want {
				return false
			}
		} else if w.want != 0 {
			return false
		}
	}
	return true
}

func (q *Query) matchesTerms(s *Set) bool {
	for _, id := range q.all.tags {
		if !q.holds(s, id) {
			return false
		}
	}
	for _, nested := range q.all.nested {
		if !nested.Matches(s) {
			return false
		}
	}
	return !q.some(&q.none, s) && (!q.needsAny || q.some(&q.any, s))
}

func (q *Query) holds(s *Set, id ID) bool {
	return s.Has(id) && (!q.exact || s.HasExact(id))
}

func (q *Query) some(t *terms, s *Set) bool {
	for _, id := range t.tags {
		if q.holds(s, id) {
			return true
		}
	}
	for _, nested := range t.nested {
		if nested.Matches(s) {
			return true
		}
	}
	return false
}

// Decisive returns a tag that accounts for the result of Matches; whether the set holds it says if
// its presence or its absence does. It returns zero when no tag plays a part.
func (q *Query) Decisive(s *Set) ID {
	if q == nil {
		return 0
	}
	// A match is explained by a term that agrees with it, and a mismatch by one that does not.
	matches := q.Matches(s)
	if id := q.first(&q.all, s, matches); id != 0 {
		return id
	}
	if id := q.first(&q.none, s, true); id != 0 {
		return id
	}
	if q.some(&q.any, s) == matches {
		if id := q.first(&q.any, s, matches); id != 0 {
			return id
		}
	}
	if matches {
		return q.first(&q.none, s, false)
	}
	return 0
}

func (q *Query) first(t *terms, s *Set, passing bool) ID {
	for _, id := range t.tags {
		if q.holds(s, id) == passing {
			return id
		}
	}
	for _, nested := range t.nested {
		if nested.Matches(s) == passing {
			if id := nested.Decisive(s); id != 0 {
				return id
			}
		}
	}
	return 0
}
