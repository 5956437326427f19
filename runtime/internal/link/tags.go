package link

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// declareTags declares the tags and redirects of some features. If none has changed them, it keeps the previous table.
func (l *linker) declareTags(features []*def.Feature) {
	if l.previous != nil && slices.EqualFunc(l.previous.Features, l.next.Features, declareSameTags) {
		l.next.Tags = l.previous.Tags
		return
	}
	for _, f := range features {
		for _, name := range f.Tags {
			if err := l.next.Tags.Declare(name); err != nil {
				l.at(f.ID, "tags", f.ID).fault(&def.Fault{Message: err.Error(), Word: name})
			}
		}
	}
	for _, f := range features {
		for _, r := range f.Redirects {
			err := l.next.Tags.Redirect(r.From, r.To)
			l.at(f.ID, "tag_redirects", f.ID).in(r.From).fault(err)
		}
	}
	// A redirect may lead through others, so only now can each be followed to a declared tag.
	for _, f := range features {
		for _, r := range f.Redirects {
			l.at(f.ID, "tag_redirects", f.ID).in(r.From).tag(r.From)
		}
	}
}

func declareSameTags(a, b *def.Feature) bool {
	return slices.Equal(a.Tags, b.Tags) && slices.Equal(a.Redirects, b.Redirects)
}

// tag returns the ID of a declared tag, or zero after reporting that there is none. The feature is linked again
// whenever the name comes to mean another tag.
func (p place) tag(name string) tag.ID {
	id, err := p.next.Tags.Find(name)
	p.fault(err)
	p.unit.tags = append(p.unit.tags, tagUse{name: name, id: id})
	return id
}

// tags is tag for a list. It leaves out those that are unknown.
func (p place) tags(list []string) (ids []tag.ID) {
	for i, name := range list {
		if id := p.entry(i).tag(name); id != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func (p place) tagSet(lists ...[]tag.ID) (set tag.Set) {
	for _, id := range slices.Concat(lists...) {
		set.Add(&p.Tags, id)
	}
	return set
}

// query compiles a requirement. It returns nil for none.
func (p place) query(r *tag.Requirement) *tag.Query {
	if r == nil {
		return nil
	}
	return r.Compile(p.tag)
}

// cueTag is tag for a tag that must be a cue.
func (p place) cueTag(name string) tag.ID {
	id := p.tag(name)
	if id != 0 {
		p.fault(CheckCue(p.next.Tags, id))
	}
	return id
}

// CheckCue returns the fault, if any, of using a tag as a cue.
func CheckCue(tags *names.Tags, id tag.ID) error {
	root, _ := tags.Registry.Find(cueRoot)
	if tags.Registry.Under(id, root) {
		return nil
	}
	name := tags.Registry.Name(id)
	return &def.Fault{
		Message: fmt.Sprintf("the tag %q is not a cue", name),
		Hint:    fmt.Sprintf("cues live under %s, as in \"%s.%s\"", cueRoot, cueRoot, name),
		Word:    name,
	}
}
