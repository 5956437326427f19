package server

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime"
)

// quickSave is a playground's one save in memory.
type quickSave struct {
	save   *runtime.Save
	moment jsonl.Object
}

func (r *room) moment() jsonl.Object {
	return jsonl.Object{"experience", r.setup.Experience, "time", r.game.World().Time()}
}

func (r *room) saveQuickly(*client, *request) (any, error) {
	save, err := r.game.Save()
	if err != nil {
		return nil, err
	}
	r.quick = quickSave{save, r.moment()}
	return r.quick.moment, nil
}

func (r *room) loadQuickly(*client, *request) (any, error) {
	if r.quick.save == nil {
		return nil, errors.New("there is no quick save; save first")
	}
	return r.load(r.quick.save)
}

// load replaces the game with a saved one. If that fails, the old game goes on.
func (r *room) load(save *runtime.Save) (any, error) {
	setup := bindings.GameConfig{Save: save, With: r.config.Game.With}
	k, faults := r.launch(setup)
	if faults.Failed() {
		return nil, faults.WithoutWarnings()
	}
	r.begin(k, setup, faults)
	waiting := jsonl.List{}
	for _, s := range r.seats {
		if s.away {
			waiting = append(waiting, s.name)
		}
	}
	return append(r.moment(), "waiting", waiting), nil
}

// afresh returns how to start a loaded game from its beginning.
func afresh(loaded bindings.GameConfig, world *runtime.World) bindings.GameConfig {
	setup := bindings.GameConfig{Experience: loaded.Experience, Seed: loaded.Save.Seed(), Args: map[string]string{}, Vary: loaded.Save.Vary}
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
