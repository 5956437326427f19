package entity

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// A poison outlives whoever gave it, and its kill should still have a name. So the world keeps a sighting of each destroyed
// entity for as long as an effect names it as its source. A missile may land after its shooter has gone, so it also keeps
// those of the latest, in case an effect comes to name them.

// generation is how many entities are destroyed between two searches for the sightings that effects still need.
const generation = 4096

// sighting is an entity at one moment. Once it is in a list it never changes, so copies of a game share it.
type sighting struct {
	entity, player   def.Entity
	name, definition string
	position         geom.Vec3
	tags             []tag.ID
	attributes       []ability.LastValue
	// older is the next in its list.
	older *sighting
}

// sightings holds three lists, each newest first.
type sightings struct {
	// young are of this generation, and old of the one before. Those of earlier ones that effects named are in kept.
	young *sighting `snapshot:"share"`
	old   *sighting `snapshot:"share"`
	kept  *sighting `snapshot:"share"`
}

// lists returns the three, youngest first.
func (all *sightings) lists() [3]**sighting { return [...]**sighting{&all.young, &all.old, &all.kept} }

// each yields every sighting, with the place of its list.
func (all *sightings) each() iter.Seq2[int, *sighting] {
	return func(yield func(int, *sighting) bool) {
		for age, list := range all.lists() {
			for one := *list; one != nil; one = one.older {
				if !yield(age, one) {
					return
				}
			}
		}
	}
}

// push puts a sighting, which no list holds, at the front of one.
func push(list **sighting, one *sighting) {
	one.older = *list
	*list = one
}

// sight returns an entity as it is now.
func (s *System) sight(e *Entity) *sighting {
	one := &sighting{entity: e.Entity, name: e.Name, definition: s.DefinitionOf(e), position: e.Body.Position}
	one.attributes = e.LastValues()
	if player := e.Player(); player != nil {
		one.player = player.Entity
	}
	for id := range e.Tags.All() {
		one.tags = append(one.tags, id)
	}
	return one
}

// remember keeps the sighting of an entity that has just gone. The number of those that have gone follows from what a save
// holds, so generations end at the same moments after a load.
func (s *System) remember(one *sighting) {
	all := &s.sightings
	push(&all.young, one)
	if destroyed := s.lastID - uint64(s.Len()); destroyed%generation != 0 {
		return
	}

	named := map[def.Entity]bool{}
	for source := range s.Abilities.Sources() {
		named[source] = true
	}
	next := sightings{old: all.young}
	for age, one := range all.each() {
		if age > 0 && named[one.entity] {
			push(&next.kept, new(*one))
		}
	}
	*all = next
}

// findSighting returns that of a destroyed entity, or nil if it is forgotten.
func (s *System) findSighting(h def.Entity) *sighting {
	for _, one := range s.sightings.each() {
		if one.entity == h {
			return one
		}
	}
	return nil
}

// LastSeen describes an entity that exists, or a destroyed one that an effect names as its source.
func (s *System) LastSeen(h def.Entity) (seen def.Sighting, ok bool) {
	var one *sighting
	if e := s.Get(h); e != nil {
		one = s.sight(e)
	} else if s.isNamed(h) {
		one = s.findSighting(h)
	}
	if one == nil {
		return seen, false
	}

	return def.Sighting{
		Name:       one.name,
		Definition: one.definition,
		Player:     one.player,
		Position:   one.position,
		Tags:       s.tagsOf(one),
		Attributes: valuesOf(one),
	}, true
}

func (s *System) isNamed(h def.Entity) bool {
	looked := 0
	defer func() { s.Work.Add(work.Scan(looked)) }()
	for source := range s.Abilities.Sources() {
		looked++
		if source == h {
			return true
		}
	}
	return false
}

// tagsOf returns the names of a sighting's tags, sorted.
func (s *System) tagsOf(one *sighting) []string {
	return slices.Sorted(slices.Values(saved.Map(one.tags, s.Tags.Name)))
}

func valuesOf(one *sighting) map[string]float64 {
	values := make(map[string]float64, len(one.attributes))
	for _, v := range one.attributes {
		values[v.Name] = v.Current
	}
	return values
}

// LastTags returns those that an entity had when it was destroyed, or none if that is forgotten.
func (s *System) LastTags(h def.Entity) *tag.Set {
	tags := &tag.Set{}
	if one := s.findSighting(h); one != nil {
		for _, id := range one.tags {
			tags.Add(s.Tags, id)
		}
	}
	return tags
}

// saveSightings adds those of the entities that the rest of a save refers to, and of their players.
func (s *System) saveSightings(w *saved.Writer) {
	for _, one := range s.sightings.each() {
		if one.player != 0 && w.Mentions(one.entity) {
			w.Entity(one.player)
		}
	}
	for age, one := range s.sightings.each() {
		if !w.Mentions(one.entity) {
			continue
		}
		w.Sightings = append(w.Sightings, saved.Sighting{
			Entity:     w.Entity(one.entity),
			Player:     saved.ID(one.player.ID()),
			Name:       one.name,
			Definition: one.definition,
			Position:   saved.VecOf(one.position),
			Tags:       s.tagsOf(one),
			Attributes: valuesOf(one),
			Age:        uint8(age),
		})
	}
	slices.SortFunc(w.Sightings, func(a, b saved.Sighting) int { return cmp.Compare(a.Entity, b.Entity) })
}

func (s *System) loadSightings(r *saved.Reader) {
	lists := s.sightings.lists()
	for _, was := range r.Sightings {
		one := &sighting{
			entity:     r.Entity(was.Entity),
			player:     r.Entity(was.Player),
			name:       was.Name,
			definition: was.Definition,
			position:   was.Position.Vec3(),
			tags:       r.Tags(was.Tags),
		}
		for _, name := range slices.Sorted(maps.Keys(was.Attributes)) {
			one.attributes = append(one.attributes, ability.LastValue{Name: name, Current: was.Attributes[name]})
		}
		push(lists[min(int(was.Age), len(lists)-1)], one)
	}
}
