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
	values map[def.Entity]*Actor
	order  []def.Entity // a ring, oldest at next
	next   int
}

func (d *departed) remember(a *Actor) {
	if len(a.attributes) == 0 {
		return
	}
	if d.values == nil {
		d.values = map[def.Entity]*Actor{}
	}
	if len(d.order) < mostDeparted {
		d.order = append(d.order, a.Entity)
	} else {
		delete(d.values, d.order[d.next])
		d.order[d.next], d.next = a.Entity, (d.next+1)%mostDeparted
	}
	last := slices.Clone(a.attributes)
	for i := range last {
		// A set's rules would keep the scripts of an old version alive. Those in the slot hold only the name.
		if last[i].rules = last[i].name().Current; last[i].rules == nil {
			last[i].rules = &AttributeRules{Slot: a.attributes[i].name()}
		}
	}
	d.values[a.Entity] = &Actor{Entity: a.Entity, attributes: last}
}

// recall remembers an actor of a save, after which so many others were destroyed.
func (d *departed) recall(a *Actor, age int) {
	if d.values == nil {
		d.values, d.order = map[def.Entity]*Actor{}, make([]def.Entity, mostDeparted)
	}
	if age < mostDeparted {
		d.order[mostDeparted-1-age], d.values[a.Entity] = a.Entity, a
	}
}
