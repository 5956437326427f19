package link

import "github.com/lyrebird/lyrebird/runtime/internal/saved"

// A script may ask about a name whose definition is gone: how many of an item there are, say. A world remembers such
// names to tell them from typing mistakes, and so its save must too.

// memory is a table that remembers its IDs.
type memory interface {
	Known() []string
	Know(ids []string)
	KnowAll()
}

const knownTags = "tag"

// memories returns, by kind, the tables that are asked about what is gone.
func (t *Tables) memories() map[string]memory {
	return map[string]memory{
		t.Items.Kind: &t.Items, t.Abilities.Kind: &t.Abilities, t.Effects.Kind: &t.Effects,
		t.Components.Kind: &t.Components, t.CameraModes.Kind: &t.CameraModes,
	}
}

// SaveKnown returns the names that are defined or have been, by kind.
func (c *Content) SaveKnown(t *Tables) map[string][]string {
	known := map[string][]string{knownTags: c.Tags.Known()}
	for kind, table := range t.memories() {
		if ids := table.Known(); len(ids) > 0 {
			known[kind] = ids
		}
	}
	return known
}

// RecallKnown is the inverse of SaveKnown. It follows the entities, since a save of version 1 has no list, and is then
// taken to know all that it mentions.
func (c *Content) RecallKnown(t *Tables, r *saved.Reader) {
	for kind, table := range t.memories() {
		if r.Known == nil {
			table.KnowAll()
		} else {
			table.Know(r.Known[kind])
		}
	}
	for _, name := range r.Known[knownTags] {
		if _, err := c.Tags.Know(name); err != nil {
			r.Fail(err.Error())
		}
	}
}
