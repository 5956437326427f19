package visibility

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// group is the viewers who meet a requirement. All the entities that name an equal requirement share one, so that a
// client is tested once for them all.
type group struct {
	key         string
	requirement tag.Requirement
	query       *tag.Query
	// uses counts the times that settings name it.
	uses int
	// scouts are the entities that share their sight with it.
	scouts map[def.Entity]bool
}

// maxNesting keeps a requirement within what a save can hold.
const maxNesting = 8

// enterGroup returns the group of a requirement, or nil for nil. leaveGroup must follow.
func (s *System) enterGroup(viewers *tag.Requirement) (*group, error) {
	if viewers == nil {
		return nil, nil
	}
	if nesting(*viewers) > maxNesting {
		return nil, &def.Fault{Message: fmt.Sprintf("the requirement is nested more than %d deep", maxNesting), Hint: "flatten it"}
	}
	query, err := s.Declared.Query(*viewers)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintf("%#v", *viewers)
	g := s.groups[key]
	if g == nil {
		g = &group{key: key, requirement: copyOf(*viewers), query: query, scouts: map[def.Entity]bool{}}
		s.groups[key] = g
	}
	g.uses++
	return g, nil
}

func (s *System) leaveGroup(g *group) {
	if g == nil {
		return
	}
	g.uses--
	if g.uses == 0 {
		delete(s.groups, g.key)
	}
}

func nesting(r tag.Requirement) (levels int) {
	for _, term := range slices.Concat(r.All, r.Any, r.None) {
		levels = max(levels, 1+nesting(term))
	}
	return levels
}

// copyOf returns a requirement that shares no list with the caller's.
func copyOf(r tag.Requirement) tag.Requirement {
	for _, terms := range []*[]tag.Requirement{&r.All, &r.Any, &r.None} {
		*terms = slices.Clone(*terms)
		for i, term := range *terms {
			(*terms)[i] = copyOf(term)
		}
	}
	return r
}
