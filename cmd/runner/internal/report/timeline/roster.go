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
	gone    []def.Entity
}

type member struct {
	name   string
	player def.Entity
	born   int64 // the tick
	gone   bool
}

// mostGone is how many destroyed entities keep their names, for the effects that outlive them.
const mostGone = 4096

func newRoster() roster {
	return roster{
		members: map[def.Entity]member{}, pawns: map[def.Entity]def.Entity{},
		holders: map[string]int{}, shared: map[string]bool{},
	}
}

// learn reads a batch before it is told, so that namesakes who arrive together all get their numbers.
func (r *roster) learn(events []event.Event) {
	for len(r.gone) > mostGone {
		delete(r.members, r.gone[0])
		delete(r.pawns, r.gone[0])
		r.gone = r.gone[1:]
	}
	for i := range events {
		e := &events[i]
		switch m, known := r.members[e.Entity]; {
		case e.Kind == event.Spawn || e.Kind == event.Join:
			name := e.Text
			if takenAtOnce(events, i) != 0 {
				name = bare(e.Name) // it has its player's name only on loan
			}
			r.members[e.Entity] = member{name: name, born: e.Tick}
			if r.holders[name]++; r.holders[name] > 1 {
				r.shared[name] = true
			}
		case e.Kind == event.Destroy && known:
			m.gone = true
			r.members[e.Entity], r.gone = m, append(r.gone, e.Entity)
			if r.holders[m.name]--; r.holders[m.name] == 0 {
				delete(r.holders, m.name)
			}
		}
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

func (r *roster) name(e def.Entity) string {
	m := r.members[e]
	if _, known := r.members[m.player]; known {
		return r.name(m.player)
	}
	return r.ownName(e)
}

func (r *roster) ownName(e def.Entity) string {
	name := r.members[e].name
	if name == "" || r.shared[name] {
		return fmt.Sprintf("%s#%d", name, e.ID())
	}
	return name
}

// bare returns an ID without its feature.
func bare(id string) string { return id[strings.IndexByte(id, ':')+1:] }
