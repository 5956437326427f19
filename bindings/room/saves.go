package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// moment describes the game on show as it is now.
func (r *Room) moment() protocol.Saved {
	return protocol.Saved{Experience: r.setup.Experience, Time: r.game.World().Time()}
}

// Load replaces the game with a saved one, and gives the clients their players in it. It returns the JSON of the result of
// the protocol's load request. If it fails, the old game goes on. In a playground the loaded game writes no profiles.
func (r *Room) Load(save *runtime.Save) ([]byte, error) {
	if save == nil {
		return nil, errors.New("there is no save to load; get one from Game.Save or bindings.ReadSaveFile")
	}
	if err := r.checkIdle(); err != nil {
		return nil, err
	}
	r.busy = true
	defer func() { r.busy = false }()

	loaded, err := r.load(save)
	if err != nil {
		return nil, err
	}
	r.tendAccounts()
	return protocol.EncodeValue(&loaded), nil
}

// load replaces the game with a saved one. If that fails, the old game goes on.
func (r *Room) load(save *runtime.Save) (protocol.Loaded, error) {
	next, faults := r.launch(r.setupOfSave(save))
	if faults.Failed() {
		return protocol.Loaded{}, faults.WithoutWarnings()
	}
	return r.replaceWithLoaded(next, save, faults), nil
}

func (r *Room) setupOfSave(save *runtime.Save) bindings.GameConfig {
	return bindings.GameConfig{Save: save, With: r.config.Game.With}
}

// replaceWithLoaded is replaceGame for a game that goes on from the moment of a save.
func (r *Room) replaceWithLoaded(next recordedGame, save *runtime.Save, warnings def.Faults) protocol.Loaded {
	next.readOnly = r.isPlayground()
	r.replaceGame(next, r.setupOfSave(save), warnings)
	loaded := protocol.Loaded{Saved: r.moment()}
	for _, s := range r.seats {
		if s.away {
			loaded.Waiting = append(loaded.Waiting, s.name)
		}
	}
	return loaded
}

// setupFromBeginning returns how to start a loaded game again, without its save.
func setupFromBeginning(loaded bindings.GameConfig, world *runtime.World) bindings.GameConfig {
	setup := bindings.GameConfig{
		Experience: loaded.Experience,
		Seed:       loaded.Save.Seed(),
		Args:       map[string]string{},
		Vary:       loaded.Save.Vary,
	}
	for _, id := range world.Features() {
		if slices.Contains(loaded.With, id) || slices.Contains(loaded.Save.With, id) {
			setup.With = append(setup.With, id)
		}
	}
	for name, value := range world.Args().All() {
		setup.Args[fmt.Sprint(name)] = fmt.Sprint(value)
	}
	return setup
}
