package room

import (
	"context"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// job is slow work for one type of request, done off the room's goroutine. A newer request abandons the older.
type job struct {
	// abandon is nil unless one is under way.
	abandon func()
	// done closes when the last one's goroutine has ended.
	done chan struct{}
}

// pendingReply is the request that a job is to answer with a Result.
type pendingReply[Result any] struct {
	client *Client
	id     protocol.RequestID
}

func (j *job) running() bool { return j.abandon != nil }

func (j *job) stop() {
	if j.abandon != nil {
		j.abandon()
		j.abandon = nil
	}
}

// startJob runs work on another goroutine. Unless the job is abandoned first, finish then runs on the room's with the
// error of work, and gives the answer.
func startJob[Result any](
	r *Room, j *job, reply pendingReply[Result], work func(context.Context) error, finish func(error) (Result, error),
) {
	j.stop()
	ctx, cancel := context.WithCancel(context.Background())
	j.abandon = func() {
		cancel()
		if reply.id != nil {
			reply.client.refuse(reply.id, protocol.Fail(protocol.CodeAbandoned, "a later request has taken its place"))
		}
	}
	answer := func(workErr error) {
		cancel()
		j.abandon = nil
		result, err := finish(workErr)
		r.sendHistory()
		reply.client.answer(reply.id, result, err)
	}

	previous := j.done
	done := make(chan struct{})
	j.done = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous // so that however fast requests come, they take one core
		}
		if ctx.Err() == nil {
			err := work(ctx)
			r.dispatchUnlessEnded(ctx, func() { answer(err) })
		}
	}()
}

// dispatchUnlessEnded is dispatch for a job, which may be abandoned while its function is in the queue.
func (r *Room) dispatchUnlessEnded(ctx context.Context, do func()) {
	r.dispatch(func() {
		if ctx.Err() == nil {
			do()
		}
	})
}
