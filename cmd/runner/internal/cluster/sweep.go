package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/sweep"
)

// Executor returns the executor that has workers play. A batch's first part is the plan, and the rest the catalog.
func Executor(catalog *bindings.Catalog, server Server, say func(string)) sweep.Executor {
	return func(ctx context.Context, plan *sweep.Plan, deliver func(sweep.Result) error) error {
		planned, err := json.Marshal(plan)
		if err != nil {
			return err
		}
		build, err := thisBuild()
		if err != nil {
			return err
		}
		return Dispatch(ctx, server, Batch{
			Version: build,
			Parts:   append([][]byte{planned}, catalog.Bundle()...),
			Tasks:   tasksOf(plan),
			Deliver: func(task Task, data []byte) error {
				result := sweep.Result{Job: task.ID}
				if err := json.Unmarshal(data, &result.Runs); err != nil {
					return fmt.Errorf("cannot read the result of %s: %w; give every worker the same build of runner", task.Label, err)
				}
				return deliver(result)
			},
			Say: say,
		})
	}
}

func tasksOf(plan *sweep.Plan) iter.Seq[Task] {
	return func(yield func(Task) bool) {
		for _, job := range plan.Jobs() {
			if !yield(Task{ID: job.ID, Label: label(plan, job), Data: encode(job)}) {
				return
			}
		}
	}
}

// label names a job for the user, by its seeds and its variant.
func label(plan *sweep.Plan, job sweep.Job) string {
	text := fmt.Sprintf("seed %d", job.FirstSeed)
	if job.Runs > 1 {
		text = fmt.Sprintf("seeds %d to %d", job.FirstSeed, job.FirstSeed+uint64(job.Runs-1))
	}
	if variant := plan.Variants[job.Variant]; len(variant) > 0 {
		text += fmt.Sprintf(" of %.500s", variant)
	}
	return text
}

// SweepWorker returns the worker for an [Executor]. It refuses a sweep whose limits are above those of the config.
func SweepWorker(config bindings.Config, slots int, say func(string)) (Worker, error) {
	// It is read now, as an upgrade may replace the program's file while this process runs on.
	build, err := thisBuild()
	if err != nil {
		return Worker{}, err
	}
	open := func(parts [][]byte) (Player, error) { return openSweep(config, parts) }
	return Worker{Version: build, Slots: slots, Open: open, Say: say}, nil
}

// openSweep returns the player for the parts that an [Executor] has sent.
func openSweep(config bindings.Config, parts [][]byte) (Player, error) {
	var plan sweep.Plan
	if len(parts) == 0 || json.Unmarshal(parts[0], &plan) != nil {
		return nil, errors.New("cannot read the plan; give every worker the same build of runner")
	}
	catalog, err := bindings.OpenBundle(parts[1:], config)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, task Task) ([]byte, error) {
		var job sweep.Job
		if err := decoder.Unmarshal(task.Data, &job); err != nil {
			return nil, err
		}
		runs, err := sweep.Play(ctx, catalog, &plan, job)
		if err != nil {
			return nil, err
		}
		return json.Marshal(runs)
	}, nil
}
