// Package replica is a client's copy of a world, for tests and benchmarks. It is written from docs/protocol.md and
// docs/compact.md, and shares no code with the server.
package replica

import (
	"encoding/json"
	"fmt"
	"maps"
)

// Object is a JSON object.
type Object = map[string]any

// Replica follows the messages of one connection. The zero value has had none.
type Replica struct {
	Entities map[float64]Object
	You      Object
	Player   float64
	// Events has all that have come, and Ticks counts the messages of that type.
	Events []Object
	Ticks  int

	// phrases is the list of compact ticks.
	phrases []string
}

// Apply takes a message, and returns it decoded, a compact tick as an ordinary one. It fails for one that breaks the protocol.
func (r *Replica) Apply(text []byte) (message Object, err error) {
	if err := json.Unmarshal(text, &message); err != nil {
		return nil, fmt.Errorf("%w in %s", err, text)
	}
	switch message["type"] {
	case "snapshot":
		r.Entities = map[float64]Object{}
		r.You = Object{}
		err = r.update(message)
	case "tick":
		r.Ticks++
		err = r.unpack(message)
		if err == nil {
			err = r.update(message)
		}
	case "joined":
		r.Player = message["player"].(float64)
		r.You = Object{}
	case "left":
		r.Player = 0
	}
	return message, err
}

// Pawn returns the client's own, or nil.
func (r *Replica) Pawn() Object {
	id, _ := r.Entities[r.Player]["pawn"].(float64)
	return r.Entities[id]
}

func (r *Replica) update(message Object) error {
	for _, item := range list(message["entities"]) {
		change := item.(Object)
		id := change["id"].(float64)
		if _, isWhole := change["kind"]; isWhole == (r.Entities[id] != nil) {
			return fmt.Errorf("an entity must come whole just if it is new, but got %v while it had %v", change, r.Entities[id])
		}
		r.Entities[id] = merged(r.Entities[id], change)
	}
	for _, item := range list(message["removed"]) {
		id := item.(float64)
		if r.Entities[id] == nil {
			return fmt.Errorf("entity %v is removed, and was never sent", id)
		}
		delete(r.Entities, id)
	}
	for _, event := range list(message["events"]) {
		r.Events = append(r.Events, event.(Object))
	}
	if you, ok := message["you"].(Object); ok {
		r.You = merged(r.You, you)
	}
	return nil
}

func merged(old, change Object) Object {
	result := Object{}
	maps.Copy(result, old)
	maps.Copy(result, change)
	maps.DeleteFunc(result, func(_ string, value any) bool { return value == nil })
	return result
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}
