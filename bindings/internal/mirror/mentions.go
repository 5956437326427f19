package mirror

import (
	"regexp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// An event may mention other entities than its own: as its source, in a script's table, as the host of a preview, or in
// the sentence of a refusal. Each of the two functions here has a case for each.

// entityInText matches an entity as the runtime's sentences name it.
var entityInText = regexp.MustCompile(`entity \d+`)

// mentionsOf returns those entities, sorted.
func mentionsOf(world *runtime.World, e *event.Event) []def.Entity {
	found := []def.Entity{e.Source}
	switch d := e.Detail.(type) {
	case *plain.Table:
		found = appendEntities(found, d, map[*plain.Table]bool{})
	case *def.Cue:
		found = appendEntities(found, d.Extra, map[*plain.Table]bool{})
	case *def.Preview:
		found = append(found, world.Entity(d.Host))
	case []def.Refusal:
		found = append(found, d[0].Source)
	}
	found = slices.DeleteFunc(found, func(h def.Entity) bool { return h == 0 || h == e.Entity })
	slices.Sort(found)
	return slices.Compact(found)
}

func appendEntities(found []def.Entity, value any, seen map[*plain.Table]bool) []def.Entity {
	switch v := value.(type) {
	case def.Entity:
		return append(found, v)
	case *plain.Table:
		if v == nil || seen[v] {
			return found
		}
		seen[v] = true
		for key, inner := range v.All() {
			found = appendEntities(found, key, seen)
			found = appendEntities(found, inner, seen)
		}
	}
	return found
}

// withoutMentions returns an event without some entities, which are sorted.
func withoutMentions(world *runtime.World, e event.Event, hidden []def.Entity) *event.Event {
	if len(hidden) == 0 {
		return &e
	}
	c := censor{hidden: hidden, copies: map[*plain.Table]*plain.Table{}}
	if c.hides(e.Source) {
		e.Source = 0
	}
	switch d := e.Detail.(type) {
	case *plain.Table:
		e.Detail = c.table(d)
	case *def.Cue:
		params := *d
		params.Extra = c.table(d.Extra)
		e.Detail = &params
	case *def.Preview:
		if c.hides(world.Entity(d.Host)) {
			preview := *d
			preview.Host = 0
			e.Detail = &preview
		}
	case []def.Refusal:
		if c.hides(d[0].Source) {
			e.Detail = []def.Refusal{{Message: entityInText.ReplaceAllString(d[0].Message, "someone")}}
		}
	}
	return &e
}

// censor copies tables without some entities.
type censor struct {
	hidden []def.Entity
	copies map[*plain.Table]*plain.Table
}

func (c *censor) hides(value any) bool {
	h, isEntity := value.(def.Entity)
	_, isHidden := slices.BinarySearch(c.hidden, h)
	return isEntity && isHidden
}

// table leaves out each entry whose key or value is hidden. A list closes up, so that it stays one.
func (c *censor) table(t *plain.Table) *plain.Table {
	if t == nil || c.copies[t] != nil {
		return c.copies[t]
	}
	copied := &plain.Table{}
	c.copies[t] = copied
	isList := t.Len() == t.Size()
	for key, value := range t.All() {
		if c.hides(key) || c.hides(value) {
			continue
		}
		if inner, isTable := value.(*plain.Table); isTable {
			value = c.table(inner)
		}
		if isList {
			key = copied.Len() + 1
		}
		copied.Set(key, value)
	}
	return copied
}
