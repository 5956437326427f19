package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func (r *room) restart(_ *client, q *request) (any, error) {
	setup := *cmp.Or(r.awaited, &r.setup)
	setup.Save = nil
	if q.Experience != "" && q.Experience != setup.Experience {
		if setup.Experience != "" {
			setup.Args, setup.Vary = nil, nil
		}
		setup.Experience = q.Experience
	}
	if setup.Seed = *cmp.Or(q.Seed, &setup.Seed); q.Args != nil {
		setup.Args = map[string]string{}
		setup.Vary = slices.DeleteFunc(slices.Clone(setup.Vary), func(text string) bool {
			return strings.HasPrefix(text, "arg.") || strings.HasPrefix(text, "args.")
		})
		for name, value := range q.Args {
			setup.Args[name] = fmt.Sprint(value)
		}
	}
	faults := r.start(setup)
	switch {
	case !faults.Failed():
		return nil, nil
	case r.game == nil:
		return nil, faults.WithoutWarnings()
	}
	return nil, fmt.Errorf("%w\nThe running game goes on. Start again once this is put right", faults.WithoutWarnings())
}

func (r *room) pause(_ *client, q *request) (any, error) {
	if r.seeking.abandon != nil && !q.Paused {
		return nil, errSeeking
	}
	r.status.paused, r.due = q.Paused, time.Now()
	r.settle()
	return nil, nil
}

func (r *room) stepBy(_ *client, q *request) (any, error) {
	ticks := *cmp.Or(q.Ticks, new(1))
	if err := within("ticks", float64(ticks), 1, 600); err != nil {
		return nil, err
	}
	if r.seeking.abandon != nil {
		return nil, errSeeking
	}
	r.status.paused = true
	r.step(ticks)
	return nil, nil
}

func (r *room) setSpeed(_ *client, q *request) (any, error) {
	if err := within("speed", q.Speed, 0.05, 16); err != nil {
		return nil, err
	}
	r.status.speed, r.due = q.Speed, time.Now()
	r.settle()
	return nil, nil
}

func (r *room) inspect(_ *client, q *request) (any, error) { return r.mirror.Inspect(q.Entity) }

func (r *room) features(*client, *request) (any, error) {
	var active []string
	var host string
	if r.game != nil {
		active = r.game.World().Features()
		host, _, _ = strings.Cut(r.setup.Experience, ":")
	}
	return jsonl.Each(r.content.features(), func(f bindings.Feature) jsonl.Object {
		faults := slices.DeleteFunc(slices.Clone(r.content.faults()), func(fault *def.Fault) bool { return fault.Feature != f.ID })
		return jsonl.Object{
			"id", f.ID, "version", cmp.Or(f.Version, def.DefaultVersion), "description", f.Description, "built_in", f.BuiltIn, "broken", f.Broken,
			"active", slices.Contains(active, f.ID), "defines_experience", f.ID == host, "faults", jsonl.Each(faults, diagnostic.Fields),
		}
	}), nil
}

func (r *room) console(c *client, q *request) (any, error) {
	if r.past != nil {
		return nil, errInPast
	}
	defer r.settle()
	globals := map[string]def.Entity{"me": 0, "it": r.mirror.Entity(q.Entity)}
	if c.seat != nil {
		info, _ := r.game.World().Info(c.seat.player) // one that is gone has no pawn
		globals["me"] = info.Pawn
	}
	values, err := r.game.Eval(q.Line, globals)
	if fault, ok := errors.AsType[*def.Fault](err); ok {
		return jsonl.Object{"fault", diagnostic.Fields(fault)}, nil
	}
	return jsonl.Object{"values", jsonl.Each(values, func(text string) string { return fmt.Sprintf("%.10000s", text) })}, err
}

func (r *room) startProfile() {
	if r.isPlayground() {
		r.game.StartProfile()
		r.profiled = r.game.World().Time()
	}
}

func (r *room) profile(_ *client, q *request) (any, error) {
	if q.Reset {
		r.startProfile()
	}
	return jsonl.Object{"seconds", r.game.World().Time() - r.profiled, "callbacks", jsonl.Each(r.game.Profile(), func(c bindings.CallbackCost) jsonl.Object {
		return jsonl.Object{
			"feature", c.Feature, "callback", c.Callback, "file", c.File, "line", c.Line,
			"calls", c.Calls, "seconds", c.Time.Seconds(), "instructions", c.Instructions,
		}
	})}, nil
}
