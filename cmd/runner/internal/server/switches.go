package server

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// toggle switches a feature, and notes each that this turns on or off, so that a restart can do the same.
func (r *room) toggle(_ *client, q *request) (any, error) {
	if r.past != nil {
		return nil, errInPast
	}
	defer r.settle()
	before := r.game.World().Features()
	err := r.game.Toggle(q.Feature, q.On)
	after := r.game.World().Features()
	for _, id := range slices.Concat(before, after) {
		if slices.Contains(before, id) != slices.Contains(after, id) && !slices.Contains(r.switched, id) {
			r.switched = append(r.switched, id)
		}
	}
	return nil, err
}

// launchWithSwitches is launch, except that a new game of the live one's experience has the switched features as the
// live one has them. If it cannot, it fails.
func (r *room) launchWithSwitches(setup bindings.GameConfig) (take, def.Faults) {
	k, faults := r.launch(setup)
	if faults.Failed() || len(r.switched) == 0 || k.game.World().Experience().ID != r.setup.Experience {
		return k, faults
	}

	// A feature that is there from the start sees all of the game. One that conflicts with a feature that is to go
	// cannot be, and comes on after that has gone.
	on, _ := r.switchesLacking(k.game)
	if len(on) > 0 {
		setup.With = slices.Concat(setup.With, on)
		fuller, fullerFaults := r.launch(setup)
		if !fullerFaults.Failed() {
			k.finish()
			k, faults = fuller, fullerFaults
		}
	}
	if fault := r.switchLikeLive(k.game); fault != nil {
		k.finish()
		return take{}, def.Faults{fault}
	}
	return k, faults
}

// switchesLacking returns the switched features that a new game must turn on and off to be like the live one.
func (r *room) switchesLacking(game *bindings.Game) (on, off []string) {
	wanted, active := r.live.game.World().Features(), game.World().Features()
	for _, id := range r.switched {
		isWanted, isActive := slices.Contains(wanted, id), slices.Contains(active, id)
		if isWanted && !isActive {
			on = append(on, id)
		} else if isActive && !isWanted {
			off = append(off, id)
		}
	}
	return on, off
}

// switchLikeLive toggles a new game's features before its first tick. Its recording holds the toggles, and so replays.
func (r *room) switchLikeLive(game *bindings.Game) *def.Fault {
	on, off := r.switchesLacking(game)
	// Features come after what they depend on, so going backward lets each go before what it needs.
	order := game.World().Features()
	slices.SortFunc(off, func(a, b string) int { return slices.Index(order, b) - slices.Index(order, a) })
	for _, id := range slices.Concat(off, on) {
		err := game.Toggle(id, slices.Contains(on, id))
		if err != nil {
			return &def.Fault{
				Message: fmt.Sprintf("a new game cannot keep the switch of %s: %v", id, err),
				Hint:    "put that right, or switch it back",
			}
		}
	}
	return nil
}
