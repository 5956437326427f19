package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// mostDeparted is how many destroyed actors are remembered.
const mostDeparted = 4096

// departed keeps the last attribute values of the actors destroyed most recently, so that a grenade
// whose thrower is gone can still capture them.
type departed struct {
	// actors holds copies that have only an entity and attributes.
	actors map[def.Entity]*lastState
	// order is a ring of their entities, with the oldest at next. After a load, those that the save left out are zero.
	order []def.Entity
	next  int
}

// lastState is an actor as it was when it died.
type lastState struct {
	_ struct{} `snapshot:"fixed"`

	Actor
}

// find returns nil for an entity that is not remembered.
func (d *departed) find(e def.Entity) *Actor {
	if last := d.actors[e]; last != nil {
		return &last.Actor
	}
	return nil
}

// remember keeps the attributes of a dying actor, in place of the oldest if there is no room.
func (d *departed) remember(a *Actor) {
	if len(a.attributes) == 0 {
		return
	}
	if d.actors == nil {
		d.actors = map[def.Entity]*lastState{}
	}
	if len(d.order) < mostDeparted {
		d.order = append(d.order, a.Entity)
	} else {
		delete(d.actors, d.order[d.next])
		d.order[d.next] = a.Entity
		d.next = (d.next + 1) % mostDeparted
	}

	// The rules of a set would keep the scripts of an old version alive. Those in the name's slot hold only the name.
	attributes := slices.Clone(a.attributes)
	for i := range attributes {
		at := &attributes[i]
		name := at.name()
		at.rules = name.Current
		if at.rules == nil {
			at.rules = &AttributeRules{Slot: name}
		}
	}
	d.actors[a.Entity] = &lastState{Actor: Actor{Entity: a.Entity, attributes: attributes}}
}

// restore remembers an actor of a save. Its age is how many others were destroyed after it.
func (d *departed) restore(a *Actor, age int) {
	if d.actors == nil {
		d.actors = map[def.Entity]*lastState{}
		d.order = make([]def.Entity, mostDeparted)
	}
	if age < mostDeparted {
		d.order[mostDeparted-1-age] = a.Entity
		d.actors[a.Entity] = &lastState{Actor: *a}
	}
}
