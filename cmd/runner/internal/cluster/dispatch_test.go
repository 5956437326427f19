package cluster_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/cluster"
)

func tasks(n int) iter.Seq[cluster.Task] {
	return func(yield func(cluster.Task) bool) {
		for i := 0; i < n && yield(cluster.Task{ID: i, Label: fmt.Sprint("task ", i), Data: fmt.Append(nil, i)}); i++ {
		}
	}
}

// hire starts a worker that answers a task with the sweep's first part and the task's data, after calling before.
func hire(t *testing.T, b *broker, version string, before func(context.Context, cluster.Task)) (dismiss func()) {
	return employ(t, b.server(), echo(version, before))
}

func echo(version string, before func(context.Context, cluster.Task)) cluster.Worker {
	return cluster.Worker{Version: version, Slots: 2, Say: func(string) {}, Open: func(parts [][]byte) (cluster.Player, error) {
		return func(ctx context.Context, task cluster.Task) ([]byte, error) {
			if before != nil {
				before(ctx, task)
			}
			return append(bytes.Clone(parts[0]), task.Data...), ctx.Err()
		}, nil
	}}
}

func employ(t *testing.T, server cluster.Server, worker cluster.Worker) (dismiss func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := worker.Serve(ctx, server); err != nil {
			t.Error(err)
		}
	})
	dismiss = func() { cancel(); serving.Wait() }
	t.Cleanup(dismiss)
	return dismiss
}

// dispatch starts a sweep, and returns what waits for it. Each task must get the right answer, once.
func dispatch(ctx context.Context, server cluster.Server, part []byte, n int) (wait func() error) {
	done := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		seen := map[int]bool{}
		err := cluster.Dispatch(ctx, server, cluster.Batch{
			Version: "1", Parts: [][]byte{part}, Tasks: tasks(n), Say: func(string) {},
			Deliver: func(task cluster.Task, data []byte) error {
				if seen[task.ID] || !bytes.Equal(data, fmt.Append(bytes.Clone(part), task.ID)) {
					return fmt.Errorf("%s was answered twice or wrongly", task.Label)
				}
				seen[task.ID] = true
				return nil
			},
		})
		if err == nil && len(seen) != n {
			err = fmt.Errorf("%d of %d tasks were answered", len(seen), n)
		}
		done <- err
	}()
	return func() error { return <-done }
}

// firstSaid runs a sweep until it says something with some words in it, and returns that or else the sweep's error.
func firstSaid(t *testing.T, server cluster.Server, version, words string) error {
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	err := cluster.Dispatch(ctx, server, cluster.Batch{
		Version: version, Parts: [][]byte{nil}, Tasks: tasks(1),
		Deliver: func(cluster.Task, []byte) error { return errors.New("a task was played") },
		Say: func(text string) {
			if strings.Contains(text, words) {
				stop(errors.New(text))
			}
		},
	})
	return cmp.Or(context.Cause(ctx), err)
}

func TestSweepsOfAnySizeAtOnceAndInTurn(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	many := dispatch(t.Context(), b.server(), []byte("many"), 500)
	large := dispatch(t.Context(), b.server(), bytes.Repeat([]byte("large"), 1<<19), 3)
	hire(t, b, "1", nil)
	hire(t, b, "1", nil)
	hire(t, b, "2", func(context.Context, cluster.Task) { t.Error("a worker of another version took a task") })
	must(t, errors.Join(many(), large()))
	must(t, dispatch(t.Context(), b.server(), []byte("later"), 5)())
	b.wantEmpty()
}

func TestLongJobStaysWithItsWorker(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	var plays atomic.Int32
	hire(t, b, "1", func(context.Context, cluster.Task) {
		plays.Add(1)
		time.Sleep(5 * time.Second)
	})
	must(t, dispatch(t.Context(), b.server(), nil, 1)())
	if n := plays.Load(); n != 1 {
		t.Errorf("it was played %d times", n)
	}
}

func TestStoppedWorkersAreNotHeldAgainstAJob(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	wait := dispatch(t.Context(), b.server(), nil, 1)
	for range 3 {
		var began atomic.Bool
		dismiss := hire(t, b, "1", func(ctx context.Context, _ cluster.Task) {
			began.Store(true)
			<-ctx.Done()
		})
		eventually(t, "the job", began.Load)
		dismiss()
	}
	hire(t, b, "1", nil)
	must(t, wait())
}

func TestServerRestarts(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	var began atomic.Int32
	gates := map[int]chan struct{}{20: make(chan struct{}), 70: make(chan struct{})}
	hire(t, b, "1", func(ctx context.Context, task cluster.Task) {
		if gate := gates[task.ID]; gate != nil {
			began.Store(int32(task.ID))
			select {
			case <-gate:
			case <-ctx.Done():
			}
		}
	})
	wait := dispatch(t.Context(), b.server(), nil, 100)
	eventually(t, "a job to be under way", func() bool { return began.Load() > 0 })
	b.restart(true)
	close(gates[20])
	b.restart(false)
	close(gates[70])
	must(t, wait())
	b.wantEmpty()
}

func TestSweepsThatCannotFinish(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	hasty := b.server()
	hasty.Wait = time.Millisecond
	wantError(t, dispatch(t.Context(), hasty, nil, 1)(), "no workers have joined", "runner worker --nats")

	ctx, interrupt := context.WithCancel(t.Context())
	dismiss := hire(t, b, "1", func(context.Context, cluster.Task) { interrupt() })
	wantError(t, dispatch(ctx, b.server(), nil, 1000)(), context.Canceled.Error())
	dismiss()

	dismiss = hire(t, b, "1", func(context.Context, cluster.Task) { panic("oops") })
	wantError(t, dispatch(t.Context(), b.server(), nil, 1)(), "internal error in task 0: oops")
	dismiss()

	hire(t, b, "2", nil)
	hasty.Wait = 3 * time.Second
	wantError(t, dispatch(t.Context(), hasty, nil, 1)(), "no worker can play", "has version 2 and the sweep 1")
	b.wantEmpty()
}
