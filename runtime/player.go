package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
)

// Join adds a player, and spawns the experience's pawn for it if there is one. The refusal is "full"
// at the experience's limit of players, which leaves out those who are away.
func (w *World) Join(name string) (player def.Entity, refusal string, err error) {
	return w.join(name, nil)
}

// join is Join, for a player who may come from outside.
func (w *World) join(name string, g *guest) (player def.Entity, refusal string, err error) {
	if err := w.changeable(); err != nil {
		return 0, "", err
	}
	if w.isFull() {
		return 0, "full", nil
	}
	needed := 1
	if w.content.Experience.Pawn != "" {
		needed++
	}
	if err := w.entities.room(needed, w.config.MaxEntities); err != nil {
		return 0, "", err
	}
	if err := w.abilities.Enter(); err != nil {
		return 0, "", err
	}
	defer w.abilities.Leave()
	p := w.create(w.content.Plan(nil, link.PlayerTag, nil), name)
	if g != nil {
		w.makeGuest(p, *g)
	}
	w.players = append(w.players, p)
	w.journal.Add(event.Join, p.Entity, "").Text = name
	w.equip(p, &def.Spawn{})
	if w.content.Experience.Pawn != "" && p.partner == nil && !p.Dying {
		_, err = w.SpawnFor(p.Entity, "", nil)
	}
	return p.Entity, "", err
}

// Players returns the players, in the order they joined.
func (w *World) Players() []def.Entity {
	list := make([]def.Entity, len(w.players))
	for i, p := range w.players {
		list[i] = p.Entity
	}
	return list
}

func (w *World) player(h def.Entity) (*entity, error) {
	p, err := w.mutable(h)
	if err == nil && p.plan.Kind != link.PlayerTag {
		err = &def.Fault{Message: fmt.Sprintf("%v is not a player", h), Hint: "use the player of a pawn, or one that joined"}
	}
	return p, err
}

// SpawnFor destroys a player's pawn, if it has one, and spawns another for it. An empty pawn means the
// experience's. If how is nil, the pawn appears at the map's next spawn point.
func (w *World) SpawnFor(player def.Entity, pawn string, how *def.Spawn) (def.Entity, error) {
	p, err := w.player(player)
	if err != nil {
		return 0, err
	}
	if pawn = cmp.Or(pawn, w.content.Experience.Pawn); pawn == "" {
		return 0, &def.Fault{Message: "there is no pawn to spawn", Hint: "name one, or give the experience a pawn"}
	}
	spawn := def.Spawn{}
	if how != nil {
		spawn = *how
	}
	if _, err := w.planFor(pawn, &spawn); err != nil {
		return 0, err
	}
	if m := w.content.Map; how == nil && m != nil && len(m.SpawnPoints) > 0 {
		point := m.SpawnPoints[w.spawns%len(m.SpawnPoints)]
		spawn.Position, spawn.Yaw = point.Position, point.Yaw
		w.spawns++
	}
	if p.partner != nil {
		w.destroy(p.partner)
	}
	if p.Dying {
		return 0, &def.Fault{Message: fmt.Sprintf("%v is destroyed", player), Hint: "a player that is leaving cannot spawn"}
	}
	spawn.Name = cmp.Or(spawn.Name, p.name)
	return w.spawn(pawn, &spawn, p)
}

// Possess makes a pawn a player's, in place of any other pawn of that player or player of that pawn.
// A zero pawn only lets go.
func (w *World) Possess(player, pawn def.Entity) error {
	p, err := w.player(player)
	var e *entity
	if err == nil && pawn != 0 {
		if e, err = w.find(pawn); err == nil && (e.plan.Pawn == nil || e.body.Centered) {
			err = &def.Fault{Message: fmt.Sprintf("%v is not a pawn", pawn), Hint: "possess an entity that was spawned"}
		}
	}
	if err == nil && p.partner != e {
		w.pair(p, e)
	}
	return err
}

// pair links a player and a pawn, which may be nil. The pawns that change hands let go of their input.
func (w *World) pair(player, pawn *entity) {
	var freed []*entity
	if old := player.partner; old != nil {
		old.partner, freed = nil, append(freed, old)
	}
	possessed := w.journal.Add(event.Possess, player.Entity, "")
	if player.partner = pawn; pawn != nil {
		if pawn.partner != nil {
			pawn.partner.partner, freed = nil, append(freed, pawn)
		}
		pawn.partner, possessed.Source = player, pawn.Entity
	}
	for _, e := range freed {
		w.dropInput(e)
	}
}
