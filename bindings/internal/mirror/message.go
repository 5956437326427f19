package mirror

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Message returns the input for a message that a player's client has sent, if its fields are right.
func (m *Mirror) Message(feed *Feed, player def.Entity, id string, given map[string]any) (runtime.Command, error) {
	data, err := plainOf(given, 0)
	if err != nil {
		return runtime.Command{}, err
	}
	fields := data.(*plain.Table)
	if message := m.messages[id]; message != nil {
		for _, f := range message.Fields {
			if f.Type == "entity" {
				fields.Set(f.Name, feed.seenEntities(fields.Field(f.Name)))
			}
		}
	}
	return m.world.ReadMessage(player, id, fields)
}

// seenEntities turns an id, or a list of them, into entities. One that the client cannot see is refused like one that never was.
func (f *Feed) seenEntities(value any) any {
	switch given := value.(type) {
	case float64:
		const mostExact = 1 << 53
		if given < 0 || given > mostExact || given != math.Floor(given) {
			return def.Entity(0)
		}
		return f.Sees(uint64(given))
	case *plain.Table:
		for key, entry := range given.All() {
			given.Set(key, f.seenEntities(entry))
		}
	}
	return value
}

// plainOf turns what encoding/json has decoded into plain data. A null is left out, so it makes a gap in a list.
func plainOf(value any, depth int) (any, error) {
	const deepest = 16
	if depth > deepest {
		return nil, fmt.Errorf("the fields are nested more than %d deep", deepest)
	}
	t := &plain.Table{}
	add := func(key, entry any) error {
		data, err := plainOf(entry, depth+1)
		t.Set(key, data)
		return err
	}
	switch v := value.(type) {
	case []any:
		for i, entry := range v {
			if err := add(i+1, entry); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for key, entry := range v {
			if err := add(key, entry); err != nil {
				return nil, err
			}
		}
	default:
		return value, nil
	}
	return t, nil
}
