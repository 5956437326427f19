package motion

import (
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// mostTerms bounds a requirement in a field. Plain data may hold one table many times, so its own size is no bound.
const mostTerms = 200

// RequirementOf reads a requirement from plain data, in the forms that scripts write. Nil and false always pass, and
// so does the result for what is no requirement.
func RequirementOf(value any) (r tag.Requirement, ok bool) {
	if value == nil || value == false {
		return r, true
	}
	reader := requirementReader{room: mostTerms}
	r = reader.requirement(value)
	if reader.failed {
		return tag.Requirement{}, false
	}
	return r, true
}

type requirementReader struct {
	room   int
	failed bool
}

func (rr *requirementReader) requirement(value any) (r tag.Requirement) {
	rr.room--
	if name, isName := value.(string); isName && name != "" && rr.room >= 0 {
		return tag.Requirement{Tag: name}
	}
	table, isTable := value.(*plain.Table)
	if !isTable || rr.room < 0 {
		rr.failed = true
		return r
	}
	if table.Len() > 0 {
		return tag.Requirement{All: rr.terms(table)}
	}

	for key, part := range table.All() {
		switch key {
		case "all":
			r.All = rr.terms(part)
		case "any":
			r.Any = rr.terms(part)
		case "none":
			r.None = rr.terms(part)
		case "exact":
			r.Exact = part == true
			rr.failed = rr.failed || part != r.Exact
		default:
			rr.failed = true
		}
		if rr.failed {
			break
		}
	}
	return r
}

// terms reads a list of requirements, or a single one as a list of one. An empty list is not nil.
func (rr *requirementReader) terms(value any) []tag.Requirement {
	list, isTable := value.(*plain.Table)
	if !isTable || list.Len() != list.Size() && list.Len() == 0 {
		return []tag.Requirement{rr.requirement(value)}
	}

	rr.failed = rr.failed || list.Len() != list.Size()
	terms := []tag.Requirement{}
	for i := 1; i <= list.Len() && !rr.failed; i++ {
		terms = append(terms, rr.requirement(list.Get(i)))
	}
	return terms
}
