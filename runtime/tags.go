package runtime

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// TagCount returns how many times an entity holds a tag and those below it, and how many times the tag itself.
func (w *World) TagCount(h def.Entity, name string) (total, exact int, err error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return 0, 0, err
	}
	id, err := w.kernel.Declared.FindKnown(name)
	return e.Tags.Count(id), e.Tags.CountExact(id), err
}

// Tags returns the tags that an entity holds, sorted, without implied parents.
func (w *World) Tags(h def.Entity) ([]string, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	var list []string
	for id := range e.Tags.All() {
		list = append(list, w.kernel.Tags.Name(id))
	}
	slices.Sort(list)
	return list, nil
}

func (w *World) tagNames(ids []tag.ID) (list []string) {
	for _, id := range ids {
		list = append(list, w.kernel.Tags.Name(id))
	}
	return list
}

// TagsMatch reports whether one of some tags is the wanted one, or below it.
func (w *World) TagsMatch(tags []string, wanted string) (bool, error) {
	ancestor, err := w.kernel.Declared.FindKnown(wanted)
	matches := func(name string) bool {
		id, _ := w.kernel.Declared.FindKnown(name) // an unknown tag matches nothing
		return w.kernel.Tags.Under(id, ancestor)
	}
	return slices.ContainsFunc(tags, matches), err
}

// Query compiles a requirement for this world. It can be kept until a Swap changes the redirects.
func (w *World) Query(r tag.Requirement) (*tag.Query, error) { return w.kernel.Declared.Query(r) }

// Matches reports whether an entity's tags meet a query.
func (w *World) Matches(h def.Entity, q *tag.Query) (bool, error) {
	if e := w.entities.Get(h); e != nil { // Get is inlined, which Find is not
		return q.Matches(&e.Tags), nil
	}
	e, err := w.entities.Find(h)
	if err != nil {
		return false, err
	}
	return q.Matches(&e.Tags), nil
}

// Find returns the entities whose tags meet a query, oldest first. A nil query matches all.
func (w *World) Find(q *tag.Query) (found []def.Entity) { return w.entities.Matching(q) }

// AddTag counts a tag once more. It goes when the feature of by, if any, is turned off.
func (w *World) AddTag(h def.Entity, name string, by *def.Origin) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	id, err := w.kernel.Declared.Find(name)
	if err != nil {
		return err
	}
	return w.abilities.AddTag(&e.Actor, id, by)
}

// RemoveTag undoes one AddTag, that of by's feature for choice, or else takes a spawn tag. It reports
// whether there was one: a tag that an effect or ability grants goes only with that.
func (w *World) RemoveTag(h def.Entity, name string, by *def.Origin) (bool, error) {
	e, err := w.mutable(h)
	if err != nil {
		return false, err
	}
	id, err := w.kernel.Declared.FindKnown(name)
	if err != nil {
		return false, err
	}
	return w.abilities.RemoveTag(&e.Actor, id, by), nil
}

// Send runs the listeners of an event, and the entity's triggers and waits, before it returns. Each may
// change the payload.
func (w *World) Send(h def.Entity, name string, payload *plain.Table) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	id, err := w.kernel.Declared.FindKnown(name)
	if err != nil {
		return err
	}
	return w.abilities.Send(&e.Actor, id, orEmpty(payload))
}

// Broadcast is Send to the triggers and waits of every entity. A listener hears it once for each entity
// that its To matches, or without a To once, from the Game entity.
func (w *World) Broadcast(name string, payload *plain.Table) error {
	id, unknown := w.kernel.Declared.FindKnown(name)
	if err := cmp.Or(w.changeable(), unknown); err != nil {
		return err
	}
	return w.abilities.Broadcast(&w.entities.Game.Actor, id, orEmpty(payload))
}

// orEmpty returns a new table in place of nil, since a listener may write to the payload.
func orEmpty(payload *plain.Table) *plain.Table {
	if payload == nil {
		return &plain.Table{}
	}
	return payload
}
