package ability

import (
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

const (
	// mostDeparted is how many destroyed actors are remembered.
	mostDeparted = 4096
	// pageSize is how many of them a page holds.
	pageSize = 64
)

// departed keeps the last attributes of destroyed actors. A projectile may land after its shooter has gone, and its
// effect still captures from that source.
//
// They lie in a few flat pages, since in a long game they would otherwise be most of what a snapshot has to copy.
type departed struct {
	// full is oldest first, and the first may have some that are forgotten.
	full []*fullPage
	open page
}

// page is some departed actors, oldest first. After a load, the entities of those that the save left out are zero.
type page struct {
	entities []def.Entity
	// values holds those of each entity in turn, up to its place in ends.
	values []LastValue
	ends   []int
}

type fullPage struct {
	_ struct{} `snapshot:"fixed"`

	page
}

// LastValue is an attribute as it was when its actor died.
type LastValue struct {
	Name    string
	Current float64
}

// departure is a departed actor. Its age is how many others were destroyed after it.
type departure struct {
	entity def.Entity
	age    int
	values []LastValue
}

// LastValues returns a copy of the actor's current values.
func (a *Actor) LastValues() []LastValue {
	return a.appendValues(slices.Grow([]LastValue(nil), len(a.attributes)))
}

func (a *Actor) appendValues(list []LastValue) []LastValue {
	for i := range a.attributes {
		at := &a.attributes[i]
		list = append(list, LastValue{Name: at.name().ID, Current: at.current})
	}
	return list
}

// remember keeps the attributes of a dying actor, in place of the oldest if there is no room.
func (d *departed) remember(a *Actor) {
	if len(a.attributes) == 0 {
		return
	}
	d.open.values = a.appendValues(d.open.values)
	d.finish(a.Entity)
}

// finish gives an entity the values that have been appended to the open page since the last one.
func (d *departed) finish(e def.Entity) {
	p := &d.open
	p.entities = append(p.entities, e)
	p.ends = append(p.ends, len(p.values))
	if len(p.entities) < pageSize {
		return
	}

	filled := page{entities: slices.Clone(p.entities), values: slices.Clone(p.values), ends: slices.Clone(p.ends)}
	d.full = append(d.full, &fullPage{page: filled})
	if len(d.full) > mostDeparted/pageSize {
		d.full = slices.Delete(d.full, 0, 1)
	}
	*p = page{entities: p.entities[:0], values: p.values[:0], ends: p.ends[:0]}
}

// pages yields each page, newest first, with the age of its newest actor.
func (d *departed) pages() iter.Seq2[*page, int] {
	return func(yield func(*page, int) bool) {
		if !yield(&d.open, 0) {
			return
		}
		age := len(d.open.entities)
		for _, full := range slices.Backward(d.full) {
			if !yield(&full.page, age) {
				return
			}
			age += pageSize
		}
	}
}

// at returns the actor at a place of a page, whose newest has some age.
func (p *page) at(place, newestAge int) departure {
	from := 0
	if place > 0 {
		from = p.ends[place-1]
	}
	return departure{entity: p.entities[place], age: newestAge + len(p.entities) - 1 - place, values: p.values[from:p.ends[place]]}
}

// find returns an actor, if it is remembered.
func (d *departed) find(e def.Entity) (found departure, ok bool) {
	for p, age := range d.pages() {
		if place := slices.Index(p.entities, e); place >= 0 {
			found = p.at(place, age)
			return found, e != 0 && found.age < mostDeparted
		}
	}
	return departure{}, false
}

// newestFirst yields the actors that are remembered.
func (d *departed) newestFirst() iter.Seq[departure] {
	return func(yield func(departure) bool) {
		for p, age := range d.pages() {
			for place := range slices.Backward(p.entities) {
				if one := p.at(place, age); one.entity != 0 && one.age < mostDeparted && !yield(one) {
					return
				}
			}
		}
	}
}

// restore remembers the actors of a save, which are given by their age.
func (d *departed) restore(byAge map[int]departure) {
	oldest := -1
	for age := range byAge {
		oldest = max(oldest, min(age, mostDeparted-1))
	}
	for age := oldest; age >= 0; age-- {
		d.open.values = append(d.open.values, byAge[age].values...)
		d.finish(byAge[age].entity)
	}
}

// value returns the last value of an attribute, if the actor had it.
func (d departure) value(name string) (float64, bool) {
	for _, v := range d.values {
		if v.Name == name {
			return v.Current, true
		}
	}
	return 0, false
}

// names returns those of the actor's attributes, sorted.
func (d departure) names() (list []string) {
	for _, v := range d.values {
		list = append(list, v.Name)
	}
	slices.Sort(list)
	return list
}
