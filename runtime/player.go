package runtime

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
)

// Join adds a player, and spawns the experience's pawn for it if there is one. The refusal is "full"
// at the experience's limit of players, which leaves out those who are away.
func (w *World) Join(name string) (player def.Entity, refusal string, err error) {
	return w.JoinWithProfile(name, nil)
}

// JoinWithProfile is [World.Join] for a player who starts with a profile, which is never stored. If that cannot be read or
// migrated, the refusal is "profile", and the error says why.
func (w *World) JoinWithProfile(name string, profile []byte) (player def.Entity, refusal string, err error) {
	if err := w.changeable(); err != nil {
		return 0, "", err
	}
	return w.entities.Join(name, nil, profile)
}

// endStaysIfFinished tells features of the leaving of all who are present, if the game has finished in this tick.
func (w *World) endStaysIfFinished() {
	if !w.match.TakeFinish() {
		return
	}
	for _, p := range slices.Clone(w.entities.Players()) {
		w.entities.EndStay(p, "finished")
	}
}

// Players returns the players, in the order they joined.
func (w *World) Players() []def.Entity {
	players := w.entities.Players()
	handles := make([]def.Entity, len(players))
	for i, p := range players {
		handles[i] = p.Entity
	}
	return handles
}

// mutablePlayer returns a player to change.
func (w *World) mutablePlayer(h def.Entity) (*entity.Entity, error) {
	p, err := w.mutable(h)
	if err != nil {
		return nil, err
	}
	if err := w.checkPlayer(h); err != nil {
		return nil, err
	}
	return p, nil
}

// checkPlayer returns the fault of an entity that is gone or is no player, or nil.
func (w *World) checkPlayer(h def.Entity) error {
	p, err := w.entities.Find(h)
	if err == nil && !p.IsPlayer() {
		return &def.Fault{Message: fmt.Sprintf("%v is not a player", h), Hint: "use the player of a pawn, or one that joined"}
	}
	return err
}

// SpawnFor destroys a player's pawn, if it has one, and spawns another for it. An empty pawn means the
// experience's. If how is nil, the pawn appears at the map's next spawn point.
func (w *World) SpawnFor(player def.Entity, pawn string, how *def.Spawn) (def.Entity, error) {
	p, err := w.mutablePlayer(player)
	if err != nil {
		return 0, err
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return w.entities.SpawnFor(p, pawn, how)
}

// Possess makes a pawn a player's, in place of any other pawn of that player or player of that pawn.
// A zero pawn only lets go.
func (w *World) Possess(player, pawn def.Entity) error {
	p, err := w.mutablePlayer(player)
	if err != nil {
		return err
	}
	var e *entity.Entity
	if pawn != 0 {
		e, err = w.entities.Find(pawn)
		if err != nil {
			return err
		}
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return w.entities.Possess(p, e)
}
