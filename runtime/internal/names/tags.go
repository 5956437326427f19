package names

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Tags is the tags and redirects that one set of features declares. A world's successive Tags share
// one registry, so an ID keeps its meaning across reloads. Once its world has started, one that is committed never
// changes, so the copies of a world share what it holds.
type Tags struct {
	Registry *tag.Registry

	// declared holds each tag under two keys: as it was spelled, which spares most lookups a conversion, and in lower case.
	declared map[string]tag.ID `snapshot:"share"`
	// spellings lists the declared tags as they were first spelled.
	spellings []string `snapshot:"share"`
	// known holds, by lower case, the tags of this table and of all before it. It is nil until Commit.
	known map[string]tag.ID `snapshot:"share"`
	// redirects maps an old tag, in lower case, to the one that it stands for.
	redirects map[string]string `snapshot:"share"`
}

// NewTags returns a table in which nothing is declared.
func NewTags(r *tag.Registry) *Tags {
	return &Tags{Registry: r, declared: map[string]tag.ID{}, redirects: map[string]string{}}
}

// Declare declares a tag and its parents.
func (t *Tags) Declare(name string) error {
	id, err := t.Registry.Add(name)
	for id != 0 && t.declared[strings.ToLower(name)] == 0 {
		t.declared[name] = id
		t.declared[strings.ToLower(name)] = id
		t.spellings = append(t.spellings, name)

		id = t.Registry.Parent(id)
		name = name[:max(0, strings.LastIndexByte(name, '.'))]
	}
	return err
}

// Redirect makes one tag stand for another.
func (t *Tags) Redirect(from, to string) error {
	if earlier, ok := t.redirects[strings.ToLower(from)]; ok && !strings.EqualFold(earlier, to) {
		return &def.Fault{Message: fmt.Sprintf("tag %q is already redirected to %q", from, earlier), Hint: "keep one redirect"}
	}
	t.redirects[strings.ToLower(from)] = to
	maps.DeleteFunc(t.declared, func(name string, _ tag.ID) bool { return strings.EqualFold(name, from) })
	return nil
}

// HasRedirects reports whether any tag stands for another.
func (t *Tags) HasRedirects() bool { return len(t.redirects) > 0 }

// SameRedirects reports whether two tables redirect alike.
func (t *Tags) SameRedirects(other *Tags) bool { return maps.Equal(t.redirects, other.redirects) }

// Commit makes the registry show each tag as this table declares it. The previous table may be nil.
func (t *Tags) Commit(previous *Tags) {
	if t == previous {
		return
	}
	t.known = map[string]tag.ID{}
	if previous != nil {
		maps.Copy(t.known, previous.known)
	}
	maps.Copy(t.known, t.declared)
	for _, name := range t.spellings {
		t.Registry.Respell(name)
	}
}

// Find returns the ID of a declared tag, following redirects.
func (t *Tags) Find(name string) (tag.ID, error) {
	if id := t.declared[name]; id != 0 {
		return id, nil
	}
	var chain []string
	for at := name; ; {
		if id := t.declared[strings.ToLower(at)]; id != 0 {
			return id, nil
		}
		chain = append(chain, at)
		next, ok := t.follow(at)
		if !ok {
			return 0, Unknown("tag", at, t.spellings)
		}
		// A redirect into its own subtree makes ever longer names, so not every loop repeats one.
		if len(chain) > len(t.redirects) || slices.Contains(chain, next) {
			return 0, &def.Fault{
				Message: "tag redirects form a loop: " + strings.Join(append(chain, next), " → "),
				Hint:    "make one of them end at a declared tag",
				Word:    name,
			}
		}
		at = next
	}
}

// FindKnown is Find for questions that have an answer even while the tag's feature is off.
func (t *Tags) FindKnown(name string) (tag.ID, error) {
	id, err := t.Find(name)
	if err != nil && t.known[strings.ToLower(name)] != 0 {
		return t.known[strings.ToLower(name)], nil
	}
	return id, err
}

// Recall is Find for a tag of a save. One that no feature declares is known from now on, as if its feature were off.
func (t *Tags) Recall(name string) (tag.ID, error) {
	if id := t.declared[name]; id != 0 {
		return id, nil
	}
	if _, redirected := t.follow(name); redirected {
		if id, err := t.Find(name); err == nil {
			return id, nil
		}
	}
	return t.Know(name)
}

// Know makes FindKnown accept a tag, as if its feature were off.
func (t *Tags) Know(name string) (tag.ID, error) {
	if id := t.known[strings.ToLower(name)]; id != 0 {
		return id, nil
	}
	id, err := t.Registry.Add(name)
	if err == nil {
		t.known[strings.ToLower(name)] = id
	}
	return id, err
}

// Known returns, sorted, the tags that are declared now or have been.
func (t *Tags) Known() []string {
	var known []string
	for _, id := range t.known {
		known = append(known, t.Registry.Name(id))
	}
	slices.Sort(known)
	return slices.Compact(known)
}

// follow applies the redirect of a tag, or of its nearest parent that has one.
func (t *Tags) follow(name string) (string, bool) {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if to, ok := t.redirects[strings.ToLower(name[:end])]; ok {
			return to + name[end:], true
		}
	}
	return "", false
}

// Query compiles a requirement, or returns the fault of its first unknown tag.
func (t *Tags) Query(r tag.Requirement) (q *tag.Query, err error) {
	q = r.Compile(func(name string) tag.ID {
		id, unknown := t.FindKnown(name)
		if err == nil {
			err = unknown
		}
		return id
	})
	return q, err
}
