package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// idlePause is how long an assignment that found no job leaves its slot to other sweeps.
const idlePause = 100 * time.Millisecond

// activity is something that an assignment can have a problem with.
type activity int

const (
	opening activity = iota // fetching and loading the sweep's parts
	taking                  // getting jobs
	sending                 // publishing results
)

// assignment is one worker's part in one sweep.
type assignment struct {
	*runningWorker
	announcement announcement
	// heard is when the sweep last announced itself, and end stops the work. Only runningWorker.serve uses them.
	heard time.Time
	end   context.CancelFunc

	// mutex guards the rest.
	mutex sync.Mutex
	// ready is set once it has either a player or a problem.
	ready bool
	// playing counts by job, as one may be delivered twice.
	playing  map[int]int
	problems map[activity]string
}

// report tells the sweep how the worker is doing, once there is something to tell.
func (a *assignment) report(leaving bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	r := report{
		Worker:  a.id,
		Name:    a.name,
		Slots:   a.Slots,
		Playing: slices.Collect(maps.Keys(a.playing)),
		Leaving: leaving,
		Problem: cmp.Or(a.problems[opening], a.problems[sending], a.problems[taking]),
	}
	denied := a.denials.fatal()
	if denied != nil {
		// The sweep would forget a worker that leaves, and so could not say why it has none.
		r.Problem = denied.Error()
		r.Leaving = false
	}
	if a.ready || denied != nil {
		_ = a.Publish(a.announcement.Sweep.subject(reportsSubject), encode(r)) // the next heartbeat repeats it
	}
}

// note keeps how an activity last went, for the next report. A failure during an outage is not the worker's problem.
func (a *assignment) note(what activity, err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.ready = true
	if err == nil {
		delete(a.problems, what)
	} else if a.IsConnected() {
		a.problems[what] = err.Error()
	}
}

// work opens the sweep and plays its jobs, or keeps refusing it, until the context ends.
func (a *assignment) work(ctx context.Context) {
	defer a.report(true)
	player, err := a.open(ctx)
	if ctx.Err() != nil {
		return
	}
	a.note(opening, err)
	a.report(false)
	if err != nil {
		a.Say(fmt.Sprintf("refused the sweep %.8s: %v", a.announcement.Sweep, err))
		for sleep(ctx, heartbeat) {
			a.note(opening, err)
		}
		return
	}
	a.Say(fmt.Sprintf("joined the sweep %.8s", a.announcement.Sweep))
	defer a.Say(fmt.Sprintf("left the sweep %.8s", a.announcement.Sweep))
	a.playJobs(ctx, player)
}

// playJobs takes a job whenever the worker has a free slot. It returns once the context and all its jobs have ended.
func (a *assignment) playJobs(ctx context.Context, player Player) {
	var playing sync.WaitGroup
	defer playing.Wait()
	var consumer jetstream.Consumer // nil until it is found, and again after a failure
	for ctx.Err() == nil {
		if consumer == nil {
			found, err := a.findConsumer(ctx)
			a.note(taking, err)
			if err != nil {
				sleep(ctx, heartbeat)
				continue
			}
			consumer = found
		}
		select {
		case <-ctx.Done():
			return
		case a.slots <- struct{}{}:
		}
		message, err := take(consumer)
		if message == nil {
			<-a.slots
			sleep(ctx, idlePause)
			if err != nil {
				consumer = nil
			}
			continue
		}
		playing.Go(func() {
			defer func() { <-a.slots }()
			a.play(ctx, player, message)
		})
	}
}

func (a *assignment) findConsumer(ctx context.Context) (jetstream.Consumer, error) {
	ctx, cancel := a.whileUp(ctx)
	defer cancel()
	return a.js.Consumer(ctx, a.announcement.Sweep.name(), jobsSubject)
}

