package tag_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/runtime/tag"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

func drawRequirement(t *rapid.T, depth int) tag.Requirement {
	r := tag.Requirement{Exact: rapid.IntRange(0, 4).Draw(t, "exact") == 4}
	if depth == 0 || rapid.Bool().Draw(t, "has a tag") {
		r.Tag = rapid.SampledFrom(names).Draw(t, "tag")
	}
	for _, list := range []*[]tag.Requirement{&r.All, &r.Any, &r.None} {
		if depth > 0 && rapid.Bool().Draw(t, "has a list") {
			*list = []tag.Requirement{}
			for range rapid.IntRange(0, 2).Draw(t, "length") {
				*list = append(*list, drawRequirement(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
			}
		}
	}
	return r
}

// judge returns whether a requirement passes, and every tag that has a part in that result.
func (c counts) judge(r tag.Requirement, exact bool) (passes bool, reasons []string) {
	exact = exact || r.Exact
	clauses := map[bool][]string{}
	passes = true
	clause := func(holds bool, because ...string) {
		passes, clauses[holds] = passes && holds, append(clauses[holds], because...)
	}
	if r.Tag != "" {
		clause(c[r.Tag] > 0 || !exact && c.total(r.Tag) > 0, r.Tag)
	}
	for _, term := range r.All {
		holds, because := c.judge(term, exact)
		clause(holds, because...)
	}
	for _, term := range r.None {
		holds, because := c.judge(term, exact)
		clause(!holds, because...)
	}
	if r.Any != nil {
		some, terms := false, map[bool][]string{}
		for _, term := range r.Any {
			holds, because := c.judge(term, exact)
			some, terms[holds] = some || holds, append(terms[holds], because...)
		}
		clause(some, terms[some]...)
	}
	return passes, clauses[passes]
}

func TestDecisiveNamesNoTagOfAClauseThatPasses(t *testing.T) {
	r, id := registry()
	var set tag.Set
	set.Add(r, id("A"))
	never := tag.Requirement{All: []tag.Requirement{tag.AnyOf()}, Any: tag.AnyOf("A", "D").Any}
	if got := never.Compile(id).Decisive(&set); got != 0 {
		t.Errorf("%s decides a requirement that can never pass", r.Name(got))
	}
}

func TestQueryAgreesWithReadingTheRequirement(t *testing.T) {
	r, id := registry()
	testenv.Property(t, func(t *rapid.T) {
		var set tag.Set
		model := counts{}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 0, 4).Draw(t, "held") {
			set.Add(r, id(name))
			model[name]++
		}
		for range 10 {
			requirement := drawRequirement(t, 3)
			q := requirement.Compile(id)
			want, reasons := model.judge(requirement, false)
			if q.Matches(&set) != want {
				t.Fatalf("%+v on %v: want %v", requirement, model, want)
			}
			if got := r.Name(q.Decisive(&set)); !slices.Contains(reasons, got) && (got != "" || len(reasons) > 0) {
				t.Fatalf("%+v on %v is decided by %q, want one of %q", requirement, model, got, reasons)
			}
		}
	})
}
