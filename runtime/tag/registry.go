// Package tag holds gameplay tags: dotted paths such as "State.Stunned".
//
// A [Registry] gives each tag a small integer, a [Set] counts the tags of one owner, and a [Query]
// tests a set against a [Requirement]. Tags match without regard to case. Holding "A.B" satisfies
// "A", never the reverse.
package tag

import (
	"fmt"
	"strings"
	"unicode"
)

// ID stands for one tag of one [Registry]. The zero ID is no tag.
type ID uint32

// Registry gives tags their IDs. It only grows, so an ID stays valid. The zero value is ready to use.
// Goroutines may read it together, but not during Add or Respell. Name, Parent and Under may panic on an ID that it
// did not give.
type Registry struct {
	// tags is indexed by ID minus one. A parent always has a lower ID than its children.
	tags []registered `snapshot:"fixed"`
	// byFolded is keyed by name in lower case.
	byFolded map[string]ID `snapshot:"fixed"`
}

type registered struct {
	name   string
	parent ID
}

// Add returns the ID of a tag, adding the tag and its parents if they are new. It fails unless the name is at most 32
// parts with dots between them, each of letters, digits, _ and -.
func (r *Registry) Add(name string) (ID, error) {
	if err := validate(name); err != nil {
		return 0, err
	}
	return r.add(name), nil
}

func (r *Registry) add(name string) ID {
	if id, ok := r.Find(name); ok {
		return id
	}
	var parent ID
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		parent = r.add(name[:dot])
	}
	if r.byFolded == nil {
		r.byFolded = map[string]ID{}
	}
	r.tags = append(r.tags, registered{name: name, parent: parent})
	id := ID(len(r.tags))
	r.byFolded[strings.ToLower(name)] = id
	return id
}

// Find returns the ID of a tag that was added, or is the parent of one.
func (r *Registry) Find(name string) (ID, bool) {
	id, ok := r.byFolded[strings.ToLower(name)]
	return id, ok
}

// Name returns a tag as it was first spelled, or "" for the zero ID.
func (r *Registry) Name(id ID) string {
	if id == 0 {
		return ""
	}
	return r.tags[id-1].name
}

// Respell changes the case in which a tag is shown. It ignores a name that was not added.
func (r *Registry) Respell(name string) {
	if id, ok := r.Find(name); ok {
		r.tags[id-1].name = name
	}
}

// Parent returns the tag one level up, or zero at the top. The ID must not be zero.
func (r *Registry) Parent(id ID) ID { return r.tags[id-1].parent }

// Under reports whether id is ancestor itself or lies below it.
func (r *Registry) Under(id, ancestor ID) bool {
	for id > ancestor {
		id = r.Parent(id)
	}
	return id == ancestor && id != 0
}

const maxDepth = 32

// validate returns what is wrong with the name of a tag, or nil.
func validate(name string) error {
	parts := strings.Split(name, ".")
	if len(parts) > maxDepth {
		return fmt.Errorf("a tag has %d levels; use at most %d", len(parts), maxDepth)
	}
	for _, part := range parts {
		if part == "" {
			return fmt.Errorf("tag %q has an empty part; write it like \"State.Stunned\"", name)
		}
		for _, c := range part {
			if !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) && c != '_' && c != '-' {
				return fmt.Errorf("tag %q contains %q; use letters, digits, _ and -, with dots between the parts", name, c)
			}
		}
	}
	return nil
}
