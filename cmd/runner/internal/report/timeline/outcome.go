package timeline

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Outcome adds up what a game came to. No attribute or tag has a meaning here, so it goes by two rules.
// Damage is any loss of an attribute but an ability's cost. A death is damage that leaves an attribute at
// zero or less, unless the victim goes on to be damaged in another, as it does when a shield breaks.
type Outcome struct {
	// Timeline follows the game, verbosely, and has no output.
	*Timeline
	Damage map[Blow]Total
	// Gains has every rise of an attribute, but for those that set up an entity as it appears.
	Gains  map[Blow]Total
	Deaths []Death
	// Drops is by item, and Metrics by name.
	Drops, Metrics map[string]Total
	Faults         []*def.Fault

	fallen map[def.Entity]Death // the entities whose fatal attribute is still at zero or less
}

// Blow is a source of damage, or of a gain.
type Blow struct {
	// Dealer is a name and Effect an ID. Either is empty if the change had none.
	Attribute, Dealer, Effect string
}

// Total is how often something happened, and the sum of its amounts.
type Total struct {
	Count int
	Sum   float64
}

// Death is one fall of an entity.
type Death struct {
	By     Blow
	Tick   int64
	Entity def.Entity
	Victim string
}

// NewOutcome returns the outcome of a world that has yet to run.
func NewOutcome(world *runtime.World) *Outcome {
	return &Outcome{
		Timeline: New(nil, world, true),
		fallen:   map[def.Entity]Death{},
		Damage:   map[Blow]Total{},
		Gains:    map[Blow]Total{},
		Drops:    map[string]Total{},
		Metrics:  map[string]Total{},
	}
}

// Add counts the events of the tick that just ran.
func (o *Outcome) Add(events []event.Event) {
	o.Follow(events, func(i int) {
		e := &events[i]
		switch e.Kind {
		case event.Attribute:
			isStartingValue := o.isSetup(e) && e.Text == ""
			o.change(e, isStartingValue || o.isCostOrRegeneration(events, i))
		case event.Destroy:
			delete(o.fallen, e.Entity)
		case event.Loot:
			count(o.Drops, e.Text, e.Value)
		case event.Record:
			count(o.Metrics, e.Name, e.Value)
		case event.Fault:
			o.Faults = append(o.Faults, e.Detail.(*def.Fault))
		}
	})
}

// change counts a change of attribute by the rules of [Outcome]. A harmless loss is not damage.
func (o *Outcome) change(e *event.Event, harmless bool) {
	fall, down := o.fallen[e.Entity]
	if down && fall.By.Attribute == e.Name && e.Value > 0 {
		delete(o.fallen, e.Entity)
	}
	blow := Blow{Attribute: e.Name, Effect: e.Text}
	if e.Source != 0 {
		blow.Dealer = o.roster.name(e.Source)
	}
	if e.Value > e.Old && !o.isSetup(e) {
		count(o.Gains, blow, e.Value-e.Old)
	}
	if harmless || e.Value > e.Old {
		return
	}
	count(o.Damage, blow, e.Old-e.Value)
	if down && fall.By.Attribute != e.Name {
		// What ran out was only a shield.
		o.Deaths = slices.DeleteFunc(o.Deaths, func(d Death) bool { return d == fall })
		delete(o.fallen, e.Entity)
	}
	if e.Old > 0 && e.Value <= 0 {
		death := Death{By: blow, Tick: e.Tick, Entity: e.Entity, Victim: o.roster.name(e.Entity)}
		o.Deaths = append(o.Deaths, death)
		o.fallen[e.Entity] = death
	}
}

func count[K comparable](totals map[K]Total, key K, amount float64) {
	totals[key] = Total{totals[key].Count + 1, totals[key].Sum + amount}
}

// String returns the dealer and the effect, as in "bot 1's strike".
func (b Blow) String() string {
	switch {
	case b.Effect == "":
		return "a script"
	case b.Dealer == "":
		return withoutFeature(b.Effect)
	}
	return b.Dealer + "'s " + withoutFeature(b.Effect)
}
