package timeline

import (
	"fmt"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// roster knows what to call each entity. A pawn goes by the name of the player who has it.
type roster struct {
	members map[def.Entity]member
	pawns   map[def.Entity]def.Entity // by player
	// holders counts the living entities given each name, and shared marks those that two ever had at once.
	holders map[string]int
	shared  map[string]bool
	// gone has the destroyed entities that are still members, oldest first.
	gone []def.Entity
}

// member is what the roster knows of an entity.
type member struct {
	name string
	// player is the one whose name the entity goes by, or zero.
	player    def.Entity
	spawnTick int64
	gone      bool
}

// mostRemembered is how many destroyed entities keep their names, for the effects that outlive them.
const mostRemembered = 4096

func newRoster() roster {
	return roster{
		members: map[def.Entity]member{},
		pawns:   map[def.Entity]def.Entity{},
		holders: map[string]int{},
		shared:  map[string]bool{},
	}
}

// update reads a batch before it is printed, so that entities of one name that arrive together all get their numbers.
func (r *roster) update(events []event.Event) {
	for len(r.gone) > mostRemembered {
		delete(r.members, r.gone[0])
		delete(r.pawns, r.gone[0])
		r.gone = r.gone[1:]
	}
	for i := range events {
		e := &events[i]
		switch e.Kind {
		case event.Spawn, event.Join:
			name := e.Text
			if spawnedFor(events, i) != 0 {
				name = withoutFeature(e.Name) // the event has its player's name, which it keeps only while it is possessed
			}
			r.add(e.Entity, name, e.Tick)
		case event.Destroy:
			r.markGone(e.Entity)
		}
	}
}

func (r *roster) add(e def.Entity, name string, tick int64) {
	r.members[e] = member{name: name, spawnTick: tick}
	r.holders[name]++
	if r.holders[name] > 1 {
		r.shared[name] = true
	}
}

func (r *roster) markGone(e def.Entity) {
	m, known := r.members[e]
	if !known {
		return
	}
	m.gone = true
	r.members[e] = m
	r.gone = append(r.gone, e)
	r.holders[m.name]--
	if r.holders[m.name] == 0 {
		delete(r.holders, m.name)
	}
}

// possess gives a player's name to a pawn, which may be zero, and takes it from any other living one.
func (r *roster) possess(player, pawn def.Entity) {
	if old := r.members[r.pawns[player]]; old.player == player && !old.gone {
		old.player = 0
		r.members[r.pawns[player]] = old
	}
	r.pawns[player] = pawn
	if m, known := r.members[pawn]; known {
		m.player = player
		r.members[pawn] = m
	}
}

// name returns what to call an entity: its player's name if it has one, and else its own.
func (r *roster) name(e def.Entity) string {
	m := r.members[e]
	if _, known := r.members[m.player]; known {
		return r.name(m.player)
	}
	return r.ownName(e)
}

// ownName adds the entity's number to a name that is empty or shared.
func (r *roster) ownName(e def.Entity) string {
	name := r.members[e].name
	if name == "" || r.shared[name] {
		return fmt.Sprintf("%s#%d", name, e.ID())
	}
	return name
}

// withoutFeature returns an ID without its feature.
func withoutFeature(id string) string { return id[strings.IndexByte(id, ':')+1:] }
