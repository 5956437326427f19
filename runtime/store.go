package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// entity is the parts of one entity.
type entity struct {
	ability.Actor
	body    motion.Body
	plan    *link.Plan
	name    string
	given   []given
	camera  *camera.Camera // nil until it has a mode
	bag     *item.Bag      // nil until it is used
	partner *entity        // a player's pawn, or a pawn's player
	*extras
	changed bool // it is in World.changed
}

// extras is what most entities do without. Those share the world's empty one, so whoever adds to it goes through World.own.
type extras struct {
	keys   []heldKey
	scales map[string]float64 // of camera effects, by type
	timers map[Timer]*namedTimer
	guest  *guest // set for a player who joined by a command
	// filledBy is the feature whose memory its name and its components' fields count for, or nil.
	filledBy *work.Account
	dormant  []*component.Instance // those whose definition went in a load or a reload
}

func (w *World) own(e *entity) *extras {
	if e.extras == &w.noExtras {
		e.extras = &extras{}
	}
	return e.extras
}

// newEntity adds an entity that has nothing yet.
func (w *World) newEntity(name string) *entity {
	e := &entity{name: name, extras: &w.noExtras}
	w.entities.add(e)
	w.abilities.Admit(&e.Actor)
	return e
}

func whole(a *ability.Actor) *entity { return a.Whole.(*entity) }

// store finds entities by their handles. A handle is a serial that is never reused, above a slot that is.
type store struct {
	slots  []*entity
	free   []uint32
	byAge  []*entity // with some that are gone, which oldestFirst clears away
	gone   int
	serial uint64
}

// DefaultMaxEntities is what a zero [Config.MaxEntities] stands for.
const DefaultMaxEntities = 250_000

// room returns a fault unless n more entities fit under a limit, given as in [Config].
func (s *store) room(n, limit int) error {
	if limit = cmp.Or(limit, DefaultMaxEntities); limit < 0 || limit > 1<<slots.Bits {
		limit = 1 << slots.Bits
	}
	if len(s.byAge)-s.gone+n <= limit {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("the world would hold more than the limit of %d entities", limit),
		Hint:    "destroy those that are no longer needed, or raise the limit with --max-entities",
	}
}

func (s *store) add(e *entity) {
	slot := uint32(len(s.slots))
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		s.slots = append(s.slots, nil)
	}
	s.serial++
	e.Entity, e.Whole = def.Entity(s.serial<<slots.Bits|uint64(slot)), e
	e.body.Entity, e.body.Slot = e.Entity, slot
	s.slots[slot], s.byAge = e, append(s.byAge, e)
}

func (s *store) remove(e *entity) {
	s.slots[e.body.Slot], s.free = nil, append(s.free, e.body.Slot)
	// Clearing away in batches keeps a removal from costing more in a larger world.
	if s.gone++; 2*s.gone > len(s.byAge) {
		s.oldestFirst()
	}
}

// oldestFirst returns the entities. The list is valid until one is added or removed.
func (s *store) oldestFirst() []*entity {
	if s.gone > 0 {
		s.byAge, s.gone = slices.DeleteFunc(s.byAge, func(e *entity) bool { return e.Gone }), 0
	}
	return s.byAge
}

func (s *store) get(h def.Entity) *entity {
	if slot := uint(slots.Of(h)); slot < uint(len(s.slots)) {
		if e := s.slots[slot]; e != nil && e.Entity == h {
			return e
		}
	}
	return nil
}

// each visits the entities that exist now, oldest first, passing over those destroyed meanwhile.
func (s *store) each(visit func(*entity)) {
	for _, e := range slices.Clone(s.oldestFirst()) {
		if !e.Dying {
			visit(e)
		}
	}
}

// find returns an entity to read.
func (w *World) find(h def.Entity) (*entity, error) {
	if e := w.entities.get(h); e != nil {
		return e, nil
	}
	if w.ghost != nil && w.ghost.Entity == h {
		return w.ghost, nil
	}
	if h == 0 {
		return nil, &def.Fault{Message: "no entity was given"}
	}
	return nil, &def.Fault{Message: fmt.Sprintf("%v is destroyed", h), Hint: "check that it exists before you use it"}
}

// mutable returns an entity to change.
func (w *World) mutable(h def.Entity) (*entity, error) {
	if e := w.entities.get(h); e != nil && !w.cues.Cosmetic() { // a world with an entity has started
		return e, nil
	}
	if err := w.changeable(); err != nil {
		return nil, err
	}
	return w.find(h)
}
