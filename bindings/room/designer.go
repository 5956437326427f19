package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func (r *Room) pause(_ *Client, q *protocol.Pause) error {
	if r.seeking.running() && !q.Paused {
		return errSeeking
	}
	r.status.Paused = q.Paused
	r.frameDue = r.config.Now()
	r.flush()
	return nil
}

func (r *Room) step(_ *Client, q *protocol.Step) error {
	ticks := 1
	if q.Ticks != nil {
		ticks = *q.Ticks
	}
	if err := protocol.CheckRange("ticks", float64(ticks), 1, 600); err != nil {
		return err
	}
	if r.seeking.running() {
		return errSeeking
	}
	r.status.Paused = true
	r.playTicks(ticks)
	return nil
}

func (r *Room) setSpeed(_ *Client, q *protocol.Speed) error {
	if err := protocol.CheckRange("speed", q.Speed, 0.05, 16); err != nil {
		return err
	}
	r.status.Speed = q.Speed
	r.frameDue = r.config.Now()
	r.flush()
	return nil
}

func (r *Room) inspect(_ *Client, q *protocol.Inspect) (protocol.Inspection, error) {
	return r.mirror.Inspect(q.Entity)
}

// listFeatures also works without a game, when none is active.
func (r *Room) listFeatures(*Client, *protocol.Features) (list []protocol.Feature, err error) {
	var active []string
	var experienceOwner string
	if r.game != nil {
		active = r.game.World().Features()
		experienceOwner, _, _ = strings.Cut(r.setup.Experience, ":")
	}
	for _, f := range r.content.features() {
		list = append(list, protocol.Feature{
			ID:                f.ID,
			Version:           cmp.Or(f.Version, def.DefaultVersion),
			Description:       f.Description,
			Author:            f.Author,
			License:           f.License,
			Homepage:          f.Homepage,
			BuiltIn:           f.BuiltIn,
			Broken:            f.Broken,
			Active:            slices.Contains(active, f.ID),
			DefinesExperience: f.ID == experienceOwner,
			Faults:            r.content.faultsOf(f.ID),
		})
	}
	return list, nil
}

// console answers a line that fails with its fault, and not with an error.
func (r *Room) console(c *Client, q *protocol.Console) (protocol.ConsoleOutput, error) {
	if r.past != nil {
		return protocol.ConsoleOutput{}, errInPast
	}
	defer r.flush()
	globals := map[string]def.Entity{"me": 0, "it": r.mirror.Entity(q.Entity)}
	if c.seat != nil {
		info, _ := r.game.World().Info(c.seat.player) // one that is gone has no pawn
		globals["me"] = info.Pawn
	}
	values, err := r.game.EvalIn(q.Feature, q.Line, globals)
	if fault, ok := errors.AsType[*def.Fault](err); ok {
		return protocol.ConsoleOutput{Fault: new(protocol.FaultOf(fault))}, nil
	}
	const maxCharacters = 10_000
	values = protocol.Each(values, func(text string) string { return fmt.Sprintf("%.*s", maxCharacters, text) })
	return protocol.ConsoleOutput{Values: &values}, err
}

// startProfile has a playground measure the scripts of the game on show, from now.
func (r *Room) startProfile() {
	if r.isPlayground() {
		r.game.StartProfile()
		r.profileStart = r.game.World().Time()
	}
}

// profile reports on the game on show, since it started, was reloaded or was last reset.
func (r *Room) profile(_ *Client, q *protocol.Profile) (protocol.ProfileReport, error) {
	if q.Reset {
		r.startProfile()
	}
	report := protocol.ProfileReport{Seconds: r.game.World().Time() - r.profileStart}
	for _, cost := range r.game.Profile() {
		report.Callbacks = append(report.Callbacks, protocol.CallbackCost{
			Feature:      cost.Feature,
			Callback:     cost.Callback,
			File:         cost.File,
			Line:         cost.Line,
			Calls:        cost.Calls,
			Seconds:      cost.Time.Seconds(),
			Instructions: cost.Instructions,
		})
	}
	return report, nil
}
