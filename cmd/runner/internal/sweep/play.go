package sweep

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/metric"
)

// Run is what is kept of one game. It survives JSON exactly.
type Run = metric.Run

// Result is the runs of a job, in seed order.
type Result struct {
	Job  int   `json:"job"`
	Runs []Run `json:"runs"`
}

// Executor has all the jobs of a plan played, and returns once it has delivered the result of each. It may deliver
// in any order, more than once, and from any goroutine. It stops at an error of deliver, and when the context ends.
type Executor func(ctx context.Context, plan *Plan, deliver func(Result) error) error

// Play plays a job. A script's fault is part of its run, and no error.
func Play(ctx context.Context, catalog *bindings.Catalog, plan *Plan, job Job) (runs []Run, err error) {
	if job.Variant < 0 || job.Variant >= len(plan.Variants) {
		return nil, fmt.Errorf("job %d is of a variant that the plan does not have", job.ID)
	}
	variant := plan.Variants[job.Variant]
	seed := job.FirstSeed
	defer func() {
		if cause := recover(); cause != nil {
			const bug = "internal error: %v; this is a bug in runner, so please report it with: %s"
			runs = nil
			err = fmt.Errorf(bug, cause, plan.Command(variant, seed))
		}
	}()
	for ; len(runs) < job.Runs; seed++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		run, err := playRun(ctx, catalog, plan, variant, seed)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// playRun plays one seed. A game that does not start is a run with a fault.
func playRun(ctx context.Context, catalog *bindings.Catalog, plan *Plan, variant Variant, seed uint64) (Run, error) {
	game, faults := catalog.Start(plan.game(variant, seed))
	if game == nil {
		return metric.Unstarted(seed, faults), nil
	}
	return metric.Play(ctx, game.World(), seed, plan.Length.Seconds())
}

// Local returns the executor that plays on some goroutines of this process.
func Local(catalog *bindings.Catalog, goroutines int) Executor {
	return func(ctx context.Context, plan *Plan, deliver func(Result) error) error {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		queue := &jobQueue{jobs: plan.Jobs()}
		var pool sync.WaitGroup
		for range min(goroutines, len(queue.jobs)) {
			pool.Go(func() {
				if err := playJobs(ctx, catalog, plan, queue, deliver); err != nil {
					stop(err)
				}
			})
		}
		pool.Wait()
		return context.Cause(ctx)
	}
}

// jobQueue hands out each job once, in order, to any goroutine.
type jobQueue struct {
	jobs  []Job
	taken atomic.Int64
}

func (q *jobQueue) take() (job Job, ok bool) {
	i := int(q.taken.Add(1) - 1)
	if i >= len(q.jobs) {
		return Job{}, false
	}
	return q.jobs[i], true
}

// playJobs plays and delivers jobs until the queue is empty, or one fails.
func playJobs(ctx context.Context, catalog *bindings.Catalog, plan *Plan, queue *jobQueue, deliver func(Result) error) error {
	for {
		job, ok := queue.take()
		if !ok {
			return nil
		}
		runs, err := Play(ctx, catalog, plan, job)
		if err != nil {
			return err
		}
		if err := deliver(Result{Job: job.ID, Runs: runs}); err != nil {
			return err
		}
	}
}
