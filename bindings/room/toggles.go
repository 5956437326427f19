package room

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// toggle turns a feature on or off, and notes each feature that this changes, so that a restart can do the same.
func (r *Room) toggle(_ *Client, q *protocol.Toggle) error {
	if r.past != nil {
		return errInPast
	}
	defer r.flush()
	before := r.game.World().Features()
	err := r.game.Toggle(q.Feature, q.On)
	after := r.game.World().Features()
	for _, id := range slices.Concat(before, after) {
		changed := slices.Contains(before, id) != slices.Contains(after, id)
		if changed && !slices.Contains(r.toggled, id) {
			r.toggled = append(r.toggled, id)
		}
	}
	return err
}

// launchWithToggles is launch, except that a new game of the live one's experience has the toggled features as the
// live one has them. If it cannot, it fails.
func (r *Room) launchWithToggles(setup bindings.GameConfig) (recordedGame, def.Faults) {
	next, faults := r.launch(setup)
	if faults.Failed() || len(r.toggled) == 0 || next.game.World().Experience().ID != r.setup.Experience {
		return next, faults
	}

	// A feature that is there from the start sees all of the game, so that is tried first. It fails for one that
	// conflicts with a feature that is to be turned off. That one is toggled on below, after the other has gone.
	on, _ := r.missingToggles(next.game)
	if len(on) > 0 {
		setup.With = slices.Concat(setup.With, on)
		fuller, fullerFaults := r.launch(setup)
		if !fullerFaults.Failed() {
			next.finishRecording()
			next, faults = fuller, fullerFaults
		}
	}
	if fault := r.toggleLikeLive(next.game); fault != nil {
		next.finishRecording()
		return recordedGame{}, def.Faults{fault}
	}
	return next, faults
}

// missingToggles returns the toggled features that a new game must turn on and off to be like the live one.
func (r *Room) missingToggles(game *bindings.Game) (on, off []string) {
	wanted := r.live.game.World().Features()
	active := game.World().Features()
	for _, id := range r.toggled {
		isWanted := slices.Contains(wanted, id)
		isActive := slices.Contains(active, id)
		if isWanted && !isActive {
			on = append(on, id)
		} else if isActive && !isWanted {
			off = append(off, id)
		}
	}
	return on, off
}

// toggleLikeLive toggles a new game's features before its first tick. Its recording holds the toggles, and so replays.
func (r *Room) toggleLikeLive(game *bindings.Game) *def.Fault {
	on, off := r.missingToggles(game)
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
