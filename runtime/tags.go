package runtime

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// TagCount returns how many times an entity holds a tag and those below it, and how many times the tag itself.
func (w *World) TagCount(h def.Entity, name string) (total, exact int, err error) {
	e, err := w.find(h)
	if err != nil {
		return 0, 0, err
	}
	id, err := w.content.Tags.FindKnown(name)
	return e.Tags.Count(id), e.Tags.CountExact(id), err
}

// Tags returns the tags that an entity holds, sorted, without implied parents.
func (w *World) Tags(h def.Entity) ([]string, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	var list []string
	for id := range e.Tags.All() {
		list = append(list, w.tables.Tags.Name(id))
	}
	slices.Sort(list)
	return list, nil
}

// TagsMatch reports whether one of some tags is the wanted one, or below it.
func (w *World) TagsMatch(tags []string, wanted string) (bool, error) {
	ancestor, err := w.content.Tags.FindKnown(wanted)
	return slices.ContainsFunc(tags, func(name string) bool {
		id, _ := w.content.Tags.FindKnown(name) // an unknown tag matches nothing
		return w.tables.Tags.Under(id, ancestor)
	}), err
}

// Query compiles a requirement for this world. It can be kept until a Swap changes the redirects.
func (w *World) Query(r tag.Requirement) (*tag.Query, error) { return w.content.Tags.Query(r) }

// Matches reports whether an entity's tags meet a query.
func (w *World) Matches(h def.Entity, q *tag.Query) (bool, error) {
	if e := w.entities.get(h); e != nil {
		return q.Matches(&e.Tags), nil
	}
	e, err := w.find(h)
	return err == nil && q.Matches(&e.Tags), err
}

// Find returns the entities whose tags meet a query, oldest first. A nil query matches all.
func (w *World) Find(q *tag.Query) (found []def.Entity) {
	w.abilities.Work.Add(work.Scan(len(w.entities.byAge) - w.entities.gone))
	for _, e := range w.entities.oldestFirst() {
		if !e.Dying && q.Matches(&e.Tags) {
			found = append(found, e.Entity)
		}
	}
	return found
}

// AddTag counts a tag once more. It goes when the feature of by, if any, is turned off.
func (w *World) AddTag(h def.Entity, name string, by *def.Origin) error {
	e, err := w.mutable(h)
	id, unknown := w.content.Tags.Find(name)
	if err = cmp.Or(err, unknown); err != nil {
		return err
	}
	return w.abilities.AddTag(&e.Actor, id, by)
}

// RemoveTag undoes one AddTag, that of by's feature for choice, or else takes a spawn tag. It reports
// whether there was one: a tag that an effect or ability grants goes only with that.
func (w *World) RemoveTag(h def.Entity, name string, by *def.Origin) (bool, error) {
	e, err := w.mutable(h)
	id, unknown := w.content.Tags.FindKnown(name)
	err = cmp.Or(err, unknown)
	return err == nil && w.abilities.RemoveTag(&e.Actor, id, by), err
}

// Send runs the listeners of an event, and the entity's triggers and waits, before it returns. Each may
// change the payload.
func (w *World) Send(h def.Entity, name string, payload *plain.Table) error {
	e, err := w.mutable(h)
	id, unknown := w.content.Tags.FindKnown(name)
	if err = cmp.Or(err, unknown); err != nil {
		return err
	}
	return w.abilities.Send(&e.Actor, id, cmp.Or(payload, &plain.Table{}))
}

// Broadcast is Send to the triggers and waits of every entity. A listener hears it once for each entity
// that its To matches, or without a To once, from the Game entity.
func (w *World) Broadcast(name string, payload *plain.Table) error {
	id, err := w.content.Tags.FindKnown(name)
	if err = cmp.Or(w.changeable(), err); err != nil {
		return err
	}
	return w.abilities.Broadcast(&w.game.Actor, id, cmp.Or(payload, &plain.Table{}))
}
