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

// Query is a compiled [Requirement]. A nil *Query passes every set. It never changes, so goroutines may share it.
type Query struct {
	// words is the whole query if flat is set. A flat query only wants some tags present and some absent, so it can test
	// 64 of them at a time.
	words []word
	flat  bool

	all, any, none terms
	// needsAny tells an empty list of Any from none.
	needsAny bool
	exact    bool
}

// word is what the bits under a mask must be, in one word of a set.
type word struct {
	index      uint
	mask, want uint64
}

// terms is one of a requirement's lists, split into its bare tags and the rest.
type terms struct {
	tags   []ID
	nested []*Query
}

// Compile turns each tag of the requirement into an ID with resolve. That may return zero for a tag that is unknown,
// which no set holds.
func (r Requirement) Compile(resolve func(name string) ID) *Query {
	q := &Query{needsAny: r.Any != nil, exact: r.Exact}
	if r.Tag != "" {
		q.all.tags = append(q.all.tags, resolve(r.Tag))
	}
	q.all.add(r.All, r.Exact, resolve)
	q.any.add(r.Any, r.Exact, resolve)
	q.none.add(r.None, r.Exact, resolve)
	q.flatten()
	return q
}

// flatten works out the query's words, if they can express it.
func (q *Query) flatten() {
	// One bit cannot be wanted both set and clear.
	contradicts := slices.ContainsFunc(q.all.tags, func(id ID) bool { return slices.Contains(q.none.tags, id) })
	if q.needsAny || q.exact || contradicts || len(q.all.nested)+len(q.none.nested) > 0 {
		return
	}
	q.flat = true
	for _, id := range q.all.tags {
		w := q.wordOf(id)
		w.mask |= 1 << (id % 64)
		w.want |= 1 << (id % 64)
	}
	for _, id := range q.none.tags {
		q.wordOf(id).mask |= 1 << (id % 64)
	}
}

// wordOf returns the word that tests a tag, and adds it if there is none.
func (q *Query) wordOf(id ID) *word {
	index := uint(id / 64)
	i := slices.IndexFunc(q.words, func(w word) bool { return w.index == index })
	if i < 0 {
		i = len(q.words)
		q.words = append(q.words, word{index: index})
	}
	return &q.words[i]
}

// add compiles a list of requirements. Exact says whether the query that they are in is exact.
func (t *terms) add(list []Requirement, exact bool, resolve func(string) ID) {
	for _, r := range list {
		isBareTag := r.Tag != "" && r.All == nil && r.Any == nil && r.None == nil
		if isBareTag && (exact || !r.Exact) {
			t.tags = append(t.tags, resolve(r.Tag))
			continue
		}
		r.Exact = r.Exact || exact
		t.nested = append(t.nested, r.Compile(resolve))
	}
}

// Matches reports whether the set meets the requirement. It does not allocate.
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

// matchesTerms is Matches for a query that is not flat.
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
	return !q.anyPasses(&q.none, s) && (!q.needsAny || q.anyPasses(&q.any, s))
}

func (q *Query) holds(s *Set, id ID) bool {
	return s.Has(id) && (!q.exact || s.HasExact(id))
}

func (q *Query) anyPasses(t *terms, s *Set) bool {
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
	if id := q.firstWith(&q.all, s, matches); id != 0 {
		return id
	}
	if id := q.firstWith(&q.none, s, true); id != 0 {
		return id
	}
	if q.anyPasses(&q.any, s) == matches {
		if id := q.firstWith(&q.any, s, matches); id != 0 {
			return id
		}
	}
	if matches {
		return q.firstWith(&q.none, s, false)
	}
	return 0
}

// firstWith returns the decisive tag of the first term that passes, or of the first that fails, or zero.
func (q *Query) firstWith(t *terms, s *Set, passing bool) ID {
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