// take returns a job, or nil if there is none now.
func take(consumer jetstream.Consumer) (jetstream.Msg, error) {
	batch, err := consumer.FetchNoWait(1)
	if err != nil {
		return nil, err
	}
	message := <-batch.Messages()
	return message, batch.Error()
}

// open fetches the sweep's parts, trying until it has them, and fails only to refuse the sweep.
func (a *assignment) open(ctx context.Context) (Player, error) {
	if theirs := a.announcement.Version; theirs != a.Version {
		return nil, fmt.Errorf("the worker has version %s and the sweep %.100s; %s", a.Version, theirs, sameBuild)
	}
	for {
		parts, err := a.fetch(ctx)
		if err == nil {
			return a.Open(parts)
		}
		a.note(opening, fmt.Errorf("cannot fetch the features: %w", err))
		if !sleep(ctx, heartbeat) {
			return nil, ctx.Err()
		}
	}
}

// fetch returns the sweep's parts in order, and downloads those that the cache lacks.
func (a *assignment) fetch(ctx context.Context) (parts [][]byte, err error) {
	ctx, cancel := a.whileUp(ctx)
	defer cancel()
	store, err := a.js.ObjectStore(ctx, a.announcement.Sweep.name())
	if err != nil {
		return nil, err
	}
	list, err := getObject(ctx, store, a.announcement.Manifest)
	if err != nil {
		return nil, err
	}
	var hashes []string
	if err := decoder.Unmarshal(list, &hashes); err != nil {
		return nil, err
	}
	for _, hash := range hashes {
		part, err := a.cache.get(hash, func() ([]byte, error) { return getObject(ctx, store, hash) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// play sees a job through, or hands it back if the context ends. A lost answer to the server only repeats the job.
func (a *assignment) play(ctx context.Context, player Player, message jetstream.Msg) {
	var task Task
	if decoder.Unmarshal(message.Data(), &task) != nil {
		_ = message.Term()
		return
	}
	a.count(task.ID, 1)
	defer a.count(task.ID, -1)
	// The sweep must know of the job before it can kill this process.
	a.report(false)
	_ = a.FlushTimeout(heartbeat)

	// The server gives a job to another worker unless it keeps hearing that the job is in progress.
	alive, finish := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	keeping.Go(func() {
		for sleep(alive, heartbeat) {
			_ = message.InProgress()
		}
	})
	outcome := playSafely(ctx, player, task)
	sent := a.send(ctx, outcome.pieces(task.ID, a.pieceSize()))
	finish()
	keeping.Wait()
	if sent {
		_ = message.Ack()
	} else {
		_ = message.Nak()
	}
}

func (a *assignment) count(job, change int) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.playing[job] += change
	if a.playing[job] == 0 {
		delete(a.playing, job)
	}
}

// playSafely plays a task, and makes a result of an error or a panic too.
func playSafely(ctx context.Context, player Player, task Task) (r result) {
	defer func() {
		if cause := recover(); cause != nil {
			r = result{Error: fmt.Sprintf("internal error in %s: %v; this is a bug in runner, so please report it", task.Label, cause)}
		}
	}()
	data, err := player(ctx, task)
	if err != nil {
		return result{Error: fmt.Sprintf("%.10000s", err)}
	}
	return result{Data: data}
}

// send tries until the server has every piece, and reports whether the context lasted that long.
func (a *assignment) send(ctx context.Context, pieces []piece) bool {
	for len(pieces) > 0 && ctx.Err() == nil {
		err := a.ask(ctx, requestTime, func(ctx context.Context) error {
			_, err := a.js.Publish(ctx, a.announcement.Sweep.subject(resultsSubject), encode(pieces[0]))
			return err
		})
		if isFull(err) {
			sleep(ctx, idlePause) // the sweep makes room as it reads
			continue
		}
		a.note(sending, err)
		if err != nil {
			sleep(ctx, heartbeat)
			continue
		}
		pieces = pieces[1:]
	}
	return len(pieces) == 0
}
