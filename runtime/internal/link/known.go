package link

import "github.com/lyrebird/lyrebird/runtime/internal/saved"

// A script may ask about a name whose definition is gone: how many of an item there are, say. A world remembers such
// names to tell them from typing mistakes, and so its save must too.

// knownTags is the name under which a save remembers tags.
const knownTags = "tag"

// SaveKnown returns the names that are defined or have been, for tags and for each remembered kind.
func (c *Content) SaveKnown(t *Tables) map[string][]string {
	known := map[string][]string{knownTags: c.Tags.Known()}
	for _, k := range t.kinds {
		if k.savedName() == "" {
			continue
		}
		if ids := k.slots().Known(); len(ids) > 0 {
			known[k.savedName()] = ids
		}
	}
	return known
}

// LoadKnown is the inverse of SaveKnown. Call it after the entities are loaded: a save of version 1 has no list,
// and is taken to know every ID that it mentions.
func (c *Content) LoadKnown(t *Tables, r *saved.Reader) {
	for _, k := range t.kinds {
		if k.savedName() == "" {
			continue
		}
		if r.Known == nil {
			k.slots().KnowAll()
		} else {
			k.slots().Know(r.Known[k.savedName()])
		}
	}
	for _, name := range r.Known[knownTags] {
		if _, err := c.Tags.Know(name); err != nil {
			r.Fail(err.Error())
		}
	}
}
